"""Remember whose secrets each player has seen, so that nobody sits on two sides of a game."""

import hmac

from bot.umpire.model.game import Game
from bot.umpire.model.messages import mention
from bot.umpire.model.uploads import is_withheld
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from storage.rows import Seat


def must_have_open_seats(game: Game) -> None:
    if game.row.fixture:
        raise Refusal("This game is a challenge or a league's, so its seats cannot change hands.")


def player_key(game: Game, user_id: int) -> str:
    """Derive a key that stands for a player without naming him, so that being forgotten is no way to change sides."""
    seed = game.row.first_seed or game.row.seed
    return hmac.digest(seed.encode(), f"player\n{user_id}".encode(), "sha256").hex()[:16]


def sides_seen(game: Game, user_id: int) -> set[str]:
    return {
        *game.row.sides_seen.get(player_key(game, user_id), ()),
        *(seat.side for seat in game.seats_of(user_id)),
    }


def must_be_free_to_sit(game: Game, user_id: int, side: str) -> None:
    must_have_open_seats(game)
    everyone = {key: set(sides) for key, sides in game.row.sides_seen.items() if sides}
    everyone |= {player_key(game, s.user_id): sides_seen(game, s.user_id) for s in game.seats if s.user_id}
    own = everyone.pop(player_key(game, user_id), set())
    if any(len(sides) > 1 for sides in everyone.values()):
        raise Refusal(
            "One player has two sides here, which makes this his practice game. Nobody else can join it"
            + (", unless he uses `/game leave` and takes only one." if game.row.status == "lobby" else ".")
        )
    if everyone and own - {side}:
        raise Refusal(
            f"{mention(user_id)} has had a seat with {escape_markdown(min(own - {side}))}, "
            "and nobody may sit on two sides of one game."
            + (" `/game leave` first, to change sides." if game.row.status == "lobby" else "")
        )
    if own - {side} and is_withheld(game.scenario, game.stored.origin, user_id):
        raise Refusal("This scenario has secrets, so only whoever uploaded it may take more than one side.")


def note_side_seen(game: Game, seat: Seat) -> None:
    if seat.user_id:
        game.row.sides_seen[player_key(game, seat.user_id)] = sorted(sides_seen(game, seat.user_id))


def note_ruling(game: Game, user_id: int) -> None:
    """Remember that a referee has altered the game, as one who has seen no side."""
    game.row.sides_seen.setdefault(player_key(game, user_id), [])


def has_ruled(game: Game, user_id: int) -> bool:
    return game.row.sides_seen.get(player_key(game, user_id)) == []
