"""One turn of each game, with 22 ships and with ten times as many."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from bot import chart
from bot.umpire.model.game import stored_battle
from rules.dice.rolls import SeededDice
from rules.orders.order import Order
from rules.play.battle import OPENING, Battle

from .lines import DRILLS, SIDES, order_text, require_a_fight, two_lines
from .sampling import Sample, cpu_time, forget, medians, require
from .table import Row, compared, title

_SEED = "bench"

Work = Callable[[], object]


class Turn:
    """The second of a battle, so that ships are hurt and torpedoes are running.

    Each method loads it afresh, as the umpire would, and gives the work that is to be measured.
    """

    def __init__(self, game: str, ships: int, *, fog: bool = False) -> None:
        scenario = two_lines(game, ships, fog=fog)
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


def timed(prepare: Callable[[], Work]) -> Sample:
    return lambda: cpu_time(prepare())


def in_fog() -> Iterator[Row]:
    for game in DRILLS:
        turns = Turn(game, 220, fog=True), Turn(game, 22, fog=True)
        large, small = medians(2, *(timed(turn.by_captains) for turn in turns))
        yield compared(
            f"{title(game)} in fog, 220 ships: a turn by `hard` captains", large, small, "22 ships", 12
        )
