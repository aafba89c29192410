"""Damage and its dice in words, alike for a game's report and for a real table."""

from rules.base.text import count, escape_markdown
from rules.yardarm.display.condition import aloft_told, plight
from rules.yardarm.mechanics.damage import Company, company_of, criticals_for
from rules.yardarm.mechanics.rigging import aloft
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import Broadside, Damaged, DamagedAloft
from rules.yardarm.model.option_tables import Rigging
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import Defense, Ship
from rules.yardarm.model.tables import Critical, Tables
from rules.yardarm.model.vocabulary import figure


def amount(hundredths: int) -> str:
    return f"{hundredths / 100:,.2f}"


def men_lost(ship: Company, damage: int) -> str:
    return f"{ship.casualties(damage):,} of {count(ship.crew, 'man', 'men')}"


def broadside_working(scenario: YardarmScenario, shot: Broadside) -> str:
    """What bore on a broadside, and its arithmetic, to follow who fired it."""
    batteries = scenario.ratings[shot.ship].batteries
    terms = [f"{figure(battery.factor)} × {figure(battery.modifiers[shot.bracket])}" for battery in batteries]
    factors = [terms[0] if len(terms) == 1 else f"({' + '.join(terms)})"]
    details = []
    if shot.half:
        factors.append("½")
        details.append("half her guns bearing")
    if shot.rake:
        factors.append(figure(scenario.tables.arcs.rake))
    if shot.high:
        details.append("high")
    optional = {
        "her first broadside": shot.care,
        "heeling": shot.heel,
        "at a ship under full sail": shot.exposure,
        "at a ship not yet identified": shot.clearness,
        "from her anchor": shot.steadiness,
        "against a battery": shot.walls,
    }
    for why, factor in optional.items():
        if factor != 1:
            factors.append(figure(factor))
            details.append(why)
    return (
        f"{''.join(f', {detail}' for detail in details)}: "
        f"{' × '.join(factors)} × ({'+'.join(map(str, shot.dice or ()))})/7 = **{amount(shot.damage)}**."
    )


def _share(harm: Damaged | DamagedAloft, defense: Defense) -> str:
    earlier = harm.damage - harm.taken
    total = f"({amount(earlier)} + {amount(harm.taken)})" if earlier else amount(harm.taken)
    # Rounded down, so that 4.99% never reads as the 5% that would bring a point.
    per_cent = harm.damage * 1000 // defense.hundredths / 10
    return f"{total} ÷ {defense.factor:g} = {per_cent:,}%"


def aloft_line(table: Rigging, defense: Defense, harm: DamagedAloft) -> str:
    told = f"{escape_markdown(harm.ship)}'s high damage: {_share(harm, defense)}"
    if cost := aloft_told(aloft(table, defense, harm.damage)):
        told += f", **{cost}**"
    if harm.points:
        told += f". She takes {count(harm.points, 'Surrender Point')} for the fall"
    return f"{told}."


def damage_lines(ship: Company, harm: Damaged, tables: Tables) -> list[str]:
    name = escape_markdown(ship.name)
    lines = []
    if harm.taken:
        lines.append(f"{name} has lost **{men_lost(ship, harm.damage)}**: {_share(harm, ship.defense)}.")
    if harm.criticals:
        lines.append(_criticals(name, harm, tables))
    if harm.checks:
        rolls = ", ".join(
            f"**{roll}** {'holds' if roll >= ship.resolve.holds_on else 'fails'}" for roll in harm.checks
        )
        ending = f" **{name} strikes.**" if harm.strikes else "" if harm.reprieved else " She fights on."
        lines.append(
            f"**Surrender check.** {name} reaches {count(harm.points, 'point')} "
            f"and needs {ship.resolve.holds_on}: {rolls}.{ending}"
        )
    elif harm.carried:
        lines.append(f"With too few men left to hold her deck, **{name} strikes.**")
    elif harm.strikes:
        lines.append(f"With no crew left, **{name} strikes.**")
    if harm.reprieved:
        lines.append(f"But every other ship strikes too, and **{name} holds on**, having lost the least.")
    return lines


def _criticals(name: str, harm: Damaged, tables: Tables) -> str:
    hits, steps = criticals_for(harm.criticals, tables), len(harm.criticals)
    rolls = "; ".join(f"{a}+{b} {_hit(hit)}" for (a, b), hit in zip(harm.criticals, hits, strict=True))
    added = sum(hit.points for hit in hits)
    return (
        f"**Critical {'hit' if steps == 1 else 'hits'}.** {name} rolls {rolls}. Surrender Points: "
        f"{harm.points - steps - added} + {steps} for casualties + {added} = **{harm.points}**."
    )


def _hit(hit: Critical) -> str:
    costs = [f"+{hit.points}", hit.speed and f"speed −{hit.speed}%", hit.helm and f"helm −{hit.helm}"]
    return f"{escape_markdown(hit.name)} ({', '.join(cost for cost in costs if cost)})"


def harm_told(view: YardarmView, ship: Ship) -> str:
    """Say in a few words how hurt a ship is."""
    if ship.fate == "unseen":
        return "not in sight"
    if ship.name in view.unidentified:
        return "not identified"
    lost = men_lost(company_of(view.scenario.ratings[ship.name]), ship.damage)
    points = f", {count(ship.points, 'Surrender Point')}" if ship.points else ""
    return f"{lost} lost{points}{escape_markdown(plight(view, ship))}"
