"""What the last turn did to each ship, as her captain is told it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.base.text import count, escape_markdown, listed
from rules.core.mooring import HoldChanged
from rules.yardarm.display.blows import blows, critical_name, named
from rules.yardarm.display.condition import aloft_told
from rules.yardarm.mechanics.damage import criticals_for
from rules.yardarm.mechanics.rigging import aloft_of
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import (
    Broadside,
    Cut,
    Damaged,
    DamagedAloft,
    DimShot,
    Grapple,
    Melee,
    NoShot,
    Sailed,
)
from rules.yardarm.orders.phrases import HITCHES, SILENCES


def actions(view: YardarmView) -> Iterator[tuple[str, str]]:
    """Pair ships with what they did and suffered, in words that follow a ship's name."""
    for silence in view.happened(NoShot):
        if silence.why in ("out of arc", "masked", "land") or silence.target:
            at = f" at {escape_markdown(silence.target)}" if silence.target else ""
            yield silence.ship, f"could not fire{at} ({SILENCES[silence.why]})"
    for cut in view.happened(Cut):
        yield cut.ship, "cut free" if cut.parts else "failed to cut free"
    for thrown in view.happened(Grapple):
        yield (
            thrown.ship,
            f"{'grappled' if thrown.holds else 'failed to grapple'} {escape_markdown(thrown.target)}",
        )
    lost = Counter[str]()
    for shot, men in blows(view):
        target = named(shot.target)
        lost[shot.target or ""] += men
        if isinstance(shot, DimShot):
            if shot.ship and shot.damage is None:
                yield shot.ship, f"fired at {target} (effect unseen)"
            elif shot.target:
                yield shot.target, f"was fired on by {named(shot.ship)}"
        elif isinstance(shot, Melee):
            yield shot.ship, f"felled {men:,} of {target}'s men on deck"
        elif shot.high and shot.dice:
            yield shot.ship, f"hit {target}'s rigging"
        elif men:
            yield shot.ship, f"{'raked' if shot.rake else 'hit'} {target} for {count(men, 'man', 'men')}"
        else:
            yield shot.ship, f"did {target} no harm" if shot.dice else f"could not reach {target}"
    yield from ((name, f"lost {count(men, 'man', 'men')}") for name, men in lost.items() if men)


def remarks(view: YardarmView, ships: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pair ships with any order that went wrong, and with lasting harm to themselves and to their targets."""
    firer_at = {shot.target: shot.ship for shot in view.happened(Broadside) if shot.ship in ships}
    for sailed in view.happened(Sailed):
        if sailed.hitch == "allowance":
            yield sailed.ship, "You could not turn as far as ordered."
        elif sailed.hitch:
            yield sailed.ship, HITCHES[sailed.hitch]
    yield from ((change.ship, change.told()) for change in view.happened(HoldChanged))
    for harm in view.happened(Damaged):
        if not harm.strikes and (costs := _crippled(view, harm)):
            yield harm.ship, f"You lose {costs}."
            if harm.ship in firer_at:
                yield firer_at[harm.ship], f"{escape_markdown(harm.ship)} loses {costs}."
    for name in (harm.ship for harm in view.happened(DamagedAloft) if harm.ship in view.fighting):
        if cost := aloft_told(aloft_of(view.scenario, view.known[name])):
            yield name, f"Your rigging: {cost}."
            if name in firer_at:
                yield firer_at[name], f"{escape_markdown(name)}'s rigging: {cost}."


def _crippled(view: YardarmView, harm: Damaged) -> str:
    """What her critical hits took from her: `speed (braces shot away)`."""
    hits = [hit for hit in criticals_for(harm.criticals, view.scenario.tables) if hit.speed or hit.helm]
    lost = {"speed": any(hit.speed for hit in hits), "turning": any(hit.helm for hit in hits)}
    costs = [cost for cost in lost if lost[cost]]
    return f"{listed(costs)} ({listed(dict.fromkeys(map(critical_name, hits)))})" if hits else ""
