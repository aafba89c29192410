"""What each release stored must open, whole, in every later one. The fixtures are never regenerated."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.umpire.display import board, briefings
from bot.umpire.model.messages import Message
from bot.umpire.service import archive
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import resolution
from rules.record.verify import read_record, verify
from rules.registry import GAMES
from storage import outbox, winds
from storage.database import Database
from tests.released import FIXTURES, REPLAYS, finish, record_of, verdict

FORMATS = sorted(FIXTURES.glob("format-*"))
RECORDS = sorted([*FIXTURES.glob("format-*/*.json"), *FIXTURES.glob("rules-*/*-*.json.gz")])


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
async def umpire(request, tmp_path):
    db = await Database.open(Path(shutil.copy(request.param / "club.db", tmp_path)))
    opened = Umpire(db, lambda: datetime(2027, 3, 10, 13, tzinfo=UTC))
    opened.folder = request.param
    yield opened
    await db.close()


async def games_that_are(umpire, status):
    """A database's first six games are a finished and a running one of each of the rules."""
    found = await umpire.db.read(
        lambda db: db.execute("SELECT id FROM games WHERE status = ? AND id <= 6", [status]).fetchall()
    )
    games = [await umpire.load(game_id) for (game_id,) in found]
    assert {game.scenario.rules for game in games} >= {"yardarm", "degre", "pratt"}
    return games


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_turn_of_a_finished_record_replays(record):
    assert REPLAYS in verdict(record.read_bytes())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("edition", sorted(FIXTURES.glob("rules-*")), ids=lambda folder: folder.name)
async def test_a_game_in_progress_ends_as_it_would_have_then(edition, game, tmp_path):
    assert await finish(edition, game, tmp_path) == ""


async def test_a_finished_game_gives_the_record_that_it_gave_then_and_its_replay(umpire):
    for game in await games_that_are(umpire, "ended"):
        then = json.loads((umpire.folder / f"{game.scenario.rules}.json").read_bytes())
        assert json.loads(record_of(umpire.db, game)) == then
        frames = (await archive.scenes_for(umpire.db, game.chart().model_copy(update={"kind": "replay"})))()
        assert len(frames) >= game.turn and "over" in board.status(game).text
        assert frames[0].hulls and "Placing" not in frames[0].subtitle


async def test_a_game_in_progress_keeps_its_orders_and_plays_on(umpire):
    for game in await games_that_are(umpire, "running"):
        (seat,) = game.captains()
        given = {order.spelled for order in game.saved_in_force(seat.side)}
        briefing = briefings.briefing(game, seat)
        assert given and all(order in briefing.words for order in given)

        await umpire.act_in_thread(game.row.id, resolution.resolve)
        after = await umpire.load(game.row.id)
        record = record_of(umpire.db, after)
        assert after.turn == game.turn + 1 and read_record(record).entries[-1].act == "turn"
        assert "chain is whole" in list(verify(read_record(record)))[-1]


async def test_unsent_messages_and_a_channels_wind_are_still_there(umpire):
    (address,) = await umpire.db.read(outbox.addresses)
    row = await umpire.db.read(outbox.next_for, address)
    assert "extends" in Message.model_validate_json(row.message).text
    (channel,) = await umpire.db.read(lambda db: db.execute("SELECT channel_id FROM winds").fetchone())
    assert len((await umpire.db.read(winds.find, channel)).deck) == 7
