from pathlib import Path

import pytest

from rules.core.terms import History
from rules.play.simulation import Tally
from rules.scenario.catalogue import built_in, built_in_names
from scripts.history import HELD_OUT, Comparison, actions, by_navy, errors, table
from tests.rules.yardarm.harness import alone

PAGE = Path(__file__).parents[3] / "docs" / "measurements.md"
ACTIONS = [name for name in built_in_names() if built_in(name).rules == "yardarm" and built_in(name).history]


def test_there_are_ten_actions_besides_those_held_out():
    assert len(ACTIONS) == 10 + len(HELD_OUT)


@pytest.mark.parametrize("name", ACTIONS)
def test_an_action_uses_the_house_tables_and_the_page_names_any_fitted_gunnery(name):
    action, page = built_in(name), PAGE.read_text(encoding="utf-8")
    assert action.tables == alone().scenario.tables
    assert action.history.winner in action.side_names
    assert set(action.history.losses) == set(action.side_of)
    assert f"`{name}`" in page
    for ship in (rating.entry for rating in action.ratings.values()):
        assert (ship.speeds, ship.turning, ship.fire_factor) == (None, None, None)
        if ship.gunnery is not None:
            assert name not in HELD_OUT
            assert f"| {ship.name} (`{name}`) | {ship.gunnery} |" in page


def test_no_ship_keeps_a_gunnery_of_her_own_in_the_refights():
    assert len(actions()) == len(ACTIONS) + 7
    for action in map(by_navy, actions().values()):
        assert all(r.gunnery == action.tables.gunnery_of(r.entry.nation) for r in action.ratings.values())


def test_each_error_has_the_simple_guess_beside_it():
    real = History(outcome="", winner="Red", minutes=40, losses={"Ajax": 0.1, "Boreas": 0.3})
    plain = Tally(10, {"Red": 5, "Blue": 5}, 0, 4, {"Ajax": 0.12, "Boreas": 0.24}, {}, 0, 0)
    optional = plain._replace(
        wins={"Red": 9}, draws=1, median_turns=8, median_loss={"Ajax": 0.2, "Boreas": 0.4}
    )
    action = Comparison("trial", real, {"Ajax": "Red", "Boreas": "Blue"}, [plain, optional])
    assert list(table([action]))[-1] == "| `trial` | 5 | 9 | Ajax 10 / 12 / 20, Boreas 30 / 24 / 40 |"
    assert errors("Won", [action]) == "| Won | 4.0 / 10.0 / 3.5 | 2.0 / 1.0 / 1.3 |"
    drawn = action._replace(real=real.model_copy(update={"winner": None}))
    assert "| 0 | 1 |" in list(table([drawn]))[-1] and "/ 10.0 |" in errors("Drawn", [drawn])
