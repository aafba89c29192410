"""The canvas blends only pieces of a picture, which must come out as if it had blended all."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageDraw

from bot.chart import draw, lettering
from bot.chart.canvas import Canvas
from bot.chart.colours import FIRE, INK, LIVERIES, SEA, WHITE, Liveries
from bot.chart.lettering import Type
from bot.chart.pieces import holding
from bot.chart.words import Words, write_all
from rules.core.scene import Hull, Scene
from tests.bot.chart.looking import opened, pixels_of

PALETTE = Liveries(()).palette


@given(st.sets(st.tuples(st.integers(0, 60), st.integers(0, 20))))
def test_pieces_hold_every_cell_and_its_fringe(cells):
    pieces = list(holding([sum(1 << x for x, y in cells if y == row) for row in range(21)], 8, 2))
    for x, y in cells:
        assert any(
            left <= 8 * x - 2 and top <= 8 * y - 2 and right >= 8 * x + 10 and bottom >= 8 * y + 10
            for left, top, right, bottom in pieces
        )


def test_pieces_leave_out_the_water_between_ships():
    assert list(holding([1 | 1 << 100] * 4, 8, 0)) == [(0, 0, 8, 32), (800, 0, 808, 32)]


@pytest.mark.parametrize("scale", [1, 0.5])
def test_shapes_drawn_after_the_search_are_smoothed_too(scale):
    def picture(searched):
        canvas = Canvas(600, 400, SEA, PALETTE, scale)
        if searched:
            canvas.inked()
        canvas.line([(-50, 20), (200, 130), (210, 500)], INK, 8)
        canvas.disc((595, 5), 20, WHITE, INK)
        canvas.polygon([(350, 200), (450, 200), (450, 300), (350, 300)], FIRE, INK, 8)
        return canvas.finish()

    assert pixels_of(picture(searched=True), FIRE)
    assert picture(searched=True).tobytes() == picture(searched=False).tobytes()


def test_words_come_out_as_if_the_whole_picture_were_blended():
    style = Type(36, True)
    lines = [
        Words("jiggy Ångström", style, -6, -4, INK, WHITE),
        Words("Wind from NW", style, 20, 26, FIRE, WHITE),
        Words("fjord", style, 10, 90, INK, None),
        Words("Ægir f", style, 110, 90, FIRE, None),
    ]
    image = PALETTE.blank((300, 140), SEA)
    whole = image.convert("RGB")
    pen, margin = ImageDraw.Draw(whole), lettering.margin(style)
    for words in lines[:2]:
        pen.bitmap((words.x - margin, words.y - margin), lettering.halo_mask(words.text, style), WHITE)
    for words in lines:
        lettering.write(pen, words.text, style, (words.x, words.y), words.colour)
    write_all(image, PALETTE, lines)
    assert image.tobytes() == PALETTE.matched(whole).tobytes()


def test_a_side_that_the_scene_does_not_name_still_has_its_colour():
    close_up = Scene("Near", "", hulls=(Hull((0, 0), 90, 30, 8, 3),))
    picture = draw(Scene("", "", sides=("A",), close_ups=(close_up,)))
    assert pixels_of(opened(picture), LIVERIES[3].fill) > 500


def test_a_colour_that_is_not_in_the_palette_is_taken_for_the_nearest():
    assert PALETTE.index((190, 21, 29)) == PALETTE.index(FIRE)
