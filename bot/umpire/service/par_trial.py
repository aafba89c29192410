"""Fighting the battles for a scenario's par a few seconds at a time, with a bound on the whole (C9)."""

from time import thread_time
from typing import NamedTuple

from rules.core.scenario import Scenario
from rules.core.terms import Par
from rules.core.victory import Outcome
from rules.dice.rolls import SeededDice
from rules.play.battle import OPENING, Battle

MOST_BATTLES, FEWEST_BATTLES = 200, 20
# In seconds of the processor. A trial that has its fewest battles stops at the first, and any at the second.
USUAL_SECONDS, MOST_SECONDS = 40, 300
_SPELL = 3


class Trial(NamedTuple):
    scenario: Scenario
    outcomes: tuple[Outcome, ...] = ()
    battle: Battle | None = None  # one that is half fought, since a large one outlasts a spell
    seconds: float = 0

    @classmethod
    def of(cls, scenario: Scenario) -> "Trial":
        # The computer plays differently for a par, whatever its figure.
        return cls(scenario.model_copy(update={"par": Par(margin=dict.fromkeys(scenario.side_names, 0))}))

    @property
    def has_enough(self) -> bool:
        return len(self.outcomes) >= FEWEST_BATTLES

    @property
    def progress(self) -> float:
        """The share of it that is done. At 1 it stops."""
        fought = len(self.outcomes)
        usual = min(self.seconds / USUAL_SECONDS, fought / FEWEST_BATTLES)
        return min(1, max(fought / MOST_BATTLES, usual, self.seconds / MOST_SECONDS))

    def advanced(self) -> "Trial":
        """Fight on for one spell, with `hard` captains."""
        outcomes, battle, start = list(self.outcomes), self.battle, thread_time()
        while len(outcomes) < MOST_BATTLES and thread_time() - start < _SPELL:
            seed = f"par/{len(outcomes)}"
            battle = battle or Battle.start(self.scenario, SeededDice(seed, turn=OPENING))
            orders = [
                order
                for side in self.scenario.side_names
                if (ships := battle.fighting(side))
                for order in battle.computer_orders(side, ships, "hard", seed)
            ]
            battle = battle.resolve(orders, SeededDice(seed, turn=battle.state.turn))
            if battle.state.outcome:
                outcomes, battle = [*outcomes, battle.state.outcome], None
        return Trial(self.scenario, tuple(outcomes), battle, self.seconds + thread_time() - start)
