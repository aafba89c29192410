"""Ship cards, and a sea and starting lines for fleets that come from a spreadsheet."""

from collections.abc import Sequence

from rules.base.text import count, escape_markdown
from rules.core.ruleset import Card
from rules.core.story import with_enemies
from rules.degre.mechanics.fleet import broadside_dice, rig_of
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.scenario import DeGreScenario
from rules.degre.orders.phrases import fleet_told, hits_on_told, speeds_told
from rules.sea.compass import point_name


def cards(scenario: DeGreScenario) -> list[Card]:
    return [_card(scenario, name) for name in scenario.entries]


def _card(scenario: DeGreScenario, name: str) -> Card:
    entry, figures = scenario.entries[name], scenario.figures[name]
    beat, reach, run = rig_of(scenario, name, figures.hull).speeds
    lines = [
        f"A {entry.rate} at {entry.at}, heading {point_name(entry.heading)}.",
        f"Hull **{figures.hull}**. A full broadside is {count(figures.dice, 'die', 'dice')}, "
        f"and a half {broadside_dice(figures.dice, full=False)}.",
        f"Mobility {figures.mobility}: {count(beat, 'square')} beating, {reach} reaching, {run} running.",
    ]
    if entry.shore:
        lines = [
            f"A battery at {entry.at}, facing {point_name(entry.heading)}.",
            f"Hull **{figures.hull}**, with its walls. It throws {count(figures.dice, 'die', 'dice')}.",
        ]
    elif scenario.coast:
        lines.append(f"She draws {scenario.draught_of(name):g} feet.")
    return Card(name, scenario.side_of[name], {"class": entry.rate, **figures.model_dump()}, lines)


def details(view: DeGreView, ships: Sequence[str], /) -> list[str]:
    scenario, lines = view.scenario, []
    for name in with_enemies(scenario, ships):
        figures = scenario.figures[name]
        entry, sails = (
            scenario.entries[name],
            f"She sails {speeds_told(rig_of(scenario, name, figures.hull))}.",
        )
        if entry.shore:
            sails = f"It fires within {scenario.coast_table.battery_arc}° of its heading."
        elif scenario.coast:
            sails += f" She draws {scenario.draught_of(name):g} feet{', and has springs' if entry.springs else ''}."
        lines.append(
            f"**{escape_markdown(name)}** ({escape_markdown(scenario.side_of[name])}), "
            f"a {'battery' if entry.shore else entry.rate}: hull {figures.hull}, "
            f"{count(figures.dice, 'die', 'dice')} a broadside. {sails}"
        )
    return [*lines, f"{hits_on_told(view)} On a diagonal, a ship throws half her dice.", *fleet_told(view)]
