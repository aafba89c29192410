"""The orders for one ship or several as menus, and a choice from them as the order that it stands for."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.umpire.model.game import Game
from bot.umpire.model.messages import Bookmark, Button, Menu, Option
from rules.base.errors import Refusal
from rules.base.text import count, listed, unmark
from rules.core.fleet_menus import fleet_controls
from rules.core.ruleset import PLACING
from rules.core.steering import MOST_MARKS
from rules.orders.menus import Choice, Control
from rules.orders.names import spoken
from rules.orders.order import Order
from storage.rows import Seat

FORM = "?"  # begins the value of a choice that has blanks to fill
_FIRST = "-1"  # the captain's first ship, whichever she is
_AFLOAT, _ASHORE = "All afloat", "All ashore"  # groups that orders have no word for
_SEVERAL = "s"  # begins a set of ships, as bits in base 64, so that the largest fleet fits a component's id


class Page(NamedTuple):
    ships: str = _FIRST  # by number among all the side's ships, so that it means the same after a hand-over
    number: int = 0  # of the page that a face is showing, which each control hands back
    form: str = ""  # the value of the choice whose form he has just picked from a menu

    def __str__(self) -> str:
        return f"{self.ships}.{self.number}"


def read_page(detail: str) -> Page:
    """Read the page from a component's detail, which may go on with more to tell it from its neighbours."""
    if not detail:
        return Page()
    ships, number = detail.split(".")[:2]
    return Page(ships, int(number))


def page_for_all(values: Iterable[str]) -> Page:
    """Give the page for all the ships and divisions that were picked together."""
    return _page_for({number for value in values for number in _numbers(read_page(value))})


def _page_for(numbers: set[int]) -> Page:
    if len(numbers) == 1:
        return Page(str(min(numbers)))
    bits = sum(1 << number for number in numbers)
    return Page(_SEVERAL + urlsafe_b64encode(bits.to_bytes(max(numbers) // 8 + 1)).decode())


def _numbers(page: Page) -> list[int]:
    if not page.ships.startswith(_SEVERAL):
        return [int(page.ships)]
    bits = int.from_bytes(urlsafe_b64decode(page.ships.removeprefix(_SEVERAL)))
    return [number for number in range(bits.bit_length()) if bits >> number & 1]


def page_of(game: Game, seat: Seat, ships: Iterable[str]) -> Page:
    return _page_for(set(map(game.scenario.ships_of(seat.side).index, ships)))


def ships_on(game: Game, seat: Seat, page: Page) -> list[str]:
    """List those of a page's ships that are still this captain's to order."""
    his, fleet = game.ships_of(seat), game.scenario.ships_of(seat.side)
    ships = his[:1] if page.ships == _FIRST else [fleet[n] for n in _numbers(page) if fleet[n] in his]
    if not ships:
        raise Refusal("That ship is no longer yours to order. Send `orders` for fresh menus.")
    return ships


class Choices(NamedTuple):
    menus: list[Menu]
    forms: list[Button]  # opens the form that he has just picked
    next_ship: list[Button]
    bookmark: Bookmark | None


def menus_for(game: Game, seat: Seat, orders: Sequence[Order], page: Page) -> Choices:
    """Build all the menus for a page's ships, and the buttons that go with them.

    A menu never opens a form itself: after a typo or a cancel, choosing the same again would change nothing.
    """
    his = game.ships_of(seat)
    if not his:
        return Choices([], [], [], None)
    ships = ships_on(game, seat, page)
    page = page._replace(ships=page_of(game, seat, ships).ships)
    name = _group_name(game, seat, ships) or listed(ships, most=3)
    menus, forms, next_ship = [], [], []
    if len(his) > 1:
        menus.append(_ship_menu(game, seat, ships, name))
        following = his[(his.index(ships[-1]) + 1) % len(his)]
        next_ship.append(Button("Next ship", game.action("page", seat, page_of(game, seat, [following]))))
    if page.form:
        label = f"Fill in: {choice_with_blanks(game, seat, page, page.form).label}"
        forms.append(Button(label, game.action("form", seat, f"{page}.{page.form}"), "primary"))
    for number, control in enumerate(controls_for(game, seat, ships, orders)):
        options = {value_of(one): Option(one.label, value_of(one), one.detail) for one in control.choices}
        label = f"{name}: {control.label}" if len(his) > 1 else control.label
        menus.append(Menu(label, game.action("order", seat, f"{page}.{number}"), list(options.values())))
    return Choices(menus, forms, next_ship, Bookmark(game.action("page", seat, page.ships), page.number))


def choice_with_blanks(game: Game, seat: Seat, page: Page, value: str) -> Choice:
    orders = game.recall(game.saved_in_force(seat.side))
    for control in controls_for(game, seat, ships_on(game, seat, page), orders):
        for choice in control.choices:
            if value_of(choice) == value:
                return choice
    raise Refusal("That choice is no longer open to her. Send `orders` for fresh menus.")


def order_text(game: Game, seat: Seat, page: Page, value: str, answers: Sequence[str] = ()) -> str:
    """Return the order that a player would have typed for this menu choice."""
    if value.startswith(FORM):
        choice = choice_with_blanks(game, seat, page, value)
        # A comma in a box parts two figures, where in an order it would begin the next one.
        filled = zip(choice.blanks, map(spoken, answers), strict=False)
        value = " ".join((choice.order, *(f"{blank.prefix} {answer}" for blank, answer in filled if answer)))
    ships = ships_on(game, seat, page)
    group = _group_name(game, seat, ships)
    return f"{', '.join(map(spoken, ships if group in ('', _AFLOAT, _ASHORE) else [group]))}: {value}"


def controls_for(game: Game, seat: Seat, ships: Sequence[str], orders: Sequence[Order]) -> list[Control]:
    battle, view = game.battle, game.battle.view(seat.side)
    each = [battle.ruleset.controls(view, ship, orders) for ship in ships]
    if len(ships) == 1:
        return each[0]
    turns = [
        choice
        for control in each[0][:1]
        for choice in control.choices
        if not choice.blanks
        and any(
            order.kind == "helm" and order.spelled != "steady"
            for order in battle.recall(seat.side, ships[0], choice.order)
        )
    ]
    enemies = view.enemies.nearest(view.place(ships[0]), MOST_MARKS)
    if not _batteries(game, ships):
        return fleet_controls(each, turns, enemies)
    fleet, *together = fleet_controls(each, [], enemies)
    fire = [choice for choice in fleet.choices if choice.order.startswith("fire")]
    return [Control(fleet.label, fire), *together] if fire else together


def _batteries(game: Game, ships: Iterable[str]) -> list[str]:
    return [ship for ship in ships if game.scenario.entry_of[ship].shore]


def value_of(choice: Choice) -> str:
    return f"{FORM}{zlib.crc32((choice.label + choice.order).encode()):x}" if choice.blanks else choice.order


def groups_of(game: Game, seat: Seat) -> dict[str, list[str]]:
    """Give all a captain's ships, each division of several, and those afloat and ashore, by their names."""
    his = game.ships_of(seat)
    divisions = {name: ships for name, ships in game.divisions(seat).items() if 1 < len(ships) < len(his)}
    if 0 < len(ashore := _batteries(game, his)) < len(his):
        kinds = {_AFLOAT: [ship for ship in his if ship not in ashore], _ASHORE: ashore}
        divisions |= {
            name: ships for name, ships in kinds.items() if len(ships) > 1 and ships not in divisions.values()
        }
    return {"All": his} | divisions if len(his) > 1 and game.turn != PLACING else {}


def _group_name(game: Game, seat: Seat, ships: Sequence[str]) -> str:
    return next((name for name, group in groups_of(game, seat).items() if set(group) == set(ships)), "")


def _ship_menu(game: Game, seat: Seat, ships: list[str], name: str) -> Menu:
    conditions = {one.name: one.condition for one in game.battle.ruleset.roster(game.battle.view(seat.side))}
    groups = groups_of(game, seat)
    options = [
        Option(label, str(page_of(game, seat, group)), f"{count(len(group), 'ship')}, led by {group[0]}")
        for label, group in groups.items()
    ]
    options += [
        Option(ship, str(page_of(game, seat, [ship])), unmark(conditions[ship]))
        for ship in game.ships_of(seat)
    ]
    labels = [option.label for option in options]
    current = labels.index(name if name in labels else ships[0])
    # No two ships can be placed alike, so they are picked one at a time.
    return Menu(f"Ship: {name}", game.action("ship", seat), options, len(options) if groups else 1, current)
