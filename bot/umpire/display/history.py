"""One past turn of a game, with buttons that step to the others."""

from bot.umpire.display.board import report_for, report_heading, turn_name
from bot.umpire.model.game import Game
from bot.umpire.model.messages import WORKING, Action, Button, Message, Picture, laid_out
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from rules.play.battle import Battle
from storage.rows import Seat

OPENING = 0  # the page that shows the fleets before the first turn


def turns_played(game: Game) -> int:
    if game.row.position is None:
        raise Refusal("That game has not started, so it has no history.")
    return max(game.turn - 1, OPENING)


def asked_for(pressed: Action) -> tuple[int, bool]:
    """Read which turn a page's button asks for, and whether with the side's picture."""
    turn, _, rest = pressed.detail.partition(".")
    return int(turn) if turn.isdecimal() else OPENING, rest.startswith("1")


def last_turn(game: Game, seat: Seat | None) -> Message:
    turns_played(game)  # which refuses a lobby
    return page(game, seat, game.battle, game.row.position or 0, as_side=True)


def page(game: Game, seat: Seat | None, battle: Battle, position: int, *, as_side: bool) -> Message:
    """Show the turn that led to a position, as the seat's side knew it then, or as the channel did."""
    turn, last = max(battle.state.turn - 1, OPENING), turns_played(game)
    report = report_for(battle, seat.side if seat and as_side else None)
    name = f"{turn_name(turn)} of {last}" if turn else "The opening"
    heading = report_heading(name, report.headline)
    picture, seen_by = Picture(kind="chart", game=game.row.id, position=position), "the channel"
    if seat and as_side:
        picture = picture.model_copy(update={"side": seat.side, "ships": seat.ships})
        seen_by = escape_markdown(seat.side)
    footer = f"-# {escape_markdown(game.scenario.title)}, as {seen_by} saw it then."

    def step(label: str, to: int, side: bool = as_side) -> Button:
        # The label is in it because no two buttons of a message may have one action.
        return Button(label, game.action("history", seat, f"{to}.{side:d}.{label[0]}"))

    buttons = [step("Opening", OPENING), step("Previous", turn - 1)] if turn > OPENING else []
    buttons += [step("Next", turn + 1), step("Latest", last)] if turn < last else []
    if seat:
        buttons.append(step("Channel's picture" if as_side else "Your picture", turn, not as_side))
    if report.working and report.working != report.story:
        buttons.append(Button("Working", game.action(WORKING, detail=position)))
    message = laid_out(heading, report.story, footer, "history.txt", sheet=True)
    return message.model_copy(update={"picture": picture, "buttons": buttons})
