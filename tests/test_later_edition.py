"""A copy of `rules` is changed as docs/architecture.md says that a later edition would change it."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from rules.scenario.catalogue import built_in

ROOT = Path(__file__).parents[1]

HEAVIER_SHOT = """

from dataclasses import replace

_ratings = YardarmScenario.ratings.func


def _heavier(scenario):
    more = 2 if SWITCH else 1
    return {n: replace(r, power=tuple(more * p for p in r.power)) for n, r in _ratings(scenario).items()}


YardarmScenario.ratings = cached_property(_heavier)
YardarmScenario.ratings.__set_name__(YardarmScenario, "ratings")
"""

TRIAL = """
import asyncio, json, sys
sys.path[:0] = sys.argv[1:3]
from rules.record.verify import Altered
from rules.scenario.catalogue import built_in
from tests.released import FIXTURES, REPLAYS, finish, verdict

def replays(path):
    try:
        return REPLAYS in verdict(path.read_bytes())
    except Altered:
        return False

new = built_in("enterprise-halcyon")
found = {
    "replays": [replays(path) for path in FIXTURES.glob("*/yardarm*.json*")],
    "power": new.ratings["Enterprise"].power[0],
    "french": new.tables.gunnery_of("FR"),
}
if all(found["replays"]):
    found["difference"] = asyncio.run(finish(FIXTURES / "rules-1", "yardarm", sys.argv[1]))
print(json.dumps(found))
"""


def edit(path, pattern, replacement):
    text, made = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=1, flags=re.MULTILINE)
    assert made, f"{path.name} no longer has {pattern}"
    path.write_text(text, encoding="utf-8")


def under_a_later_edition(folder, switch):
    rules = Path(shutil.copytree(ROOT / "rules", folder / "rules"))
    for file, model, field in (
        ("yardarm/model/ships.py", "ShipState", "fatigue: int = 0"),
        ("core/victory.py", "Outcome", "prize_money: int = 0"),
        ("record/model.py", "Entry", "remark: str = ''"),
    ):
        edit(rules / file, rf"^class {model}\(.*\n", rf"\g<0>    {field}\n")
    edit(rules / "yardarm/tables.toml", r"^(?:FR = .*\n)?other = 0.35", "FR = 3.0\nother = 0.35")
    scenario = rules / "yardarm/model/scenario.py"
    edit(scenario, r"latest_edition = \d+", "latest_edition = 99")
    edit(scenario, r"\Z", HEAVIER_SHOT.replace("SWITCH", switch))
    run = subprocess.run([sys.executable, "-c", TRIAL, folder, ROOT], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def test_a_later_edition_changes_new_games_and_no_stored_one(tmp_path):
    found = under_a_later_edition(tmp_path, "scenario.edition >= 99")
    assert found["power"] == 2 * built_in("enterprise-halcyon").ratings["Enterprise"].power[0]
    assert found["french"] == 3
    assert len(found["replays"]) > 10 and all(found["replays"]) and found["difference"] == ""


def test_the_fixtures_catch_a_change_that_forgets_its_edition(tmp_path):
    assert not all(under_a_later_edition(tmp_path, "True")["replays"])
