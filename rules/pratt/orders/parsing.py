"""From plain words to orders, and helm and engines. `vocabulary.toml` has the other ways of putting them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import dropwhile

from rules.base.errors import Ambiguous, NotUnderstood, OrderError
from rules.base.text import quote
from rules.orders.cable import CABLE_VERBS, read_cable
from rules.orders.clause import DEGREES, HANDS, POINTS, YARDS, Clause, Cursor
from rules.orders.given import Given
from rules.orders.intent import INTENT_VERBS, read_intent
from rules.orders.seamanship import Lie, in_plain_words
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import Helm, NamedSpeed, PrattOrder, Speed
from rules.pratt.model.warship import BATTERIES, GROUPS
from rules.pratt.orders.aiming import AIMING_VERBS, Aiming, continues
from rules.pratt.orders.dividing import joined
from rules.pratt.orders.lights import LIGHT_VERBS, read_lights
from rules.pratt.orders.optional import OPTIONAL_VERBS, read_optional
from rules.pratt.orders.ranging import RANGING_VERBS, is_range, written_out
from rules.sea.compass import POINT
from rules.sea.geometry import bearing_to

_NAMED_SPEEDS: dict[tuple[str, ...], NamedSpeed] = {
    ("stop",): "stop",
    ("full", "speed"): "full",
    ("hold", "speed"): "hold",
}
_MOVING = ("course", "steer", "hard", "steady", *HANDS, "speed", "stop", "full", "faster", "slower", "half")
VERBS = frozenset(
    {
        *AIMING_VERBS,
        *OPTIONAL_VERBS,
        *LIGHT_VERBS,
        *CABLE_VERBS,
        *_MOVING,
        *INTENT_VERBS,
        *RANGING_VERBS,
        "edge",
        "parallel",
    }
)
_WEAPONS = [(word,) for word in (*BATTERIES, *GROUPS, "torpedoes")]
_BARE_FIRE = frozenset({"fire", *BATTERIES})
_LONGEST_ORDER = 30  # words
ORDER_HELP = """\
**Guns**, fired before she moves
`fire at Spee 18500` three salvoes at one estimate, in yards
`fire at Spee 18000 18.5k 19,000 step 200` one at each, shells 200 yd apart
`fire at Spee` at the plot's range, or by eye at a poor guess
`18500 +/- 400`, `up 200`, `down 500` her last target
`fire bearing 045 18500` along a bearing
`secondary at Spee 9000` likewise
`forward at Spee 18000 aft at Emden 9000` divided fire
`fire at will` (the default), `hold fire`, `secondary hold fire`
**Torpedoes**
`torpedoes 4 bearing 040 spread 10 slow` a fan 10° wide; `fast`, `medium` or `slow`
`torpedoes at Spee` all she has, aimed ahead
`hold torpedoes` (the default)
**The move**
`course 120`, `steer SW`, `port 30`, `hard to starboard`, `steady` (the default)
`speed 28`, `full speed`, `stop`, `hold speed` (the default)
**Or leave the helm to her** (C8; put `standing:` first to keep it up)
`close with Spee`, `keep 15000 from Spee` (yards), `run from Spee`
`go to 900 east 0 north`, `follow Ajax`, `form line`, `port 30 in succession`
**With their options**: `make smoke`, `launch aircraft at Spee`
**By night**: `searchlight on B`, `star shell bearing 040 8000`
**Near land**: `anchor`, `weigh`, `cut cable`"""

_HELM_ADVICE = "Steer as in `course 120`, `port 30`, `hard to starboard` or `steady`."
_SPEED_ADVICE = "Give knots as in `speed 28`, or `full speed`, `stop` or `hold speed`."


def read(view: PrattView, ship: str, clauses: Sequence[Clause]) -> list[PrattOrder]:
    if ship not in view.scenario.side_of:
        raise NotUnderstood("In this game every order is for a ship. Put her name first, with a colon.")
    given: Given[PrattOrder] = Given()
    for clause in _rejoined(clauses):
        while clause.words:
            orders, length = _first_orders(view, ship, clause)
            said, rest = clause.words[:length], clause.words[length:]
            given.add(*orders, vague=_BARE_FIRE.issuperset(said), rounding=said == ("steady",))
            clause = Clause(clause.text, tuple(dropwhile(lambda word: word in ("and", "then"), rest)))
    return joined(view, ship, given.orders)


def _first_orders(view: PrattView, ship: str, clause: Clause) -> tuple[list[PrattOrder], int]:
    """Read the longest order at the front, since people leave out the commas, and count its words."""
    words = clause.words
    try:
        return _orders(view, ship, clause), len(words)
    except OrderError as whole:
        fault = whole
    for end in range(min(len(words) - 1, _LONGEST_ORDER), 0, -1):
        # In `fire at Spee 9000 secondary` the last word is not an order of its own.
        weapon = words[end + (words[end] == "and") :][:1] in _WEAPONS
        aside = weapon and {"at", "fire", "bearing"}.isdisjoint(words[end:])
        ranged = words[0] in _MOVING and is_range(words[end])  # as in `steer 090 12000`
        if (words[end] in VERBS or words[end] in ("and", "then") or ranged) and not aside:
            with suppress(NotUnderstood):
                return _orders(view, ship, Clause(clause.text, words[:end])), end
    raise fault


def _rejoined(clauses: Sequence[Clause]) -> list[Clause]:
    joined: list[Clause] = []
    for clause in clauses:
        if joined and continues(joined[-1].words, clause.words):
            joined[-1] = Clause(f"{joined[-1].text}, {clause.text}", joined[-1].words + clause.words)
        else:
            joined.append(clause)
    return joined


def _orders(view: PrattView, ship: str, clause: Clause) -> list[PrattOrder]:
    # An enemy may be called Port Royal, but `port 40` is still a turn.
    other_order = clause.words[0] in VERBS and clause.words[0] not in ("fire", *RANGING_VERBS)
    cursor = Cursor(clause if other_order else written_out(view, ship, clause))
    in_plain_words(cursor, lambda: _lie(view, ship, cursor))
    clause = Clause(clause.text, cursor.rest)
    words, verb = Aiming(view, ship, clause), clause.words[0]
    if (
        verb in INTENT_VERBS
        and (intent := read_intent(words, ship, view.scenario.side_of, YARDS)) is not None
    ):
        words.finish("Put a comma before her next order.")
        return [*intent]
    if cable := read_cable(words, ship, words.side):
        words.finish("Put a comma before her next order.")
        return [cable]
    if verb not in _MOVING:
        for reading in (read_optional, read_lights, Aiming.torpedoes, Aiming.guns):
            if orders := reading(words):
                return orders
            words.rest = clause.words
    if verb in ("faster", "slower") or clause.words[:2] == ("half", "speed"):
        return [Speed(ship=ship, side=words.side, knots=_how_fast(view, ship, words))]
    if (knots := _speed(words)) is not None:
        return [Speed(ship=ship, side=words.side, knots=knots)]
    if (helm := _helm(words)) is not None:
        words.finish(_HELM_ADVICE)
        return [Helm.model_validate({"ship": ship, "side": words.side, **helm})]
    raise words.puzzled(
        "An order begins with `fire`, `secondary`, `torpedoes`, `course`, `port`, `starboard` or `speed`. "
        "Send `help` for the list."
    )


def _lie(view: PrattView, ship: str, cursor: Cursor) -> Lie:
    if ship not in view.own:
        raise cursor.puzzled("She is out of the fight.")
    position = view.own[ship].position

    def bearing_of(words: Cursor) -> float:
        enemy = words.ship(view.reports.names)
        if view.by_eye:
            return view.direction_of(enemy, position.at)
        return bearing_to(position.at, view.place(enemy))

    def heading_of(words: Cursor) -> float | None:
        other = words.ship(view.names.names)
        seen = other in view.enemies.places and other not in view.unidentified
        return view.heading_of(other) if seen else None

    return Lie(ship, position.heading, bearing_of, heading_of)


def _speed(words: Cursor) -> float | NamedSpeed | None:
    if named := _NAMED_SPEEDS.get(words.rest):
        return named
    if not words.take("speed"):
        return None
    knots = words.number()
    if knots is None or not 0 <= knots < 1000:
        raise words.puzzled(_SPEED_ADVICE) if knots is None else words.out_of_range(_SPEED_ADVICE)
    words.finish(_SPEED_ADVICE)
    return round(knots, 2)


def _how_fast(view: PrattView, ship: str, words: Cursor) -> float:
    """Work out `slower 5` or `half speed`, or offer speeds for a bare `faster`. An order is kept as a figure."""
    error = Ambiguous(f"{quote(words.clause.text)}: to what speed? {_SPEED_ADVICE}")
    verb, by = words.take("faster", "slower", "half speed"), words.number()
    if ship not in view.own or (by is not None and (by <= 0 or verb == "half speed")):
        raise error
    now, (least, most) = view.own[ship].position.speed, view.speeds(ship)
    sign = 1 if verb == "faster" else -1
    if verb == "half speed" or by:
        words.take("knots")
        words.finish(_SPEED_ADVICE)
        half = view.scenario.warships[ship].knots(0) / 2
        return round(max(0, now + sign * by) if by else min(max(half, least), most), 2)
    speeds = (min(max(now + sign * change, least), most) for change in (5, 10))
    error.mends = verb or "", tuple(f"speed {knots:g}" for knots in speeds)
    raise error


def _helm(words: Cursor) -> dict[str, float | None] | None:
    if words.take("steady"):
        return {}
    if words.take("course", "steer"):
        if (course := words.bearing()) is None:
            raise words.puzzled(_HELM_ADVICE)
        return {"course": round(course, 2) % 360}
    hard, hand = words.take("hard to"), words.hand()
    if hand is None:
        return None
    if hard:
        return {"turn": hand, "hard": True}
    amount = words.number()
    if amount is not None and words.take(*POINTS, *DEGREES) in POINTS:
        amount *= POINT
    words.take("to")
    if amount is None or not 0 <= amount <= 360:
        refusal = words.puzzled if amount is None else words.out_of_range
        raise refusal(f"Say by how many degrees. {_HELM_ADVICE}")
    return {"turn": hand * round(amount, 2) or None}
