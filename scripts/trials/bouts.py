"""A bout: one player against another over seeded games, each giving order text from a side's view alone."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from rules.core.ruleset import Level
from rules.core.scenario import Scenario
from rules.dice.rolls import SeededDice
from rules.play.battle import OPENING, Battle
from rules.registry import ruleset_named

# Given the side's view, its fighting ships and a source of chance, it gives the turn's orders.
Player = Callable[[Any, Sequence[str], Random], str]


def computer(level: Level) -> Player:
    return lambda view, ships, chance: ruleset_named(view.scenario.rules).captain(view, ships, level, chance)


class Score(NamedTuple):
    won: int
    drawn: int
    lost: int


class Bout(NamedTuple):
    """The scenarios are fought in turn. The player has `side`, or if that is None each side in turn."""

    name: str
    scenarios: Sequence[Scenario]
    player: Player
    opponent: Player = computer("hard")
    side: str | None = None
    wins: tuple[int, int] = (0, 100)  # the target for the player's wins, per cent
    least_lost: int = 0  # and for his losses

    def states(self, seed: str, number: int) -> Iterator[Battle]:
        scenario, side = self._setting(number)
        seed = f"{seed}/{number}"
        battle, chance = Battle.start(scenario, SeededDice(seed, turn=OPENING)), Random(seed)
        yield battle
        while battle.state.outcome is None:
            orders = []
            for flag in scenario.side_names:
                if ships := battle.fighting(flag):
                    player = self.player if flag == side else self.opponent
                    orders += battle.orders_from(flag, player(battle.view(flag), ships, chance), ships)
            battle = battle.resolve(orders, SeededDice(seed, turn=battle.state.turn))
            yield battle

    def _setting(self, number: int) -> tuple[Scenario, str]:
        round_, place = divmod(number, len(self.scenarios))
        scenario = self.scenarios[place]
        return scenario, self.side or scenario.side_names[round_ % len(scenario.side_names)]

    def score(self, seed: str, games: int) -> Score:
        results: Counter[bool | None] = Counter()
        for number in range(games):
            *_, end = self.states(seed, number)
            winner = end.state.outcome.winner if end.state.outcome else None
            results[None if winner is None else winner == self._setting(number)[1]] += 1
        return Score(won=results[True], drawn=results[None], lost=results[False])

    def met_by(self, score: Score) -> bool:
        won, _, lost = (100 * games / sum(score) for games in score)
        return self.wins[0] <= won <= self.wins[1] and lost >= self.least_lost

    @property
    def target(self) -> str:
        wins = f"wins {self.wins[0]} to {self.wins[1]}%" if self.wins != (0, 100) else ""
        losses = f"loses {self.least_lost}% or more" if self.least_lost else ""
        return ", ".join(filter(None, (wins, losses)))


def gauntlet(
    name: str, scenario: Scenario, passive: dict[str, Player], active: dict[str, Player]
) -> list[Bout]:
    """Each scripted player against `hard`, and each passive one against `medium`, from each side."""
    targets: list[tuple[Level, dict[str, Player], int]] = [
        ("hard", passive, 90),
        ("hard", active, 0),
        ("medium", passive, 70),
    ]
    return [
        Bout(
            f"{name} {side}: {style} against {level}",
            [scenario],
            player,
            computer(level),
            side=side,
            wins=(0, 45),
            least_lost=least_lost,
        )
        for level, players, least_lost in targets
        for style, player in players.items()
        for side in scenario.side_names
    ]


def ladder(name: str, scenario: Scenario) -> list[Bout]:
    """Each level against the one below it, which it should beat about three times in four."""
    steps: list[tuple[Level, Level]] = [("medium", "easy"), ("hard", "medium")]
    return [
        Bout(
            f"{name} levels: {upper} against {lower}",
            [scenario],
            computer(upper),
            computer(lower),
            wins=(65, 85),
        )
        for upper, lower in steps
    ]
