"""Work out a par for a scenario that a server keeps, and give it to that scenario and to its waiting lobby."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

from bot.sharing.lanes import HEAVY
from bot.umpire.display.board import refresh_board
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import joined
from bot.umpire.model.uploads import PRIVATE
from bot.umpire.service.kept import kept_as, note_upload
from bot.umpire.service.par_trial import FEWEST_BATTLES, MOST_SECONDS, Trial
from bot.umpire.service.umpire import Umpire
from rules.base.errors import Refusal
from rules.base.text import code, count, escape_markdown
from rules.core.par import par_lines, par_told, work_out_par
from rules.core.scenario import Scenario
from rules.play.stakes import par_explained
from rules.scenario.documents import scenario_from
from rules.scenario.writing import own_document
from storage import games, kept, uploads
from storage.kept import Kept

_ROUGH = 100  # battles, below which a par is called so


class Request(NamedTuple):
    guild_id: int
    entry: Kept
    document: str
    game_id: int | None  # the channel's game of it, if he is its referee


def request(db: Connection, guild_id: int, caller: Caller, name: str | None, game: Game | None) -> Request:
    """Find the scenario that he names, or else the one of the channel's game, and check that he may ask."""
    played = uploads.kept_name(db, guild_id, game.row.scenario) if game else None
    if not (name := name or played):
        raise Refusal("No upload that this server keeps is played here. Name one under `scenario:`.")
    entry = kept_as(db, guild_id, name)
    if not entry.is_open_to(caller.user_id):
        raise Refusal(PRIVATE)
    document = kept.document(db, guild_id, entry.name) or ""
    game_id = game.row.id if game and played == entry.name and game.is_referee(caller) else None
    if not (caller.manager or caller.user_id == entry.user_id):
        if game_id is None:
            raise Refusal(
                "Only its uploader, a manager or the referee of a game of it here may ask for a par."
            )
        if "par" in json.loads(document):
            raise Refusal("It has a par already, which only its uploader or a manager may replace.")
    return Request(guild_id, entry, document, game_id)


def progress(asked: Request, share: float = 0, battles: int = 0) -> str:
    return (
        f"Working out a par for {code(asked.entry.name)}: {share:.0%} done, {count(battles, 'battle')} fought.\n"
        "-# You need not wait here. If the bot restarts meanwhile, ask again."
    )


async def work_out(umpire: Umpire, asked: Request, show: Callable[[str], Awaitable[None]]) -> str:
    """Fight the battles, giving way to others' work after each spell, and say what came of them."""
    plain = await HEAVY.run(scenario_from, json.loads(asked.document))
    trial = Trial.of(plain)
    while (trial := await HEAVY.run_apart(Trial.advanced, trial)).progress < 1:
        await show(progress(asked, trial.progress, len(trial.outcomes)))
    if not trial.has_enough:
        raise Refusal(
            f"{code(asked.entry.name)} is too large for a par here: {MOST_SECONDS // 60} minutes gave "
            f"{len(trial.outcomes)} of the {FEWEST_BATTLES} battles needed. `weathergage simulate` has no limit."
        )
    par = work_out_par(plain.side_names, trial.outcomes)
    scenario = plain.model_copy(update={"par": par})
    await umpire.db.write(_keep, asked, scenario)
    taken = asked.game_id and await umpire.act(asked.game_id, _give_to_lobby, asked, plain, scenario)
    rough = ", so it is rough" if len(trial.outcomes) < _ROUGH else ""
    return joined(
        f"**The par for {code(asked.entry.name)} is {escape_markdown(par_told(par))}.** "
        f"It comes from {len(trial.outcomes)} battles between `hard` captains{rough}.",
        ("This lobby and new games" if taken else "New games")
        + " of it use that par, unless they change its options or visibility. For your own file:",
        *(code(line) for line in par_lines(par)),
    )


def _keep(db: Connection, asked: Request, scenario: Scenario) -> None:
    text = json.dumps(own_document(scenario))
    if not kept.revise(db, asked.guild_id, asked.entry.name, asked.document, text):
        raise Refusal(f"{code(asked.entry.name)} was removed meanwhile, so it has no par.")


def _give_to_lobby(game: Game, asked: Request, plain: Scenario, scenario: Scenario) -> bool:
    """Change a game that has not started. One that has keeps the terms on which it began."""
    if game.row.status != "lobby" or game.scenario != plain:
        return False
    game.scenario, game.stored.scenario = scenario, json.dumps(scenario.document())
    game.extra_writes.append(partial(_point_at, game.row.id, asked, scenario))
    game.post(joined("The referee has had a par worked out for this game.", *par_explained(scenario)))
    refresh_board(game)
    return True


def _point_at(game_id: int, asked: Request, scenario: Scenario, db: Connection) -> None:
    entry = kept_as(db, asked.guild_id, asked.entry.name)  # afresh, since it may have been shared meanwhile
    note_upload(db, asked.guild_id, entry.user_id, scenario, entry)
    uploads.point_game_at(db, game_id, games.digest_of(json.dumps(scenario.document())))
