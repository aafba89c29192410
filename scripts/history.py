"""Refights real actions by Yardarm's rules, for docs/measurements.md.

The actions are set up by these rules.

- Start: abeam and running, centre to centre at the range where fire opened: 25 yards for half pistol shot,
  50 for pistol shot, 200 for long range, 60 for Wasp and Reindeer, otherwise 100. None was fitted.
- Tonnage: British measure. Where unrecorded, 385 for an 18-gun brig-sloop, 1,080 for a 38-gun frigate,
  otherwise Roosevelt's ÷ 1.15. Enterprise is taken at 165, and Decatur at 240 of an unstated measure.
- Broadside: Roosevelt's weight, divided by armament for the frigates and Chasseur; Java's is halved.
  Decatur's and Dominica's are added up from their guns.
- Crew: as recorded. Chasseur's 80 is an upper bound, and St Lawrence's 70 the middle of the reports.
"""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import Annotated, Any, NamedTuple

import typer

from bot.cli.simulate import fight_all
from rules.core.scenario import Scenario
from rules.core.terms import History
from rules.play.simulation import Series, Tally, tally
from rules.scenario.catalogue import built_in, built_in_names
from rules.scenario.documents import scenario_from
from rules.yardarm.model.vocabulary import MINUTES_A_TURN

EUROPEAN = Path(__file__).with_name("european_actions.toml")
HELD_OUT = ("constitution-java", "hornet-penguin", "wasp-avon", "wasp-frolic")  # of every fit
# The simple guess, which is told who won. In a draw it gives each ship the mean of the two.
WINNER_LOSES, LOSER_LOSES, GUESSED_MINUTES = 0.06, 0.33, 30


class Estimate(NamedTuple):
    """What the refights, or the guess, make of one action."""

    losses: Mapping[str, float]
    minutes: float


class Comparison(NamedTuple):
    name: str
    real: History
    side_of: Mapping[str, str]
    refought: Sequence[Tally]  # with no option, and with all

    @property
    def estimates(self) -> list[Estimate]:
        """Each refight's, and last the guess."""
        guess = {ship: self._guess(side) for ship, side in self.side_of.items()}
        found = [Estimate(each.median_loss, each.median_turns * MINUTES_A_TURN) for each in self.refought]
        return [*found, Estimate(guess, GUESSED_MINUTES)]

    def _guess(self, side: str) -> float:
        if self.real.winner is None:
            return (WINNER_LOSES + LOSER_LOSES) / 2
        return WINNER_LOSES if side == self.real.winner else LOSER_LOSES


def actions() -> dict[str, Scenario]:
    """Every action, as it is built in or listed."""
    # The captains of the day fought to win, and not for par.
    found = {name: built_in(name).model_copy(update={"par": None}) for name in built_in_names()}
    listed = tomllib.loads(EUROPEAN.read_text(encoding="utf-8"))
    american = {name: each for name, each in found.items() if each.rules == "yardarm" and each.history}
    return american | {name: _european(name, **action) for name, action in listed.items()}


def _european(name: str, ships: list[dict[str, Any]], **real: Any) -> Scenario:
    """Set two ships running abeam, 100 yards apart. Each side takes her name."""
    losses = {ship["name"]: ship.pop("lost") / ship["crew"] for ship in ships if "lost" in ship}
    sides = [
        {"name": ship["name"], "ships": [ship | {"guns": "long", "at": [100 * place, 0]}]}
        for place, ship in enumerate(ships)
    ]
    history = {"outcome": "", "losses": losses, **real}
    return scenario_from(
        {"rules": "yardarm", "title": name, "turn_limit": 40, "history": history, "sides": sides}
    )


def by_navy(scenario: Scenario) -> Scenario:
    """The scenario without the gunnery that was fitted to any one ship."""
    document = scenario.document()
    for side in document["sides"]:
        for ship in side["ships"]:
            ship.pop("gunnery", None)
    return scenario_from(document)


def wins(real: History, refought: Tally) -> int:
    """How often the real result came out."""
    return refought.wins[real.winner] if real.winner else refought.draws


def table(comparisons: Iterable[Comparison]) -> Iterator[str]:
    yield "| Action | Real result, no options | With options | Per cent of crew lost: real / no options / options |"
    yield "| --- | --- | --- | --- |"
    for action in comparisons:
        shares = [action.real.losses, *(each.median_loss for each in action.refought)]
        losses = (f"{ship} {' / '.join(f'{100 * each[ship]:.0f}' for each in shares)}" for ship in shares[0])
        counts = " | ".join(str(wins(action.real, each)) for each in action.refought)
        yield f"| `{action.name}` | {counts} | {', '.join(losses)} |"


def errors(title: str, comparisons: Sequence[Comparison]) -> str:
    """One row: the median error in crew lost, and the median ratio of durations, of each estimate."""
    lost, ratios = [], []
    for estimates in zip(*(action.estimates for action in comparisons), strict=True):
        pairs = list(zip((action.real for action in comparisons), estimates, strict=True))
        off = [abs(ours.losses[ship] - loss) for real, ours in pairs for ship, loss in real.losses.items()]
        times = [(real.minutes, ours.minutes) for real, ours in pairs if real.minutes]
        lost.append(f"{100 * median(off):.1f}")
        ratios.append(f"{median(max(both) / min(both) for both in times):.1f}")
    return f"| {title} | {' / '.join(lost)} | {' / '.join(ratios)} |"


def main(
    games: Annotated[int, typer.Option(min=1, help="How many times to refight each action each way.")] = 20,
    cores: Annotated[int | None, typer.Option(min=1, help="How many cores to use, if not all.")] = None,
) -> None:
    """Refight each action, hard against hard, by its navies' figures alone, and compare it with the record."""

    def refight(scenario: Scenario) -> Tally:
        series = Series(scenario)
        return tally(series, fight_all(series, games, cores))

    groups: dict[str, list[Comparison]] = {
        "Ten of 1812–15, fitted": [],
        "Four of 1812–15, held out": [],
        "Seven European": [],
    }
    fitted, held_out, european = groups.values()
    own_gunnery = []
    for name, scenario in actions().items():
        assert scenario.history is not None
        plain = by_navy(scenario)
        refought = [refight(plain.with_options(options)) for options in ("none", "all")]
        group = held_out if name in HELD_OUT else fitted if name in built_in_names() else european
        group.append(Comparison(name, scenario.history, scenario.side_of, refought))
        if plain.document() != scenario.document():
            own_gunnery.append(f"`{name}` {wins(scenario.history, refight(scenario))}")
    print(*table([*fitted, *held_out, *european]), "", sep="\n")
    print(
        "| Actions | Error in per cent of crew lost: no options / options / guess | Ratio of durations, likewise |"
    )
    print("| --- | --- | --- |", *(errors(title, group) for title, group in groups.items()), "", sep="\n")
    print(f"Real results with a ship's own gunnery, as built in: {', '.join(own_gunnery)}.")


if __name__ == "__main__":
    typer.run(main)
