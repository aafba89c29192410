"""What the page is sent, and what its taps come to."""

import json
import re
from xml.etree import ElementTree

import pytest
from aiohttp.test_utils import TestClient, TestServer

from bot.chart.svg import draw_svg
from bot.renderer import Renderer
from bot.umpire.display import briefings
from bot.umpire.service.umpire import Umpire
from bot.web import front, guard
from bot.web.app import make_app
from bot.web.markup import as_html
from rules.base.text import escape_markdown
from rules.core.scene import Hull, Mark, Scene, Shore
from rules.scenario.catalogue import built_in
from storage.database import Database

HOSTILE = "<img src=x onerror='go()'> \"**&amp;` <@7>"


@pytest.fixture
async def umpire(tmp_path):
    db = await Database.open(tmp_path / "local.sqlite3")
    yield Umpire(db)
    await db.close()


@pytest.fixture
async def client(umpire):
    async with TestClient(TestServer(make_app(umpire, [guard.as_user(1)], local=True))) as client:
        yield client


@pytest.fixture
def begin(umpire, client):
    """Begin a game, and give a function that posts a tap for its present round."""

    async def open_game(name):
        game = await front.begin(umpire, built_in(name), None, "easy", "page")

        async def tap(**fields):
            now = {"round": (await umpire.load(game)).row.round}
            return await (await client.post(f"/game/{game}/orders", json=now | fields)).json()

        return tap

    return open_game


@pytest.mark.parametrize(
    "name",
    [
        "enterprise-halcyon",
        "cutting-out",
        "chase-in-the-fog",
        "squadrons",
        "the-nile",
        "middle-watch",
        "cruiser-duel",
        "savo-island",
    ],
)
async def test_a_handle_on_the_chart_is_taken_and_the_preview_ends_there(begin, name):
    tap = await begin(name)
    state = await tap(text="unready")
    if state["placing"]:
        state = await tap(text="ready")
    ship = state["ships"][0]["name"]
    state = await tap(text="unready", ships=[ship])
    moves = [choice for menu in state["menus"] for choice in menu["choices"] if choice["ends"]]
    state = await tap(choice=moves[0]["value"], ships=[ship])
    assert not state["refused"], state["reply"]
    ghosts = [
        pin for pin in ElementTree.fromstring(state["chart"]).iter("g") if "ghost" in pin.get("class", "")
    ]
    poses = [[*map(float, pin.get("data-at").split(",")), float(pin.get("data-heading"))] for pin in ghosts]
    assert any(pose == pytest.approx(moves[0]["ends"], abs=0.5) for pose in poses)


async def test_by_eye_it_gets_discords_picture_and_no_place(umpire, client, begin):
    tap = await begin("cruisers-by-eye")
    await tap(text="ready")
    game = await umpire.load(1)
    ship = game.seats[0].ships[0]
    state = await tap(choice="port 15", ships=[ship])
    assert not {"chart", "box", "unit"} & state.keys()
    assert not any(choice["ends"] for menu in state["menus"] for choice in menu["choices"])
    figures = set(re.findall(r"\d+", json.dumps(state).replace(",", "")))
    views = [game.battle.view(side) for side in game.scenario.side_names]
    parts = [round(abs(part)) for view in views for one in view.own.values() for part in one.position.at]
    places = {str(part) for part in parts if part > 1000}
    assert places
    assert not figures & places
    assert (await tap(at=[100, 100], ships=[ship]))["refused"]

    game = await umpire.load(1)
    (on_discord,) = await Renderer(umpire.db).pictures(briefings.briefing(game, game.seats[0]))
    assert await (await client.get(f"/game/1/{state['picture']}")).read() == on_discord.content


async def test_a_likely_reading_is_offered_and_taken_only_when_pressed(umpire, begin):
    tap = await begin("enterprise-halcyon")
    state = await tap(text="prot 2 fire at Halcyon gromit")
    assert state["refused"]
    assert not (await umpire.load(1)).stored.orders
    (offer,) = (await tap(text="hint"))["offers"]
    await tap(text="ready")
    assert "Too late" in (await tap(press=offer["press"]))["reply"]
    (offer,) = (await tap(text="hint"))["offers"]
    assert not (await tap(press=offer["press"]))["refused"]
    assert (await umpire.load(1)).stored.orders


@pytest.mark.parametrize(
    "fields",
    [
        {"choice": "steady", "ships": ["Ontario"]},
        {"choice": "?0", "ships": ["Aurora"]},
        {"enemy": "Nobody", "ships": ["Aurora"]},
        {"press": "wg:meant:1:1:1:" + "9" * 30},
        {"text": "steady " * 600},
    ],
)
async def test_a_bad_tap_is_refused_in_words(umpire, begin, fields):
    state = await (await begin("four-a-side"))(**fields)
    assert state["refused"]
    assert state["reply"]
    assert not (await umpire.load(1)).stored.orders


async def test_a_malformed_request_names_its_fault(client, begin):
    await begin("enterprise-halcyon")
    for response, field in (
        (await client.get("/game/1/state?turn=last"), "turn"),
        (await client.post("/game/1/orders", data='{"round": 1, "at": [NaN, 0]}'), "at.0"),
    ):
        assert (response.status, (await response.text()).split(":")[0]) == (400, field)


def test_markup_becomes_html_and_names_stay_text():
    html = as_html(f"## Won\n-# **{escape_markdown(HOSTILE)}** by <@7> `<b>`\n```\n<i>\n```", {7: HOSTILE})
    page = ElementTree.fromstring(f"<div>{html}</div>")
    assert [part.tag for part in page.iter()] == ["div", "h3", "p", "strong", "bdi", "code", "pre"]
    assert [page.find(f".//{tag}").text for tag in ("strong", "bdi", "code")] == [HOSTILE, HOSTILE, "<b>"]


def test_names_on_the_chart_stay_text():
    scene = Scene(
        HOSTILE,
        HOSTILE,
        sides=(HOSTILE,),
        hulls=(Hull((0, 0), 0, 30, 8, 0, HOSTILE, HOSTILE),),
        marks=(Mark((9, 9), "goal", 0, HOSTILE),),
        shores=(Shore((((0, 0), (5, 0), (5, 5)),), HOSTILE),),
    )
    drawing = draw_svg(scene)
    chart = ElementTree.fromstring(f"<svg>{drawing.chart}{drawing.key}</svg>")
    assert [text.text for text in chart.iter("text")] == [HOSTILE] * 4
    assert not list(chart.iter("img"))
