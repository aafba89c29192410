"""Zoom, history and the browsing of scenarios. A picture here holds its scene as text."""

import pytest

from bot.umpire.display import zooms
from bot.umpire.display.shelves import Shelf, browse
from rules.base.errors import Refusal
from rules.scenario.catalogue import built_in, built_in_names
from tests.bot.club import labels, menu, text_of
from tests.rules.samples import played
from tests.secrecy.shown import game_at


def scene_in(club, message):
    message = getattr(message, "message", message)
    return club.content(message.attachments[0]).decode()


def option(message, words, label):
    return next(one.value for one in menu(message, words).options if one.label.startswith(label))


async def duel_after(club, turns, scenario="cruiser-duel"):
    await club.open(scenario, dict(zip(built_in(scenario).side_names, (club.alice, club.bob), strict=True)))
    for _ in range(turns):
        await club.turn(club.alice, club.bob)


async def test_history_steps_through_the_turns_as_each_reader_saw_them(club):
    await duel_after(club, 1)
    briefed, posted = scene_in(club, club.dms(club.alice)[-1]), scene_in(club, club.reports()[-1])
    await club.turn(club.alice, club.bob)
    page = (await club.slash(club.alice, "game history")).response
    assert page.ephemeral and "Turn 2 of 2" in text_of(page) and "Next" not in labels(page)
    await club.turn(club.alice, club.bob)
    await club.restart()
    page = (await club.press(club.alice, page, "Previous")).response
    assert "Turn 1 of 3" in text_of(page) and scene_in(club, page) == briefed
    page = (await club.press(club.alice, page, "Channel's picture")).response
    assert scene_in(club, page) == posted != briefed
    page = (await club.press(club.alice, page, "Opening")).response
    assert "The opening" in text_of(page) and "Previous" not in labels(page)

    carol = club.member("carol")
    page = (await club.slash(carol, "game history")).response
    assert scene_in(club, page) == scene_in(club, club.reports()[-1]) and "Your picture" not in labels(page)


async def test_a_sides_past_is_refused_to_one_who_has_left_the_seat(club):
    await duel_after(club, 1)
    page = (await club.slash(club.bob, "game history")).response
    await club.slash(club.bob, "game leave")
    assert "not yours" in text_of((await club.press(club.bob, page, "Previous")).followups[-1])


@pytest.mark.parametrize("scenario", ["squadrons", "duel-by-eye", "twin-frigates"])
async def test_history_outlasts_the_game(club, scenario):
    await duel_after(club, 2, scenario)
    await club.press(club.bob, (await club.slash(club.bob, "game resign")).response, "Resign")
    assert club.rows("SELECT status FROM games") == [("ended",)]
    page = (await club.slash(club.bob, "game history")).response
    for label in ("Opening", "Next"):
        assert "Scene(" in scene_in(club, page)
        page = (await club.press(club.bob, page, label)).response
    assert "Turn 1 of" in text_of(page)


async def test_a_scenario_is_found_by_its_traits_and_opened_or_practised(club):
    page = (await club.slash(club.alice, "game scenarios")).response
    assert f"1 of {len(built_in_names())} built in" in text_of(page)
    for trait in ("Size: Fleets", "Evenness: Uneven, with a par"):
        page = (await club.choose(club.alice, page, "Narrow", option(page, "Narrow", trait))).response
    titles = [one.label for one in menu(page, "to choose").options]
    assert (
        "The Saintes, 1782" in titles
        and "Line of battle" not in titles
        and "Wasp and Avon, 1814" not in titles
    )
    page = (
        await club.choose(club.alice, page, "to choose", option(page, "to choose", "The Saintes"))
    ).response
    assert "Ville de Paris" in scene_in(club, page) and "Odds" in text_of(page)
    assert "The Saintes, 1782** is open" in text_of(await club.press(club.alice, page, "Open here"))

    page = (await club.slash(club.bob, "game scenarios")).response
    page = (await club.press(club.bob, page, "Next")).response
    assert "Squadrons in the offing" in text_of(await club.press(club.bob, page, "Practise"))
    idle = club.guild.create_text_channel("idle")
    assert "Squadrons in the offing" in await club.says(club.bob, "game history", idle)


def test_every_scenario_can_be_browsed_to_within_discords_limits():
    for name in built_in_names():
        message = browse(Shelf(shown=name))
        ids = [str(part.action) for part in (*message.buttons, *message.menus)]
        assert message.picture.scenario == name and len(set(ids)) == len(ids)
        assert max(map(len, ids + [one.value for part in message.menus for one in part.options])) <= 100


async def test_the_channels_chart_zooms_and_its_menu_moves_the_zoom(club):
    await duel_after(club, 1, "four-a-side")
    page = (await club.slash(club.member("carol"), "game chart", zoom="niag")).response
    assert "A closer picture of Niagara." in scene_in(club, page) and "yours=True" not in scene_in(club, page)
    page = (await club.slash(club.alice, "game chart", zoom="niag")).response
    page = (await club.choose(club.alice, page, "Zoom", "Aurora")).response
    assert "A closer picture of Aurora." in scene_in(club, page)


@pytest.mark.parametrize(
    ("text", "ships"),
    [
        ("zoom Lion", ["Lion"]),
        ("Zoom in on the Tiger, please.", ["Tiger"]),
        ("chart seydlitz", ["Seydlitz"]),
        ("show me New Zealand", ["New Zealand"]),
        ("zoom lion and tiger", ["Lion", "Tiger"]),
        ("zoom out", []),
        *((text, None) for text in ("chart", "show orders", "Lion: port 30", "zoom Lion, port 30")),
    ],
)
def test_what_a_message_asks_to_see(text, ships):
    game = game_at(played(built_in("dogger-bank"), "easy", 1)[0])
    name = zooms.zoom_in(game, game.seats[0], text)
    assert (None if name is None else zooms.zoom(game, game.seats[0], name).picture.zoom) == ships


def test_there_is_no_zoom_by_eye_or_to_a_stranger():
    game = game_at(played(built_in("cruisers-by-eye"), "easy", 1)[0])
    assert not zooms.buttons(game, game.seats[0])
    with pytest.raises(Refusal, match="no zoom by eye"):
        zooms.zoom(game, game.seats[0])
    game = game_at(played(built_in("dogger-bank"), "easy", 1)[0])
    with pytest.raises(Refusal, match="no ship or division"):
        zooms.zoom(game, game.seats[0], "Victory")


async def test_a_captain_zooms_and_looks_back_by_a_press_or_a_word(club):
    await duel_after(club, 2, "dogger-bank")
    briefing = (await club.slash(club.alice, "orders")).response
    assert "past=Scene(" in scene_in(club, briefing)
    page = (await club.press(club.alice, briefing, "Zoom")).response
    page = (await club.choose(club.alice, page, "Zoom", "Tiger")).response
    assert "A closer picture of Tiger." in scene_in(club, page)
    assert scene_in(club, await club.dm(club.alice, "zoom Tiger")) == scene_in(club, page)
    assert "Turn 2 of 2" in text_of(await club.dm(club.alice, "replay"))
