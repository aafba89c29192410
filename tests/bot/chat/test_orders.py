import pytest

from bot.sharing import throttle
from tests.bot.club import labels, sparring, text_of


async def test_a_stranger_is_told_what_to_do_and_nothing_of_him_is_stored(club):
    assert "/game new" in text_of(await club.dm(club.alice, "hello?"))
    assert not club.rows("SELECT * FROM players") and not club.rows("SELECT * FROM deliveries")


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ("hold fire, splice the mainbrace", "Not understood"),
        ("hold fire, port 16", "Against the rules"),
        ("🙂", "Not"),
    ],
)
async def test_a_mistake_refuses_the_whole_message_and_leaves_saved_orders(club, text, heading):
    await club.spar()
    await club.dm(club.alice, "starboard 2")
    reply = text_of(await club.dm(club.alice, f"{text}\nready" if "," in text else text))
    assert heading in reply and "saved orders stand" in reply
    assert club.saved() == [("Alert", "now", "starboard 2")]
    assert "Ready:" not in club.posts()[-1].content


async def test_an_order_replaces_only_its_kind_and_can_be_changed_after_ready(club):
    await club.spar()
    await club.dm(club.alice, "starboard 2, hold fire, ready")
    reply = text_of(await club.dm(club.alice, "port 1"))
    assert "`port 1`" in reply and "`hold fire`" in reply and "You are ready" in reply
    await club.dm(club.alice, "unready")
    await club.turn(club.bob)
    assert not club.reports()
    await club.dm(club.alice, "clear")
    assert club.saved() == []
    assert "standing:" in text_of(await club.dm(club.alice, "help"))
    assert (await club.dm(club.alice, "chart")).attachments


async def test_an_edited_message_is_answered_and_not_read(club):
    await club.spar()
    sent = await club.alice.send_dm("port 1")
    await club.alice.user.edit(sent, "port 2")
    assert "do not read edits" in club.dms(club.alice)[-1].content
    assert club.saved() == [("Alert", "now", "port 1")]


async def test_orders_in_the_channel_are_private_and_serve_a_player_whose_dms_are_closed(club):
    club.env.inject_error(
        "POST", f"/channels/{club.bob.user.dm_channel.id}/messages", status=403, code=50007, times=None
    )
    await club.spar()
    assert club.posted("cannot send you direct messages")
    briefing = await club.slash(club.bob, "orders")
    read_back = await club.slash(club.bob, "orders", text="port 1")
    assert briefing.response.ephemeral and read_back.response.ephemeral and read_back.response.attachments
    assert "port 1" not in "".join(map(text_of, club.posts()))
    await club.press(club.bob, read_back.response, "Ready")
    await club.turn(club.alice)
    assert "1 point to port" in await club.working(club.reports()[0])
    assert "Turn 2" in text_of(await club.press(club.bob, club.reports()[0], "My orders"))
    assert "no seat" in await club.says(club.member("carol"), "orders", text="port 1")


async def two_games(club):
    other = club.guild.create_text_channel("other")
    await club.spar()
    await club.open(channel=other)
    return other


async def test_a_player_in_two_games_is_asked_only_when_his_words_do_not_settle_it(club):
    await two_games(club)
    await club.dm(club.alice, "fire at Halcyon")
    await club.dm(club.alice, "Alert: easy sail")
    assert club.saved() == [("Alert", "now", "easy sail"), ("Enterprise", "now", "fire at Halcyon")]

    # Only Enterprise may turn so far, but that does not show that she was meant.
    question = await club.dm(club.alice, "port 6")
    assert "Which game" in question.content and len(club.saved()) == 2
    await club.restart()
    sparring_button, duel_button = labels(question)
    assert "Against the rules" in text_of(await club.press(club.alice, question, sparring_button))
    await club.press(club.alice, question, duel_button)
    assert ("Enterprise", "now", "port 6") in club.saved()
    assert not club.rows("SELECT * FROM held_messages")
    assert "fits none of your games" in text_of(await club.dm(club.alice, "fire at Victory"))


async def reply_to_first_briefing(club, text):
    briefing, dm = club.dms(club.alice)[0], club.alice.user.dm_channel
    club.env.backend.create_message(
        dm.id, club.alice.id, text, reference={"message_id": str(briefing.id), "channel_id": str(dm.id)}
    )
    await club.env.settle()


async def test_a_reply_to_a_briefing_is_for_that_game(club):
    await two_games(club)
    await reply_to_first_briefing(club, "port 1")
    assert club.saved() == [("Alert", "now", "port 1")]


@pytest.mark.faults
async def test_a_reply_about_an_unreadable_game_is_told_so_and_not_taken_for_another(club):
    await two_games(club)
    club.rows("UPDATE entries SET state = '{' WHERE game = 1")
    await reply_to_first_briefing(club, "port 1")
    assert club.saved() == [] and "set aside" in text_of(club.dms(club.alice)[-1])


async def test_a_reply_about_a_finished_game_is_not_taken_for_another(club):
    await two_games(club)
    await club.press(club.bob, (await club.slash(club.bob, "game resign")).response, "Resign")
    await reply_to_first_briefing(club, "port 1")
    assert club.saved() == [] and "no longer playing" in club.dms(club.alice)[-1].content


async def test_words_that_one_game_forbids_are_not_thereby_meant_for_the_other(club):
    await club.open("squadrons", {"Red": club.alice, "Blue": None}, club.guild.create_text_channel("other"))
    await club.turn(club.alice)
    await club.spar()
    assert "Which game" in text_of(await club.dm(club.alice, "all: steer SSE"))


async def test_a_player_in_many_games_chooses_from_a_menu(club):
    for number in range(6):
        channel = club.guild.create_text_channel(f"table-{number}")
        await club.open(seats={"Red": club.alice, "Blue": None}, channel=channel, file=sparring())
    question = await club.dm(club.alice, "ready")
    option = question.components[0].children[0].options[5]
    assert "#table-5" in option.label
    await club.choose(club.alice, question, "Choose the game", option.value)
    assert len(club.reports(channel)) == 1


async def test_a_held_message_or_an_old_button_never_acts_on_a_later_turn(club):
    await two_games(club)
    question, briefing = await club.dm(club.alice, "port 1"), club.dms(club.alice)[0]
    await club.dm(club.alice, "Alert: ready")
    await club.dm(club.bob, "Badger: ready")
    assert "earlier turn" in text_of(await club.press(club.alice, question, labels(question)[0]))
    assert "earlier turn" in text_of(await club.press(club.alice, briefing, "Ready"))
    assert club.saved() == [] and "Ready:" not in club.posts()[-1].content


async def test_an_order_sent_before_the_turns_news_went_out_is_refused_as_late(club):
    await club.spar()
    await club.dm(club.bob, "steady")
    dm = club.bob.user.dm_channel
    late = club.env.backend.create_message(dm.id, club.bob.id, "port 3", broadcast=False)
    await club.wait(hours=24)
    await club.env.bot.on_message(next(one for one in dm.history() if one.id == late.id))
    await club.wait()
    assert "Too late" in club.dms(club.bob)[-1].content
    assert club.saved() == []


async def test_games_lists_what_i_owe_and_when(club):
    assert "no seat" in await club.says(club.alice, "games")
    other = await two_games(club)
    await club.slash(club.alice, "orders", other, text="ready")
    listing = text_of(await club.alice.user.slash("games"))
    assert listing.count("You owe orders") == listing.count("You are ready") == 1
    assert other.mention in listing and f"<t:{int(club.deadline().timestamp())}:R>" in listing


async def test_a_flood_is_refused_plainly_once_and_harms_nobody_else(club, monkeypatch):
    await club.spar()
    monkeypatch.setattr(throttle, "BURST", 3)
    seconds = [0]
    club.env.bot.throttle.__init__(lambda: seconds[0])
    for turn in (1, 2, 3, 4, 4):
        await club.alice.send_dm(f"port {turn}")
    assert sum("was not taken" in one.content for one in club.dms(club.alice)) == 1
    assert "was not taken" in await club.says(club.alice, "roll", dice="d6")
    await club.dm(club.bob, "steady")
    assert club.saved() == [("Alert", "now", "port 3"), ("Badger", "now", "steady")]
    seconds[0] = 60
    assert "`port 1`" in text_of(await club.dm(club.alice, "port 1"))
