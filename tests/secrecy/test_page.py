"""Twin games in fog that differ in an unseen ship send the same bytes to the other side's page, and to onlookers."""

import re
from collections import defaultdict
from unittest.mock import patch

import pytest

from tests.bot.web.visiting import club_with_chart
from tests.secrecy.test_fog import first_difference, sink_lurker, start, without_faults  # noqa: F401
from tests.secrecy.twins import DEEDS, FIRE, LURKERS, MOVES, PROBES, SETTINGS

TAPS = (
    {"enemy": "Lurker"},
    {"enemy": "Contact A"},
    {"at": [5000, 0]},
    {"at": [24.5, 3.5]},
    {"ships": ["Lurker"]},
)


async def on_the_page(club, game, lurker):
    (watch, carol), other, notes = await start(club, game, lurker), lurker != "as listed", []
    bob, onlooker, alice = (
        await club.web.player(club.bob),
        club.web.onlooker(),
        await club.web.player(club.alice),
    )

    stamps = defaultdict(lambda: b"%d" % len(stamps))

    def note(what, answer):
        # A stamp hashes the players' ids, which no two servers share, so only its changes are compared.
        body = re.sub(rb'(?<="stamp": ")\w+|(?<=of=)\w+', lambda found: stamps[found[0]], answer.body)
        notes.append((what, f"{answer.status} {body!r}"))

    async def look_round():
        for page in (bob, onlooker):
            for path in (
                "state",
                "state?ships=Badger&ships=Lurker&seat=3",
                "state?turn=0",
                "picture",
                "wait",
            ):
                note(path, await page.get(path))

    await look_round()
    await club.dm(carol, DEEDS[game] if other else "steady")
    await look_round()
    for tap in TAPS:
        note(str(tap), await bob.order(**{"ships": ["Badger"]} | tap))
    note("fire", await bob.order(f"clear\n{FIRE[game]}"))
    await club.turn(club.alice, club.bob, carol)
    for words in PROBES:
        note(words, await bob.order(words))
    await watch.adjust("position", MOVES[game][other])
    if lurker == "moved and hurt":
        sink_lurker(club)
    await look_round()
    await club.turn(club.alice, club.bob, carol)
    await look_round()
    assert len(club.reports()) == 2
    return notes, (await alice.get("state")).json | {"stamp": "", "picture": ""}


@pytest.mark.parametrize("game", SETTINGS)
async def test_an_unseen_ship_changes_no_byte_of_the_page(tmp_path, game):
    told = []
    for lurker in LURKERS:
        with patch("bot.umpire.turns.resolution.stir_salt", lambda *_: "salt"):
            async with club_with_chart(tmp_path / f"{lurker}.sqlite3") as club:
                told.append(await on_the_page(club, game, lurker))
    (expected, to_red), *twins = told
    assert "Contact" in repr(expected) and expected[0][1].startswith("200")
    for found, twin_to_red in twins:
        assert not (difference := first_difference(expected, found)), difference
        assert twin_to_red != to_red  # her own side's page does differ


async def test_by_eye_the_page_gets_discords_raster_and_no_drawing(tmp_path):
    async with club_with_chart(tmp_path / "club.sqlite3", pictures=True) as club:
        await start(club, "pratt by eye", "as listed")
        bob = await club.web.player(club.bob)
        state = (await bob.get("state", ships="Badger")).json
        picture = (await bob.get(state["picture"])).body
        assert picture.startswith(b"\x89PNG") and picture == club.content(
            club.dms(club.bob)[-1].attachments[0]
        )
        assert "chart" not in state and "<svg" not in repr(state)
        assert (await bob.order(ships=["Badger"], at=[4000, 0])).json["refused"]
