"""Apply and announce rulings, which change a game outside its turns. `consulting` decides who must first agree."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from pydantic import AliasChoices, Field

from bot.umpire.actions import allegiance, seating
from bot.umpire.display import board
from bot.umpire.display.board import deadline_line, ship_list, turn_name
from bot.umpire.model.game import Game, HistoryRequest
from bot.umpire.model.messages import Button, Message, mention, moment
from bot.umpire.model.pace import DAY, LONGEST_TURN, span_in_words
from bot.umpire.turns import ending, resolution, results, schedule, standing_orders
from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import escape_markdown, quote
from rules.play.battle import Battle
from rules.record.corrections import corrected
from storage.rows import Seat

LONG_SILENCE = 7 * DAY

RulingKind = Literal[
    "join", "resign", "draw", "resolve", "substitute", "adjust", "rollback", "end", "pause", "extend"
]


class ConsentRequest(Model):
    """A ruling that someone has asked for, and who has agreed to it."""

    id: int  # of the request
    by: int
    # `deed` is its key in requests that the first release stored.
    kind: RulingKind = Field(validation_alias=AliasChoices("kind", "deed"))
    terms: dict[str, Any] = {}
    needs: list[list[int]] = []  # the groups of users that were last asked
    agreed: list[int] | None = None  # None in requests that the first release stored

    @property
    def gives_ships(self) -> bool:
        """Whether it would put a player in command. Such a request outlasts the turn."""
        return bool(self.terms.get("user"))

    def replaces(self, earlier: "ConsentRequest") -> bool:
        """Each user has one request of a kind, save that a referee may be filling several seats."""
        same_seat = self.kind != "substitute" or self.terms["ships"] == earlier.terms.get("ships")
        return (self.by, self.kind) == (earlier.by, earlier.kind) and same_seat

    def wording_for(self, user_id: int) -> str:
        """What this user agrees to, or declines."""
        if not self.gives_ships:
            return self.wording
        taking = f"take command of {ship_list(self.terms['ships'])}"
        return taking if user_id == self.terms["user"] else f"let {mention(self.terms['user'])} {taking}"

    @property
    def in_full(self) -> str:
        """A correction with its value."""
        return self._setting(quote(self.terms["to"]))

    def _setting(self, value: str) -> str:
        what, ship = self.terms["what"], escape_markdown(self.terms["ship"])
        return f"set the {what} of {ship} to {value}" if ship else f"set the wind to {value}"

    @property
    def wording(self) -> str:
        """What is asked, to follow `to`."""
        terms = self.terms
        match self.kind:
            case "join" if terms["user"] != self.by:
                return f"hand {ship_list(terms['ships'])} to {mention(terms['user'])}"
            case "join":
                return f"take command of {ship_list(terms['ships'])}"
            case "resign":
                return f"resign for {escape_markdown(terms['side'])}"
            case "substitute":
                newcomer = mention(terms["user"]) if terms["user"] else "the computer"
                return f"give {ship_list(terms['ships'])} to {newcomer}"
            case "adjust":
                told = (
                    self._setting("a value that only her side is told")
                    if terms.get("secret")
                    else self.in_full
                )
                return f"{told}, because: {escape_markdown(terms['reason'])}"
            case "extend":
                return f"extend the turn by {span_in_words(terms['seconds'])}"
            case "pause":
                return "pause the game again"
            case "rollback":
                return f"roll the game back to {turn_name(terms['to']).lower()}"
        return {"draw": "call the game a draw", "resolve": "resolve the turn now", "end": "end the game"}[
            self.kind
        ]


def present(game: Game) -> list[Seat]:
    """Return the captains who count as present.

    With no deadline nobody ever misses a turn, so a long silence has to stand for absence. A pause is no silence.
    """
    row = game.row
    ticking = row.status == "running" and not row.stopped_at
    stalled = ticking and row.deadline is None and game.now - row.opened_at >= LONG_SILENCE
    return [seat for seat in game.captains() if not (stalled and game.owes_orders(seat))]


def _note_alteration(game: Game, referee: int) -> None:
    """Note that a referee has altered a game. If he has no side, nobody was asked, so it is not rated."""
    if not allegiance.sides_seen(game, referee):
        results.excuse(game, [seat for seat in game.seats if seat.manned])
    allegiance.note_ruling(game, referee)


def _ruling(request: ConsentRequest) -> str:
    return f"{by_referee(request.by)} has ruled to {request.wording.rstrip('.')}."


def _seat(game: Game, request: ConsentRequest) -> Seat:
    side, user = request.terms["side"], request.terms["user"]
    ships = [ship for ship in request.terms["ships"] if ship in game.in_play(side)]
    return seating.assign(game, side, ships, user, request.id)


def _is_new_to_the_side(game: Game, request: ConsentRequest) -> bool:
    """Only such a player gets a full turn, or leaving and coming back would put a deadline off for ever."""
    terms = request.terms
    return (
        game.under_way
        and request.gives_ships
        and terms["side"] not in allegiance.sides_seen(game, terms["user"])
    )


def _join(game: Game, request: ConsentRequest) -> None:
    offered = any(seat.offered for seat in seating.holders(game, request.terms["ships"]))
    # With no deadline, the silence that counts as absence is measured from here.
    if _is_new_to_the_side(game, request) and (offered or game.row.deadline is None):
        schedule.give_full_turn(game)
    seat = _seat(game, request)
    seat.picked = seat.picked or request.terms["picked"]


def _resign(game: Game, request: ConsentRequest) -> None:
    details = {"side": request.terms["side"]}
    results.note_aware(game, filter(None, [request.by, *(request.agreed or ())]))
    game.record("resign", details, game.battle.after_act("resign", details))
    news = f"**{escape_markdown(request.terms['side'])} resigns.**"
    if game.battle.state.outcome:
        ending.close(game, lambda: game.post(news))
    else:
        game.drop_orders(order for order in game.stored.orders if order.side == request.terms["side"])
        _replot(game, f"{news} The other sides fight on.")


def _resolve(game: Game, request: ConsentRequest) -> None:
    game.record("resolve")
    game.post(_ruling(request))
    resolution.resolve(game)


def _substitute(game: Game, request: ConsentRequest) -> None:
    if _is_new_to_the_side(game, request):
        schedule.give_full_turn(game)
    game.post(f"{_ruling(request)} {deadline_line(game)}" if game.under_way else _ruling(request))
    willing = {request.by, *(request.agreed or ())}
    losers = seating.holders(game, request.terms["ships"])
    results.excuse(game, [one for one in losers if one in present(game) and one.user_id not in willing])
    seat = _seat(game, request)
    if game.under_way:
        game.record("substitute", {"seat": seat.number, "side": seat.side})


def by_referee(user_id: int) -> str:
    return f"**Referee.** {mention(user_id)}"


def must_be_unpaused(game: Game) -> None:
    if game.row.pause == "referee":
        raise Refusal("The game is already paused. `/referee resume` goes on with it.")


def pause(game: Game, user_id: int) -> None:
    must_be_unpaused(game)
    schedule.pause(game, "referee")
    game.row.paused_by = allegiance.player_key(game, user_id)
    game.record("pause")
    text, buttons = (
        f"{by_referee(user_id)} pauses the game. Orders are still taken, but no turn resolves.",
        [],
    )
    if allegiance.sides_seen(game, user_id):
        text += f" Since he plays, any player may lift the pause from {moment(game.now + schedule.LONGEST_DELAY)}."
        buttons = [Button("Lift the pause", game.action("lift"))]
    game.post(Message(text=text, buttons=buttons))
    board.refresh_board(game)


def extended(game: Game, seconds: int) -> float:
    """Return the deadline that an extension would set, or refuse it."""
    row = game.row
    if row.status == "paused" or row.deadline is None:
        raise Refusal(f"There is no deadline to extend. {deadline_line(game) if row.pause else ''}")
    deadline = game.pace.extended(max(row.deadline, game.now), seconds)
    if deadline > game.now + 2 * LONGEST_TURN:
        raise Refusal(
            f"A deadline can be at most {span_in_words(2 * LONGEST_TURN)} away. Use `/referee pause`."
        )
    return deadline


def extend(game: Game, user_id: int, seconds: int) -> None:
    game.row.deadline = extended(game, seconds)
    game.record("extend", {"minutes": seconds // 60})
    turn = turn_name(game.turn).lower()
    game.post(f"{by_referee(user_id)} extends {turn} by {span_in_words(seconds)}. {deadline_line(game)}")
    board.refresh_board(game)


def _adjust(game: Game, request: ConsentRequest) -> None:
    _note_alteration(game, request.by)
    # The reason is free text, which may name people, so it goes to the channel and not into the record.
    details = {key: request.terms[key] for key in ("ship", "what", "to")}
    after, made = corrected(game.battle, details)
    secrets = {"to": details.pop("to")} if request.terms.get("secret") else {}
    game.record("adjust", details, after, secrets=secrets)
    told = f"🔒 The ruling was to {request.in_full}."
    if not made:
        told += " That could not be done, so nothing has changed."
    _replot(game, _ruling(request), {seat.number: told for seat in told_of(game, request)})


def told_of(game: Game, request: ConsentRequest) -> list[Seat]:
    """Return the seats that are told a secret correction's value."""
    side = game.scenario.side_of[request.terms["ship"]] if request.terms.get("secret") else None
    return [seat for seat in game.seats if seat.side == side]


def _replot(game: Game, news: str, private: Mapping[int, str] | None = None) -> None:
    """Announce a change of position in mid-turn. Orders stand, but nobody is ready until he has seen it."""
    for seat in game.seats:
        seat.answered, seat.ready = seat.answered or seat.ready, False
    _announce(game, news, private)


def _announce(game: Game, news: str, private: Mapping[int, str] | None = None) -> None:
    lapsed = standing_orders.lapse(game)
    for number, line in (private or {}).items():
        lapsed.setdefault(number, []).insert(0, line)
    board.post_board(game, Message(text=news))
    resolution.brief(game, {seat.number: [news, *lapsed.get(seat.number, ())] for seat in game.seats})


def _rollback(game: Game, request: ConsentRequest) -> None:
    def rewind(past: Iterable[Battle]) -> None:
        (earlier,) = past
        game.row.attempt, game.row.quiet_turns = game.row.attempt + 1, 0
        game.record("rollback", {"to": earlier.state.turn}, earlier)
        game.drop_orders(order for order in game.stored.orders if order.timing != "standing")
        resolution.open_round(game)
        _announce(
            game, f"{_ruling(request)} It is played with new orders and fresh dice; the record keeps both."
        )

    _note_alteration(game, request.by)
    game.history_request = HistoryRequest(request.terms["to"], request.terms["to"], rewind)


APPLY: dict[RulingKind, Callable[[Game, ConsentRequest], None]] = {
    "join": _join,
    "resign": _resign,
    "draw": lambda game, _: ending.cut_short(game, "Every side has agreed to a draw.", "draw"),
    "resolve": _resolve,
    "substitute": _substitute,
    "adjust": _adjust,
    "rollback": _rollback,
    "end": lambda game, request: ending.cut_short(game, _ruling(request)),
    "pause": lambda game, request: pause(game, request.by),
    "extend": lambda game, request: extend(game, request.by, request.terms["seconds"]),
}
