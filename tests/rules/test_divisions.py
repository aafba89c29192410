"""The divisions that a scenario names."""

import pytest

from rules.base.errors import ScenarioError
from rules.core.divisions import second_share
from rules.scenario.catalogue import as_today, built_in, built_in_names
from rules.scenario.documents import scenario_as_stored, scenario_from
from tests.rules.degre import table


def divided(*divisions):
    ships = [table.ship(f"Ship {n} A{n} E") | {"division": name} for n, name in enumerate(divisions, 1)]
    return scenario_from(table.document(ships))


@pytest.mark.parametrize(
    ("name", "why"),
    [("distant", "a ship's name"), ("Frigates", "class of ship"), ("All", "meaning in orders")],
)
def test_a_division_is_not_named_as_anything_else_that_orders_address(name, why):
    with pytest.raises(ScenarioError, match=why):
        divided(name)


def test_a_division_has_one_spelling():
    assert divided("Lee column", "lee-column", "van").divisions_of("Red") == {
        "Lee column": ["Ship 1", "Ship 2"],
        "van": ["Ship 3"],
    }


def test_trafalgar_is_shared_by_its_columns_and_a_column_by_halves():
    scenario = built_in("trafalgar")
    columns = scenario.divisions_of("Britain")
    assert second_share(scenario.ships_of("Britain"), columns) == columns["lee column"]
    assert second_share(columns["lee column"], columns) == columns["lee column"][4:]


def test_a_stored_built_in_without_divisions_still_gives_way_to_todays():
    old = built_in("line-of-battle").document() | {"edition": 1}
    for ship in (ship for side in old["sides"] for ship in side["ships"]):
        del ship["division"]
    assert as_today(scenario_as_stored(old)) == built_in("line-of-battle")


@pytest.mark.parametrize("name", built_in_names())
def test_no_briefing_advises_options_that_would_cancel_its_par(name):
    scenario = built_in(name)
    assert not (scenario.par and "option" in scenario.briefing)
