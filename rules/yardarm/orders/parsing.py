"""From plain words to orders. `vocabulary.toml` has the other ways of putting them."""

from collections.abc import Sequence

from rules.base.text import listed
from rules.orders import clause as words
from rules.orders.cable import CABLE_HELP, CABLE_VERBS, read_cable
from rules.orders.clause import Clause, Cursor
from rules.orders.given import Given
from rules.orders.intent import INTENT_VERBS, read_intent
from rules.orders.names import names_of
from rules.orders.seamanship import SEAMANS_VERBS, Lie, in_plain_words
from rules.orders.words import words_of
from rules.sea.compass import POINT, nearest_point
from rules.sea.geometry import bearing_to, whole
from rules.yardarm.mechanics.movement import CLOSEST
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.orders import Boarders, Elevation, Fire, Helm, Sail, Within, YardarmOrder
from rules.yardarm.model.vocabulary import BRACKETS

ORDER_HELP = f"""\
**Helm** (one a turn; she turns half way through her move)
`starboard 3`, `port 2`: turn so many points, of 11.25° each
`hard to port`: as far as she can without losing way
`steer SW`: turn toward a course, as far as she can
`tack`: cross the wind; only when beating, and it takes two turns
`steady`: hold her course, as she does with no order
`come up 2`, `bear away 2`, `close hauled`, `run`, `wear`: by the wind
**Or leave the helm to her** (C8; put `standing:` first to keep it up)
`close with NAME`, `keep 150 from NAME` (yards), `run from NAME`
`rake NAME`, `go to 200 east 50 south`, `follow NAME`
`form line`, `port 2 in succession`, `fire at the nearest`
**Sail** (stays as you set it)
`easy sail`: half speed
`full sail`
{CABLE_HELP}
**Guns** (the umpire picks the best moment)
`fire at NAME`: if that ship cannot be hit, she takes another
`fire at will`: as she does with no order
`hold fire`
**With optional rules** (`/rules options`)
`fire high`, `fire low`: at the rigging or the hull, until changed
`board NAME`, `repel boarders`, `cut free`
`fire within Pistol Shot`, or any bracket: save her broadside"""

VERBS = frozenset(
    {
        "board",
        "repel",
        "cut",
        "hold",
        "fire",
        "easy",
        "full",
        "steady",
        "ahead",
        "tack",
        "steer",
        "hard",
        *words.HANDS,
        *CABLE_VERBS,
        *INTENT_VERBS,
        *SEAMANS_VERBS,
    }
)
_AFTER_AN_ORDER = VERBS | {"and", "then"}
_BRACKETS = {
    " ".join(words_of(name)[:length]): bracket
    for bracket, name in enumerate(BRACKETS)
    for length in (3, 2, 1)
}
_ADVICE = (
    "Orders are like `starboard 3`, `steer SW`, `tack`, `steady`, `easy sail`, `full sail`, "
    "`fire at NAME` and `hold fire`."
)


def read(view: YardarmView, ship: str, clauses: Sequence[Clause], /) -> list[YardarmOrder]:
    given: Given[YardarmOrder] = Given()
    for clause in clauses:
        reader = _Reader(view, ship, cursor := Cursor(clause))
        reader.read_into(given)
        # People run orders together without commas.
        while cursor.rest and (cursor.take("and then", "and", "then") or cursor.rest[0] in VERBS):
            reader.read_into(given)
        cursor.finish(_ADVICE)
    return given.orders


class _Reader:
    def __init__(self, view: YardarmView, ship: str, cursor: Cursor) -> None:
        if ship not in view.scenario.side_of:
            raise cursor.puzzled(f"Every order is for a ship. {_ADVICE}")
        self.side_of, self.ship, self.cursor = view.scenario.side_of, ship, cursor
        self.side, self.rigging, self._names = self.side_of[ship], view.scenario.rigging, view.names
        self._view = view

    def _lie(self) -> Lie:
        view, ship = self._view, self._view.known[self.ship]
        closest = CLOSEST[view.scenario.ratings[self.ship].entry.rig] * POINT

        def bearing_of(cursor: Cursor) -> float:
            return bearing_to(ship.at, view.place(cursor.ship(list(view.fighting))))

        def heading_of(cursor: Cursor) -> float | None:
            other = cursor.ship(view.names.names)
            seen = other in view.enemies.places and other not in view.unidentified
            return view.known[other].heading * POINT if seen else None

        return Lie(self.ship, ship.heading * POINT, bearing_of, heading_of, view.waters.wind * POINT, closest)

    def read_into(self, given: Given[YardarmOrder]) -> None:
        cursor, ship, side = self.cursor, self.ship, self.side
        in_plain_words(cursor, self._lie)
        match phrase := cursor.take("fire", "hold fire", "easy sail", "full sail", "steady", "ahead", "tack"):
            case "fire":
                self._fire(given)
            case "hold fire":
                given.add(Fire(ship=ship, side=side, hold=True))
            case "easy sail" | "full sail":
                given.add(Sail(ship=ship, side=side, easy=phrase == "easy sail"))
            case "steady" | "ahead":
                given.add(Helm(ship=ship, side=side, how="steady"), rounding=True, vague=phrase == "ahead")
            case "tack":
                given.add(Helm(ship=ship, side=side, how="tack"))
            case _ if (helm := self._helm()) is not None:
                given.add(helm)
            case _ if (cable := read_cable(cursor, ship, side)) is not None:
                given.add(cable)
            case _ if cursor.take("board"):
                given.add(Boarders(ship=ship, side=side, how="board", target=self._enemy()))
            case _ if action := cursor.take("repel boarders", "cut free"):
                given.add(Boarders(ship=ship, side=side, how="cut" if action == "cut free" else "repel"))
            case _ if (intent := read_intent(cursor, ship, self.side_of, words.YARDS)) is not None:
                given.add(*intent)
            case _:
                raise cursor.puzzled(_ADVICE)

    def _fire(self, given: Given[YardarmOrder]) -> None:
        """Read what follows `fire`: a target, with her elevation and range before it or after."""
        cursor = self.cursor
        laid = [] if self._name_next() else self._laying()
        bare = not cursor.rest or (cursor.rest[0] in _AFTER_AN_ORDER and not self._names.exact(cursor.rest))
        if not (bare and laid):
            given.add(
                Fire(ship=self.ship, side=self.side, target=None if bare else self._target()), vague=bare
            )
        for order in (*laid, *self._laying()):
            given.add(order)

    def _name_next(self) -> bool:
        """Tell `fire High Flyer` from `fire high`, which is always the order where that can be obeyed."""
        rest = self.cursor.rest
        return bool(rest and (len(rest) > 1 or not self.rigging) and self._names.matching(rest))

    def _laying(self) -> list[YardarmOrder]:
        cursor, orders = self.cursor, list[YardarmOrder]()
        while word := cursor.take("high", "low", "within"):
            if word != "within":
                orders.append(Elevation(ship=self.ship, side=self.side, high=word == "high"))
            elif bracket := cursor.take(*_BRACKETS):
                orders.append(Within(ship=self.ship, side=self.side, bracket=_BRACKETS[bracket]))
            else:
                raise cursor.puzzled(f"Name the bracket: {listed(BRACKETS, 'or')}.")
        return orders

    def _target(self) -> str | None:
        cursor, names = self.cursor, self._names
        cursor.take("at", "on", "upon", "into")
        if cursor.rest not in names.in_full and cursor.take("will"):
            return None
        return self._enemy()

    def _enemy(self) -> str:
        cursor, names = self.cursor, self._names
        # A friend is found only by words that fit no enemy, or by her whole name; `check` then refuses her.
        if cursor.rest in names.in_full:
            return cursor.ship(names.names)
        enemies = [name for name, side in self.side_of.items() if side != self.side]
        friend = names.matching(cursor.rest) and not names_of(enemies).matching(cursor.rest)
        return cursor.ship(names.names if friend else enemies)

    def _helm(self) -> Helm | None:
        cursor = self.cursor
        if cursor.take("steer"):
            if (bearing := cursor.bearing()) is None:
                raise cursor.puzzled("Give a course or a turn: `steer SW`, `port 2`.")
            return Helm(ship=self.ship, side=self.side, how="steer", points=nearest_point(bearing))
        hard, hand = cursor.take("hard to", "hard"), cursor.hand()
        if hard and hand is None:
            raise cursor.puzzled("Say which way: `hard to port` or `hard to starboard`.")
        if hand is None:
            return None
        if hard:
            return Helm(ship=self.ship, side=self.side, how="hard", points=hand)
        points = self._points()
        return Helm(ship=self.ship, side=self.side, how="turn" if points else "steady", points=hand * points)

    def _points(self) -> int:
        cursor = self.cursor
        typed, number = cursor.rest[:1], cursor.number()
        if number is None:
            raise cursor.puzzled("Give the side and the points, such as `port 2`, or `hard to port`.")
        unit = cursor.take(*words.DEGREES, *words.POINTS)
        if unit in words.DEGREES and 0 <= number <= 180:
            return whole(number / POINT)
        if number not in range(17):
            error = cursor.out_of_range(
                "A turn is in whole points of 11.25°, at most 16: `port 4`. For degrees write `port 45°`."
            )
            in_degrees = unit is None and number > 16
            error.mends = typed[0], (f"{typed[0]} degrees",) if in_degrees else ()
            raise error
        return int(number)
