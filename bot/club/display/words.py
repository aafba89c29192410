"""Name members, scenarios and results, and queue a message for a channel or a member."""

from dataclasses import replace
from sqlite3 import Connection

from bot.umpire.display.shelves import IN_THE_DARK
from bot.umpire.model.game import outbox_row, stored_scenario
from bot.umpire.model.messages import Message, mention, place
from bot.umpire.model.uploads import upload_notice
from rules.base.text import escape_markdown, listed
from rules.core.scenario import Scenario
from storage import games, leagues, outbox, results, uploads
from storage.fixtures import Fixture
from storage.leagues import League

FORGOTTEN = "a former member"


def post(db: Connection, channel_id: int, message: Message | str) -> None:
    outbox.add(db, [outbox_row(None, channel_id, message, private=False)])


def tell(db: Connection, member: int, text: str) -> None:
    if user_id := results.user_of(db, member):
        outbox.add(db, [outbox_row(None, user_id, text, private=True)])


def tell_organiser(db: Connection, league: League, text: str) -> None:
    """Post news that a league's organiser must not miss, and send it to him too, in case the channel is muted."""
    user_id = results.user_of(db, league.organiser)
    note = f"\n-# For the organiser, {mention(user_id)}" if user_id else ""
    post(db, league.channel_id, Message(text=text + note, pings=[user_id] if user_id else []))
    tell(db, league.organiser, text)


def user_name(user_id: int | None) -> str:
    return mention(user_id) if user_id else FORGOTTEN


def name(db: Connection, member: int | None) -> str:
    return user_name(results.user_of(db, member))


def bold(text: str) -> str:
    return f"**{escape_markdown(text)}**"


def scenario_of(db: Connection, row: Fixture | League) -> Scenario:
    return stored_scenario(games.scenario_document(db, row.scenario))


def terms(db: Connection, row: Fixture | League) -> str:
    """Say what is to be played: the scenario, its options and the deadline."""
    scenario = scenario_of(db, row)
    light = f" {IN_THE_DARK[scenario.visibility.kind]}" if scenario.visibility else ""
    options = f", with {listed(scenario.options)}" if scenario.options else ""
    return f"{bold(scenario.title)}{light}{options} (deadline: {row.pace})"


def upload(db: Connection, row: Fixture | League) -> str:
    """Say whose upload the scenario is and what it changes, or nothing if it is built in."""
    return upload_notice(scenario_of(db, row), uploads.origin(db, row.guild_id, row.scenario))


def round_terms(db: Connection, league: League, scenario: str) -> str:
    played_on = replace(league, scenario=scenario)
    return " · ".join(filter(None, (terms(db, played_on), upload(db, played_on).removesuffix("."))))


def other_terms(db: Connection, league: League) -> list[str]:
    """Say what else an entrant agrees to: an upload, and each coming round that has its own scenario."""
    own = leagues.scenarios(db, league.id)
    rounds = (f"Round {n}: {round_terms(db, league, one)}." for n, one in own.items() if n >= league.round)
    return [*filter(None, [upload(db, league)]), *rounds]


def outcome(db: Connection, fixture: Fixture) -> str:
    """Say how a fixture came out, or where it is being played."""
    first, second = name(db, fixture.first), name(db, fixture.second)
    if fixture.second is None:
        return f"{first} has a bye"
    if not fixture.score:
        return f"{first} v {second}" + (f" in {place(fixture.place)}" if fixture.place else "")
    if fixture.how == "void":
        return f"{first} v {second} was not played out, and counts for neither"
    said = {
        "first": f"{first} beats {second}",
        "second": f"{second} beats {first}",
        "draw": f"{first} draws with {second}",
        "neither": f"{first} and {second} both lose",
    }[fixture.score]
    return said + (" by forfeit" if fixture.how == "forfeit" else "")
