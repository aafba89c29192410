"""What one player is shown in private: his briefing, and his orders read back."""

from collections.abc import Sequence

from bot.umpire.display.board import deadline_line, orders_wanted, turn_name
from bot.umpire.display.menus import Page, menus_for
from bot.umpire.model import holds
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Button, Message, Picture, countdown, joined, laid_out, mention
from rules.base.text import code, escape_markdown, listed
from rules.orders.order import Order
from rules.play.stakes import side_briefing, stakes, standing
from storage.rows import SavedOrder, Seat

COMMON_HELP = """\
Separate orders with commas or lines. With several ships, put a name or `all` and a colon first.
`ready` and `unready` · `orders` reads yours back · `clear` drops them · `chart` draws your picture
`details` gives your ships' figures · `working` the last turn's arithmetic · `words` all that the picture shows
`same again` repeats your last turn's orders.
`signal: …` speaks to your own side, and `signals off` mutes it. The flagship may `suggest: …` orders.
`standing: …` repeats until you change it, and `standing: none` ends it. `next: …` is for the turn after."""
_TEAM_HINT = "-# `signal: …` speaks to your own side."
_FLAGSHIP_HINT = f"{_TEAM_HINT} You have the flagship, and may `suggest: …` orders to it."
_NO_SHIP = "You have no ship left in the fight, so the turn does not wait for you."


def briefing(game: Game, seat: Seat, notes: Sequence[str] = (), page: Page | None = None) -> Message:
    """Build a seat's briefing: how things stand, its orders so far, and the menus to give more."""
    ruleset, view, ships = game.battle.ruleset, game.battle.view(seat.side), game.ships_of(seat)
    saved = game.saved_in_force(seat.side)
    orders = game.recall(saved)
    tell = ruleset.in_words if game.player(seat.user_id or 0).in_words else ruleset.briefing
    secret = side_briefing(game.scenario, seat.side) if game.row.round == 1 else []
    lines = [*notes, *secret, *tell(view, ships), *standing(game.battle, seat.side)]
    if game.practice and ships and (lesson := ruleset.lesson(view, ships)):
        lines.append(f"💡 {lesson}")
    if game.row.round == 1 and sum(one.side == seat.side and one.manned for one in game.seats) > 1:
        flagship = game.scenario.ships_of(seat.side)[0] in ships
        lines.append(_FLAGSHIP_HINT if flagship else _TEAM_HINT)
    if any(order.side == seat.side for order in game.stored.orders):
        lines += ["\n**Orders so far**", *_order_lines(game, seat, saved, orders)]
    page = page or Page()
    choices = menus_for(game, seat, orders, page)
    buttons = [*choices.forms, _ready_button(game, seat, str(page)), *choices.next_ship]
    if game.last_orders(seat):
        buttons.append(Button("Same again", game.action("repeat", seat, page)))
    buttons += [
        Button("Type orders", game.action("write", seat, page)),
        Button("Clear all" if len(ships) > 1 else "Clear", game.action("clear", seat, page)),
        Button("Details", game.action("ask", seat, "details")),
        Button("In words", game.action("ask", seat, "words")),
    ]
    # Practice is often played in a server's channel, where a typed message would not reach us.
    hint = (
        "Use the menus, or **Type orders** such as {}. Then press Ready."
        if game.practice and not game.at_terminal
        else "Send orders such as {}. Say `ready` when done."
    )
    example = hint.format(code(ruleset.example(view, ships))) if ships else ""
    message = _with_preview(game, seat, lines, saved, example)
    if not ships:
        return message
    notice = "" if seat.ready else orders_wanted(game)
    return message.model_copy(
        update={"menus": choices.menus, "bookmark": choices.bookmark, "buttons": buttons, "notice": notice}
    )


def read_back(game: Game, seat: Seat, notes: Sequence[str] = ()) -> Message:
    """Build the message that reads back a side's whole set of orders, and what they will do."""
    saved = game.saved_in_force(seat.side)
    lines = [*notes, *_order_lines(game, seat, saved, game.recall(saved))]
    hint = (
        ("Press Ready" if game.practice and not game.at_terminal else "Say `ready`")
        + " when you are done."
        + (" Saved orders count even if you do not." if game.row.deadline else "")
    )
    buttons = [_ready_button(game, seat, ""), Button("Menus", game.action("page", seat, Page()))]
    if game.practice and seat.ready:
        buttons = []  # the turn resolves at once
    return _with_preview(game, seat, lines, saved, hint).model_copy(
        update={"buttons": buttons if game.ships_of(seat) else [], "prompt": True}
    )


def details(game: Game, seat: Seat) -> Message:
    """Build the message that gives a seat's ships' figures that never change."""
    lines = game.battle.ruleset.details(game.battle.view(seat.side), game.ships_of(seat))
    aims = [*stakes(game.scenario), *side_briefing(game.scenario, seat.side)]
    return laid_out(
        f"**Details** · {seat_title(game, seat)}", [*(lines or [_NO_SHIP]), *aims], file="details.txt"
    )


def in_words(game: Game, seat: Seat) -> Message:
    """Build the message that tells all that a seat's picture shows, and offers to do so every turn."""
    lines = game.battle.ruleset.in_words(game.battle.view(seat.side), game.ships_of(seat))
    if game.player(seat.user_id or 0).in_words:
        label, ask, footer = (
            "Short briefings",
            "off words",
            "-# `words off` makes your briefings short again.",
        )
    else:
        label, ask, footer = (
            "Always in words",
            "always words",
            "-# `words always` puts this in every briefing.",
        )
    heading = f"**In words** · {turn_name(game.turn)} · {seat_title(game, seat)}"
    message = laid_out(heading, lines, footer, "words.txt", sheet=True)
    buttons = [Button(label, game.action("ask", seat, ask))]
    return message.model_copy(update={"buttons": buttons})


def order_help(game: Game, seat: Seat) -> Message:
    ruleset, ships = game.battle.ruleset, game.ships_of(seat)
    example = f"For example: {code(ruleset.example(game.battle.view(seat.side), ships))}" if ships else ""
    return laid_out(f"**Orders in {ruleset.title}**", [ruleset.order_help, COMMON_HELP, example])


def seat_title(game: Game, seat: Seat) -> str:
    return f"{escape_markdown(game.scenario.title)} · {escape_markdown(seat.side)} · {game.place}"


def _heading(game: Game, seat: Seat) -> str:
    """Say which turn of which game this is, and when it closes."""
    enemies = listed(
        (escape_markdown(side) for side in game.scenario.side_names if side != seat.side), most=3
    )
    heading = f"**{turn_name(game.turn)}** against {enemies}"
    if not game.practice:
        heading += f" in {game.place}"
    if game.row.status == "paused" or holds.on(game):
        return f"{heading} · {deadline_line(game)}"
    return f"{heading} · closes {countdown(game.row.deadline)}" if game.row.deadline else heading


def _with_preview(game: Game, seat: Seat, lines: list[str], saved: list[SavedOrder], hint: str) -> Message:
    heading = _heading(game, seat)
    if not game.ships_of(seat):
        footer = _NO_SHIP
    elif seat.ready and game.practice:
        footer = "**You are ready.**"
    elif seat.ready:
        footer = "**You are ready.** You can still change your orders until the turn resolves."
    else:
        footer = f"-# {hint}"
    message = laid_out(heading, lines, footer, file="orders.txt", sheet=True)
    picture = Picture(
        kind="preview",
        game=game.row.id,
        position=game.row.position or 0,
        side=seat.side,
        ships=list(game.ships_of(seat)),
        orders=[(order.ship, order.spelled) for order in saved],
        commanders={
            ship: mention(mate.user_id)
            for mate in game.seats
            if mate.side == seat.side and mate.user_id and mate.user_id != seat.user_id
            for ship in game.ships_of(mate)
        },
    )
    return message.model_copy(update={"picture": picture})


def _ready_button(game: Game, seat: Seat, page: str) -> Button:
    if seat.ready:
        return Button("Not ready", game.action("unready", seat, page))
    return Button("Ready", game.action("ready", seat, page), "success")


def _order_lines(game: Game, seat: Seat, saved: list[SavedOrder], orders: list[Order]) -> list[str]:
    """List the orders of a seat's own ships, and then whatever its team-mates have ordered."""
    forecast = game.battle.ruleset.forecast(game.battle.view(seat.side), orders)
    now: dict[str, list[str]] = {ship: [] for ship in game.ships_of(seat)}
    for order in saved:
        now.setdefault(order.ship, []).append(code(order.spelled))
    later: dict[str, dict[str, list[str]]] = {"standing": {}, "next": {}}
    for order in game.stored.orders:
        if order.side == seat.side and order.timing in later:
            later[order.timing].setdefault(order.ship, []).append(code(order.spelled))
    lines: list[str] = []
    for ship, spellings in now.items():
        whose = " (team-mate)" if ship and ship not in seat.ships else ""
        line = f"**{escape_markdown(ship or seat.side)}**{whose}: {', '.join(spellings) or 'no orders'}"
        lines.append(("\n" if lines else "") + joined(line, forecast.get(ship, "")))
    for timing, label in (("standing", "Standing"), ("next", "Next turn")):
        lines += [
            f"{label}, {escape_markdown(ship or seat.side)}: {', '.join(given)}"
            for ship, given in later[timing].items()
        ]
    return lines
