"""Reports, briefings and read-backs fit a phone's screen, and what they leave out is one press away."""

from statistics import median

import pytest

from rules.base.text import unmark
from tests.bot.club import labels, text_of
from tests.bot.lengths import KINDS, play, visible


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("trafalgar", {"turns": 6, "a_side": 4}),
        ("dogger-bank", {"turns": 4, "practice": True}),
        ("convoy-action", {"turns": 3}),
        ("four-a-side", {"turns": 6}),
        ("river-plate", {"turns": 3, "practice": True}),
        ("the-chase", {"turns": 2, "practice": True}),
    ],
)
async def test_no_message_of_a_turn_is_longer_than_its_limit(name, how):
    told = await play(name, "limits", level="easy", **how)
    longest = {kind: max(map(visible, told[kind])) for kind in KINDS}
    assert longest.pop("report") <= 700 and max(longest.values()) <= 900


@pytest.mark.parametrize("name", ["enterprise-halcyon", "cruiser-duel"])
async def test_a_duel_is_told_whole_and_briefly(name):
    told = await play(name, "limits", level="easy", turns=8)
    assert median(map(visible, told["report"])) <= 480 and median(map(visible, told["briefing"])) <= 530
    assert not [text for text in (*told["report"], *told["briefing"]) if "rest" in text.split()]


async def test_a_fleets_briefing_always_tells_of_the_enemy_and_where_he_lies():
    told = await play("line-of-battle", "limits", level="easy", turns=5)
    under_way = [unmark(text) for text in (*told["briefing"], *told["with orders"]) if "Placing" not in text]
    assert under_way and all("The enemy, " in text and " square" in text for text in under_way)


async def test_ships_with_the_same_orders_are_read_back_together_and_each_is_one_press_away(club):
    await club.open("dogger-bank", {"Britain": club.alice, "Germany": club.bob})
    await club.dm(club.alice, "all: port 10")
    assert "**All 5 ships**: `port 10`" in text_of(club.dms(club.alice)[-1])
    await club.dm(club.alice, "Indomitable: starboard 20")
    reply = club.dms(club.alice)[-1]
    assert text_of(reply).count("`port 10`") == 1 and "**Indomitable**: `starboard 20`" in text_of(reply)
    full = text_of(await club.press(club.alice, reply, "In full"))
    assert full.count("`port 10`") == 4 and full.count("Turns 10° to port") == 4


async def test_a_hint_is_shown_in_practice_and_changes_nothing_until_it_is_taken(club):
    offer = (await club.slash(club.alice, "help")).response
    briefing = (await club.press(club.alice, offer, "De Gre's fleets")).response
    hint = (await club.press(club.alice, briefing, "Hint")).response
    assert "The computer would order" in text_of(hint) and not club.rows("SELECT * FROM orders")
    await club.dm(club.alice, "hint")
    assert text_of(club.dms(club.alice)[-1]) == text_of(hint)
    await club.press(club.alice, hint, "Take the hint")
    taken = club.rows("SELECT spelled FROM orders")
    assert len(taken) >= 3 and all(
        f"`{spelled}`" in text_of(club.dms(club.alice)[-1]) for (spelled,) in taken
    )


async def test_there_is_no_hint_against_another_player(club):
    await club.open()
    assert "Hint" not in labels(club.dms(club.alice)[-1])
    await club.dm(club.alice, "hint")
    assert "practice games only" in text_of(club.dms(club.alice)[-1])
