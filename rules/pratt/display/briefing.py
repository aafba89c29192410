"""A captain's briefing: what the last turn did, where the enemy seems to be, and what he must decide."""

from collections.abc import Iterator, Sequence
from math import dist

from rules.base.text import count, escape_markdown, listed
from rules.core.story import SQUADRON, ship_heading, ships_lost, times
from rules.orders.names import spoken
from rules.pratt.display.damage_text import hurt
from rules.pratt.display.drawing import model_lengths
from rules.pratt.display.fall_of_shot import salvoes_told
from rules.pratt.display.optional import overhead
from rules.pratt.display.report import hindrance, withheld
from rules.pratt.display.story import engagements, powers_lost, shells_landed, shells_taken, turrets_silenced
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import (
    Damaged,
    FlewOff,
    Launch,
    MadeSmoke,
    Magazine,
    NoShot,
    Shoot,
    TorpedoHit,
    Withdrew,
)
from rules.pratt.model.vocabulary import degrees, three_figures
from rules.pratt.orders.ladders import likely_targets, spotted_range, suggested, weave
from rules.pratt.orders.phrases import course_seen, line_to, past_range, whereabouts
from rules.sea.edge import TURNS_TO_WITHDRAW
from rules.sea.geometry import whole


def briefing(view: PrattView, ships: Sequence[str]) -> list[str]:
    news, fired, lines = last_turn(view, ships), engagements(view), losses(view)
    watched: dict[str, None] = {}
    for name in ships:
        opening = ship_heading(name, ships)
        if name not in view.own:
            lines.append(f"{opening} {news[name]}")
            continue
        position = view.own[name].position
        going = f"{degrees(position.heading)} at {position.speed:.0f} knots."
        opening += f" ({hurt(view.scenario, view.ship[name])}) " if view.ship[name].damage else " "
        lines.append(opening + (f"{news[name]} You head {going}" if news[name] else f"heads {going}"))
        targets = [target for ship, target in fired if ship == name]
        if len(ships) == 1:
            lines += _last_fire(view, [fired[name, target][0] for target in targets])
        lines += [*(hindrance(entry) for entry in view.log if entry.ship == name), *warnings(view, name)]
        # Her last target comes first, since she has its range.
        enemies = dict.fromkeys((*targets, *view.reports.nearest(position.at, SQUADRON)))
        for enemy in [each for each in enemies if each in view.reports.of][
            : SQUADRON if len(ships) == 1 else 1
        ]:
            where = whereabouts(view, name, enemy)
            if len(ships) == 1:
                lines.append(f"{_named(view, enemy)} is {where}. She {course_seen(view, enemy)}.")
            else:
                lines.append(f"{escape_markdown(enemy)} is {where}.")
            watched[enemy] = None
    closing = [
        f"{_named(view, enemy)} {course_seen(view, enemy)}."
        for enemy in list(watched)[: 2 * SQUADRON]
        if len(ships) > 1
    ]
    armed = any(view.batteries(name) for name in ships if name in view.own)
    closing += [
        *_torpedoes(view),
        *overhead(view, ships),
        _task(view, ships) if armed else "Choose course and speed.",
    ]
    if len(ships) > 1:
        closing[0] = f"\n{closing[0]}"
    return [*lines, *closing]


def _last_fire(view: PrattView, shoots: Sequence[Shoot]) -> Iterator[str]:
    """Tell how her main guns' salvoes fell, on each target if her fire was divided."""
    for shoot in [shoot for shoot in shoots if shoot.turrets] or shoots[:1]:
        whom = f"At {escape_markdown(shoot.target)}: " if shoot.turrets else ""
        yield f"{whom}{past_range(shoot, 'The range was {}. ')}You tried {salvoes_told(view.scenario, shoot)}."


def _task(view: PrattView, ships: Sequence[str]) -> str:
    if not view.scenario.withholds_ranges:
        return "Guess the range, and steer."
    name = next(name for name in ships if name in view.own)
    yards = model_lengths(view.scenario)[name]
    return f"Judge the range, middle to middle: {escape_markdown(name)} is drawn **{yards:,} yd** long."


def losses(view: PrattView) -> list[str]:
    gone = {event.ship for event in view.happened(Damaged) if event.sunk}
    gone |= {event.ship for event in view.happened(Withdrew) if event.how != "escape"}
    return ships_lost(view.scenario, view.side, sorted(gone))


def last_turn(view: PrattView, ships: Sequence[str]) -> dict[str, str]:
    """Tell what each of these ships did and suffered, in sentences that follow her name, or "" for nothing."""
    actions, notes = _actions(view), dict.fromkeys(view.ship, "")
    silenced = turrets_silenced(view)
    for event in view.happened(Damaged):
        if left := powers_lost(view, event, silenced.get(event.ship, ()), speed=len(ships) == 1):
            notes[event.ship] += f" Down to {left}."
    for silence in view.happened(NoShot):
        notes[silence.ship] += f" Could not fire her {withheld(silence)}."
    told = {}
    for name in ships:
        if (fate := view.ship[name].fate) != "fighting":
            told[name] = f"{listed([*actions[name], f'has {fate}'])}."
        else:
            told[name] = (
                f"{listed(actions[name]) or 'did not fire'}.{notes[name]}"
                if actions[name] or notes[name]
                else ""
            )
    return told


def _actions(view: PrattView) -> dict[str, list[str]]:
    actions: dict[str, list[str]] = {name: [] for name in view.ship}
    for (name, target), shoots in engagements(view).items():
        hits, whom = shells_landed(shoots)[target], escape_markdown(target)
        actions[name].append(f"hit {whom} {times(hits)}" if hits else f"missed {whom}")
    for launch in view.happened(Launch):
        actions[launch.ship].append(f"launched {count(launch.torpedoes, 'torpedo', 'torpedoes')}")
    for smoke in view.happened(MadeSmoke):
        actions[smoke.ship].append("made smoke")
    for flight in view.happened(FlewOff):
        actions[flight.ship].append("launched an aircraft")
    for name, shells in shells_taken(view).items():
        actions[name].append(f"took {count(shells, 'hit')}")
    for name in dict.fromkeys(hit.ship for hit in view.happened(TorpedoHit)):
        actions[name].append("was **torpedoed**")
    for magazine in view.happened(Magazine):
        actions[magazine.ship].append(
            "**blew up**" if magazine.explodes else f"all but lost her {magazine.turret} magazine"
        )
    return actions


def _named(view: PrattView, name: str) -> str:
    return f"{escape_markdown(name)} ({hurt(view.scenario, view.ship[name])})"


def _torpedoes(view: PrattView) -> Iterator[str]:
    if firers := dict.fromkeys(spread.ship for spread in view.spreads if spread.ship in view.enemy_names):
        yield f"**Torpedoes** from {listed(map(escape_markdown, firers), most=4)} are running."


def warnings(view: PrattView, name: str) -> Iterator[str]:
    station, sea = view.own[name], view.scenario.sea
    if station.running:
        more = count(TURNS_TO_WITHDRAW - station.running, "more such move")
        yield f"**Warning:** she is out of range and steaming away. After {more} she has withdrawn."
    two_moves = 2 * view.scenario.warships[name].figures.knots * view.scenario.tables.move.yards_a_knot
    if sea and sea.room(station.position.at) < two_moves:
        (x, y), (west, south, east, north) = station.position.at, sea.box
        edges = (x, north), (east, y), (x, south), (west, y)
        near = [line_to(view, (x, y), edge) for edge in edges if 0 < dist((x, y), edge) < two_moves]
        yield f"The edge of the sea is {listed(near) or 'alongside'}."


def example(view: PrattView, ships: Sequence[str]) -> str:
    name = next((name for name in ships if name in view.own), None)
    if name is None:
        return "ready"
    position, orders, turn = view.own[name].position, [], 0
    # By eye she keeps to the target whose range she has found.
    found = [enemy for enemy in view.reports.names if spotted_range(view, name, enemy)]
    for target in (found or likely_targets(view, name))[:1]:
        turn = weave(view, name, target)
        orders += [suggested(view, name, target).spelled] if view.guns(name, "main") else []
    orders += [
        f"course {three_figures(whole(position.heading + turn) % 360)}",
        f"speed {view.speeds(name)[1]:g}",
    ]
    return (f"{spoken(name)}: " if len(ships) > 1 else "") + ", ".join(orders)
