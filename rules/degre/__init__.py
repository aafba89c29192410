"""Gerard de Gre's game: fleets under sail, on a square grid."""

from rules.core.knowledge import on_a_clear_day
from rules.core.ruleset import Ruleset
from rules.core.scene import Scene
from rules.core.state import strike
from rules.degre.captain import choice, pursuit
from rules.degre.display import cards, example, forecast, lessons, report, scenes
from rules.degre.display.briefing import DeGreNarrator
from rules.degre.mechanics import corrections, lookouts, opening, steering, turn, view
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.orders import ROLL_WIND, DeGreOrder
from rules.degre.model.scenario import DeGreScenario, line_up
from rules.degre.model.ships import DeGreShip
from rules.degre.model.state import DeGreState
from rules.degre.orders import checking, menus, parsing


class _DeGre:
    name = "degre"
    title = "Gerard de Gre's fleet game"
    hides_state = False
    verbs = parsing.VERBS
    order_help = parsing.ORDER_HELP
    wind_order = ROLL_WIND
    scenario_model = DeGreScenario
    ship_model = DeGreShip
    state_model = DeGreState

    line_up = staticmethod(line_up)
    details = staticmethod(cards.details)
    cards = staticmethod(cards.cards)
    start = staticmethod(opening.start)
    sight = staticmethod(lookouts.sight)
    view = staticmethod(view.view)
    steer = staticmethod(steering.steer)
    resolve = staticmethod(turn.resolve)
    adjust = staticmethod(corrections.adjust)
    strike = staticmethod(strike)
    standings = staticmethod(turn.standings)
    read = staticmethod(parsing.read)
    read_unaddressed = staticmethod(parsing.read_unaddressed)
    check = staticmethod(checking.check)
    roster = staticmethod(DeGreNarrator.roster)
    wind = staticmethod(scenes.wind)
    report = staticmethod(report.report)
    example = staticmethod(example.example)
    briefing = staticmethod(DeGreNarrator.briefing)
    glance = staticmethod(DeGreNarrator.glance)
    known_standings = staticmethod(DeGreNarrator.known_standings)
    in_words = staticmethod(DeGreNarrator.in_words)
    lesson = staticmethod(lessons.lesson)
    forecast = staticmethod(forecast.forecast)
    chart = staticmethod(scenes.chart)
    preview = staticmethod(scenes.preview)
    controls = staticmethod(menus.controls)
    pursuit = staticmethod(pursuit.DeGrePursuit)
    captain = staticmethod(choice.captain)

    def reveal(self, scenario: DeGreScenario, state: DeGreState, /) -> Scene:
        return scenes.replay_frame(view.view(*on_a_clear_day(scenario, state), None))


RULESET: Ruleset[DeGreScenario, DeGreState, DeGreView, DeGreOrder] = _DeGre()
