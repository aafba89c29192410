"""Simulates the odds that the scenario list shows, and sets and tests each scenario's par."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.simulate import fight_all
from rules.base.errors import Refusal
from rules.base.text import unmark
from rules.core.par import better_side, par_lines, par_told, work_out_par
from rules.core.ruleset import PLACING, Level
from rules.core.scenario import Scenario
from rules.core.terms import Par
from rules.orders.names import spoken
from rules.orders.order import Order
from rules.play.battle import Battle
from rules.play.simulation import Series, Tally, tally
from rules.scenario.catalogue import Odds, built_in, built_in_names, entry
from scripts.exchanges import median_exchanges

RULES = Path(__file__).resolve().parent.parent / "rules"
EVEN = 58  # in 100; a scenario that no side wins more often needs no par
_ENOUGH = 100  # battles, to tell that
_RUN_ON = 15  # battles, to count exchanges
_PAR = re.compile(r"\n\[par\]\n(?:\w+ = .*\n)*")


def run_away(battle: Battle, side: str, ships: Sequence[str], level: Level, seed: str) -> list[Order]:
    """In place of the `random` captain, one who runs from the first turn and leaves his guns to fire at will."""
    if level != "random":
        return battle.computer_orders(side, ships, level, seed)
    if battle.state.turn == PLACING:
        return []
    pursuit = battle.ruleset.pursuit(battle.view(side))
    ranges = {ship: pursuit.gunshots(ship) for ship in ships}
    nearest = {ship: min(enemies, key=enemies.__getitem__) for ship, enemies in ranges.items() if enemies}
    return battle.orders_from(
        side, "\n".join(f"{spoken(ship)}: run from {spoken(enemy)}" for ship, enemy in nearest.items())
    )


def _odds(totals: Tally) -> Odds:
    return Odds.model_validate({key: n for key, n in totals._asdict().items() if key in Odds.model_fields})


def write_par(name: str, games: int, cores: int | None = None, rules: Path = RULES) -> Scenario:
    """Give a built-in the par that it needs, or none, from seeds that nothing else uses."""
    scenario, par = built_in(name).model_copy(update={"par": None}), None
    plain = Series(scenario, "par")
    if max(_odds(tally(plain, fight_all(plain, min(games, _ENOUGH), cores))).shares().values()) > EVEN:
        # The computer plays differently for a par, whatever its figure.
        level = Par(margin=dict.fromkeys(scenario.side_names, 0))
        results = fight_all(Series(scenario.model_copy(update={"par": level}), "par"), games, cores)
        par = work_out_par(scenario.side_names, [result.outcome for result in results])
    file = rules / scenario.rules / "scenarios" / f"{name}.toml"
    lines = "\n".join(["", *par_lines(par), ""]) if par else ""
    file.write_text(_PAR.sub("", file.read_text(encoding="utf-8")) + lines, encoding="utf-8", newline="\n")
    return scenario.model_copy(update={"par": par})


def write_odds(
    name: str, games: int, cores: int | None = None, rules: Path = RULES, scenario: Scenario | None = None
) -> Odds:
    """What `weathergage simulate NAME` would give, and its exchanges. Other scenarios keep the odds they have."""
    series = Series(scenario or built_in(name))
    odds = _odds(tally(series, fight_all(series, games, cores)))
    exchanges = median_exchanges(series.scenario, min(games, _RUN_ON))
    odds = odds.model_copy(update={"median_exchanges": exchanges})
    file = rules / series.scenario.rules / "odds.json"
    known = json.loads(file.read_bytes()) if file.exists() else {}
    known[name] = odds.model_dump(exclude_none=True)
    kept = {name: known[name] for name in built_in_names() if name in known}
    file.write_text(json.dumps(kept, indent=2, ensure_ascii=False) + "\n", encoding="utf-8", newline="\n")
    return odds


def trials(scenario: Scenario, games: int, cores: int | None = None) -> Iterator[str]:
    """How often each side does the better when it is `hard` against `easy`, and when it runs from `hard`."""

    def wins(series: Series, side: str, games: int) -> str:
        results = fight_all(series, games, cores)
        return f"{sum(better_side(scenario, result.outcome) == side for result in results)} of {games}"

    for side in scenario.side_names:
        skill = Series(scenario, "skill", {other: "easy" for other in scenario.side_names if other != side})
        flight = Series(scenario, "flight", {side: "random"}, command=run_away)
        yield f"{side}: hard beats easy {wins(skill, side, games)}, running {wins(flight, side, -(-games // 4))}"


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Built-in scenarios, if not all.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many battles of each.")] = 200,
    par: Annotated[int, typer.Option(min=0, help="First set each par, from so many other battles.")] = 0,
    test: Annotated[int, typer.Option(min=0, help="Then test skill from each side, in so many.")] = 0,
    cores: Annotated[int | None, typer.Option(min=1, help="How many cores to use, if not all.")] = None,
) -> None:
    """Refight built-in scenarios, hard against hard, and rewrite each game's odds.json."""
    try:
        chosen = [entry(name).name for name in names or built_in_names()]
    except Refusal as refusal:
        print(unmark(str(refusal)), file=sys.stderr)
        raise typer.Exit(2) from None
    for name in chosen:
        scenario = write_par(name, par, cores) if par else built_in(name)
        odds = write_odds(name, games, cores, scenario=scenario)
        on_par = f"; par {par_told(scenario.par)}, won {odds.wins_on_par}" if scenario.par else ""
        print(
            f"{name}: {odds.wins}, drawn {odds.draws}; median {odds.median_turns:g} turns "
            f"or {odds.median_exchanges:g} exchanges{on_par}",
            flush=True,
        )
        for line in trials(scenario, test, cores) if test else ():
            print(f"  {line}", flush=True)
    print("Now run scripts/docs, to bring the manual's list up to date.")


if __name__ == "__main__":
    typer.run(main)
