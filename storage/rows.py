"""What is kept of a game, row by row. Fields are in the order of their table's columns."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from storage.uploads import Origin

Status = Literal["lobby", "running", "paused", "ended"]
Pause = Literal["", "referee", "silence", "channel", "fault"]
StoppedFor = Literal["", "league", "away"]
Timing = Literal["now", "queued", "standing", "next"]  # `queued` was `next` until this turn opened

NO_SERVER = 0  # the `guild_id` of a practice game, whose `channel_id` is its player's id
IN_A_DM = -1  # that of a game which the first release let be opened in a DM


@dataclass
class GameRow:
    id: int
    guild_id: int
    channel_id: int
    referee_id: int | None
    scenario: str  # its digest
    seed: str = field(repr=False)
    salt: str  # takes in each request's id until the game starts
    pace: str
    status: Status = "lobby"
    pause: Pause = ""
    round: int = 0  # counts every opening of a turn, so unlike the turn it never repeats
    attempt: int = 0  # counts rollbacks
    entries: int = 0
    position: int | None = None  # the entry that holds the present state
    hash: str = ""
    seal: str = field(default="", repr=False)
    opened_at: float = 0
    deadline: float | None = None
    wake_at: float | None = None  # when the umpire must next look at this game
    reminded: int = 0
    quiet_turns: int = 0  # turns running on standing orders alone
    announced: int | None = None  # the first message to tell of this round; what was sent before it is late
    board_id: int | None = None  # the channel's message that shows who is ready
    board: str = ""  # its text, less the part that changes
    active_at: float | None = None  # when its seats or orders last changed, or someone kept it from lapsing
    warned_at: float | None = None  # when it was last warned that it would lapse
    paused_at: float | None = None
    prompt_at: float | None = None  # when to tell the referee of a hold-up; 0 once he has been told
    paused_by: str = ""  # the key of the referee who has paused this turn
    fixture: int | None = None  # the challenge or league's pairing that it is played for
    first_seed: str = field(default="", repr=False)  # its seed before a restore replaced that
    stopped_at: float | None = None  # since when its clock has stood still
    stopped_for: StoppedFor = ""
    forfeit_at: float | None = None  # when those who have been given notice forfeit, unless they answer
    steers_absent: bool = True  # C18; false in a game that an earlier release opened
    # The sides whose secrets each player has seen. A referee who has altered the game is here with none.
    sides_seen: dict[str, list[str]] = field(default_factory=dict)  # stored as `oaths`
    consent_requests: list[dict[str, Any]] = field(default_factory=list)  # stored as `motions`


@dataclass
class Seat:
    number: int
    side: str
    ships: list[str]
    user_id: int | None = None
    level: str = "hard"  # of the computer, when it has the ships
    offered: bool = False  # its player is away or gone, and the computer minds it
    picked: bool = False  # its ships were asked for by name
    ready: bool = False
    answered: bool = False  # its player has given orders this turn
    missed: int = 0
    last_orders: str = ""  # JSON, for `same again`
    kept_for: str = ""  # in a lobby: a mention, or a name from a fleet sheet
    signals_free_at: float = 0  # when its player's allowance of signals is whole again
    divisions: str = ""  # JSON: the ships that its captain has put in, or taken out of, a division
    changes: str = ""  # JSON: what his messages of this turn changed, for `undo`
    moves: int = 1  # that he allows, if he is ready: more than one when he has said `run on`

    @property
    def manned(self) -> bool:
        """Whether a player is in command, as against the computer."""
        return bool(self.user_id and not self.offered)


class HeldSeat(NamedTuple):
    """A player's seat, with enough of its game to send his orders there without loading it."""

    game: int
    number: int
    round: int
    channel_id: int
    announced: int | None


class SavedOrder(NamedTuple):
    side: str
    ship: str
    timing: Timing
    kind: str
    seat: int
    spelled: str


class EntryRow(NamedTuple):
    number: int
    act: str
    turn: int
    attempt: int
    document: str
    awaits: int | None
    state: str | None


class OutboxRow(NamedTuple):
    """A message that waits to be sent. Only a row read from the database has the fields from `id` on."""

    game: int | None
    address: int  # a user if private, else a channel
    private: bool
    message: str  # JSON, in the column `letter`
    id: int = 0
    nonce: str = ""
    last_sent: int | None = None  # the last message delivered to this address
    dm_id: int | None = None
    board_id: int | None = None


class Player(NamedTuple):
    user_id: int
    dm_id: int | None = None
    last_read: int = 0
    dm_closed: bool = False
    reminders: bool = True
    in_words: bool = False
    signals: bool = True


class LeagueOfGame(NamedTuple):
    name: str
    organiser: int | None  # a user
    paused: bool


@dataclass
class StoredGame:
    row: GameRow
    seats: list[Seat]
    orders: list[SavedOrder]
    scenario: str
    state: str | None
    players: dict[int, Player]
    unreadable: list[str] = field(default_factory=list)  # the parts that were spoilt, and are loaded empty
    league: LeagueOfGame | None = None
    rivals: set[int] = field(default_factory=set)  # the users in its league's other games
    away: dict[int, float] = field(default_factory=dict)  # when each player's last absence ends, or ended
    origin: Origin | None = None  # of its scenario, if that was uploaded


class Place(NamedTuple):
    """Where and when a wind or a table is used. With neither a server nor a user, the bot is a guest there."""

    channel_id: int
    guild_id: int | None
    user_id: int | None  # in his DM with the bot
    used_at: float
