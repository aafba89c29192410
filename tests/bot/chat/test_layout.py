"""The shape of messages: layouts, their edits, mentions, and what is a press away."""

import json
import re

import discord
import pytest

from bot.chat.base import message_args
from bot.umpire.model.messages import Action, Attachment, Button, Menu, Message, Option
from tests.bot.club import labels, sparring, text_of


def kinds(message):
    return [part.type.name for part in message.components]


def shown_picture(message):
    (item,) = message.components[0].items
    return item.media.url, item.description


async def test_the_picture_comes_first_and_an_edit_keeps_it_with_the_working(club):
    await club.spar()
    await club.turn()
    report, briefing = club.reports()[0], club.dms(club.alice)[-1]
    assert kinds(report) == ["media_gallery", "text_display", "action_row"]
    assert kinds(briefing)[:3] == kinds(report) and "against Blue" in text_of(briefing)
    await club.dm(club.alice, "ready")
    edited = club.reports()[0]
    assert f"Ready: {club.alice.mention}" in text_of(edited)
    assert shown_picture(edited) == shown_picture(report) and labels(edited) == ["My orders", "Working"]


async def test_the_working_of_any_turn_outlasts_a_rollback_and_the_game(club):
    referee = club.member("referee")
    await club.spar(referee)
    await club.turn()
    await club.dm(club.alice, "port 1")
    await club.turn()
    told = [await club.working(report) for report in club.reports()]
    assert "Turn 1" in told[0] and "Turn 2" in told[1] and "1 point to port" in told[1]
    await club.press(referee, (await club.slash(referee, "referee rollback")).response, "Roll back")
    await club.dm(club.alice, "starboard 2")
    await club.turn()
    assert "2 points to starboard" in text_of(await club.dm(club.bob, "working"))
    await club.press(referee, (await club.slash(referee, "referee end")).response, "End the game")
    assert [await club.working(report) for report in club.reports()[:2]] == told
    assert labels(club.reports()[2]) == ["Working"]


async def test_everything_in_words_once_and_as_a_lasting_choice(club):
    await club.open()
    game = await club.env.bot.umpire.load(1)
    ruleset, view = game.battle.ruleset, game.battle.view("United States")
    briefing = club.dms(club.alice)[-1]
    details = await club.press(club.alice, briefing, "Details")
    assert "\n".join(ruleset.details(view, ["Enterprise"])) in text_of(details)
    words = (await club.press(club.alice, briefing, "In words")).response
    assert "\n".join(ruleset.in_words(view, ["Enterprise"])) in text_of(words)
    assert text_of(await club.dm(club.alice, "In words please.")) == text_of(words)

    async def is_in_words(who, side, ship):
        battle = (await club.env.bot.umpire.load(1)).battle
        return "\n".join(ruleset.in_words(battle.view(side), [ship])) in text_of(club.dms(who)[-1])

    await club.press(club.alice, words, "Always in words")
    await club.restart()
    await club.turn()
    assert await is_in_words(club.alice, "United States", "Enterprise")
    assert not await is_in_words(club.bob, "Britain", "Halcyon")
    await club.dm(club.alice, "words off")
    await club.turn()
    assert not await is_in_words(club.alice, "United States", "Enterprise")


async def test_every_player_who_is_named_resolves_and_only_the_unreached_are_pinged(club):
    await club.spar()
    club.rows("UPDATE players SET dm_closed = 1 WHERE user_id = ?", club.bob.id)
    await club.slash(club.bob, "orders", text="ready")
    await club.dm(club.alice, "ready")
    for post in club.posts():
        assert set(map(int, re.findall(r"<@(\d+)>", text_of(post)))) == {one.id for one in post.mentions}
    sent = [
        request.json
        for request in club.env.http_requests
        if (request.method, request.path) == ("POST", f"/channels/{club.channel.id}/messages")
    ]
    sounding = [
        one for one in sent if not one.get("flags", 0) & discord.MessageFlags.suppress_notifications.flag
    ]
    assert [one["allowed_mentions"]["users"] for one in sounding] == [[club.bob.id]]
    assert not any(one.flags.suppress_notifications for one in club.dms(club.alice))


async def test_a_captain_with_no_ship_left_is_not_told_to_get_ready(club):
    carol = club.member("carol")
    fleets = sparring(Red=["Alert"], Blue=["Badger"], Green=["Curlew"])
    await club.open(seats={"Red": club.alice, "Blue": club.bob, "Green": carol}, file=fleets)
    await club.press(carol, (await club.slash(carol, "game resign")).response, "Resign")
    answer = await club.dm(carol, "orders")
    assert "no ship left" in text_of(answer) and "ready" not in text_of(answer).lower() and not labels(answer)


async def test_the_ending_names_the_winning_player_in_the_channel_and_by_dm(club):
    await club.open("shannon-chesapeake", {"Britain": club.alice, "United States": club.bob})
    await club.press(club.bob, (await club.slash(club.bob, "game resign")).response, "Resign")
    assert f"The victory goes to {club.alice.mention}." in text_of(club.posts()[-1])
    assert "The victory goes to alice." in text_of(club.dms(club.bob)[-1])  # a DM cannot mention her
    assert "On the day, Shannon lost" in text_of(club.posts()[-1])


@pytest.mark.parametrize("menus", [0, 4, 30])
async def test_a_layout_keeps_within_40_components_and_4000_characters(menus):
    message = Message(
        text="🌊 line\n" * 2000,
        sheet=True,
        menus=[Menu("Helm", Action("order", seat=n), [Option("Port", "port")]) for n in range(menus)],
        buttons=[Button("Press", Action("page", seat=n)) for n in range(50)],
    )
    parts = message_args.to_send(message, [Attachment("chart.png", b"", "A chart")])
    assert parts["view"].total_children_count <= 40 and parts["view"].content_length() <= 4000
    assert parts["files"][1].fp.read().decode().count("line") == 2000


async def test_a_board_that_the_first_release_queued_goes_and_is_edited_as_a_plain_message(club):
    await club.spar()
    picture = {"kind": "chart", "game": 1, "position": 0}
    letter = json.dumps({"text": "**Turn 0**", "panel": "The log", "picture": picture, "opens": 1})
    club.rows("UPDATE games SET board = '**Turn 0**'")
    club.rows(
        "INSERT INTO outbox (game, address, private, letter, nonce) VALUES (1, ?, 0, ?, 'n')",
        club.channel.id,
        letter,
    )
    await club.restart()
    await club.wait(seconds=1)
    await club.dm(club.alice, "ready")
    board = club.channel.history()[-1]
    assert not board.flags.components_v2 and f"Ready: {club.alice.mention}" in board.content
    assert board.embeds[0].description == "The log" and board.attachments and labels(board) == ["My orders"]


@pytest.mark.faults
async def test_a_board_that_went_without_its_picture_is_still_edited(club, monkeypatch):
    monkeypatch.setattr("bot.chart.draw", lambda scene: 1 / 0)
    await club.spar()
    await club.dm(club.alice, "ready")
    assert kinds(club.posts()[-1]) == ["text_display", "action_row"] and "Ready:" in text_of(club.posts()[-1])


async def test_only_practice_has_lessons(club):
    carol = club.member("carol")
    guide = (await club.slash(carol, "help")).response
    await club.press(carol, guide, labels(guide)[0])
    await club.open()
    assert "💡" in text_of(club.dms(carol)[-1]) and "💡" not in text_of(club.dms(club.alice)[-1])
