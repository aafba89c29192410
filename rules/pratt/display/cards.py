"""Ship cards: the points value with its working, and what she loses at which damage (P1, P2)."""

from collections.abc import Sequence

from rules.base.text import count, escape_markdown
from rules.core.ruleset import Card
from rules.core.story import with_enemies
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.tables import Tables
from rules.pratt.model.vocabulary import figure
from rules.pratt.model.warship import Battery, Warship
from rules.sea.geometry import whole

_MOST_STEPS = 12  # in one line of losses


def cards(scenario: PrattScenario) -> list[Card]:
    return [
        Card(name, scenario.side_of[name], _figures(ship), card_lines(ship, scenario.tables))
        for name, ship in scenario.warships.items()
    ]


def card_lines(ship: Warship, tables: Tables) -> list[str]:
    given = ship.figures
    bracket = sum(value for _, _, value in given.terms)
    lines = [
        f"Points value **{ship.points:,}**",
        *(
            f"- {what}: {working.format_map(vars(given))} = {figure(value, 4)}"
            for what, working, value in given.terms
        ),
        f"{figure(bracket, 4)} × ({given.knots:g} ÷ 2 + 10) + {figure(given.tons)} tons = {ship.points:,}",
        *(_battery(ship, battery, tables) for battery in ship.batteries.values()),
        f"Turns {ship.turn}° a move. As a target she is {whole(ship.target.length):,} by "
        f"{whole(ship.target.beam):,} yd.",
    ]
    if given.commercial:
        lines.append("Built to commercial standards: she takes double damage.")
    lines.append("**What is left, at what damage**")
    for what, steps in losses(ship).items():
        stride = -(-len(steps) // _MOST_STEPS)
        shown = ", ".join(f"{left} at {damage:,}" for left, damage in steps[::stride])
        lines.append(
            f"- {what.replace('_', ' ')}: {shown}" + (" (and evenly between these)" if stride > 1 else "")
        )
    return [*lines, f"She sinks at {ship.points:,}."]


def _battery(ship: Warship, battery: Battery, tables: Tables) -> str:
    rate = tables.shell.points_a_pound
    turrets = ", ".join(f"{turret.name} {turret.guns}" for turret in ship.turrets)
    where = (
        f"turrets {turrets}" if battery.name == "main" else f"{count(-(-battery.guns // 2), 'gun')} a side"
    )
    return (
        f"{battery.name.capitalize()}: {battery.guns} × {battery.calibre:g}″ ({where}) "
        f"to {battery.reach:,} yd. A hit does {figure(battery.pounds)} lb × {rate:g} = "
        f"{figure(battery.pounds * rate)}."
    )


def losses(ship: Warship) -> dict[str, list[tuple[int, int]]]:
    """List, for each thing that she loses by degrees, how many are left, from what damage in whole points."""
    given = ship.figures
    numbers = {
        "main_guns": given.main_guns,
        "secondary_guns": given.secondary_guns,
        "tubes": given.tubes,
        "knots": given.knots,
    }
    hundredths = {what: whole(number * 100) for what, number in numbers.items()}
    return {
        what: [
            (left, -(-ship.points * (full - 100 * left) // full)) for left in range((full - 1) // 100, 0, -1)
        ]
        for what, full in hundredths.items()
        if full > 100
    }


def _figures(ship: Warship) -> dict[str, object]:
    return {
        "points_value": ship.points,
        "knots": ship.figures.knots,
        "tubes": ship.figures.tubes,
        "commercial": ship.figures.commercial,
        "batteries": {
            name: {"calibre": gun.calibre, "guns": gun.guns, "shell_lb": gun.pounds, "range": gun.reach}
            for name, gun in ship.batteries.items()
        },
        "losses": {
            what: [{"left": left, "damage": damage} for left, damage in steps]
            for what, steps in losses(ship).items()
        },
    }


def details(view: PrattView, ships: Sequence[str], /) -> list[str]:
    names = (name for name in with_enemies(view.scenario, ships) if name not in view.unidentified)
    return [line for name in names for line in _details(view.scenario, name)]


def _details(scenario: PrattScenario, name: str) -> list[str]:
    ship, tables = scenario.warships[name], scenario.tables
    given = ship.figures
    double = ", and takes double as a merchant ship" if given.commercial else ""
    lines = [
        f"\n**{escape_markdown(name)}** ({escape_markdown(scenario.side_of[name])}) sinks at {ship.points:,} "
        f"points of damage{double}.",
        f"Unhurt, she makes {count(given.knots, 'knot')}, or "
        f"{given.knots * tables.move.yards_a_knot:,.0f} yd a turn. In one "
        f"turn she can alter course by {ship.turn}° and speed by {count(tables.move.speed_change, 'knot')}.",
    ]
    if scenario.entries[name].shore:
        lines = [
            f"\n**{escape_markdown(name)}** ({escape_markdown(scenario.side_of[name])}) is a battery, silenced at "
            f"{ship.points:,} points of damage. It fires within {ship.arc}° of its heading."
        ]
    elif scenario.shoals:
        lines.append(f"She draws {scenario.draught_of(name):g} feet.")
    lines += [
        f"{gun.name.capitalize()} guns: {gun.guns} × {gun.calibre:g}-inch, reaching {gun.reach:,} yd. "
        f"A hit that pierces does {gun.pounds * tables.shell.points_a_pound:,.0f} points."
        for gun in ship.batteries.values()
    ]
    tubes = f" She has {count(given.tubes, 'torpedo', 'torpedoes')}." if given.tubes else ""
    if radar := scenario.entries[name].radar:
        lines.append(f"At night or in fog, her radar finds contacts to {radar:,} yd.")
    return [
        *lines,
        f"Armour in inches: belt {given.belt:g}, deck {given.deck:g}, turrets {given.turret:g}.{tubes}",
    ]
