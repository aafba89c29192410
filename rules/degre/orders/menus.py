"""Menus. Each choice is legal beside the orders already given, and mends any that it would make illegal."""

from collections.abc import Iterable, Sequence

from rules.base.text import count
from rules.core.mooring import cable_choices
from rules.core.scene import column_name
from rules.core.steering import MOST_MARKS, go_choice, intent_choices
from rules.degre.mechanics.placing import as_placed
from rules.degre.mechanics.plotting import escapes_by
from rules.degre.mechanics.sailing import TURNS, sea_room, within_helm
from rules.degre.mechanics.shore import ground_in
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import Square, ahead, centre, distance, on_sea, square_name
from rules.degre.model.orders import (
    KEEP_WIND,
    ROLL_WIND,
    DeGreOrder,
    Helm,
    OrderBook,
    Turn,
    helm_words,
    place_words,
)
from rules.degre.model.ships import Ship, ShipState
from rules.degre.model.vocabulary import BATTERIES
from rules.degre.orders.checking import friend_in
from rules.degre.orders.phrases import condition_told, relative_bearing
from rules.orders.menus import Choice, Control
from rules.orders.names import spoken
from rules.sea.compass import point_name
from rules.sea.wind import WINDS

_MENU = 25  # the most choices that Discord shows in one
_TARGETS = 5
_PORT_TO_STARBOARD = sorted(TURNS)


def controls(view: DeGreView, ship: str, orders: Sequence[DeGreOrder]) -> list[Control]:
    book, wind = OrderBook(orders), view.waters.wind
    if ship not in view.own:
        return [] if ship or wind is None else [Control("Wind", [_wind(view, book)])]
    if wind is None:
        return _placing(view, view.own[ship], book)
    cables, moving = cable_choices(view, ship), view.with_cables_cut(orders)
    helm = _Helmsman(moving, moving.own[ship], wind, book)
    guns = Control("Guns and wind", [*_guns(view, view.own[ship]), _wind(view, book)])
    if moving.own[ship].is_held:
        swings = helm.swings() if moving.rigs[ship].turn_at_rest else []
        return [Control("Anchor and springs", [*swings, *cables]), guns] if cables else [guns]
    intents = intent_choices(view.enemies.nearest(view.own[ship].at, MOST_MARKS), "squares", 3)
    go = go_choice("Square", square_name(view.own[ship].at))
    menus = [
        Control("Course and speed", helm.runs()),
        Control("Closing turn or follow", [*helm.closings(), go, *cables, *helm.leaders()][:_MENU]),
        guns,
    ]
    return [*menus, Control("Steer by a ship", intents)] if intents else menus


class _Helmsman:
    def __init__(self, view: DeGreView, ship: Ship, wind: int, book: OrderBook) -> None:
        self.view, self.ship, self.wind, self.book = view, ship, wind, book
        self.rig = view.rigs[ship.name]
        self.opening = self.closing = 0
        if isinstance(helm := book.helm.get(ship.name), Helm):
            self.opening = within_helm(helm.opening.from_heading(ship.heading))
            self.closing = within_helm(helm.closing.from_heading(ship.heading + self.opening))

    def runs(self) -> list[Choice]:
        """Offer the opening turn and the distance together, since the one limits the other."""
        choices = []
        for opening in _PORT_TO_STARBOARD:
            course = (self.ship.heading + opening) % 360
            allowed = self.rig.allowance(course, self.wind)
            room = sea_room(self.ship.at, course, allowed, self.view.scenario.sea.size)
            afloat = self.rig.afloat_for(self.ship.at, course, allowed)
            for squares in range(min(allowed, room + 1, afloat), -1, -1):
                if not squares and abs(opening) > self.rig.turn_at_rest:
                    continue
                closing = self.rig.nearest_closing(opening, squares, self.closing)
                end = ahead(self.ship.at, course, squares)
                where = f"to {square_name(end)}" if squares else f"stays at {square_name(end)}"
                if not on_sea(end, self.view.scenario.sea.size):
                    clear = escapes_by(self.view.scenario, self.ship.name, self.ship.at, course)
                    where = f"off the sea: she {'escapes' if clear else 'withdraws'}"
                choices.append(
                    Choice(
                        f"{Turn(opening).spelled.capitalize()}, ahead {squares}",
                        f"{helm_words(Turn(opening), Turn(closing))} ahead {squares}",
                        f"Heading {point_name(course)}, {where}",
                        ends=(*centre(end), course) if squares else None,
                    )
                )
        return choices

    def swings(self) -> list[Choice]:
        """Offer the turns that her springs allow (C13)."""
        return [
            Choice(
                Turn(turn).spelled.capitalize(),
                Turn(turn).spelled,
                f"Her guns bear {point_name(self.ship.heading + turn - 90)} "
                f"and {point_name(self.ship.heading + turn + 90)}",
            )
            for turn in sorted(self.rig.closings(0, 0))
        ]

    def closings(self) -> list[Choice]:
        course = (self.ship.heading + self.opening) % 360
        allowed = self.rig.allowance(course, self.wind)
        # A follower may have been given more squares than she can sail on her own course.
        slower = f" ahead {allowed}" if (self.book.speed.get(self.ship.name) or 0) > allowed else ""
        speed = self.book.speed.get(self.ship.name, self.ship.speed)
        closings = self.rig.closings(self.opening, allowed if speed is None else min(speed, allowed))
        return [
            Choice(
                f"Then {Turn(closing).spelled}" if closing else "No closing turn",
                helm_words(Turn(self.opening), Turn(closing)) + slower,
                f"She ends heading {point_name(course + closing)}, with her guns to "
                f"{point_name(course + closing - 90)} and {point_name(course + closing + 90)}",
            )
            for closing in sorted(closings)
        ]

    def leaders(self) -> list[Choice]:
        ship = self.ship
        friends = sorted(self.view.own.values(), key=lambda friend: distance(ship.at, friend.at))
        free = [friend for friend in friends if not self._leads_to_her(friend.name)]
        return [
            Choice("Full sail", "full sail", "As far as the wind allows, on any course"),
            *(
                Choice(
                    f"Follow {friend.name}", f"follow {spoken(friend.name)}", f"At {square_name(friend.at)}"
                )
                for friend in free[:_MENU]
            ),
        ]

    def _leads_to_her(self, name: str | None) -> bool:
        while name is not None and name != self.ship.name and not self.book.in_circle(name):
            name = self.book.leader_of(name)
        return name is not None


def _guns(view: DeGreView, ship: Ship) -> list[Choice]:
    enemies = [view.known[name] for name in view.enemies.nearest(ship.at, _TARGETS)]
    aims = [("will", "will", "Wherever she will hit most")] + [
        (
            enemy.name,
            spoken(enemy.name),
            f"{count(distance(ship.at, enemy.at), 'square')} off, {relative_bearing(ship, enemy)}, "
            f"{condition_told(view, enemy)}",
        )
        for enemy in enemies
    ]
    choices = []
    for side in ("", *(f"{battery} " for battery in BATTERIES if ship.hold != "ashore")):
        choices += [
            Choice(f"Fire {side}at {label}", f"fire {side}at {name}", note) for label, name, note in aims
        ]
        choices.append(Choice(f"Hold {side}fire", f"hold {side}fire"))
    return choices


def _wind(view: DeGreView, book: OrderBook) -> Choice:
    if book.rolls_wind.get(view.side or ""):
        return Choice("Keep the wind", KEEP_WIND, "Takes back your side's roll")
    return Choice("Roll the wind", ROLL_WIND, "A d6 for a shift, as this turn ends")


def _placing(view: DeGreView, ship: ShipState, book: OrderBook) -> list[Control]:
    zone, ship = view.scenario.zones.get(ship.side), as_placed(view.scenario, ship, book)
    if zone is None or ship.hold == "ashore":
        return []
    column, row = ship.at

    def free(squares: Iterable[Square]) -> list[Square]:
        afloat = (square for square in squares if not ground_in(view.scenario, ship.name, square))
        return [square for square in afloat if not friend_in(view, square, book, but=ship.name)]

    def choice(label: str, square: Square, heading: int = ship.heading) -> Choice:
        return Choice(
            label, place_words(square, heading), f"{square_name(square)}, heading {point_name(heading)}"
        )

    # In another row she keeps her column if she can, so that two choices reach every free square.
    nearest_first = sorted(zone.columns, key=lambda other: abs(other - column))
    in_each_row = [at for other in zone.rows for at in free((c, other) for c in nearest_first)[:1]]
    menus = [
        Control("Row", [choice(f"Row {at[1] + 1}", at) for at in in_each_row]),
        Control(
            "Column",
            [choice(f"Column {column_name(at[0])}", at) for at in free((c, row) for c in zone.columns)],
        ),
        Control(
            "Heading", [choice(f"Head {point_name(to)}", at, to) for at in free([ship.at]) for to in WINDS]
        ),
    ]
    return [menu for menu in menus if menu.choices]
