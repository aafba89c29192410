"""What the games share in steering by an order of intent (C8): who steers first, and by whom."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from rules.base.text import code, escape_markdown, listed
from rules.core.refusals import refusal
from rules.orders.intent import Intent, yards_spelled
from rules.orders.menus import Blank, Choice
from rules.orders.names import spoken
from rules.orders.order import Order, merged
from rules.sea.geometry import Point

MOST_MARKS = 4  # the nearest enemies, and the nearest friends, that a menu offers to steer by

_OrderT = TypeVar("_OrderT", bound=Order)


def intents_in(orders: Iterable[Order]) -> dict[str, Intent]:
    return {order.ship: order for order in orders if isinstance(order, Intent)}


def made_plain(orders: Iterable[_OrderT], steered: Iterable[_OrderT]) -> list[_OrderT]:
    """The orders with what their intents came to. A ship whose intent came to nothing holds on (C4)."""
    return merged((order for order in orders if not isinstance(order, Intent)), steered)


def columns(places: Mapping[str, Point], leaders: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each follower and her next ahead, from the van to the rear.

    Ships that follow one leader fall in behind each other, the nearest first, each with her own followers.
    """
    followers: dict[str, list[str]] = {}
    for name in places.keys() & leaders.keys():
        followers.setdefault(leaders[name], []).append(name)

    def rearmost_first(leader: str) -> list[str]:
        x, y = places[leader]
        apart = {n: (places[n][0] - x) ** 2 + (places[n][1] - y) ** 2 for n in followers.get(leader, ())}
        return sorted(apart, key=lambda name: (apart[name], name), reverse=True)

    for head in sorted(followers.keys() - leaders.keys()):
        next_ahead, waiting = head, rearmost_first(head)
        while waiting:
            name = waiting.pop()
            yield name, next_ahead
            next_ahead = name
            waiting += rearmost_first(name)


def in_sequence(intents: Mapping[str, Intent], own: Mapping[str, Point]) -> list[Intent]:
    """The intents of a side's fighting ships, each after that of the friend by whom she steers.

    A follower's mark becomes her next ahead. One with no leader is left out.
    """
    live = {name: intents[name] for name in sorted(intents.keys() & own.keys())}
    leaders = {name: one.mark for name, one in live.items() if one.purpose == "follow" and one.mark in own}
    waiting = {name: one for name, one in live.items() if one.purpose != "follow"}
    waiting |= {name: live[name].model_copy(update={"mark": ahead}) for name, ahead in columns(own, leaders)}
    sequence: list[Intent] = []
    for name in list(waiting):
        chain = []
        while name in waiting:
            chain.append(waiting.pop(name))
            name = chain[-1].mark
        sequence += reversed(chain)
    return sequence


def steerable(intents: Iterable[Intent], marks: Container[str]) -> list[Intent]:
    """Leave out the intents whose mark is no longer there to steer by."""
    return [intent for intent in intents if intent.destination or intent.mark in marks]


def _leads_to(ship: str, leader: str, intents: Mapping[str, Intent]) -> bool:
    """Tell whether following this leader, and hers, would come round to the ship."""
    for _ in intents:
        if leader == ship or leader not in intents or intents[leader].purpose != "follow":
            break
        leader = intents[leader].mark
    return leader == ship


def check_intent(order: Intent, orders: Iterable[Order], fighting: Mapping[str, str]) -> None:
    """Refuse an intent that cannot be steered. `fighting` gives the side of each ship that still is."""
    if order.destination:
        return
    circles = order.purpose == "follow" and _leads_to(order.ship, order.mark, intents_in(orders))
    check_mark(order, fighting, circles=circles)


def check_mark(order: Intent, fighting: Mapping[str, str], *, circles: bool) -> None:
    mark, follows = escape_markdown(order.mark), order.purpose == "follow"
    if order.purpose == "rake" and fighting.get(order.mark) == order.side:
        why = f"{mark} is on your own side. Name an enemy."
    elif order.mark not in fighting or (follows and fighting[order.mark] != order.side):
        suited = (name for name, side in fighting.items() if (side == order.side) == follows)
        others = listed((escape_markdown(name) for name in suited if name != order.ship), "or", most=5)
        why = f"{mark} is {'an enemy' if order.mark in fighting else 'out of the fight'}. "
        why += f"{'Follow' if follows else 'Name'} {others}." if others else "Steer her yourself."
    elif circles:
        why = (
            f"{mark} is to follow in her wake, so nobody would lead. "
            f"Give one ship a course in the same message, such as {code(f'{spoken(order.mark)}: steady')}."
        )
    else:
        return
    raise refusal(order, why)


def intent_choices(enemies: Iterable[str], unit: str, example: int) -> list[Choice]:
    blanks = (Blank(f"How many {unit} off", "at", str(example)),)
    return [
        choice
        for name in enemies
        for choice in (
            Choice(f"Close with {name}", f"close with {spoken(name)}", "She steers to come alongside"),
            Choice(f"Keep off {name}…", f"keep from {spoken(name)}", "At a distance that you give", blanks),
            Choice(f"Run from {name}", f"run from {spoken(name)}", "She opens the range all she can"),
            Choice(f"Rake {name}", f"rake {spoken(name)}", "She steers to cross her stern or bow"),
        )
    ]


def go_choice(place: str, example: str) -> Choice:
    return Choice("Go to…", "go to", "She steers for it until she is there", (Blank(place, "", example),))


def open_water_choice(at: Point) -> Choice:
    return go_choice("Yards from the middle of the sea", yards_spelled(round(at[0]), round(at[1])))


def follow_choices(ship: str, friends: Iterable[str], orders: Iterable[Order]) -> list[Choice]:
    intents = intents_in(orders)
    return [
        Choice(f"Follow {name}", f"follow {spoken(name)}", "In her wake, at her pace")
        for name in friends
        if not _leads_to(ship, name, intents)
    ][:MOST_MARKS]


def helms_told(orders: Sequence[Order], plain: Sequence[Order]) -> dict[str, str]:
    """For each ship with an intent, the words that begin her forecast: the orders that it comes to."""
    intents, spelled = intents_in(orders), defaultdict[str, list[str]](list)
    for kind in ("helm", "speed"):
        for order in plain:
            if order.ship in intents and order.kind == kind:
                spelled[order.ship].append(order.spelled)
    return {ship: f"That is {code(', '.join(words))}. " for ship, words in spelled.items()}
