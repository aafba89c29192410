"""Stop and start clocks: a league's, at its organiser's word or for a holiday, and a member's while he is away.

This only notes who is paused or away. Each game then follows that, in `bot/umpire/turns/schedule.py`.
"""

from math import ceil
from sqlite3 import Connection

from bot.club.actions import entries
from bot.club.actions.challenges import Asking
from bot.club.display import words
from bot.umpire.model.messages import mention, moment
from bot.umpire.model.pace import DAY, read_until
from bot.umpire.service.privacy import ABSENCE_KEPT
from rules.base.errors import Refusal
from rules.base.text import count, tidy
from storage import absences, leagues
from storage.absences import Absence
from storage.leagues import League

AWAY_ALLOWED = 21  # days in a year
_BACK = ("now", "back")


def pause(db: Connection, asking: Asking, league_id: int, until: str | None) -> str:
    league = entries.organised(db, asking, league_id)
    if league.status == "open":
        raise Refusal(f"{words.bold(league.name)} has not begun, so it has no clocks to stop.")
    league.pause, league.paused_at = "organiser", asking.now
    league.paused_until = read_until(until, asking.now) if until else None
    _save(db, league)
    end = f"until {moment(league.paused_until)}" if league.paused_until else "until `/league resume`"
    news = f"{mention(asking.caller.user_id)} pauses {words.bold(league.name)} {end}. No deadline passes meanwhile."
    words.post(db, league.channel_id, news)
    return f"{words.bold(league.name)} is paused {end}."


def resume(db: Connection, asking: Asking, league_id: int) -> str:
    league = entries.organised(db, asking, league_id)
    if not league.pause:
        raise Refusal(f"{words.bold(league.name)} is not paused.")
    reply = f"{words.bold(league.name)} goes on."
    if league.pause == "holiday":
        league.recalled_at = asking.now
        reply += " Those who stay silent may now forfeit, and you will be told before they do."
    _start_clocks(db, league, f"{mention(asking.caller.user_id)} resumes {words.bold(league.name)}.")
    return reply


def end_timed(db: Connection, now: float) -> None:
    for league in leagues.due_to_resume(db, now):
        _start_clocks(db, league, f"The pause in {words.bold(league.name)} is over.")


def _start_clocks(db: Connection, league: League, news: str) -> None:
    league.pause, league.paused_at, league.paused_until = "", None, None
    _save(db, league)
    words.post(db, league.channel_id, f"{news} Every game has a full turn from now.")


def _save(db: Connection, league: League) -> None:
    leagues.save(db, league)
    leagues.wake(db, league.id)


def holiday_changes(db: Connection, league_id: int | None, now: float) -> bool:
    """Say whether a league's holiday should begin or end."""
    league = leagues.find(db, league_id)
    if league is None or league.status != "running" or league.pause == "organiser":
        return False
    seats = leagues.attendance(db, league.id, now)
    if league.pause:
        back = sum(one.answered or one.heard_at >= (league.paused_at or 0) for one in seats)
        return back > 0 and 2 * back >= len(seats)
    if not (silent := [one for one in seats if one.silent]):
        return False
    # One who finished his game before the silence began says nothing about it either way.
    since = min(one.opened_at for one in silent)
    playing = len(seats) - len(silent) + leagues.finished_since(db, league.id, since)
    if not playing and 2 * len(silent) > sum(not one.withdrawn for one in leagues.entrants(db, league.id)):
        return True
    # An organiser who ends a holiday has judged that those who are still silent are not on one.
    return sum(max(one.heard_at, one.since) > (league.recalled_at or 0) for one in silent) > playing


def review_holiday(db: Connection, league_id: int | None, now: float) -> None:
    if not holiday_changes(db, league_id, now) or (league := leagues.find(db, league_id)) is None:
        return
    if league.pause:
        _start_clocks(db, league, f"Play has started again, so {words.bold(league.name)} goes on.")
        return
    league.pause, league.paused_at = "holiday", now
    _save(db, league)
    news = (
        f"Most of those who have a game in {words.bold(league.name)} have fallen silent, so I take it for a holiday "
        "and have paused it. Nobody forfeits meanwhile. It goes on when half of them have given orders, or at "
        "`/league resume`."
    )
    words.tell_organiser(db, league, news)


def _days(absence: Absence) -> int:
    return ceil((absence.until - absence.since) / DAY)


def away(db: Connection, asking: Asking, until: str | None) -> str:
    """Begin, change or end the caller's absence, or with no `until` say how he stands."""
    user_id, now = asking.caller.user_id, asking.now
    past = absences.of_user(db, user_id, now - ABSENCE_KEPT)
    present = past.pop() if past and past[-1].until > now else None
    since, left = present.since if present else now, AWAY_ALLOWED - sum(map(_days, past))
    if until and tidy(until).lower() in _BACK:
        if present is None:
            raise Refusal("You are not away.")
        absences.save(db, user_id, present := Absence(since, now))
        state = "Welcome back. Your games' clocks run again."
    elif until:
        present = Absence(since, read_until(until, now))
        if _days(present) > left:
            most = (
                f"You can be away until {moment(since + left * DAY)}." if left > 0 else "You have none left."
            )
            raise Refusal(
                f"A member may be away for {AWAY_ALLOWED} days in a year. {most} Nothing was changed."
            )
        absences.save(db, user_id, present)
        state = f"You are away until {moment(present.until)}. Your games' clocks stop, and your opponents are told."
    else:
        state = f"You are away until {moment(present.until)}." if present else "You are not away."
    left -= _days(present) if present else 0
    back = " `/club away until:now` ends it early." if present and present.until > now else ""
    return f"{state}{back} Of the {AWAY_ALLOWED} days a year, you have {count(left, 'day')} left."
