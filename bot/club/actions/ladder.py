"""Keep a server's stored ratings in step with its results."""

from sqlite3 import Connection

from bot.club.scoring import rating
from storage import ratings, results
from storage.database import Database
from storage.ratings import ALL_GAMES, RatedGame, Rating

_AT_A_TIME = 50  # results, so that working a whole ladder out again keeps nobody waiting for the database


async def catch_up(db: Database, guild_id: int | None = None) -> None:
    """Rate every result that is not yet rated, in one server or in all."""
    for behind in await db.read(ratings.behind):
        while guild_id in (None, behind) and await db.write(rate_some, behind):
            pass


def rate_some(db: Connection, guild_id: int) -> bool:
    """Rate the oldest few of a server's unrated results, and return whether there may be more."""
    ratings.clear_if_stale(db, guild_id)
    found = results.take_unrated(db, guild_id, _AT_A_TIME)
    for result in found:
        for rules in (ALL_GAMES, result.rules):
            theirs: dict[int, Rating] = {
                part.member: ratings.find(db, part.member, rules) or rating.newcomer()
                for part in result.parts
            }
            for part, mark, *_ in rating.rate(result, theirs):
                own = theirs[part.member]
                ratings.save(db, part.member, rules, own)
                if rules == ALL_GAMES:
                    ratings.add_game(db, part.member, RatedGame(result.game, mark, rating.points(own)))
    return len(found) == _AT_A_TIME
