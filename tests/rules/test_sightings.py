"""What a side is told at night and in fog, and how its orders name a contact, in every game (C11)."""

import pytest

from rules.base.errors import Forbidden, NotUnderstood, Refusal
from rules.core.par import winner_on_par
from rules.core.sightings import channel_headline, channel_news
from rules.core.terms import Par
from rules.core.victory import Outcome
from rules.play.stakes import stakes
from rules.registry import GAMES
from rules.scenario.catalogue import built_in, built_in_names
from tests.rules.murk import REACH, moved, opened, played_on, setting

every_game = pytest.mark.parametrize("game", GAMES)
ALONE = {"Lynx": (0, 0)}


def met(game, east=0.8):
    """Lynx has Sperber as a contact, and has not seen Wolf."""
    return opened(game, ALONE, {"Sperber": (east, 0), "Wolf": (3, 3)})


def told(battle, how="briefing"):
    return "\n".join(getattr(battle.ruleset, how)(battle.view("Blue"), ["Lynx"]))


def spelled(battle, text):
    return {order.spelled for order in battle.orders_from("Blue", text)}


@every_game
def test_a_briefing_opens_with_what_was_sighted_and_names_no_stranger(game):
    briefing = told(met(game))
    assert briefing.startswith("**Sighted:** Contact A, a ")
    assert "Sperber" not in briefing and "Wolf" not in briefing


@every_game
def test_a_lost_contact_leaves_a_dated_mark_in_words(game):
    second_turn = moved(played_on(met(game, 3)), "Lynx", 0, 0)
    lost = moved(moved(second_turn, "Sperber", 0.8, 0), "Sperber", 3, -3)
    words = told(lost, "in_words")
    assert "**Lost from sight:** Contact A" in words
    assert "ship, was last seen in turn 1 at" in words
    assert "Yet to be identified: Sperber and Wolf." in words


@every_game
def test_a_roster_has_each_ship_once_and_no_label(game):
    battle = met(game)
    roster = battle.ruleset.roster(battle.view("Blue"))
    assert [(ship.name, ship.condition) for ship in roster[1:]] == [
        ("Sperber", "not in sight"),
        ("Wolf", "not in sight"),
    ]
    assert {ship.name for ship in battle.ruleset.known_standings(battle.view("Blue"))} == {
        "Lynx",
        "Sperber",
        "Wolf",
    }


@every_game
@pytest.mark.parametrize(
    "words", ["close with A", "close with contact a", "Close with the contact", "chase a"]
)
def test_a_label_is_read_however_it_is_typed(game, words):
    assert spelled(met(game), words) == {"close with Contact A"}


@every_game
def test_a_letter_that_is_a_point_of_the_compass_is_a_label_only_where_a_ship_is_named(game):
    battle = opened(game, ALONE, {f"Red {n}": (0.8, 0.2 * n - 0.4) for n in range(5)} | {"Eagle": (3, 3)})
    assert spelled(battle, "close with E") == {"close with Contact E"}
    assert all("Contact E" in order for order in spelled(battle, "fire at e"))
    assert not any("Contact" in order for order in spelled(battle, "steer e"))


def test_the_article_is_not_taken_for_contact_a():
    battle = opened("pratt", ALONE, {"Sperber": (0.8, 0), "Wolf": (0.8, 0.4)})
    with pytest.raises(Refusal):
        spelled(battle, "fire at a range of 5000")


@every_game
def test_a_label_that_was_never_given_is_refused(game):
    with pytest.raises(NotUnderstood, match=r"you have no Contact C\. Name Contact A"):
        spelled(met(game), "fire at contact c")


@every_game
def test_an_old_label_names_a_ship_that_has_been_identified(game):
    battle = moved(met(game), "Sperber", 0.4, 0)
    assert spelled(battle, "close with A") == {"close with Sperber"}
    assert [order.mark for order in battle.recall("Blue", "Lynx", "close with Contact A")] == ["Sperber"]


@every_game
@pytest.mark.parametrize("order", ["fire at", "close with"])
def test_the_refusal_is_the_same_for_a_contacts_true_name_as_for_a_ship_far_off(game, order):
    def refusal(name):
        with pytest.raises(Forbidden, match="not in sight, or not identified") as refused:
            spelled(met(game), f"{order} {name}")
        return str(refused.value).replace(name, "")

    assert refusal("Sperber") == refusal("Wolf")


@every_game
def test_an_order_comes_to_nothing_if_a_correction_takes_its_mark_out_of_sight(game):
    battle = met(game)
    orders, after = battle.orders_from("Blue", "close with A, fire at A"), moved(battle, "Sperber", 3, -3)
    assert played_on(after, orders).state == played_on(after).state


@every_game
def test_the_channel_is_told_of_shapes_and_then_of_names(game):
    def news(east):
        view = met(game, east).view()
        return channel_headline(view), " ".join(line.text for line in channel_news(view))

    assert [news(east)[0] for east in (2, 0.8)] == ["Into the fog", "Shapes in the fog"]
    assert "Now in plain sight:** Lynx and Sperber" in news(0.4)[1] or "Sperber and Lynx" in news(0.4)[1]
    assert "Sperber" not in "".join(news(0.8)) and "Wolf" not in "".join(news(0.4))


@every_game
def test_a_captain_is_told_when_his_ship_arrives_and_the_enemy_is_not(game):
    battle = opened(game, ALONE | {"Puma": (-2, 2, {"arrives": 2})}, {"Wolf": (3, 3)})
    assert "arrives in turn 2" in "".join(battle.ruleset.briefing(battle.view("Blue"), ["Lynx", "Puma"]))
    assert {ship.condition for ship in battle.ruleset.roster(battle.view("Red"))[:2]} == {"not in sight"}
    later = played_on(battle)
    assert "Puma joins the battle" in "".join(later.ruleset.briefing(later.view("Blue"), ["Puma"]))


@every_game
def test_each_rule_of_sight_is_taught_when_it_first_matters(game):
    lessons = [met(game, east).lesson("Blue", ["Lynx"]) for east in (2, 0.8, 0.4)]
    assert [lesson.split("**")[1] for lesson in lessons] == [
        "Find the enemy.",
        "A contact.",
        "Firing gives you away:",
    ]


@pytest.mark.parametrize("kind", ["night", "fog"])
def test_any_scenario_can_be_played_in_the_dark_at_a_range_near_its_games(kind):
    for scenario in (one for one in map(built_in, built_in_names()) if not one.visibility):
        dark = scenario.with_visibility(kind)
        assert 0.5 <= dark.visibility.range / getattr(scenario.sight_table, kind) <= 1.7
        assert dark.par is None and f"{dark.visibility.range:,} " in stakes(dark)[0]


@every_game
def test_fleets_that_start_nearer_are_given_a_shorter_range(game):
    near, far = (
        setting(game, ALONE, {"Wolf": (east, 0)}, None).with_visibility("night") for east in (0.6, 3)
    )
    assert near.visibility.range < far.visibility.range


@pytest.mark.parametrize(
    ("red", "keys", "fault"),
    [
        ({"contact-b": (2, 0)}, {}, "is what a contact is called"),
        (
            {"Wolf": (2, 0, {"arrives": 31})},
            {},
            "Wolf arrives in turn 31; expected at most the turn limit, 30",
        ),
        ({"Wolf": (2, 0)}, {"visibility": {"kind": "dusk", "range": 3}}, "night"),
        ({"Wolf": (2, 0)}, {"visibility": {"kind": "fog", "range": 0}}, "range"),
        (
            {"Wolf": (2, 0)},
            {"visibility": {"kind": "fog", "range": REACH["degre"], "changes": [{"turn": 40, "range": 9}]}},
            "visibility changes in turn 40",
        ),
    ],
)
def test_bad_keys_are_refused(red, keys, fault):
    with pytest.raises(Refusal, match=fault):
        setting("degre", ALONE, red, **keys)


def test_a_side_that_hid_does_not_win_on_par():
    par, outcome = (
        Par(margin={"A": 0, "B": 0}),
        Outcome(winner="A", reason="turn limit", lost={"A": 0, "B": 0.3}),
    )
    assert winner_on_par(par, outcome) == "A"
    assert winner_on_par(par, outcome.model_copy(update={"winner": None, "hid": "A"})) != "A"
