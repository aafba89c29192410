import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.club.scoring import rating
from storage import ratings, results
from storage.database import Database
from tests.bot.club import sparring, text_of
from tests.bot.season import challenge, confirm, forget, ladder, offering, play_turns, resign
from tests.released import FIXTURES


async def test_results_make_a_ladder_and_a_record_that_outlast_being_forgotten(club):
    carol = club.member("carol")
    for loser, accepter in ((club.bob, club.bob), (club.alice, carol)):
        thread = await challenge(club, accepter=accepter)
        await play_turns(club, thread.id, [club.alice, accepter], 3)
        await resign(club, loser, thread)
    before = await ladder(club)
    assert [(user, record) for user, (_, record) in before.items()] == [
        (carol.id, "1–0–0"), (club.alice.id, "1–0–1"), (club.bob.id, "0–0–1")
    ]  # fmt: skip
    assert await ladder(club, game="yardarm") == before and not await ladder(club, game="pratt")
    shown = await club.says(club.bob, "club member", player=club.alice)
    assert "place 2 of 3" in shown and "form W L" in shown and f"{club.bob.mention} 1–0–0" in shown

    copy = await club.press(club.alice, (await club.slash(club.alice, "privacy")).response, "Give me a copy")
    held = json.loads(club.content(copy.response.attachments[0]))
    assert len(held["results"]) == len(held["fixtures"]) == 2 and str(club.bob.id) not in str(held["results"])
    await forget(club, club.alice)
    del before[club.alice.id]
    assert await ladder(club) == before and "a former member 1–0–0" in await club.says(carol, "club member")

    elsewhere = club.env.create_guild("Another club")
    stranger, channel = elsewhere.add_member(carol.user), elsewhere.create_text_channel("a")
    assert "Nobody is rated" in await club.says(stranger, "club ladder", channel)
    assert "no game" in await club.says(stranger, "club member", channel)


async def test_games_that_prove_nothing_are_listed_but_not_rated(club):
    await club.open(seats={"Red": club.alice, "Blue": None}, file=sparring())
    await resign(club, club.alice)
    await club.open(seats={"Red": club.alice, "Blue": club.alice}, file=sparring())
    await resign(club, club.alice)
    carol = club.member("carol")
    await club.spar(referee=carol)
    await club.press(carol, (await club.slash(carol, "referee end")).response, "End the game")
    assert not await ladder(club) and (await club.says(club.alice, "club member")).count("not rated") == 3


async def test_leaving_is_a_loss_though_the_side_goes_on_to_win(club):
    carol = club.member("carol")
    await club.spar()
    await club.slash(club.alice, "game leave")
    await club.slash(carol, "game join", side="Red")
    await resign(club, club.bob)
    assert {user: record for user, (_, record) in (await ladder(club)).items()} == {
        club.bob.id: "1–0–0", club.alice.id: "0–0–1"
    }  # fmt: skip
    assert "Won against" in await club.says(carol, "club member")


async def test_the_winner_on_par_is_the_one_that_counts(club):
    name, text = sparring()
    par = b"\n[par]\nmargin = { Red = 20, Blue = -20 }"
    file = name, text.replace(b"turn_limit = 200", b"turn_limit = 1") + par
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=file)
    await club.turn()
    assert club.posted("A draw") and (await ladder(club))[club.bob.id][1] == "1–0–0"


@pytest.mark.faults
async def test_a_game_whose_result_cannot_be_written_does_not_end(club):
    await club.spar()
    club.rows("CREATE TRIGGER no BEFORE INSERT ON results BEGIN SELECT RAISE(ABORT, 'no'); END")
    await resign(club, club.alice)
    assert club.rows("SELECT status FROM games") == [("running",)]


async def test_a_members_plot_has_words_for_those_who_cannot_see_it(club):
    await resign(club, club.bob, await challenge(club))
    shown = (await club.slash(club.alice, "club member")).response
    picture = shown.message.components[0].items[0]
    assert picture.description.startswith("The rating of alice over 1 game") and "Rating" in text_of(shown)


async def test_the_migration_gives_finished_games_their_results_where_the_seats_still_tell(tmp_path):
    path = tmp_path / "club.db"
    shutil.copy(FIXTURES / "format-1" / "club.db", path)
    # Its games were all against the computer. In this copy the second had two players, and the third was left.
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE seats SET user_id = 7 WHERE game = 2 AND side = 'Blue'")
        old.execute("UPDATE seats SET user_id = NULL, offered = 1 WHERE game = 3")
    db = await Database.open(path)
    found = [one for game in (1, 2, 3) if (one := await db.read(results.of_game, game))]
    await db.close()
    assert [(one.game, one.rules, one.winner) for one in found] == [
        (1, "yardarm", "United States"),
        (2, "degre", "Red"),
    ]
    assert [(one.part.user_id == 7, one.mark) for one in rating.showings(found[1])] == [
        (False, "W"),
        (True, "L"),
    ]


async def test_giving_all_my_ships_to_the_computer_is_leaving_even_if_my_side_wins(club):
    carol = club.member("carol")
    await club.slash(club.bob, "game new", file=sparring(Red=["Alert", "Arrow"], Blue=["Badger"]))
    for who, side, ship in (
        (club.alice, "Red", "Alert"),
        (carol, "Red", "Arrow"),
        (club.bob, "Blue", "Badger"),
    ):
        await club.slash(who, "game join", side=side, ship=ship)
    await club.slash(club.bob, "game start")
    await club.slash(carol, "game computer", side="Red", ship="Arrow")
    await resign(club, club.bob)
    standing = await ladder(club)
    assert (standing[club.alice.id][1], standing[carol.id][1]) == ("1–0–0", "0–0–1")


async def turns(club, number, *players):
    for _ in range(number):
        await club.turn(*players)


@pytest.mark.parametrize("played", [0, 3])
async def test_a_referee_cannot_give_a_loss_by_unseating_a_player(club, played):
    carol = club.member("carol")
    await club.spar(referee=carol)
    await turns(club, played)
    await club.slash(carol, "referee substitute", player=club.bob)
    await confirm(club, carol, "referee end", "End the game")
    assert not await ladder(club)


@pytest.mark.parametrize("ruling", ["adjust", "resolve"])
async def test_nor_by_altering_the_game_or_playing_it_without_him(club, ruling):
    carol = club.member("carol")
    await club.spar(referee=carol)
    await turns(club, 1)
    for _ in range(3):
        await club.dm(club.alice, "ready")
        if ruling == "adjust":
            await club.slash(carol, "referee adjust", what="damage", ship="Badger", to="20", reason="none")
            await club.turn()
        else:
            await club.slash(carol, "referee resolve")
    await resign(club, club.bob)
    assert not await ladder(club)


@pytest.mark.parametrize("wakes", [False, True])
async def test_a_game_that_began_without_his_knowing_is_not_rated(club, wakes):
    await club.spar(deadline="1m")
    for _ in range(4):
        await club.dm(club.alice, "ready")
        await club.wait(minutes=1)
    if wakes:
        await club.slash(club.bob, "game leave")
    await confirm(club, club.alice, "referee end", "End the game")
    assert club.rows("SELECT reason FROM results") == [("referee",)] and not await ladder(club)


async def test_leaving_a_game_to_the_computer_and_coming_back_gains_nothing(club):
    await club.spar()
    await turns(club, 3)
    await club.slash(club.alice, "game leave")
    await turns(club, 4, club.bob)
    await club.press(club.alice, offering(club, "Take the seat"), "Take the seat")
    await turns(club, 1)
    await resign(club, club.bob)
    assert (await ladder(club))[club.alice.id][0] == rating.NEWCOMER


async def test_one_who_has_left_the_server_leaves_the_ladder_until_he_is_back(club):
    await club.spar()
    await turns(club, 3)
    await resign(club, club.bob)
    before = await ladder(club)
    assert list(before) == [club.alice.id, club.bob.id] and before[club.alice.id][0] > rating.NEWCOMER
    assert "(1–0–0) provisional" in await club.says(club.bob, "club ladder")
    club.guild.remove_member(club.alice)
    assert list(await ladder(club)) == [club.bob.id] and "place 1 of 1" in await club.says(
        club.bob, "club member"
    )
    club.guild.add_member(club.alice.user)
    assert await ladder(club) == before


async def test_the_ladder_is_shown_without_reading_its_results_and_is_the_same_when_worked_out_again(club):
    await club.spar()
    await turns(club, 3)
    await resign(club, club.bob)
    before, statements = await ladder(club), []
    db = club.env.bot.umpire.db
    await db.read(lambda connection: connection.set_trace_callback(statements.append))
    assert await ladder(club) == before and not [one for one in statements if "parts" in one]
    await db.write(ratings.mark_stale, club.guild.id)
    assert await ladder(club) == before and [one for one in statements if "parts" in one]
