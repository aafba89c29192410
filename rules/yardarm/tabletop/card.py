"""A ship's card for paper: her broadside at each range, and the steps of her damage."""

from rules.base.text import count, listed
from rules.core.printed import Grid, PrintedCard
from rules.yardarm.display.damage_text import amount
from rules.yardarm.mechanics import rigging
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.movement import CLOSEST
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.tables import Critical, Tables
from rules.yardarm.model.vocabulary import BRACKETS, figure
from rules.yardarm.orders.phrases import GUN_NAMES


def printed_card(scenario: YardarmScenario, name: str, /) -> PrintedCard:
    rating, tables = scenario.ratings[name], scenario.tables
    entry, resolve, company = rating.entry, rating.resolve, company_of(rating)
    guns = listed(f"{figure(battery.factor)} in {GUN_NAMES[battery.guns]}" for battery in rating.batteries)
    speeds = ", ".join(
        f"{attitude} {yards}" for attitude, yards in rating.speeds.items() if attitude != "no way"
    )
    lines = [
        f"{entry.nation} {entry.ship_class or 'ship'}, {entry.tons:,g} tons, {count(entry.crew, 'man', 'men')}. "
        f"Fire Factor {guns}. Defense Factor {rating.defense.factor:,g}.",
        f"Yards a turn: {speeds}. Turns {count(rating.turning, 'point')}, and lies {CLOSEST[entry.rig]} from the wind.",
        f"Surrender checks from {count(resolve.level, 'point')}: she holds on {resolve.holds_on} or more of 100.",
    ]
    if table := scenario.first_broadside:
        lines[-1] += f" Her first broadside does × {table.factor:g}."
    if winds := scenario.weather:
        lines.append(
            f"Speed × {winds.light.speed:g} in a light wind, and × {winds.strong.speed:g} in a strong one."
        )
    steps = [-(-rating.defense.hundredths * step // 20) for step in range(1, 21)]
    rows = [["Damage", *map(amount, steps)], ["Men lost", *(str(company.casualties(step)) for step in steps)]]
    if aloft := scenario.rigging:
        costs = [rigging.aloft(aloft, rating.defense, step) for step in steps]
        rows.append(["If high", *("adrift" if cost.dismasted else f"−{cost.speed_lost}%" for cost in costs)])
        falls = listed(f"{rating.defense.factor * share / 100:,g}" for share in aloft.masts)
        lines.append(f"High damage costs speed in place of men. Her masts fall at {falls}.")
    broadside = [
        ["Range", *BRACKETS],
        ["To yards", *map(str, tables.ranges.ends)],
        ["Damage", *(figure(round(power, 2)) for power in rating.power[: len(BRACKETS)])],
    ]
    grids = [
        Grid(
            f"A broadside does this × 2d6 ÷ 7. Half her guns do half, and a rake × {tables.arcs.rake:g}",
            broadside,
            ranges=tables.ranges.ends,
        ),
        Grid(
            "Each step of damage brings a Surrender Point and a critical hit",
            [*rows, ["Tick", *[""] * len(steps)]],
        ),
        _criticals(tables),
    ]
    return PrintedCard(name, rating.side, lines, grids)


def _criticals(tables: Tables) -> Grid:
    hits = {roll: tables.criticals[str(roll)] for roll in range(2, 13)}
    return Grid(
        f"Critical hits add Surrender Points. They leave her at least {tables.crippled.speed}% of her speed "
        f"and {count(tables.crippled.helm, 'point')} of helm",
        [
            ["2d6", *(f"{roll}: {hit.name}" for roll, hit in hits.items())],
            ["Costs", *map(_costs, hits.values())],
        ],
        across=4,
    )


def _costs(hit: Critical) -> str:
    costs = f"+{hit.points}", hit.speed and f"speed −{hit.speed}%", hit.helm and f"helm −{hit.helm}"
    return ", ".join(cost for cost in costs if cost)
