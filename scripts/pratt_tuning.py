"""The simulations by which Fletcher Pratt's gunnery is tuned, as Markdown tables.

Shoots are tried again by other gunners on the same floor, so that nothing differs but their estimates. Whatever
is fitted, is fitted on games other than those that are measured.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from statistics import StatisticsError, fmean, linear_regression, median
from typing import Literal, get_args

from rules.core.ruleset import Level
from rules.core.scenario import Scenario
from rules.core.view import still_fighting
from rules.dice.rolls import SeededDice
from rules.orders.order import Order
from rules.play.battle import OPENING, Battle, refight
from rules.pratt.display.debrief import error
from rules.pratt.mechanics.gunnery import Floor
from rules.pratt.mechanics.laying import Arrow
from rules.pratt.mechanics.movement import along_arc
from rules.pratt.mechanics.plot import doubt_from
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import Shoot
from rules.pratt.model.state import PrattState
from rules.pratt.orders.ladders import WIDTHS, ladder
from rules.scenario.catalogue import built_in
from rules.sea.compass import swing

DUEL, DUEL_BY_EYE = "cruiser-duel", "duel-by-eye"
PLOTTED = (DUEL, "convoy-action", "river-plate", "denmark-strait", "coronel")
LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
_PRACTICE_TURNS = 8
_ROUNDS_OF_FITTING = 30

Helm = Literal["holds on", "zigzags by habit", "follows the sample order", "dodges as `hard` does"]


@dataclass(frozen=True)
class Case:
    """One ship about to fire her main guns at the nearest enemy."""

    state: PrattState
    view: PrattView
    ship: str
    target: str

    @property
    def truth(self) -> float:
        return self.range_to(next(one.position.at for one in self.state.stations if one.name == self.target))

    @property
    def plot(self) -> float:
        return self.range_to(self.view.reports.of[self.target].position.at)

    @property
    def doubt(self) -> float:
        return doubt_from(self.view.bow(self.ship), self.view.reports.of[self.target])

    def range_to(self, place: tuple[float, float]) -> float:
        return dist(self.view.bow(self.ship), place)

    def arc(self, turn: float, knots: float) -> float:
        """The range, if she made this move from where she last fired."""
        yards = knots * self.view.scenario.tables.move.yards_a_knot
        return self.range_to(along_arc(self.view.tracked[self.target].wake[-1].pose, turn, yards)[:2])

    @cached_property
    def formulas(self) -> dict[str, float]:
        """The ranges that a player with a calculator might try, and the lookout's own, which he is not told."""
        seen, ship = self.view.reports.of[self.target], self.view.tracked[self.target]
        turn = swing(ship.wake[-1].heading, seen.position.heading)
        full = self.view.scenario.warships[self.target].knots(ship.damage)
        return {
            "plot": self.plot,
            "lookout": self.range_to((seen.report or seen.position).at),
            "reckoning": self.range_to(ship.reckoning.at),
            "arc": self.arc(turn, seen.position.speed),
            "arc at full speed": self.arc(turn, full),
            "arc turning harder": self.arc(1.2 * turn, seen.position.speed),
            "far side of the doubt": self.plot + self.doubt,
        }

    def by_habit(self) -> float:
        """The range, if she has turned back as far as she last turned."""
        before, last = self.view.tracked[self.target].wake[-2:]
        return self.arc(swing(last.heading, before.heading), last.speed)

    def hits(self, middle: float, width: str = "ladder") -> int:
        """Fire the menu's ladder of this width, moved to lie about this range."""
        rungs, step = ladder(self.view, self.ship, self.target, "main", width)
        salvoes = range(self.view.scenario.tables.salvo.a_turn)
        estimates = tuple(round(rungs[n % len(rungs)] + middle - self.plot) for n in salvoes)
        ships = still_fighting(self.state.ships)
        positions = {one.name: one.position for one in self.state.stations if one.name in ships}
        floor = Floor(self.view.scenario, ships, positions, self.state.turn)
        shoot = floor.shoot(ships[self.ship], "main", Arrow(self.target, 0, estimates, step))
        hits = shoot.hits if isinstance(shoot, Shoot) else ()
        return sum(hit.shells for hit in hits if hit.ship == self.target)


def cases(battles: Iterable[Battle], sides: Sequence[str]) -> Iterator[Case]:
    for battle in battles:
        for side in sides if battle.state.turn > 1 and not battle.state.outcome else ():
            view, state = battle.view(side), battle.state
            assert isinstance(view, PrattView) and isinstance(state, PrattState)
            for name in (name for name in view.own if view.guns(name, "main")):
                case = Case(state, view, name, view.reports.nearest(view.bow(name))[0])
                if case.plot + case.doubt < view.scenario.warships[name].batteries["main"].reach:
                    yield case


def fought(scenario: Scenario, games: int, seed: str) -> list[list[Battle]]:
    return [list(refight(scenario, f"{seed} {game}")) for game in range(games)]


def fitted(taught: Sequence[Case]) -> Callable[[Case], float]:
    """Find the blend of all the formulas that has the least squared error in these cases."""
    columns = {name: [case.formulas[name] - case.plot for case in taught] for name in taught[0].formulas}
    left, weights = [case.truth - case.plot for case in taught], dict.fromkeys(columns, 0.0)
    for name, column in [*columns.items()] * _ROUNDS_OF_FITTING:
        try:
            slope = linear_regression(column, left, proportional=True).slope
        except StatisticsError:
            continue
        weights[name] += slope
        left = [miss - slope * figure for miss, figure in zip(left, column, strict=True)]
    return lambda case: case.plot + sum(weights[name] * (y - case.plot) for name, y in case.formulas.items())


def calculators(scenario: Scenario, games: int, seed: str) -> dict[str, str]:
    """How the plot's range compares with each formula, in battles between hard captains."""
    sides, battles = scenario.side_names, fought(scenario, games, seed)
    blend = fitted(
        [case for game in fought(scenario, games, f"fitting {seed}") for case in cases(game, sides)]
    )
    tried = [case for game in battles for case in cases(game, sides)]
    guesses = [case.formulas | {"fitted": blend(case)} for case in tried]
    misses, hits = {}, {}
    for name in guesses[0]:
        pairs = [(case, guess[name]) for case, guess in zip(tried, guesses, strict=True)]
        misses[name] = median(abs(yards - case.truth) for case, yards in pairs)
        hits[name] = sum(case.hits(yards) for case, yards in pairs)
    others = [name for name in misses if name != "plot"]
    return {
        "Median turns": f"{median(game[-1].state.turn - 1 for game in battles):g}",
        "Shoots": f"{len(tried):,}",
        "Within the margin": f"{fmean(abs(case.plot - case.truth) <= case.doubt for case in tried):.0%}",
        **{name.capitalize(): f"{misses[name]:,.0f}" for name in ("plot", "lookout", "reckoning", "arc")},
        "Best formula": f"{min(misses[name] for name in others):,.0f}",
        "Best gain in hits": f"{max(hits[name] for name in others) / max(1, hits['plot']) - 1:+.0%}",
    }


def sample_orders(battle: Battle, side: str) -> list[Order]:
    texts = ((ship, battle.ruleset.example(battle.view(side), [ship])) for ship in battle.fighting(side))
    return [order for ship, text in texts for order in battle.orders_from(side, text, [ship])]


def practice(helm: Helm, games: int, seed: str) -> list[Case]:
    """Shoots at a cruiser that is steered in this way. Neither ship really fires, so neither is slowed."""
    scenario = built_in(DUEL)
    (ours, theirs), found = scenario.side_names, list[Case]()
    for game in (f"{seed} {number}" for number in range(games)):
        battle = Battle.start(scenario, SeededDice(game, turn=OPENING))
        for turn in range(1, _PRACTICE_TURNS + 1):
            if helm == "follows the sample order":
                orders = sample_orders(battle, theirs)
            elif helm == "dodges as `hard` does":
                orders = battle.computer_orders(theirs, battle.fighting(theirs), "hard", game)
            else:
                zigzag = f"{'port' if turn % 2 else 'starboard'} 40"
                orders = battle.orders_from(
                    theirs, f"full speed, {'steady' if helm == 'holds on' else zigzag}"
                )
            orders = [o for o in (*orders, *sample_orders(battle, ours)) if o.kind in ("helm", "speed")]
            orders += [order for side in (ours, theirs) for order in battle.orders_from(side, "hold fire")]
            battle = battle.resolve(orders, SeededDice(game, turn=turn))
            found += cases([battle], [ours]) if turn > 1 else []
    return found


def judgement(tried: Sequence[Case]) -> dict[str, list[int]]:
    """Each gunner's hits in each of these shoots."""
    gunners = {width: [case.hits(case.plot, width) for case in tried] for width in WIDTHS}
    return gunners | {"tight, guessing the zigzag": [case.hits(case.by_habit(), "tight") for case in tried]}


def sample_wins(name: str, level: Level, games: int, seed: str) -> int:
    """Count the games won by a player who only ever sends the briefing's sample order, from each side in turn."""
    scenario, wins = built_in(name), 0
    for number in range(games):
        game, (ours, theirs) = f"{seed} {number}", scenario.side_names[:: 1 if number % 2 else -1]
        battle = Battle.start(scenario, SeededDice(game, turn=OPENING))
        while (outcome := battle.state.outcome) is None:
            orders = battle.computer_orders(theirs, battle.fighting(theirs), level, game)
            battle = battle.resolve(
                orders + sample_orders(battle, ours), SeededDice(game, turn=battle.state.turn)
            )
        wins += outcome.winner == ours
    return wins


def eye_errors(level: Level, games: int, seed: str) -> tuple[list[float], list[float]]:
    """The computer's errors by eye, in shares of the range: at the first fire, and with splashes to go by."""
    scenario, first, later = built_in(DUEL_BY_EYE), list[float](), list[float]()
    for game in range(games):
        for battle in refight(scenario, f"{seed} {game}", dict.fromkeys(scenario.side_names, level)):
            assert isinstance(battle.state, PrattState)
            for shoot in (shoot for shoot in battle.state.happened(Shoot) if not shoot.unaimed):
                (first if shoot.turn == 1 else later).append(abs(error(shoot)))
    return first, later


def _calculator_rows(games: int, seed: str) -> Iterator[dict[str, str]]:
    return ({"Scenario": f"`{name}`"} | calculators(built_in(name), games, seed) for name in PLOTTED)


def _judgement_rows(games: int, seed: str) -> Iterator[dict[str, str]]:
    for helm in get_args(Helm):
        yield {"Her captain": helm.capitalize()} | {
            gunner.capitalize(): f"{fmean(hits):.1f} ({fmean(map(bool, hits)):.0%})"
            for gunner, hits in judgement(practice(helm, games, seed)).items()
        }


def _level_rows(games: int, seed: str) -> Iterator[dict[str, str]]:
    for level in LEVELS:
        first, later = eye_errors(level, games, seed)
        yield {
            "Level": f"`{level}`",
            "Error by eye, first fire": f"{median(first):.1%}",
            "Later": f"{median(later):.1%}",
            "Sample order's wins, by plot": f"{sample_wins(DUEL, level, games, seed)} of {games}",
            "By eye": f"{sample_wins(DUEL_BY_EYE, level, games, seed)} of {games}",
        }


TABLES = {"calculator": _calculator_rows, "judgement": _judgement_rows, "levels": _level_rows}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/pratt-tuning", description=__doc__)
    parser.add_argument("--table", choices=TABLES, action="append", help="by default, all")
    parser.add_argument("--games", type=int, default=40, help="for each figure (default: 40)")
    parser.add_argument("--seed", default="trial", help="tune on another, such as `tuning`")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be 1 or more")
    for table in arguments.table or TABLES:
        for number, row in enumerate(TABLES[table](arguments.games, arguments.seed)):
            if not number:
                print(f"\n| {' | '.join(row)} |\n{'|---' * len(row)}|")
            print(f"| {' | '.join(row.values())} |", flush=True)


if __name__ == "__main__":
    main()
