"""The three battles in which every answer is timed."""

from typing import Any, NamedTuple

from rules.core.scenario import Scenario
from rules.orders.names import spoken
from rules.play.battle import Battle
from rules.scenario.catalogue import built_in
from rules.scenario.writing import as_toml

from .lines import two_lines

_LONGEST_MESSAGE = 2000


class Stage(NamedTuple):
    name: str
    scenario: Scenario
    built_in: str = ""  # its name, unless it is uploaded

    @property
    def file(self) -> tuple[str, bytes]:
        return "battle.toml", as_toml(self.scenario).encode()

    @property
    def choice(self) -> dict[str, Any]:
        """The options by which a command is given it."""
        return {"scenario": self.built_in} if self.built_in else {"file": self.file}


def stages() -> list[Stage]:
    return [
        Stage("A duel", built_in("constitution-java"), "constitution-java"),
        Stage("Trafalgar", built_in("trafalgar"), "trafalgar"),
        Stage("250 ships", two_lines("pratt", 250, lasting=True)),
    ]


def typed_orders(battle: Battle, side: str) -> str:
    """Write the computer's orders for as many of a side's ships as one message will hold."""
    orders = battle.computer_orders(side, battle.fighting(side)[:40], "easy", "bench")
    text = "".join(f"{spoken(order.ship)}: {order.spelled}\n" for order in orders)
    return text[:_LONGEST_MESSAGE].rpartition("\n")[0]
