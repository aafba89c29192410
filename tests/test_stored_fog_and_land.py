"""What databases 3 to 8 added is still there and can be gone on with, and records of the newer rules replay."""

import gzip
import json
from datetime import UTC, datetime

import pytest

from bot.club.display import standings
from bot.umpire.actions import orders
from bot.umpire.display import briefings
from bot.umpire.model.messages import Message
from bot.umpire.service import kept, tabletop
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import ending, resolution
from rules.base.errors import Refusal
from rules.dice.rolls import commitment
from rules.registry import GAMES
from storage import absences, leagues, outbox, practice
from storage.database import Database
from tests.bot.club import Clock
from tests.released import FIXTURES, REPLAYS, record_of, verdict

FOLDER = FIXTURES / "database-8"
SERVER, TABLE, DRILLED = 1456074443980800017, 1456074443980800020, 1456074443980800021
# The first nine games have ended, in this order. The rest were open when a backup was restored.
RECORDS = [
    f"{rules}-{kind}"
    for kind in ("night-coast", "morale", "fog-forfeit")
    for rules in ("yardarm", "degre", "pratt")
]
IN_FOG, BESIDE_LAND, AWAY, IN_LEAGUE = OPEN = range(10, 14)


def unzipped(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes())


@pytest.fixture
async def umpire(tmp_path):
    (path := tmp_path / "club.db").write_bytes(unzipped("club.db"))
    db = await Database.open(path)
    yield Umpire(db, Clock(datetime(2027, 3, 11, 14, tzinfo=UTC)))
    await db.close()


def say(game, side, text):
    return orders.take(game, next(seat for seat in game.captains() if seat.side == side), text).words


@pytest.mark.parametrize("name", RECORDS)
async def test_a_record_replays_and_its_game_still_gives_it(umpire, name):
    then, game = unzipped(f"{name}.json"), await umpire.load(RECORDS.index(name) + 1)
    assert REPLAYS in verdict(then)
    assert json.loads(record_of(umpire.db, game)) == json.loads(then)


@pytest.mark.parametrize("rules", GAMES)
async def test_each_ending_is_still_what_it_was(umpire, rules):
    coast, forfeit = [
        (await umpire.load(RECORDS.index(f"{rules}-{kind}") + 1)).battle.state.outcome
        for kind in ("night-coast", "fog-forfeit")
    ]
    assert (coast.winner, coast.reason) == ("Red", "objective")
    assert (forfeit.winner, forfeit.reason) == ("Red", "forfeit")


@pytest.mark.parametrize("number", OPEN)
async def test_a_restored_game_plays_on_with_its_new_dice(umpire, number):
    before = await umpire.load(number)
    await umpire.act(number, resolution.resolve)
    await umpire.act(number, ending.cut_short, "")
    record = record_of(umpire.db, await umpire.load(number))
    assert [entry["act"] for entry in json.loads(record)["entries"]][-3:] == ["restore", "turn", "end"]
    assert json.loads(record)["seed"] == before.row.first_seed != before.row.seed
    assert REPLAYS in verdict(record)


async def test_a_contact_keeps_its_letter_its_secret_and_the_order_to_fire_at_it(umpire):
    game = await umpire.load(IN_FOG)
    told = briefings.briefing(game, game.captains()[0]).words
    assert "`fire at Contact A`" in told and "Boreas" not in told and "Cerf" not in told


async def test_a_division_its_orders_and_a_leave_to_run_on_are_kept(umpire):
    game = await umpire.load(BESIDE_LAND)
    red = game.captains()[0]
    assert set(game.divisions(red)["inshore"]) == {"Monarch", "Hind"} and red.ready and red.moves == 3
    await umpire.act(BESIDE_LAND, resolution.resolve)
    assert (await umpire.act(BESIDE_LAND, say, "Red", "inshore: weigh")).count("`weigh`") == 2


async def test_an_absence_and_a_leagues_pause_still_stop_the_clock(umpire):
    away = await umpire.load(AWAY)
    until = datetime(2027, 3, 21, 13, tzinfo=UTC).timestamp()
    assert await umpire.db.read(absences.in_game, AWAY) == {away.captains()[0].user_id: until}
    table = await umpire.db.read(lambda db: standings.standings(db, leagues.find(db, 1)))
    assert "paused" in table.words
    later = Umpire(umpire.db, Clock(datetime(2027, 3, 15, tzinfo=UTC)))
    for number, why in ((AWAY, "away"), (IN_LEAGUE, "league")):
        await later.act(number, resolution.run_due, 0)
        row = (await later.load(number)).row
        assert (row.status, row.stopped_for) == ("running", why)


async def test_a_private_upload_is_still_its_uploaders_alone(umpire):
    uploader, other = (seat.user_id for seat in (await umpire.load(IN_FOG)).seats)
    scenario = await kept.scenario_named(umpire.db, SERVER, "a-stranger-in-the-fog", uploader)
    assert scenario.visibility.kind == "fog"
    with pytest.raises(Refusal, match="has secrets"):
        await kept.scenario_named(umpire.db, SERVER, "a-stranger-in-the-fog", other)


async def test_a_table_keeps_its_scale_and_the_range_measured_by_it(umpire):
    assert "1 in = 20 yd" in (await umpire.db.read(tabletop.show, TABLE)).words
    table, _ = await umpire.db.read(tabletop.current, TABLE)
    assert [action.range for action in table.actions] == ["120 yards"]


async def test_the_next_drill_is_set_beside_the_stored_one(umpire):
    before = await umpire.db.write(practice.keep_drill, DRILLED, 1, 0.5, umpire.now())
    assert before == pytest.approx(0.3, abs=0.001)


async def test_the_unsent_news_of_the_restore_can_be_read(umpire):
    game = await umpire.load(IN_LEAGUE)
    row = await umpire.db.read(outbox.next_for, game.row.channel_id)
    assert commitment(game.row.seed) in Message.model_validate_json(row.message).words
