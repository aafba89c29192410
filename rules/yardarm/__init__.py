"""Yardarm to Yardarm: single-ship actions under sail, on open water."""

from collections.abc import Sequence

from rules.core.knowledge import on_a_clear_day
from rules.core.ruleset import Ruleset
from rules.core.scene import Scene
from rules.orders.clause import Clause
from rules.yardarm.captain import choice, pursuit
from rules.yardarm.display import (
    cards,
    example,
    forecast,
    lessons,
    report,
    scenes,
    unlikely_figures,
)
from rules.yardarm.display.briefing import YardarmNarrator
from rules.yardarm.mechanics import corrections, opening, steering, turn, view
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.orders import YardarmOrder
from rules.yardarm.model.scenario import YardarmScenario, line_up
from rules.yardarm.model.ships import YardarmShip
from rules.yardarm.model.state import YardarmState
from rules.yardarm.orders import checking, menus, parsing


class _Yardarm:
    name = "yardarm"
    title = "Yardarm to Yardarm"
    hides_state = False
    verbs = parsing.VERBS
    order_help = parsing.ORDER_HELP
    wind_order = None
    scenario_model = YardarmScenario
    ship_model = YardarmShip
    state_model = YardarmState

    line_up = staticmethod(line_up)
    details = staticmethod(cards.details)
    cards = staticmethod(cards.cards)
    doubts = staticmethod(unlikely_figures.doubts)
    start = staticmethod(opening.start)
    sight = staticmethod(view.sight)
    view = staticmethod(view.view)
    steer = staticmethod(steering.steer)
    resolve = staticmethod(turn.resolve)
    standings = staticmethod(turn.standings)
    adjust = staticmethod(corrections.adjust)
    strike = staticmethod(turn.strike)
    read = staticmethod(parsing.read)
    check = staticmethod(checking.check)
    roster = staticmethod(YardarmNarrator.roster)
    report = staticmethod(report.report)
    example = staticmethod(example.example)
    forecast = staticmethod(forecast.forecast)
    briefing = staticmethod(YardarmNarrator.briefing)
    glance = staticmethod(YardarmNarrator.glance)
    known_standings = staticmethod(YardarmNarrator.known_standings)
    in_words = staticmethod(YardarmNarrator.in_words)
    lesson = staticmethod(lessons.lesson)
    wind = staticmethod(scenes.wind)
    chart = staticmethod(scenes.chart)
    preview = staticmethod(scenes.preview)
    controls = staticmethod(menus.controls)
    pursuit = staticmethod(pursuit.YardarmPursuit)
    captain = staticmethod(choice.captain)

    def reveal(self, scenario: YardarmScenario, state: YardarmState, /) -> Scene:
        return scenes.chart(view.view(*on_a_clear_day(scenario, state), None))

    def read_unaddressed(self, view: YardarmView, ships: Sequence[str], clause: Clause, /) -> None:
        """Every order in this game is for a ship."""


RULESET: Ruleset[YardarmScenario, YardarmState, YardarmView, YardarmOrder] = _Yardarm()
