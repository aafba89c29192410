"""What one player is shown in private: his briefing, and his orders read back."""

from collections.abc import Sequence

from bot.umpire.display import zooms
from bot.umpire.display.board import deadline_line, orders_wanted, preview, turn_name
from bot.umpire.display.menus import Page, menus_for
from bot.umpire.display.order_lines import order_lines
from bot.umpire.display.room import LONGEST_BRIEFING, room_taken
from bot.umpire.model import holds
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Button, Message, countdown, laid_out, mention
from rules.base.text import code, escape_markdown, listed
from rules.core.ruleset import PLACING
from rules.core.story import ALWAYS, FATE, HARM, SQUADRON, StoryLine, fit
from rules.play.stakes import par_explained, side_briefing, stakes, standing
from storage.rows import Seat

COMMON_HELP = """\
Separate orders with commas or lines. With several ships, put a name or `all` and a colon first.
A class, a division or a run of the line will do too: `frigates:`, `van:`, `Monarch to Orion:`.
`ready` and `unready` · `orders` reads yours back · `clear` drops them · `chart` draws your picture
`run on` or `run on 3` is `ready`, and leave to play up to five moves on your standing orders and orders of intent
`details` gives your ships' figures · `working` the last turn's arithmetic · `words` all that the picture shows
`full briefing` tells of every ship · `hint`, in practice, shows what the computer would order
`zoom` and a ship or division draws it closer · `history` steps through past turns
`same again` repeats your last turn's orders, and `undo` takes back your last message.
`signal: …` speaks to your own side, and `signals off` mutes it. The flagship may `suggest: …` orders.
`standing: …` repeats until you change it, and `standing: none` ends it. `next: …` is for the turn after."""
_TEAM_HINT = "-# `signal: …` speaks to your own side."
_FLAGSHIP_HINT = f"{_TEAM_HINT} You have the flagship, and may `suggest: …` orders to it."


def briefing(
    game: Game,
    seat: Seat,
    notes: Sequence[str] = (),
    page: Page | None = None,
    introduction: Sequence[str] = (),
) -> Message:
    """Build a seat's briefing: how things stand, its orders so far, and the menus to give more."""
    ruleset, view, ships = game.battle.ruleset, game.battle.view(seat.side), game.ships_of(seat)
    orders = game.recall(game.saved_in_force(seat.side))
    wordy = game.player(seat.user_id or 0).in_words
    told = (
        [StoryLine(line) for line in ruleset.in_words(view, ships)]
        if wordy
        else ruleset.glance(view, ships, game.divisions(seat))
    )
    lines = [*_preface(game, notes, introduction), *_around(game, seat, told, by_ship=wordy)]
    page = page or Page()
    choices = menus_for(game, seat, orders, page)
    buttons = [*choices.forms, *_ready_buttons(game, seat, str(page)), *choices.next_ship]
    if game.last_orders(seat):
        buttons.append(Button("Same again", game.action("repeat", seat, page)))
    buttons += [
        *([Button("Open chart", game.action("open-chart"), "primary")] if game.web_url else []),
        Button("Type orders", game.action("write", seat, page)),
        Button("Clear all" if len(ships) > 1 else "Clear", game.action("clear", seat, page)),
        *([Button("Hint", game.action("ask", seat, "hint"))] if game.practice else []),
        *zooms.buttons(game, seat),
        Button("Details", game.action("ask", seat, "details")),
        Button("In words", game.action("ask", seat, "words")),
    ]
    # Practice is often played in a server's channel, where a typed message would not reach us.
    hint = (
        "Use the menus, or **Type orders** such as {}. Then press Ready."
        if game.practice and not game.at_terminal
        else "Send orders such as {}. Say `ready` when done, or `run on`."
    )
    example = hint.format(code(ruleset.example(view, ships))) if ships else ""
    message, whole = _with_preview(game, seat, lines, example, at_length=wordy)
    if not whole:
        buttons.append(_in_full_button(game, seat))
    if not game.has_a_turn(seat):
        return message
    notice = "" if seat.ready else orders_wanted(game)
    if not ships:
        return message.model_copy(update={"buttons": _ready_buttons(game, seat, str(page)), "notice": notice})
    return message.model_copy(
        update={"menus": choices.menus, "bookmark": choices.bookmark, "buttons": buttons, "notice": notice}
    )


def read_back(game: Game, seat: Seat, notes: Sequence[str] = ()) -> Message:
    """Build the message that reads back a side's whole set of orders, and what they will do."""
    wordy = game.player(seat.user_id or 0).in_words
    lines = [*_preface(game, notes), *order_lines(game, seat, by_ship=wordy)]
    hint = (
        ("Press Ready" if game.practice and not game.at_terminal else "Say `ready`")
        + " when you are done."
        + (" Saved orders count even if you do not." if game.row.deadline else "")
    )
    buttons = [*_ready_buttons(game, seat, ""), Button("Menus", game.action("page", seat, Page()))]
    message, whole = _with_preview(game, seat, lines, hint, at_length=wordy)
    if not whole:
        buttons.append(_in_full_button(game, seat))
    if game.practice and seat.ready:
        buttons = []  # the turn resolves at once
    return message.model_copy(update={"buttons": buttons if game.has_a_turn(seat) else [], "prompt": True})


def in_full(game: Game, seat: Seat) -> Message:
    """Build the message that tells, ship by ship, all that a briefing or a read-back had no room for."""
    told = game.battle.ruleset.briefing(game.battle.view(seat.side), game.ships_of(seat))
    lines = _around(game, seat, [StoryLine(line) for line in told], by_ship=True)
    if is_first_turn(game):
        lines[:0] = map(StoryLine, (escape_markdown(game.scenario.briefing), *par_explained(game.scenario)))
    heading = f"**In full** · {turn_name(game.turn)} · {seat_title(game, seat)}"
    return laid_out(heading, [line.text for line in lines], file="briefing.txt", sheet=True)


def is_first_turn(game: Game) -> bool:
    """Say whether briefings still open the game. A restore skips rounds, so the round alone cannot tell."""
    return game.row.round == 1 or game.row.position == 0


def _in_full_button(game: Game, seat: Seat) -> Button:
    return Button("In full", game.action("ask", seat, "briefing full"))


def _preface(game: Game, notes: Sequence[str], introduction: Sequence[str] = ()) -> list[StoryLine]:
    """Weigh what heads a message. An introduction's first line sets the scene, and its last seats the player."""
    lines = [StoryLine(note, ALWAYS) for note in notes]
    if introduction:
        scene, *terms, seating = introduction
        title = f"**{escape_markdown(game.scenario.title)}.**"
        lines += [StoryLine(scene, FATE + 0.3, title), *map(StoryLine, terms), StoryLine(seating, FATE + 0.2)]
    return lines


def _around(game: Game, seat: Seat, told: list[StoryLine], *, by_ship: bool) -> list[StoryLine]:
    """Set what the game tells of a seat's ships among the stakes, the lesson and the orders so far."""
    view, ships, first = game.battle.view(seat.side), game.ships_of(seat), is_first_turn(game)
    secret = side_briefing(game.scenario, seat.side) if first else []
    lines = [StoryLine(line, ALWAYS, "🔒 **Your side has secret orders:** see Details.") for line in secret]
    lines += [*told, *(StoryLine(line, HARM + 0.9 - at / 4) for at, line in enumerate(standing(view)))]
    if game.practice and ships and (lesson := game.battle.lesson(seat.side, ships)):
        lines.append(StoryLine(f"💡 {lesson}", HARM + 0.75))
    if first and sum(one.side == seat.side and one.manned for one in game.seats) > 1:
        flagship = game.scenario.ships_of(seat.side)[0] in ships
        lines.append(StoryLine(_FLAGSHIP_HINT if flagship else _TEAM_HINT, HARM))
    if any(order.side == seat.side for order in game.stored.orders):
        lines += [StoryLine("\n**Orders so far**", ALWAYS), *order_lines(game, seat, by_ship=by_ship)]
    return lines


def details(game: Game, seat: Seat) -> Message:
    """Build the message that gives a seat's ships' figures that never change."""
    lines = game.battle.ruleset.details(game.battle.view(seat.side), game.ships_of(seat))
    setting = escape_markdown(game.scenario.briefing)
    aims = [setting and f"\n{setting}", *stakes(game.scenario), *side_briefing(game.scenario, seat.side)]
    return laid_out(
        f"**Details** · {seat_title(game, seat)}",
        [*(lines or [idle_line(game, seat)]), *aims],
        file="details.txt",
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


def idle_line(game: Game, seat: Seat) -> str:
    """Tell a player who has no ship to order why, and whether the turn waits for him."""
    expected = [s.name for s in game.battle.state.ships if s.fate == "expected" and s.name in seat.ships]
    why = "You have no ship left in the fight"
    if expected:
        why = (
            f"Your next ship arrives in turn {min(game.scenario.entry_of[s].arrives or 1 for s in expected)}"
        )
    if not game.has_a_turn(seat):
        return f"{why}, so {'until then ' if expected else ''}the turn does not wait for you."
    leave = "" if expected or game.practice else ", or use `/game leave`"
    return f"{why}. The enemy may not know that, so say `ready` each turn{leave}."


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


def _with_preview(
    game: Game, seat: Seat, lines: list[StoryLine], hint: str, *, at_length: bool
) -> tuple[Message, bool]:
    """Fit lines between the heading and the footer, under the picture. Also say whether that tells everything."""
    heading = _heading(game, seat)
    if not game.ships_of(seat) and not (seat.ready and game.has_a_turn(seat)):
        footer = idle_line(game, seat)
    elif seat.ready and seat.moves > 1:
        footer = (
            f"**You are ready to run on** for up to {seat.moves} moves. Standing orders and orders of intent "
            "hold throughout, and the rest are for the first move."
        )
    elif seat.ready and game.practice:
        footer = "**You are ready.**"
    elif seat.ready:
        footer = "**You are ready.** You can still change your orders until the turn resolves."
    else:
        footer = f"-# {hint}"
    told, whole = [line.text for line in lines], True
    if not at_length:
        more = "-# `full briefing` has the rest." if game.at_terminal else "-# **In full** has the rest."
        told, whole = fit(lines, LONGEST_BRIEFING - room_taken(heading, footer), more)
        whole = whole and len(game.ships_of(seat)) <= SQUADRON
    message = laid_out(heading, told, footer, file="orders.txt", sheet=True)
    commanders = {
        ship: mention(mate.user_id)
        for mate in game.seats
        if mate.side == seat.side and mate.user_id and mate.user_id != seat.user_id
        for ship in game.ships_of(mate)
    }
    picture = preview(game, seat).model_copy(update={"commanders": commanders})
    return message.model_copy(update={"picture": picture}), whole


def _ready_buttons(game: Game, seat: Seat, page: str) -> list[Button]:
    if seat.ready:
        return [Button("Not ready", game.action("unready", seat, page))]
    buttons = [Button("Ready", game.action("ready", seat, page), "success")]
    return buttons if game.turn == PLACING else [*buttons, Button("Run on", game.action("runon", seat, page))]
