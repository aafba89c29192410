"""What the channel is shown: the lobby, each turn's report, and who is ready."""

from collections.abc import Iterable, Sequence

from bot.umpire.display import runs
from bot.umpire.display.room import A_NAME, LONGEST_REPORT, room_taken
from bot.umpire.model import holds
from bot.umpire.model.game import Game
from bot.umpire.model.links import onlookers_link
from bot.umpire.model.messages import (
    WORKING,
    Button,
    Message,
    Picture,
    is_mention,
    joined,
    laid_out,
    mention,
    moment,
)
from bot.umpire.model.uploads import upload_notice
from rules.base.text import count, escape_markdown, listed, shorten
from rules.core.ruleset import PLACING, Report
from rules.dice.rolls import commitment
from rules.play.battle import Battle
from rules.play.morale import with_nerve_told
from rules.play.setting import strengths
from rules.play.stakes import stakes
from rules.record.model import SHORT_HASH
from rules.registry import ruleset_named
from storage.rows import Pause, Seat

_PAUSED: dict[Pause, str] = {
    "referee": "Paused by the referee.",
    "silence": "Paused until a player gives orders.",
    "channel": "Paused, because I cannot post in its channel.",
    "fault": "Paused by a fault.",
}
_MOST_NAMED = 4  # players, on the board's last line
_WAITING_WORDS = 100  # characters of that line, besides their names


def turn_name(turn: int) -> str:
    return "Placing" if turn == PLACING else f"Turn {turn}"


def who(seat: Seat) -> str:
    if seat.kept_for:
        return f"kept for {seat.kept_for if is_mention(seat.kept_for) else escape_markdown(seat.kept_for)}"
    if seat.user_id is None:
        return "the computer (seat open)" if seat.offered else f"the computer ({seat.level})"
    return f"{mention(seat.user_id)} (away)" if seat.offered else mention(seat.user_id)


def commanders(seats: Iterable[Seat], most: int = 4) -> str:
    """Name the players in these seats, or the computer if there is none."""
    players = dict.fromkeys(mention(seat.user_id) for seat in seats if seat.user_id and seat.ships)
    return listed(players, most=most) or "the computer"


def ship_list(ships: Iterable[str], most: int = 6) -> str:
    return listed(map(escape_markdown, ships), most=most)


def deadline_line(game: Game) -> str:
    if game.row.status == "paused":
        return _PAUSED[game.row.pause]
    if hold := holds.on(game):
        return hold.line
    return f"Deadline {moment(game.row.deadline)}." if game.row.deadline else "No deadline."


def post_lobby(game: Game) -> None:
    if not game.practice:
        picture = Picture(kind="opening", game=game.row.id, position=0)
        game.post(
            _lobby(game).model_copy(update={"opens": game.row.round, "prompt": True, "picture": picture})
        )


def _lobby(game: Game) -> Message:
    scenario, row = game.scenario, game.row
    heading = f"## {escape_markdown(scenario.title)}\n-# {ruleset_named(scenario.rules).title} · deadline: {row.pace}"
    if row.referee_id:
        heading += f" · referee {mention(row.referee_id)}"
    if scenario.options:
        heading += f"\n-# Options: {listed(scenario.options)}. `/rules options` explains them."
    heading = joined(heading, upload_notice(scenario, game.stored.origin))
    footer = f"\n-# The dice are sealed under SHA-256 `{commitment(row.seed)}`"
    lines = [joined(escape_markdown(scenario.briefing), *stakes(scenario)) + "\n", *seating_lines(game)]
    totals = (f"{escape_markdown(side)} {total:,}" for side, total in strengths(scenario).items())
    lines.append(f"-# Strength: {listed(totals)}")
    message = laid_out(heading, lines, footer, file="lobby.txt")
    buttons = [
        Button(f"Join {shorten(side, 30)}", game.action("join", detail=index), "primary")
        for index, side in enumerate(scenario.side_names)
    ]
    buttons += [Button("Computer", game.action("computer")), Button("Start", game.action("start"), "success")]
    return message.model_copy(update={"buttons": buttons if row.status == "lobby" else []})


def seating_lines(game: Game) -> list[str]:
    lines = []
    for side in game.scenario.side_names:
        seats = [seat for seat in game.seats if seat.side == side and seat.ships]
        parts = [f"{ship_list(seat.ships)}: {who(seat)}" for seat in seats]
        if free := game.unseated_ships(side):
            parts.append(f"{ship_list(free)}: no captain yet")
        lines.append(f"**{escape_markdown(side)}** · {'; '.join(parts)}")
    return lines


def report_for(battle: Battle, side: str | None) -> Report:
    """Tell the last turn. At night or in fog a side is told all that it witnessed, and else what everyone is."""
    view = battle.view(side if battle.scenario.visibility else None)
    return with_nerve_told(battle.ruleset.report(view), view)


def _only_reader(game: Game) -> Seat | None:
    """Find the seat of a player who practises at night or in fog. There is no channel to keep his secrets from."""
    return (
        next((seat for seat in game.seats if seat.user_id), None)
        if game.practice and game.scenario.visibility
        else None
    )


def post_report(
    game: Game, notes: Sequence[str] = (), *, opening: bool = False, course: Sequence[Battle] = ()
) -> None:
    """Post the one message of a turn, or of a `course` of moves: the chart, what happened, and who is awaited."""
    seat = _only_reader(game)
    side, moves = seat.side if seat else None, max(len(course) - 1, 1)
    if moves > 1:
        report = runs.as_one(course, [report_for(battle, side) for battle in course[1:]], side)
        name = f"Turns {runs.span(course)}"
    else:
        report = report_for(game.battle, side)
        name = escape_markdown(game.scenario.title) if opening else turn_name(game.turn - 1)
    heading = report_heading(name, report.headline)
    story = report.within(LONGEST_REPORT - room_taken(heading, *notes, _stamp(game)) - _room_to_wait(game))
    message = laid_out(heading, [*story, *notes])
    # A player may have working where the channel has none.
    if game.scenario.visibility or (report.working and report.working != story):
        detail = f"{game.row.position}.{moves}" if moves > 1 else game.row.position
        button = Button("Working", game.action(WORKING, detail=detail))
        message = message.model_copy(update={"buttons": [button]})
    post_board(game, message, moves)


def _room_to_wait(game: Game) -> int:
    """Allow for the longest that the board's last line can grow, as players get ready or the game is paused."""
    if game.practice or not game.under_way:
        return 0
    return _WAITING_WORDS + min(len(game.captains()), _MOST_NAMED) * (A_NAME + 2)


def last_story(game: Game, side: str) -> str:
    """Tell the last turn to a player who gets no briefing after it."""
    report = report_for(game.battle, side)
    return joined(report_heading("The last turn", report.headline), *report.story)


def report_heading(name: str, headline: str) -> str:
    return f"**{name}**: **{headline.replace('**', '')}**" if headline else f"**{name}**"


def working(battle: Battle, side: str | None) -> Message:
    """Build the whole log of the turn that led to this position, for a side or for the channel."""
    turn, lines = battle.state.turn - 1, report_for(battle, side).working
    if battle.scenario.visibility:
        lines = [*lines, f"-# This is all that {escape_markdown(side or 'the channel')} witnessed."]
    if turn <= PLACING:
        return laid_out("**Before the first turn**: the working", lines, file="opening.txt")
    return laid_out(f"**{turn_name(turn)}**: the working", lines, file=f"turn-{turn}.txt")


def post_board(game: Game, message: Message, moves: int = 1) -> None:
    """Post a chart under which the state of the present turn is kept up to date."""
    game.row.board, game.row.board_id = joined(message.words, _stamp(game)), None
    # Players who get no DM would not otherwise know that it is their turn.
    unreached = [s.user_id for s in game.captains() if s.user_id and game.player(s.user_id).dm_closed]
    picture = game.chart().model_copy(update={"moves": moves})
    if seat := _only_reader(game):
        picture = picture.model_copy(update={"side": seat.side, "ships": seat.ships})
    news = {
        "picture": picture,
        "buttons": _buttons(game) + message.buttons,
        "opens": game.row.round,
        "pings": unreached,
        "notice": orders_wanted(game) if unreached else "",
    }
    game.post(_board(game).model_copy(update=news))


def orders_wanted(game: Game) -> str:
    """Write the notice by which a player learns of his turn. Practice needs none, since he is looking."""
    if game.practice or not game.under_way:
        return ""
    return (
        f"{escape_markdown(game.scenario.title)}: your orders are wanted for {turn_name(game.turn).lower()}."
    )


def refresh_board(game: Game) -> None:
    """Bring the board up to date by an edit, so that joining and getting ready add no messages to the channel."""
    message = _board(game) if game.row.board else _lobby(game)
    game.post(message.model_copy(update={"edits": game.row.board_id or 0}))


def _buttons(game: Game) -> list[Button]:
    # In practice the briefing comes next, and a report is never rewritten to take a dead button off.
    return [Button("My orders", game.action("desk"))] if game.under_way and not game.practice else []


def _stamp(game: Game) -> str:
    """Name who commands each side, and the record's hash."""
    record = f"Record `{game.row.hash[:SHORT_HASH]}`"
    if game.practice:
        return f"-# {record}"
    sides = (
        f"{escape_markdown(side)}: {commanders((seat for seat in game.seats if seat.side == side), most=2)}"
        for side in game.scenario.side_names
    )
    return f"-# {' · '.join((*sides, record))}"


def _board(game: Game) -> Message:
    """Build the board from its stored text, which ends with its stamp, and from who is ready now."""
    heading, _, rest = game.row.board.partition("\n")
    story, _, footer = rest.rpartition("\n")
    if game.web_url and not game.practice:
        footer += f" · {onlookers_link(game.web_url, game.row)}"
    if game.under_way and not game.practice:  # practice waits for one player, whose briefing follows
        footer += f"\n\n{waiting_line(game, _MOST_NAMED)}"
    message = laid_out(heading, [story], footer, "report.txt", sheet=True)
    return message.model_copy(update={"buttons": _buttons(game)})


def waiting_line(game: Game, most: int = 12) -> str:
    """Say who is ready and who is awaited. Whether they have saved orders is their own affair."""
    captains = game.captains()
    parts = [f"**{turn_name(game.turn)}.**"]
    for label, ready in (("Waiting for", False), ("Ready:", True)):
        if players := dict.fromkeys(who(seat) for seat in captains if bool(seat.ready) == ready):
            crowded = ready and len(captains) > most
            parts.append(
                f"{label} {count(len(players), 'player') if crowded else listed(players, most=most)}."
            )
    if game.row.status == "paused" or not all(seat.ready for seat in captains):
        parts.append(deadline_line(game))
    return " ".join(parts)


def status(game: Game) -> Message:
    if game.row.status == "lobby":
        return _lobby(game)
    heading = f"**{escape_markdown(game.scenario.title)}**\n" + (
        waiting_line(game) if game.under_way else "The game is over."
    )
    if game.row.position is None:
        return Message(text=heading)
    ships = [
        f"{escape_markdown(ship.name)} ({escape_markdown(ship.side)}): {ship.condition}"
        for ship in game.battle.ruleset.roster(game.battle.view())
    ]
    return laid_out(heading, [*seating_lines(game), *ships, *stakes(game.scenario)], file="status.txt")


def preview(game: Game, seat: Seat) -> Picture:
    """Name the picture of what a seat's side has ordered so far."""
    orders = [(order.ship, order.spelled) for order in game.saved_in_force(seat.side)]
    own = {"kind": "preview", "side": seat.side, "ships": list(game.ships_of(seat)), "orders": orders}
    return game.chart().model_copy(update=own)


def chart(game: Game) -> Message:
    awaited = turn_name(game.battle.state.turn).lower()
    state = f"awaiting {awaited}" if game.under_way else "at the end"
    return Message(text=f"**{escape_markdown(game.scenario.title)}**, {state}", picture=game.chart())
