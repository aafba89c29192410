import pytest
from pydantic import ValidationError

from rules.base.errors import Refusal
from rules.pratt import RULESET
from rules.pratt.tabletop.card import points_card
from rules.scenario.catalogue import built_in
from tests.rules.pratt.fleet import POINTS, adjusted, duel, of, play, report, scenario, ship

LA_ARGENTINA = {
    "main_calibre": 6,
    "main_guns": 9,
    "secondary_calibre": 4,
    "secondary_guns": 4,
    "tubes": 6,
    "belt": 3,
    "turret": 2,
    "deck": 2,
    "aircraft": 2,
    "knots": 31,
    "tons": 6000,
}


def test_p1_la_argentina_is_23034_on_her_card_and_at_the_table():
    entry = LA_ARGENTINA | {"name": "La Argentina", "at": (0, 0), "heading": 0}
    card = RULESET.cards(scenario([entry], [ship("Spee", (0, 9000))]))[0]
    assert card.figures["points_value"] == 23_034
    assert "668 × (31 ÷ 2 + 10) + 6,000 tons = 23,034" in card.lines
    assert points_card(name="La Argentina", mines=None, **LA_ARGENTINA) == ["**La Argentina**", *card.lines]


def test_p1_mines_count_one_each_and_only_the_total_is_rounded():
    assert "**23,289**" in points_card(**LA_ARGENTINA, mines=10)[1]
    # 4.7² × 8 is 176.72, which rounded first would make 15,399.
    assert "**15,393**" in points_card(main_calibre=4.7, main_guns=8, knots=17, tons=12_124)[1]


@pytest.mark.parametrize(
    ("name", "ship_name", "points"),
    [
        ("river-plate", "Exeter", 26_074),
        ("denmark-strait", "Bismarck", 195_266),
        ("coronel", "Glasgow", 11_443),
    ],
)
def test_p1_historical_ships(name, ship_name, points):
    assert built_in(name).warships[ship_name].points == points
    assert built_in(name).history.winner in built_in(name).side_names


def test_p2_what_is_left_is_in_proportion_and_rounded_up():
    half, more = (adjusted(duel(), "Ajax", "damage", to).view("Blue") for to in ("50%", "49.9%"))
    assert (half.guns("Ajax", "main"), half.torpedoes("Ajax"), half.speeds("Ajax")[1]) == (3, 4, 10)
    assert (more.guns("Ajax", "main"), more.torpedoes("Ajax")) == (4, 5)
    warship = duel(ajax={"knots": 32.5}).scenario.warships["Ajax"]
    assert [warship.knots(share * warship.points) for share in (0, 1, 50, 99, 100)] == [32.5, 32.5, 17, 1, 0]


def test_p2_the_card_gives_the_very_damage_at_which_each_thing_goes():
    battle = duel(ajax={"knots": 32.5})
    warship, losses = battle.scenario.warships["Ajax"], RULESET.cards(battle.scenario)[0].figures["losses"]
    assert [step["left"] for step in losses["main_guns"]] == [5, 4, 3, 2, 1]
    for what, steps in losses.items():
        for step in steps:
            before, at = (
                warship.left(getattr(warship.figures, what), 100 * (step["damage"] - n)) for n in (1, 0)
            )
            assert (before, at) == (step["left"] + 1, step["left"])


def test_p2_damage_adds_up_and_she_sinks_at_nothing_left():
    battle = adjusted(duel(), "Graf Spee", "damage", f"{POINTS - 6758.4:.1f}")
    battle = play(battle, "fire at Spee 10050")
    assert of(battle, "Graf Spee").fate == "fighting"
    battle = play(battle, "fire at Spee 10050")
    assert (of(battle, "Graf Spee").fate, battle.state.outcome.winner) == ("sunk", "Blue")
    assert "Graf Spee sinks" in report(battle)


IMPOSSIBLE = [
    ({"belt": -1}, "belt"),
    ({"knots": float("nan")}, "knots"),
    ({"tons": float("inf")}, "tons"),
    ({"main_guns": 2.5}, "main_guns"),
    ({"main_calibre": 0}, "main_calibre"),
    ({"secondary_guns": 0}, "secondary_guns"),
    ({"turrets": "3F 3A"}, "turrets"),
    ({"turrets": "three"}, "turrets"),
    ({"length": 20, "beam": 30}, "beam"),
    ({"main_caliber": 6}, "main_caliber"),
]


@pytest.mark.parametrize(("change", "field"), IMPOSSIBLE)
def test_impossible_figures_are_refused_by_field(change, field):
    with pytest.raises(Refusal, match=f"Ajax: .*{field}"):
        points_card(name="Ajax", **LA_ARGENTINA | change)
    with pytest.raises(ValidationError, match=field):
        scenario(
            [LA_ARGENTINA | change | {"name": "Ajax", "at": (0, 0), "heading": 0}], [ship("Spee", (0, 9000))]
        )


def test_a_card_needs_knots_and_tons_and_says_both():
    with pytest.raises(Refusal, match=r"(?s)`knots` is needed.*`tons` is needed"):
        points_card()


def test_a_ship_may_not_start_too_fast_or_off_the_sea():
    with pytest.raises(ValidationError, match="at most her 30 knots"):
        duel(ajax={"speed": 31})
    with pytest.raises(ValidationError, match="Graf Spee: expected `at` to be on the sea"):
        duel(sea={"size": (9000, 9000)})


@pytest.mark.parametrize(
    ("guns", "mounts"), [(9, "3F 3F 3A"), (8, "2F 2F 2A 2A"), (5, "1F 1F 1M 1A 1A"), (1, "1F")]
)
def test_guns_are_put_in_turrets_unless_that_is_given(guns, mounts):
    figures = duel(ajax={"main_guns": guns, "turrets": None}).scenario.entries["Ajax"]
    assert " ".join(f"{number}{place}" for number, place in figures.mounts) == mounts


def test_a_fleet_without_places_is_lined_up_within_gun_range():
    rows = {side: [LA_ARGENTINA | {"name": f"{side} {n}"} for n in range(14)] for side in ("Blue", "Red")}
    rows["Red"][0] |= {"at": [5, 6]}
    lined = RULESET.scenario_model.model_validate({"rules": "pratt", "title": "T"} | RULESET.line_up(rows))
    assert len({entry.at for entry in lined.entries.values()}) == 28
    assert lined.entries["Red 0"].at == (5, 6)
    assert lined.entries["Red 1"].at[1] - lined.entries["Blue 1"].at[1] == 14_000
