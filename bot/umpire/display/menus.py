"""A ship's orders as menus, and a choice from them as the order that it stands for."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

from bot.umpire.model.game import Game
from bot.umpire.model.messages import Bookmark, Button, Menu, Option
from rules.base.errors import Refusal
from rules.base.text import unmark
from rules.orders.menus import Choice, Control
from rules.orders.names import spoken
from rules.orders.order import Order
from storage.rows import Seat

FORM = "?"  # begins the value of a choice that has blanks to fill


class Page(NamedTuple):
    ship: int = -1  # among all the side's ships, so that it means the same after a hand-over; -1 is his first
    number: int = 0  # of the page that a face is showing, which each control hands back
    form: str = ""  # the value of the choice whose form he has just picked from a menu

    def __str__(self) -> str:
        return f"{self.ship}.{self.number}"


def read_page(detail: str) -> Page:
    """Read the page from a component's detail, which may go on with more to tell it from its neighbours."""
    if not detail:
        return Page()
    ship, number = detail.split(".")[:2]
    return Page(int(ship), int(number))


def ship_on(game: Game, seat: Seat, page: Page) -> str:
    ships = game.ships_of(seat)
    ship = game.scenario.ships_of(seat.side)[page.ship] if page.ship >= 0 else next(iter(ships), "")
    if ship not in ships:
        raise Refusal("That ship is no longer yours to order. Send `orders` for fresh menus.")
    return ship


class Choices(NamedTuple):
    menus: list[Menu]
    forms: list[Button]  # opens the form that he has just picked
    next_ship: list[Button]
    bookmark: Bookmark | None


def menus_for(game: Game, seat: Seat, orders: Sequence[Order], page: Page) -> Choices:
    """Build all of one ship's menus, and the buttons that go with them.

    A menu never opens a form itself: after a typo or a cancel, choosing the same again would change nothing.
    """
    ships, fleet = game.ships_of(seat), game.scenario.ships_of(seat.side)
    if not ships:
        return Choices([], [], [], None)
    ship = ship_on(game, seat, page)
    page = page._replace(ship=fleet.index(ship))
    menus, forms, next_ship = [], [], []
    if len(ships) > 1:
        menus.append(_ship_menu(game, seat, ships, ship, fleet))
        following = fleet.index(ships[(ships.index(ship) + 1) % len(ships)])
        next_ship.append(Button("Next ship", game.action("page", seat, Page(following))))
    if page.form:
        label = f"Fill in: {choice_with_blanks(game, seat, page, page.form).label}"
        forms.append(Button(label, game.action("form", seat, f"{page}.{page.form}"), "primary"))
    for number, control in enumerate(_controls(game, seat, ship, orders)):
        options = {_value(one): Option(one.label, _value(one), one.detail) for one in control.choices}
        label = f"{ship}: {control.label}" if len(ships) > 1 else control.label
        menus.append(Menu(label, game.action("order", seat, f"{page}.{number}"), list(options.values())))
    return Choices(menus, forms, next_ship, Bookmark(game.action("page", seat, page.ship), page.number))


def choice_with_blanks(game: Game, seat: Seat, page: Page, value: str) -> Choice:
    orders = game.recall(game.saved_in_force(seat.side))
    for control in _controls(game, seat, ship_on(game, seat, page), orders):
        for choice in control.choices:
            if _value(choice) == value:
                return choice
    raise Refusal("That choice is no longer open to her. Send `orders` for fresh menus.")


def order_text(game: Game, seat: Seat, page: Page, value: str, answers: Sequence[str] = ()) -> str:
    """Return the order that a player would have typed for this menu choice."""
    if value.startswith(FORM):
        choice = choice_with_blanks(game, seat, page, value)
        # A comma in a box parts two figures, where in an order it would begin the next one.
        filled = zip(choice.blanks, map(spoken, answers), strict=False)
        value = " ".join((choice.order, *(f"{blank.prefix} {answer}" for blank, answer in filled if answer)))
    return f"{spoken(ship_on(game, seat, page))}: {value}"


def _controls(game: Game, seat: Seat, ship: str, orders: Sequence[Order]) -> list[Control]:
    return game.battle.ruleset.controls(game.battle.view(seat.side), ship, orders)


def _value(choice: Choice) -> str:
    return f"{FORM}{zlib.crc32((choice.label + choice.order).encode()):x}" if choice.blanks else choice.order


def _ship_menu(game: Game, seat: Seat, ships: list[str], ship: str, fleet: list[str]) -> Menu:
    conditions = {one.name: one.condition for one in game.battle.ruleset.roster(game.battle.view(seat.side))}
    options = [Option(name, str(Page(fleet.index(name))), unmark(conditions[name])) for name in ships]
    return Menu(f"Ship: {ship}", game.action("ship", seat), options, current=ships.index(ship))
