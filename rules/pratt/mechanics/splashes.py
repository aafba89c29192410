"""P7: how a salvo fell about its target."""

from rules.pratt.model.events import Fall, Shoot
from rules.pratt.model.scenario import PrattScenario
from rules.sea.geometry import whole


def is_ranged(shoot: Shoot, estimate: int) -> bool:
    return 2 * abs(estimate - shoot.range) <= (shoot.guns - 1) * shoot.step


def is_wide(scenario: PrattScenario, shoot: Shoot) -> bool:
    return abs(shoot.wide) > whole(scenario.warships[shoot.target].target.beam / 2)


def fall(scenario: PrattScenario, shoot: Shoot, estimate: int) -> Fall:
    """Tell how one salvo fell, as its markers would show."""
    if any(hit.estimate == estimate and hit.ship == shoot.target for hit in shoot.hits):
        return "hit"
    if is_wide(scenario, shoot):
        return "wide"
    return "straddle" if is_ranged(shoot, estimate) else "over" if estimate > shoot.range else "short"
