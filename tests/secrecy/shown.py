"""Everything that one side, or the channel, is shown of a position, as text and bytes to compare."""

import json

from bot import chart
from bot.umpire.display import board, briefings
from bot.umpire.model.game import Game
from rules.base.errors import OrderError
from rules.orders.names import spoken
from rules.play.pictures import plot, recollection
from rules.record.model import halves
from storage.rows import GameRow, Seat, StoredGame


def game_at(battle):
    """A running game at this position, with one player on each side."""
    scenario = battle.scenario
    row = GameRow(1, 10, 20, None, "digest", "seed", "salt", "none", "running", round=1, position=0)
    seats = [Seat(n, side, scenario.ships_of(side), 100 + n) for n, side in enumerate(scenario.side_names, 1)]
    game = Game(
        StoredGame(row, seats, [], json.dumps(scenario.document()), battle.state.model_dump_json(), {}), 0
    )
    game.scenario, game.battle = scenario, battle
    return game


def to_the_channel(battle, *, pictures=False):
    game, view = game_at(battle), battle.view()
    scene = battle.ruleset.chart(view)
    return {
        "view": view.model_dump_json(serialize_as_any=True),
        "scenario": view.scenario.model_dump_json(),
        "record": halves(battle)[0].model_dump_json(),
        "report": battle.ruleset.report(view),
        "status": board.status(game).model_dump_json(),
        "scene": scene,
        "picture": chart.draw(scene) if pictures else None,
    }


def to_a_side(battle, side, *, pictures=False):
    game, view, ships, ruleset = game_at(battle), battle.view(side), battle.fighting(side), battle.ruleset
    seat = next(seat for seat in game.seats if seat.side == side)
    orders = {level: battle.computer_orders(side, ships, level, "seed") for level in ("easy", "hard")}
    messages = (
        briefings.briefing,
        briefings.read_back,
        briefings.details,
        briefings.in_words,
        briefings.order_help,
    )
    scene = plot(battle, side, orders["hard"], ships)
    return {
        "view": view.model_dump_json(serialize_as_any=True),
        "scenario": view.scenario.model_dump_json(),
        "messages": [message(game, seat).model_dump_json() for message in messages],
        "menus": [ruleset.controls(view, ship, orders["hard"]) for ship in ships],
        "computer": orders,
        "forecast": ruleset.forecast(view, orders["hard"]),
        "answers": [_answer(battle, side, ships[0], other) for other in battle.scenario.side_of],
        "history": recollection(battle, side, ships),
        "scene": scene,
        "picture": chart.draw(scene) if pictures else None,
    }


def _answer(battle, side, ship, other):
    """What comes of steering by another ship and firing at her: a forecast, or a refusal."""
    try:
        orders = battle.orders_from(
            side, f"{spoken(ship)}: close with {spoken(other)}, fire at {spoken(other)}"
        )
    except OrderError as error:
        return str(error), error.likely
    return battle.ruleset.forecast(battle.view(side), orders)
