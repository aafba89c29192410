"""Pass a player's signal, or the flagship's suggested orders, to his own side. Neither is part of the record."""

import re
from functools import partial
from typing import NamedTuple

from bot.umpire.actions.readings import hold_for_a_press
from bot.umpire.display.board import turn_name
from bot.umpire.model.game import Game, outbox_row
from bot.umpire.model.messages import Action, Button, Message, joined, mention
from rules.base.errors import Forbidden, NotUnderstood, NotYours, Refusal
from rules.base.text import code, escape_markdown, listed, tidy
from rules.orders.names import names_of, spoken
from rules.reader.draft import ParsedMessage
from rules.reader.running_on import RUN_ON, as_ready
from storage import outbox
from storage.rows import Seat

LONGEST_SIGNAL = 300  # characters
AT_ONCE, SECONDS_APART = 5, 30
_OPENING = re.compile(r"(?:^|[\n;,.])[\s`*]*(signals?|suggest(?:ion)?s?|team)\s*[:：]", re.IGNORECASE)
_READY = re.compile(rf"\n\s*(ready|{RUN_ON})[\s.!]*\Z", re.IGNORECASE)


class Parts(NamedTuple):
    """A message, cut where its sender turns from his own ships to his team-mates."""

    orders: str
    signal: str | None = None
    suggestion: str | None = None


def is_for_team_mates(text: str) -> bool:
    """Say whether a message has no orders of its sender's own, so that he needs no ship to send it."""
    return _OPENING.match(text) is not None


def parts_of(game: Game, seat: Seat, text: str) -> Parts:
    found = _OPENING.search(text)
    # A ship's name may begin with one of these words, and is then an address.
    if found is None or names_of(game.scenario.ships_of(seat.side)).matching((found[1].lower(),)):
        return Parts(text)
    if not _team_mates(game, seat):
        raise NotYours("No other player is on your side, so there is nobody to signal to.")
    rest, ready = text[found.end() :], ""
    if ending := _READY.search(rest):
        rest, ready = rest[: ending.start()], ending[1]
    orders, rest = joined(text[: found.start()].strip(), ready), rest.strip(" \n`")
    if not rest:
        raise NotUnderstood(f"Nothing follows {code(found[1].lower() + ':')}.")
    if found[1].lower().startswith("suggest"):
        return Parts(orders, suggestion=rest)
    if "\n" in rest:
        raise NotUnderstood(
            "A signal is one line, and comes after your own orders. Is the next line an order?"
        )
    if len(rest) > LONGEST_SIGNAL:
        raise Forbidden(f"A signal may have {LONGEST_SIGNAL} characters, and that has {len(rest):,}.")
    return Parts(orders, signal=rest)


def _team_mates(game: Game, seat: Seat) -> list[Seat]:
    return [one for one in game.seats if one.side == seat.side and one.user_id not in (None, seat.user_id)]


def send(game: Game, seat: Seat, parts: Parts) -> list[str]:
    """Queue what a message has for team-mates, and give the lines that tell its sender so."""
    heading = f"🚩 {mention(seat.user_id or 0)} in {game.place}"
    if parts.signal is not None:
        # In quotation marks, so that it cannot pass for the umpire's words.
        text = f"{heading} signals: “{escape_markdown(tidy(parts.signal))}”"
        messages = [(mate, Message(text=text)) for mate in _team_mates(game, seat)]
    elif parts.suggestion is not None:
        messages = _suggestions(game, seat, parts.suggestion, heading)
    else:
        return []
    _count_against_rate(game, seat)
    heard: list[str] = []
    muted: list[str] = []
    for mate, message in messages:
        player = game.player(mate.user_id or 0)
        (heard if player.signals else muted).append(mention(player.user_id))
        if player.signals:
            buttons = [*message.buttons, Button("Mute signals", Action("mute"))]
            signal = message.model_copy(update={"buttons": buttons, "signal": True, "prompt": True})
            row = outbox_row(game.row.id, player.user_id, signal, private=True)
            if player.dm_closed:
                game.extra_writes.append(partial(outbox.hold_signal, row=row))
            else:
                game.outbox.append(row)
    lines = (
        [f"{'Suggested' if parts.suggestion else 'Signalled'} to {listed(heard, most=8)}."] if heard else []
    )
    return lines + ([f"Not sent to {listed(muted, most=8)}, with signals muted."] if muted else [])


def _count_against_rate(game: Game, seat: Seat) -> None:
    free_at = min(max(seat.signals_free_at, game.now), game.now + AT_ONCE * SECONDS_APART) + SECONDS_APART
    if free_at - game.now > AT_ONCE * SECONDS_APART:
        raise Refusal(
            f"You may send {AT_ONCE} signals at once, and then one each {SECONDS_APART} seconds. "
            "None of that message was taken: send it again shortly."
        )
    seat.signals_free_at = free_at


def _suggestions(game: Game, seat: Seat, text: str, heading: str) -> list[tuple[Seat, Message]]:
    """Build for each team-mate the orders that are suggested for his ships, with a button that gives them."""
    flagship = next(iter(game.battle.fighting(seat.side)), "")
    if flagship not in seat.ships:
        raise Forbidden(f"Only the captain of the flagship, {escape_markdown(flagship)}, may suggest orders.")
    mates = _team_mates(game, seat)
    parsed = game.battle.read(
        seat.side, [ship for mate in mates for ship in game.ships_of(mate)], as_ready(text)
    )
    if parsed.ready is not None or parsed.asks or parsed.cleared or parsed.again:
        raise Forbidden("Only orders for your team-mates' ships can be suggested.")
    game.battle.check(seat.side, (order.ship for order in parsed.orders["now"]), parsed.orders["now"])
    messages = []
    for mate in mates:
        if lines := _spelled_for(mate, parsed):
            take = Button("Take these orders", hold_for_a_press(game, mate, "\n".join(lines)), "primary")
            opening = f"{heading} suggests, for {turn_name(game.turn).lower()}:"
            messages.append((mate, Message(text=joined(opening, *map(code, lines)), buttons=[take])))
    if not messages:
        raise NotUnderstood("That has no order for a team-mate's ship.")
    return messages


def _spelled_for(mate: Seat, parsed: ParsedMessage) -> list[str]:
    lines = []
    for when, orders in parsed.orders.items():
        for ship in mate.ships:
            if own := [order.spelled for order in orders if order.ship == ship]:
                lines.append(f"{'' if when == 'now' else f'{when}: '}{spoken(ship)}: {', '.join(own)}")
    return lines
