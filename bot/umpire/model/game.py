"""One loaded game, with the changes and messages that are to be committed whole or dropped."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

from bot.umpire.model.messages import Action, Message, Picture, place
from bot.umpire.model.pace import Pace, read_pace
from rules.base.errors import Refusal
from rules.core.fate import UNBEATEN
from rules.core.scenario import Scenario
from rules.dice.rolls import Roll, SeededDice, commitment
from rules.orders.order import Order, merged
from rules.play.battle import OPENING, Battle
from rules.record.model import Act, Entry, Part, chained, halves
from rules.registry import ruleset_named
from rules.scenario.documents import scenario_as_stored
from storage.rows import (
    NO_SERVER,
    EntryRow,
    HeldSeat,
    OutboxRow,
    Player,
    SavedOrder,
    Seat,
    StoredGame,
    Timing,
)

TERMINAL = 2  # the `channel_id` of a game at a terminal: no id of Discord's is so small
IN_FORCE: tuple[Timing, ...] = ("standing", "queued", "now")  # each gives way to the next


class Caller(NamedTuple):
    user_id: int
    request: int  # the id of his message or interaction; ids rise with time
    manager: bool = False  # whether he has Manage Server
    names: tuple[str, ...] = ()  # by which a fleet sheet may know him


class HistoryRequest(NamedTuple):
    """Work that needs earlier turns, which the umpire fetches and hands to `then` before it commits."""

    first: int
    last: int
    then: Callable[[Sequence[Battle]], None]


def stored_scenario(document: str) -> Scenario:
    return scenario_as_stored(json.loads(document))


def stored_battle(document: str, state: str) -> Battle:
    return _battle(stored_scenario(document), state)


def _battle(scenario: Scenario, state: str) -> Battle:
    return Battle(scenario, ruleset_named(scenario.rules).state_model.model_validate_json(state))


class Game:
    def __init__(self, stored: StoredGame, now: float) -> None:
        self.stored, self.now = stored, now
        self.row, self.seats = stored.row, stored.seats
        self.outbox: list[OutboxRow] = []
        self.entries: list[EntryRow] = []
        self.extra_writes: list[Callable[[Connection], None]] = []  # more for the same transaction
        self.history_request: HistoryRequest | None = None
        self.web_url = ""  # the public address of the chart in a browser, if the host serves it

    def __getstate__(self) -> dict[str, object]:
        """Go to or from a worker process without what is quicker to read again than to pickle."""
        return {name: value for name, value in vars(self).items() if name not in ("scenario", "battle")}

    @cached_property
    def scenario(self) -> Scenario:
        return stored_scenario(self.stored.scenario)

    @cached_property
    def battle(self) -> Battle:
        if self.stored.state is None:
            self.must_be_under_way()
        return _battle(self.scenario, self.stored.state or "")

    @property
    def pace(self) -> Pace:
        return read_pace(self.row.pace)

    @property
    def under_way(self) -> bool:
        return self.row.status in ("running", "paused")

    @property
    def practice(self) -> bool:
        """Whether this is one player's private game against the computer, which has no server and no channel."""
        return self.row.guild_id == NO_SERVER

    @property
    def at_terminal(self) -> bool:
        """Whether this is practice off Discord, where there are no buttons or slash commands to speak of."""
        return self.practice and self.row.channel_id == TERMINAL

    @property
    def place(self) -> str:
        """Where the game is played, to tell it from a player's others."""
        return "practice" if self.practice else place(self.row.channel_id)

    def must_be_open(self) -> None:
        if self.row.status == "ended" and self.practice:
            raise Refusal("That practice is over. `/help` offers another, and gives its record.")
        if self.row.status == "ended":
            raise Refusal(
                "That game is over. `/game record` gives its record, and `/game new` opens another."
            )

    def must_be_under_way(self) -> None:
        self.must_be_open()
        if not self.under_way:
            raise Refusal("The game has not started. When every side has a captain, use `/game start`.")

    def is_referee(self, caller: Caller) -> bool:
        """Say whether he may rule on this game. No manager may on a game between his rivals in a league."""
        neutral = caller.user_id not in self.stored.rivals
        return (caller.manager and neutral) or caller.user_id == self.row.referee_id

    def must_be_referee(self, caller: Caller) -> None:
        self.must_be_open()
        if not self.is_referee(caller):
            raise Refusal(
                "Only the referee may do that: whoever opened the game, or anyone with Manage Server."
            )

    def must_be_round(self, action: Action) -> None:
        self.must_be_open()
        if action.round != self.row.round:
            raise Refusal(
                "That button is from an earlier turn, so nothing was changed. Use the newest message."
            )

    # Seats

    def seat(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seats_of(self, user_id: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.user_id == user_id]

    def seat_for(self, caller: Caller, action: Action) -> Seat:
        """Return the seat that a button is for. Refuse another player's, or an earlier turn's button."""
        self.must_be_round(action)
        seat = self.seat(action.seat)
        if seat is None or seat.user_id != caller.user_id:
            raise Refusal("That seat is not yours, so nothing was changed.")
        return seat

    def ships_of(self, seat: Seat) -> list[str]:
        """Return the seat's ships that still take orders."""
        if self.row.status == "lobby":
            return seat.ships
        return [ship for ship in seat.ships if ship in self.battle.afloat]

    def in_play(self, side: str) -> list[str]:
        """Return the side's ships that fight or are yet to arrive, for all that the channel knows."""
        ships = self.scenario.ships_of(side)
        if self.row.position is None:
            return ships
        unbeaten = {ship.name for ship in self.battle.state.ships if ship.fate in UNBEATEN}
        # A side that has no ship left is known to be out, or the others would wait for it to the end.
        if self.scenario.visibility and not unbeaten.isdisjoint(ships):
            unbeaten = {ship.name for ship in self.battle.view().contacts if ship.fate in UNBEATEN}
        return [ship for ship in ships if ship in unbeaten]

    def command_of(self, seat: Seat) -> list[str]:
        """Return the seat's ships that are `in_play`. Whatever others can learn of a seat must go by this."""
        in_play = set(self.in_play(seat.side))
        return [ship for ship in seat.ships if ship in in_play]

    def has_a_turn(self, seat: Seat) -> bool:
        """Say whether a seat has ships to order. At night or in fog it seems to while it has any in play."""
        return bool(self.command_of(seat) if self.scenario.visibility else self.ships_of(seat))

    def divisions(self, seat: Seat) -> dict[str, list[str]]:
        """Return the seat's fighting ships in each division that has any. A ship is in one at most."""
        listed = self.scenario.divisions_of(seat.side).items()
        division_of = {ship: name for name, ships in listed for ship in ships} | json.loads(
            seat.divisions or "{}"
        )
        divisions: dict[str, list[str]] = {}
        for ship in self.ships_of(seat):
            if name := division_of.get(ship):
                divisions.setdefault(name, []).append(ship)
        return divisions

    def divide(self, seat: Seat, division_of: Mapping[str, str]) -> None:
        """Put ships in a captain's own divisions, or with "" in none, whatever the scenario gave them."""
        if division_of:
            seat.divisions = json.dumps(json.loads(seat.divisions or "{}") | dict(division_of))

    def unseated_ships(self, side: str | None = None) -> list[str]:
        """Return the ships of a side, or of all, that are in no seat. Only a lobby has any."""
        held = {ship for seat in self.seats for ship in seat.ships}
        return [
            ship for ship, flag in self.scenario.side_of.items() if side in (None, flag) and ship not in held
        ]

    def captains(self) -> list[Seat]:
        """The seats that a turn waits for: a player who is not away, with a ship to order."""
        return [seat for seat in self.seats if seat.manned and self.has_a_turn(seat)]

    def owes_orders(self, seat: Seat) -> bool:
        """Say whether the turn still lacks this seat's orders, for reminders, absence, pausing and `/games` alike."""
        awaited = seat.manned and self.has_a_turn(seat)
        in_force = any(order.timing in IN_FORCE for order in self.saved_by(seat))
        return awaited and not (seat.ready or seat.answered or in_force)

    def player(self, user_id: int) -> Player:
        return self.stored.players.get(user_id) or Player(user_id)

    # Orders

    def saved_by(self, seat: Seat) -> list[SavedOrder]:
        ships = set(seat.ships)
        return [o for o in self.stored.orders if o.ship in ships or (not o.ship and o.seat == seat.number)]

    def last_orders(self, seat: Seat) -> list[SavedOrder]:
        """What the seat's player gave for the last turn, for `same again`."""
        turn, given = json.loads(seat.last_orders) if seat.last_orders else (None, [])
        # After a rollback they are from a turn that has been undone.
        return [
            SavedOrder(seat.side, ship, "now", kind, seat.number, spelled)
            for ship, kind, spelled in given
            if turn == self.turn - 1 and ship in ("", *seat.ships)
        ]

    def drop_orders(self, orders: Iterable[SavedOrder]) -> None:
        unwanted = set(orders)
        self.stored.orders = [order for order in self.stored.orders if order not in unwanted]

    def saved_in_force(self, side: str) -> list[SavedOrder]:
        layers = (
            o for timing in IN_FORCE for o in self.stored.orders if (o.side, o.timing) == (side, timing)
        )
        return list({(order.ship, order.kind): order for order in layers}.values())

    def recall(self, saved: Iterable[SavedOrder]) -> list[Order]:
        return merged(*(self.battle.recall(one.side, one.ship, one.spelled) for one in saved))

    # The record

    @property
    def turn(self) -> int:
        return OPENING if self.row.position is None else self.battle.state.turn

    @property
    def computers_seed(self) -> str:
        return f"{self.row.seed}\n{self.row.attempt}"  # or after a rollback its orders would be known

    def dice(self) -> SeededDice:
        return SeededDice(self.row.seed, self.row.salt, self.turn, self.row.attempt)

    def record(
        self,
        act: Act,
        details: Mapping[str, str | int] | None = None,
        after: Battle | None = None,
        orders: Iterable[tuple[int, Order]] = (),
        rolls: Iterable[Roll] = (),
        secrets: Mapping[str, str] | None = None,
    ) -> None:
        """Add to the record, and make `after` the present state. `secrets` are details that must wait."""
        public, hidden = halves(after, orders, rolls)
        self._append(act, details or {}, public, hidden.model_copy(update={"details": secrets or {}}), after)

    def change_seed(self, seed: str) -> None:
        """Roll from a new seed. The record of a game under way commits to it now, and shows it at the end."""
        if self.under_way:
            self._append(
                "restore", {"commitment": commitment(seed)}, Part(), Part(result={"seed": seed}), None
            )
            self.row.first_seed = self.row.first_seed or self.row.seed
        self.row.seed = seed

    def _append(
        self, act: Act, details: Mapping[str, str | int], public: Part, hidden: Part, after: Battle | None
    ) -> None:
        row = self.row
        heading = {"act": act, "turn": self.turn, "attempt": row.attempt, "details": details}
        entry = Entry.model_validate(dict(public) | heading | {"rules_version": self.scenario.edition})
        entry, row.seal = chained(entry, hidden, row.hash, row.seal)
        awaits, state = (after.state.turn, after.state.model_dump_json()) if after else (None, None)
        self.entries.append(
            EntryRow(row.entries, act, entry.turn, row.attempt, entry.model_dump_json(), awaits, state)
        )
        if after:
            self.battle, self.stored.state, row.position = after, state, row.entries
        row.hash, row.entries = entry.hash, row.entries + 1

    # Messages

    def action(self, verb: str, seat: Seat | None = None, detail: object = "") -> Action:
        return Action(verb, self.row.id, self.row.round, seat.number if seat else 0, str(detail))

    def chart(self) -> Picture:
        return Picture(kind="chart", game=self.row.id, position=self.row.position or 0)

    def post(self, message: Message | str) -> None:
        """Queue a message for the game's channel, or in practice for its player, who has no board to rewrite."""
        if not self.practice or isinstance(message, str) or message.edits is None:
            self.outbox.append(outbox_row(self.row.id, self.row.channel_id, message, private=self.practice))

    def post_elsewhere(self, channel_id: int, text: str) -> None:
        self.outbox.append(outbox_row(None, channel_id, text, private=False))

    def tell(self, user_id: int | None, message: Message | str) -> None:
        """Queue a DM, unless the player's are known to be closed. Nothing private ever goes anywhere else."""
        if user_id and (self.practice or not self.player(user_id).dm_closed):
            self.outbox.append(outbox_row(self.row.id, user_id, message, private=True))

    def tell_players(self, message: Message | str) -> None:
        for user_id in dict.fromkeys(seat.user_id for seat in self.seats):
            self.tell(user_id, message)


class GameSeat(NamedTuple):
    """One of a player's seats, with its game."""

    game: Game
    seat: Seat

    @property
    def held(self) -> HeldSeat:
        row = self.game.row
        return HeldSeat(row.id, self.seat.number, row.round, row.channel_id, row.announced)


def outbox_row(game: int | None, address: int, message: Message | str, *, private: bool) -> OutboxRow:
    message = Message(text=message) if isinstance(message, str) else message
    return OutboxRow(game, address, private, message.model_dump_json(exclude_defaults=True))
