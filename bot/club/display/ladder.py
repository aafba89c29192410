"""Show a server's ladder, and one member's record."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from bot.club.display.words import user_name
from bot.club.scoring import rating
from bot.club.scoring.rating import NEWCOMER, PROVISIONAL, Showing
from bot.umpire.model.messages import Figure, Message, day, laid_out, mention
from rules.base.text import count, escape_markdown, listed
from rules.registry import ruleset_named
from storage.ratings import Mark, RatedGame, Rating
from storage.results import Result

MOST_RANKED = 25
_MOST_LISTED = 8
_FORM = 5
_HOW_TO_BE_RATED = "Games between members are rated, and `/club challenge` finds one."

Ranking = Mapping[int, Rating]  # of users, the best first


def _record(marks: Sequence[Mark]) -> str:
    tally = Counter(marks)
    return f"{tally['W']}–{tally['D']}–{tally['L']}"


def _provisional(one: Rating) -> str:
    return " provisional" if one.counted < PROVISIONAL else ""


def ladder(ranking: Ranking, rules: str | None, asker: int) -> Message:
    """Show the members' ranking, overall or in one game. The asker is shown wherever he stands."""
    heading = f"**The ladder**{f' · {ruleset_named(rules).title}' if rules else ''}"
    if not ranking:
        return Message(text=f"{heading}\nNobody is rated yet. {_HOW_TO_BE_RATED}")
    lines = [
        f"**{place}** {mention(user)} **{rating.points(one)}** ({one.won}–{one.drawn}–{one.lost}){_provisional(one)}"
        for place, (user, one) in enumerate(ranking.items(), 1)
        if place <= MOST_RANKED or user == asker
    ]
    note = (
        f"-# Rating, and games won–drawn–lost. {count(len(ranking), 'member')} rated; each began at {NEWCOMER}, and is "
        f"provisional until {PROVISIONAL} games have counted."
    )
    return laid_out(heading, [*lines, note], file="ladder.txt", sheet=True)


def member(
    own: Sequence[Result],
    rated: Sequence[RatedGame],
    ranking: Ranking,
    guild_id: int,
    user_id: int,
    asker: int,
) -> Message:
    """Give a member's rating, form, latest results and record against each opponent."""
    if not own:
        return Message(text=f"{mention(user_id)} has finished no game in this server. {_HOW_TO_BE_RATED}")
    showings = {
        result.game: one for result in own for one in rating.showings(result) if one.part.user_id == user_id
    }
    latest = [_result_line(one, user_id, showings.get(one.game)) for one in reversed(own[-_MOST_LISTED:])]
    lines = [f"**Latest of {count(len(own), 'game')}**", *latest]
    if not rated:
        return laid_out(f"{mention(user_id)} has no rating yet. {_HOW_TO_BE_RATED}", lines, sheet=True)
    marks, ratings = [game.mark for game in rated], [NEWCOMER, *(game.rating for game in rated)]
    place = f"Rating {ratings[-1]}, no longer in the server"
    if user_id in ranking:
        rank = [*ranking].index(user_id) + 1
        place = f"Rating {ratings[-1]}{_provisional(ranking[user_id])}, place {rank} of {len(ranking)}"
    form = f"Won–drawn–lost {_record(marks)} · form {' '.join(marks[-_FORM:])}, the latest last"
    figure = Figure(
        kind="rating",
        guild=guild_id,
        title=mention(user_id),
        subtitle=place,
        alt=f"The rating of {mention(user_id)} over {count(len(marks), 'game')}: from {NEWCOMER} to "
        f"{ratings[-1]}, at best {max(ratings)} and at worst {min(ratings)}.",
        rows=[[mark, str(points)] for mark, points in zip(["", *marks], ratings, strict=True)],
    )
    lines = [form, *lines, "**Head to head**", *_head_to_head([*showings.values()], asker)]
    message = laid_out(f"{mention(user_id)} · **{place}**", lines, file="member.txt", sheet=True)
    return message.model_copy(update={"figure": figure})


def _result_line(result: Result, user_id: int, showing: Showing | None) -> str:
    own = next(part for part in result.parts if part.user_id == user_id)
    rivals = dict.fromkeys(
        user_name(part.user_id)
        for part in result.parts
        if part.side != own.side and part.member != own.member
    )
    if own.excused or result.overturned:
        said = "Overturned" if result.overturned else "Overruled by the referee"
    elif own.left:
        said = "Left, and lost" if showing else "Left"
    elif showing:
        said = {"W": "Won", "D": "Drew", "L": "Lost"}[showing.mark]
    elif rating.is_unfinished(result):
        said = "Unfinished"
    else:
        said = "Won" if result.winner == own.side else "Lost" if result.winner else "Drew"
    alone = "himself" if sum(part.member == own.member for part in result.parts) > 1 else "the computer"
    how = " by forfeit" if result.reason == "forfeit" and result.winner else ""
    effect = " · not rated" if not showing else "" if showing.counts else " · left the rating as it was"
    return (
        f"{day(result.ended_at)} {said}{how} against {listed(rivals, most=3) or alone}"
        f" · {escape_markdown(result.title)}{effect}"
    )


def _head_to_head(showings: Sequence[Showing], asker: int) -> list[str]:
    marks: dict[int | None, list[Mark]] = defaultdict(list)
    for one in showings:
        for rival in one.rivals:
            marks[rival.user_id].append(one.mark)
    rivals = sorted(marks, key=lambda user: (user != asker, -len(marks[user])))
    return [f"{user_name(user)} {_record(marks[user])}" for user in rivals[:_MOST_LISTED]]
