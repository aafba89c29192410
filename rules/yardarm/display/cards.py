"""A ship's figures, with their working."""

from collections.abc import Iterator, Sequence

from rules.base.text import count, escape_markdown, listed
from rules.core.ruleset import Card
from rules.core.story import with_enemies
from rules.sea.compass import POINT
from rules.yardarm.mechanics.boarding import felled
from rules.yardarm.mechanics.movement import CLOSEST
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import Battery, Defense, Rating
from rules.yardarm.model.vocabulary import BRACKETS, figure
from rules.yardarm.orders.phrases import GUN_NAMES


def cards(scenario: YardarmScenario, /) -> list[Card]:
    return [_card(rating, scenario.tables.fire_factor.per_pound) for rating in scenario.ratings.values()]


def defense_told(tons: float, defense: Defense) -> str:
    working = f"{tons:,g} tons × {defense.multiplier:g}, as {defense.why}" if defense.why else "her tonnage"
    return f"Defense Factor **{defense.factor:,g}**: {working}."


def _card(rating: Rating, per_pound: float) -> Card:
    entry, resolve, defense = rating.entry, rating.resolve, rating.defense.factor
    speeds = {attitude: yards for attitude, yards in rating.speeds.items() if attitude != "no way"}
    figures: dict[str, object] = {
        "defense_factor": int(defense) if defense.is_integer() else defense,
        "fire_factor": round(sum(battery.factor for battery in rating.batteries), 2),
        "fire_factors": {battery.guns: battery.factor for battery in rating.batteries},
        "tons": entry.tons,
        "crew": entry.crew,
        "speeds": speeds,
        "turning": rating.turning,
        "length": round(rating.size.length, 1),
        "surrender_level": resolve.level,
        "holds_on": resolve.holds_on,
    }
    kind = f"{entry.ship_class or 'ship'}, {entry.rig} rig, {rating.size.length:.0f} yd long"
    sailing = [
        f"Yards a turn: {', '.join(f'{attitude} {yards}' for attitude, yards in speeds.items())}. "
        f"Turns {count(rating.turning, 'point')}."
    ]
    if entry.shore:
        kind, sailing = "shore battery", []
    lines = [
        f"{escape_markdown(entry.nation)} {kind}, {count(entry.crew, 'man', 'men')}.",
        defense_told(entry.tons, rating.defense),
        *(_battery(battery, per_pound, rating.gunnery) for battery in rating.batteries),
        *sailing,
        f"Surrender checks from {count(resolve.level, 'point')}; holds on {resolve.holds_on} or more.",
    ]
    return Card(rating.name, rating.side, figures, lines)


def _battery(battery: Battery, per_pound: float, gunnery: float) -> str:
    pounds = battery.pounds
    working = "as given" if pounds is None else f"{per_pound:g} × {pounds:,g} lb × gunnery {figure(gunnery)}"
    return f"Fire Factor **{figure(battery.factor)}**, {GUN_NAMES[battery.guns]}: {working}."


def details(view: YardarmView, ships: Sequence[str], /) -> list[str]:
    return [line for name in with_enemies(view.scenario, ships) for line in _details(view.scenario, name)]


def _details(scenario: YardarmScenario, name: str) -> list[str]:
    rating, tables = scenario.ratings[name], scenario.tables
    entry, resolve = rating.entry, rating.resolve
    guns = " and ".join(GUN_NAMES[battery.guns] for battery in rating.batteries)
    by_range = zip(BRACKETS, tables.ranges.ends, rating.power, strict=False)
    return [
        f"\n**{escape_markdown(name)}** ({escape_markdown(rating.side)}): {entry.tons:,g} tons, "
        f"{count(entry.crew, 'man', 'men')}, {guns}.",
        "An average broadside does "
        + listed(
            f"{hurt:.1f} damage to {end} yd ({bracket})"
            if end == tables.ranges.ends[0]
            else f"{hurt:.1f} to {end} ({bracket})"
            for bracket, end, hurt in by_range
        )
        + ".",
        f"Every {rating.defense.factor / 20:,.1f} damage costs her 5% of her men, a Surrender Point and a critical "
        f"hit. From {count(resolve.level, 'point')}, she must roll {resolve.holds_on} or more of 100 "
        "for each, or strike.",
        *_sailing(scenario, rating),
        *_optional(scenario, rating),
    ]


def _sailing(scenario: YardarmScenario, rating: Rating) -> list[str]:
    entry, speeds = rating.entry, rating.speeds
    if entry.shore:
        return [f"It is a battery, and takes {scenario.coast_table.battery_damage:.0%} of any damage."]
    springs = ", and has springs" if entry.springs else ""
    return [
        f"Unhurt, she sails {speeds['beating']} yd a turn close to the wind (beating), {speeds['beam']} across it, "
        f"{speeds['quarter']} with it behind and to one side, and {speeds['running']} with it dead astern. "
        f"She stops if she heads nearer to it than {CLOSEST[entry.rig]} points.",
        f"She turns {count(rating.turning, 'point')} ({rating.turning * POINT:.0f}°), or less when beating.",
        *([f"She draws {scenario.draught_of(rating.name):g} feet{springs}."] if scenario.coast else ()),
    ]


def _optional(scenario: YardarmScenario, rating: Rating) -> Iterator[str]:
    if rating.entry.shore:
        return
    if rigging := scenario.rigging:
        falls = listed(f"{rating.defense.factor * share / 100:,.0f}" for share in rigging.masts)
        yield f"Her masts fall at {falls} high damage."
    if boarding := scenario.boarding:
        men = felled(
            boarding, rating.entry.crew, boarding.quality_of(rating.entry.nation), 7, repelling=False
        )
        yield f"Grappled, her whole crew would fell about {count(men, 'man', 'men')} a turn."
