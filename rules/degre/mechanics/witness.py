"""What one side, or the channel, witnessed of a turn at night or in fog (C11). Any kind not listed is secret."""

from rules.core.knowledge import Knowledge, in_known_order
from rules.core.mooring import HoldChanged
from rules.degre.model.events import (
    UNSEEN,
    Arrived,
    Broadside,
    Cannonade,
    Damaged,
    Displaced,
    Event,
    NoShot,
    Sailed,
)
from rules.degre.model.grid import ahead, bearing, distance
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.state import DeGreState
from rules.sea.compass import swing
from rules.sea.wind import WindFound, WindShift

_Known = Knowledge[DeGreScenario]


def witnessed(known: _Known, state: DeGreState) -> tuple[Event, ...]:
    if not known.limited:
        return state.events
    weather = [event for event in state.events if isinstance(event, WindFound | WindShift)]
    seen = (
        _ours(known, event) if event.ship in known.ours else _theirs(known, event)
        for event in state.events
        if not isinstance(event, WindFound | WindShift)
    )
    return (*in_known_order(filter(None, seen)), *weather)


def _ours(known: _Known, event: Event) -> Event | None:
    def called(ship: str) -> str:
        return ship and (known.name(ship) or UNSEEN)

    match event:
        case Sailed():
            return event.model_copy(update={"stopped_by": called(event.stopped_by)})
        case Displaced():
            return event.model_copy(update={"by": called(event.by)})
        case Broadside():
            return event.model_copy(update={"target": called(event.target)})
        case NoShot() if target := known.name_lately(event.target):
            return event.model_copy(update={"target": target, "masked_by": called(event.masked_by)})
        case Damaged() | Arrived() | HoldChanged():
            return event
    return None


def _theirs(known: _Known, event: Event) -> Event | None:
    match event:
        case Sailed() if name := known.name(event.ship):
            return _track(known, name, event)
        case Broadside():
            return _cannonade(known, event)
        case HoldChanged() if known.identified(event.ship):
            return event
        case Damaged() if known.identified(event.ship):
            return event
        case Damaged(hull=0) if name := known.name(event.ship):
            return Damaged(ship=name, hits=0, hull=0)
    return None


def _track(known: _Known, name: str, move: Sailed) -> Sailed | None:
    """Give as much of a move as can be told from where she was seen before and after it."""
    contact = known.held[move.ship]
    watched = contact.found < known.state.turn
    if not (watched or move.withdrew):
        return None
    start = move.start if watched else ahead(move.end, move.course, -1)
    course = move.heading if contact.identified and start == move.end else bearing(start, move.end)
    return Sailed(
        ship=name,
        start=start,
        end=move.end,
        opening=0,
        course=course,
        closing=int(swing(course, move.heading)) if contact.identified else 0,
        allowed=distance(start, move.end),
        withdrew=move.withdrew,
        escaped=move.escaped and contact.identified,
    )


def _cannonade(known: _Known, shot: Broadside) -> Cannonade | None:
    """Leave out another side's dice, whose number would betray her class, her damage or an unseen consort."""
    ship, target = known.name(shot.ship) or "", known.name(shot.target) or ""
    if len(known.scenario.sides) == 2:  # then each side fires or suffers every broadside
        return Cannonade(ship=ship, target=target, hits=shot.hits, side=known.scenario.side_of[shot.ship])
    if shot.target in known.ours or (ship and target):
        return Cannonade(ship=ship, target=target, hits=shot.hits)
    return None
