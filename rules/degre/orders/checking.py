"""Whether a ship's orders are legal now."""

from collections.abc import Sequence

from rules.base.errors import Forbidden
from rules.base.text import code, count, escape_markdown, listed
from rules.core.mooring import check_cable
from rules.core.refusals import refusal
from rules.core.steering import check_intent, check_mark
from rules.core.voyage import check_afloat, off_the_sea
from rules.degre.mechanics.sailing import HARDEST_TURN, off_the_wind
from rules.degre.mechanics.shore import ground_in
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import Square, centre, square_name, whole_sea
from rules.degre.model.orders import DeGreOrder, Fire, Follow, Helm, OrderBook, Place, move_words
from rules.degre.model.ships import Ship
from rules.orders.cable import Cable
from rules.orders.intent import Intent
from rules.orders.names import spoken
from rules.sea.compass import point_name


def check(view: DeGreView, ships: Sequence[str], orders: Sequence[DeGreOrder]) -> None:
    book, moving = OrderBook(orders), view.with_cables_cut(orders)
    for ship in ships:
        _check_ship(view, moving, ship, book)


def _check_ship(view: DeGreView, moving: DeGreView, ship: str, book: OrderBook) -> None:
    given, wind = book.of_ship.get(ship), view.waters.wind
    if not given:
        return
    if not ship:
        if wind is None and book.rolls_wind.get(view.side or ""):
            raise Forbidden("`roll wind`: there is no wind to shift until the fleets are placed (G1).")
        return
    if ship not in view.fighting:
        raise refusal(given[0], "she is out of the fight.")
    for order in given:
        _check_order(view, order, book)
    # A ship that is held fast takes any move with a warning, so that `all:` need not leave her out.
    if wind is not None and not moving.known[ship].is_held:
        _check_move(moving, moving.known[ship], wind, book)


def _check_order(view: DeGreView, order: DeGreOrder, book: OrderBook) -> None:
    if isinstance(order, Place):
        _check_place(view, order, book)
    elif view.waters.wind is None:
        raise refusal(
            order, "the fleets are still being placed (G1). Send `place SHIP SQUARE HEADING`, or `ready`."
        )
    elif isinstance(order, Cable):
        check_cable(view, order)
    elif isinstance(order, Follow):
        follow = Intent(ship=order.ship, side=order.side, purpose="follow", mark=order.leader)
        check_mark(follow, view.flags, circles=book.in_circle(order.ship))
    elif isinstance(order, Intent):
        check_intent(order, book.orders, view.flags)
        if order.destination and not (sea := whole_sea(view.scenario.sea.size)).holds(order.destination.at):
            raise off_the_sea(order, f"from {sea.told}")
        if order.destination:
            check_afloat(view, order, centre(order.destination.at))
    elif isinstance(order, Fire):
        for target in order.targets:
            if target not in view.enemies.places:
                why = "on your own side" if view.known[target].side == view.side else "out of the fight"
                near = view.enemies.nearest(view.known[order.ship].at, 5)
                options = listed([*map(escape_markdown, near), "at will"], "or")
                raise refusal(order, f"{escape_markdown(target)} is {why}. Fire at {options}.")


def friend_in(view: DeGreView, square: Square, book: OrderBook, but: str) -> str | None:
    """The ship of this side, other than `but`, that its orders so far leave in that square."""
    holder = view.holders.get(square)
    staying = [holder.name] if holder and holder.side == view.side and holder.name not in book.place else []
    return next((name for name in (*staying, *book.placed_at.get(square, ())) if name != but), None)


def _check_place(view: DeGreView, order: Place, book: OrderBook) -> None:
    zone = view.scenario.zones.get(order.side)
    if view.waters.wind is not None:
        raise refusal(order, "ships are placed only before the first turn (G1). Try `port 45, ahead 1`.")
    if zone is None:
        raise refusal(order, "your side has no zone, so its ships start where they are. Send `ready`.")
    if view.known[order.ship].hold == "ashore":
        raise refusal(order, "a battery stands where it was built.")
    if ground := ground_in(view.scenario, order.ship, order.at):
        where = f"{square_name(order.at)} is {escape_markdown(ground.told)}"
        raise refusal(order, f"{where}, where she would not float (C12).")
    if not zone.holds(order.at):
        raise refusal(order, f"{square_name(order.at)} is outside your zone, {zone.told} (G1).")
    if friend := friend_in(view, order.at, book, but=order.ship):
        raise refusal(
            order,
            f"{escape_markdown(friend)} is at {square_name(order.at)}. "
            "Choose an empty square, or place her elsewhere in the same message.",
        )


def _check_move(view: DeGreView, ship: Ship, wind: int, book: OrderBook) -> None:
    helm, squares = book.helm.get(ship.name), book.speed.get(ship.name)
    rig = view.rigs[ship.name]
    if isinstance(helm, Follow | Intent):
        if squares is not None and squares > rig.fastest:
            most = count(rig.fastest, "square")
            raise Forbidden(
                f"`ahead {squares}`: {escape_markdown(ship.name)} never sails more than {most} "
                f"({_speed_rules(view, ship)})."
            )
        return
    opening, closing = _turns(ship, helm) if isinstance(helm, Helm) else (0, 0)
    course = (ship.heading + opening) % 360
    allowed = rig.allowance(course, wind)
    if squares is not None and squares > allowed:
        off = off_the_wind(course, wind)
        reach = f"at most {count(allowed, 'square')}" if allowed else "nowhere"
        mended = _legal_move(view, ship, opening, allowed, closing)
        raise Forbidden(
            f"`ahead {squares}` is too far for {escape_markdown(ship.name)}: heading {point_name(course)}, "
            f"{f'{off}° off the wind' if off else 'head to wind'}, she can sail "
            f"{reach} ({_speed_rules(view, ship)}). "
            f"Send {code(mended)}, or turn her farther from the wind in the same message."
        )
    still = not allowed or book.speed.get(ship.name, ship.speed) == 0
    if isinstance(helm, Helm) and still and abs(opening + closing) > rig.turn_at_rest:
        why = "her speed is 0" if allowed else f"she cannot sail {point_name(course)}"
        under_way = f", or {code(_legal_move(view, ship, opening, 1, closing))}" if allowed else ""
        raise refusal(
            helm,
            f"{why}, and a ship that does not move may turn only {rig.turn_at_rest}° in all (G9). "
            f"Send {code(_legal_move(view, ship, opening, 0, closing))}{under_way}.",
        )


def _legal_move(view: DeGreView, ship: Ship, opening: int, squares: int, closing: int) -> str:
    """The order for that move, with no more turning than G9 allows."""
    if not squares:
        opening, closing = view.rigs[ship.name].at_rest(opening, closing)
    return f"{spoken(ship.name)}: {move_words(opening, squares, closing)}"


def _speed_rules(view: DeGreView, ship: Ship) -> str:
    return "G4, G10" if ship.name in view.crippled else "G4, G13" if view.rigs[ship.name].extra else "G4"


def _turns(ship: Ship, helm: Helm) -> tuple[int, int]:
    heading, turns = ship.heading, []
    for turn in (helm.opening, helm.closing):
        degrees = turn.from_heading(heading)
        if abs(degrees) > HARDEST_TURN:
            ends = (point_name(heading + way) for way in (-HARDEST_TURN, HARDEST_TURN))
            raise refusal(
                helm,
                f"from {point_name(heading)} that is {abs(degrees)}°, and a turn is at most 90° (G5): "
                f"as far as {' or '.join(ends)}. She may turn before her move and again after it.",
            )
        heading += degrees
        turns.append(degrees)
    return turns[0], turns[1]
