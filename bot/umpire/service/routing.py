"""Find which of a player's games his message of orders is for, and take it there."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from sqlite3 import Connection

from bot.umpire.actions import orders, signals
from bot.umpire.display import briefings
from bot.umpire.display.game_list import ChannelName, which_game
from bot.umpire.display.refusals import explain
from bot.umpire.model.game import Caller, Game, GameSeat, outbox_row
from bot.umpire.model.messages import Action, Message, joined
from bot.umpire.model.unreadable import Unreadable
from bot.umpire.service.umpire import Umpire
from rules.base.errors import NotUnderstood, NotYours, OrderError, OutOfRange, Refusal
from storage import games, outbox, players
from storage.rows import HeldSeat, OutboxRow

NO_SEAT = (
    "I umpire naval wargames, and take orders here from those who are playing one. You have no seat in a game "
    "just now. In a server's channel, `/game new` opens one, `/game join` takes a seat, and `/help` offers practice."
)


ExtraWrite = Callable[[Connection], None]


async def refereed_by(umpire: Umpire, user_id: int) -> list[Game]:
    """Return the games that a user referees without a seat, leaving out those that cannot be read."""
    found = []
    for game_id in await umpire.db.read(games.of_referee, user_id):
        with suppress(Unreadable):
            found.append(await umpire.load(game_id))
    return found


async def seats_of_player(umpire: Umpire, user_id: int) -> list[GameSeat]:
    return await _with_games(umpire, user_id, await umpire.db.read(games.seats_held, user_id))


async def _with_games(umpire: Umpire, user_id: int, held: Sequence[HeldSeat]) -> list[GameSeat]:
    """Load a player's seats, leaving out those in games that cannot be read. If he has no other, say so."""
    found, refusals = [], []
    for game_id in dict.fromkeys(seat.game for seat in held):
        try:
            found.append(await umpire.load(game_id))
        except Unreadable as refusal:
            refusals.append(refusal)
    if refusals and not found:
        raise refusals[0]
    return [GameSeat(game, seat) for game in found for seat in game.seats_of(user_id)]


def _replied_to(held: Sequence[HeldSeat], about: Action) -> list[HeldSeat]:
    found = [seat for seat in held if seat.game == about.game]
    if not found:
        raise Refusal(
            "You replied to a message about a game that you are no longer playing, so nothing was taken."
        )
    return [seat for seat in found if seat.number == about.seat] or found


class IncomingOrders:
    """One message of orders. A reply to a DM goes through the outbox, in the transaction that reads it."""

    def __init__(self, umpire: Umpire, caller: Caller, text: str, dm_id: int | None = None) -> None:
        self.umpire, self.caller, self.text, self.dm_id = umpire, caller, text, dm_id

    async def answer(
        self, held: Sequence[HeldSeat], channel_name: ChannelName = str, about: Action | None = None
    ) -> Message:
        """Take the orders or ask which game they are for, and return the reply.

        `about` is from the message that this one replies to, which settles the game.
        """
        try:
            held = _replied_to(held, about) if about else held
            if len(held) != 1:
                fitting = self._fitting(await _with_games(self.umpire, self.caller.user_id, held))
                if len(fitting) > 1:
                    return await self._ask_which(fitting, channel_name)
                # In the round that the message came in, which may have closed since.
                game, seat = fitting[0]
                held = [one._replace(number=seat.number) for one in held if one.game == game.row.id]
            return await self.umpire.act(held[0].game, self._take, held[0])
        except Refusal as refusal:
            return await self._reply(explain(refusal))

    def _fitting(self, seats: Sequence[GameSeat]) -> list[GameSeat]:
        """Return the seats that the message could be for, by its words alone.

        That an order is forbidden or out of range in one game does not make it meant for another.
        """
        if not seats:
            raise Refusal(NO_SEAT)
        signal = signals.is_for_team_mates(self.text)
        playing = [one for one in seats if one.game.under_way and (signal or one.game.has_a_turn(one.seat))]
        playing = playing or list(seats[:1])
        if len(playing) == 1:
            return playing
        fitting, nearly = [], []
        faults: dict[str, str] = {}
        for one in playing:
            try:
                orders.read(*one, self.text)
            except (NotUnderstood, NotYours) as error:
                # If mending the number is not enough, other words do not fit this game.
                if not isinstance(error, OutOfRange) or (error.mends[1] and not error.likely):
                    faults.setdefault(
                        str(error), f"{briefings.seat_title(*one)}\n**{error.heading}.** {error}"
                    )
                    if error.likely:
                        nearly.append(one)
                    continue
            except OrderError:
                pass
            fitting.append(one)
        if not fitting and not nearly:
            raise Refusal(
                joined("That fits none of your games, so none of it was taken.", *list(faults.values())[:3])
            )
        return fitting or nearly

    def _take(self, game: Game, at: HeldSeat) -> Message:
        seat = game.seat(at.number)
        if seat is None or seat.user_id != self.caller.user_id:
            raise Refusal("That seat is no longer yours, so nothing was taken.")
        late = at.round != game.row.round or orders.is_late(game, self.caller.request)
        message = orders.take(game, seat, self.text, late=late)
        game.extra_writes.append(self._mark_read)
        if self.dm_id:
            if game.player(self.caller.user_id).dm_closed:
                game.extra_writes.append(partial(outbox.release_signals, user_id=self.caller.user_id))
            # First, so that it comes before anything else that this message has caused him to be told.
            game.outbox.insert(0, self._row(game.row.id, message))
        return message

    async def _ask_which(self, seats: Sequence[GameSeat], channel_name: ChannelName) -> Message:
        held = self.caller.request
        message = which_game(seats, self.text, held, channel_name)
        hold = partial(players.hold_message, user_id=self.caller.user_id, message_id=held, text=self.text)
        return await self._reply(message, partial(hold, now=self.umpire.now()))

    async def _reply(self, message: Message, write: ExtraWrite | None = None) -> Message:
        sent = [self._row(None, message)] if self.dm_id else []

        def store(db: Connection) -> None:
            if write:
                write(db)
            self._mark_read(db)
            outbox.add(db, sent)

        if sent or write:
            await self.umpire.db.write(store)
            self.umpire.on_queued(sent)
        return message

    def _row(self, game_id: int | None, message: Message) -> OutboxRow:
        return outbox_row(
            game_id, self.caller.user_id, message.model_copy(update={"prompt": True}), private=True
        )

    def _mark_read(self, db: Connection) -> None:
        if self.dm_id:
            players.mark_read(db, self.caller.user_id, self.dm_id, self.caller.request)


async def take_held(umpire: Umpire, caller: Caller, action: Action) -> Message:
    """Take a held message, now that its sender has said which game it was for, or what he meant."""
    sent = int(action.detail)
    text = await umpire.db.read(players.held_message, caller.user_id, sent)
    if text is None:
        raise Refusal(
            "That message has already been dealt with. Send it again if it is for another game too."
        )

    def take(game: Game) -> Message:
        game.extra_writes.append(partial(players.release_message, message_id=sent))
        # A likely reading was offered in the button's own round, so it cannot be late.
        late = action.verb != "meant" and orders.is_late(game, sent)
        return orders.take(game, game.seat_for(caller, action), text, late=late)

    return await umpire.act(action.game, take)
