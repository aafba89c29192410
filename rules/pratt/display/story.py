"""The last turn as a story: who hit whom, and what it cost her.

To tell a new kind of event, write a function that yields its lines and put it in its place in `_CHAPTERS`.
"""

from collections import Counter
from collections.abc import Collection, Iterator

from rules.base.text import count, escape_markdown, listed
from rules.core.fate import Fate
from rules.core.mooring import HoldChanged
from rules.core.sightings import channel_headline, channel_news
from rules.core.story import ALWAYS, FATE, FIRE, HARM, Score, StoryLine, fleet_line, ships_do, tally, times
from rules.pratt.display.damage_text import percent, turrets
from rules.pratt.display.fall_of_shot import hits_in, nearest_miss
from rules.pratt.display.night import in_the_dark, named, subject
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import (
    Damaged,
    FlewOff,
    Hindered,
    Launch,
    MadeSmoke,
    Magazine,
    Shelled,
    Shoot,
    TorpedoHit,
    Withdrew,
)
from rules.pratt.orders.phrases import how_ranges_are_known, past_range


def story(view: PrattView) -> list[StoryLine]:
    chapters = (_fleets,) if view.turn == 1 else _CHAPTERS
    news = channel_news(view) if view.is_dark_channel else ()
    return [*news, *(line for chapter in chapters for line in chapter(view))]


def headline(view: PrattView) -> str:
    if view.turn == 1:
        return _in_the_murk(view) or "Enemy in sight"
    if blown := [event.ship for event in view.happened(Magazine) if event.explodes]:
        return f"{ships_do(blown, 'blow')} up!"
    if sunk := destroyed(view, "sunk"):
        return f"{ships_do(sunk, 'sink')}!"
    if silenced := destroyed(view, "struck"):
        return f"{ships_do(silenced, 'fall')} silent!"
    if aground := [event.ship for event in view.happened(HoldChanged) if event.change == "grounded"]:
        return f"{ships_do(aground, 'run')} aground!"
    if torpedoed := view.happened(TorpedoHit):
        return f"{subject(torpedoed[0].ship)} is torpedoed!"
    if clear := [event.ship for event in view.happened(Withdrew) if event.how == "escape"]:
        return f"{ships_do(clear, 'escape')}!"
    if gone := [event.ship for event in view.happened(Withdrew)]:
        return ships_do(gone, "withdraw")
    for name, shells in shells_taken(view).most_common(1):
        return f"{escape_markdown(name)} takes {count(shells, 'hit')}"
    if view.happened(Launch):
        return "Torpedoes in the water"
    if guns_fired(view):
        return "Gunfire" if view.scenario.visibility else "Every shell misses"
    return _in_the_murk(view) or "The guns are silent"


def _in_the_murk(view: PrattView) -> str:
    """Head a turn at night or in fog in which no fighting was seen."""
    if view.scenario.visibility is None:
        return ""
    return "A sharp lookout" if view.side else channel_headline(view)


def guns_fired(view: PrattView) -> bool:
    return any(isinstance(event, Shoot | Shelled) for event in view.events)


def destroyed(view: PrattView, fate: Fate) -> list[str]:
    """Name those that lost their last points in the turn: ships are `sunk`, and batteries have `struck`."""
    lost = (event.ship for event in view.happened(Damaged) if event.sunk)
    return [name for name in lost if view.known[name].fate == fate]


def engagements(view: PrattView) -> dict[tuple[str, str], list[Shoot]]:
    """Gather each ship's fire at each target, with both her batteries together."""
    found: dict[tuple[str, str], list[Shoot]] = {}
    for shoot in view.happened(Shoot):
        found.setdefault((shoot.ship, shoot.target), []).append(shoot)
    return found


def shells_landed(shoots: list[Shoot]) -> Counter[str]:
    """Count the hits of these shoots, by the ship that they fell on."""
    return Counter(hit.ship for shoot in shoots for hit in shoot.hits for _ in range(hit.shells))


def shells_taken(view: PrattView) -> Counter[str]:
    taken = shells_landed(view.happened(Shoot))
    for fire in view.happened(Shelled):
        taken[fire.ship] += fire.shells
    return +taken


def powers_lost(view: PrattView, event: Damaged, out: Collection[str], *, speed: bool) -> str:
    """Tell what the turn's damage left her, of those things that it took from: `7 main guns and 29 knots`.

    `out` is the turrets that she lost in the turn.
    """
    ship, warship = view.known[event.ship], view.scenario.warships[event.ship]
    before = max(0, ship.damage - event.damage)
    guns = warship.guns("main", ship.damage, ship.silenced)
    left = []
    if guns < warship.guns("main", before, set(ship.silenced) - set(out)):
        left.append(count(guns, "main gun"))
    if speed and warship.knots(ship.damage) < warship.knots(before):
        left.append(count(warship.knots(ship.damage), "knot"))
    return listed(left)


def turrets_silenced(view: PrattView) -> dict[str, tuple[str, ...]]:
    """List the turrets that were knocked out in the turn, for each ship that lost any."""
    out: dict[str, set[str]] = {}
    for shoot in view.happened(Shoot):
        for hit in shoot.hits:
            if hit.silences and hit.turret:
                out.setdefault(hit.ship, set()).add(hit.turret)
    for fire in view.happened(Shelled):
        out.setdefault(fire.ship, set()).update(fire.silenced)
    return {ship: tuple(sorted(names)) for ship, names in out.items()}


def _fleets(view: PrattView) -> Iterator[StoryLine]:
    for side in view.scenario.side_names:
        yield fleet_line(view.scenario, side)
    if view.by_eye or not view.scenario.visibility:
        yield StoryLine(how_ranges_are_known(view), ALWAYS)


def _gunfire(view: PrattView) -> Iterator[StoryLine]:
    side_of = view.scenario.side_of
    for (ship, target), shoots in engagements(view).items():
        landed = shells_landed(shoots)
        total, hits = landed.total(), landed.pop(target, 0)
        whom = escape_markdown(target)
        where = past_range(shoots[0], " at {}") if len(view.known) == 2 else ""
        miss = f"misses {whom}{where} ({nearest_miss(view.scenario, shoots)})"
        actions = [f"hits {whom} **{times(hits)}**{where}" if hits else miss]
        for name, shells in landed.items():
            whose = "her own side's " if side_of[name] == side_of[ship] else ""
            actions.append(f"**hits {whose}{escape_markdown(name)} {times(shells)}**")
        yield StoryLine(f"{escape_markdown(ship)} {listed(actions, most=4)}.", FIRE + total / (total + 1))
    yield from filter(None, map(in_the_dark, view.events))
    if not (guns_fired(view) or view.scenario.visibility):
        yield StoryLine("No ship fires her guns.")


def _torpedoes(view: PrattView) -> Iterator[StoryLine]:
    for launch in view.happened(Launch):
        launched = count(launch.torpedoes, "torpedo", "torpedoes")
        yield StoryLine(f"{escape_markdown(launch.ship)} launches **{launched}**.", HARM)
    for (ship, by), hits in Counter((hit.ship, hit.by) for hit in view.happened(TorpedoHit)).items():
        what, verb = ("A torpedo", "hits") if hits == 1 else (f"{hits} torpedoes", "hit")
        told = f"**{what} from {named(by)} {verb} {named(ship)}.**"
        yield StoryLine(told, FATE)


def _smoke_and_aircraft(view: PrattView) -> Iterator[StoryLine]:
    if smoking := [event.ship for event in view.happened(MadeSmoke)]:
        yield StoryLine(f"{ships_do(smoking, 'make')} **smoke**.", HARM)
    for event in view.happened(FlewOff):
        yield StoryLine(f"{subject(event.ship)} sends an **aircraft** over {named(event.target)}.", FIRE)


def _magazines(view: PrattView) -> Iterator[StoryLine]:
    for event in view.happened(Magazine):
        whose = f"{escape_markdown(event.ship)}'s {event.turret}"
        told = f"Flames reach for {whose} magazine. The die shows **{event.roll}**"
        yield StoryLine(
            f"{told}: {'**she blows up!**' if event.explodes else 'it holds.'}", FATE + 0.2 * event.explodes
        )


def _collisions(view: PrattView) -> Iterator[StoryLine]:
    for event in view.happened(Hindered):
        if event.how == "stopped" and event.turn == view.turn - 1:
            yield StoryLine(f"{escape_markdown(event.ship)} stops short of {named(event.by)}.")


def _holds(view: PrattView) -> Iterator[StoryLine]:
    for event in view.happened(HoldChanged):
        yield StoryLine(event.told(), FATE if event.change in ("grounded", "floated") else FIRE)


def _damage(view: PrattView) -> Iterator[StoryLine]:
    damaged, silenced = view.happened(Damaged), turrets_silenced(view)
    for event in damaged:
        if not event.sunk:
            told = [
                f"{escape_markdown(event.ship)} is now **{percent(view.scenario, view.known[event.ship])}** damaged"
            ]
            if out := silenced.get(event.ship, ()):
                told.append(f"{turrets(out)} knocked out")
            if left := powers_lost(view, event, out, speed=len(view.known) == 2):
                told.append(f"down to {left}")
            yield StoryLine(
                f"{', '.join(told)}.", HARM + view.scenario.warships[event.ship].loss(event.damage)
            )
    if batteries := destroyed(view, "struck"):
        yield StoryLine(f"**{ships_do(batteries, 'fall')} silent.**", FATE + 0.1)
    if sunk := list(map(escape_markdown, destroyed(view, "sunk"))):
        yield StoryLine(f"**{listed(sunk, most=6)} {'sinks' if len(sunk) == 1 else 'sink'}.**", FATE + 0.1)


def _withdrawals(view: PrattView) -> Iterator[StoryLine]:
    if clear := [event.ship for event in view.happened(Withdrew) if event.how == "escape"]:
        yield StoryLine(f"**{ships_do(clear, 'get')} clear away.**", FATE)
    if gone := [event.ship for event in view.happened(Withdrew) if event.how != "escape"]:
        yield StoryLine(f"**{ships_do(gone, 'steam')} out of the battle.**", FATE)


def score(view: PrattView) -> Score:
    dealt = Counter[str]()
    for shoot in view.happened(Shoot):
        dealt[shoot.ship] += hits_in(shoot)
    return Score(dealt, shells_taken(view))


def _tally(view: PrattView) -> Iterator[StoryLine]:
    return tally(view, score(view))


_CHAPTERS = (
    _tally,
    _gunfire,
    _magazines,
    _torpedoes,
    _smoke_and_aircraft,
    _collisions,
    _holds,
    _damage,
    _withdrawals,
)
