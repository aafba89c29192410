"""A message that has been read, written out again in canonical spellings."""

from collections.abc import Sequence

from rules.orders.names import spoken
from rules.reader.commands import ASKS, WHENS
from rules.reader.draft import ParsedMessage


def spelled_message(message: ParsedMessage, ships: Sequence[str]) -> str:
    """Write text that the captain of `ships` could send to the same effect."""
    lines = []
    cleared = message.cleared
    if cleared == {(when, ship) for when in WHENS for ship in (*ships, "")}:
        lines, cleared = ["clear"], set()
    for when in WHENS:
        if (when, "") in cleared:
            lines.insert(0, f"clear {when}")
        told: dict[str, list[str]] = {ship: [] for ship in ("", *ships)}
        for ship in ships:
            if (when, ship) in cleared and (when, "") not in cleared:
                told[ship].append(f"clear {when}")
            if (when, ship) in message.again:
                told[ship].append("same again")
        # A closing turn is marked as one, so de Gre's helm may come before her speed.
        for order in sorted(message.orders[when], key=lambda order: order.kind != "helm"):
            told[order.ship].append(order.spelled)
        alike = len({tuple(told[ship]) for ship in ships}) == 1
        for ship in ("", *ships[:1]) if alike else told:
            address = "" if not ship or len(ships) == 1 else "all: " if alike else f"{spoken(ship)}: "
            if told[ship]:
                lines.append(f"{'' if when == 'now' else f'{when}: '}{address}{', '.join(told[ship])}")
    made: dict[str, list[str]] = {}
    for ship, name in message.divisions.items():
        made.setdefault(name, []).append(spoken(ship))
    lines[:0] = [f"division {name}: {', '.join(held)}" for name, held in made.items() if name]
    lines[:0] = ["undo"] if message.undo else []
    lines += [ask for ask in ASKS if ask in message.asks]
    lines += {True: ["ready"], False: ["unready"], None: []}[message.ready]
    return "\n".join(lines)
