"""Holidays, pauses, absences and claims: no time that a player could not use counts against him."""

import json
from datetime import UTC, datetime

import discord
import pytest

from bot.umpire.model.pace import read_until
from rules.base.errors import Refusal
from tests.bot.club import Clock, text_of
from tests.bot.season import (
    challenge,
    channel_of,
    confirm,
    forget,
    league,
    members,
    offering,
    open_games,
    play_round,
    play_turns,
    resign,
)
from tests.released import REPLAYS, verdict


def told(club, who, words):
    return [one for one in club.dms(who) if words in text_of(one)]


def scored(club):
    return club.rows("SELECT how FROM fixtures WHERE score != '' AND how != 'bye'")


def pause_of(club):
    return club.rows("SELECT pause FROM leagues")[0][0]


def hours_left(club):
    now = club.clock().timestamp()
    return {(one - now) / 3600 for (one,) in club.rows("SELECT deadline FROM games WHERE status != 'ended'")}


async def days(club, number, playing=()):
    for _ in range(2 * number):
        for place in open_games(club):
            await play_turns(club, place, playing)
        await club.wait(hours=12)


async def one_game_left(club, organiser):
    """Start a league of four and finish one game. Return everyone, and the other game's place and players."""
    people = members(club, 4)
    await league(club, people, organiser=organiser)
    (done, _), (place, seats) = open_games(club).items()
    await play_turns(club, done, people)
    await resign(club, next(one for one in people if one.id not in seats.values()), channel_of(club, done))
    return people, channel_of(club, place), [one for one in people if one.id in seats.values()]


@pytest.mark.parametrize("keen", [0, 1])
async def test_a_holiday_costs_nobody_anything_and_ends_when_play_starts_again(club, keen):
    people, secretary = members(club, 6), club.member("secretary")
    await league(club, people, organiser=secretary)
    await days(club, 5, people[:keen])
    for _ in range(4):
        await club.wait(days=40)
    assert pause_of(club) == "holiday" and not scored(club) and len(open_games(club)) == 3
    assert len(told(club, secretary, "a holiday")) == 1 and not club.rows("SELECT * FROM seats WHERE missed")
    assert "on holiday" in await club.says(club.bob, "league table")

    await club.dm(people[1], "ready")
    assert pause_of(club) == "holiday"
    for one in people[2:4]:
        await club.dm(one, "ready")
    assert not pause_of(club) and hours_left(club) == {24} and club.posted("Play has started again")
    for _ in range(5):
        await play_round(club, people)
    assert club.posted(f"{club.alice.mention} is the champion") and not club.posted("forfeit.")


async def test_an_organiser_who_ends_a_holiday_is_rid_of_those_who_have_really_gone(club):
    people, secretary = members(club, 4), club.member("secretary")
    await league(club, people, organiser=secretary)
    await days(club, 2)
    await club.slash(secretary, "league resume")
    await days(club, 2)
    assert pause_of(club) == "holiday"  # since nobody at all came back
    await club.slash(secretary, "league resume")
    await days(club, 4, [club.alice])
    assert scored(club) == [("forfeit",)] * 2


async def test_the_organiser_is_told_before_a_forfeit_and_a_withdrawal(club):
    (*people, absent), secretary = members(club, 4), club.member("secretary")
    await league(club, [*people, absent], organiser=secretary)
    for withdraws in (False, True):
        place = next(place for place, seats in open_games(club).items() if absent.id in seats.values())
        await days(club, 2, people)
        assert "has missed 2 turns" in text_of(club.dms(secretary)[-1]) and told(club, absent, "you forfeit")
        assert ("also withdraw" in text_of(club.dms(secretary)[-1])) == withdraws and place in open_games(
            club
        )
        await days(club, 1, people)
        ending = text_of(club.posts(channel_of(club, place))[-1])
        assert "wins by forfeit" in ending and "struck" not in ending and "resign" not in ending
        assert bool(club.posted("and is withdrawn")) == withdraws
        (other,) = open_games(club).values()
        await resign(
            club, next(one for one in people if one.id in other.values()), channel_of(club, *open_games(club))
        )
    record = (await club.slash(club.bob, "game record", channel_of(club, place))).response.attachments[0]
    assert REPLAYS in verdict(club.content(record))
    assert all(
        abs(margin) > 0 for (margin,) in club.rows("SELECT margin FROM fixtures WHERE how = 'forfeit'")
    )


@pytest.mark.parametrize("outage", [0, 40, 200])
async def test_a_silent_pair_has_three_days_that_it_can_use(club, outage):
    secretary = club.member("secretary")
    _, thread, _ = await one_game_left(club, secretary)
    await days(club, 2)
    assert told(club, secretary, "both forfeit") and not pause_of(club)
    await club.restart(hours=outage)
    await club.wait()
    await club.wait(hours=47)
    assert thread.id in open_games(club)
    await club.wait(hours=1)
    assert club.posted("Both sides forfeit", thread) and club.posted("both lose by forfeit")


async def test_a_referees_pause_in_a_league_never_ends_in_a_forfeit(club):
    role = club.guild.create_role("Commodore", permissions=discord.Permissions(manage_guild=True))
    chief = club.member("chief", roles=[role])
    await league(club, [club.alice, club.bob], organiser=chief)
    thread = channel_of(club, *open_games(club))
    await club.slash(chief, "referee pause", thread)
    for _ in range(4):
        await club.wait(days=28)
    assert not scored(club) and told(club, chief, "still waiting")
    await club.slash(chief, "referee resume", thread)
    assert hours_left(club) == {24}


@pytest.mark.parametrize("until", [None, "2 weeks"])
async def test_an_organisers_pause_stops_every_clock_but_not_play(club, until):
    _, thread, pair = await one_game_left(club, club.alice)
    await days(club, 3)  # so that the pair has a day left to answer
    assert "Only its organiser" in await club.says(club.bob, "league pause")
    await club.slash(club.alice, "league pause", **({"until": until} if until else {}))
    await club.wait(days=13)
    assert len(scored(club)) == 1 and "paused" in await club.says(club.bob, "league table")
    await play_turns(club, thread.id, pair)
    assert club.rows("SELECT count(*) FROM entries WHERE act = 'turn'") == [(2,)]
    await club.wait(days=1)
    if not until:
        assert "goes on" in await club.says(club.alice, "league resume")
    assert hours_left(club) == {24} and "not paused" in await club.says(club.alice, "league resume")


async def test_cancelling_a_paused_league_starts_its_games_clocks(club):
    carol = club.member("carol")
    await league(club, [club.alice, club.bob], organiser=carol)
    await club.slash(carol, "league pause")
    await club.wait(days=9)
    await confirm(club, carol, "league cancel", "Cancel the league")
    await club.wait()
    assert hours_left(club) == {24}


async def test_being_away_holds_all_my_games_and_those_that_open_meanwhile(club):
    await club.spar(deadline="3 days")
    await club.wait(days=1)
    assert "11 days left" in await club.says(club.alice, "club away", until="10 days")
    assert told(club, club.bob, "is away until") and club.posted("is away until")
    thread = await challenge(club, deadline="2 days")
    await play_turns(club, thread.id, [club.bob])
    await days(club, 10)
    assert hours_left(club) == {48} and not club.rows("SELECT * FROM entries WHERE act = 'turn'")
    assert told(club, club.alice, "The clock runs again")
    await club.wait(days=2)
    assert club.posted("No orders came from", thread)


async def test_being_away_has_an_allowance_of_which_unused_days_come_back(club):
    await club.spar()
    assert "21 days in a year" in await club.says(club.alice, "club away", until="22 days")
    await club.slash(club.alice, "club away", until="20 days")
    await club.wait(hours=30)
    assert "19 days left" in await club.says(club.alice, "club away", until="now") and hours_left(club) == {
        24
    }
    await club.slash(club.alice, "club away", until="19 days")
    await club.wait(days=19)
    assert "none left" in await club.says(club.alice, "club away", until="1m")
    copy = await club.press(club.alice, (await club.slash(club.alice, "privacy")).response, "Give me a copy")
    assert len(json.loads(club.content(copy.response.attachments[0]))["absences"]) == 2
    await club.wait(days=365)
    assert "21 days left" in await club.says(club.alice, "club away") and not club.rows(
        "SELECT * FROM absences"
    )
    await club.slash(club.alice, "club away", until="tomorrow")
    await forget(club, club.alice)
    assert not club.rows("SELECT * FROM absences")


async def test_a_daily_game_keeps_its_hour_after_an_absence(club):
    await club.spar(deadline="daily 20:00 UTC")
    await club.slash(club.bob, "club away", until="50 hours")
    await club.wait(hours=50)
    assert club.deadline() == datetime(2027, 3, 14, 20, tzinfo=UTC)


@pytest.mark.parametrize("typed", ["2027-03-15", "15 March", "15th of mar", "March 15, 2027", "5 days 12h"])
def test_until_is_read_as_people_write_it(typed):
    assert read_until(typed, Clock()().timestamp()) == datetime(2027, 3, 16, tzinfo=UTC).timestamp()


@pytest.mark.parametrize("typed", ["3/4", "2027-03-09", "31 February", "2030-01-01", "soon", "9" * 500])
def test_an_until_that_is_doubtful_or_out_of_range_is_refused(typed):
    with pytest.raises(Refusal):
        read_until(typed, Clock()().timestamp())


@pytest.mark.parametrize("answers", [False, True])
async def test_a_game_with_no_deadline_can_be_claimed_from_one_who_stops_answering(club, answers):
    thread = await challenge(club, deadline="none")
    await play_turns(club, thread.id, [club.alice, club.bob], 3)
    await club.dm(club.alice, "ready")
    await club.dm(club.bob, "port 1")  # which is no answer, since the turn still waits for him
    assert "from <t:" in await club.says(club.alice, "club claim", thread)
    await club.wait(days=4)
    assert "yours is ready" in await club.says(club.bob, "club claim", thread)
    await club.press(
        club.alice, offering(club, "Claim the game", club.alice.user.dm_channel), "Claim the game"
    )
    assert told(club, club.bob, "claims the game")
    await club.wait(days=3, seconds=-1)
    if answers:
        await club.dm(club.bob, "ready")
    await club.wait(seconds=1)
    assert bool(open_games(club)) == answers
    assert ("Won by forfeit" in await club.says(club.alice, "club member")) != answers
    assert (f"**1** {club.alice.mention} **11" in await club.says(club.alice, "club ladder")) != answers
