"""Autocomplete's labels, which Discord's apps sometimes send in place of their values."""

from types import SimpleNamespace

from discord import app_commands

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


async def test_no_autocomplete_makes_a_request_but_its_answer(club):
    await club.spar()
    await club.slash(club.alice, "table load", scenario="enterprise-halcyon")
    await club.slash(club.alice, "game new", club.guild.create_text_channel("other"), scenario="squadrons")
    commands = [one for one in club.env.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]
    asked = [
        (one.qualified_name, p.display_name) for one in commands for p in one.parameters if p.autocomplete
    ]
    before = len(club.env.http_requests)
    for command, option in asked:
        await club.alice.autocomplete(club.channel, command, option, "")
    made = [request.path for request in club.env.http_requests[before:]]
    assert len(made) == len(asked) > 20
    assert all(path.endswith("/callback") for path in made)
