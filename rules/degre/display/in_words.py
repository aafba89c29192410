"""All that a captain's picture shows, in words: where every ship lies, and what each of his can do."""

from collections.abc import Iterator, Sequence

from rules.base.text import count, escape_markdown
from rules.degre.mechanics.fleet import broadside_dice
from rules.degre.mechanics.sailing import TURNS, Rig
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import ahead, bearing, distance, on_sea, square_name, whole_sea
from rules.degre.model.orders import Turn
from rules.degre.model.ships import Ship
from rules.degre.orders.phrases import (
    berth_told,
    condition_told,
    relative_bearing,
)
from rules.sea.compass import point_name
from rules.sea.wind import WINDS

_MOST_IN_FULL = 4  # with more ships than this, each gets one line


def waters(view: DeGreView, wind: int) -> list[str]:
    speeds = ", ".join(f"{point_name(heading)} {Rig().allowance(heading, wind)}" for heading in WINDS)
    return [
        f"Wind from **{point_name(wind)}**. Squares on each heading: {speeds}.",
        f"The sea runs from {whole_sea(view.scenario.sea.size).told}, with A1 in the north-west.",
    ]


def own_ship(view: DeGreView, ship: Ship, news: str, commanded: int) -> Iterator[str]:
    speed = "" if ship.speed is None else f", last ordered ahead {ship.speed}"
    line = f"{_gap(view)}**{escape_markdown(ship.name)}**: {_state(view, ship)}{speed}."
    yield f"{line} She {news}" if news else line
    if view.waters.wind is not None and commanded <= _MOST_IN_FULL:
        if not ship.is_held:
            yield _runs(view, ship, view.waters.wind)
        yield from _nearest_enemy(view, ship)


def other_ships(view: DeGreView, commanded: Sequence[str]) -> Iterator[str]:
    """List them by side. While the fleets are being placed, their squares mean nothing."""
    for side in view.scenario.side_names if view.waters.wind is not None else ():
        if others := [s for s in view.plain.values() if s.side == side and s.name not in commanded]:
            yield f"{_gap(view)}**{escape_markdown(side)}**" + (", your side" if side == view.side else "")
            yield from (f"{escape_markdown(ship.name)}: {_state(view, ship)}." for ship in others)


def _gap(view: DeGreView) -> str:
    """A blank line before each heading, in all but a duel."""
    return "\n" if len(view.fighting) > 2 else ""


def _state(view: DeGreView, ship: Ship) -> str:
    figures = view.scenario.figures[ship.name]
    mobility = "" if figures.mobility == 1 else f", mobility ×{figures.mobility}"
    if extra := view.rigs[ship.name].extra:
        mobility += f", {count(abs(extra), 'square')} {'faster' if extra > 0 else 'slower'}"
    dice = broadside_dice(
        figures.dice,
        full=True,
        fleet=view.scenario.fleet,
        crippled=ship.name in view.crippled,
        in_line=ship.name in view.in_line,
    )
    return f"{berth_told(ship)}, {condition_told(view, ship)}, {count(dice, 'die', 'dice')}{mobility}"


def _runs(view: DeGreView, ship: Ship, wind: int) -> str:
    parts = []
    for opening in sorted(TURNS):
        course = (ship.heading + opening) % 360
        squares = view.rigs[ship.name].allowance(course, wind)
        afloat = view.rigs[ship.name].afloat_for(ship.at, course, squares)
        end = ahead(ship.at, course, afloat)
        where = f"to {square_name(end)}" if on_sea(end, view.scenario.sea.size) else "off the sea"
        still = "is into the wind" if course == wind else "makes no way"
        run = f"{afloat} {where}" + (", and then aground" if afloat < squares else "")
        parts.append(f"`{Turn(opening).spelled}` " + (run if squares else still))
    return "At most: " + " · ".join(parts)


def _nearest_enemy(view: DeGreView, ship: Ship) -> list[str]:
    return [
        f"Nearest enemy: {escape_markdown(enemy.name)}, {count(distance(ship.at, enemy.at), 'square')} "
        f"{point_name(bearing(ship.at, enemy.at))}, {relative_bearing(ship, enemy)}."
        for enemy in map(view.known.__getitem__, view.enemies.nearest(ship.at))
    ]
