"""A challenge or a league outlives its thread and its channel, and what was not played is never scored."""

from tests.bot.club import text_of
from tests.bot.season import (
    challenge,
    channel_of,
    league,
    members,
    open_games,
    play_round,
    play_turns,
    resign,
)


async def delete(club, channel):
    """Discord deletes a channel's threads with it."""
    for one in (*channel.threads, channel):
        club.env.backend.delete_channel(one.id)
    await club.env.settle()


async def test_a_game_whose_thread_is_deleted_goes_on_in_a_new_one(club):
    old = await challenge(club, match=True)
    await delete(club, old)
    await club.turn()
    await club.wait(seconds=2)
    (new,) = club.channel.threads
    assert list(open_games(club)) == [new.id] and club.reports(new)
    assert club.rows("SELECT status FROM games") == [("running",)]


async def test_a_matchs_second_game_does_not_open_in_the_deleted_thread(club):
    old = await challenge(club, match=True)
    asked = await club.dm(club.alice, "resign")
    await delete(club, old)
    await club.press(club.alice, asked, "Resign")
    (new,) = club.channel.threads
    assert list(open_games(club)) == [new.id] and club.posted("The second game", new)


async def test_a_league_whose_channel_is_deleted_waits_to_be_moved(club):
    people, secretary = members(club, 4), club.member("secretary")
    await league(club, people, organiser=secretary)
    await delete(club, club.channel)
    for _ in range(12):
        await club.wait(days=8)
    assert not club.rows("SELECT * FROM fixtures WHERE score != ''")
    assert all(any("/club move" in text_of(one) for one in club.dms(who)) for who in people)
    assert sum("Use `/league move`" in text_of(one) for one in club.dms(secretary)) == 1

    club.channel = club.guild.create_text_channel("deck")
    await club.slash(secretary, "league move")
    assert set(open_games(club)) == {one.id for one in club.channel.threads}
    for _ in range(3):
        await play_round(club, people)
    assert club.posted(f"{club.alice.mention} is the champion")


async def test_a_round_does_not_open_in_a_deleted_channel_and_a_player_can_move_his_game(club):
    people, deck = members(club, 3), club.guild.create_text_channel("deck")
    await league(club, people)
    ((place, seats),) = open_games(club).items()
    loser, waiting = (
        next(one for one in people if (one.id in seats.values()) == plays) for plays in (True, False)
    )
    assert "None of your" in await club.says(loser, "club move", deck)
    asked = await club.dm(loser, "resign")
    await delete(club, club.channel)
    await club.press(loser, asked, "Resign")
    await club.wait(days=30)
    assert not open_games(club) and club.rows("SELECT count(*) FROM games") == [(1,)]
    await club.slash(waiting, "club move", deck)
    (thread,) = deck.threads
    await play_turns(club, thread.id, people)
    await resign(club, waiting, channel_of(club, thread.id))
    assert place != thread.id and club.rows("SELECT count(*) FROM fixtures WHERE how = 'played'") == [(2,)]


async def test_a_game_whose_first_post_is_refused_can_be_moved_and_then_starts(club):
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, times=None)
    await league(club, [club.alice, club.bob])
    for _ in range(4):
        await club.wait(days=4)
    assert club.rows("SELECT status FROM games") == [("lobby",)]
    await club.slash(club.bob, "club move", club.guild.create_text_channel("deck"))
    await club.wait(minutes=10)
    assert club.rows("SELECT status FROM games") == [("running",)]


async def test_suggesting_a_leagues_name_makes_no_request(club):
    await club.slash(club.alice, "league new", name="Winter", scenario="enterprise-halcyon")
    club.rows(
        """WITH RECURSIVE n(at) AS (SELECT 1 UNION ALL SELECT at + 1 FROM n WHERE at < 200)
           INSERT INTO leagues (guild_id, channel_id, organiser, name, format, scenario, pace, made_at, status, round)
           SELECT guild_id, at, organiser, 'Old ' || at, format, scenario, pace, made_at, 'ended', 1 FROM leagues, n"""
    )
    before = len(club.env.http_requests)
    offered = await club.bob.autocomplete(club.channel, "league table", "name", "")
    assert [one["name"] for one in offered] == ["Winter"] and "Winter" in await club.says(
        club.bob, "league table"
    )
    assert not [one for one in club.env.http_requests[before:] if one.method == "GET"]
