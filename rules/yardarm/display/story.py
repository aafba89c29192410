"""The last turn as a story, in men and ships, with its dice and none of its arithmetic.

To tell a new kind of event, write a function that yields its lines and put it in its place in `_CHAPTERS`.
"""

from collections import Counter
from collections.abc import Iterator
from math import dist

from rules.base.text import count, escape_markdown, listed
from rules.core.mooring import HoldChanged
from rules.core.sightings import channel_headline, channel_news
from rules.core.story import ALWAYS, FATE, FIRE, HARM, Score, StoryLine, rolled, ships_do, tally
from rules.core.victory import makes_escape
from rules.sea.compass import POINT, nearest_point, point_in_words
from rules.sea.edge import TURNS_TO_WITHDRAW
from rules.sea.wind import WindFound, WindShift
from rules.yardarm.display.blows import blows, broadsides, named, results_of
from rules.yardarm.display.boarding import grapnels
from rules.yardarm.display.condition import strength_told
from rules.yardarm.mechanics.movement import attitude_of
from rules.yardarm.mechanics.rigging import aloft_of
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import (
    Damaged,
    DamagedAloft,
    DimShot,
    Grapple,
    Leaving,
    Melee,
    NoShot,
    Sailed,
    WindStrength,
)
from rules.yardarm.model.vocabulary import RANGE_NAMES
from rules.yardarm.orders.phrases import GUN_NAMES, sight_between, silence_told


def story(view: YardarmView) -> list[StoryLine]:
    chapters = (_fleets,) if view.turn == 1 else _CHAPTERS
    news = channel_news(view) if view.is_dark_channel else ()
    return [*news, *(line for chapter in chapters for line in chapter(view))]


def headline(view: YardarmView) -> str:
    if view.turn == 1:
        return _lookout(view) if view.scenario.visibility else "Enemy in sight"
    harms = view.happened(Damaged)
    if carried := [harm.ship for harm in harms if harm.carried]:
        return f"Boarders take {listed(map(escape_markdown, carried), most=3)}!"
    if struck := [harm.ship for harm in harms if harm.strikes]:
        afloat = [name for name in struck if view.known[name].hold != "ashore"]
        return f"{ships_do(afloat, 'strike')}!" if afloat else f"{ships_do(struck, 'fall')} silent!"
    if clear := [event.ship for event in _leaving(view) if has_escaped(view, event.ship)]:
        return f"{ships_do(clear, 'escape')}!"
    if gone := [event.ship for event in _leaving(view) if event.withdrawn]:
        return ships_do(gone, "withdraw")
    if held := [harm.ship for harm in harms if harm.checks]:
        return f"{ships_do(held, 'fight')} on"
    if aground := [one.ship for one in view.happened(HoldChanged) if one.change == "grounded"]:
        return f"{ships_do(aground, 'run')} aground!"
    return _close_action(view) or _exchange(view)


def _lookout(view: YardarmView) -> str:
    return channel_headline(view) if view.side is None else "A sharp lookout"


def _close_action(view: YardarmView) -> str:
    for thrown in view.happened(Grapple):
        if thrown.holds:
            return f"{escape_markdown(thrown.ship)} boards {escape_markdown(thrown.target)}"
    for aloft in view.happened(DamagedAloft):
        if aloft.masts:
            last = aloft_of(view.scenario, view.known[aloft.ship]).dismasted
            return f"{escape_markdown(aloft.ship)} {'is dismasted' if last else 'loses a mast'}"
    return "Hand to hand" if view.happened(Melee) else ""


def _exchange(view: YardarmView) -> str:
    if shots := broadsides(view):
        shot, men = max(shots, key=lambda each: each[1])
        if not men:
            return "Shot in the rigging" if view.happened(DamagedAloft) else "Shots, but no harm"
        return (
            f"{escape_markdown(shot.ship)} {'rakes' if shot.rake else 'hits'} {escape_markdown(shot.target)}"
        )
    if view.happened(DimShot):
        return "Guns in the murk"
    if any(shift.old != shift.new for shift in view.happened(WindShift)):
        return "The wind shifts"
    if view.scenario.visibility:
        return _lookout(view)
    if len(moves := view.happened(Sailed)) == 2:
        before, after = (dist(moves[0].track[end], moves[1].track[end]) for end in (0, -1))
        if abs(after - before) >= 10:
            return f"The range {'closes' if after < before else 'opens'}"
    return "The guns are silent"


def _fleets(view: YardarmView) -> Iterator[StoryLine]:
    for side in view.scenario.sides:
        ships, listed_ships = [], [ship for ship in side.ships if ship.name not in view.unidentified]
        for rating in (view.scenario.ratings[ship.name] for ship in listed_ships):
            guns = " and ".join(GUN_NAMES[battery.guns] for battery in rating.batteries)
            ships.append(f"{escape_markdown(rating.name)} ({count(rating.entry.crew, 'man', 'men')}, {guns})")
        opening, names = f"**{escape_markdown(side.name)}**:", (escape_markdown(s.name) for s in listed_ships)
        yield StoryLine(f"{opening} {listed(ships, most=4)}.", FIRE, f"{opening} {listed(names, most=4)}.")
    dice = "".join(f" {rolled(found.die)}" for found in view.happened(WindFound) if found.die)
    fickle = ", and may shift" if view.scenario.wind.shifts else ""
    strength = f"{view.waters.strength}, " if view.scenario.weather else ""
    yield StoryLine(
        f"The wind is {strength}from the {point_in_words(view.waters.wind * POINT)}{dice}{fickle}.", ALWAYS
    )
    yield from _distance(view)


def _sailing(view: YardarmView) -> Iterator[StoryLine]:
    """Only the moves that the chart does not explain."""
    for sailed in view.happened(Sailed):
        name = escape_markdown(sailed.ship)
        if sailed.manoeuvre == "tack":
            yield StoryLine(f"{name} tacks through the wind.")
        elif sailed.manoeuvre == "stop":
            yield StoryLine(f"{name} turns too near the wind, and stops.")
        elif sailed.stopped_by and sailed.stopped_by not in view.known[sailed.ship].grappled:
            yield StoryLine(f"{name} stops short of {escape_markdown(sailed.stopped_by)}.")
    for change in view.happened(HoldChanged):
        yield StoryLine(change.told(), HARM if change.change in ("grounded", "floated") else FIRE)
    yield from grapnels(view)
    if come := [name for name in view.plain if view.scenario.entry_of[name].arrives == view.turn]:
        yield StoryLine(f"**{ships_do(come, 'join')} the battle.**", FATE)


def _gunfire(view: YardarmView) -> Iterator[StoryLine]:
    shots, results = broadsides(view), results_of(view)
    for shot, men in shots:
        ship, target = escape_markdown(shot.ship), escape_markdown(shot.target)
        lines, bracket = [], RANGE_NAMES[shot.bracket]
        if shot.dispute:
            lines.append(f"**Range dispute** at {shot.yards} yd {rolled(shot.dispute)}: {bracket}.")
        if shot.dice is None:
            lines.append(f"{ship} cannot reach {target}.")
        else:
            firer = ship if shot.care == 1 else f"{ship}'s first broadside"
            mark = f"{target}'s rigging" if shot.high else target
            where = "" if shot.dispute else f" at {bracket}"
            verb = "rakes" if shot.rake else "hits"
            lines.append(f"{firer} {verb} {mark}{where} {rolled(*shot.dice)}{results[shot]}.")
        gist = f"{ship} {'rakes' if shot.rake else 'hits'} {target}: **{count(men, 'man', 'men')} down**."
        yield StoryLine(" ".join(lines), FIRE + men / (men + 1), gist if men else "")
    for dim in view.happened(DimShot):
        told = f"{named(dim.ship)} fires {'high ' if dim.high else ''}at {named(dim.target)}{results.get(dim, '')}."
        yield StoryLine(told[0].upper() + told[1:], FIRE)
    melees = [(blow, men) for blow, men in blows(view) if isinstance(blow, Melee)]
    for melee, men in melees:
        action = f"{'repels' if melee.repelling else 'fights'} {escape_markdown(melee.target)}'s"
        told = f"{escape_markdown(melee.ship)}'s crew {action} {rolled(*melee.dice)}{results[melee]}."
        yield StoryLine(told, FIRE + men / (men + 1))
    if melees:
        return
    if len(view.known) == 2 and shots:
        for silence in view.happened(NoShot):
            yield StoryLine(f"{escape_markdown(silence.ship)} {silence_told(silence)}.")
    if not shots and not view.happened(DimShot):
        if not view.scenario.visibility:
            yield StoryLine("No ship fires.")
        yield from _distance(view)


def _distance(view: YardarmView) -> Iterator[StoryLine]:
    pairs = ((ship, enemy) for ship in view.plain.values() for enemy in view.enemies_of(ship, 1))
    if pair := min(pairs, key=lambda pair: dist(pair[0].at, pair[1].at), default=None):
        names = " and ".join(escape_markdown(ship.name) for ship in pair)
        yield StoryLine(f"{names} are {sight_between(view, *pair).yards:,} yd apart.")


def _surrenders(view: YardarmView) -> Iterator[StoryLine]:
    for harm in view.happened(Damaged):
        name, needs = escape_markdown(harm.ship), view.scenario.ratings[harm.ship].resolve.holds_on
        ashore = view.known[harm.ship].hold == "ashore"
        if harm.checks:
            rolls = (f"{roll} holds" if roll >= needs else f"**{roll} fails**" for roll in harm.checks)
            told = f"**Surrender check:** {name} needs {needs}. 🎲 {', '.join(rolls)}."
            if harm.reprieved:
                told += " But all the others strike too, and she has lost the least, so she holds on."
            yield (
                StoryLine(f"{told} **{'It is silenced' if ashore else 'She strikes'}.**", FATE)
                if harm.strikes
                else StoryLine(told, HARM)
            )
        elif harm.carried:
            yield StoryLine(f"Her crew overwhelmed, **{name} strikes.**", FATE)
        elif harm.strikes:
            yield StoryLine(f"With no crew left, **{name} {'is silenced' if ashore else 'strikes'}.**", FATE)


def _leaving(view: YardarmView) -> list[Leaving]:
    return [event for event in view.happened(Leaving) if view.known[event.ship].fate != "struck"]


def has_escaped(view: YardarmView, name: str) -> bool:
    ship = view.known[name]
    return ship.fate == "withdrawn" and makes_escape(view.scenario, name, ship.at)


def _withdrawals(view: YardarmView) -> Iterator[StoryLine]:
    for event in _leaving(view):
        name = escape_markdown(event.ship)
        if has_escaped(view, event.ship):
            yield StoryLine(f"**{name} gets clear away.**", FATE)
        elif event.withdrawn:
            yield StoryLine(f"**{name} sails out of the battle.**", FATE)
        elif event.turns > 1:
            more = count(TURNS_TO_WITHDRAW - event.turns, "more turn")
            yield StoryLine(f"{name} is sailing away, and will be gone in {more}.")


def _wind(view: YardarmView) -> Iterator[StoryLine]:
    for change in view.happened(WindStrength):
        if change.old != change.new:
            yield StoryLine(f"**The wind {strength_told(change)}** {rolled(change.die)}.", ALWAYS)
    for shift in view.happened(WindShift):
        if shift.old == shift.new:
            yield StoryLine(f"The wind holds {rolled(shift.die)}.", ALWAYS)
            continue
        told = f"**Wind shift** {rolled(shift.die)}: now from the {point_in_words(shift.new)}."
        aback = listed(map(escape_markdown, taken_aback(view, shift)), most=3)
        yield StoryLine(told + (f" It stops {aback} dead." if aback else ""), ALWAYS)


def taken_aback(view: YardarmView, shift: WindShift) -> list[str]:
    """The ships that had way on until this shift."""
    wind, old = nearest_point(shift.new), nearest_point(shift.old)
    return [
        name
        for name, ship in view.plain.items()
        if attitude_of(rig := view.scenario.ratings[name].entry.rig, ship.heading, wind) == "no way"
        and attitude_of(rig, ship.heading, old) != "no way"
    ]


def score(view: YardarmView) -> Score:
    dealt, taken = Counter[str](), Counter[str]()
    for blow, men in blows(view):
        if blow.ship:
            dealt[blow.ship] += men
        if blow.target:
            taken[blow.target] += men
    return Score(dealt, taken, ("man", "men"), ("felled", "lost"), "Men lost")


def _tally(view: YardarmView) -> Iterator[StoryLine]:
    return tally(view, score(view))


_CHAPTERS = (_tally, _sailing, _gunfire, _surrenders, _withdrawals, _wind)
