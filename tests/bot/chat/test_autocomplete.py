"""Autocomplete's labels, which Discord's apps sometimes send in place of their values."""

from types import SimpleNamespace

from bot.chat.commands import game
from bot.chat.interactions.labels import as_values
from rules.rulebook import lookup
from rules.scenario import catalogue


async def scenario_meant(club, label):
    arguments = {"scenario": label}
    await as_values(SimpleNamespace(command=game.new, client=club.env.bot, guild_id=club.guild.id), arguments)
    return arguments["scenario"]


async def test_every_scenarios_label_is_its_name(club):
    for name in catalogue.built_in_names():
        assert await scenario_meant(club, catalogue.summary(name)) == name
    assert await scenario_meant(club, "Wasp and") == "Wasp and"


async def test_a_rules_label_finds_that_rule(club):
    for label, value in [*lookup.topics("")[:4], *lookup.topics("torpedo")[:2]]:
        assert await club.says(club.alice, "rules", rule=label) == await club.says(
            club.alice, "rules", rule=value
        )
