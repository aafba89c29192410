"""List what a captain can tap: his ships and divisions, and the legal orders of those that he has picked."""

import re
from collections.abc import Sequence
from typing import Any

from bot.umpire.display import menus
from bot.umpire.model.game import Game
from rules.core.ruleset import PLACING
from rules.orders.menus import Choice
from rules.orders.names import spoken
from rules.orders.order import Order
from storage.rows import Seat

Json = dict[str, Any]


def picked_of(game: Game, seat: Seat, asked: Sequence[str]) -> list[str]:
    """Keep those of these ships that he can still order. A lone ship is always picked."""
    his = game.ships_of(seat)
    picked = [ship for ship in his if ship in asked or len(his) == 1]
    return picked[:1] if game.turn == PLACING else picked  # no two can be placed alike


def choices(game: Game, seat: Seat, picked: Sequence[str], orders: Sequence[Order]) -> Json:
    ordered = {order.ship for order in orders}
    controls = menus.controls_for(game, seat, picked, orders) if picked else []
    given = {order.spelled for order in orders if order.ship in picked}
    enemies = {
        re.compile(rf"(?:^| )(?:at|with|from|rake|board) {re.escape(spoken(name))}(?: |$)"): name
        # The longest first, since one name may begin another.
        for name in sorted(game.battle.view(seat.side).enemies.places, key=len, reverse=True)
    }

    def listed(choice: Choice) -> Json:
        ends = choice.ends if len(picked) == 1 else None
        return {
            "label": choice.label,
            "detail": choice.detail,
            "value": menus.value_of(choice),
            "given": choice.order in given,
            "blanks": [blank._asdict() for blank in choice.blanks],
            "ends": ends and [round(ends[0], 2), round(-ends[1], 2), round(ends[2], 2)],
            "enemy": next((name for words, name in enemies.items() if words.search(choice.order)), None),
            "fires": choice.order.startswith("fire at "),
        }

    return {
        "picked": picked,
        "ships": [{"name": ship, "ordered": ship in ordered} for ship in game.ships_of(seat)],
        "groups": [{"name": name, "ships": ships} for name, ships in menus.groups_of(game, seat).items()],
        "enemies": sorted(enemies.values()),
        "menus": [
            {"label": control.label, "choices": list(map(listed, control.choices))}
            for control in controls
            if control.choices
        ],
    }
