"""A channel's table of model ships, which is apart from any game. Each change is one entry, and can be undone."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from pydantic import ValidationError

from bot.umpire.display.tabletop import actions_named, entry_told, whole_table
from bot.umpire.model.messages import Message
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from rules.core.scenario import Scenario
from rules.core.tabletop import TableAction
from rules.dice.rolls import Dice
from rules.play import tabletop as rules
from rules.play.tabletop import Tabletop, When
from storage import tabletops
from storage.rows import Place
from storage.tabletops import MOST_UNDONE, TableEntry

_BARE = "This channel's table has no ships. `/table load` or `/table add` puts some on it."


def _read(entry: TableEntry) -> Tabletop | None:
    try:
        return Tabletop.model_validate_json(entry.document) if entry.document else None
    except ValidationError:
        raise Refusal(
            "I cannot read this channel's table. `/table load` or `/table clear` starts afresh."
        ) from None


def find(db: Connection, channel_id: int) -> Tabletop | None:
    return next(map(_read, tabletops.newest(db, channel_id)), None)


def current(db: Connection, channel_id: int, seen: int | None = None) -> tuple[Tabletop, int]:
    """Return the table, and its last entry's id. If someone acts on what he has `seen`, that must still be the last."""
    for entry in _newest(db, channel_id, seen):
        if table := _read(entry):
            return table, entry.id
    raise Refusal(_BARE)


def _newest(db: Connection, channel_id: int, seen: int | None, most: int = 1) -> list[TableEntry]:
    entries = tabletops.newest(db, channel_id, most)
    if entries and seen not in (None, entries[0].id):
        raise Refusal(
            "The table has changed since then, so nothing was done. `/table show` has it as it stands."
        )
    return entries


def _keep(db: Connection, place: Place, what: str, table: Tabletop) -> int:
    return tabletops.add(db, place, what, table.model_dump_json(exclude_defaults=True))


def show(db: Connection, channel_id: int) -> Message:
    return whole_table(*current(db, channel_id))


def _to_change(db: Connection, channel_id: int, seen: int | None = None) -> tuple[Tabletop, list[str]]:
    """Return the table to build a new entry on. A question that is still open is dropped, with a line to say so."""
    table, entry = current(db, channel_id, seen)
    if table.question is None:
        return table, []
    tabletops.remove(db, entry)
    dropped = f"**Not entered:** {actions_named(table.question.actions)}, since nobody gave its turn."
    return table.changed(question=None), [dropped]


def load(
    db: Connection, place: Place, scenario: Scenario, notes: Sequence[str], scale: str | None = None
) -> tuple[Message, Tabletop]:
    table = rules.laid_with(scenario)
    if scale:
        table = rules.with_scale(table, scale)
    else:
        with suppress(Refusal):  # loading is the way out of a table that cannot be read
            if (before := find(db, place.channel_id)) and before.rules == table.rules:
                table = table.changed(scale=before.scale)
    if any(entry.document for entry in tabletops.newest(db, place.channel_id)):
        notes = [*notes, "-# This replaces the ships that were here. Undo brings them back."]
    return whole_table(
        table, _keep(db, place, f"loading {escape_markdown(scenario.title)}", table), notes
    ), table


def add(
    db: Connection,
    place: Place,
    name: str,
    side: str | None,
    game: str | None,
    options: str | None,
    figures: dict[str, Any],
) -> Message:
    before, dropped = _to_change(db, place.channel_id) if find(db, place.channel_id) else (None, [])
    table, notes = rules.add_ship(before, name, side, game, options, figures)
    return whole_table(table, _keep(db, place, f"adding {escape_markdown(name)}", table), [*dropped, *notes])


def set_scale(db: Connection, place: Place, typed: str) -> Message:
    before, dropped = _to_change(db, place.channel_id)
    table = rules.with_scale(before, typed)
    return whole_table(table, _keep(db, place, "setting the ground scale", table), dropped)


def enter(
    db: Connection,
    place: Place,
    actions: Sequence[TableAction],
    dice: Dice,
    when: When = None,
    seen: int | None = None,
) -> Message:
    before, dropped = _to_change(db, place.channel_id, seen)
    table, lines = rules.enter(before, actions, dice, when)
    if table.question:
        return entry_told(
            table, _keep(db, place, actions_named(table.question.actions), table), [*dropped, *lines], ()
        )
    return _entered(db, place, before, table, [*dropped, *lines], len(actions))


def answer(db: Connection, place: Place, dice: Dice, when: When, seen: int) -> Message:
    """Enter the actions that were asked about, in the turn that the players give."""
    question = current(db, place.channel_id, seen)[0].question
    if question is None:
        raise Refusal("No shot is waiting for its turn. `/table show` has the table as it stands.")
    before, _ = _to_change(db, place.channel_id)
    try:
        table, lines = rules.enter(before, question.actions, dice, when)
    except Refusal as fault:
        if when != "next":
            raise
        # The shot could not be fired then, but the players have still said that the turn is over.
        table, lines = rules.next_turn(before, dice)
        lines = [*lines, f"**Not entered:** {actions_named(question.actions)}. {fault}"]
        return entry_told(table, _keep(db, place, f"the start of turn {table.turn}", table), lines, ())
    return _entered(db, place, before, table, lines, len(question.actions))


def _entered(
    db: Connection, place: Place, before: Tabletop, table: Tabletop, lines: Sequence[str], new: int
) -> Message:
    """Keep a table that has so many `new` actions, and tell them."""
    done = table.actions[-new:]
    targets = {action.target for action in done}
    touched = [name for name, ship in table.ships.items() if name in targets or ship != before.ships[name]]
    entry = _keep(db, place, f"{actions_named(done)}, in turn {table.turn}", table)
    return entry_told(table, entry, lines, touched)


def next_turn(db: Connection, place: Place, dice: Dice, seen: int) -> Message:
    before, dropped = _to_change(db, place.channel_id, seen)
    table, lines = rules.next_turn(before, dice)
    entry = _keep(db, place, f"the start of turn {table.turn}", table)
    return entry_told(table, entry, [*dropped, *lines], ())


def undo(db: Connection, channel_id: int, seen: int | None = None) -> Message:
    entries = _newest(db, channel_id, seen, 2)
    if len(entries) < 2:
        raise Refusal(f"There is nothing to take back. Only a table's last {MOST_UNDONE} entries can be.")
    last, earlier = entries
    tabletops.remove(db, last.id)
    told, table = f"**Taken back:** {last.what}.", _read(earlier)
    return whole_table(table, earlier.id, [told]) if table else Message(text=f"{told} The table is bare.")


def clear(db: Connection, place: Place) -> Message:
    if not any(entry.document for entry in tabletops.newest(db, place.channel_id)):
        raise Refusal(_BARE)
    tabletops.add(db, place, "clearing the table", None)
    return Message(text="The table is cleared. `/table undo` brings its ships back.")
