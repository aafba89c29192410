"""One turn of each game, with 22 ships and with ten times as many."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from bot import chart
from bot.umpire.model.game import stored_battle
from rules.dice.rolls import SeededDice
from rules.orders.order import Order
from rules.play.battle import OPENING, Battle

from .lines import DRILLS, SIDES, order_text, require_a_fight, two_lines, variants
from .sampling import Sample, cpu_time, forget, medians, peak_heap, require
from .table import Row, compared, duration, size, title

_SEED = "bench"
_PROMPT = 0.25  # seconds

Work = Callable[[], object]


class Turn:
    """The second of a battle, so that ships are hurt and torpedoes are running.

    Each method loads it afresh, as the umpire would, and gives the work that is to be measured.
    """

    def __init__(self, game: str, ships: int, options: tuple[str, ...] = (), *, fog: bool = False) -> None:
        scenario = two_lines(game, ships, options=options, fog=fog)
        self._texts = {side: order_text(scenario, side, 1) for side in SIDES}
        battle = self._play(Battle.start(scenario, SeededDice(_SEED, turn=OPENING)))
        self._texts = {side: order_text(scenario, side, 2) for side in SIDES}
        self._stored = json.dumps(scenario.document()), battle.state.model_dump_json()
        require_a_fight(self._play(battle))

    def _loaded(self) -> Battle:
        forget()
        return stored_battle(*self._stored)

    def _read(self, battle: Battle) -> list[Order]:
        return [order for side, text in self._texts.items() for order in battle.orders_from(side, text)]

    def _play(self, battle: Battle) -> Battle:
        return battle.resolve(self._read(battle), SeededDice(_SEED, turn=battle.state.turn))

    def _to_png(self, battle: Battle) -> bytes:
        after = self._play(battle)
        after.ruleset.report(after.view())
        png = chart.draw(after.ruleset.chart(after.view()))
        require(int.from_bytes(png[16:20]) == 1600, "the chart is not 1,600 pixels wide")
        return png

    def _commanded(self, battle: Battle) -> Battle:
        fleets = {side: battle.fighting(side) for side in SIDES}
        orders = [o for side in SIDES for o in battle.computer_orders(side, fleets[side], "hard", _SEED)]
        require({order.side for order in orders} == set(SIDES), "a captain gave no orders")
        return battle.resolve(orders, SeededDice(_SEED, turn=battle.state.turn))

    def by_captains(self) -> Work:
        return partial(self._commanded, self._loaded())

    def whole(self) -> Work:
        return partial(self._to_png, self._loaded())

    def resolved(self) -> Work:
        battle = self._loaded()
        return partial(battle.resolve, self._read(battle), SeededDice(_SEED, turn=battle.state.turn))


def _timed(prepare: Callable[[], Work]) -> Sample:
    return lambda: cpu_time(prepare())


def whole_turns() -> Iterator[Row]:
    samples = [_timed(Turn(game, 22, options).whole) for _, game, options in variants()]
    for (name, _, _), seconds in zip(variants(), medians(11, *samples), strict=True):
        work, target = f"{name}, 22 ships: order text to PNG", f"≤ {duration(_PROMPT)}"
        yield Row(work, duration(seconds), target=target, holds=seconds <= _PROMPT, strain=seconds / _PROMPT)


def scaling() -> Iterator[Row]:
    for name, game, options in variants():
        turns = Turn(game, 220, options), Turn(game, 22, options)
        for what, prepare, rounds in (("resolving", Turn.resolved, 7), ("order text to PNG", Turn.whole, 3)):
            work = f"{name}, 220 ships: {what}"
            large, small = medians(rounds, *(_timed(partial(prepare, turn)) for turn in turns))
            yield compared(work, large, small, "22 ships", 15)
            large, small = (peak_heap(prepare(turn)) for turn in turns)
            yield compared(f"{work}, memory", large, small, "22 ships", 15, size)


def in_fog() -> Iterator[Row]:
    for game in DRILLS:
        turns = Turn(game, 220, fog=True), Turn(game, 22, fog=True)
        for what, prepare in (
            ("order text to PNG", Turn.whole),
            ("a turn by `hard` captains", Turn.by_captains),
        ):
            large, small = medians(3, *(_timed(partial(prepare, turn)) for turn in turns))
            yield compared(f"{title(game)} in fog, 220 ships: {what}", large, small, "22 ships", 12)


def captains() -> Iterator[Row]:
    for name, game, options in variants():
        large, small = medians(3, *(_timed(Turn(game, ships, options).by_captains) for ships in (220, 22)))
        yield compared(f"{name}, 220 ships: a turn by `hard` captains", large, small, "22 ships", 12)
