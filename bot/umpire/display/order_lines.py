"""A side's saved orders and what they will do, as lines that can be fitted to a message."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bot.umpire.model.game import Game
from bot.umpire.model.messages import joined
from rules.base.text import code, escape_markdown, listed
from rules.core.story import ALWAYS, ASIDE, FATE, HARM, SQUADRON, StoryLine, division_name
from storage.rows import SavedOrder, Seat

_BOLD = re.compile(r"\*\*((?:\\.|[^*\\])+)\*\*")
_SHORTEST_RUN = 4  # ships, to be named by their first and last


def order_lines(game: Game, seat: Seat, *, by_ship: bool = False) -> list[StoryLine]:
    """List the orders of a seat's own ships, then its team-mates', and then those for later turns.

    A fleet's ships that have the same orders are listed together, unless `by_ship`.
    """
    saved, ships = game.saved_in_force(seat.side), game.ships_of(seat)
    forecast = game.battle.ruleset.forecast(game.battle.view(seat.side), game.recall(saved))
    given = dict.fromkeys(ships, "") | spellings(saved)
    own = {ship: told for ship, told in given.items() if not ship or ship in seat.ships}
    mates = {ship: told for ship, told in given.items() if ship not in own}
    if by_ship or len(ships) <= SQUADRON:
        lines = [_ship(seat, ship, told, forecast.get(ship, "")) for ship, told in own.items()]
    else:
        lines = list(_fleet(game, seat, own, forecast))
    if by_ship or len(mates) <= SQUADRON:
        lines += [_ship(seat, ship, told, forecast.get(ship, "")) for ship, told in mates.items()]
    else:
        lines += [
            StoryLine(f"**{named(game, seat, group)}** (team-mate): {told}", ASIDE)
            for told, group in alike(mates).items()
        ]
    lines[:1] = [line._replace(text=line.text.lstrip("\n")) for line in lines[:1]]
    for timing, label in (("standing", "Standing"), ("next", "Next turn")):
        later = spellings(one for one in game.stored.orders if (one.side, one.timing) == (seat.side, timing))
        lines += [
            StoryLine(f"{label}, {named(game, seat, group)}: {told}", HARM + 0.7)
            for told, group in alike(later).items()
        ]
    return lines


def spellings(orders: Iterable[SavedOrder]) -> dict[str, str]:
    """Write out each ship's orders, and under "" the side's."""
    given: dict[str, list[str]] = {}
    for order in orders:
        given.setdefault(order.ship, []).append(code(order.spelled))
    return {ship: ", ".join(told) for ship, told in given.items()}


def alike(given: Mapping[str, str]) -> dict[str, list[str]]:
    """Gather the ships that have the same orders, in whatever order each was given them."""
    first: dict[tuple[str, ...], str] = {}
    groups: dict[str, list[str]] = {}
    for ship, told in given.items():
        groups.setdefault(first.setdefault(tuple(sorted(told.split(", "))), told), []).append(ship)
    return groups


def named(game: Game, seat: Seat, ships: Sequence[str]) -> str:
    """Name exactly these ships in few words: as all of them, by divisions, or by runs of the line."""
    fleet, left = game.ships_of(seat), set(ships)
    if len(fleet) > SQUADRON and left == set(fleet):
        return f"All {len(fleet)} ships"
    parts = []
    for name, division in game.divisions(seat).items():
        if len(division) > 1 and left.issuperset(division):
            parts.append(division_name(name))
            left -= set(division)
    runs: list[list[str]] = [[]]
    for ship in game.battle.fighting(seat.side):
        if ship in left:
            runs[-1].append(escape_markdown(ship))
            left.remove(ship)
        else:
            runs.append([])
    for run in runs:
        parts += [f"{run[0]} to {run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    parts += [escape_markdown(ship or seat.side) for ship in sorted(left)]
    return listed(parts, most=len(parts))


def _ship(seat: Seat, ship: str, told: str, forecast: str) -> StoryLine:
    own = not ship or ship in seat.ships
    line = f"**{escape_markdown(ship or seat.side)}**{'' if own else ' (team-mate)'}: {told or 'no orders'}"
    short = " ".join([line, *(f"⚠️ {warning}." for warning in _warnings(forecast))])
    weight = ASIDE if not own else ALWAYS - 0.1 if told else HARM
    return StoryLine(f"\n{joined(line, forecast)}", weight, short)


def _fleet(game: Game, seat: Seat, given: dict[str, str], forecast: dict[str, str]) -> Iterator[StoryLine]:
    """List a fleet's orders, and then whatever will go wrong. Only a lone ship's move is forecast in full."""
    groups = alike(given)
    idle = groups.pop("", [])
    # What he has just ordered is what he wants to see.
    latest = next((one.ship for one in reversed(game.saved_by(seat))), None)
    for told, ships in groups.items():
        line = f"**{named(game, seat, ships)}**: {told}"
        long = joined(line, forecast.get(ships[0], "")) if ships == [latest] else line
        yield StoryLine(long, FATE + 0.6 if latest in ships else FATE + 0.1, line)
    if idle:
        yield StoryLine(f"**{named(game, seat, idle)}**: no orders", FATE + 0.2)
    troubles: dict[str, list[str]] = {}
    for ship in given:
        for warning in _warnings(forecast.get(ship, "")):
            troubles.setdefault(warning, []).append(ship)
    for warning, ships in troubles.items():
        few = listed(map(escape_markdown, ships), most=SQUADRON)
        yield StoryLine(f"⚠️ {named(game, seat, ships)}: {warning}.", FATE + 0.55, f"⚠️ {few}: {warning}.")


def _warnings(forecast: str) -> list[str]:
    """Pick out a forecast's warnings, which are its bold phrases. A bold word alone is a square."""
    return [phrase.rstrip(".") for phrase in _BOLD.findall(forecast) if " " in phrase]
