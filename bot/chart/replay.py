"""A battle as an animated GIF."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from bot.chart.beliefs import belief_frame, draw_beliefs
from bot.chart.colours import Liveries
from bot.chart.frame import Frame, action, drawable, frame_round
from bot.chart.framing import WIDTH, clearest_corner, sea_width
from bot.chart.glide import glide
from bot.chart.legend import MARGIN, draw_legend, legend_rows
from bot.chart.panel import draw_panel, hull_length
from bot.chart.png import stacked
from bot.chart.rose import rose_size
from bot.chart.shapes import between, bounds, corners
from bot.chart.sheet import draw_heading
from rules.core.scene import Scene
from rules.sea.geometry import Box

SCALE = 0.5
MOST_FRAMES = 110
_FEWEST_FRAMES = 12
_MOST_THINGS = 30_000  # hulls, tracks and shots drawn in all the frames together
_MOST_BYTES = 6_000_000
_MOST_NAMED = 10  # a larger fleet is named only in the two frames that are held, or its names would dance
_TALLEST_OVER_BELIEFS = 960  # pixels, so that a phone shows the whole picture
_GLIDES = 4  # frames between turns, when there is time for them
_GLIDE_MS, _TURN_MS, _FIRST_MS, _LAST_MS = 90, 600, 1200, 4000


class Moment(NamedTuple):
    scene: Scene
    frame: Frame
    small: Frame  # that of each side's belief
    least: float  # the length of a small hull
    milliseconds: int


def _chosen(scenes: Sequence[Scene]) -> tuple[list[Scene], int]:
    """The turns that there is time to draw, first and last among them, and how many frames go between.

    `scenes` may fetch each one as it is asked for, so the size of the battle is judged from a few.
    """
    plain = cache(lambda turn: _plain(scenes[turn]))  # each may be read from the database

    def spread(most: int) -> list[Scene]:
        turns = min(len(scenes), most)
        return [plain(round(turn * (len(scenes) - 1) / max(turns - 1, 1))) for turn in range(turns)]

    things = max(map(_things, spread(_FEWEST_FRAMES)))
    frames = min(MOST_FRAMES, max(_FEWEST_FRAMES, _MOST_THINGS // max(things, 1)))
    picked = spread(frames)
    return picked, min(_GLIDES, (frames - len(picked)) // max(len(picked) - 1, 1))


def _things(scene: Scene) -> int:
    own = len(scene.hulls) + len(scene.tracks) + len(scene.shots) + len(scene.marks) // 8
    return own + sum(len(belief.hulls) + len(belief.areas) for belief in scene.beliefs)


def _plain(scene: Scene) -> Scene:
    """Strip a scene of its small print, which nobody could read in the time."""
    scene = drawable(scene)
    return replace(
        scene,
        hulls=tuple(replace(hull, note="") for hull in scene.hulls),
        shots=tuple(replace(shot, label="") for shot in scene.shots),
        rings=(),
        rose=scene.rose and replace(scene.rose, speeds=()),
    )


def _union(boxes: Sequence[Box]) -> Box:
    return bounds([corner for box in boxes for corner in corners(box)])


def cameras(scenes: Sequence[Scene], *, of_beliefs: bool = False) -> list[Frame]:
    """Choose the replay's frames: a steady one if the ships would not be lost in it, or else one that follows them."""
    boxes, first = [action(scene) for scene in scenes], scenes[0]

    def framed(boxes: Sequence[Box], shortest: int, tallest: int) -> Frame:
        if of_beliefs:
            return belief_frame(_union(boxes), first)
        most = _TALLEST_OVER_BELIEFS if first.beliefs else tallest
        return frame_round(_union(boxes), first, sea_width(first), (min(shortest, most), most))

    whole = framed(boxes, 760, 1200)
    near = [framed(boxes[max(turn - 1, 0) : turn + 2], 1000, 1000) for turn in range(len(scenes))]
    if whole.zoom * (1.8 if scenes[0].grid else 1.4) >= sorted(frame.zoom for frame in near)[len(near) // 2]:
        return [whole] * len(scenes)
    # Each of three neighbouring frames holds this turn, so their mean does too.
    return [
        _blend(_blend(near[max(turn - 1, 0)], near[min(turn + 1, len(near) - 1)], 0.5), frame, 1 / 3)
        for turn, frame in enumerate(near)
    ]


def _blend(one: Frame, other: Frame, share: float) -> Frame:
    if one == other:
        return one
    zoom = 1 / ((1 - share) / one.zoom + share / other.zoom)
    return replace(one, centre=between(one.centre, other.centre, share), zoom=zoom)


def _moments(scenes: Sequence[Scene], glides: int) -> Iterator[Moment]:
    frames = cameras(scenes)
    small = cameras(scenes, of_beliefs=True) if scenes[0].beliefs else frames
    if rose := next((scene.rose for scene in scenes if scene.rose), None):
        # It keeps to one corner throughout, and ships may sail over it.
        _, corner = clearest_corner(list(zip(scenes, frames, strict=True)), rose_size(rose))
        frames = [replace(frame, rose=corner) for frame in frames]
    lengths = sorted(hull_length(scene, frame) for scene, frame in zip(scenes, frames, strict=True))
    least = lengths[len(lengths) // 3]
    pause = _TURN_MS if len(scenes) <= 30 else max(200, 18_000 // len(scenes))
    for turn, (scene, frame) in enumerate(zip(scenes, frames, strict=True)):
        for step in range(glides if turn else 0):
            share = (step + 1) / (glides + 1)
            moving = glide(scenes[turn - 1], scene, share)
            large, inset = (_blend(each[turn - 1], each[turn], share) for each in (frames, small))
            yield Moment(moving, large, inset, least, _GLIDE_MS)
        yield Moment(
            scene,
            frame,
            small[turn],
            least,
            _LAST_MS if turn == len(scenes) - 1 else pause if turn else _FIRST_MS,
        )


def _pictures(scenes: Sequence[Scene], glides: int) -> Iterator[tuple[Image.Image, int]]:
    liveries, beliefs = Liveries.of(scenes), [belief for scene in scenes for belief in scene.beliefs]
    legend = draw_legend(legend_rows([*scenes, *beliefs], WIDTH - 2 * MARGIN), scenes[-1], liveries, SCALE)
    named = max(sum(bool(hull.name) for hull in scene.hulls) for scene in scenes) <= _MOST_NAMED
    before: dict[str, tuple[int, int]] = {}
    for scene, frame, small, least, milliseconds in _moments(scenes, glides):
        if not named and milliseconds < _FIRST_MS:
            scene = replace(scene, hulls=tuple(replace(hull, name="") for hull in scene.hulls))
        panel = draw_panel(scene, frame, liveries, scale=SCALE, keyed=False, least=least, before=before)
        before = {label.ship: label.spot.choice for label in panel.labels if label.ship}
        strips = [draw_heading(scene, liveries.palette, SCALE), legend, panel.image]
        yield stacked([*strips, *draw_beliefs(scene.beliefs, small, least, liveries, SCALE)]), milliseconds


def _as_gif(pictures: Iterator[tuple[Image.Image, int]]) -> bytes:
    """Encode a GIF frame by frame, each as the part that changed. `Image.save` would hold them all in memory."""
    frames: list[bytes] = []
    header, shown, size = b"", None, 0
    for picture, milliseconds in pictures:
        if shown is None:
            header = b"".join(
                GifImagePlugin.getheader(picture.copy(), info={"loop": 0, "optimize": False})[0]
            )
            box = (0, 0, *picture.size)
        elif size > _MOST_BYTES and milliseconds != _LAST_MS:
            continue
        else:
            box = ImageChops.difference(picture, shown).getbbox() or (0, 0, 1, 1)
        frames.append(
            b"".join(GifImagePlugin.getdata(picture.crop(box), box[:2], duration=milliseconds, disposal=1))
        )
        shown, size = picture, size + len(frames[-1])
    return b"".join((header, *frames, b";"))


def animate(scenes: Sequence[Scene]) -> bytes:
    """A replay 800 pixels wide, from one scene for each turn."""
    if not scenes:
        raise ValueError("expected at least one scene to replay")
    return _as_gif(_pictures(*_chosen(scenes)))
