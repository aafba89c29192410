"""Every order from menus. Only the numbers are typed."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import dist

from rules.base.text import count, shorten
from rules.core.mooring import cable_choices
from rules.core.steering import MOST_MARKS, follow_choices, intent_choices, open_water_choice
from rules.orders.menus import Blank, Choice, Control
from rules.orders.names import spoken
from rules.pratt.mechanics.movement import Course, course_of
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import Fire, Helm, PrattOrder, ShipOrders, by_ship
from rules.pratt.model.tables import SETTINGS, WIDEST_SPREAD
from rules.pratt.model.vocabulary import degrees, three_figures
from rules.pratt.model.warship import Battery
from rules.pratt.orders.dividing import can_divide, joined
from rules.pratt.orders.ladders import Ladder, ladder_choices, likely_targets, suggested
from rules.pratt.orders.lights import light_choices
from rules.pratt.orders.optional import optional_choices
from rules.pratt.orders.phrases import ranges_to, unaimed_range
from rules.sea.collisions import Pose
from rules.sea.compass import hand_name
from rules.sea.geometry import bearing_to, whole

_TURNS = (15, 30, 45, 60)
_SPEED_STEP = 5
_MOST_TARGETS = 24  # the nearest; with all of 125, the menus for a whole fleet take seconds
_LADDERED = 3  # the likeliest enemies, at whom ladders are ready made


def controls(view: PrattView, ship: str, orders: Sequence[PrattOrder]) -> list[Control]:
    if ship not in view.own:
        return []
    sheet = by_ship([ship], orders)[ship]
    targets = view.reports.nearest(view.own[ship].position.at, _MOST_TARGETS)
    friends = sorted(view.own, key=lambda name: dist(view.own[ship].position.at, view.own[name].position.at))
    intents = [*intent_choices(targets[:MOST_MARKS], "yards", 15000), *follow_choices(ship, friends, orders)]
    if view.by_eye:  # no range can be kept
        intents = [choice for choice in intents if not choice.order.startswith(("keep ", "rake "))]
    intents.append(open_water_choice((0, 0) if view.by_eye else view.place(ship)))
    extras = [option for option in ("smoke", "aircraft") if option in view.scenario.options]
    she = view.own[ship]
    held = course_of(view.scenario, she, she.position, sheet).held
    turns = not held or (she.at_anchor and view.scenario.entries[ship].springs)
    helm = _helm(view, ship, sheet) if turns else ()
    menus = [
        Control("Helm and speed", [*helm, *(() if held else _speed(view, ship))]),
        Control("Guns", list(_guns(view, ship, targets))),
        Control("Torpedoes", list(_torpedoes(view, ship, targets))),
        Control(" and ".join(extras).capitalize(), list(optional_choices(view, ship, targets))),
        Control("Lights", list(light_choices(view, ship, targets))),
        Control("Anchor", cable_choices(view, ship)),
        Control("Steer by a ship or place", [] if held else intents),
    ]
    return [menu for menu in menus if menu.choices]


def _helm(view: PrattView, name: str, sheet: ShipOrders) -> Iterator[Choice]:
    position, most = view.own[name].position, view.scenario.warships[name].turn
    turns = [turn for turn in _TURNS if turn < most] + [most]
    ahead = course_of(
        view.scenario, view.own[name], position, ShipOrders(None, sheet.speed, cable=sheet.cable)
    )

    def end(course: Course) -> Pose | None:
        return None if view.by_eye else course.path[-1]  # a place would give the picture a scale

    yield Choice("Steady", "steady", f"Hold {degrees(position.heading)}", ends=end(ahead))
    for turn in (sign * turn for turn in turns for sign in (-1, 1)):
        order = Helm(ship=name, side=view.scenario.side_of[name], turn=turn)
        course = course_of(
            view.scenario, view.own[name], position, ShipOrders(order, sheet.speed, cable=sheet.cable)
        )
        detail = f"To {degrees(position.heading + turn)}" + (
            f", off the sea: she {course.departure}" if course.departure else ""
        )
        if course.strikes:
            detail = shorten(f"{detail}, and aground on {course.strikes.told}", 100)
        yield Choice(f"{hand_name(turn).capitalize()} {abs(turn)}°", order.spelled, detail, ends=end(course))
    limits = f"{degrees(position.heading - most)} to {degrees(position.heading + most)}"
    blank = Blank(f"Course, {limits}", example=three_figures(whole(position.heading) % 360))
    yield Choice("Steer a course…", "course", limits, (blank,))


def _speed(view: PrattView, name: str) -> Iterator[Choice]:
    now, (least, most) = view.own[name].position.speed, view.speeds(name)
    yield Choice("Hold speed", "hold speed", count(now, "knot"))
    for speed in sorted({most, least, round(now + _SPEED_STEP, 2), round(now - _SPEED_STEP, 2)} - {now})[
        ::-1
    ]:
        if least <= speed <= most:
            order = "full speed" if speed == most else f"speed {speed:g}"
            yield Choice(count(speed, "knot"), order, "Faster" if speed > now else "Slower")
    limits = f"{least:g} to {most:g}"
    yield Choice(
        "Set a speed…", "speed", f"{limits} knots", (Blank(f"Knots, {limits}", example=f"{most:g}"),)
    )


def _guns(view: PrattView, name: str, targets: Sequence[str]) -> Iterator[Choice]:
    working = view.batteries(name)
    if not working:
        return
    likely = likely_targets(view, name)[:_LADDERED]
    for target in likely:
        yield from ladder_choices(view, name, target, working[0].name)
    for target in targets:
        detail = shorten(ranges_to(view, name, target), 100)
        for gun in () if view.reports.screened(target, name) else working:
            order = f"{_verb(gun)} at {spoken(target)}"
            yield Choice(
                f"{gun.name.capitalize()} at {target}…", order, detail, _pattern(view, name, gun, target)
            )
    yield from _divided(view, name, likely)
    for gun in working:
        blanks = (_bearing(view, name, targets), *_pattern(view, name, gun, next(iter(targets), None)))
        title = gun.name.capitalize()
        yield Choice(f"{title} on a bearing…", f"{_verb(gun)} bearing", "Lay the arrow yourself", blanks)
        yield Choice(
            f"{title} at will", f"{gun.name} at will", f"At a target of her own choice, {unaimed_range(view)}"
        )
        yield Choice(f"{title}: hold fire", f"{gun.name} hold fire")


def _divided(view: PrattView, name: str, targets: Sequence[str]) -> Iterator[Choice]:
    for pair in combinations(targets if can_divide(view, name) else (), 2):
        for order in joined(view, name, [suggested(view, name, target) for target in pair]):
            if not (isinstance(order, Fire) and order.aft and order.target and order.aft.target):
                continue
            label = f"Divide: {order.target} forward, {order.aft.target} aft"
            halves = (
                suggested(view, name, order.target, "forward"),
                suggested(view, name, order.aft.target, "aft"),
            )
            if not view.by_eye and len(both := " ".join(half.spelled for half in halves)) <= 100:
                yield Choice(label, both, "A ladder at each")
                continue
            blanks = (
                Blank(f"Ranges for the {half.turrets} turrets", prefix, " ".join(map(str, half.estimates)))
                for half, prefix in zip(halves, ("", f"aft at {spoken(order.aft.target)}"), strict=True)
            )
            yield Choice(f"{label}…", f"forward at {spoken(order.target)}", "", tuple(blanks))


def _verb(gun: Battery) -> str:
    return "fire" if gun.name == "main" else "secondary"


def _pattern(view: PrattView, name: str, gun: Battery, target: str | None) -> tuple[Blank, Blank]:
    salvo = view.scenario.tables.salvo
    sound = (
        suggested(view, name, target, gun.name)
        if target
        else Ladder((gun.reach // 2000 * 1000 or 500,), salvo.step)
    )
    ladder = " ".join(map(str, sound.estimates))
    return (
        Blank(f"Up to {salvo.a_turn} ranges, to {gun.reach:,} yards", example=ladder),
        Blank(
            f"Yards between shells, {salvo.least_step} to {salvo.most_step}", "step", str(sound.step), False
        ),
    )


def _bearing(view: PrattView, name: str, targets: Sequence[str]) -> Blank:
    bearing = (
        45
        if view.by_eye or not targets
        else whole(bearing_to(view.own[name].position.at, view.reports.of[targets[0]].position.at))
    )
    return Blank("Bearing, in degrees", example=three_figures(bearing % 360))


def _torpedoes(view: PrattView, name: str, targets: Sequence[str]) -> Iterator[Choice]:
    loaded, torpedo = view.torpedoes(name), view.scenario.tables.torpedo
    if not loaded:
        return
    blanks = (
        Blank(f"How many, up to {loaded} (empty for all)", "x", str(loaded), False),
        Blank(f"Spread, up to {WIDEST_SPREAD} degrees", "spread", str(torpedo.spread), False),
    )
    runs = {s: f"{torpedo.run(s).knots} knots for {torpedo.run(s).yards:,} yards" for s in SETTINGS}
    yield Choice("Hold torpedoes", "hold torpedoes")
    for setting, run in runs.items():
        on_a_bearing = (_bearing(view, name, targets), *blanks)
        yield Choice(
            f"{setting.capitalize()}, on a bearing…", f"torpedoes {setting} bearing", run, on_a_bearing
        )
    for target in targets:
        for setting, run in runs.items():
            order = f"torpedoes at {spoken(target)} {setting}"
            yield Choice(f"{setting.capitalize()}, at {target}…", order, f"{run}, aimed ahead of her", blanks)
