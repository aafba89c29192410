"""Deal with a fixture that has nowhere to be played: say so, and let its people move it."""

from sqlite3 import Connection

from bot.club.actions import entries
from bot.club.actions.challenges import Asking
from bot.club.display import standings, words
from bot.umpire.model.messages import mention
from rules.base.errors import Refusal
from rules.base.text import count
from storage import fixtures, leagues, results
from storage.fixtures import Fixture

NO_THREAD = (
    "I cannot open a thread here, so games use this channel, one at a time. If it is a text channel, a moderator can "
    "give me **Create Public Threads** under Edit Channel → Permissions."
)
LOST = "lost"  # as a fixture's `told`


def tell_to_wait(db: Connection, fixture_id: int) -> None:
    """Say that a fixture waits for its channel to be free, unless another of its league has said so."""
    if fixture := fixtures.find(db, fixture_id):
        if not any(one.told_to_wait for one in fixtures.being_played(db, fixture.league)):
            news = f"{words.outcome(db, fixture)} will start when this channel's game has ended. {NO_THREAD}"
            words.post(db, fixture.channel_id, news)
        fixture.told_to_wait = True
        fixtures.save(db, fixture)


def tell_lost(db: Connection, fixture_id: int) -> None:
    """Tell a fixture's players, and once for all its league's organiser, that its channel has been deleted."""
    if (fixture := fixtures.find(db, fixture_id)) is None:
        return
    league = leagues.find(db, fixture.league)
    if league and not any(one.told == LOST for one in fixtures.being_played(db, league.id)):
        news = f"The channel of {words.bold(league.name)} has been deleted, so its games wait and nobody forfeits."
        words.tell(db, league.organiser, f"{news} Use `/league move` in the channel where it should go on.")
    for member in fixture.members:
        news = f"Your game of {words.terms(db, fixture)} is waiting, since its channel has been deleted."
        words.tell(db, member, f"{news} Use `/club move` in the channel where it should be played.")
    fixture.told = LOST
    fixtures.save(db, fixture)


def _move(db: Connection, fixture: Fixture, channel_id: int) -> None:
    fixture.channel_id, fixture.told_to_wait = channel_id, False
    if fixture.told == LOST or fixtures.stuck_in(db, fixture.id):
        fixture.place, fixture.told = None, ""
    if fixture.state == "playing":
        fixture.wake_at = 0
    fixtures.save(db, fixture)


def move_own(db: Connection, asking: Asking) -> str:
    """Bring to this channel each of the caller's fixtures that has lost its own."""
    own = fixtures.being_played_by(db, results.find_member(db, asking.guild_id, asking.caller.user_id))
    if not (lost := [one for one in own if one.told == LOST or fixtures.stuck_in(db, one.id)]):
        raise Refusal(
            "None of your challenges or league games has lost its channel. `/referee move` moves any game."
        )
    for fixture in lost:
        _move(db, fixture, asking.channel_id)
    return f"{count(len(lost), 'game')} of yours will go on here."


def move_league(db: Connection, asking: Asking, league_id: int) -> str:
    league = entries.organised(db, asking, league_id, amending=True)
    league.channel_id = asking.channel_id
    leagues.save(db, league)
    for fixture in fixtures.of_league(db, league.id):
        _move(db, fixture, league.channel_id)
    words.post(
        db, league.channel_id, f"{mention(asking.caller.user_id)} moves {words.bold(league.name)} here."
    )
    words.post(db, league.channel_id, standings.standings(db, league))
    return (
        f"{words.bold(league.name)} is now in this channel. Games that can go on where they are stay there."
    )
