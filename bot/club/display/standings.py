"""Show how a league stands: its entrants, its table or its bracket, in words and as a picture."""

from sqlite3 import Connection

from bot.club.display import words
from bot.club.scoring import pairing, verdicts
from bot.club.scoring.standings import table
from bot.umpire.model.messages import Action, Button, Figure, Message, joined, laid_out
from rules.base.text import count, listed
from storage import fixtures, leagues
from storage.fixtures import Fixture
from storage.leagues import League

_WHOLE_BRACKET = 16  # entrants left, from which all later rounds fit a phone
_MOST_WITH_FIXTURES = 32  # entrants, beyond which a message has room for the table alone
_ROUND_NAMES = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}


def notice(db: Connection, league: League) -> Message:
    """Invite entries to a league that has not begun."""
    entrants = [words.user_name(one.user_id) for one in leagues.entrants(db, league.id)]
    text = joined(
        f"{words.bold(league.name)} is open for entries: a {league.format} of {words.terms(db, league)}.",
        words.upload(db, league),
        f"Entered: {listed(entrants, most=64)}." if entrants else "",
        f"-# To join is to agree to a seat, and briefings by DM, in each of your games. "
        f"{words.name(db, league.organiser)} organises it, and begins it with `/league start`.",
    )
    return Message(text=text, buttons=[Button("Join", Action("league-join", league.id), "success")])


def stage(db: Connection, league: League) -> str:
    if league.status == "ended":
        return f"Champion: {words.name(db, league.champion)}" if league.champion else "Ended with no champion"
    rounds = pairing.rounds_in(len(leagues.entrants(db, league.id)), knockout=league.format == "knockout")
    return f"Round {league.round} of {rounds}"


def standing(db: Connection, league: League, news: str = "") -> Message:
    """Build a league's table or bracket, with this round's fixtures."""
    if league.status == "open":
        return notice(db, league)
    every, now = fixtures.of_league(db, league.id), stage(db, league)
    present = [words.outcome(db, one) for one in every if one.round == league.round]
    if league.format == "knockout":
        lines, rows = present, _bracket(db, league, every)
        alt = f"The bracket of {league.name}. {now}. {'; '.join(present)}."
    else:
        rows = _table(db, league, every)
        ranks = [
            f"{place}. {name} **{points}** ({won}–{drawn}–{lost}){' withdrawn' * (tone == 'faded')}"
            for tone, place, name, won, drawn, lost, points in rows
        ]
        if len(rows) > _MOST_WITH_FIXTURES:
            present = ["Each pair is called to its own thread."]
        lines = [*ranks, "-# Points, and games won–drawn–lost.", f"**Round {league.round}**", *present]
        alt = f"The table of {league.name}. {now}. " + "; ".join(f"{row[2]} {row[-1]}" for row in rows)
    figure = Figure(
        kind="bracket" if league.format == "knockout" else "table",
        guild=league.guild_id,
        title=league.name,
        subtitle=now,
        alt=alt,
        rows=rows,
    )
    message = laid_out(
        joined(f"{words.bold(league.name)} · {now}", news), lines, file="league.txt", sheet=True
    )
    return message.model_copy(update={"figure": figure})


def _table(db: Connection, league: League, every: list[Fixture]) -> list[list[str]]:
    return [
        [
            "won" if line.entrant.member == league.champion else "faded" if line.entrant.withdrawn else "",
            str(place),
            words.user_name(line.entrant.user_id),
            *map(str, (line.won, line.drawn, line.lost, line.points)),
        ]
        for place, line in enumerate(table(leagues.entrants(db, league.id), every), 1)
    ]


def _bracket(db: Connection, league: League, every: list[Fixture]) -> list[list[str]]:
    entrants = leagues.entrants(db, league.id)
    rounds: list[list[list[str]]] = []
    known: list[int | None] = []
    last = pairing.rounds_in(len(entrants), knockout=True)
    for number in range(1, last + 1):
        size = 2 ** (last - number + 1)
        heading = _ROUND_NAMES.get(size, f"Last {size}")
        pairs = [one for one in every if one.round == number]
        # Once the next round is paired it is the authority, since a later withdrawal would change a tie.
        paired = [who for one in every if one.round == number + 1 for who in (one.first, one.second)]
        through = paired or [verdicts.goes_through(one, entrants) if one.score else None for one in pairs]
        cells = [
            [
                "" if on is None else "won" if member == on else "faded",
                heading,
                words.name(db, member) if member else "bye",
            ]
            for one, on in zip(pairs, through, strict=True)
            for member in (one.first, one.second)
        ]
        coming = [
            ["", heading, words.name(db, member) if member else ""] for member in known or [None] * size
        ]
        rounds.append(cells or coming)
        known = through
    shown = [cells for cells in rounds if len(cells) <= _WHOLE_BRACKET]
    if len(rounds[league.round - 1]) > _WHOLE_BRACKET:
        shown = rounds[max(league.round - 2, 0) :][:2]
    return [cell for cells in shown for cell in cells]


def label(db: Connection, league: League) -> str:
    """Sum a league up for a list."""
    entered = count(len(leagues.entrants(db, league.id)), "entrant")
    state = "open for entries" if league.status == "open" else stage(db, league).lower()
    return f"{words.bold(league.name)} · {league.format} · {entered} · {state} · <#{league.channel_id}>"
