"""`/table`, as players at a real table use it, with the bot in the channel or not."""

import io
from itertools import islice

import pytest
from PIL import PdfParser

from bot import chart
from bot.umpire.service import tabletop
from rules.dice.rolls import SeededDice
from rules.play.battle import Battle, refight
from rules.play.tabletop import laid_with
from rules.scenario.catalogue import built_in
from rules.scenario.loading import load_scenario
from tests.bot.club import DUEL, labels, sparring, text_of
from tests.loaded_dice import LoadedDice
from tests.reported import actions_in, totals

PRINT_CARDS = chart.print_cards


@pytest.fixture(autouse=True)
def _cards_as_text(monkeypatch):
    monkeypatch.setattr("bot.chart.print_cards", lambda cards: repr(cards).encode())


@pytest.fixture
def use_dice(monkeypatch):
    return lambda dice: monkeypatch.setattr("bot.chat.interactions.tabletop.DICE", dice)


async def on_table(club):
    return await club.env.bot.umpire.db.read(tabletop.find, club.channel.id)


async def load(club, scenario=DUEL, **options):
    return (await club.slash(club.alice, "table load", scenario=scenario, **options)).response


async def fire(club, ship, target, far, **more):
    return await club.says(club.alice, "table fire", ship=ship, target=target, range=far, **more)


async def send_form(club, message, label, **fields):
    return (await club.alice.submit_modal(await club.press(club.alice, message, label), fields)).response


def six_turns():
    """A game between two brigs at a range that is disputed, each turn with a fresh copy of its dice."""
    name, text = sparring()
    file = name, text.replace(b"lb = 10", b"lb = 600").replace(b"[40, 0]", b"[62, 0]")
    battle, turns = Battle.start(load_scenario(file[1], name), SeededDice("six")), []
    for turn in range(1, 7):
        battle = battle.resolve([], SeededDice("six", turn=turn))
        turns.append((battle.state, SeededDice("six", turn=turn)))
    return file, turns


@pytest.mark.parametrize("way", ["commands", "forms"])
async def test_six_turns_of_a_duel_come_to_a_games_totals(club, use_dice, way):
    file, turns = six_turns()
    message = (await club.slash(club.alice, "table load", file=file)).response
    for number, (state, dice) in enumerate(turns, 1):
        use_dice(dice)
        first, second = actions_in(state)
        if way == "forms":
            assert first.range == second.range
            message = await send_form(club, message, "Exchange", range=first.range)
        else:
            for action in (first, second):
                await fire(club, action.ship, action.target, action.range)
        table = await on_table(club)
        assert (table.turn, totals(table.ships.values())) == (number, totals(state.ships))
        if number == 3:
            await club.restart()
    rolled = {roll.purpose for _, dice in turns for roll in dice.rolls}
    assert rolled >= {"range dispute", "broadside", "critical hit"}


async def test_a_pratt_exchange_comes_to_a_games_totals(club, use_dice):
    scenario, hitters = built_in("cruiser-duel").with_options("magazines"), set()
    await load(club, "cruiser-duel", options="magazines")
    for battle in islice(refight(scenario, "1"), 1, None):
        use_dice(SeededDice("1", turn=battle.state.turn - 1))
        for number, action in enumerate(actions_in(battle.state)):
            hitters.add(action.ship)
            await club.slash(
                club.alice,
                "table hit",
                **action.model_dump(include={"ship", "target", "hits", "range"}),
                aspect="deck" if "deck" in action.marks else "belt",
                weapon=next((mark for mark in action.marks if mark != "deck"), "main"),
                turrets=" ".join(action.turrets),
                turn="same" if number else "next",
            )
        assert totals((await on_table(club)).ships.values()) == totals(battle.state.ships)
        if len(hitters) == 2:
            return
    pytest.fail("only one ship hit")


async def test_pratts_hits_by_form_tell_penetration_and_what_is_left(club, use_dice):
    board = await load(club, "river-plate", options="magazines")
    pair = {"ship": ["Admiral Graf Spee"], "target": ["Exeter"]}
    told = await send_form(club, board, "Hits", **pair, hits="2", range="12,000 yd")
    assert "3″ belt is pierced" in text_of(told)
    assert "26 knots, 5 main guns" in text_of(told)
    assert "cannot have hit" in text_of(await send_form(club, told, "Hits", **pair, hits="99", range="9000"))
    use_dice(LoadedDice({"magazine of X turret": [1]}))
    assert "Exeter sinks" in text_of(await send_form(club, told, "Hits", **pair, hits="1 x", range="9k"))
    reply = {"ship": "Exeter", "target": "Graf", "hits": 1, "range": "9000"}
    asked = (await club.slash(club.bob, "table hit", **reply)).response
    assert "Exeter hits" in text_of(await club.press(club.bob, asked, "Still turn 2"))
    await club.slash(club.bob, "table hit", ship="Graf", target="Ajax", hits=1, range="9000", turn="next")
    assert "out of the fight" in await club.says(club.bob, "table hit", **reply)


async def test_a_ship_that_strikes_may_reply_and_then_fires_no_more(club, use_dice):
    await load(club)
    use_dice(LoadedDice({"broadside": [6] * 4 + [1] * 2, "critical hit": [1] * 20, "surrender": [1]}))
    await fire(club, "ent", "hal", "Pistol Shot")
    told = await fire(club, "ent", "hal", "pistol")
    assert "Halcyon strikes" in told
    assert "Halcyon may still fire this turn" in told
    assert "Halcyon hits Enterprise" in await fire(club, "hal", "ent", "20")
    assert "Halcyon was out of the fight" in await fire(club, "hal", "ent", "20")


async def test_undo_takes_back_each_kind_of_entry_and_says_so(club):
    await load(club)
    loaded = await on_table(club)
    await fire(club, "ent", "hal", "20")
    fought = await on_table(club)
    await load(club, "squadrons")
    await club.slash(club.bob, "table clear")
    assert "has no ships" in await club.says(club.bob, "table show")
    assert "clearing the table" in await club.says(club.bob, "table undo")
    assert "loading Squadrons" in await club.says(club.bob, "table undo")
    assert (await on_table(club)).model_dump() == fought.model_dump()
    assert "Enterprise's fire at Halcyon, in turn 1" in await club.says(club.bob, "table undo")
    assert (await on_table(club)).model_dump() == loaded.model_dump()
    assert "bare" in await club.says(club.bob, "table undo")
    assert "nothing to take back" in await club.says(club.bob, "table undo")


async def test_what_both_players_press_is_done_once(club):
    board = await load(club)
    hers, his = [await club.press(who, board, "Exchange") for who in (club.alice, club.bob)]
    told = (await club.alice.submit_modal(hers, {"range": "20", "second": ["holds"]})).response
    assert "has changed" in text_of(await club.bob.submit_modal(his, {"range": "20"}))
    assert [action.ship for action in (await on_table(club)).actions] == ["Enterprise"]
    assert "Taken back" in text_of(await club.press(club.alice, told, "Undo"))
    assert "has changed" in text_of(await club.press(club.bob, told, "Undo"))


async def test_ships_are_added_by_name_or_by_their_figures(club):
    brig = {"nation": "FR", "tons": 300.0, "crew": 90, "guns": "long", "broadside_lb": 80.0}
    assert "from `" in await club.says(club.alice, "table add", name="Shannon", options="boarding")
    assert "`crew` should be" in await club.says(club.alice, "table add", name="Lynx", **brig | {"crew": 0})
    board = (await club.slash(club.alice, "table add", name="**Lynx** @everyone", **brig)).response
    assert r"\*\*Lynx\*\* @" + "\u200beveryone" in text_of(board)
    assert "Board" in labels(board)
    assert "already has" in await club.says(club.alice, "table add", name="shannon")
    assert "grapples" in await club.says(club.bob, "table board", ship="sh", target="ly", step="grapple-both")
    assert "A side's name" in await club.says(club.alice, "table add", name="Boxer", side="?!")
    cards = (await club.press(club.bob, board, "Ship cards")).response
    assert b"Lynx" in club.content(cards.attachments[0])


async def test_a_slip_is_refused_privately_and_changes_nothing(club):
    await load(club)
    shot = {"ship": "ent", "target": "hal", "range": "40"}
    for command, slip, cause in [
        ("fire", {"ship": "Victory"}, "is not on this table"),
        ("fire", {"target": "ent"}, "her own target"),
        ("fire", {"range": "close"}, "Give the range in yards"),
        ("fire", {"range": "900"}, "No gun reaches"),
        ("fire", {"high": True}, "no `high`"),
        ("hit", {"hits": 1}, "use `/table fire`"),
    ]:
        answer = await club.slash(club.alice, f"table {command}", **shot | slip)
        assert cause in text_of(answer)
        assert answer.response.ephemeral
    assert not (await on_table(club)).actions


async def test_damage_takes_a_name(club):
    told = await club.says(
        club.alice, "damage", tons=298.0, crew=94, nation="GB", damage=20.0, name="Halcyon"
    )
    assert "Halcyon has lost" in told


def test_cards_print_with_penetration_by_range():
    cards = laid_with(built_in("river-plate")).cards()
    assert [row[0] for row in cards[0].grids[0].rows] == ["Yards", "Belt", "Deck"]
    assert len(PdfParser.PdfParser(f=io.BytesIO(PRINT_CARDS(cards[:3])), mode="rb").pages) == 2


async def test_only_what_needs_no_bot_in_the_channel_can_be_installed_by_a_user(club):
    tree = club.env.bot.tree

    def anywhere():
        commands = [command.to_dict(tree) for command in tree.get_commands()]
        assert all((1 in one["integration_types"]) == (2 in one["contexts"]) for one in commands)
        return {one["name"] for one in commands if 1 in one["integration_types"]}

    assert anywhere() == {"roll", "wind", "dispute", "damage", "points", "rules", "table", "privacy"}
    club.env.bot.application._integration_types_config = {"0": {}}  # the host has left User Install off
    await tree.register(club.env.bot.umpire.db)
    assert not anywhere()


@pytest.mark.parametrize("where", ["server", "group"])
async def test_where_the_bot_is_a_guest_it_has_not_left_but_what_it_keeps_expires(club, monkeypatch, where):
    parsers = club.env.bot._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def as_guest(data):
        data["authorizing_integration_owners"] = {"1": str(club.alice.id)}
        if where == "server":
            data["guild_id"] = "4242"
        else:
            data |= {"context": 2, "user": data.pop("member")["user"]}
            del data["guild_id"], data["channel"]
        parse(data)

    monkeypatch.setitem(parsers, "INTERACTION_CREATE", as_guest)
    await load(club)
    await club.slash(club.alice, "wind roll")
    assert "Enterprise hits" in await fire(club, "ent", "hal", "20")
    owners = (
        "SELECT guild_id, user_id FROM winds UNION ALL SELECT DISTINCT guild_id, user_id FROM table_entries"
    )
    await club.restart()
    await club.wait(days=89)
    assert not club.rows("SELECT * FROM departures UNION ALL SELECT 1, 1 FROM outbox")
    assert club.rows(owners) == [(None, None)] * 2
    await club.wait(days=1)
    assert not club.rows(owners)


async def test_the_table_of_a_dm_is_in_his_copy_and_is_forgotten(club):
    await club.alice.user.slash("table load", scenario=DUEL)
    notice = (await club.slash(club.alice, "privacy")).response
    copy = (await club.press(club.alice, notice, "Give me a copy")).response
    assert b"Halcyon" in club.content(copy.attachments[0])
    asked = (await club.press(club.alice, notice, "Forget me")).response
    await club.press(club.alice, asked, "Yes, forget me")
    assert not club.rows("SELECT * FROM table_entries")
