"""A server's own scenarios: keeping those that are played in it, and finding any scenario by name."""

import json
from itertools import count
from sqlite3 import Connection

from bot.sharing.lanes import LIGHT
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import Message, laid_out, mention
from bot.umpire.model.uploads import PRIVATE, must_be_free_to_open
from rules.base.errors import Refusal
from rules.base.text import code, escape_markdown, quote
from rules.core.scenario import Scenario
from rules.core.visibility import Darkness
from rules.orders.words import words_of
from rules.record.model import has_secrets
from rules.scenario.catalogue import as_today, built_in, is_built_in
from rules.scenario.documents import scenario_from
from rules.scenario.writing import own_document
from storage import games, kept, uploads
from storage.database import Database
from storage.kept import Kept

MOST_KEPT = 50


async def scenario_named(
    db: Database,
    guild_id: int,
    name: str,
    user_id: int = 0,
    options: str | None = None,
    visibility: Darkness | None = None,
) -> Scenario:
    """Find a scenario that this server keeps, or else a built-in one. Either starts under today's rules.

    A kept one is noted as its uploader's, for the game to come.
    """
    entry = _meant(await db.read(kept.of_server, guild_id), name)
    document = await db.read(kept.document, guild_id, entry.name) if entry else None
    if entry is None or document is None:
        return built_in(name).with_options(options).with_visibility(visibility)
    if not entry.is_open_to(user_id):
        raise Refusal(PRIVATE)
    played = await LIGHT.run(scenario_from, json.loads(document))
    played = played.with_options(options).with_visibility(visibility)
    await db.write(note_upload, guild_id, entry.user_id, played, entry)
    return played


def note_upload(
    db: Connection, guild_id: int, user_id: int | None, played: Scenario, entry: Kept | None = None
) -> None:
    """Note whose a scenario is, before any lobby, challenge or league of it is shown."""
    digest, name = games.keep_scenario(db, played.document()), entry.name if entry else None
    uploads.note(db, guild_id, digest, user_id, name, shared=entry is not None and not entry.private)


def to_play_again(db: Connection, game: Game, user_id: int) -> Scenario:
    """Give an ended game's scenario for a new game, unless its secrets are another's."""
    guild_id, scenario = game.row.guild_id, as_today(game.scenario)
    origin = uploads.origin(db, guild_id, game.row.scenario)
    must_be_free_to_open(game.scenario, origin, user_id)
    if origin:  # a later release may write the same scenario with more fields, and so another digest
        digest = games.keep_scenario(db, scenario.document())
        for uploader in origin.uploaders or [0]:
            uploads.note(db, guild_id, digest, uploader or None, None, shared=origin.shared)
    return scenario


def _name_for(title: str) -> str:
    return "-".join(words_of(title[:200]))[:60] or "scenario"


def _meant(entries: list[Kept], typed: str) -> Kept | None:
    """Go by name, or else by title, which never hides a built-in scenario."""
    name = _name_for(typed)
    titled = [one for one in entries if _name_for(one.title) == name and not is_built_in(typed)]
    return next(iter([one for one in entries if typed == one.name or name == one.name] or titled), None)


def keep(db: Connection, guild_id: int, user_id: int, scenario: Scenario, played: Scenario) -> str:
    """Keep an uploaded scenario, and say under what name. None is ever replaced or pushed out."""
    text, entries = json.dumps(own_document(scenario)), kept.of_server(db, guild_id)
    twins = (one for one in entries if one.title == scenario.title and one.is_open_to(user_id))
    entry = next((one for one in twins if kept.document(db, guild_id, one.name) == text), None)
    if entry is None:
        if len(entries) >= MOST_KEPT:
            return f"It is not kept, as this server has its {MOST_KEPT}. `/game scenarios` can remove one."
        stem, taken = _name_for(scenario.title), {one.name for one in entries}
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(one for one in names if one not in taken and not is_built_in(one))
        size = " v ".join(str(len(side.ships)) for side in scenario.sides) + " ships"
        entry = Kept(name, scenario.title, scenario.rules, size, user_id, has_secrets(scenario.document()))
        kept.put(db, guild_id, entry, text)
    note_upload(db, guild_id, user_id, played, entry)
    if entry.private:
        return (
            f"This server keeps it as {code(entry.name)}. It has secrets, so only you can open it, "
            "unless you use `/game scenarios share:`."
        )
    return f"This server keeps it as {code(entry.name)}."


def kept_as(db: Connection, guild_id: int, name: str) -> Kept:
    entry = _meant(kept.of_server(db, guild_id), name)
    if entry is None:
        raise Refusal(f"This server keeps no scenario called {quote(name)}. `/game scenarios` lists them.")
    return entry


def remove(db: Connection, guild_id: int, caller: Caller, name: str) -> str:
    entry = kept_as(db, guild_id, name)
    if entry.user_id != caller.user_id and not caller.manager:
        raise Refusal("Only whoever uploaded it, or a member who can manage the server, may remove it.")
    kept.remove(db, guild_id, entry.name)
    return f"{code(entry.name)} is no longer kept. Games of it go on."


def share(db: Connection, guild_id: int, caller: Caller, name: str) -> str:
    entry = kept_as(db, guild_id, name)
    if not entry.private:
        return f"Any member can already open {code(entry.name)}."
    if entry.user_id != caller.user_id:
        raise Refusal("Only whoever uploaded it may share its secrets.")
    kept.share(db, guild_id, entry.name)
    return (
        f"{code(entry.name)} is shared. Any member can now open it, and so read every side's secrets, "
        "even while a game of it is being played."
    )


def listing(db: Connection, guild_id: int) -> Message:
    lines = [
        f"{code(one.name)} {escape_markdown(one.title)} · {'private' if one.private else one.size}"
        + (f" · from {mention(one.user_id)}" if one.user_id else "")
        for one in kept.of_server(db, guild_id)
    ]
    heading = f"**This server keeps {len(lines)} of at most {MOST_KEPT} scenarios.**"
    return laid_out(heading, lines or ["A file that is played with `/game new` is kept."], file="kept.txt")
