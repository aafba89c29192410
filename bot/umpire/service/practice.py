"""Practice: one person's private game against the computer, which takes no channel."""

from functools import partial

from bot.umpire.display import briefings, offers
from bot.umpire.model.game import Caller, Game
from bot.umpire.model.messages import CANCEL, Action, Button, Message
from bot.umpire.model.pace import Pace
from bot.umpire.model.unreadable import Unreadable
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import ending, failures, resolution
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from rules.core.scenario import Scenario
from storage import games, players, practice
from storage.rows import NO_SERVER, Player, Seat

GAMES_KEPT = 5  # for each person, of which one at most is open


async def latest(umpire: Umpire, user_id: int) -> Game | None:
    """Load a person's open practice game, or else his last, even if it cannot be read."""
    found = await umpire.db.read(games.in_channel, user_id)
    return await umpire.load_unchecked(found[0]) if found else None


async def own(umpire: Umpire, caller: Caller, action: Action) -> Game:
    """Load the practice game that a button names."""
    stored = await umpire.db.read(games.load, action.game)
    if stored is None or (stored.row.guild_id, stored.row.channel_id) != (NO_SERVER, caller.user_id):
        raise Refusal("That practice game is no longer kept. `/help` offers another.")
    return Game(stored, umpire.now())


async def begin(
    umpire: Umpire, caller: Caller, scenario: Scenario, level: str, pressed: Action, *, in_server: bool
) -> Message:
    """Start a practice game in place of any that is open, asking first if a turn of that has been played."""
    async with umpire.practising[caller.user_id]:
        old = await latest(umpire, caller.user_id)
        if old and old.row.status != "ended":
            if old.row.status == "running" and old.row.round > 1 and pressed.seat != old.row.id:
                return _ask_to_replace(old, pressed)
            try:
                await umpire.act(old.row.id, _abandon)
            except Unreadable:
                await umpire.salvage(old.row.id, failures.end_unreadable, caller)
        player = await umpire.db.read(players.find, caller.user_id) or Player(caller.user_id)
        game_id = await umpire.open(caller, NO_SERVER, caller.user_id, scenario, Pace())
        return await umpire.act_in_thread(game_id, _start, caller, player, level, in_server)


def _ask_to_replace(old: Game, pressed: Action) -> Message:
    # The button has no seat to name, so that field says which game he has agreed to lose.
    replace = Button("Start a new one", pressed._replace(seat=old.row.id), "danger")
    return Message(
        text=f"You are still practising **{escape_markdown(old.scenario.title)}**. A new game would end that one.",
        buttons=[offers.practice_buttons(old)[0], replace],
    )


def _start(game: Game, caller: Caller, player: Player, level: str, in_server: bool) -> Message:
    """Seat the player on the first side and the computer on the rest, and return the answer to his press."""
    for number, side in enumerate(game.scenario.side_names, 1):
        ships = list(game.scenario.ships_of(side))
        game.seats.append(
            Seat(number, side, ships, caller.user_id)
            if number == 1
            else Seat(number, side, ships, None, level)
        )
    game.stored.players[caller.user_id] = player
    # DMs known to be closed are not tried again, since his club's channels would be told of each failure.
    if not player.dm_closed:
        game.extra_writes.append(partial(players.enrol, user_id=caller.user_id, since=caller.request))
    game.extra_writes.append(partial(practice.keep_latest, user_id=caller.user_id, most=GAMES_KEPT))
    resolution.begin(game, caller.request)
    briefing = briefings.briefing(game, game.seats[0], introduction=offers.introduction(game, level))
    game.outbox.clear()  # the opening report would only repeat the briefing's picture
    game.tell(caller.user_id, briefing.model_copy(update={"opens": game.row.round}))
    return briefing if in_server or player.dm_closed else Message(text="Your practice has begun.")


def ask_to_end(game: Game) -> Message:
    game.must_be_open()
    return Message(
        text=f"End your practice of **{escape_markdown(game.scenario.title)}**?",
        buttons=[Button("End practice", game.action("quit"), "danger"), CANCEL],
    )


def end(game: Game) -> str:
    game.must_be_open()
    ending.cut_short(game, "")
    return "Your practice is over."


def _abandon(game: Game) -> None:
    """End a game with no account of it, since its player is waiting for the next."""
    if game.row.status != "ended":
        end(game)
        game.history_request = None
        game.outbox.clear()
