"""P7: the fall of shot in words."""

from collections import Counter
from collections.abc import Sequence

from rules.base.text import count, listed
from rules.pratt.mechanics.splashes import fall, is_ranged, is_wide
from rules.pratt.model.events import Shoot
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.vocabulary import RANGE_STEP, rounded


def fall_of_shot(scenario: PrattScenario, shoot: Shoot) -> str:
    """Describe a shoot: `18,500 straddle, 2 hits; 19,000 over by about 400`."""
    if shoot.fell:
        return _markers(shoot)
    return "; ".join(
        f"{estimate:,}{f' ×{salvoes}' if salvoes > 1 else ''} {_verdict(scenario, shoot, estimate)}"
        for estimate, salvoes in Counter(shoot.estimates).items()
    )


def salvoes_told(scenario: PrattScenario, shoot: Shoot) -> str:
    """Describe a shoot in brief: `18,000 (short), 18,500 (hit), 19,000 (over)`."""
    if shoot.fell:
        return _markers(shoot) if shoot.estimates else f"no estimate ({_markers(shoot)})"
    return ", ".join(
        f"{estimate:,} ({_way_off(scenario, shoot, estimate)})" for estimate in sorted(set(shoot.estimates))
    )


def nearest_miss(scenario: PrattScenario, shoots: Sequence[Shoot]) -> str:
    """Say how near the best of these salvoes came: `400 yd short`."""
    if fell := dict.fromkeys(way for shoot in shoots for way in shoot.fell):
        return "straddle" if "straddle" in fell else listed(fell)
    salvoes = ((shoot, estimate) for shoot in shoots for estimate in shoot.estimates)
    shoot, estimate = min(salvoes, key=lambda salvo: abs(salvo[1] - salvo[0].range))
    way = _way_off(scenario, shoot, estimate)
    return f"{_about(estimate - shoot.range)} yd {way}" if way in ("short", "over") else way


def _markers(shoot: Shoot) -> str:
    """Tell by eye how each salvo fell, with its estimate if that is the reader's own (P15)."""
    told = [f"**{fell}**" if fell == "hit" else fell for fell in shoot.fell]
    for salvo, yards in enumerate(shoot.missed_by):
        if told[salvo] in ("short", "over"):
            told[salvo] += f" by {_about(yards)}"
    if not shoot.estimates:
        return ", ".join(told if len(set(told)) > 1 else told[:1])
    return ", ".join(
        f"{yards:,} ({fell})" for yards, fell in sorted({*zip(shoot.estimates, told, strict=True)})
    )


def _way_off(scenario: PrattScenario, shoot: Shoot, estimate: int) -> str:
    fell = fall(scenario, shoot, estimate)
    return {"hit": "**hit**", "straddle": "very close"}.get(fell, fell)


def hits_in(shoot: Shoot) -> int:
    return sum(hit.shells for hit in shoot.hits)


def _verdict(scenario: PrattScenario, shoot: Shoot, estimate: int) -> str:
    hits = sum(hit.shells for hit in shoot.hits if hit.estimate == estimate and hit.ship == shoot.target)
    if hits:
        return f"straddle, **{count(hits, 'hit')}**"
    miss = estimate - shoot.range
    words = (
        [] if is_ranged(shoot, estimate) else [f"{'over' if miss > 0 else 'short'} by about {_about(miss)}"]
    )
    if is_wide(scenario, shoot):
        words.append(f"{'right' if shoot.wide > 0 else 'left'} by about {_about(shoot.wide)}")
    return " and ".join(words) or "straddle"


def _about(yards: int) -> str:
    return f"{max(RANGE_STEP, rounded(abs(yards))):,}"
