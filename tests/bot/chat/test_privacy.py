import json

import pytest

from rules.record.verify import read_record, verify
from tests.bot.club import sparring, text_of
from tests.bot.season import forget, league, resign


def on_disk(club):
    return b"".join(path.read_bytes() for path in club.database.parent.glob("club.sqlite3*"))


def traces(club, who):
    return [form for form in (str(who.id).encode(), who.id.to_bytes(8)) if form in on_disk(club)]


async def test_i_get_a_copy_with_nothing_of_my_opponents(club):
    await club.spar()
    await club.dm(club.alice, "port 1")
    await club.dm(club.bob, "starboard 3")
    notice = (await club.slash(club.alice, "privacy")).response
    assert "30 days" in notice.content
    copy = club.content((await club.press(club.alice, notice, "Give me a copy")).response.attachments[0])
    assert json.loads(copy)["unresolved_orders"][0]["spelled"] == "port 1"
    assert b"starboard" not in copy and str(club.bob.id).encode() not in copy


async def test_being_forgotten_leaves_no_trace_and_spoils_nobodys_game(club):
    await club.spar()
    await club.dm(club.bob, "steady")
    await club.wait(hours=24)  # the report names her for having sent no orders
    await club.dm(club.alice, "standing: hold fire")
    assert traces(club, club.alice)

    notice = (await club.slash(club.alice, "privacy")).response
    question = (await club.press(club.alice, notice, "Forget me")).response
    assert "forgotten" in text_of(await club.press(club.alice, question, "Yes, forget me"))
    assert traces(club, club.alice) == []
    assert "two sides" in await club.says(club.alice, "game join", side="Blue")

    await club.turn(club.bob)
    assert len(club.reports()) == 2
    await club.press(club.bob, (await club.slash(club.bob, "game resign")).response, "Resign")
    record = read_record(club.content((await club.slash(club.bob, "game record")).response.attachments[0]))
    assert "every turn replays" in list(verify(record))[-2]
    assert str(club.bob.id) not in record.model_dump_json()


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    await club.slash(club.alice, "wind roll")
    await club.spar(deadline="none")
    other = club.env.create_guild("Another club")
    there, bob_there = other.create_text_channel("deck"), other.add_member(club.bob.user)
    await club.open(seats={"United States": bob_there, "Britain": None}, channel=there, deadline="none")

    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.restart(days=15)
    await club.wait(days=14, hours=23)
    assert b"Badger" in on_disk(club)
    await club.wait(hours=1)
    assert b"Badger" not in on_disk(club) and traces(club, club.alice) == []
    assert not club.rows("SELECT * FROM winds")
    await club.turn(club.bob)
    assert len(club.reports(there)) == 1


async def test_a_server_that_has_the_bot_again_keeps_its_data(club):
    await club.spar(deadline="none")
    club.rows("INSERT INTO departures VALUES (?, ?)", club.guild.id, club.clock.now.timestamp())
    await club.restart(days=10)
    await club.wait(days=60)
    await club.turn()
    assert len(club.reports()) == 1


async def busy_evening(club):
    """Put Alice in every table that can name a person."""
    carol, deck, gunroom = club.member("carol"), *map(club.guild.create_text_channel, ("deck", "gunroom"))
    await club.slash(club.alice, "game new", deck, file=sparring(Red=["Alert", "Arrow"], Blue=["Badger"]))
    for who, side, ship in (
        (club.alice, "Red", "Alert"),
        (carol, "Red", "Arrow"),
        (club.bob, "Blue", "Badger"),
    ):
        await club.slash(who, "game join", deck, side=side, ship=ship)
    await club.slash(club.alice, "game start", deck)
    club.rows("UPDATE players SET dm_closed = 1 WHERE user_id = ?", carol.id)
    await club.dm(club.alice, "signal: kraken")
    await club.dm(club.alice, "suggest: Arrow: port 2")
    await club.slash(club.alice, "game draw", deck)
    await club.slash(carol, "game leave", deck)
    await club.slash(club.bob, "game new", gunroom, scenario="cruiser-duel")
    await club.slash(club.bob, "game keep", gunroom, ship="Harrier", player=club.alice)
    await league(club, [club.alice, club.bob])
    await club.slash(club.bob, "club challenge", opponent=club.alice)


async def test_being_forgotten_reaches_all_that_a_club_stores(club):
    await busy_evening(club)
    await club.press(club.alice, (await club.slash(club.alice, "help")).response, "Play the computer")
    await forget(club, club.alice)
    assert traces(club, club.alice) == [] and b"kraken" not in on_disk(club)


async def test_nothing_is_left_of_a_server_even_of_those_who_had_left_its_games(club):
    await busy_evening(club)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    await club.wait(days=30)
    tables = [name for (name,) in club.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
    assert {name for name in tables if club.rows(f"SELECT * FROM {name}")} == {"settings", "sqlite_sequence"}


@pytest.mark.parametrize("over", [False, True])
async def test_the_names_of_my_divisions_are_forgotten_with_me(club, over):
    await club.open(
        seats={"Red": club.alice, "Blue": club.bob}, file=sparring(Red=["Alert", "Ariel"], Blue=["Badger"])
    )
    await club.dm(club.alice, "division liddell: Alert, Ariel")
    await club.dm(club.alice, "liddell: hold fire")  # which `undo` remembers with the divisions
    if over:
        await resign(club, club.bob, None)
    assert b"liddell" in on_disk(club)
    await forget(club, club.alice)
    assert b"liddell" not in on_disk(club)


async def test_my_copy_has_my_rating_after_each_game(club):
    await club.spar()
    for _ in range(4):
        await club.turn()
    await resign(club, club.bob, None)
    await club.slash(club.alice, "club ladder")
    notice = (await club.slash(club.alice, "privacy")).response
    copy = club.content((await club.press(club.alice, notice, "Give me a copy")).response.attachments[0])
    assert [(one["game"], one["mark"]) for one in json.loads(copy)["rated_games"]] == [(1, "W")]
