"""Handle the buttons and forms of a channel's table. Their ids hold an entry of the table in place of a game."""

import asyncio
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord
from discord import ui

from bot.chat.base.message_args import cut
from bot.chat.components.handlers import Handler
from bot.chat.interactions import tabletop as at_table
from bot.chat.interactions.responses import Answer, Interaction, Response, publicly, refuse, with_retries
from bot.umpire.display.tabletop import is_duel
from bot.umpire.model.messages import Action, Message
from bot.umpire.service import tabletop
from rules.base.errors import Refusal
from rules.base.text import quote
from rules.core.tabletop import TableAction
from rules.play.tabletop import Tabletop, When
from storage.errors import StorageError

_MOST_OPTIONS = 25
_HOLDS = "holds"
_Fields = list[tuple[str, ui.Item[Any]]]


def _typed(name: str, hint: str = "", *, required: bool = True, default: str | None = None) -> ui.Item[Any]:
    return ui.TextInput(
        custom_id=name, placeholder=hint or None, required=required, default=default, max_length=40
    )


def _ticks(name: str, labels: Mapping[str, str]) -> ui.Item[Any]:
    options = [discord.CheckboxGroupOption(label=label, value=value) for value, label in labels.items()]
    return ui.CheckboxGroup(
        custom_id=name, required=False, min_values=0, max_values=len(options), options=options
    )


def _ship(name: str, ships: Sequence[str], likely: str) -> ui.Item[Any]:
    if len(ships) > _MOST_OPTIONS:
        return _typed(name, default=likely)
    return ui.Select(
        custom_id=name, options=[discord.SelectOption(label=s, default=s == likely) for s in ships]
    )


def _pair(table: Tabletop) -> _Fields:
    """Offer the next ship to fire, and her last target or else her first enemy."""
    side_of, ships = table.scenario.side_of, table.able
    ship = next(iter(table.yet_to_fire or table.fighting or ships))
    enemies = [
        name
        for name in (table.fighting if not table.yet_to_fire else ships)
        if side_of[name] != side_of[ship]
    ]
    target = next(name for name in (table.targets.get(ship), *enemies, *ships, ship) if name in ships)
    return [("Ship", _ship("ship", ships, ship)), ("Target", _ship("target", ships, target or ship))]


def _shot_form(table: Tabletop) -> _Fields:
    game = table.game
    hits = [("Hits, and any turrets that they fell on", _typed("hits", "3, or 3 A X"))]
    return [
        *_pair(table),
        *(hits if game.counts_hits else ()),
        (game.range_label, _typed("range", required=not game.counts_hits)),
        ("Tick any that apply", _ticks("marks", game.marks(table.scenario))),
    ]


def _exchange_form(table: Tabletop) -> _Fields:
    marks, (first, second) = table.game.marks(table.scenario) | {_HOLDS: "Does not fire"}, table.fighting
    return [
        (table.game.range_label, _typed("range")),
        (first, _ticks("first", marks)),
        (second, _ticks("second", marks)),
        (f"{cut(second, 20)}'s range, if it differs", _typed("reply", required=False)),
    ]


def _board_form(table: Tabletop) -> _Fields:
    steps = table.game.boardings(table.scenario)
    options = [discord.RadioGroupOption(label=label, value=value) for value, label in steps.items()]
    return [*_pair(table), ("What happens", ui.RadioGroup(custom_id="boarding", options=options))]


def _form(table: Tabletop, entry: int, kind: str) -> ui.Modal:
    """Build the form that a button asks for, or the nearest that the table now allows."""
    if len(table.able) < 2:
        raise Refusal("Fewer than two ships are left fighting on this table.")
    if kind == "exchange" and is_duel(table):
        turn = table.turn + _has_fired(table)
        title, action, fields = (
            f"Turn {turn}: both fire",
            Action("table-exchange", entry),
            _exchange_form(table),
        )
    elif kind == "board" and table.game.boardings(table.scenario):
        title, action, fields = "Boarding", Action("table-shot"), _board_form(table)
    else:
        title, action, fields = (
            "Hits" if table.game.counts_hits else "Fire",
            Action("table-shot"),
            _shot_form(table),
        )
    modal = ui.Modal(title=title, custom_id=str(action), timeout=None)
    for label, field in fields:
        modal.add_item(ui.Label(text=cut(label, 45), component=field))
    modal.stop()  # it is routed by its id
    return modal


def _has_fired(table: Tabletop) -> bool:
    return any(not shot.boarding or shot.boarding.startswith("fight") for shot in table.actions)


async def _ask(interaction: Interaction, action: Action) -> None:
    try:
        async with asyncio.timeout(2):  # a form cannot be deferred
            table, entry = await interaction.client.umpire.db.read(
                tabletop.current, interaction.channel_id or 0
            )
        modal = _form(table, entry, action.detail)
    except TimeoutError:
        await refuse(interaction, Refusal("I was too busy to open the form. Press again."))
    except (Refusal, StorageError) as error:
        await refuse(interaction, error)
    else:
        await with_retries(lambda: interaction.response.send_modal(modal))


def _filled(part: Any) -> Iterator[tuple[str, list[str]]]:
    """Yield each field of a form that was sent, with what was typed or chosen in it."""
    if "value" in part or "values" in part:
        yield part["custom_id"], [value for value in part.get("values") or [part.get("value")] if value]
    for inner in part.get("components") or ([part["component"]] if "component" in part else ()):
        yield from _filled(inner)


async def _shot(interaction: Interaction, action: Action) -> Answer:
    form = dict(_filled(interaction.data))
    ship, target, far, boarding, typed = (
        "".join(form.get(name, ())) for name in ("ship", "target", "range", "boarding", "hits")
    )
    found = re.fullmatch(r"\s*([1-9][0-9]{0,2})(?![0-9]|[.,][0-9])(?: ?hits?)?(.*)", typed)
    if typed and not found:
        raise Refusal(f"Give the number of hits, and then any turrets' letters, not {quote(typed)}.")
    hits, turrets = (int(found[1]), at_table.turrets_in(found[2])) if found else (0, ())
    marks = tuple(form.get("marks", ()))
    shot = TableAction(
        ship=ship, target=target, range=far, marks=marks, hits=hits, turrets=turrets, boarding=boarding
    )
    return await at_table.enter(interaction, [shot])


async def _exchange(interaction: Interaction, action: Action) -> Answer:
    """Enter a whole turn's fire. If both players send it, only the first counts."""
    db, form = interaction.client.umpire.db, dict(_filled(interaction.data))
    table, _ = await db.read(tabletop.current, interaction.channel_id or 0, action.game)
    if not is_duel(table):
        raise Refusal("That form is for a duel. `/table show` has the table as it stands.")
    far, (first, second) = "".join(form.get("range", ())), table.fighting
    both = (
        TableAction(ship=first, target=second, range=far, marks=tuple(form.get("first", ()))),
        TableAction(
            ship=second,
            target=first,
            range="".join(form.get("reply", ())).strip() or far,
            marks=tuple(form.get("second", ())),
        ),
    )
    if not (shots := [shot for shot in both if _HOLDS not in shot.marks]):
        raise Refusal("Neither ship fires, so there is nothing to enter.")
    return await at_table.enter(interaction, shots, "next" if _has_fired(table) else "same", action.game)


async def _next_turn(interaction: Interaction, action: Action) -> Answer:
    place = at_table.place_of(interaction)
    message = await interaction.client.umpire.db.write(tabletop.next_turn, place, at_table.DICE, action.game)
    return Response(message, public=True)


async def _when(interaction: Interaction, action: Action) -> Answer:
    db, place = interaction.client.umpire.db, at_table.place_of(interaction)
    when: When = "next" if action.detail == "next" else "same"
    return Response(await db.write(tabletop.answer, place, at_table.DICE, when, action.game), public=True)


async def _cards(interaction: Interaction, action: Action) -> Answer:
    table, _ = await interaction.client.umpire.db.read(tabletop.current, interaction.channel_id or 0)
    return await at_table.with_cards(interaction, Message(text="The ships' cards, to print."), table)


async def _show(interaction: Interaction, action: Action) -> Answer:
    return await at_table.show(interaction)


async def _undo(interaction: Interaction, action: Action) -> Answer:
    return await at_table.undo(interaction, action.game)


VERBS: dict[str, Handler] = {
    "table-ask": _ask,
    "table-shot": publicly(_shot),
    "table-exchange": publicly(_exchange),
    "table-turn": publicly(_next_turn),
    "table-when": publicly(_when),
    "table-cards": publicly(_cards),
    "table-show": publicly(_show),
    "table-undo": publicly(_undo),
}
