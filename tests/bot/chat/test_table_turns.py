"""Counting turns, measuring ranges and shifting the wind at a real table."""

import pytest

from bot.umpire.service import tabletop
from rules.play.tabletop import Tabletop, laid_with, with_scale
from rules.scenario.catalogue import built_in
from tests.bot.club import DUEL, labels, text_of
from tests.loaded_dice import LoadedDice


@pytest.fixture(autouse=True)
def _no_cards(monkeypatch):
    monkeypatch.setattr("bot.chart.print_cards", lambda cards: b"cards")


async def table(club, command, **options):
    return (await club.slash(club.alice, f"table {command}", **options)).response


async def hit(club, ship, target, hits, far="9000", **more):
    return await table(club, "hit", ship=ship, target=target, hits=hits, range=far, **more)


async def kept(club):
    return await club.env.bot.umpire.db.read(tabletop.find, club.channel.id)


async def test_a_sunk_ship_cannot_fire_in_a_turn_that_began_unseen(club):
    await table(club, "load", scenario="river-plate")
    assert "Exeter sinks" in text_of(await hit(club, "Graf", "Exeter", 18))
    await hit(club, "Ajax", "Graf", 1)
    before = (await kept(club)).now
    asked = await hit(club, "Exeter", "Graf", 2)
    assert labels(asked) == ["Still turn 1", "Turn 2", "Leave it out"]
    await club.restart()
    told = text_of(await club.press(club.bob, asked, "Turn 2"))
    assert "Not entered" in told and "out of the fight" in told
    assert ((await kept(club)).turn, (await kept(club)).now) == (2, before)
    assert "has changed" in text_of(await club.press(club.alice, asked, "Still turn 1"))


async def test_pratts_turns_count_themselves_where_they_can(club):
    await table(club, "load", scenario="river-plate")
    for turn, far in enumerate(("15000", "14800", "13000"), 1):
        await hit(club, "Graf", "Exeter", 1, far)
        await hit(club, "Exeter", "Graf", 1, far)
        assert ((await kept(club)).turn, len((await kept(club)).actions)) == (turn, 2)


@pytest.mark.parametrize(
    ("second", "why"),
    [
        (("Graf", "Ajax", 1), "already hit Exeter"),
        (("Graf", "Exeter", 1, "9100"), "already hit Exeter"),
        (("Exeter", "Graf", 1, "15000"), "9,000 yd apart"),
        (("Exeter", "Graf", 18), "lost some since"),
    ],
)
async def test_a_hit_that_could_be_in_either_turn_is_asked_about(club, second, why):
    await table(club, "load", scenario="river-plate")
    await hit(club, "Graf", "Exeter", 3)
    first = (await kept(club)).model_dump()
    asked = await hit(club, *second)
    assert why in text_of(asked) and (await kept(club)).now == first["now"]
    assert " hits " in text_of(await club.press(club.bob, asked, "Still turn 1"))
    await table(club, "undo")
    assert (await kept(club)).model_dump() == first


async def test_a_sinking_is_asked_about_since_her_reply_hangs_on_its_turn(club):
    await table(club, "load", scenario="river-plate")
    await hit(club, "Ajax", "Graf", 1)
    await club.press(club.bob, await hit(club, "Graf", "Exeter", 18), "Turn 2")
    await hit(club, "Ajax", "Graf", 1, "7000")
    reply = await club.press(club.bob, await hit(club, "Exeter", "Graf", 1), "Still turn 2")
    assert "Exeter hits" in text_of(reply)


async def test_a_question_outlasts_a_slip_and_is_never_dropped_in_silence(club):
    await table(club, "load", scenario="river-plate")
    await hit(club, "Graf", "Exeter", 1)
    await hit(club, "Graf", "Ajax", 1)
    assert "Give the range" in text_of(await hit(club, "Ajax", "Graf", 1, "far"))
    assert "Still turn 1" in labels(await table(club, "show"))
    assert "Not entered: Admiral Graf Spee's fire at Ajax" in text_of(
        await hit(club, "Ajax", "Graf", 1)
    ).replace("*", "")


async def test_hits_are_added_up_against_her_guns_and_tubes(club):
    await table(club, "load", scenario="river-plate")
    await hit(club, "Exeter", "Graf", 10)
    assert "8 shells left" in text_of(await hit(club, "Exeter", "Graf", 9, turn="same"))
    await hit(club, "Exeter", "Graf", 9)
    assert (await kept(club)).turn == 2
    await hit(club, "Exeter", "Graf", 1, "", weapon="torpedo")
    assert "never reloaded" in text_of(
        await hit(club, "Exeter", "Graf", 6, "", weapon="torpedo", turn="next")
    )


def test_a_released_table_opens_under_its_stored_key():
    stored = laid_with(built_in("river-plate")).model_dump(exclude_defaults=True)
    old = Tabletop.model_validate(stored | {"deeds": [{"ship": "Ajax", "target": "Exeter", "hits": 1}]})
    assert old.yet_to_fire.count("Ajax") == 0 and "deeds" in old.model_dump()


async def test_ranges_are_measured_at_the_tables_scale(club):
    await table(club, "load", scenario=DUEL)
    shot = {"ship": "ent", "target": "hal", "range": "6 inches"}
    assert "/table scale" in text_of(await table(club, "fire", **shot))
    await table(club, "scale", scale="1 inch = 20 yards")
    await club.restart()
    assert "is 120 yards" in text_of(await table(club, "fire", **shot))
    await table(club, "scale", scale="1:3600")
    assert "is 600 yards" in text_of(await table(club, "fire", **shot))
    await table(club, "fire", ship="hal", target="ent", range="3 cm")
    assert [action.range for action in (await kept(club)).actions] == ["120 yards", "118 yards"]
    form = await club.press(club.alice, await table(club, "load", scenario=DUEL), "Exchange")
    told = text_of(await club.alice.submit_modal(form, {"range": '1 1/4"', "reply": "2 cm"}))
    assert "is 125 yards" in told and "is 79 yards" in told


async def test_the_other_games_take_measures_too(club):
    await table(club, "load", scenario="river-plate", scale="1 foot = 4000 yd")
    assert "at 9,000 yd" in text_of(await hit(club, "Graf", "Exeter", 1, "2 ft 3 in"))
    assert "Ground scale" not in text_of(await table(club, "load", scenario="squadrons"))
    await table(club, "scale", scale="1 square = 2 inches")
    shot = {"ship": "Resolute", "target": "Glorieux"}
    assert "is 2 squares" in text_of(await table(club, "fire", **shot, range="4 in"))
    assert "is 2 squares" in text_of(await table(club, "fire", **shot, range="5 3/4 in", half=True))


@pytest.mark.parametrize(("die", "wind"), [(1, "NNW"), (3, "N"), (6, "NNE")])
async def test_the_wind_shifts_by_y7_at_a_yardarm_table(club, monkeypatch, die, wind):
    monkeypatch.setattr("bot.chat.commands.dice.DICE", LoadedDice({"wind": [1], "wind shift": [die, 6]}))
    await table(club, "load", scenario=DUEL)
    await club.slash(club.alice, "wind roll")
    assert f" {wind}." in (await club.says(club.alice, "wind shift")).replace("*", "")
    await table(club, "load", scenario="squadrons")
    assert "180°" in await club.says(club.alice, "wind shift")


async def test_a_channel_with_no_wind_takes_its_tables(club):
    await table(club, "load", scenario=DUEL)
    assert "Y7" in await club.says(club.alice, "wind shift")


def test_yardarms_card_has_the_critical_hits_and_the_lengths_to_measure():
    card = with_scale(laid_with(built_in(DUEL)), "1 in = 25 yd").cards()[0]
    assert card.grids[0].rows[-1] == ["Measure", "2 in", "4 in", "6 in", "8 in"]
    assert dict(zip(*card.grids[-1].rows, strict=True))["4: Wheel smashed"] == "+2, helm −1"
