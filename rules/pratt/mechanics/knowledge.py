"""The lists of what a side may know of torpedoes, smoke, aircraft and, by eye, events (P15, P16).

Each is built afresh from the fields that are listed, so a new field or kind of event stays secret until it is
added here. What a contact shows is listed by `Ship` and `TrackedShip`.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar, cast

from rules.base.model import Model
from rules.core.mooring import HoldChanged
from rules.pratt.mechanics.splashes import fall
from rules.pratt.model.afloat import Flight, Screen, Spread
from rules.pratt.model.events import (
    Arrived,
    Damaged,
    Event,
    FlewOff,
    Hindered,
    Hit,
    Launch,
    MadeSmoke,
    Magazine,
    NoShot,
    RunEnded,
    Searchlit,
    Shelled,
    Shoot,
    StarBurst,
    TorpedoHit,
    Withdrew,
)
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.vocabulary import rounded

_ModelT = TypeVar("_ModelT", bound=Model)

# What every side may know of each, even by eye.
_PUBLIC: dict[type[Model], tuple[str, ...]] = {
    Spread: ("ship", "launched", "tracks"),
    Screen: ("ship", "laid"),
    Flight: ("ship", "target", "launched"),
    Shoot: ("turn", "ship", "battery", "turrets", "laid", "target", "guns", "masked", "spotted", "unaimed"),
    Hit: ("ship", "shells", "armour", "pierced", "damage", "turret", "silences"),
    NoShot: ("ship", "weapon", "turrets", "why"),
    Launch: ("ship", "torpedoes", "ordered", "bearing", "spread"),
    TorpedoHit: ("ship", "by", "launched", "bearing", "damage"),
    RunEnded: ("ship", "launched", "setting"),
    Damaged: ("ship", "damage", "sunk"),
    Withdrew: ("ship", "how"),
    Hindered: ("turn", "ship", "how", "by"),
    MadeSmoke: ("ship",),
    FlewOff: ("ship", "target"),
    Magazine: ("ship", "turret", "roll", "explodes"),
    Searchlit: ("ship", "target"),
    StarBurst: ("ship", "at"),
    Shelled: ("ship", "by", "shells", "silenced"),
    Arrived: ("ship",),
    HoldChanged: ("ship", "change", "on", "die"),
}


def _public_part(kind: type[_ModelT], whole: Model, **others: Any) -> _ModelT:
    """Copy the public fields. `others` gives those that are known only sometimes, or a blank for them."""
    return kind(**{name: getattr(whole, name) for name in _PUBLIC[kind]}, **others)


def known_flight(flight: Flight) -> Flight:
    return _public_part(Flight, flight)


def known_spread(spread: Spread, *, ours: bool, placed: bool) -> Spread:
    """Give a spread with its setting only if it is the side's own, and its origin only if that or `placed`."""
    origin = spread.origin if ours or placed else (0, 0)
    return _public_part(Spread, spread, origin=origin, setting=spread.setting if ours else None)


def known_screen(screen: Screen, turn: int, *, ours: bool) -> Screen:
    """Give only the start of another side's screen of the last move, which would tell where she went."""
    return _public_part(
        Screen, screen, track=screen.track if ours or screen.laid < turn - 1 else screen.track[:1]
    )


def events_by_eye(scenario: PrattScenario, events: Iterable[Event], side: str | None) -> Iterator[Event]:
    """Give the public part of each event of a kind that is listed."""
    for event in events:
        if isinstance(event, Shoot):
            yield shoot_by_eye(scenario, event, side)
        else:
            yield from (cast(Event, _public_part(kind, event)) for kind in _PUBLIC if isinstance(event, kind))


def shoot_by_eye(scenario: PrattScenario, shoot: Shoot, side: str | None) -> Shoot:
    """Tell how each salvo fell. Only a side's own estimates are given, since another's straddle is the range."""
    own = scenario.side_of[shoot.ship] == side and not shoot.unaimed
    estimates = shoot.estimates if own else ()
    return _public_part(
        Shoot,
        shoot,
        fell=tuple(fall(scenario, shoot, estimate) for estimate in shoot.estimates),
        hits=tuple(
            _public_part(Hit, hit, estimate=hit.estimate if own else 0, range=0) for hit in shoot.hits
        ),
        estimates=estimates,
        step=shoot.step if own else 0,  # a captain may widen it with the range
        missed_by=tuple(rounded(yards - shoot.range) for yards in estimates if shoot.spotted),
        bearing=shoot.bearing if shoot.laid == "bearing" else 0,  # two true bearings would place a ship
        range=0,
        wide=0,
    )
