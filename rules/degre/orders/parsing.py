"""From the plain words sent to one ship to her orders. `vocabulary.toml` has the other ways of putting them."""

from collections.abc import Sequence

from rules.base.errors import Forbidden
from rules.base.text import escape_markdown, listed, quote
from rules.core.contacts import not_in_sight
from rules.degre.mechanics.sailing import HARDEST_TURN
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import ahead, bearing, read_destination, read_square
from rules.degre.model.orders import (
    STEADY,
    DeGreOrder,
    Fire,
    Follow,
    Helm,
    Place,
    RollWind,
    Speed,
    Turn,
)
from rules.degre.model.vocabulary import BATTERIES
from rules.degre.orders.arguments import (
    read_batteries,
    read_direction,
    read_last_batteries,
    read_ship,
    read_turn,
)
from rules.orders.cable import CABLE_VERBS, read_cable
from rules.orders.clause import HANDS, Clause, Cursor
from rules.orders.given import Given
from rules.orders.intent import INTENT_VERBS, read_intent
from rules.orders.seamanship import SEAMANS_VERBS, Lie, in_plain_words

_FILLER = ("and", "then", "turn", "go", "come", "to")
_SQUARES = ("square", "squares", "sq")
_AT_THE_END = ("at the end", "at end", "finally", "last", "closing", "end")
VERBS = frozenset(
    {
        "place",
        "roll",
        "keep",
        "steer",
        "steady",
        "hard",
        "full",
        "ahead",
        "fire",
        "hold",
        *HANDS,
        *CABLE_VERBS,
        *INTENT_VERBS,
        *SEAMANS_VERBS,
    }
    | {"turn", "go", "come", "finally", "closing", "end", "wind"}
)
_AFTER_AN_ORDER = VERBS | set(_FILLER)
_ADVICE = (
    "Orders are `port 45`, `starboard 90`, `steer NE`, `ahead 2`, `follow SHIP`, `fire at SHIP`, "
    "`hold fire`, `roll wind` and, while placing, `place F3 E`."
)
_ONE_MOVE = "A ship turns only before and after her move, once each (G5): `port 45, ahead 2, starboard 90`."
ORDER_HELP = """\
**Placing:** `place Swift F3 E`, within your zone, before the first turn. `all: place F3 E` is a line from F3.
**A move:** `Swift: port 45, ahead 2, starboard 90` is a turn, a straight run and a turn. Leave out any.
**Helm:** `port 45`, `starboard 90`, `steer NE` or `steady`. Add `at the end` to turn after the run. \
A new helm order replaces both her turns.
**Speed:** `ahead 2`, `full sail` or `stop`. She holds it until told otherwise. \
Only `ahead` with a number takes her off the sea, and then she has withdrawn, unless it is her escape.
**Line ahead:** `follow Resolute`, `form line`, `port 45 in succession`. `standing:` keeps it.
**Or leave the helm to her** (C8): `close with Hermione`, `keep 3 from`, `run from`, `rake`, `go to F3`.
**Guns:** `fire at Hermione`, `fire at will` or `hold fire`. For one side of the ship, \
`fire port at Hermione` or `hold starboard fire`.
**Near land:** `anchor`, `weigh`, `cut cable`.
**Wind:** `roll wind` rolls for a shift as the turn ends, and `keep wind` takes that back."""


def read(view: DeGreView, ship: str, clauses: Sequence[Clause]) -> list[DeGreOrder]:
    reader = _Reader(view, ship)
    for clause in clauses:
        reader.read(clause)
    return reader.orders()


def read_unaddressed(view: DeGreView, ships: Sequence[str], clause: Clause) -> list[DeGreOrder] | None:
    if wind := _wind(view, clause):
        return [wind]
    cursor = Cursor(clause)
    if not cursor.take("place"):
        return None
    order = _place(view, "", cursor)
    if order.ship and order.ship not in ships:
        yours = listed(map(escape_markdown, ships)) or "no ship that is still fighting"
        raise Forbidden(
            f"{quote(clause.text)}: {escape_markdown(order.ship)} is not yours to place. You command {yours}."
        )
    return [order] if order.ship else None


def _wind(view: DeGreView, clause: Clause) -> RollWind | None:
    if clause.words not in (("roll", "wind"), ("keep", "wind")):
        return None
    return RollWind(ship="", side=view.side or "", roll=clause.words[0] == "roll")


def _place(view: DeGreView, ship: str, cursor: Cursor) -> Place:
    """Read a placing order. The square is found from the end, since names hold numbers too."""
    advice = "Give a square and a heading, as in `place F3 E`."
    words, astern = cursor.rest, 0
    if words[-2:-1] == ("astern",) and words[-1].isdigit():  # her berth in a line
        words, astern = words[:-2], int(words[-1])
    splits = [
        (at, square)
        for at in range(len(words) - 1)
        if (square := read_square(f"{words[at]} {words[at + 1]}")) is not None
    ]
    if not splits:
        raise cursor.puzzled(advice)
    at, square = splits[-1]
    cursor.rest = words[: at - (at > 0 and words[at - 1] in ("at", "on", "in", "to"))]
    if cursor.rest:
        ship = read_ship(view, cursor, friend=True)
        cursor.finish(advice)
    cursor.rest = words[at + 2 :]
    cursor.take("steer", "facing", "heading", "head", "course")
    heading = read_direction(cursor)
    cursor.finish(advice)
    if astern:
        if heading is None:
            raise cursor.puzzled("A line needs a heading, as in `all: place F3 E`.")
        square = ahead(square, heading, -astern)
        if min(square) < 0:
            raise Forbidden(f"{quote(cursor.clause.text)}: the rear of that line would be off the sea.")
    return Place(ship=ship, side=view.side or "", at=square, heading=heading)


class _Reader:
    """Reads one ship's orders. A turn opens or closes the move by its place among the words."""

    def __init__(self, view: DeGreView, ship: str) -> None:
        self.view, self.ship, self.side = view, ship, view.side or ""
        self.given: Given[DeGreOrder] = Given()
        self.turns: list[Turn] = []  # before the move
        self.closing: Turn | None = None
        self.moved = False  # whether a speed has been given
        self.turned_after = False  # whether the closing turn is one only by coming after that

    def orders(self) -> list[DeGreOrder]:
        if self.turns or self.closing:
            turning = {*self.turns, self.closing or STEADY} != {STEADY}
            opening, closing, *_ = (*(self.turns or [STEADY]), self.closing or STEADY)
            helm = Helm(ship=self.ship, side=self.side, opening=opening, closing=closing)
            self.given.add(helm, rounding=not turning)
        return sorted(self.given.orders, key=lambda order: (order.kind != "helm", order.kind != "speed"))

    def read(self, clause: Clause) -> None:
        cursor = Cursor(clause)
        if wind := _wind(self.view, clause):
            self.given.add(wind)
        elif cursor.take("place"):
            self.given.add(_place(self.view, self.ship, cursor).model_copy(update={"ship": self.ship}))
        elif not self.ship:
            raise cursor.puzzled("The orders for a whole side are `roll wind` and `keep wind`.")
        else:
            self._read_parts(cursor)

    def _read_parts(self, cursor: Cursor) -> None:
        """Read every order in a clause, since people leave out the commas."""
        understood = False
        while cursor.rest:
            while cursor.rest[:2] != ("go", "to") and cursor.take(*_FILLER):
                pass
            in_plain_words(cursor, self._lie)
            if cable := read_cable(cursor, self.ship, self.side):
                self.given.add(cable)
            elif not (
                self._speed(cursor) or self._fire(cursor) or self._intent(cursor) or self._helm(cursor)
            ):
                break
            understood = True
        if not understood:
            raise cursor.puzzled(_ADVICE)
        cursor.finish(_ADVICE)

    def _lie(self) -> Lie:
        view, ship = self.view, self.view.known[self.ship]
        wind = view.waters.wind

        def bearing_of(cursor: Cursor) -> float:
            other = read_ship(view, cursor, friend=False)
            if view.known[other].fate in ("unseen", "expected"):
                raise not_in_sight(view, other, cursor.clause.text)
            return bearing(ship.at, view.place(other))

        def heading_of(cursor: Cursor) -> float | None:
            other = read_ship(view, cursor, friend=False)
            seen = other in view.enemies.places and other not in view.unidentified
            return view.known[other].heading if seen else None

        ways = (off for off in (45, 90) if view.rigs[self.ship].allowance(off, 0))
        return Lie(self.ship, ship.heading, bearing_of, heading_of, wind, next(ways, 90), HARDEST_TURN)

    def _helm(self, cursor: Cursor) -> bool:
        before = cursor.rest
        closes = cursor.take(*_AT_THE_END)
        cursor.take("turn")
        turn = read_turn(cursor)
        if turn is None:
            cursor.rest = before
            return False
        closes = cursor.take("at the end", "at end") or closes
        if turn == STEADY and not closes and (self.turns or self.closing):
            return True  # it only rounds off her turn
        if len(self.turns) == 2 or (self.closing is not None and (self.turns or closes or self.turned_after)):
            raise Forbidden(f"{quote(cursor.clause.text)} is one turn too many. {_ONE_MOVE}")
        if closes or (self.moved and self.closing is None):
            self.closing, self.turned_after = turn, not closes
        else:
            self.turns.append(turn)
        return True

    def _speed(self, cursor: Cursor) -> bool:
        verb = cursor.take("full sail", "ahead")
        if not verb:
            return False
        squares = cursor.number() if verb == "ahead" else None
        cursor.take("squares", "square")
        if squares is not None and (squares < 0 or squares % 1):
            raise cursor.out_of_range(
                "Give a whole number of squares, as in `ahead 2`, or `ahead 0` to lie still."
            )
        if self.turned_after or len(self.turns) == 2:
            raise Forbidden(f"{quote(cursor.clause.text)} comes after her closing turn. {_ONE_MOVE}")
        self.moved = True
        speed = Speed(ship=self.ship, side=self.side, squares=None if squares is None else int(squares))
        self.given.add(speed, vague=verb == "ahead" and squares is None)
        return True

    def _intent(self, cursor: Cursor) -> bool:
        if cursor.take("follow"):
            leader = read_ship(self.view, cursor, friend=True)
            # `all: follow Ajax` reaches Ajax too, and must leave her own helm order alone.
            if leader != self.ship:
                self.given.add(Follow(ship=self.ship, side=self.side, leader=leader))
            return True
        intent = read_intent(cursor, self.ship, self.view.scenario.side_of, _SQUARES, read_destination)
        if intent is None:
            cursor.take("go to")  # a heading, as in `go to NE`
        self.given.add(*intent or ())
        return intent is not None

    def _fire(self, cursor: Cursor) -> bool:
        before = cursor.rest
        hold, batteries = bool(cursor.take("hold")), read_batteries(cursor)
        if not cursor.take("fire") and not (batteries and (hold or cursor.rest[:1] == ("at",))):
            cursor.rest = before
            return False
        if not self._is_name(cursor):  # as in `fire Port Royal`
            batteries = batteries or read_batteries(cursor)
        at = cursor.take("at", "on", "upon")
        targets: tuple[str, ...] = ()
        bare = not at and (
            not cursor.rest or (cursor.rest[0] in _AFTER_AN_ORDER and not self._is_name(cursor))
        )
        if not hold and not bare and not self._at_will(cursor):
            targets = (read_ship(self.view, cursor, friend=False),)
            if cursor.take("or"):
                targets += (read_ship(self.view, cursor, friend=False),)
        fires = []
        for battery in (named := batteries or read_last_batteries(cursor)) or BATTERIES:
            # In `fire at Ajax, fire at Mars` each side of her takes whichever bears, the later for choice.
            earlier, kept = self.given.last(f"{battery} battery"), tuple(dict.fromkeys(targets))
            if targets and isinstance(earlier, Fire) and earlier.targets:
                both = tuple(dict.fromkeys(targets + earlier.targets))
                if len(both) <= 2:
                    kept = both
                    self.given.withdraw(earlier.kind)
            fires.append(Fire(ship=self.ship, side=self.side, battery=battery, targets=kept, hold=hold))
        self.given.add(*fires, vague=bare and not hold and not named)
        return True

    def _is_name(self, cursor: Cursor) -> bool:
        return bool(self.view.names.exact(cursor.rest))

    def _at_will(self, cursor: Cursor) -> bool:
        """Read `at will`, unless the word begins a name such as Will Watch."""
        return _AFTER_AN_ORDER.issuperset(cursor.rest[1:2]) and bool(cursor.take("will"))
