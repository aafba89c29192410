"""All that one visitor is shown of a game. It is made from his side's view, or else from the channel's."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from aiohttp import web

from bot.chart.svg import draw_svg
from bot.umpire.display import board, briefings, history
from bot.umpire.display.order_lines import order_lines
from bot.umpire.model.game import Game, stored_battle
from bot.umpire.model.messages import Picture, joined
from bot.umpire.turns.ending import verdict
from bot.web.choices import Json, choices, picked_of
from bot.web.visitor import Visitor
from rules.base.text import escape_markdown, unmark
from rules.core.ruleset import PLACING
from rules.core.scene import Scene
from rules.play import pictures
from rules.play.battle import Battle
from rules.play.setting import opening_scene
from rules.play.stakes import objectives_met, result_on_par, side_briefing, stakes, standing
from storage.rows import Seat


class Past(NamedTuple):
    """The position after an earlier turn, as it is stored."""

    position: int
    state: str


class Shown(NamedTuple):
    facts: Json
    words: dict[str, str]  # in the umpire's markup


def seat_of(game: Game, visitor: Visitor, number: int = 0) -> Seat | None:
    """Find the visitor's seat as it is now. Someone who came as a player, and has none, is shown nothing."""
    if visitor.user_id is None:
        return None
    seats = game.seats_of(visitor.user_id)
    if not seats:
        raise web.HTTPForbidden(text="You no longer have a seat in this game.")
    return next((seat for seat in seats if seat.number == number), seats[0])


def stamp(game: Game, seat: Seat | None) -> str:
    """Sum up what the visitor may know, without reading the battle. An enemy's orders do not change it."""
    row = game.row
    known = (
        (row.round, row.status, row.pause, row.position, row.deadline, row.stopped_for),
        [(one.number, one.user_id, bool(one.ready), bool(one.offered)) for one in game.seats],
        seat and (seat.ships, seat.divisions, sorted(o for o in game.stored.orders if o.side == seat.side)),
    )
    return sha256(repr(known).encode()).hexdigest()[:16]


def picture_of(game: Game, seat: Seat | None, past: Past | None) -> Picture:
    """Name the picture that Discord would be sent."""
    if game.row.position is None:
        return Picture(kind="opening", game=game.row.id, position=0)
    picture = game.chart().model_copy(update={"position": past.position} if past else {})
    if seat is None:
        return picture
    if past or not game.under_way:
        return picture.model_copy(update={"side": seat.side, "ships": seat.ships})
    return board.preview(game, seat)


def shown(game: Game, seat: Seat | None, asked: Sequence[str], seen: str, past: Past | None) -> Shown:
    """Build the page's state. What is told once a turn is left out if he has `seen` this position."""
    row, started = game.row, game.row.position is not None
    last = history.turns_played(game) if started else 0
    facts: Json = {
        "title": game.scenario.title,
        "side": seat and seat.side,
        "seat": seat and seat.number,
        "seats": [[one.number, one.side] for one in game.seats_of(seat.user_id or 0)] if seat else [],
        "round": row.round,
        "stamp": stamp(game, seat),
        "seen": f"{row.round}.{row.position}.{past and past.position}.{seat and seat.number}",
        "last": last,
        "turn": last,
        "practice": game.practice,
        "over": row.status == "ended",
    }
    words = {"status": _status(game, seat)}
    if not started:
        scene = opening_scene(game.scenario)
        words["report"] = joined(escape_markdown(game.scenario.briefing), *board.seating_lines(game))
        return Shown(facts | _drawn(game, scene, facts), words)
    battle = stored_battle(game.stored.scenario, past.state) if past else game.battle
    facts["turn"] = max(battle.state.turn - 1, 0)
    if seat and game.under_way and not past:
        orders, picked = game.recall(game.saved_in_force(seat.side)), picked_of(game, seat, asked)
        scene = _with_glow(pictures.plot(battle, seat.side, orders, picked or game.ships_of(seat)), picked)
        facts |= choices(game, seat, picked, orders) | {
            "ordering": game.has_a_turn(seat),
            "ready": bool(seat.ready),
            "placing": game.turn == PLACING,
            "again": bool(game.last_orders(seat)),
        }
        lines = [line.text for line in order_lines(game, seat)]
        words["orders"] = joined(*lines) if game.ships_of(seat) else briefings.idle_line(game, seat)
    elif row.status == "ended" and not pictures.is_by_eye(game.scenario):
        scene = pictures.revealed(battle)
    else:
        scene = pictures.recollection(battle, seat.side, seat.ships) if seat else pictures.chart(battle)
    if seen != facts["seen"]:
        roster = battle.ruleset.roster(battle.view(seat.side if seat else None))
        facts["conditions"] = {ship.name: f"{ship.side}: {unmark(ship.condition)}" for ship in roster}
        words |= _news(game, seat, battle, live=not past)
    return Shown(facts | _drawn(game, scene, facts), words)


def _with_glow(scene: Scene, picked: Sequence[str]) -> Scene:
    """Mark only the ships that are picked, where a picture marks all of a captain's."""
    return replace(scene, hulls=tuple(replace(h, yours=h.yours and h.name in picked) for h in scene.hulls))


def _drawn(game: Game, scene: Scene, facts: Json) -> Json:
    """By eye there is only the picture that Discord gets, since any drawing made of numbers could be measured."""
    if pictures.is_by_eye(game.scenario):
        past = f"&turn={facts['turn']}" if facts["turn"] < facts["last"] else ""
        return {"alt": scene.alt, "picture": f"picture?seat={facts['seat'] or 0}{past}&of={facts['stamp']}"}
    return {"alt": scene.alt, "notice": scene.notice, **draw_svg(scene)._asdict()}


def _status(game: Game, seat: Seat | None) -> str:
    if game.row.status == "lobby":
        return "The game has not started."
    if not game.under_way:
        outcome = game.battle.state.outcome if game.row.position is not None else None
        return f"**{verdict(outcome)}.**" if outcome else "The game is over."
    if game.practice and seat:
        return f"**{board.turn_name(game.turn)}.** You command {escape_markdown(seat.side)}."
    return board.waiting_line(game, 4)


def _news(game: Game, seat: Seat | None, battle: Battle, *, live: bool) -> dict[str, str]:
    side, scenario, turn = seat.side if seat else None, game.scenario, battle.state.turn - 1
    report, view = board.report_for(battle, side), battle.view(side)
    name = board.turn_name(turn) if turn > 0 else "The opening"
    headline = f"**{name}{':' if report.headline else ''}** {report.headline.replace('**', '')}"
    story = [line.text for line in report.lines] if turn > 0 else [escape_markdown(scenario.briefing)]
    news = {"headline": headline, "report": joined(*story), "briefing": "", "lesson": "", "result": ""}
    if outcome := battle.state.outcome:
        real = scenario.history and f"**What really happened.** {escape_markdown(scenario.history.outcome)}"
        news["result"] = joined(
            f"## {verdict(outcome)}", *objectives_met(battle), result_on_par(scenario, outcome), real or ""
        )
    elif seat and live and (ships := game.ships_of(seat)):
        told = [line.text for line in battle.ruleset.glance(view, ships, game.divisions(seat))]
        aims = [*stakes(scenario), *side_briefing(scenario, seat.side)] if turn <= 0 else []
        news["briefing"] = joined(*told, *standing(view), *aims)
        news["lesson"] = battle.lesson(seat.side, ships) if game.practice else ""
    return news
