"""P15: what is struck out of a view by eye, so that no word or record made from it can give a range.

A new event or field that holds a place, a bearing or a range must be struck out here too.
"""

from rules.pratt.model.events import Event, Fall, Shoot
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.state import Position, ShipState, Spread
from rules.pratt.model.vocabulary import rounded
from rules.sea.geometry import whole

_NOWHERE = Position(x=0, y=0, heading=0, speed=0)


def is_ranged(shoot: Shoot, estimate: int) -> bool:
    return 2 * abs(estimate - shoot.range) <= (shoot.guns - 1) * shoot.step


def is_wide(scenario: PrattScenario, shoot: Shoot) -> bool:
    return abs(shoot.wide) > whole(scenario.warships[shoot.target].target.beam / 2)


def fall(scenario: PrattScenario, shoot: Shoot, estimate: int) -> Fall:
    """How one salvo fell, as its markers would show (P7)."""
    for hit in shoot.hits:
        if hit.estimate == estimate and hit.ship == shoot.target:
            return "hit"
    if is_wide(scenario, shoot):
        return "wide"
    return "straddle" if is_ranged(shoot, estimate) else "over" if estimate > shoot.range else "short"


def veiled_shoot(scenario: PrattScenario, shoot: Shoot, side: str | None) -> Shoot:
    """Leave only how each salvo fell. A side keeps its own estimates: another's straddle would be the range."""
    own = scenario.side_of[shoot.ship] == side and not shoot.unaimed
    hits = (hit.model_copy(update={"range": 0, "estimate": hit.estimate * own}) for hit in shoot.hits)
    return shoot.model_copy(
        update={
            "fell": tuple(fall(scenario, shoot, estimate) for estimate in shoot.estimates),
            "estimates": shoot.estimates if own else (),
            "bearing": shoot.bearing if shoot.laid == "bearing" else 0,  # two true bearings fix a ship
            "step": shoot.step * own,  # a captain may widen it with the range
            "missed_by": tuple(
                rounded(yards - shoot.range) for yards in shoot.estimates if own and shoot.spotted
            ),
            "range": 0,
            "wide": 0,
            "hits": tuple(hits),
        }
    )


def veiled_event(scenario: PrattScenario, event: Event, side: str | None) -> Event:
    return veiled_shoot(scenario, event, side) if isinstance(event, Shoot) else event


def veiled_ship(scenario: PrattScenario, ship: ShipState, side: str | None) -> ShipState:
    if scenario.side_of[ship.name] == side:
        return ship
    return ship.model_copy(update={"wake": (), "reckoning": _NOWHERE})


def veiled_spread(spread: Spread, side: str | None) -> Spread:
    """A side keeps the place, to steer by. The channel's view is the public record, and loses it."""
    return spread if side else spread.model_copy(update={"origin": (0, 0)})
