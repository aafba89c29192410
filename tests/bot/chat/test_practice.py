import json

import pytest

from bot.umpire.display.offers import OFFERS
from bot.umpire.service.practice import GAMES_KEPT
from rules.core.victory import Outcome
from rules.play.battle import Battle
from tests.bot.club import labels, text_of
from tests.bot.season import challenge, resign


async def from_help(club, who, label="Play the computer"):
    return await club.press(who, (await club.slash(who, "help")).response, label)


async def end_practice(club, who):
    asked = await from_help(club, who, "End practice")
    return (await club.press(who, asked.response, "End practice")).followups[-1]


def open_games(club):
    return club.rows("SELECT count(*) FROM games WHERE status != 'ended'")[0][0]


async def test_newcomers_practise_each_game_at_once_beside_a_clubs_game(club):
    await club.open()
    before = len(club.posts())
    for number, offer in enumerate(OFFERS.values()):
        who = club.member(f"newcomer{number}")
        briefing = (await from_help(club, who, offer.label)).response
        assert (
            briefing.ephemeral and offer.scenario.title in text_of(briefing) and "(easy)" in text_of(briefing)
        )
        assert len(club.dms(who)) == 1
        await club.dm(who, "ready")
        *_, report, briefing = club.dms(who)
        assert "Record `" in text_of(report) and "Ready" in labels(briefing)
    assert len(club.posts()) == before and open_games(club) == 1 + len(OFFERS)


@pytest.mark.parametrize("closed", [False, True])
async def test_practice_is_answered_where_it_is_played_and_survives_a_restart(club, closed):
    await club.open()
    carol = club.member("carol")
    if closed:
        path = f"/channels/{carol.user.dm_channel.id}/messages"
        club.env.inject_error("POST", path, status=403, code=50007, times=None)
    before = len(club.posts())
    briefing = (await from_help(club, carol)).response
    report, briefing = (await club.press(carol, briefing, "Ready")).followups
    assert report.ephemeral and text_of(report).startswith("**Turn 1") and "Turn 2" in text_of(briefing)
    await club.restart()
    report, briefing = (await club.slash(carol, "orders", text="port 1, ready")).followups
    assert text_of(report).startswith("**Turn 2") and "Turn 3" in text_of(briefing)
    assert "Turn 3" in text_of(await from_help(club, carol, "Continue practice"))
    assert "Turn 3" in await club.says(carol, "orders")
    assert len(club.dms(carol)) == (not closed) and len(club.posts()) == before


async def test_practice_can_be_ended_gives_its_record_and_is_played_again(club):
    await club.press(club.alice, (await from_help(club, club.alice, "Pratt's by plot")).response, "Ready")
    assert "Sink the enemy" in await club.says(club.alice, "rules", rule="how do I win")
    ending = await end_practice(club, club.alice)
    assert "Practice ended" in text_of(ending) and open_games(club) == 0
    (file,) = (await club.press(club.alice, ending, "Record")).response.attachments
    record = json.loads(club.content(file))
    assert record["seed"] and [entry["act"] for entry in record["entries"]] == ["start", "turn", "end"]
    assert "Cruiser duel" in text_of(await club.press(club.alice, ending, "Play again"))
    assert open_games(club) == 1 and club.posts() == []


async def test_a_new_practice_asks_before_it_replaces_one_that_has_been_played(club):
    briefing = (
        await club.press(club.alice, (await from_help(club, club.alice)).response, "Ready")
    ).followups[-1]
    asked = (await from_help(club, club.alice, "De Gre's fleets")).response
    assert "still practising" in text_of(asked) and "Enterprise" in await club.says(club.alice, "games")
    assert "Squadrons" in text_of(await club.press(club.alice, asked, "Start a new one"))
    assert "That practice is over" in text_of(await club.press(club.alice, briefing, "Ready"))


async def test_only_a_few_practice_games_are_kept_and_none_of_someone_forgotten(club):
    guide = (await club.slash(club.alice, "help")).response
    for _ in range(GAMES_KEPT + 1):
        await club.press(club.alice, guide, "Play the computer")
    assert club.rows("SELECT count(*) FROM games") == [(GAMES_KEPT,)] and open_games(club) == 1
    notice = (await club.slash(club.alice, "privacy")).response
    assert "practice" in text_of(notice)
    forgotten = await club.press(
        club.alice, (await club.press(club.alice, notice, "Forget me")).response, "Yes, forget me"
    )
    assert not forgotten.followups
    assert club.rows("SELECT id FROM games UNION ALL SELECT user_id FROM players") == []


async def test_practice_is_deleted_a_month_after_its_last_turn_and_no_sooner(club):
    await from_help(club, club.alice)
    await end_practice(club, club.alice)
    await club.restart()
    await club.wait(days=29)
    await from_help(club, club.bob)
    assert club.rows("SELECT count(*) FROM games") == [(2,)]
    await club.wait(days=2)
    assert (
        club.rows("SELECT referee_id FROM games UNION ALL SELECT user_id FROM players")
        == [(club.bob.id,)] * 2
    )


async def test_play_again_opens_a_like_lobby_and_seats_only_who_pressed(club):
    await club.open(deadline="10m")
    await club.press(club.alice, (await club.slash(club.alice, "game resign")).response, "Resign")
    (ending,) = club.posted("The seed was")
    assert "for Britain" in text_of(await club.press(club.bob, ending, "Play again"))
    lobby = text_of(club.posts()[-1])
    assert "10 minutes" in lobby and "Enterprise: no captain yet" in lobby
    assert "for United States" in text_of(await club.press(club.alice, ending, "Play again"))
    assert "has started" in await club.says(club.bob, "game start")
    assert "already has a game" in text_of(await club.press(club.bob, ending, "Play again"))


async def test_a_dm_is_answered_once_closed_dms_are_open_again(club):
    await from_help(club, club.alice)
    club.rows("UPDATE players SET dm_closed = 1")
    assert "`port 1`" in text_of(await club.dm(club.alice, "port 1, ready"))
    assert "**Turn 2**" in text_of(club.dms(club.alice)[-1])


async def test_the_first_offer_starts_practice_which_an_idle_channels_commands_reach(club):
    guide = (await club.slash(club.alice, "help")).response
    await club.alice.click(guide, label="Play the computer")
    assert "Enterprise" in await club.says(club.alice, "game status")
    assert "no game" in await club.says(club.bob, "game status")
    resigned = await club.press(club.alice, (await club.slash(club.alice, "game resign")).response, "Resign")
    assert "Britain wins" in text_of(resigned) and "channel" not in text_of(resigned.response)
    assert "The whole record" in await club.says(club.alice, "game record") and club.posts() == []


async def test_practice_begun_in_a_dm_is_told_apart_from_a_clubs_game(club):
    await club.open()
    await club.press(club.alice, (await club.alice.user.slash("help")).response, "Play the computer")
    assert "(easy)" in text_of(club.dms(club.alice)[-1])
    question = await club.dm(club.alice, "ready")
    await club.press(club.alice, question, next(label for label in labels(question) if "practice" in label))
    assert "**Turn 2**" in text_of(club.dms(club.alice)[-1]) and club.reports() == []
    assert "**Turn 1**" in await club.says(club.alice, "orders")


async def test_a_winner_is_offered_each_harder_captain_in_turn(club, monkeypatch):
    # Every battle is decided for the player as its first turn ends.
    won = Outcome(winner="United States", reason="last afloat")
    resolve = Battle.resolve
    monkeypatch.setattr(Battle, "resolve", lambda *given: resolve(*given)._ended(won))
    briefing = (await from_help(club, club.alice)).response
    for level in ("medium", "hard"):
        ending = (await club.press(club.alice, briefing, "Ready")).followups[-1]
        briefing = (await club.press(club.alice, ending, "Play a harder captain")).response
        assert f"({level})" in text_of(briefing)
    assert "Play a harder captain" not in labels(
        (await club.press(club.alice, briefing, "Ready")).followups[-1]
    )


async def test_open_practice_does_not_hide_the_record_of_the_channels_last_game(club):
    await from_help(club, club.alice)
    await club.spar()
    await resign(club, club.bob)
    assert "**Sparring.** The whole record" in await club.says(club.alice, "game record")


async def test_orders_typed_outside_a_games_channel_are_not_taken_for_practice_unasked(club):
    await from_help(club, club.alice)
    await challenge(club)
    asked = await club.slash(club.alice, "orders", text="port 2")
    assert "Which game" in text_of(asked) and not club.saved()
    await club.press(club.alice, asked.response, labels(asked.response)[1])
    assert club.rows("SELECT game, spelled FROM orders") == [(2, "port 2")]
