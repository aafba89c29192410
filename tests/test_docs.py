"""The manual says what the code does: its generated blocks, examples and links."""

import re
import tomllib
from collections import defaultdict
from urllib.parse import unquote

import pytest

from rules.core.ruleset import PLACING
from rules.core.scenario import house_tables
from rules.dice.rolls import SeededDice
from rules.orders.order import merged
from rules.play.battle import OPENING, Battle
from rules.registry import GAMES
from rules.scenario.catalogue import built_in
from rules.scenario.loading import load_scenario
from scripts.docs import ROOT, pages, rewritten

PAGES = {page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8") for page in pages()}
FENCED = re.compile(r"^ *```(\w*) *([^\n]*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def blocks(*kinds):
    for page, text in PAGES.items():
        files = defaultdict(str)  # TOML blocks that have one heading are steps, each added to the last
        for found in FENCED.finditer(text):
            kind, heading, body = found.groups()
            if kind == "toml" and heading:
                body = files[heading] = files[heading] + body
            if kind in kinds:
                line = text.count("\n", 0, found.start()) + 1
                yield pytest.param(kind, heading, body, id=f"{page}:{line}")


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)", FENCED.sub("", text))
    bare = (re.sub(r"\]\([^)]*\)", "", heading).lower() for heading in headings)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in bare}


@pytest.mark.parametrize("page", PAGES)
def test_generated_blocks_match_the_code(page):
    assert rewritten(PAGES[page]) == PAGES[page], "run scripts/docs"


@pytest.mark.parametrize(
    "block",
    [
        "commands",
        "built-ins",
        "rules",
        *(f"{kind}: {game}" for kind in ("rules", "fields") for game in GAMES),
    ],
)
def test_each_generated_block_has_a_page(block):
    assert any(f"<!-- {block} -->\n" in text for text in PAGES.values())


def test_a_stale_block_is_rewritten_and_nothing_else():
    page = rewritten("Before\n<!-- fields: degre -->\nstale\n<!-- end -->\nAfter\n")
    assert page.startswith("Before\n<!-- fields: degre -->\n")
    assert page.endswith("<!-- end -->\nAfter\n")
    assert "`mobility`" in page
    assert "stale" not in page


def test_house_tables_are_tables():
    page = rewritten("<!-- rules: yardarm -->\n<!-- end -->")
    assert "| `criticals` | `name` | `points` | `speed` | `helm` |\n|---|---|---|---|---|\n" in page
    assert "| `7` | Hulled | 1 | 0 | 0 |" in page
    assert "| `ranges.ends` | 50 | 100 | 150 | 200 |" in page
    assert "### C5" not in page


def test_a_block_with_no_end_does_not_swallow_the_page():
    with pytest.raises(ValueError, match="no <!-- end -->"):
        rewritten("<!-- fields: degre -->\nProse\n<!-- built-ins -->\n<!-- end -->\n")


@pytest.mark.parametrize(("kind", "heading", "text"), list(blocks("orders")))
def test_example_orders_are_taken(kind, heading, text):
    """A block opens with its scenario and side, and has one message a line."""
    name, side = heading.split(maxsplit=1)
    side = side.strip('" ')
    opening = battle = Battle.start(built_in(name), SeededDice("manual", turn=OPENING))
    if battle.state.turn == PLACING:
        battle = battle.resolve([], SeededDice("manual", turn=PLACING))
    assert side in battle.scenario.side_names
    for line in filter(str.strip, text.splitlines()):
        now = opening if re.search(r"(?i)\bplace\b", line) else battle
        for when, orders in now.read(side, now.fighting(side), line).orders.items():
            if when != "next":  # those are judged only when their turn comes
                now.check(side, (order.ship for order in orders), merged(orders))


@pytest.mark.parametrize(("kind", "heading", "text"), list(blocks("toml", "csv")))
def test_example_scenarios_play_a_turn(kind, heading, text):
    if text.lstrip().startswith("[tables") and "[[sides" not in text:
        text = _with_tables(text)
    elif kind == "toml" and not re.search(r"(?m)^ *(rules =|\[\[sides)", text):
        pytest.skip("not a scenario")
    battle = Battle.start(load_scenario(text.encode(), f"example.{kind}"), SeededDice("manual", turn=OPENING))
    assert battle.resolve([], SeededDice("manual")).state.turn == battle.state.turn + 1


def test_the_steps_of_the_first_scenario_add_up_to_a_coastal_night_action():
    *_, last = (block.values[2] for block in blocks("toml") if block.values[1] == "heron")
    scenario = load_scenario(last.encode(), "heron.toml")
    assert scenario.side_of == {"Kestrel": "Britain", "Mouette": "France", "Fort Heron": "France"}
    assert scenario.visibility.kind == "night" and scenario.objectives and scenario.par
    kestrel, mouette = (scenario.water_for(ship).ground_at((0, 0)) for ship in ("Kestrel", "Mouette"))
    assert (kestrel.name, mouette) == ("The Middle Ground", None)


def _with_tables(tables):
    """Overrides alone are tried in the template of the game that has such tables."""
    keys = tomllib.loads(tables)["tables"].keys()
    game = next(game for game in GAMES if keys <= house_tables(game).keys())
    return (ROOT / "docs" / "templates" / f"{game}.toml").read_text(encoding="utf-8") + tables


@pytest.mark.parametrize("page", PAGES)
def test_relative_links_resolve(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", PAGES[page]))
    links = re.findall(r"""(?:\]\(|(?:src|href)=")([^)"\s]+)""", prose)
    broken = []
    for link in (link for link in links if not re.match(r"\w+:", link)):
        name, _, anchor = unquote(link).partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        has_headings = anchor and target.suffix == ".md"
        if not target.exists() or (
            has_headings and anchor not in anchors(target.read_text(encoding="utf-8"))
        ):
            broken.append(link)
    assert broken == []
