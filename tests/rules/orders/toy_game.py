"""The least game that reads orders, so that these tests depend on no real one."""

from types import SimpleNamespace

from rules.orders.clause import POINTS, YARDS, Cursor
from rules.orders.order import Order
from rules.reader.context import Context
from rules.reader.message import read_message
from rules.sea.water import OPEN_WATER

OURS = ("Ajax", "Exeter", "Achilles")
THEIRS = ("Graf Spee",)


class Said(Order):
    what: str

    @property
    def kind(self):
        return self.what.split()[0]

    @property
    def spelled(self):
        return self.what


class ToyGame:
    name = "toy"
    verbs = frozenset(
        {"port", "starboard", "stbd", "tack", "speed", "stop", "steer", "fire", "roll", "place"}
    )

    def read(self, view, ship, clauses):
        return [Said(ship=ship, side="Us", what=self._order(view, Cursor(clause))) for clause in clauses]

    def read_unaddressed(self, view, ships, clause):
        cursor = Cursor(clause)
        if cursor.take("roll wind"):
            return [Said(ship="", side="Us", what="roll wind")]
        if cursor.take("place") and len(cursor.rest) > 1:
            return [Said(ship=cursor.ship(ships), side="Us", what=f"place {' '.join(cursor.rest)}")]
        return None

    def _order(self, view, cursor):
        cursor.take("hard to", "hard")
        if hand := cursor.hand():
            what = f"{'port' if hand < 0 else 'starboard'} {self._given(cursor, cursor.number())}"
            cursor.take(*POINTS)
        elif verb := cursor.take("speed", "place"):
            what = f"{verb} {self._given(cursor, cursor.number())}"
        elif cursor.take("steer"):
            what = f"course {self._given(cursor, cursor.bearing())}"
        elif cursor.take("fire at"):
            what = f"fire at {cursor.ship(list(view.scenario.side_of))}"
            if (yards := cursor.number()) is not None:
                what += f" {yards:g}"
            cursor.take(*YARDS)
        elif not (what := cursor.take("tack", "stop", "fire")):
            raise cursor.puzzled("Try `tack`.")
        cursor.finish("Try `tack`.")
        return what

    def _given(self, cursor, number):
        if number is None or number < 0:
            raise cursor.puzzled("Give a number.")
        return f"{number:g}"


def read(text, ours=OURS, theirs=THEIRS):
    side_of = dict.fromkeys(ours, "Us") | dict.fromkeys(theirs, "Them")
    enemies = SimpleNamespace(places=theirs)
    view = SimpleNamespace(
        scenario=SimpleNamespace(side_of=side_of, visibility=None, objectives=(), coast=OPEN_WATER),
        enemies=enemies,
    )
    return read_message(ToyGame(), view, ours, text, Context({}))


def heard(text, ours=OURS, theirs=THEIRS):
    """Such as `Ajax tack | next Exeter port 3 | ready`."""
    message = read(text, ours, theirs)
    parts = [
        f"{'' if when == 'now' else when} {order.ship} {order.what}".strip()
        for when, orders in message.orders.items()
        for order in orders
    ]
    return " | ".join(parts + {True: ["ready"], False: ["unready"], None: []}[message.ready])
