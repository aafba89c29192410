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
    Melee,
)
from rules.yardarm.model.tables import Critical


def broadsides(view: YardarmView) -> list[tuple[Broadside, int]]:
    return [(blow, men) for blow, men in blows(view) if isinstance(blow, Broadside)]


def blows(view: YardarmView) -> list[tuple[Broadside | Melee, int]]:
    """Each broadside in the order of firing and then each crew's fight, with the men that it felled.

    They add up to each ship's loss.
    """
    damage = {harm.ship: harm.damage - harm.taken for harm in view.happened(Damaged)}
    shots, found = sorted(view.happened(Broadside), key=lambda shot: shot.moment), []
    for blow in list[Broadside | Melee]((*shots, *view.happened(Melee))):
        company, before = company_of(view.scenario.ratings[blow.target]), damage.get(blow.target, 0)
        if isinstance(blow, Melee):
            damage[blow.target] = before + company.damage_to_fell(blow.felled, before)
        else:
            damage[blow.target] = before if blow.high else before + blow.damage
        found.append((blow, company.casualties(damage[blow.target]) - company.casualties(before)))
    return found


def critical_name(hit: Critical) -> str:
    """Its name, for the middle of a sentence."""
    return escape_markdown(hit.name.lower() if hit.name == hit.name.capitalize() else hit.name)


def results_of(view: YardarmView) -> dict[Broadside | Melee, str]:
    """What each blow did, after a colon. What a ship suffers from them all follows the last of its kind."""
    told: dict[Broadside | Melee, str] = {}
    low: dict[str, Broadside | Melee] = {}
    high: dict[str, Broadside] = {}
    for blow, men in blows(view):
        if isinstance(blow, Broadside) and blow.high and blow.dice:
            high[blow.target], told[blow] = blow, ""
        elif blow.dice:
            low[blow.target] = blow
            told[blow] = f": **{count(men, 'man', 'men')} down**" if men else ": no one hurt"
    for harm in view.happened(Damaged):
        if harm.criticals:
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
