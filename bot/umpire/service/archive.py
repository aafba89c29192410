"""Build the working of a game's turns, and the scenes for its pictures, from its stored entries."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.sharing.lanes import LIGHT
from bot.umpire.display import board, history
from bot.umpire.display.debriefs import debriefs_of
from bot.umpire.model.game import Game, stored_battle
from bot.umpire.model.messages import Action, Message, Picture, joined
from bot.umpire.service.course import Fetched, battles
from rules.base.errors import Refusal
from rules.base.text import listed, shorten
from rules.core.debrief import Debrief
from rules.core.ruleset import PLACING
from rules.core.scene import Scene
from rules.play import pictures
from rules.play.battle import Battle
from rules.play.setting import opening_scene
from rules.scenario.catalogue import built_in
from storage import entries, games
from storage.database import Database
from storage.rows import Seat, StoredGame

_LONGEST_COMMANDER = 14  # characters on a label


async def working_of(db: Database, pressed: Action, reader: int) -> Message:
    """Build a report's working as its reader may know it. The button names an entry, which no rollback rewrites."""
    last, _, moves = pressed.detail.partition(".")
    course = await _moves(db, pressed.game, int(last), int(moves or 1))
    stored = await db.read(games.load, pressed.game)
    side = next((seat.side for seat in (stored.seats if stored else ()) if seat.user_id == reader), None)
    first, *rest = await LIGHT.run(lambda: [board.working(stored_battle(*found), side) for found in course])
    return first.model_copy(update={"body": joined(first.body, *(f"\n{one.words}" for one in rest))})


async def past_turn(db: Database, game: Game, seat: Seat | None, turn: int, *, as_side: bool) -> Message:
    """Build a page of a game's history. A turn that has since been rolled back gives way to the latest."""
    position = game.row.position or 0
    if turn < history.turns_played(game):
        (position,) = await db.read(entries.awaiting, game.row.id, turn + 1, turn + 1)
    found = await _position(db, game.row.id, position)
    return await LIGHT.run(lambda: history.page(game, seat, stored_battle(*found), position, as_side=as_side))


async def _position(db: Database, game_id: int, number: int) -> tuple[str, str]:
    found = await db.read(entries.position, game_id, number)
    if found is None:
        raise Refusal("That game no longer exists.")
    return found


async def _moves(db: Database, game_id: int, last: int, moves: int) -> list[tuple[str, str]]:
    """Fetch the position after each move of a run, whose entries follow one another."""
    return [await _position(db, game_id, number) for number in range(last - moves + 1, last + 1)]


async def _course(db: Database, picture: Picture, first: int) -> Fetched[Battle]:
    """The battle at each turn from `first`, and last of all the picture's."""
    scenario, _ = await _position(db, picture.game, picture.position)
    turn = await db.read(entries.turn_after, picture.game, picture.position)
    # Turns that were rolled back and never reached again are no part of the story.
    earlier = await db.read(entries.awaiting, picture.game, first, turn - 1)
    return battles(db.path, picture.game, scenario, [*earlier, picture.position])


async def debrief_for(db: Database, picture: Picture) -> Callable[[], Debrief | None]:
    return partial(_debrief, await _course(db, picture, PLACING), picture.ships)


def _debrief(course: Fetched[Battle], ships: Sequence[str]) -> Debrief | None:
    return next(debriefs_of(course[:-1], course[-1], [ships]), None)


async def scenes_for(db: Database, picture: Picture) -> Callable[[], Sequence[Scene]]:
    """Fetch what a picture needs. The function that this gives is for a thread or a worker, so it must pickle."""
    if picture.scenario:
        return partial(_built_in_opening, picture.scenario)
    if picture.kind == "opening":
        return partial(_opening, await db.read(games.load, picture.game))
    if picture.kind == "replay":
        course = await _course(db, picture, PLACING + 1)  # it opens on the fleets as they were placed
        return partial(Fetched, course.numbers, partial(_revealed, course))
    return partial(_scenes, picture, await _moves(db, picture.game, picture.position, picture.moves))


def _opening(stored: StoredGame | None) -> list[Scene]:
    return [opening_scene(Game(stored, 0).scenario)] if stored else []


def _built_in_opening(name: str) -> list[Scene]:
    return [opening_scene(built_in(name))]


def _revealed(course: Fetched[Battle], number: int) -> Scene:
    return pictures.revealed(course.fetch(number))


def _scenes(picture: Picture, positions: Sequence[tuple[str, str]]) -> list[Scene]:
    course = [stored_battle(*found) for found in positions]
    battle = course[-1]
    if picture.side is None:
        scene = pictures.over_a_run(pictures.chart(battle), course, None)
    elif picture.kind == "chart":
        scene = pictures.recollection(battle, picture.side, picture.ships)
        scene = pictures.over_a_run(scene, course, picture.side)
    else:
        orders = [order for ship, text in picture.orders for order in battle.recall(picture.side, ship, text)]
        scene = pictures.plot(battle, picture.side, orders, picture.ships)
    scene = pictures.zoomed(scene, picture.zoom)
    return [_with_commanders(scene, picture.commanders) if picture.commanders else scene]


def _with_commanders(scene: Scene, commanders: Mapping[str, str]) -> Scene:
    labels = {ship: f"{ship} ({shorten(name, _LONGEST_COMMANDER)})" for ship, name in commanders.items()}
    hulls = tuple(replace(hull, name=labels.get(hull.name, hull.name)) for hull in scene.hulls)
    return replace(scene, hulls=hulls, alt=f"{scene.alt} Team-mates: {listed(labels.values(), most=12)}.")
