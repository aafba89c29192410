"""The part of a turn that one side, or the channel, saw at night or in fog (C11)."""

from collections.abc import Iterable

from rules.core.knowledge import Knowledge, in_known_order
from rules.core.mooring import HoldChanged
from rules.sea.wind import WindFound, WindShift
from rules.yardarm.model.events import (
    Broadside,
    Cut,
    Damaged,
    DamagedAloft,
    DimShot,
    Event,
    Grapple,
    Leaving,
    Melee,
    NoShot,
    Sailed,
    WindStrength,
)
from rules.yardarm.model.scenario import YardarmScenario

_Known = Knowledge[YardarmScenario]


def witnessed(known: _Known, events: Iterable[Event]) -> tuple[Event, ...]:
    if not known.limited:
        return tuple(events)
    return in_known_order(seen for event in events if (seen := _as_seen(known, event)))


def _as_seen(known: _Known, event: Event) -> Event | None:
    """Give what the side saw of an event. A kind that is not listed here is seen by nobody."""
    match event:
        case WindFound() | WindShift() | WindStrength():
            return event
        case Damaged() | DamagedAloft() | Leaving() | Cut() | HoldChanged() if known.identified(event.ship):
            return event
        case Broadside() | Grapple() | Melee() if all(map(known.identified, (event.ship, event.target))):
            return event
        case Broadside() if any(map(known.identified, (event.ship, event.target))):
            return _dimly(known, event)
        case Sailed() if _watched(known, event.ship):
            return event.model_copy(update={"stopped_by": _name(known, event.stopped_by)})
        case NoShot() if event.ship in known.ours:
            return event.model_copy(update={"target": _name(known, event.target)})
    return None


def _name(known: _Known, ship: str | None) -> str | None:
    return known.name_lately(ship) if ship else None


def _watched(known: _Known, ship: str) -> bool:
    """Tell whether she was identified before her move as well as after it, so that her wake is no secret."""
    return ship in known.ours or (known.identified(ship) and known.held[ship].named != known.state.turn)


def _dimly(known: _Known, shot: Broadside) -> DimShot | None:
    if shot.dice is None and shot.ship not in known.ours:
        return None
    told = known.identified(shot.target)
    return DimShot(
        ship=known.name_lately(shot.ship),
        target=known.name_lately(shot.target),
        high=shot.high,
        damage=shot.damage if told else None,
    )
