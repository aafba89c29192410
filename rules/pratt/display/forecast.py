"""What a side's orders will do, as far as the side can know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from rules.base.text import count, escape_markdown
from rules.core.mooring import HOLDS_TOLD, grounding_warning
from rules.core.steering import helms_told
from rules.pratt.display.aspect import end_on
from rules.pratt.display.night import lights_forecast
from rules.pratt.display.optional import smoke_and_aircraft
from rules.pratt.mechanics.laying import Arrow, Fan, Silence, intercept, lay_guns, lay_tubes
from rules.pratt.mechanics.movement import Course, arc, course_of
from rules.pratt.mechanics.shore import land_between
from rules.pratt.mechanics.steering import steer
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import PrattOrder, ShipOrders, by_ship
from rules.pratt.model.vocabulary import degrees, rounded
from rules.pratt.model.warship import Mount
from rules.pratt.orders.phrases import ranges_to, unaimed_range
from rules.sea.collisions import sail_together
from rules.sea.compass import hand_name, swing
from rules.sea.geometry import advance

_SILENCES: dict[Silence, str] = {
    "held": "hold fire",
    "no guns": "are out of action",
    "target gone": "have lost their target",
    "out of range": "have no target within range",
    "smoke": "**cannot see their target for smoke**: use `fire bearing`",
    "land": "have no target clear of the land",
    "star shell": "fire star shell",
}
_CABLES = {
    "anchor": "She anchors at the end of the move.",
    "weigh": "She begins to weigh, and can move in the turn after next.",
    "cut cable": "She cuts her cable, and cannot anchor again.",
}


class Plan(NamedTuple):
    sheet: ShipOrders
    arrows: dict[Mount, Arrow | Silence]
    fan: Fan | None
    course: Course
    stopped_by: str = ""


def plans(view: PrattView, orders: Sequence[PrattOrder]) -> dict[str, Plan]:
    sheets = by_ship(view.own, steer(view, orders))
    return _kept_clear(view, {name: _plan(view, name, sheet) for name, sheet in sheets.items()})


def _kept_clear(view: PrattView, intended: dict[str, Plan]) -> dict[str, Plan]:
    """Cut short the moves that run into a friend, or into an enemy that holds on as reported (C6)."""
    paths = {name: plan.course.path for name, plan in intended.items()}
    # By eye, to be stopped by an enemy would tell how near she is.
    for name, seen in () if view.by_eye else view.reports.of.items():
        paths[name] = arc(seen.position.pose, 0, seen.position.speed * view.scenario.tables.move.yards_a_knot)
    sizes = {name: view.scenario.warships[name].hull for name in paths}
    held = [
        name
        for name in paths
        if (intended[name].course.held if name in intended else view.known[name].is_held)
    ]
    passage = sail_together(paths, sizes, view.scenario.water_for, held)
    return intended | {
        name: plan._replace(course=plan.course._replace(path=passage.paths[name]), stopped_by=by)
        for name, plan in intended.items()
        if (by := passage.stopped_by.get(name, "")) or plan.course.strikes
    }


def _plan(view: PrattView, name: str, sheet: ShipOrders) -> Plan:
    scenario, ship, position = view.scenario, view.known[name], view.own[name].position
    arrows = {
        battery: lay_guns(scenario, ship, position, battery, sheet, view.reports)
        for battery in sheet.mounts(scenario.warships[name])
    }
    fan = None
    if sheet.torpedoes:
        fan = lay_tubes(sheet.torpedoes, position, view.torpedoes(name), view.reports, scenario.tables)
    return Plan(sheet, arrows, fan, course_of(scenario, ship, position, sheet))


def forecast(view: PrattView, orders: Sequence[PrattOrder]) -> dict[str, str]:
    plain = steer(view, orders)
    helms, told = helms_told(orders, plain), {}
    for name, plan in plans(view, plain).items():
        told[name] = helms.get(name, "") + " ".join(
            [
                _move(view, name, plan.course),
                *_stopping(view, plan),
                *_cable(plan),
                *_weapons(view, name, plan),
                *smoke_and_aircraft(view, name, plan.sheet),
                *lights_forecast(view, name, plan.sheet),
                *end_on(view, name, plan.course),
            ]
        )
    return told


def _stopping(view: PrattView, plan: Plan) -> Iterator[str]:
    if plan.stopped_by:
        proviso = "" if plan.stopped_by in view.own else ", if that ship holds on"
        yield f"**She stops short to keep clear of {escape_markdown(plan.stopped_by)}**{proviso}."


def _cable(plan: Plan) -> Iterator[str]:
    if plan.course.strikes:
        yield f"**{grounding_warning(plan.course.strikes)}**"
    elif plan.sheet.cable:
        yield _CABLES[plan.sheet.cable.how]


def _weapons(view: PrattView, name: str, plan: Plan) -> Iterator[str]:
    fire = {
        battery: _fire(view, name, battery, arrow, plan.sheet)
        for battery, arrow in plan.arrows.items()
        if isinstance(arrow, Arrow) or battery in plan.sheet.fire or battery == "main" or view.by_eye
    }
    if len(fire) > 1 and len(alike := set(fire.values())) == 1:
        yield f"All guns {alike.pop()}."
    else:
        yield from (f"{battery.capitalize()} guns {told}." for battery, told in fire.items())
    if (
        view.scenario.by_night
        and not view.by_eye
        and any(isinstance(one, Arrow) for one in plan.arrows.values())
    ):
        yield "Her flashes will give her away."
    for battery, order in plan.sheet.fire.items():
        if battery not in plan.arrows and order.aimed:
            yield f"She has no {battery} guns."
    if (launch := plan.sheet.torpedoes) and plan.fan:
        run = view.scenario.tables.torpedo.run(launch.setting)
        aim = (
            f"at {escape_markdown(launch.target)}"
            if launch.target and view.by_eye
            else f"on {degrees(plan.fan.bearing)}"
        )
        yield (
            f"Launches {count(len(plan.fan.tracks), 'torpedo', 'torpedoes')} {aim}, spread "
            f"{plan.fan.spread:g}°, at {run.knots} kn for {run.yards:,} yd."
        )
        seen = None if view.by_eye else view.reports.of.get(launch.target or "")
        if seen and seen.vague and not seen.position.speed:
            yield "**Her course is not known, so they are aimed straight at her.**"
        elif seen and intercept(view.own[name].position.at, seen.position, run.knots)[1] > run.yards:
            yield "**If she holds on as reported, they cannot reach her.**"
    elif launch and not launch.hold:
        yield "She has no torpedoes to launch."


def _fire(view: PrattView, name: str, battery: Mount, arrow: Arrow | Silence, sheet: ShipOrders) -> str:
    order = sheet.fire.get(battery)
    if (
        view.by_eye
        and not (order and order.estimates)
        and arrow not in ("held", "no guns", "star shell")
        and not (arrow == "smoke" and order and order.aimed)
    ):
        # The lookout's figure would be a measurement.
        aim = f"at {escape_markdown(order.target)}" if order and order.target else "at will"
        return f"fire {aim}, {unaimed_range(view)}"
    if not isinstance(arrow, Arrow):
        return _SILENCES[arrow]
    salvoes = ", ".join(
        f"{yards:,}{f' ×{n}' if n > 1 else ''}" for yards, n in Counter(arrow.estimates).items()
    )
    aim = f"on {degrees(arrow.bearing)}"
    if arrow.target:
        known = "" if arrow.at_will else f" ({ranges_to(view, name, arrow.target)})"
        aim = f"{'at will on' if arrow.at_will else 'at'} {escape_markdown(arrow.target)}{known}"
    off_bow = swing(view.own[name].position.heading, arrow.bearing)
    masked = view.guns(name, battery) - view.guns(name, battery, off_bow)
    warning = f"; **{count(masked, 'gun')} may not bear**" if masked else ""
    seen = view.reports.of.get(arrow.target or "")
    fall = seen.position.at if seen else advance(view.bow(name), arrow.bearing, min(arrow.estimates))
    if not view.by_eye and land_between(view.scenario, view.place(name), fall):
        warning += "; **land seems to be in the way**"
    return f"fire {aim}{'' if arrow.at_will else f': {salvoes}'}{warning}"


def _move(view: PrattView, name: str, course: Course) -> str:
    end, position = course.path[-1], view.own[name].position
    if course.held:
        swings = f", and turns on her springs to {degrees(end.heading)}" if course.turn else ""
        return f"She is {HOLDS_TOLD[view.own[name].hold]}{swings}."
    helm = f"Turns {abs(course.turn):.0f}° to {hand_name(course.turn)}, to" if course.turn else "Holds"
    line = f"{helm} {degrees(end.heading)} at {course.speed:g} kn"
    if "edge" in course.hindrances:
        line += ", to keep off the edge of the sea"
    if "land" in course.hindrances:
        line += ", to keep off the ground"
    reckoned = advance(position.at, position.heading, position.speed * view.scenario.tables.move.yards_a_knot)
    if not view.by_eye and (dodge := rounded(dist(reckoned, end[:2]))):
        line += f", {dodge:,} yd from where she would be if she held on"
    return (
        f"{line}. **That takes her off the sea: she {course.departure}.**" if course.departure else f"{line}."
    )
