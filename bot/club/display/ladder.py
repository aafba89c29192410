"""Show a server's ladder, and one member's record."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.club.display.words import user_name
from bot.club.scoring import rating
from bot.club.scoring.rating import NEWCOMER, Career, Mark
from bot.umpire.model.messages import Figure, Message, laid_out, mention
from rules.base.text import count, escape_markdown, listed
from rules.registry import ruleset_named
from storage.results import Result

MOST_RANKED = 25
_MOST_LISTED = 8
_FORM = 5
_HOW_TO_BE_RATED = "Games between members are rated, and `/club challenge` finds one."


def _record(marks: Sequence[Mark]) -> str:
    tally = Counter(marks)
    return f"{tally['W']}–{tally['D']}–{tally['L']}"


def ladder(results: Sequence[Result], rules: str | None, asker: int) -> Message:
    """Rank the members, overall or in one game. The asker is shown wherever he stands."""
    heading = f"**The ladder**{f' · {ruleset_named(rules).title}' if rules else ''}"
    careers = rating.ladder(one for one in results if rules in (None, one.rules))
    if not careers:
        return Message(text=f"{heading}\nNobody is rated yet. {_HOW_TO_BE_RATED}")
    lines = [
        f"**{place}** {user_name(one.user_id)} **{one.rating}** ({_record([game.mark for game in one.games])})"
        for place, one in enumerate(careers, 1)
        if place <= MOST_RANKED or one.user_id == asker
    ]
    note = f"-# Rating, and games won–drawn–lost. {count(len(careers), 'member')} rated; each began at {NEWCOMER}."
    return laid_out(heading, [*lines, note], file="ladder.txt", sheet=True)


def member(results: Sequence[Result], guild_id: int, user_id: int, asker: int) -> Message:
    """Give a member's rating, form, latest results and record against each opponent."""
    own = [one for one in results if any(part.user_id == user_id for part in one.parts)]
    if not own:
        return Message(text=f"{mention(user_id)} has finished no game in this server. {_HOW_TO_BE_RATED}")
    careers = rating.ladder(results)
    career = next((one for one in careers if one.user_id == user_id), None)
    rated = {game.result.game: game.mark for game in career.games} if career else {}
    latest = [_result_line(one, user_id, rated.get(one.game)) for one in reversed(own[-_MOST_LISTED:])]
    lines = [f"**Latest of {count(len(own), 'game')}**", *latest]
    if career is None:
        return laid_out(f"{mention(user_id)} has no rating yet. {_HOW_TO_BE_RATED}", lines, sheet=True)
    marks = [game.mark for game in career.games]
    place = f"Rating {career.rating}, place {careers.index(career) + 1} of {len(careers)}"
    form = f"Won–drawn–lost {_record(marks)} · form {' '.join(marks[-_FORM:])}, the latest last"
    ratings = [NEWCOMER, *(game.rating for game in career.games)]
    figure = Figure(
        kind="rating",
        guild=guild_id,
        title=mention(user_id),
        subtitle=place,
        alt=f"The rating of {mention(user_id)} over {count(len(marks), 'game')}: from {NEWCOMER} to "
        f"{career.rating}, at best {max(ratings)} and at worst {min(ratings)}.",
        rows=[[mark, str(points)] for mark, points in zip(["", *marks], ratings, strict=True)],
    )
    lines = [form, *lines, "**Head to head**", *_head_to_head(career, asker)]
    message = laid_out(f"{mention(user_id)} · **{place}**", lines, file="member.txt", sheet=True)
    return message.model_copy(update={"figure": figure})


def _result_line(result: Result, user_id: int, mark: Mark | None) -> str:
    own = next(part for part in result.parts if part.user_id == user_id)
    rivals = dict.fromkeys(
        user_name(part.user_id)
        for part in result.parts
        if part.side != own.side and part.member != own.member
    )
    if own.left:
        said = "Left, and lost" if mark else "Left"
    elif mark:
        said = {"W": "Won", "D": "Drew", "L": "Lost"}[mark]
    elif result.reason in rating.NOT_FOUGHT_OUT:
        said = "Unfinished"
    else:
        said = "Won" if result.winner == own.side else "Lost" if result.winner else "Drew"
    alone = "himself" if sum(part.member == own.member for part in result.parts) > 1 else "the computer"
    return (
        f"<t:{int(result.ended_at)}:d> {said} against {listed(rivals, most=3) or alone}"
        f" · {escape_markdown(result.title)}{'' if mark else ' · not rated'}"
    )


def _head_to_head(career: Career, asker: int) -> list[str]:
    marks: dict[int | None, list[Mark]] = defaultdict(list)
    for rival, mark in (meeting for game in career.games for meeting in game.against):
        marks[rival.user_id].append(mark)
    rivals = sorted(marks, key=lambda user: (user != asker, -len(marks[user])))
    return [f"{user_name(user)} {_record(marks[user])}" for user in rivals[:_MOST_LISTED]]
