"""Fletcher Pratt's naval wargame: steam warships, where the players estimate the range."""

from collections.abc import Iterable, Iterator, Sequence

from rules.core.debrief import Debrief
from rules.core.ruleset import Ruleset
from rules.core.scene import Scene
from rules.core.state import strike
from rules.core.victory import Standing
from rules.orders.clause import Clause
from rules.pratt.captain import choice, pursuit
from rules.pratt.display import (
    cards,
    debrief,
    drill,
    example,
    forecast,
    lessons,
    report,
    scenes,
    unlikely_figures,
)
from rules.pratt.display.briefing import PrattNarrator
from rules.pratt.mechanics import corrections, night, opening, steering, turn, view
from rules.pratt.mechanics.view import PrattView, full_view
from rules.pratt.model import scenario
from rules.pratt.model.orders import PrattOrder
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.ships import PrattShip
from rules.pratt.model.state import PrattState
from rules.pratt.orders import checking, menus, parsing


class _Pratt:
    name = "pratt"
    title = "Fletcher Pratt's Naval Wargame"
    hides_state = True
    verbs = parsing.VERBS
    order_help = parsing.ORDER_HELP
    wind_order = None
    scenario_model = PrattScenario
    ship_model = PrattShip
    state_model = PrattState

    line_up = staticmethod(scenario.line_up)
    details = staticmethod(cards.details)
    cards = staticmethod(cards.cards)
    doubts = staticmethod(unlikely_figures.doubts)
    start = staticmethod(opening.start)
    sight = staticmethod(night.sight)
    view = staticmethod(view.view)
    steer = staticmethod(steering.steer)
    resolve = staticmethod(turn.resolve)
    adjust = staticmethod(corrections.adjust)
    strike = staticmethod(strike)
    read = staticmethod(parsing.read)
    check = staticmethod(checking.check)
    roster = staticmethod(PrattNarrator.roster)
    report = staticmethod(report.report)
    example = staticmethod(example.example)
    briefing = staticmethod(PrattNarrator.briefing)
    glance = staticmethod(PrattNarrator.glance)
    known_standings = staticmethod(PrattNarrator.known_standings)
    in_words = staticmethod(PrattNarrator.in_words)
    lesson = staticmethod(lessons.lesson)
    drill_estimate = staticmethod(drill.drill_estimate)
    drill = staticmethod(drill.drill)
    forecast = staticmethod(forecast.forecast)
    chart = staticmethod(scenes.chart)
    preview = staticmethod(scenes.preview)
    controls = staticmethod(menus.controls)
    pursuit = staticmethod(pursuit.PrattPursuit)
    captain = staticmethod(choice.captain)

    def standings(self, scenario: PrattScenario, state: PrattState) -> list[Standing]:
        return turn.standings(scenario, state.ships, state.stations)

    def reveal(self, scenario: PrattScenario, state: PrattState, /) -> Scene:
        return scenes.replay_frame(full_view(scenario, state))

    def debriefs(
        self, scenario: PrattScenario, states: Iterable[PrattState], commands: Sequence[Sequence[str]], /
    ) -> Iterator[Debrief]:
        return debrief.debriefs(scenario, (full_view(scenario, state) for state in states), commands)

    def read_unaddressed(self, view: PrattView, ships: Sequence[str], clause: Clause) -> None:
        return None

    def wind(self, view: PrattView) -> None:
        return None


RULESET: Ruleset[PrattScenario, PrattState, PrattView, PrattOrder] = _Pratt()
