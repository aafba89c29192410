import json
import re

import pytest

from bot.umpire.service.drill import Drill
from tests.bot.club import labels, text_of


@pytest.fixture(autouse=True)
def seeds(monkeypatch):
    numbers = iter(range(999_999_990, 10**9))
    monkeypatch.setattr(Drill, "new", lambda: Drill(next(numbers)))


async def begin(club, who):
    return (await club.press(who, (await club.slash(who, "help")).response, "Gunnery drill")).response


async def answer(club, who, page, text):
    return await who.submit_modal(await club.press(who, page, "Give the range"), {"0": text})


async def drill(club, who, text):
    page = await begin(club, who)
    for _ in range(10):
        page = (await answer(club, who, page, text)).response
    return page


def error_in(page):
    return re.search(r"typically out by \*\*(.*?)\*\*", text_of(page))[1]


async def test_a_drill_shows_each_fall_of_shot_and_outlives_a_restart_and_a_slip(club):
    page = await begin(club, club.alice)
    assert page.ephemeral and "range 1 of 10" in text_of(page)
    assert b"style='splash'" not in club.content(page.attachments[0])
    (refusal,) = (await answer(club, club.alice, page, "far")).followups
    assert "is not a range" in text_of(refusal)
    await club.restart()
    page = (await answer(club, club.alice, page, "2,000 yds")).response
    assert "range 2 of 10" in text_of(page) and re.search(r"2,000 for [\d,]+, \d+% short", text_of(page))
    assert b"style='splash'" in club.content(page.attachments[0])
    assert not club.rows("SELECT * FROM drills")


async def test_his_error_is_set_beside_his_own_last(club):
    first = await drill(club, club.alice, "17500")
    assert "You tend to guess long" in text_of(first) and "last drill" not in text_of(first)
    assert labels(first) == ["Drill again"]
    second = await drill(club, club.alice, "10k")
    assert error_in(second) != error_in(first)
    assert f"last drill you were out by **{error_in(first)}**" in text_of(second)
    assert "last drill" not in text_of(await drill(club, club.bob, "10k"))


async def test_a_drill_is_in_his_copy_and_goes_when_he_is_forgotten_or_it_is_old(club):
    for who in (club.alice, club.bob):
        await drill(club, who, "9000")
    notice = (await club.slash(club.alice, "privacy")).response
    (file,) = (await club.press(club.alice, notice, "Give me a copy")).response.attachments
    assert "gunnery drills" in text_of(notice) and len(json.loads(club.content(file))["last_drill"]) == 1
    await club.press(
        club.alice, (await club.press(club.alice, notice, "Forget me")).response, "Yes, forget me"
    )
    assert club.rows("SELECT user_id FROM drills") == [(club.bob.id,)]
    await club.wait(days=91)
    assert not club.rows("SELECT * FROM drills")
