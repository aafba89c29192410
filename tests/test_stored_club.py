"""Each kind of thing that format 2 added to the database is still there, and can be gone on with."""

import json
import shutil
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from bot.club.actions import challenges, ladder
from bot.club.display import standings
from bot.club.secretary import Secretary
from bot.umpire.actions import consent
from bot.umpire.model.game import Caller
from bot.umpire.model.messages import Message
from bot.umpire.service import kept, practice, tabletop
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import resolution
from rules.dice.rolls import SeededDice
from rules.record.reading import File, read_parts
from rules.record.verify import read_record
from storage import fixtures, leagues, outbox, players, ratings
from storage.database import Database
from storage.rows import Place
from tests.bot.club import Clock, open_club, text_of
from tests.released import FIXTURES

FOLDER = FIXTURES / "format-2"
SERVER = 1
LOBBY, CLUB_NIGHT, LEAGUE_GAME = 7, 8, 11


@pytest.fixture
async def umpire(tmp_path):
    db = await Database.open(shutil.copy(FOLDER / "club.db", tmp_path / "club.db"))
    yield Umpire(db, Clock())
    await db.close()


async def attend_to(umpire, fixture):
    servers = SimpleNamespace(
        name=AsyncMock(return_value="member"),
        thread=AsyncMock(return_value=800),
        deliver=AsyncMock(),
        is_deleted=AsyncMock(return_value=False),
    )
    await Secretary(umpire, servers).run_due(fixture)


async def test_results_still_rate_their_players(umpire):
    await ladder.catch_up(umpire.db)
    found = await umpire.db.read(ratings.of_guild, SERVER, ratings.ALL_GAMES)
    records = {user: (one.won, one.lost) for user, one in found.items()}
    assert records == {101: (3, 0), 102: (0, 3), 113: (1, 0), 114: (0, 1)}


async def test_an_open_challenge_is_accepted_and_gets_its_game(umpire):
    (offer,) = await umpire.db.read(fixtures.offered, SERVER)
    asking = challenges.Asking(Caller(102, 20_000), SERVER, offer.channel_id, umpire.now())
    await attend_to(umpire, await umpire.db.write(challenges.accept, asking, offer.id))
    game = await umpire.load(await umpire.game_in(800))
    assert offer.legs == 2 and game.scenario.title == "Two brigs"
    assert {seat.user_id for seat in game.seats} == {101, 102}


async def test_a_league_under_way_keeps_its_score_and_goes_on_to_its_next_round(umpire):
    game = await umpire.load(LEAGUE_GAME)
    await umpire.act(LEAGUE_GAME, consent.resign, Caller(112, 20_000), game.action("resign"))
    await attend_to(umpire, game.row.fixture)
    table = await umpire.db.read(lambda db: standings.standings(db, leagues.find(db, 1)))
    assert (
        "Round 3 of 3" in table.words
        and "<@113> **2** (1–0–0)" in table.words
        and "<@114> **2** (1–0–1)" in table.words
    )


async def test_a_real_table_goes_on_and_its_entries_can_be_taken_back(umpire):
    db, place = umpire.db, Place(512, SERVER, None, umpire.now())
    _, last = await db.read(tabletop.current, place.channel_id)
    await db.write(tabletop.next_turn, place, SeededDice("later"), last)
    assert "**Boreas**: 5 of 150 men lost" in (await db.read(tabletop.show, place.channel_id)).words
    taken_back = [(await db.write(tabletop.undo, place.channel_id)).words for _ in range(3)]
    assert "Boreas's fire at Amazon" in taken_back[1] and "Amazon's fire at Boreas" in taken_back[2]


async def test_a_kept_scenario_is_found_by_its_name(umpire):
    scenario = await kept.scenario_named(umpire.db, SERVER, "a-club-night")
    assert scenario.side_of == {"Amazon": "Red", "Cygnet": "Red", "Boreas": "Blue"}


async def test_a_kept_seat_goes_to_its_player(umpire):
    await umpire.act(LOBBY, consent.join, Caller(107, 20_000), "Red", None)
    assert [(seat.user_id, seat.ships) for seat in (await umpire.load(LOBBY)).seats] == [(107, ["Cygnet"])]


async def test_a_held_signal_and_players_settings_are_kept(umpire):
    (row,) = await umpire.db.read(outbox.held_signals, CLUB_NIGHT, 109)
    assert "Engage more closely" in Message.model_validate_json(row.message).text
    assert (await umpire.db.read(players.find, 109)).in_words
    assert not (await umpire.db.read(players.find, 110)).signals


async def test_a_practice_game_plays_on(umpire):
    game = await practice.latest(umpire, 111)
    await umpire.act(game.row.id, resolution.resolve)
    assert game.practice and (game.turn, (await umpire.load(game.row.id)).turn) == (2, 3)


def test_the_parts_of_a_record_make_the_whole():
    with ExitStack() as stack:
        files = [File(path.name, stack.enter_context(path.open("rb"))) for path in FOLDER.glob("parts/*")]
        head, entries = read_parts(files)
        whole = read_record((FOLDER / "pratt.json").read_bytes())
        assert len(files) == 3 and (head.hash, list(entries)) == (whole.hash, whole.entries)


async def test_queued_layouts_are_sent_and_a_queried_upload_opens(tmp_path):
    async with open_club(tmp_path / "new.db") as club:
        club.database = shutil.copy(FOLDER / "club.db", tmp_path / "club.db")
        assert club.rows("SELECT DISTINCT game FROM entries WHERE typeof(state) = 'blob'") == [(3,), (6,)]
        # The simulated server has ids of its own.
        club.rows("UPDATE outbox SET address = ? WHERE blocked = 0", club.channel.id)
        club.rows("UPDATE held_uploads SET user_id = ?, channel_id = ?", club.alice.id, club.channel.id)
        query = {"text": "Queried", "buttons": [["Go on", ["as-it-stands", 0, 0, 0, "4242"], "primary"]]}
        club.rows(
            "INSERT INTO outbox (address, private, letter, nonce) VALUES (?, 0, ?, 'n')",
            club.channel.id,
            json.dumps(query),
        )
        await club.restart()
        await club.wait()
        layouts = [one for one in club.posts() if one.flags.components_v2]
        report, table = (one.components[0].items[0].description for one in layouts)
        assert "Amazon" in report and table.startswith("The table of Winter")
        opened = await club.press(club.alice, club.posted("Queried")[0], "Go on")
        assert "**Four cruisers** is open" in text_of(opened)
