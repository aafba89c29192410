"""Play twin games that differ in an unseen ship. The other side and the channel receive the same bytes."""

import json
import logging
import re
from unittest.mock import patch

import pytest

from rules.play.battle import Battle
from rules.record.verify import read_record, verify
from rules.registry import GAMES
from tests.bot.chat.test_secrets import seen
from tests.bot.cli.terminal import weathergage
from tests.bot.club import labels, open_club
from tests.secrecy.twins import DEEDS, FIRE, LURKERS, MOVES, PROBES, SETTINGS, scenario_file

COMMANDS = ("game status", "game chart", "game history", "game record", "games", "club games", "orders")
LOOKING = ("Working", "Details", "In words", "In full", "Zoom", "Previous")


@pytest.fixture(autouse=True)
def without_faults(caplog):
    """A picture that cannot be drawn would be the same in every twin."""
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


class Watch:
    """Note all that reaches Bob, who commands Blue, and Rita, who referees with no seat."""

    def __init__(self, club):
        self.club, self.rita, self.notes = club, club.member("rita"), []

    def note(self, what, found):
        self.notes.append((what, re.sub(r"\d{15,}", "ID", repr(found))))

    async def ask(self, who, command, **options):
        answer = (await self.club.slash(who, command, **options)).response
        self.note(command, seen(self.club, answer))
        return answer

    async def press_all(self, who, message):
        for label in (label for label in LOOKING if label in labels(message)):
            self.note(label, seen(self.club, (await self.club.press(who, message, label)).response))

    def read_messages(self):
        for message in (*self.club.posts(), *self.club.dms(self.club.bob)):
            self.note("message", seen(self.club, message))

    async def look_round(self):
        club = self.club
        self.read_messages()
        await self.press_all(club.bob, club.dms(club.bob)[-1])
        for who in (club.bob, self.rita):
            await self.press_all(who, club.posted("Record `")[-1])
            answers = {command: await self.ask(who, command) for command in COMMANDS}
            await self.press_all(who, answers["game history"])
            await self.ask(who, "game chart", zoom="Lurker")
            for command, option in (("referee adjust", "ship"), ("game chart", "zoom")):
                self.note(command, await who.autocomplete(club.channel, command, option, ""))

    async def adjust(self, what, to):
        await self.ask(self.rita, "referee adjust", what=what, ship="Lurker", to=to, reason="A slip")


def sink_lurker(club):
    ((number, state),) = club.rows(
        "SELECT number, state FROM entries WHERE state NOT NULL ORDER BY number DESC LIMIT 1"
    )
    state = json.loads(state)
    next(ship for ship in state["ships"] if ship["name"] == "Lurker")["fate"] = "sunk"
    club.rows("UPDATE entries SET state = ? WHERE number = ?", json.dumps(state), number)


async def start(club, game, lurker):
    """Alice has Alert and Shadow, and Carol has Lurker alone."""
    watch, carol = Watch(club), club.member("carol")
    opened = await club.slash(
        watch.rita, "game new", file=("twins.toml", scenario_file(game, lurker).encode())
    )
    if "Go on as it stands" in labels(opened.response):
        await club.press(watch.rita, opened.response, "Go on as it stands")
    await watch.ask(club.bob, "game join", side="Blue")
    await club.slash(club.alice, "game join", side="Red", ship="Alert, Shadow")
    await club.slash(carol, "game join", side="Red", ship="Lurker")
    watch.read_messages()
    assert "has started" in await club.says(watch.rita, "game start")
    return watch, carol


async def on_discord(club, game, lurker):
    (watch, carol), other = await start(club, game, lurker), lurker != "as listed"

    async def turn():
        await club.dm(club.bob, FIRE[game] + "\nready")
        await club.turn(club.alice)
        await watch.look_round()
        await club.turn(carol)

    answer = await club.dm(carol, DEEDS[game] if other else "steady")
    assert lurker == "late" or "None of that" not in answer.content, answer.content
    await turn()
    for words in PROBES:
        await club.dm(club.bob, words)
    await watch.adjust("position", MOVES[game][other])
    await watch.adjust("damage", str(1 + other))
    if lurker == "moved and hurt":
        sink_lurker(club)
    await watch.adjust("position", "nowhere")
    await watch.adjust("heading", "NE" if other else "SW")
    await turn()
    assert len(club.reports()) == 2

    # Her captain misses a turn, and then gives up his seat for others to take.
    await watch.ask(watch.rita, "referee resolve")
    await club.slash(carol, "game leave")
    await watch.ask(watch.rita, "game computer", side="Red", ship="Lurker")
    await watch.ask(watch.rita, "referee substitute", ship="Lurker", newcomer=carol)
    await watch.ask(club.bob, "game draw")
    await club.slash(club.alice, "game leave")
    await watch.ask(club.bob, "game draw")
    await watch.ask(club.bob, "game resign")
    watch.read_messages()
    return watch.notes, [seen(club, message) for message in club.dms(club.alice)]


def first_difference(expected, found):
    for (what, one), (_, other) in zip(expected, found, strict=False):
        if one != other:
            at = next((at for at, pair in enumerate(zip(one, other, strict=False)) if len(set(pair)) > 1), 0)
            return what, one[:80], one[max(at - 200, 0) : at + 200], other[max(at - 200, 0) : at + 200]
    return None if len(expected) == len(found) else "There are more messages in one."


@pytest.mark.parametrize("game", SETTINGS)
async def test_an_unseen_ship_changes_nothing_on_discord(tmp_path, game):
    told = []
    for lurker in LURKERS:
        # The salt comes from Discord's ids, which no two servers share.
        with patch("bot.umpire.turns.resolution.stir_salt", lambda *_: "salt"):
            async with open_club(tmp_path / f"{lurker}.sqlite3") as club:
                told.append(await on_discord(club, game, lurker))
    (expected, to_red), *twins = told
    assert "Contact" in repr(expected)
    for found, twin_to_red in twins:
        assert not (difference := first_difference(expected, found)), difference
        assert twin_to_red[0][1] != to_red[0][1]  # her own side's picture does differ


@pytest.mark.parametrize("game", GAMES)
def test_an_unseen_ship_changes_nothing_at_a_terminal(tmp_path, monkeypatch, game):
    # Red's other ships would rightly be steered by what it knows of Lurker.
    commanded = Battle.computer_orders
    monkeypatch.setattr(
        Battle,
        "computer_orders",
        lambda battle, side, *more: commanded(battle, side, *more) if side == "Blue" else [],
    )
    monkeypatch.setattr("bot.chart.animate", lambda frames: b"")
    monkeypatch.setattr("bot.chart.draw", lambda scene: print(scene) or b"")
    monkeypatch.chdir(tmp_path)
    typed = "\n".join([FIRE[game], "ready", *PROBES, FIRE[game], "ready", "words", "quit"])
    told = []
    for lurker in LURKERS:
        (tmp_path / "twins.toml").write_text(scenario_file(game, lurker))
        run = weathergage("play", "twins.toml", "--seed", "1", "--out", "out", "--working", typed=typed)
        played, end, _ = run.out.partition("Practice ended")
        assert end and "Turn 3" in played and weathergage("verify", "out/game.json").code == 0
        told.append([("line", line) for line in played.splitlines()])
    for found in told[1:]:
        assert not (difference := first_difference(told[0], found)), difference


@pytest.mark.parametrize("game", GAMES)
async def test_a_record_opens_its_secrets_at_the_end_and_verifies(tmp_path, game):
    async def record():
        return club.content((await club.slash(club.bob, "game record")).response.attachments[0])

    async with open_club(tmp_path / "club.sqlite3") as club:
        watch, carol = await start(club, game, "late")
        assert "arrives in turn 3" in club.dms(carol)[-1].content
        await watch.adjust("heading", "NE")
        assert "nothing has changed" in club.dms(club.alice)[-1].content
        await club.slash(
            watch.rita, "referee adjust", what="heading", ship="Shadow", to="SW", reason="A slip"
        )
        assert re.search("heading of Shadow to .SW", club.dms(club.alice)[-1].content)
        await club.dm(club.bob, FIRE[game])
        await club.turn(club.alice, club.bob, carol)
        early = await record()
        assert b'"arrives"' not in early and b'"SW"' not in early and b'"purpose"' not in early
        assert "The chain is whole" in list(verify(read_record(early)))[-1]
        assert "only whoever uploaded it" in await club.says(club.bob, "club challenge", scenario="twins")
        await club.press(club.bob, (await club.slash(club.bob, "game resign")).response, "Resign")
        assert club.posted("Blue first sighted the enemy on turn 1, and never identified Lurker")
        whole = await record()
    (path := tmp_path / "game.json").write_bytes(whole)
    assert weathergage("verify", path).code == 0
    # She never arrived, so only the seal can show this.
    path.write_bytes(whole.replace(b'"arrives": 3', b'"arrives": 4'))
    assert weathergage("verify", path).code == 1


@pytest.mark.parametrize("game", GAMES)
async def test_a_side_with_no_ship_at_sea_yet_is_awaited_like_any_other(tmp_path, game):
    late = scenario_file(game, "as listed").replace('name = "Badger"', 'name = "Badger"\narrives = 3')
    async with open_club(tmp_path / "club.sqlite3") as club:
        await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=("late.toml", late.encode()))
        await club.turn(club.alice)
        assert not club.reports()
        await club.press(club.bob, club.dms(club.bob)[-1], "Ready")
        for words in PROBES:
            await club.dm(club.bob, words)
        await club.turn()
        assert "Type orders" in labels(club.dms(club.bob)[-1])
