import pytest

from rules.base.errors import Refusal
from rules.base.text import unmark
from rules.core.scenario import house_tables
from rules.registry import GAMES
from rules.rulebook.lookup import LONGEST_ANSWER, look_up, rules_of, topics
from rules.rulebook.tables import table_lines
from tests.rules.scenario.samples import load, template


def club(tables):
    return load(template("yardarm.toml") + tables)


@pytest.mark.parametrize("game", [*GAMES, None])
def test_every_rule_is_found_by_its_number_and_its_title_and_fits_in_a_message(game):
    for rule in rules_of(game):
        answer = look_up(rule.number.lower())
        assert rule.text in answer
        assert "\n…" not in answer
        assert len(answer) <= LONGEST_ANSWER
        assert rule.text in look_up(rule.title, game)
        assert rule.text in look_up(rule.label)


@pytest.mark.parametrize("game", GAMES)
def test_every_table_can_be_looked_up(game):
    for key in house_tables(game):
        lines = list(table_lines(game, key))
        assert lines and "\n".join(lines) in look_up(f"table {key}", game)


def test_a_table_is_worded_in_lines_short_enough_for_a_phone():
    assert "2d6:\n- **2**: Captain down, points +4\n" in look_up("Y16")
    assert "- **Musket Shot**: long × 0.7, carronades × 0.3\n" in look_up("Y12")
    for game in GAMES:
        for key in house_tables(game):
            assert all(len(line) <= 80 for line in table_lines(game, key))


def test_a_figure_overridden_to_nought_is_still_shown():
    answer = look_up("Y16", scenario=club("[tables.criticals.3]\nspeed = 0"))
    assert "speed −**0** (this scenario; house 5)%" in answer


@pytest.mark.parametrize(
    ("query", "game", "number"),
    [
        ("rule Y 9", None, "Y9"),
        ("how do I tack?", "yardarm", "Y5"),
        ("raking", "yardarm", "Y12"),
        ("dispute", None, "Y10"),
        ("larboard", "pratt", "C1"),
        ("victory", "degre", "C5"),
        ("G4", "pratt", "G4"),
    ],
)
def test_keywords_find_the_rule(query, game, number):
    assert look_up(query, game).startswith(f"**{number} ")


def test_an_empty_query_gives_the_contents():
    everything, one = look_up(" "), look_up("", "degre")
    assert all(f"{number} " in everything for number in ("Y17", "G8", "P16", "C7"))
    assert len(everything) <= LONGEST_ANSWER
    assert ("G8 " in one, "C7 " in one, "Y17 " in one) == (True, True, False)
    assert look_up("degre") == look_up("de Gre") == one


def test_a_scenarios_overrides_are_shown_and_marked():
    scenario = club("[tables.surrender.GB]\nlevel = 19\n[tables.surrender.France]\nlevel = 3")
    answer, house = look_up("Y17", scenario=scenario), house_tables("yardarm")["surrender"]["GB"]
    assert f"level **19** (this scenario; house {house['level']}), holds on {house['holds_on']}" in answer
    assert "**FR**: level **3** (this scenario)" in answer
    assert "this scenario" not in look_up("Y17") + look_up("Y9", scenario=scenario)


def test_a_scenarios_tables_cannot_ping_or_overflow():
    names = "\n".join(f'[tables.criticals.{roll}]\nname = "@everyone {"*" * 25}"' for roll in range(2, 13))
    answer = look_up("Y16", scenario=club(names))
    assert "@everyone" not in answer
    assert "@everyone" in unmark(answer)
    assert len(answer) <= LONGEST_ANSWER


@pytest.mark.parametrize(("query", "advice"), [("colisions", "Try C6"), ("Y99", "Y1 to Y2"), ("@zzz", "Try")])
def test_no_match_is_refused_with_advice(query, advice):
    with pytest.raises(Refusal, match=advice) as caught:
        look_up(query)
    assert "@z" not in str(caught.value)


@pytest.mark.parametrize("game", [*GAMES, None])
@pytest.mark.parametrize("query", ["", "s", "y1", "table", "wind"])
def test_each_choice_of_autocomplete_leads_to_what_it_names(query, game):
    choices = topics(query, game)
    assert 0 < len(choices) <= 25
    for label, value in choices:
        assert max(len(label), len(value)) <= 100
        name = label.split(": ")[-1].split(" (")[0]
        assert name in unmark(look_up(value, game))


def test_autocomplete_goes_by_the_start_of_a_number_or_word():
    assert [value for _, value in topics("y1")][:3] == ["Y1", "Y10", "Y11"]
    assert topics("collis")[0][1] == "C6"
    assert topics("zzz") == []
