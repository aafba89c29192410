"""Every turn that an earlier edition stored can still be told, from its events as they are."""

import gzip
import json

import pytest

from bot.umpire.model.game import stored_battle
from rules.base.text import unmark
from rules.core.ruleset import LONGEST_STORY
from rules.registry import GAMES
from tests.released import FIXTURES
from tests.rules.samples import commands


def stored_turns(game):
    for path in sorted(FIXTURES.glob(f"rules-*/{game}-*.json.gz")):
        record = json.loads(gzip.decompress(path.read_bytes()))
        for entry in record["entries"]:
            # Where nothing is hidden, the public view holds the whole state.
            state = (entry.get("hidden") or {}).get("result") or (entry.get("result") or {}).get("state")
            if state:
                yield stored_battle(json.dumps(record["scenario"]), json.dumps(state))


@pytest.mark.parametrize("game", GAMES)
def test_every_stored_turn_has_a_story_and_briefings(game):
    battles = list(stored_turns(game))
    assert len(battles) > 50
    for battle in battles:
        ruleset = battle.ruleset
        report = ruleset.report(battle.view())
        assert (
            report.headline and report.working and 0 < len(unmark("\n".join(report.story))) <= LONGEST_STORY
        )
        for side, ships in commands(battle):
            view = battle.view(side)
            assert ruleset.briefing(view, ships) and ruleset.in_words(view, ships)
            assert len(ruleset.lesson(view, ships)) < 300
