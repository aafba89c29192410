"""Menus for several ships at once: the fleet orders, and the choices that are open to every one of them."""

from collections.abc import Iterable, Sequence

from rules.orders.menus import Choice, Control
from rules.orders.names import spoken

_FLEET_ORDERS = (
    Choice("Form line", "form line", "The rest follow the first"),
    Choice("Fire at the nearest", "fire at nearest", "Each ship at her own nearest enemy"),
    Choice(
        "Fire at opposite numbers", "fire at opposite number", "First against first, and so down the line"
    ),
    Choice("Close with the nearest", "close with nearest", "Each ship steers for her own nearest enemy"),
    Choice("Attack the nearest", "attack nearest", "Each ship closes with her and fires"),
)


def fleet_controls(
    each: Sequence[Sequence[Control]], leaders_turns: Iterable[Choice], enemies: Sequence[str]
) -> list[Control]:
    """Build the menus for several ships from `each` one's own, the leader's first."""
    concentrate = [Choice(f"Concentrate on {name}", f"fire at {spoken(name)}") for name in enemies]
    in_succession = [
        Choice(turn.label, f"{turn.order} in succession", "The leader turns, and the rest follow her round")
        for turn in leaders_turns
    ]
    menus = [
        Control("Fleet orders", [*_FLEET_ORDERS, *concentrate] if enemies else [_FLEET_ORDERS[0]]),
        Control("Turn in succession", in_succession),
        *_together(each),
    ]
    return [menu for menu in menus if menu.choices]


def _together(each: Sequence[Sequence[Control]]) -> list[Control]:
    """Keep the choices that every ship has. A detail that is not true of them all is dropped."""
    details = [{choice.order: choice.detail for menu in menus for choice in menu.choices} for menus in each]
    return [
        Control(
            f"{menu.label}, together",
            [
                choice
                if all(own[choice.order] == choice.detail for own in details)
                else choice._replace(detail="")
                for choice in menu.choices
                if all(choice.order in own for own in details)
            ],
        )
        for menu in each[0]
    ]
