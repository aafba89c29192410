"""What each broadside and each fight on deck did last turn, in men, critical hits and masts."""

from rules.base.text import count, escape_markdown
from rules.core.story import rolled
from rules.yardarm.display.condition import aloft_told
from rules.yardarm.mechanics.damage import company_of, criticals_for
from rules.yardarm.mechanics.rigging import aloft_of
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import (
    Broadside,
    Damaged,
    DamagedAloft,
    DimShot,
    Melee,
)
from rules.yardarm.model.tables import Critical

Blow = Broadside | DimShot | Melee


def broadsides(view: YardarmView) -> list[tuple[Broadside, int]]:
    return [(blow, men) for blow, men in blows(view) if isinstance(blow, Broadside)]


def blows(view: YardarmView) -> list[tuple[Blow, int]]:
    """Each broadside in the order of firing and then each crew's fight, with the men that it felled.

    They add up to each ship's loss.
    """
    damage = {harm.ship: harm.damage - harm.taken for harm in view.happened(Damaged)}
    shots, found = sorted(view.happened(Broadside), key=lambda shot: shot.moment), list[tuple[Blow, int]]()
    for blow in list[Blow]((*shots, *view.happened(DimShot), *view.happened(Melee))):
        if blow.target is None or (isinstance(blow, DimShot) and blow.damage is None):
            found.append((blow, 0))
            continue
        company, before = company_of(view.scenario.ratings[blow.target]), damage.get(blow.target, 0)
        if isinstance(blow, Melee):
            damage[blow.target] = before + company.damage_to_fell(blow.felled, before)
        else:
            damage[blow.target] = before if blow.high else before + (blow.damage or 0)
        found.append((blow, company.casualties(damage[blow.target]) - company.casualties(before)))
    return found


def named(ship: str | None) -> str:
    return escape_markdown(ship) if ship else "an unseen ship"


def critical_name(hit: Critical) -> str:
    """Its name, for the middle of a sentence."""
    return escape_markdown(hit.name.lower() if hit.name == hit.name.capitalize() else hit.name)


def results_of(view: YardarmView) -> dict[Blow, str]:
    """What each blow did, after a colon. What a ship suffers from them all follows the last of its kind."""
    told: dict[Blow, str] = {}
    low: dict[str | None, Blow] = {}
    high: dict[str | None, Blow] = {}
    for blow, men in blows(view):
        if (blow.damage if isinstance(blow, DimShot) else blow.dice) is None:
            continue
        if not isinstance(blow, Melee) and blow.high:
            high[blow.target], told[blow] = blow, ""
        else:
            low[blow.target] = blow
            told[blow] = f": **{count(men, 'man', 'men')} down**" if men else ": no one hurt"
    for harm in view.happened(Damaged):
        if harm.criticals and harm.ship in low:
            told[low[harm.ship]] += "".join(f", {hit}" for hit in _criticals(view, harm))
    for aloft in view.happened(DamagedAloft):
        now = aloft_of(view.scenario, view.known[aloft.ship])
        result = f"she is now **{now.speed_lost}% slower**" if now.speed_lost else "it holds"
        if now.dismasted:
            result = f"**{aloft_told(now)}**" if aloft.masts else "no mast is left to hit"
        elif aloft.masts:
            result = (
                f"**{'a mast falls' if aloft.masts == 1 else f'{aloft.masts} masts fall'}**, and {result}"
            )
        told[high[aloft.ship]] = f": {result}"
    return told


def _criticals(view: YardarmView, harm: Damaged) -> list[str]:
    hits = criticals_for(harm.criticals, view.scenario.tables)
    return [f"{critical_name(hit)} {rolled(*dice)}" for hit, dice in zip(hits, harm.criticals, strict=True)]
