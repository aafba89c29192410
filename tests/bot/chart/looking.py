"""Ways to look at a picture."""

import io

from PIL import Image

from bot.chart.colours import Liveries
from bot.chart.frame import drawable
from bot.chart.framing import frame_for
from bot.chart.panel import draw_panel


def opened(picture):
    return Image.open(io.BytesIO(picture))


def pixels_of(image, colour):
    return {found: count for count, found in image.convert("RGB").getcolors(1 << 16)}.get(colour, 0)


def panel_of(scene):
    """The sea alone, as `draw` lays it out."""
    scene = drawable(scene)
    return draw_panel(scene, frame_for(scene), Liveries.of([scene]), mounted=False)
