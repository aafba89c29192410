"""An organiser's corrections and changes of entrant, and who may be champion."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.club.actions import proposing
from bot.club.actions.challenges import Asking
from bot.umpire.model.game import Caller
from bot.umpire.model.messages import Action
from storage import fixtures
from storage.database import Database
from tests.bot.club import text_of
from tests.bot.season import (
    channel_of,
    confirm,
    ladder,
    league,
    leave,
    members,
    offering,
    open_games,
    play_round,
    play_turns,
    resign,
)
from tests.released import FIXTURES


async def agree(club, *people):
    for one in people:
        assert "You have agreed" in text_of(await club.press(one, offering(club, "Agree"), "Agree"))


async def play_out(club, people, turns=1):
    while open_games(club):
        await play_round(club, people, turns)


def champion(club):
    return (club.rows("SELECT user_id FROM leagues JOIN members ON members.id = champion") or [(None,)])[0][0]


def game_of(club, who):
    return next(place for place, seats in open_games(club).items() if who.id in seats.values())


async def test_the_last_result_is_corrected_for_a_week_and_the_title_and_ladder_follow(club):
    carol, pair = club.member("carol"), [club.alice, club.bob]
    await league(club, pair, organiser=carol)
    await play_out(club, pair, turns=3)
    before, margin = await ladder(club), club.rows("SELECT how, margin FROM fixtures")
    assert "already" in await club.says(carol, "league result", winner=club.alice, loser=club.bob)
    asked = await club.slash(carol, "league result", winner=club.bob, loser=club.alice)
    assert "effect on the ladder" in text_of(asked) and f"which goes to {club.bob.mention}" in text_of(asked)
    assert champion(club) == club.alice.id and await ladder(club) == before
    await club.press(carol, asked.response, "Go ahead")
    assert champion(club) == club.bob.id and not await ladder(club)
    assert "Overturned" in await club.says(club.alice, "club member")

    await club.wait(days=7)
    await confirm(club, carol, "league result", winner=club.alice, loser=club.bob)
    assert champion(club) == club.alice.id and await ladder(club) == before
    assert club.rows("SELECT how, margin FROM fixtures") == margin
    await club.wait(seconds=1)
    assert "only for 7 days" in await club.says(carol, "league result", winner=club.bob, loser=club.alice)


@pytest.mark.parametrize("rounds_played", [1, 2, 3])
async def test_correcting_a_knockouts_first_round_replays_only_what_followed_from_it(club, rounds_played):
    people, secretary = members(club, 8), club.member("secretary")
    await league(club, people, organiser=secretary, format="knockout")
    wronged = next(one for one in people[1:] if game_of(club, one) == game_of(club, club.alice))
    for _ in range(rounds_played):
        await play_round(club, people)
    others = "SELECT * FROM fixtures WHERE (SELECT id FROM members WHERE user_id = ?) NOT IN (first, second)"
    untouched = {row[:7] for row in club.rows(others, club.alice.id)}
    question, _ = await confirm(club, secretary, "league result", winner=wronged, loser=club.alice)
    assert question.count("\n- Round") == min(rounds_played, 2) and not champion(club)
    assert game_of(club, wronged) and all(
        club.alice.id not in one.values() for one in open_games(club).values()
    )
    assert "Round 2 of 3" in await club.says(club.bob, "league table")
    await play_out(club, [wronged, *(one for one in people if one is not wronged)])
    assert champion(club) == wronged.id and untouched <= {
        row[:7] for row in club.rows("SELECT * FROM fixtures")
    }
    assert club.rows("SELECT count(*) FROM fixtures WHERE how IN ('played', 'entered')") == [(7,)]


async def test_a_confirmation_does_not_undo_more_than_it_showed(club):
    people, secretary = members(club, 4), club.member("secretary")
    await league(club, people, organiser=secretary, format="knockout")
    place = game_of(club, club.alice)
    rival = next(one for one in people[1:] if game_of(club, one) == place)
    await resign(club, rival, channel_of(club, place))
    asked = await club.slash(secretary, "league result", winner=rival, loser=club.alice)
    await play_out(club, people)
    again = text_of(await club.press(secretary, asked.response, "Go ahead"))
    assert "look again" in again and "The title of" in again and champion(club) == club.alice.id


async def test_an_organiser_who_enters_his_own_defeat_resigns(club):
    await league(club, [club.alice, club.bob])
    await play_turns(club, *open_games(club), [club.alice, club.bob], 3)
    question, _ = await confirm(club, club.alice, "league result", winner=club.bob, loser=club.alice)
    rated, margin = await ladder(club), club.rows("SELECT margin FROM fixtures")
    assert "as your resignation" in question and rated[club.alice.id][0] < 1000 < rated[club.bob.id][0]
    assert "already" in await club.says(club.alice, "league result", winner=club.bob, loser=club.alice)
    assert club.rows("SELECT margin FROM fixtures") == margin != [(0,)]


async def test_an_organiser_needs_the_consent_of_whoever_loses_by_his_correction(club):
    first, second, organiser = people = members(club, 3)
    await league(club, people, organiser=organiser)
    await play_out(club, people)
    _, answer = await confirm(club, organiser, "league result", winner=organiser, loser=second)
    assert second.mention in answer and first.mention not in answer
    await agree(club, second)
    await confirm(club, organiser, "league result", winner=organiser, loser=first)
    assert champion(club) == first.id
    await club.press(first, offering(club, "Decline"), "Decline")
    assert champion(club) == first.id and not club.rows("SELECT * FROM proposals")


async def test_a_rival_who_is_no_party_to_a_result_is_asked_if_it_would_drop_him(club):
    *_, third, organiser = people = members(club, 4)
    await league(club, people, organiser=organiser)
    await play_out(club, people)
    _, answer = await confirm(club, organiser, "league result", winner=organiser, loser=club.alice)
    assert third.mention not in answer  # who is then level with him, and beat him
    await agree(club, club.alice)
    _, answer = await confirm(club, organiser, "league result", winner=organiser, loser=club.bob)
    assert third.mention in answer
    await agree(club, club.bob, club.alice)
    assert f"3. {third.mention}" in await club.says(third, "league table")
    await agree(club, third)
    assert f"4. {third.mention}" in await club.says(third, "league table")


async def test_leaving_asks_first_and_a_leaver_can_be_reinstated(club):
    (*people, leaver), secretary = members(club, 4), club.member("secretary")
    await league(club, [*people, leaver], organiser=secretary)
    assert "You forfeit" in await club.says(leaver, "league leave") and len(open_games(club)) == 2
    await leave(club, leaver)
    await play_round(club, people)
    assert "results void" in await club.says(leaver, "league table")
    assert "not been withdrawn" in await club.says(secretary, "league reinstate", player=club.bob)
    await confirm(club, secretary, "league reinstate", player=leaver)
    await agree(club, leaver)
    await play_out(club, [leaver, *people])
    assert f"{leaver.mention} **4** (2–0–1)" in await club.says(leaver, "league table")


async def test_an_organiser_needs_all_his_rivals_to_reinstate_himself(club):
    people = members(club, 4)
    await league(club, people)
    await leave(club, club.alice)
    _, answer = await confirm(club, club.alice, "league reinstate", player=club.alice)
    assert all(one.mention in answer for one in people[1:])


@pytest.mark.parametrize("format", ["round robin", "knockout"])
@pytest.mark.parametrize("has_left", [False, True])
async def test_a_substitute_takes_over_the_remaining_games(club, format, has_left):
    people, secretary, dan = members(club, 4), club.member("secretary"), club.member("dan")
    await league(club, people, organiser=secretary, format=format)
    place = game_of(club, club.bob)
    await play_turns(club, place, people)
    if has_left:
        await leave(club, club.bob)
        await confirm(club, secretary, "league substitute", player=club.bob, newcomer=dan)
    else:
        await club.slash(secretary, "league substitute", player=club.bob, newcomer=dan)
    assert not club.dms(dan)
    await agree(club, dan)
    assert (game_of(club, dan) == place) != has_left and "Turn" in text_of(club.dms(dan)[0])
    await play_round(club, [dan, *people])
    assert len(await ladder(club)) == (4 if has_left else 2)  # a game that changes hands rates nobody
    await play_out(club, [dan, *people])
    assert champion(club) == dan.id and club.bob.id not in await ladder(club)
    assert club.rows("SELECT DISTINCT how FROM fixtures") == [("played",)]


@pytest.mark.parametrize("size", [3, 4])
async def test_a_latecomer_meets_everyone_once(club, size):
    people, dan = members(club, size), club.member("dan")
    await league(club, people)
    await play_round(club, people)
    assert "/league admit" in await club.says(dan, "league join")
    await club.slash(club.alice, "league admit", player=dan)
    assert "were asked" in text_of(await club.press(club.bob, offering(club, "Agree"), "Agree"))
    await agree(club, dan)
    await play_out(club, [dan, *people])
    assert f"1. {dan.mention} **{2 * size}** ({size}–0–0)" in await club.says(dan, "league table")
    assert club.rows("SELECT max(round) FROM fixtures") == [(3,)]


@pytest.mark.parametrize("format", ["round robin", "knockout"])
async def test_a_round_can_have_its_own_scenario(club, format):
    people, secretary = members(club, 4), club.member("secretary")
    await club.slash(secretary, "league new", name="Winter", scenario="enterprise-halcyon", format=format)
    await club.slash(secretary, "league scenario", round=2, scenario="duel-by-eye")
    for one in people:
        assert "Round 2: **A duel by eye**" in await club.says(one, "league join")
    await club.slash(secretary, "league start")
    assert "yet to open" in await club.says(secretary, "league scenario", round=1, scenario="duel-by-eye")
    await club.wait(days=1, seconds=-1)
    await play_round(club, people)
    assert all(club.posted("A duel by eye", channel_of(club, place)) for place in open_games(club))


async def test_one_who_never_gave_an_order_is_not_champion(club):
    idle, *others = people = members(club, 3)
    await league(club, people)
    while games := open_games(club):
        ((place, seats),) = games.items()
        if idle.id not in seats.values():
            await play_turns(club, place, others)
        await resign(club, [one for one in people if one.id in seats.values()][-1], channel_of(club, place))
    assert champion(club) == club.bob.id and "**4** (2–0–0) gave no orders" in await club.says(
        idle, "league table"
    )


async def test_one_who_has_left_the_server_is_not_champion(club):
    people = members(club, 4)
    await league(club, people)
    for _ in range(2):
        await play_round(club, people)
    place = game_of(club, club.alice)
    await resign(
        club, next(one for one in people[1:] if game_of(club, one) == place), channel_of(club, place)
    )
    club.guild.remove_member(club.alice)
    await play_out(club, people)
    assert champion(club) == club.bob.id and len(club.posted("is the champion")) == 1


async def test_a_result_that_awaited_consent_before_the_upgrade_can_still_be_agreed(tmp_path):
    path = shutil.copy(FIXTURES / "format-2" / "club.db", tmp_path / "club.db")
    with closing(sqlite3.connect(path)) as old, old:
        query = "SELECT fixtures.id, user_id FROM fixtures JOIN members ON members.id = second WHERE state = 'playing'"
        number, user = old.execute(query).fetchone()
        old.execute("UPDATE fixtures SET proposed = 'first', awaited = 2 WHERE id = ?", (number,))
        old.execute("UPDATE leagues SET organiser = (SELECT first FROM fixtures WHERE id = ?)", (number,))
    db = await Database.open(path)
    answer = await db.write(
        proposing.answer, Asking(Caller(user, 1), 1, 1, 0), Action("result-agree", number, detail="first")
    )
    found = await db.read(fixtures.find, number)
    await db.close()
    assert answer == "You have agreed." and found.score == "first"
