"""Show a league's standings: its entrants, its ranking or its bracket, in words and as a picture."""

from sqlite3 import Connection

from bot.club.display import words
from bot.club.scoring import pairing, verdicts
from bot.club.scoring.standings import BY_LOT, Line, rank
from bot.umpire.model.messages import Action, Button, Figure, Message, joined, laid_out, moment, place
from rules.base.text import count, listed
from storage import fixtures, leagues
from storage.fixtures import Fixture
from storage.leagues import League

_WHOLE_BRACKET = 16  # entrants left, from which all later rounds fit a phone
_MOST_WITH_FIXTURES = 32  # entrants, beyond which a message has room for the ranking alone
_ROUND_NAMES = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}


def notice(db: Connection, league: League) -> Message:
    """Invite entries to a league that has not begun."""
    entrants = [words.user_name(one.user_id) for one in leagues.entrants(db, league.id)]
    message = laid_out(
        f"{words.bold(league.name)} is open for entries: a {league.format} of {words.terms(db, league)}.",
        [*words.other_terms(db, league), f"Entered: {listed(entrants, most=64)}." if entrants else ""],
        f"-# To join is to agree to a seat, and briefings by DM, in each of your games. "
        f"{words.name(db, league.organiser)} organises it, and begins it with `/league start`.",
    )
    return message.model_copy(
        update={"buttons": [Button("Join", Action("league-join", league.id), "success")]}
    )


def _stage(db: Connection, league: League) -> str:
    if league.status == "ended":
        return f"Champion: {words.name(db, league.champion)}" if league.champion else "Ended with no champion"
    last = pairing.last_round(fixtures.of_league(db, league.id), knockout=league.format == "knockout")
    return f"Round {league.round} of {last}{', paused' if league.pause else ''}"


def ranked(db: Connection, league: League) -> list[Line]:
    """Rank a round robin. One that ended before its end was dated keeps the ranking that was announced."""
    entrants, every = leagues.entrants(db, league.id), fixtures.of_league(db, league.id)
    if league.status == "ended" and league.ended_at is None:
        return rank(entrants, every, voiding=False)
    complete = every and all(one.score for one in every)
    unplaced = {one.member for one in entrants} - leagues.have_played(db, league.id) if complete else set()
    return rank(entrants, every, unplaced)


def standings(db: Connection, league: League, news: str = "") -> Message:
    """Build a league's ranking or bracket, with this round's fixtures."""
    if league.status == "open":
        return notice(db, league)
    every, stage = fixtures.of_league(db, league.id), _stage(db, league)
    present = [words.outcome(db, one) for one in every if one.round == league.round]
    terms = words.other_terms(db, league) if league.status == "running" else []
    if league.format == "knockout":
        lines, rows = present, _bracket(db, league, every)
        alt = f"The bracket of {league.name}. {stage}. {'; '.join(present)}."
    else:
        rows = [_row(league, at, line) for at, line in enumerate(ranked(db, league), 1)]
        ranks = [
            f"{at}. {name} **{points}** ({won}–{drawn}–{lost}) {note}".rstrip()
            for _, at, name, won, drawn, lost, points, note in rows
        ]
        if len(rows) > _MOST_WITH_FIXTURES:
            present = ["Each pair is called to its own thread."]
        lines = [*ranks, "-# Points, and games won–drawn–lost.", f"**Round {league.round}**", *present]
        alt = f"The table of {league.name}. {stage}. " + "; ".join(f"{row[2]} {row[6]}" for row in rows)
    figure = Figure(
        kind="bracket" if league.format == "knockout" else "table",
        guild=league.guild_id,
        title=league.name,
        subtitle=stage,
        alt=alt,
        rows=rows,
    )
    heading = joined(f"{words.bold(league.name)} · {stage}", news, _pause_line(league))
    message = laid_out(heading, [*lines, *terms], file="league.txt", sheet=True)
    return message.model_copy(update={"figure": figure})


def _pause_line(league: League) -> str:
    if league.pause == "holiday":
        return "It is on holiday until half of those with a game have given orders, or `/league resume`."
    return f"It goes on {moment(league.paused_until)}." if league.paused_until else ""


def _row(league: League, at: int, line: Line) -> list[str]:
    tone = "won" if line.entrant.member == league.champion else "faded" if line.entrant.withdrawn else ""
    figures = map(str, (line.won, line.drawn, line.lost, line.points))
    return [tone, str(at), words.user_name(line.entrant.user_id), *figures, _note(league, line)]


def _note(league: League, line: Line) -> str:
    """Say what besides his points has decided a member's place."""
    if line.entrant.substitute:
        return "replaced by a substitute"
    if line.entrant.withdrawn:
        return "withdrawn, results void" if line.void else "withdrawn"
    if line.unplaced:
        return "gave no orders, so not placed"
    # Early on nearly everyone is level, and the draw has decided nothing yet.
    if line.ahead_on and (line.ahead_on != BY_LOT or league.status == "ended"):
        return f"ahead on {line.ahead_on}"
    return ""


def _bracket(db: Connection, league: League, every: list[Fixture]) -> list[list[str]]:
    entrants = leagues.entrants(db, league.id)
    rounds: list[list[list[str]]] = []
    known: list[int | None] = []
    last = pairing.last_round(every, knockout=True)
    for number in range(1, last + 1):
        size = 2 ** (last - number + 1)
        heading = _ROUND_NAMES.get(size, f"Last {size}")
        pairs = [one for one in every if one.round == number]
        # Once the next round is paired it is the authority, since a later withdrawal would change a tie.
        paired = {
            who for one in every if one.round == number + 1 and one.state != "later" for who in one.members
        }
        through: list[int | None] = []
        cells = []
        for at, one in enumerate(pairs):
            # After a correction, who is to play in a later round is known only from the round before.
            waiting = one.state == "later" and known
            members = known[2 * at : 2 * at + 2] if waiting else [one.first, one.second]
            went_on = next(iter(paired.intersection(one.members)), None) if one.score else None
            through.append(went_on or (verdicts.goes_through(one, entrants) if one.score else None))
            winner = verdicts.winner_of(one) or through[-1]
            for member in members:
                tone = "" if winner is None else "won" if member == winner else "faded"
                cells.append([tone, heading, words.name(db, member) if member else "" if waiting else "bye"])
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
    state = "open for entries" if league.status == "open" else _stage(db, league).lower()
    return f"{words.bold(league.name)} · {league.format} · {entered} · {state} · {place(league.channel_id)}"
