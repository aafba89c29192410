"""Ready-made orders that are sound play: ladders of estimates, and a helm that dodges."""

from collections.abc import Iterator
from math import copysign, dist
from typing import NamedTuple

from rules.orders.menus import Choice
from rules.orders.names import spoken
from rules.pratt.mechanics.laying import lookouts_range
from rules.pratt.mechanics.movement import along_arc
from rules.pratt.mechanics.plot import doubt_from
from rules.pratt.mechanics.targets import by_worth
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import SHORTEST_BARE_ESTIMATE, Fire
from rules.pratt.model.vocabulary import rounded
from rules.pratt.model.warship import Mount, battery_of, group_of
from rules.sea.compass import swing
from rules.sea.geometry import bearing_to, whole

WIDTHS = {"ladder": 0.8, "tight": 0.0, "wide": 1.5}  # the water covered each side of the range, in doubts
_CORRECTIONS = (0, 1000, -1000, 2000, -2000)
_EYE_DOUBT = 0.08  # of the range
_WEAVE = 20  # degrees either side of the course that she wants
_FIGHTING_RANGE = 0.65  # of her longest


class Ladder(NamedTuple):
    estimates: tuple[int, ...]
    step: int


def ladder(view: PrattView, name: str, target: str, battery: Mount, width: str = "ladder") -> Ladder:
    """Spread the salvoes about the plot's range, according to its doubt. Not for a player by eye."""
    bow, seen = view.bow(name), view.reports.of[target]
    return _about(
        view, name, battery, lookouts_range(bow, seen.position), WIDTHS[width] * doubt_from(bow, seen)
    )


def _about(view: PrattView, name: str, battery: Mount, middle: float, each_side: float) -> Ladder:
    """Cover so many yards each side of the middle, with the shells as close together as that allows."""
    salvo, guns = view.scenario.tables.salvo, max(1, view.guns(name, battery))
    reach = view.scenario.warships[name].batteries[battery_of(battery)].reach
    step = min(salvo.most_step, max(salvo.least_step, whole(2 * each_side / guns / salvo.a_turn / 10) * 10))
    gap = rounded(max(0, 2 * each_side - guns * step) / max(1, salvo.a_turn - 1))
    rungs = (rounded(middle + gap * (n - (salvo.a_turn - 1) / 2)) for n in range(salvo.a_turn))
    return Ladder(tuple(sorted({min(reach, max(SHORTEST_BARE_ESTIMATE, yards)) for yards in rungs})), step)


def spotted_range(view: PrattView, name: str, target: str) -> int | None:
    """Find by eye the range that her own last estimates and their fall point to. It knows no more than he does."""
    shoots = (shoot for shoot in view.record_of.get(name, ()) if shoot.turn == view.turn - 1)
    last = next(
        (shoot for shoot in shoots if shoot.target == target and shoot.fell and shoot.estimates), None
    )
    if last is None:
        return None
    if last.missed_by:
        return last.estimates[0] - last.missed_by[0]
    salvoes = list(zip(last.estimates, last.fell, strict=True))
    if near := [yards for yards, fell in salvoes if fell not in ("short", "over")]:
        return rounded(sum(near) / len(near))
    short, over = ([yards for yards, fell in salvoes if fell == way] for way in ("short", "over"))
    if short and over:
        return rounded((max(short) + min(over)) / 2)
    return rounded(max(short) * (1 + _EYE_DOUBT) if short else min(over) * (1 - _EYE_DOUBT))


def likely_targets(view: PrattView, name: str) -> list[str]:
    """List the enemies in the order in which her main guns would take them (P18). By eye their reach is left out."""
    here, reach = view.own[name].position.at, view.scenario.warships[name].reach
    worthy = by_worth(view.scenario, name, here, view.reports)
    if view.by_eye:
        return worthy
    return sorted(worthy, key=lambda enemy: max(reach, dist(here, view.reports.of[enemy].position.at)))


def suggested(
    view: PrattView, name: str, target: str, battery: Mount = "main", width: str = "ladder"
) -> Fire:
    """Make the order to show as an example. By eye it has nothing to do with the true range."""
    if view.by_eye:
        reach = view.scenario.warships[name].batteries[battery_of(battery)].reach
        middle = spotted_range(view, name, target) or whole(reach * _FIGHTING_RANGE / 1000) * 1000
        rungs = _about(view, name, battery, middle, _EYE_DOUBT * middle)
    else:
        rungs = ladder(view, name, target, battery, width)
    return _order(view, name, target, battery, rungs)


def _order(view: PrattView, name: str, target: str, battery: Mount, rungs: Ladder) -> Fire:
    side, (estimates, step) = view.scenario.side_of[name], rungs
    order = Fire(
        ship=name,
        side=side,
        battery=battery_of(battery),
        turrets=group_of(battery),
        target=target,
        estimates=estimates,
        step=step,
    )
    return through_smoke(view, order, 45 if view.by_eye else 1)  # fine bearings from two ships would fix her


def through_smoke(view: PrattView, order: Fire, degrees: int = 1) -> Fire:
    """Lay the arrow on a bearing, to so many degrees, if smoke hides the target from her (P19)."""
    if order.target is None or not view.reports.screened(order.target, order.ship):
        return order
    bearing = bearing_to(view.bow(order.ship), view.reports.of[order.target].position.at)
    return order.model_copy(
        update={"target": None, "bearing": float(whole(bearing / degrees) * degrees % 360)}
    )


def ladder_choices(view: PrattView, name: str, target: str, battery: Mount) -> Iterator[Choice]:
    """Offer her ladders for a menu: by the plot in three widths, or by eye as corrections to her last."""
    reach, ladders = view.scenario.warships[name].batteries[battery_of(battery)].reach, dict[Ladder, str]()
    if not view.by_eye:
        for width in WIDTHS if dist(view.bow(name), view.reports.of[target].position.at) <= reach else ():
            ladders.setdefault(ladder(view, name, target, battery, width), width)
    elif not view.reports.screened(target, name) and (spotted := spotted_range(view, name, target)):
        for middle in (spotted + by for by in _CORRECTIONS if 0 < spotted + by <= reach):
            how = f"{'up' if middle > spotted else 'down'} {abs(middle - spotted):,}"
            rungs = _about(view, name, battery, middle, _EYE_DOUBT * middle)
            ladders.setdefault(rungs, "as the splashes showed" if middle == spotted else how)
    for rungs, how in ladders.items():
        order = _order(view, name, target, battery, rungs).spelled
        detail = (
            f"{', '.join(f'{yards:,}' for yards in rungs.estimates)}, with shells {rungs.step} yards apart"
        )
        if len(order) <= 100:
            yield Choice(f"Fire at {spoken(target)}: {how}", order, detail)


def weave(view: PrattView, name: str, target: str) -> int:
    """Choose a turn that keeps the enemy about abeam, closes a long range, and is never the same course twice."""
    position, warship, there = (
        view.own[name].position,
        view.scenario.warships[name],
        view.reports.of[target].position.at,
    )
    bearing, wanted = bearing_to(position.at, there), 90
    if view.by_eye:
        bearing = view.direction_of(target, position.at)
    elif dist(position.at, there) > _FIGHTING_RANGE * warship.reach > 0:
        wanted = 60
    off_bow, most, sea = swing(position.heading, bearing), warship.turn - 1, view.scenario.sea
    turn = off_bow - copysign(wanted, off_bow) + (_WEAVE if view.turn % 2 else -_WEAVE)
    turn = whole(copysign(min(most, max(_WEAVE, abs(turn))), turn))
    yards = view.speeds(name)[1] * view.scenario.tables.move.yards_a_knot

    def room(turn: int) -> float:
        end = along_arc(position.pose, turn, yards)
        return min(0, sea.room(end[:2]), sea.room_ahead(end[:2], end.heading, 0.7 * yards)) if sea else 0

    return max((turn, -turn, most, -most), key=room)
