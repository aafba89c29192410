"""What a seat remembers between messages: its orders for `undo`, and its captain's divisions."""

from tests.bot.club import text_of


async def test_undo_takes_back_one_message_at_a_time_and_outlasts_a_restart(club):
    await club.open()
    for text in ("standing: full sail", "port 1", "port 2, hold fire"):
        await club.dm(club.alice, text)
    await club.restart()
    await club.dm(club.alice, "undo")
    assert sorted(club.saved()) == [("Enterprise", "now", "port 1"), ("Enterprise", "standing", "full sail")]
    await club.dm(club.alice, "scratch that")
    assert club.saved() == [("Enterprise", "standing", "full sail")]
    await club.dm(club.alice, "clear")
    await club.dm(club.alice, "undo")
    assert club.saved() == [("Enterprise", "standing", "full sail")]


async def test_undo_does_not_reach_into_the_last_turn(club):
    await club.open()
    await club.dm(club.alice, "standing: easy sail")
    await club.turn()
    assert "nothing to take back" in text_of(await club.dm(club.alice, "undo"))
    assert club.saved() == [("Enterprise", "standing", "easy sail")]


async def test_make_that_corrects_the_saved_order(club):
    await club.open()
    await club.dm(club.alice, "port 2, hold fire")
    await club.dm(club.alice, "make that 3")
    assert sorted(spelled for _, _, spelled in club.saved()) == ["hold fire", "port 3"]


async def test_a_captains_division_lasts_until_he_dissolves_it(club):
    await club.open("three-a-side")
    assert "**scouts** (Osprey and Teal)" in text_of(
        await club.dm(club.alice, "division scouts: Osprey, Teal")
    )
    await club.turn()
    await club.restart()
    await club.dm(club.alice, "scouts: hold fire")
    assert sorted(ship for ship, _, _ in club.saved()) == ["Osprey", "Teal"]
    await club.dm(club.alice, "dissolve scouts")
    assert "names no ship" in text_of(await club.dm(club.alice, "scouts: easy sail"))


async def test_a_standing_order_against_the_nearest_is_kept_as_that(club):
    await club.open("three-a-side")
    await club.dm(club.alice, "standing: all: fire at the nearest")
    await club.turn()
    assert [spelled for _, _, spelled in club.saved()] == ["fire at the nearest enemy"] * 3


async def test_replay_shows_the_past_turns(club):
    await club.open()
    await club.turn()
    assert "Turn 1 of 1" in text_of(await club.dm(club.alice, "show me the replay"))
