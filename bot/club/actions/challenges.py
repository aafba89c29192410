"""Offer a game to a member or to anyone, and accept, decline or withdraw the offer."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.club.display import words
from bot.umpire.display.offers import duellists
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Action, Button, Message, joined, mention, moment, place
from bot.umpire.model.pace import DAY, Pace
from bot.umpire.service.kept import to_play_again
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from rules.core.scenario import Scenario
from storage import fixtures, games, results
from storage.fixtures import Fixture

MOST_OPEN = 3  # for each member of a server
OPEN_FOR = 3 * DAY


class Asking(NamedTuple):
    """Who asks for a change, where and when."""

    caller: Caller
    guild_id: int
    channel_id: int
    now: float


def must_have_two_sides(scenario: Scenario) -> None:
    if len(scenario.sides) != 2:
        raise Refusal(
            f"{escape_markdown(scenario.title)} has {len(scenario.sides)} sides, and this needs two. "
            "`/game new` opens a game for more."
        )


def _draft(db: Connection, asking: Asking, opponent: int | None, scenario: Scenario, pace: Pace) -> Fixture:
    caller, guild_id, channel_id, now = asking
    must_have_two_sides(scenario)
    if opponent == caller.user_id:
        raise Refusal("You cannot challenge yourself. `/help` offers practice against the computer.")
    first = results.member(db, guild_id, caller.user_id)
    second = results.member(db, guild_id, opponent) if opponent else None
    own = [one for one in fixtures.offered(db, guild_id) if one.first == first]
    if opponent and (same := next((one for one in own if one.second == second), None)):
        raise Refusal(
            f"Your last challenge to {mention(opponent)} is still open, in {place(same.channel_id)}."
        )
    if len(own) >= MOST_OPEN:
        raise Refusal(
            f"You may have {MOST_OPEN} challenges open. Withdraw one first; `/club games` lists them."
        )
    digest = games.keep_scenario(db, scenario.document())
    return Fixture(0, guild_id, channel_id, digest, str(pace), first, second, "offered", caller.request, now)


def _post(db: Connection, fixture: Fixture, what: str) -> str:
    fixture.wake_at = fixture.since + OPEN_FOR
    fixtures.add(db, fixture)
    opponent = results.user_of(db, fixture.second)
    twice = " It is played twice with the sides exchanged, and the better margin wins."
    text = joined(
        f"{words.name(db, fixture.first)} challenges {mention(opponent) if opponent else 'anyone'} to {what} of "
        f"{words.terms(db, fixture)}.{twice if fixture.legs == 2 else ''}",
        words.upload(db, fixture),
        f"-# To accept starts it, with briefings by DM. The challenge lapses {moment(fixture.wake_at)}.",
    )
    buttons = [Button("Accept", Action("accept", fixture.id), "success")]
    buttons += [Button("Decline", Action("turn-down", fixture.id))] if opponent else []
    buttons += [Button("Withdraw", Action("withdraw", fixture.id))]
    words.post(
        db, fixture.channel_id, Message(text=text, buttons=buttons, pings=[opponent] if opponent else [])
    )
    return "Your challenge is posted. When it is accepted the game starts, and your briefing comes by DM."


def offer(
    db: Connection, asking: Asking, opponent: int | None, scenario: Scenario, pace: Pace, *, match: bool
) -> str:
    fixture = _draft(db, asking, opponent, scenario, pace)
    fixture.legs = 2 if match else 1
    return _post(db, fixture, "a match" if match else "a game")


def rematch(db: Connection, asking: Asking, game: Game) -> str | int:
    """Challenge the other player of a duel, with the sides exchanged. If he has asked first, accept instead."""
    players, user_id = duellists(game), asking.caller.user_id
    if user_id not in players or game.row.guild_id != asking.guild_id:
        raise Refusal("A rematch is for the two who played. `/club challenge` finds you a game.")
    earlier = fixtures.find(db, game.row.fixture)
    if earlier and earlier.state != "done":
        raise Refusal("You have a second game to play first.")
    opponent = players[1 - players.index(user_id)]
    pair = [results.find_member(db, asking.guild_id, one) for one in (opponent, user_id)]
    for one in fixtures.offered(db, asking.guild_id):
        if [one.first, one.second] == pair and one.place == asking.channel_id:
            return accept(db, asking, one.id)
    fixture = _draft(db, asking, opponent, to_play_again(db, game, user_id), game.pace)
    fixture.legs = earlier.legs if earlier else 1
    fixture.first_side, fixture.place = players.index(opponent), asking.channel_id
    return _post(db, fixture, "a rematch")


def _open_challenge(db: Connection, asking: Asking, fixture_id: int) -> tuple[Fixture, int | None]:
    fixture = fixtures.find(db, fixture_id)
    if fixture and fixture.guild_id == asking.guild_id and fixture.state != "offered":
        raise Refusal("That challenge has already been accepted. `/club challenge` makes another.")
    if fixture is None or fixture.guild_id != asking.guild_id:
        raise Refusal("That challenge is no longer open. `/club challenge` makes another.")
    return fixture, results.find_member(db, asking.guild_id, asking.caller.user_id)


def accept(db: Connection, asking: Asking, fixture_id: int) -> int:
    fixture, member = _open_challenge(db, asking, fixture_id)
    if member == fixture.first:
        raise Refusal("That is your own challenge. Someone else must accept it.")
    if fixture.second not in (None, member):
        raise Refusal(
            f"That challenge is for {words.name(db, fixture.second)}. `/club challenge` makes your own."
        )
    fixture.second = results.member(db, asking.guild_id, asking.caller.user_id)
    fixture.state, fixture.request, fixture.since, fixture.wake_at = (
        "playing",
        asking.caller.request,
        asking.now,
        0,
    )
    fixtures.save(db, fixture)
    return fixture.id


def decline(db: Connection, asking: Asking, fixture_id: int) -> str:
    fixture, member = _open_challenge(db, asking, fixture_id)
    if member is None or member != fixture.second:
        raise Refusal("Only the member who was challenged can decline.")
    drop(db, fixture, "is declined")
    return "You have declined."


def withdraw(db: Connection, asking: Asking, fixture_id: int) -> str:
    fixture, member = _open_challenge(db, asking, fixture_id)
    if member != fixture.first and not asking.caller.manager:
        raise Refusal("Only the challenger can withdraw it.")
    drop(db, fixture, "is withdrawn")
    return "The challenge is withdrawn."


def drop(db: Connection, fixture: Fixture, why: str) -> None:
    whom = f" to {words.name(db, fixture.second)}" if fixture.second else ""
    words.post(db, fixture.channel_id, f"The challenge from {words.name(db, fixture.first)}{whom} {why}.")
    fixtures.delete(db, fixture)


def lapse(db: Connection, fixture_id: int, state: str, why: str) -> None:
    """Drop a challenge, unless it has moved on from `state` meanwhile."""
    if (fixture := fixtures.find(db, fixture_id)) and fixture.state == state:
        drop(db, fixture, f"has lapsed, {why}")
