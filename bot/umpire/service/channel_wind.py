"""A channel's wind: its own while it has no game, and the game's while it has."""

from sqlite3 import Connection
from typing import Literal

from bot.umpire.model.game import Game
from bot.umpire.service import tabletop
from rules.base.errors import Refusal
from rules.base.text import count, escape_markdown
from rules.core.scene import Rose
from rules.core.tabletop import de_gres_shift
from rules.dice.rolls import Dice
from rules.sea.compass import point_name, read_point
from rules.sea.wind import WINDS, draw_wind, roll_wind
from storage import winds
from storage.rows import Place
from storage.winds import ChannelWind

_CALM = "This channel has no wind yet. `/wind roll` or `/wind draw` finds one."


def _find(db: Connection, channel_id: int) -> ChannelWind | None:
    """Find the channel's wind, or else the one that its table's scenario names."""
    if kept := winds.find(db, channel_id):
        return kept
    table = tabletop.find(db, channel_id)
    named = read_point(table.setting.get("wind", {}).get("from", "")) if table else None
    return None if named is None else ChannelWind(named, list(WINDS))


def change(
    db: Connection, place: Place, how: Literal["roll", "draw", "shift"], dice: Dice
) -> tuple[str, Rose]:
    before = _find(db, place.channel_id)
    deck = before.deck if before else list(WINDS)
    if how == "shift":
        if before is None:
            raise Refusal(_CALM)
        if table := tabletop.find(db, place.channel_id):
            wind, text = table.game.shift_wind(table.scenario, before.wind, dice)
        else:
            wind, text = de_gres_shift(before.wind, dice)
    elif how == "roll":
        found = roll_wind(dice)
        wind, text = found.wind, f"{found.told()}\n-# 1 is N, 2 NE, 3 E, 4 SE, 5 S, 6 SW, 7 W and 8 NW."
    else:
        shuffled = "" if deck else "The deck was empty, and is reshuffled. "
        found = draw_wind(dice, deck or WINDS)
        deck = [card for card in deck or WINDS if card != found.wind]
        wind, text = found.wind, f"{shuffled}{found.told()} The deck has {count(len(deck), 'card')} left."
    winds.keep(db, place, ChannelWind(wind, deck))
    return text, Rose(wind)


def show(db: Connection, channel_id: int) -> tuple[str, Rose]:
    kept = _find(db, channel_id)
    if kept is None:
        raise Refusal(_CALM)
    return f"The wind is from **{point_name(kept.wind)}**.", Rose(kept.wind)


def of_game(game: Game) -> tuple[str, Rose]:
    rose, title = game.battle.ruleset.wind(game.battle.view()), escape_markdown(game.scenario.title)
    if rose is None:
        raise Refusal(
            f"There is no wind in {title}: its rules have none, or the fleets have yet to be placed."
        )
    return f"In {title} the wind is from **{point_name(rose.wind)}**.", rose
