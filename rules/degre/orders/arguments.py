"""The parts of an order: a ship, a heading, a turn, a side of the ship."""

from rules.base.errors import Forbidden, NotUnderstood
from rules.base.text import quote
from rules.core.entries import LONGEST_NAME
from rules.degre.mechanics.sailing import HARDEST_TURN
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.orders import STEADY, Turn
from rules.degre.model.vocabulary import BATTERIES, EIGHT_POINTS, Battery
from rules.orders.clause import DEGREES, POINTS, Clause, Cursor
from rules.sea.compass import POINT


def read_ship(view: DeGreView, cursor: Cursor, *, friend: bool) -> str:
    """Read any ship's name, the likely ones first, so that `check` can say why she will not do."""
    words = cursor.rest
    for length in range(min(len(words), LONGEST_NAME), 0, -1):
        # A name in full before `or` is not the start of a longer one: Royal or Mars, with a Royal Orb about.
        if words[length : length + 1] in ((), ("or",)) and (name := view.names.exact(words[:length])):
            cursor.rest = words[length:]
            return name
    likely = list(view.own if friend else view.enemies.places)
    try:
        return cursor.ship(likely)
    except NotUnderstood as unknown:
        cursor.rest = words
        try:
            return cursor.ship(list(view.known))
        except NotUnderstood:
            raise unknown from None


def read_direction(cursor: Cursor) -> int | None:
    bearing = cursor.bearing()
    if bearing is not None and bearing % 45:
        raise Forbidden(f"{quote(cursor.clause.text)}: on the grid a ship heads {EIGHT_POINTS}.")
    return None if bearing is None else int(bearing)


def read_turn(cursor: Cursor) -> Turn | None:
    if cursor.take("steady"):
        return STEADY
    before = cursor.rest
    steer = cursor.take("steer")
    cursor.take("to")
    hard = cursor.take("hard to", "hard")
    hand, degrees = cursor.hand(), _degrees(cursor)
    if hand is None and degrees is not None:
        cursor.take("to")
        hand = cursor.hand()
    if hand is None:
        return _compass_turn(cursor, before, bool(steer))
    if degrees is None and not hard:
        raise cursor.puzzled("Say how far to turn: `port 45`, `port 90`, `starboard 45` or `starboard 90`.")
    if degrees not in (None, 0, 45, HARDEST_TURN):
        raise Forbidden(
            f"{quote(cursor.clause.text)}: a turn is 45° or 90° (G5). "
            "She may turn before her move and again after it, as in `port 90, ahead 1, port 45`."
        )
    return Turn(hand * (HARDEST_TURN if degrees is None else int(degrees)))


def _degrees(cursor: Cursor) -> float | None:
    cursor.take("by")
    number = cursor.number()
    if number is not None and cursor.take(*POINTS):
        return number * POINT
    cursor.take(*DEGREES)
    return number


def _compass_turn(cursor: Cursor, words: tuple[str, ...], steer: bool) -> Turn | None:
    """Read a turn such as `steer NE` or `steer 045`. A point needs no verb."""
    cursor.rest = words[steer:]
    cursor.take("to")
    if not steer and Cursor(Clause("", cursor.rest)).point() is None:
        cursor.rest = words
        return None
    heading = read_direction(cursor)
    if heading is None:
        raise cursor.puzzled(f"Steer {EIGHT_POINTS}.")
    return Turn(heading, compass=True)


def read_batteries(cursor: Cursor) -> tuple[Battery, ...] | None:
    before = cursor.rest
    cursor.take("to", "with", "on")
    hand = cursor.hand()
    if hand is None and not cursor.take("both"):
        cursor.rest = before
        return None
    cursor.take("broadside", "broadsides", "battery", "batteries", "guns", "side", "sides")
    return BATTERIES if hand is None else (BATTERIES[hand > 0],)


def read_last_batteries(cursor: Cursor) -> tuple[Battery, ...] | None:
    """Read a closing side of the ship, as in `fire at Ajax to port` but not `fire at Ajax port 45`."""
    before = cursor.rest
    batteries = read_batteries(cursor)
    if cursor.rest:
        cursor.rest = before
        return None
    return batteries
