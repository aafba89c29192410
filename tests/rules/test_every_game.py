"""What `Ruleset` promises, held against every game that is registered."""

import json
import re
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.errors import OrderError, Refusal
from rules.base.text import escape_markdown, tidy, unmark
from rules.core.ruleset import PLACING
from rules.dice.rolls import SeededDice
from rules.orders.names import spoken
from rules.play.battle import OPENING, Battle
from rules.registry import GAMES, ruleset_named
from rules.scenario.catalogue import built_in, built_in_names
from rules.scenario.documents import scenario_from
from tests.rules.markdown import is_inert, outside_code
from tests.rules.samples import all_orders, choices, commands, lined_up, played, positions, sample

every_game = pytest.mark.parametrize("game", GAMES)
LEVELS = ("easy", "hard", "random")


def assert_reads_back(battle, orders):
    for order in orders:
        assert battle.recall(order.side, order.ship, order.spelled) == [order]
        typed = f"{spoken(order.ship)}: {order.spelled}" if order.ship else order.spelled
        assert battle.read(order.side, battle.fighting(order.side), typed).orders["now"] == [order], typed


def assert_menus_are_legal(battle, side, ship):
    offered = list(choices(battle, side, ship))
    assert offered
    for control, choice, text in offered:
        assert all(0 < len(part) <= 100 for part in (control.label, choice.label, choice.order)), choice
        assert len(choice.detail) <= 100 and len(choice.blanks) <= 5, choice
        assert all(0 < len(blank.label) <= 45 and len(blank.example) <= 100 for blank in choice.blanks), (
            choice
        )
        assert [each.order for each in control.choices].count(choice.order) == 1 or choice.blanks, choice
        orders = battle.orders_from(side, f"{spoken(ship)}: {text}")
        assert orders and {order.ship for order in orders} <= {ship, ""}, text
        assert_reads_back(battle, orders)


def markdown_of(battle, orders=()):
    """All that the channel and the captains are told."""
    ruleset = battle.ruleset
    report = ruleset.report(battle.view())
    assert len("\n".join(report.story)) <= 1200
    yield from (report.headline, *report.working, *report.story)
    for side in (None, *battle.scenario.side_names):
        yield from (ship.condition for ship in ruleset.roster(battle.view(side)))
    for side, ships in commands(battle) if battle.state.outcome is None else ():
        forecast = ruleset.forecast(battle.view(side), [order for order in orders if order.side == side])
        assert set(forecast) == set(ships)
        yield from forecast.values()
        yield from ruleset.briefing(battle.view(side), ships)
        yield from ruleset.briefing(battle.view(side), ships[-1:])


def scenes_of(battle):
    yield battle.ruleset.chart(battle.view())
    yield battle.ruleset.reveal(battle.scenario, battle.state)
    for side, _ in commands(battle):
        yield battle.ruleset.preview(battle.view(side), [])


@every_game
def test_a_game_describes_itself(game):
    ruleset = ruleset_named(game)
    assert ruleset.name == game
    assert 0 < len(ruleset.order_help) < 1200 and is_inert(ruleset.order_help)
    for battle in positions(game):
        assert {order.spelled.split()[0] for order in all_orders(battle, "random")} <= ruleset.verbs


@pytest.mark.parametrize("name", built_in_names())
def test_a_built_in_scenario_survives_json_and_its_example_is_legal(name):
    scenario = built_in(name)
    assert scenario_from(json.loads(json.dumps(scenario.document()))) == scenario
    battle = Battle.start(scenario, SeededDice("contract", turn=OPENING))
    assert battle.state.turn in (PLACING, 1) and battle.state.outcome is None
    assert sorted(card.name for card in battle.ruleset.cards(scenario)) == sorted(scenario.side_of)
    for side, ships in commands(battle):
        assert battle.orders_from(side, battle.ruleset.example(battle.view(side), ships))


@every_game
def test_a_state_survives_json_and_plays_on_alike(game):
    for battle in positions(game):
        state = battle.ruleset.state_model.model_validate_json(battle.state.model_dump_json())
        assert state == battle.state
        orders = all_orders(battle, "random")
        one, other = (
            each.resolve(orders, SeededDice("s")) for each in (battle, Battle(battle.scenario, state))
        )
        assert one.state.model_dump_json() == other.state.model_dump_json()
        assert one.state.turn == battle.state.turn + 1


@every_game
@pytest.mark.parametrize("level", ["hard", "random"])
def test_c2_the_order_of_sides_ships_and_orders_changes_nothing(game, level):
    document = sample(game).document()
    document["sides"] = [side | {"ships": side["ships"][::-1]} for side in document["sides"][::-1]]
    battle, mirror = (
        Battle.start(each, SeededDice("c2")) for each in (sample(game), scenario_from(document))
    )
    while battle.state.outcome is None and battle.state.turn < 10:
        orders = all_orders(battle, level)
        dice, mirror_dice = (SeededDice("c2", turn=battle.state.turn) for _ in range(2))
        battle = battle.resolve(orders, dice)
        # Straight to the game, since `Battle.resolve` would sort them.
        Random(battle.state.turn).shuffle(orders)
        mirror = Battle(
            mirror.scenario, mirror.ruleset.resolve(mirror.scenario, mirror.state, orders, mirror_dice)
        )
        assert mirror.state.model_dump_json() == battle.state.model_dump_json()
        assert sorted(mirror_dice.rolls) == sorted(dice.rolls)


@every_game
@pytest.mark.parametrize("level", LEVELS)
def test_captains_give_legal_orders_that_read_back(game, level):
    given_orders = []
    for battle in positions(game):
        assert_reads_back(battle, orders := all_orders(battle, level))
        given_orders += orders
        for side, ships in commands(battle):
            for some in (ships[:1], ships[1:]):
                orders = battle.computer_orders(side, some, level, "subset") if some else []
                assert {order.ship for order in orders} <= {*some, ""}
    assert given_orders


@every_game
def test_c4_a_stale_order_is_still_read_and_never_stops_a_turn(game):
    first, *_, last = positions(game)
    for then, now in ((first, last), (last, first), *zip(positions(game), positions(game)[1:], strict=False)):
        orders = all_orders(then, "random")
        for order in orders:
            assert now.recall(order.side, order.ship, order.spelled) == [order]
            with suppress(OrderError):
                now.check(order.side, [order.ship], [order])
        assert now.resolve(orders, SeededDice("s")).state.turn == now.state.turn + 1


@every_game
def test_every_menu_choice_and_example_is_legal(game):
    for battle in positions(game):
        for side, ships in commands(battle):
            assert_menus_are_legal(battle, side, ships[battle.state.turn % len(ships)])
            for some in (ships, ships[-1:]):
                example = battle.ruleset.example(battle.view(side), some)
                assert "\n" not in example and battle.orders_from(side, example, some)


@every_game
def test_standing_and_next_orders_are_the_same_orders(game):
    battle = positions(game)[2]
    side, ships = commands(battle)[0]
    example = battle.ruleset.example(battle.view(side), ships)
    for when in ("standing", "next"):
        message = battle.read(side, ships, f"{when}: {example}")
        assert message.orders[when] == battle.read(side, ships, example).orders["now"]
        assert not message.orders["now"]


@cache
def vocabulary(game):
    words = re.findall(r"[\w.,]+", " ".join(re.findall(r"`(.+?)`", ruleset_named(game).order_help)))
    odd = ["0", "-1", "1.5", "360", "999999999999", "9" * 30, "the", "to", "and", ",", ":", "@everyone", "**"]
    return sorted({*words, *ruleset_named(game).verbs, *sample(game).side_of, *odd})


@every_game
@settings(max_examples=5)
@given(st.integers())
def test_any_words_give_orders_that_can_be_played_or_a_plain_error(game, seed):
    chance = Random(seed)
    battle = chance.choice(positions(game))
    side, ships = commands(battle)[0]
    texts = [text.split() for _, _, text in choices(battle, side, ships[0])]
    for _ in range(200):
        words = list(chance.choice(texts))
        at = chance.randint(0, len(words))
        words[at : at + chance.randint(0, 2)] = chance.choices(vocabulary(game), k=chance.randint(0, 2))
        try:
            orders = battle.orders_from(side, " ".join(words), ships[:1])
        except OrderError as error:
            assert is_inert(str(error)), words
        else:
            assert_reads_back(battle, orders)
            assert ships[0] in battle.ruleset.forecast(battle.view(side), orders)


@every_game
def test_a_random_game_ends(game):
    scenario = sample(game)
    *_, last = played(scenario, "random", scenario.turn_limit + 2, seed="to the end")
    assert last.state.outcome is not None
    assert set(last.state.outcome.lost) == set(scenario.side_names)
    assert all(map(is_inert, markdown_of(last)))


@every_game
def test_c5_a_side_that_resigns_loses(game):
    for battle in positions(game)[:3]:
        loser, winner = battle.scenario.side_names
        after = battle.after_act("resign", {"side": loser})
        assert (after.state.outcome.winner, after.state.outcome.reason) == (winner, "resignation")
        assert (after.fighting(loser), after.fighting(winner)) == ([], battle.fighting(winner))
        assert all(map(is_inert, markdown_of(after))) and all(scene.alt for scene in scenes_of(after))


# No one spelling suits every game, so each must take at least one.
CORRECTIONS = {
    "position": ["A1", "3000 -2500"],
    "heading": ["NE", "SW"],
    "damage": ["1"],
    "wind": ["NE", "SW"],
}


@every_game
@pytest.mark.parametrize("what", CORRECTIONS)
def test_a_referee_can_adjust_and_the_game_goes_on(game, what):
    battle = positions(game)[1]
    side, ships = commands(battle)[0]
    details = {"ship": "" if what == "wind" else ships[0], "what": what}
    changed = False
    for to in CORRECTIONS[what]:
        try:
            after = battle.after_act("adjust", details | {"to": to})
        except Refusal:
            continue
        changed |= after.state != battle.state
        assert (after.state.turn, after.fighting(side)) == (battle.state.turn, ships)
        assert all(map(is_inert, markdown_of(after)))
        assert after.resolve(all_orders(after, "hard"), SeededDice("s")).state.turn == battle.state.turn + 1
    assert changed == (what != "wind" or battle.ruleset.wind(battle.view()) is not None)
    for to in ("", "@everyone **", "nan", "1e999", "9" * 5000, "-999999999", "²²²²"):
        with pytest.raises(Refusal) as refusal:
            battle.after_act("adjust", details | {"to": to})
        assert is_inert(str(refusal.value)) and len(str(refusal.value)) < 500


@every_game
def test_c5_six_sides_can_play(game):
    fleets = {side: [f"{side} Rover"] for side in ("Red", "Blue", "Green", "Gold", "Black", "White")}
    battles = played(lined_up(game, fleets, turn_limit=5), "hard")
    assert set(battles[-1].state.outcome.lost) == set(fleets)
    for battle in battles:
        assert all(map(is_inert, markdown_of(battle)))
    assert all(scene.sides == tuple(fleets) for scene in scenes_of(battles[-1]))
    rest = battles[1].after_act("resign", {"side": "Red"})
    assert rest.state.outcome is None
    assert "Red" not in dict(commands(rest.resolve(all_orders(rest, "easy"), SeededDice("s"))))


AWKWARD = {
    "@everyone": [
        "@here <@1>",
        "**Bold** _Sly_ `Tick`",
        "Victory, Jr: 2nd; ret.",
        "Port",
        "74",
        "Fire at Will",
    ],
    "[Blue](https://b.example)": [
        "https://a.example/||x||",
        "L’Étoile",
        "\u202eאילת\u200f 3",
        "Tack",
        "F3",
        "Rough and Ready",
    ],
}


@cache
def awkward_battles(game):
    return played(lined_up(game, AWKWARD, turn_limit=8), "hard")


def assert_plain(markdown):
    assert is_inert(markdown), markdown
    assert not re.search(r"\*\*Bold|_Sly_|\[Blue", outside_code(markdown)), markdown
    assert "\\" not in unmark(markdown), f"escaped twice, or inside code: {markdown}"


@every_game
def test_awkward_names_stay_plain_text(game):
    battles = awkward_battles(game)
    told = [line for card in battles[0].ruleset.cards(battles[0].scenario) for line in card.lines]
    for battle in battles:
        told += markdown_of(battle, all_orders(battle, "random") if battle.state.outcome is None else ())
    for markdown in told:
        assert_plain(markdown)
    bare = unmark("\n".join(told))
    assert all(tidy(name) in bare for names in AWKWARD.values() for name in names)
    for scene in scenes_of(battles[-2]):
        assert not re.search(r"[\\\u200b]", scene.title + scene.subtitle + scene.alt)


@every_game
def test_awkward_names_can_be_ordered_and_aimed_at(game):
    for battle in (awkward_battles(game)[0], awkward_battles(game)[-2]):
        assert_reads_back(battle, all_orders(battle, "random"))
        for side, ships in commands(battle):
            assert_menus_are_legal(battle, side, ships[0])
            for ship in ships:
                example = battle.ruleset.example(battle.view(side), [ship])
                assert battle.orders_from(side, example, [ship])
                *_, text = next(choices(battle, side, ship))
                assert {order.ship for order in battle.orders_from(side, f"{ship}: {text}")} == {ship}
            for enemy in (name for name, flag in battle.scenario.side_of.items() if flag != side):
                orders = battle.read(side, ships[:1], f"fire at {enemy}").orders["now"]
                assert orders and all(spoken(enemy) in order.spelled for order in orders), enemy
                assert_reads_back(battle, orders)


@every_game
def test_errors_about_awkward_names_stay_plain_text(game):
    battle = awkward_battles(game)[1]
    for side, ships in commands(battle):
        enemies = [name for name in battle.scenario.side_of if name not in ships]
        texts = ["fire", "Nobody: fire", *(f"{enemy}: fire" for enemy in enemies)]
        for ship in ships:
            texts += [f"{ship}: fire at {ship}", f"{ship}: fire at Nobody", f"{ship}: {side}"]
        for text in texts:
            with pytest.raises(OrderError) as error:
                battle.orders_from(side, text)
            assert_plain(str(error.value))


@every_game
def test_a_friend_named_in_full_is_never_taken_for_an_enemy(game):
    fleets = {"Red": ["Ajax", "Achille"], "Blue": ["Achilles", "Mars"]}
    battle = played(lined_up(game, fleets, turn_limit=5), "easy", 2)[-1]
    with pytest.raises(OrderError):
        battle.orders_from("Red", "Ajax: fire at Achille")


@every_game
def test_a_briefing_has_no_bullets_and_sets_each_ship_apart(game):
    battle = awkward_battles(game)[-2]
    for side, ships in commands(battle):
        lines = battle.ruleset.briefing(battle.view(side), ships)
        assert not any(line.lstrip().startswith(("- ", "* ")) for line in lines)
        for ship in ships if len(ships) > 1 else ():
            assert any(line.startswith(f"\n**{escape_markdown(ship)}**") for line in lines)


@every_game
def test_a_chart_has_the_scenarios_title_and_the_turn_below_it(game):
    battle = awkward_battles(game)[-1]
    scene = battle.ruleset.chart(battle.view())
    assert scene.title == battle.scenario.title
    assert scene.subtitle.startswith(f"Turn {battle.state.turn - 1} · ")


@pytest.mark.parametrize("game", GAMES)
def test_the_lessons_run_out_under_every_option(game):
    start = played(sample(game).with_options("all"), "hard", 2)[-1]
    side, ships = commands(start)[0]
    later = (Battle(start.scenario, start.state.model_copy(update={"turn": turn})) for turn in range(1, 20))
    lessons = [battle.lesson(side, ships) for battle in later]
    assert lessons[0] and not lessons[-1]
