"""The last turn as a story, in hits and ships, with its dice.

To tell a new kind of event, write a function that yields its lines and put it in its place in `_CHAPTERS`.
"""

from collections import Counter
from collections.abc import Iterator

from rules.base.text import count, escape_markdown, listed
from rules.core.mooring import HoldChanged
from rules.core.sightings import channel_headline, channel_news
from rules.core.story import ALWAYS, FATE, FIRE, Score, StoryLine, fleet_line, rolled, ships_do, tally, times
from rules.degre.mechanics.fleet import is_crippled
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.events import UNSEEN, Arrived, Broadside, Cannonade, Damaged, Displaced, Sailed
from rules.degre.model.grid import distance, square_name
from rules.degre.orders.phrases import wind_to_come
from rules.sea.compass import roughly
from rules.sea.wind import WindFound, WindShift


def story(view: DeGreView) -> list[StoryLine]:
    chapters = (_fleets,) if view.turn <= 1 else _CHAPTERS
    news = channel_news(view) if view.is_dark_channel and view.waters.wind is not None else ()
    return [*news, *(line for chapter in chapters for line in chapter(view))]


def headline(view: DeGreView) -> str:
    if view.turn <= 1:
        if view.waters.wind is None:
            return "Place your fleets"
        if view.is_dark_channel:
            return channel_headline(view)
        return "Enemy in sight" if view.enemies.places else "The search begins"
    if struck := [hurt.ship for hurt in view.happened(Damaged) if not hurt.hull]:
        return f"{ships_do(struck, 'strike')}!"
    if clear := [move.ship for move in view.happened(Sailed) if move.escaped]:
        return f"{ships_do(clear, 'escape')}!"
    if gone := [move.ship for move in view.happened(Sailed) if move.withdrew]:
        return ships_do(gone, "withdraw")
    if aground := [hold.ship for hold in view.happened(HoldChanged) if hold.change == "grounded"]:
        return f"{ships_do(aground, 'run')} aground!"
    if worst := max(view.happened(Damaged), key=lambda hurt: hurt.hits, default=None):
        return f"{escape_markdown(worst.ship)} takes {count(worst.hits, 'hit')}"
    if wind_has_shifted(view):
        return "The wind shifts"
    if any(shot.hits for shot in view.shots):
        return "Broadsides are fired"
    if view.shots:
        return "Every shot misses"
    return channel_headline(view) if view.is_dark_channel else "The guns are silent"


def silence(view: DeGreView) -> str:
    return "No fire is seen." if view.scenario.visibility else "No ship fires."


def wind_has_shifted(view: DeGreView) -> bool:
    shifts = view.happened(WindShift)
    return bool(shifts) and shifts[0].old != shifts[-1].new


def firer_told(shot: Broadside | Cannonade) -> str:
    """Name the ship that fired, to open a sentence."""
    side = shot.side if isinstance(shot, Cannonade) else ""
    return escape_markdown(shot.ship or (f"A ship of {side}" if side else UNSEEN.capitalize()))


def target_told(shot: Broadside | Cannonade) -> str:
    return escape_markdown(shot.target or "an enemy")


def displacement(event: Displaced) -> str:
    ship, wanted, at = escape_markdown(event.ship), square_name(event.wanted), square_name(event.at)
    if not event.by:
        return f"{wanted} is outside the zone of {ship}, so she stays at {at}."
    how = (
        f"wins it on a d100, **{event.rolls[1]}** to **{event.rolls[0]}**"
        if event.rolls
        else "was there first"
    )
    return f"{ship} wanted {wanted}, but {escape_markdown(event.by)} {how}. {ship} takes {at}."


def _fleets(view: DeGreView) -> Iterator[StoryLine]:
    for side in view.scenario.side_names:
        yield fleet_line(view.scenario, side)
    yield from (StoryLine(displacement(event)) for event in view.happened(Displaced))
    if view.waters.wind is None:
        yield StoryLine(f"The fleets are placed in secret, and then {wind_to_come(view)}.", ALWAYS)
    else:
        dice = "".join(f" {rolled(found.die)}" for found in view.happened(WindFound) if found.die)
        yield StoryLine(f"The wind is from the **{roughly(view.waters.wind)}**{dice}.", ALWAYS)


def _sailing(view: DeGreView) -> Iterator[StoryLine]:
    """Only the moves that the chart does not explain."""
    moves = view.happened(Sailed)
    if stopped := [move.ship for move in moves if move.stopped_by]:
        yield StoryLine(f"{ships_do(stopped, 'stop')} short, to avoid a collision.")
    for hold in view.happened(HoldChanged):
        grave = hold.change in ("grounded", "floated")
        yield StoryLine(hold.told(), FATE if grave else FIRE)
    if come := [arrival.ship for arrival in view.happened(Arrived)]:
        yield StoryLine(f"**{ships_do(come, 'join')} the battle.**", FATE)
    if clear := [move.ship for move in moves if move.escaped]:
        yield StoryLine(f"**{ships_do(clear, 'get')} clear away.**", FATE)
    if gone := [move.ship for move in moves if move.withdrew and not move.escaped]:
        yield StoryLine(f"**{ships_do(gone, 'sail')} out of the battle.**", FATE)


def _gunfire(view: DeGreView) -> Iterator[StoryLine]:
    for shot in view.shots:
        ship, verb, target, dice = firer_told(shot), "hits", target_told(shot), ""
        if isinstance(shot, Broadside):
            faces = " ".join(f"**{die}**" if die >= shot.needs else str(die) for die in shot.dice)
            ship += ", in line," if shot.in_line else ""
            verb, dice = "rakes" if shot.rake else "hits", f" (🎲 {faces})"
        result = f"{verb} {target} **{times(shot.hits)}**" if shot.hits else f"misses {target}"
        yield StoryLine(f"{ship} {result}{dice}.", FIRE + shot.hits / (shot.hits + 1))
    if not view.shots and not view.is_dark_channel:
        yield StoryLine(silence(view))


def _damage(view: DeGreView) -> Iterator[StoryLine]:
    damaged = sorted(view.happened(Damaged), key=lambda hurt: hurt.hull)
    left = [
        f"{escape_markdown(hurt.ship)} {hurt.hull} of {view.scenario.figures[hurt.ship].hull}"
        for hurt in damaged
        if hurt.hull
    ]
    if left:
        yield StoryLine(f"Hull left: {listed(left, most=6)}.", FIRE + 0.7)
    if crippled := _newly_crippled(view):
        yield StoryLine(
            f"**{listed(crippled, most=6)} {'is' if len(crippled) == 1 else 'are'} crippled.**", FIRE + 0.9
        )
    if struck := [hurt.ship for hurt in damaged if not hurt.hull]:
        yield StoryLine(f"With no hull left, **{ships_do(struck, 'strike', most=6)}.**", FATE)


def _newly_crippled(view: DeGreView) -> list[str]:
    return [
        escape_markdown(hurt.ship)
        for hurt in view.happened(Damaged)
        if hurt.ship in view.crippled and not is_crippled(view.scenario, hurt.ship, hurt.hull + hurt.hits)
    ]


def _wind(view: DeGreView) -> Iterator[StoryLine]:
    for shift in view.happened(WindShift):
        result = "it holds" if shift.old == shift.new else f"now from the **{roughly(shift.new)}**"
        yield StoryLine(
            f"**{escape_markdown(shift.by)} rolls the wind** {rolled(shift.die)}: {result}.", ALWAYS
        )


def _distance(view: DeGreView) -> Iterator[StoryLine]:
    if view.shots or view.scenario.visibility:
        return
    ships = view.fighting.values()
    gaps = (distance(one.at, other.at) for one in ships for other in ships if one.side < other.side)
    if gap := min(gaps, default=0):
        yield StoryLine(f"The nearest enemies are {count(gap, 'square')} apart.")


def score(view: DeGreView) -> Score:
    dealt, taken = Counter[str](), Counter[str]()
    for shot in view.shots:
        dealt[shot.ship] += shot.hits
        taken[shot.target] += shot.hits
    return Score(dealt, taken)


def _tally(view: DeGreView) -> Iterator[StoryLine]:
    return tally(view, score(view))


_CHAPTERS = (_tally, _sailing, _gunfire, _distance, _damage, _wind)
