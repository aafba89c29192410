"""Moves that a player does not order one by one: those that he runs on through, and those that he misses."""

import json

import pytest

from bot.umpire.display.room import LONGEST_BRIEFING, LONGEST_REPORT, room_taken
from rules.base.errors import NotUnderstood
from rules.play.absence import out_of_harm
from rules.play.battle import refight
from rules.reader.running_on import as_ready, moves_allowed
from rules.scenario.catalogue import built_in
from storage.entries import unpacked
from tests.bot.cli.terminal import weathergage
from tests.bot.club import sparring

FOG = '[visibility]\nkind = "fog"\nrange = 100'


async def far_apart(club, yards=5000, more="", blue="bob"):
    name, text = sparring()
    file = name, text.replace(b"[40, 0]", f"[{yards}, 0]".encode()) + f"\n{more}".encode()
    await club.open(seats={"Red": club.alice, "Blue": blue and club.bob}, file=file)


async def both(club, alice="run on", bob="run on"):
    await club.dm(club.alice, alice)
    await club.dm(club.bob, bob)


def recorded(club):
    rows = club.rows("SELECT document FROM entries WHERE act = 'turn' ORDER BY number")
    return [json.loads(unpacked(document))["orders"] for (document,) in rows]


def moves(club):
    return len(recorded(club))


@pytest.mark.parametrize(
    ("text", "plain", "allowed"),
    [
        ("Run on!", "ready!", 5),
        ("port 2, run on 3", "port 2, ready", 3),
        ("port 2 and run on for two turns\n", "port 2 and ready\n", 2),
        ("run on a broad reach, ready", "run on a broad reach, ready", 1),
    ],
)
def test_the_ways_to_say_it(text, plain, allowed):
    assert (as_ready(text), moves_allowed(text)) == (plain, allowed)


@pytest.mark.parametrize("number", ["0", "6", "-1", "2.5", "ten", "9" * 400])
def test_a_number_out_of_range_is_refused(number):
    with pytest.raises(NotUnderstood, match="1 to 5 moves"):
        moves_allowed(f"run on {number}")


async def test_five_moves_have_one_report_one_picture_and_an_entry_each(club):
    await far_apart(club)
    await club.press(club.alice, club.dms(club.alice)[-1], "Run on")
    await club.restart()
    await club.dm(club.bob, "run on")
    (report,) = club.posted("**Turns 1 to 5")
    assert moves(club) == 5 and not club.reports()
    assert club.content(*report.attachments).count(b"style='sailed'") == 10
    working = await club.working(report)
    assert all(f"Turn {turn}" in working for turn in range(1, 6))
    assert "Ran on through turns 1 to 5." in club.dms(club.alice)[-1].content


@pytest.mark.parametrize(
    ("said", "played"), [("run on 3", 3), ("ready", 1), ("don't run on", 0), ("run on?", 0)]
)
async def test_the_shortest_leave_counts(club, said, played):
    await far_apart(club)
    await both(club, bob=said)
    assert moves(club) == played


async def test_ready_takes_back_the_leave_and_a_deadline_plays_one_move(club):
    await far_apart(club)
    await club.dm(club.alice, "run on")
    await both(club, alice="ready")
    await club.dm(club.alice, "run on")
    await club.dm(club.bob, "port 1")
    await club.wait(hours=25)
    assert moves(club) == 2


async def test_an_intent_holds_through_the_run_and_no_longer_but_a_turn_is_made_once(club):
    await far_apart(club)
    await both(club, "close with Badger, run on", "port 1, run on")
    assert [{order["ship"] for order in move} for move in recorded(club)] == [
        {"Alert", "Badger"},
        *[{"Alert"}] * 4,
    ]
    assert not club.saved()
    assert "close with Badger" in (await club.dm(club.alice, "same again")).content


async def test_the_computer_agrees_and_the_first_shot_stops_it(club):
    await far_apart(club, 40, blue=None)
    await club.dm(club.alice, "run on")
    assert moves(club) == 1 and "first shot" in club.dms(club.alice)[-1].content


async def test_a_sighting_stops_it_and_the_channel_is_not_told_why(club):
    await far_apart(club, 250, FOG)
    await both(club, "steer E, run on", "steer W, run on")
    assert moves(club) < 5 and "a ship is sighted" in club.dms(club.alice)[-1].content
    assert not club.posted("sighted")


async def test_in_fog_the_enemys_news_reads_like_his_shorter_leave(club):
    await far_apart(club, more=FOG)
    await both(club, bob="go to 5000 east 300 south, run on")
    played, by_news = moves(club), club.dms(club.alice)[-1].content
    assert 1 < played < 5 and "Arrived" in club.dms(club.bob)[-1].content
    await both(club, bob=f"run on {played}")
    for told in (by_news, club.dms(club.alice)[-1].content):
        assert "and stopped: another player wanted the helm.\n" in told


async def test_a_run_is_one_turn_of_orders_unless_the_battle_is_fought_out(club):
    name, text = sparring()
    file = name, text.replace(b"[40, 0]", b"[5000, 0]").replace(b"limit = 200", b"limit = 6")
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=file)
    await both(club)
    assert club.rows("SELECT turns, missed FROM parts") == [(1, 0)] * 2
    await both(club)
    assert club.rows("SELECT turns, missed FROM parts") == [(6, 0)] * 2


@pytest.mark.parametrize(
    "scenario", ["three-a-side", "line-ahead", "dogger-bank", "duel-by-eye", "middle-watch"]
)
def test_a_game_at_a_terminal_keeps_its_lengths_and_its_record_verifies(scenario, tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chart.animate", lambda frames: b"")
    monkeypatch.setattr("bot.chart.draw", lambda scene: b"")
    shown = []

    async def show(self, message, turn):
        if message.opens:
            shown.append((message.picture.kind, room_taken(message.words), message.picture.moves))
            assert await self._renderer.pictures(message)

    monkeypatch.setattr("bot.cli.play.Terminal._show", show)
    assert weathergage("play", scenario, "--seed", "1", "--out", tmp_path, typed="run on\n" * 5).code == 0
    assert max(played for *_, played in shown) > 1
    assert all(
        size <= {"chart": LONGEST_REPORT, "preview": LONGEST_BRIEFING}[kind] for kind, size, _ in shown
    )
    assert weathergage("verify", tmp_path / "game.json").code == 0


@pytest.mark.parametrize(
    ("yards", "said", "steered"), [(40, "", True), (5000, "", False), (40, "ready", False)]
)
async def test_only_a_threatened_ship_with_no_word_from_her_captain_is_steered(club, yards, said, steered):
    await far_apart(club, yards)
    await club.turn(club.alice)
    await (club.dm(club.bob, said) if said else club.wait(hours=25))
    (orders,) = recorded(club)
    assert {order["ship"] for order in orders} == ({"Badger"} if steered else set())
    assert "run from" not in str(orders)
    assert ("steered Badger away from harm" in club.dms(club.bob)[-1].content) == steered
    assert club.rows("SELECT sum(missed) FROM parts") == [(not said,)]


@pytest.mark.parametrize(
    "name", ["boarders-away", "gull-island", "cruiser-duel", "duel-by-eye", "first-narvik"]
)
def test_the_umpire_gives_an_absent_captain_only_a_helm(name):
    scenario = built_in(name)
    side = scenario.side_names[0]
    kinds = {
        order.kind
        for battle in refight(scenario, "absent")
        for order in out_of_harm(battle, side, battle.fighting(side), "absent")
    }
    assert {"helm"} <= kinds <= {"helm", "speed"}


async def test_a_game_from_before_the_rule_holds_an_absent_captains_course(club):
    await far_apart(club, 40)
    await club.env.bot.umpire.db.write(lambda db: db.execute("UPDATE games SET steers_absent = 0").rowcount)
    await club.turn(club.alice)
    await club.wait(hours=25)
    assert recorded(club) == [[]]
