"""Helm orders that depend on how a ship lies: `come up 2`, `close hauled`, `turn away from Ajax by 2`."""

from collections.abc import Callable
from typing import NamedTuple

from rules.base.errors import Ambiguous
from rules.base.text import escape_markdown, quote
from rules.orders.clause import Cursor
from rules.orders.words import is_number
from rules.sea.compass import hand_name, swing

BY_THE_WIND = ("close hauled", "beam reach", "broad reach", "before wind", "luff", "bear away", "wear")
BY_A_SHIP = ("edge toward", "edge away from")
SEAMANS_VERBS = tuple(phrase.split()[0] for phrase in (*BY_THE_WIND, *BY_A_SHIP, "parallel"))
_OFF_THE_WIND = {"beam reach": 90, "broad reach": 135, "before wind": 180, "bear away": 180}


class Lie(NamedTuple):
    """How a ship lies, in degrees."""

    ship: str
    heading: float
    bearing_of: Callable[[Cursor], float]  # reads a ship's name
    heading_of: Callable[
        [Cursor], float | None
    ]  # likewise. None unless she is an enemy whose course is known
    wind: float | None = None
    closest: float = 0  # to the wind, that she makes way
    most: float = 180  # that her game lets her be told to turn


def in_plain_words(cursor: Cursor, lie: Callable[[], Lie]) -> None:
    """Put any such order at the front of the cursor as a turn or a course, which her game reads."""
    if phrase := cursor.take(*BY_A_SHIP):
        she = lie()
        off_bow = swing(she.heading, she.bearing_of(cursor))
        cursor.take("by")
        hand = _hand(cursor, she, phrase, off_bow, "has that ship dead ahead or astern")
        cursor.rest = (hand_name(hand if phrase == "edge toward" else -hand), *cursor.rest)
    elif cursor.take("parallel"):
        she = lie()
        course = she.heading_of(cursor)
        # A friend may be about to turn, and one who is passing could be matched either way.
        if course is None or abs(swing(she.heading, course)) > 90:
            raise Ambiguous(f"{quote(cursor.clause.text)}: on what course? Give it, as in `steer SW`.")
        cursor.rest = ("steer", f"{round(course, 2) % 360:g}", *cursor.rest)
    elif phrase := cursor.take(*BY_THE_WIND):
        words = _by_the_wind(cursor, lie(), phrase)
        cursor.rest = (*words.split(), *cursor.rest)


def _by_the_wind(cursor: Cursor, she: Lie, phrase: str) -> str:
    if she.wind is None:
        raise cursor.puzzled("There is no wind to steer by. Give a course.")
    measured = phrase in ("luff", "bear away") and any(map(is_number, cursor.rest[:1]))
    off_wind = _OFF_THE_WIND.get(phrase, she.closest)
    course = she.wind + 180
    if measured or off_wind != 180:
        wind_off_bow = swing(she.heading, she.wind)
        lying = "is dead before the wind" if wind_off_bow else "is head to wind"
        windward = _hand(cursor, she, phrase, wind_off_bow, lying)
        if measured:
            return hand_name(windward if phrase == "luff" else -windward)
        if phrase == "wear":
            return f"hard to {hand_name(-windward)}"
        course = she.wind - windward * off_wind
    turn = max(-she.most, min(she.most, swing(she.heading, course % 360)))
    return f"steer {(she.heading + turn) % 360:g}"


def _hand(cursor: Cursor, she: Lie, phrase: str, off_bow: float, why: str) -> int:
    if abs(off_bow) not in (0, 180):
        return 1 if off_bow > 0 else -1
    error = Ambiguous(
        f"{quote(cursor.clause.text)}: {escape_markdown(she.ship)} {why}. To port or starboard?"
    )
    if phrase in BY_THE_WIND:
        turn = "{}" if any(map(is_number, cursor.rest[:1])) else "hard to {}"
        error.mends = phrase, (turn.format("port"), turn.format("starboard"))
    raise error
