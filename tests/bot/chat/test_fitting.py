"""A message is data that is fit for its readers, and Discord's shapes are given to it only as it is sent."""

import json

import pytest

from bot.chat.base.controls import rows_of
from bot.chat.base.fitting import fitted, length, naming_pinged
from bot.umpire.model.messages import (
    Action,
    Bookmark,
    Button,
    Menu,
    Message,
    Option,
    day,
    laid_out,
    mention,
    moment,
    plain,
)
from rules.registry import GAMES
from rules.scenario.catalogue import FIRST_GAMES, built_in
from tests.bot.club import open_club, text_of


def lines(number):
    return [f"line {at:04} of a long story" for at in range(number)]


@pytest.mark.parametrize(
    ("number", "sheet", "where"),
    [
        (50, False, "text"),
        (120, False, "panel"),
        (120, True, "text"),
        (300, False, "file"),
        (300, True, "file"),
    ],
)
def test_a_body_goes_where_it_fits_and_the_heading_and_footer_stay_in_sight(number, sheet, where):
    post = fitted(laid_out("Heading", lines(number), "Footer", "story.txt", sheet=sheet))
    parts = {"text": post.text, "panel": post.panel, "file": post.file.content.decode() if post.file else ""}
    assert [name for name, words in parts.items() if "\n".join(lines(number)) in words] == [where]
    assert post.text.startswith("Heading\n") and post.text.endswith("\nFooter")
    assert length(post.text) <= (4000 if sheet else 2000)


def test_every_option_of_every_menu_is_on_some_page_and_no_two_controls_share_an_id():
    def menu(number, size):
        options = [Option(f"{number}.{at}", f"{number}.{at}") for at in range(size)]
        return Menu("Orders", Action("order", detail=str(number)), options)

    menus = [menu(0, 60)._replace(current=30), *(menu(number, 20 * number) for number in range(1, 5))]
    message = Message(text="", menus=menus, buttons=[Button("Ready", Action("ready"))])
    seen, page = set(), 0
    for _ in range(4):
        bookmark = Bookmark(Action("page", detail="0"), page)
        picker, *shown, (_, more) = rows_of(message.model_copy(update={"bookmark": bookmark}), layout=True)
        assert "0.30" in [option.value for option in picker.options] and len(picker.options) <= 25
        assert len({one.action for one in shown}) == len(shown) <= 3
        assert all(len(one.options) <= 25 for one in shown)
        seen |= {option for one in shown for option in one.options}
        page = int(more.action.detail.rpartition(".")[2])
    assert page == 0 and seen == {option for one in menus[1:] for option in one.options}


def test_whoever_a_message_is_for_is_named_in_it():
    message = naming_pinged(Message(text=f"{mention(1)} and 2 more", pings=[1, 2, 3]))
    assert message.words == "<@1> and 2 more\n-# <@2> <@3>"


def test_times_can_be_read_off_discord():
    assert plain(f"**By** {moment(86400)}, or {day(0)}") == "By 1970-01-02 00:00 UTC, or 1970-01-01"


def test_a_layout_that_the_second_release_queued_goes_as_it_was_written():
    post = fitted(Message.model_validate_json(json.dumps({"text": "x" * 3000, "layout": True})))
    assert (post.layout, post.text, post.file) == (True, "x" * 3000, None)


async def test_a_long_board_keeps_its_chart_and_all_its_words_through_edits(club):
    await club.spar()
    await club.turn()
    club.rows("UPDATE games SET board = ?", "\n".join(["**Turn 1**", *lines(300), "-# Stamp"]))
    for word in ("ready", "unready", "ready"):
        await club.dm(club.alice, word)
    board = club.reports()[0]
    assert [part.type.name for part in board.components] == [
        "media_gallery",
        "text_display",
        "file",
        "action_row",
    ]
    assert "in the file" in text_of(board) and f"Ready: {club.alice.mention}" in text_of(board)
    assert "\n".join(lines(300)) in club.env.backend.cdn.get(board.components[2].media.url).decode()


@pytest.mark.parametrize("game", GAMES)
async def test_no_byte_of_a_message_to_others_depends_on_a_sides_orders(tmp_path, game):
    async def queued(name, order):
        async with open_club(tmp_path / name) as club:
            rows, umpire = [], club.env.bot.umpire
            send = umpire.on_queued
            umpire.on_queued = lambda more: (rows.extend(more), send(more))
            sides = built_in(FIRST_GAMES[game]).side_names
            await club.open(FIRST_GAMES[game], dict(zip(sides, (club.alice, club.bob), strict=True)))
            await club.dm(club.alice, order(await umpire.load(1), sides[0]))
            for who, text in (
                (club.alice, "ready"),
                *((club.bob, one) for one in ("orders", "words", "details")),
            ):
                await club.dm(who, text)
            return [
                [row.message for row in rows if (row.address == club.alice.id) == hers]
                for hers in (True, False)
            ]

    def example(game, side):
        return game.battle.ruleset.example(game.battle.view(side), game.scenario.ships_of(side))

    (hers, others), (hers_idle, others_idle) = (
        await queued("a", example),
        await queued("b", lambda *_: "orders"),
    )
    assert hers != hers_idle and others == others_idle and len(others) >= 8
