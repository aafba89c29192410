"""Tell of several moves as one, when the players have run on (C16)."""

from collections.abc import Sequence

from rules.base.text import escape_markdown, listed
from rules.core.ruleset import Report
from rules.core.story import ALWAYS, ASIDE, FATE, HARM, StoryLine
from rules.play.battle import Battle
from rules.play.running import alarm, losses_since


def span(course: Sequence[Battle]) -> str:
    return f"{course[0].state.turn} to {course[-2].state.turn}"


def losses(course: Sequence[Battle], side: str | None) -> str:
    """Sum up what a side, or the channel, knows that these moves cost."""
    lost = losses_since(course[0], course[-1], side).items()
    told = listed(f"{escape_markdown(flag)} lost {max(share, 0.01):.0%}" for flag, share in lost)
    return told and f"In these turns {told} of its strength."


def as_one(course: Sequence[Battle], reports: Sequence[Report], side: str | None) -> Report:
    """Join the moves' reports. The last, which stopped the run, has the first claim on the room."""
    lines = [_earlier(*move) for move in zip(course, reports[:-1], strict=False)]
    lines += [StoryLine(f"**Turn {course[-2].state.turn}.**", ALWAYS), *reports[-1].lines]
    lines.append(StoryLine(losses(course, side), FATE + 0.8))
    return Report(reports[-1].headline, lines, [line for report in reports for line in report.working])


def _earlier(before: Battle, report: Report) -> StoryLine:
    """Tell a move in one line: what mattered in it, or for want of room its headline."""
    # Weightier lines sum up a side, or repeat the weather, and the last move's do that well enough.
    lines = (line.text for line in report.lines if ASIDE < line.weight <= FATE)
    told = [text for text in lines if text and not text.startswith("-#")]
    turn = f"**Turn {before.state.turn}.**"
    short = f"{turn} {report.headline.replace('**', '').rstrip('!')}."
    return StoryLine(" ".join((turn, *told)) if told else short, HARM + 0.5, short)


def note(course: Sequence[Battle], side: str, allowed: int, *, lapsed: bool) -> str:
    """Tell a player who ran on how far it went. Of why it stopped, he learns only his own side's reasons."""
    moves = len(course) - 1
    why = alarm(course[0], course[-2], course[-1], side) or ("an order has ended" if lapsed else "")
    if not why and moves < allowed:
        # One wording for a shorter leave and for another side's news, so that neither gives the other away.
        why = "another player wanted the helm"
    if moves == 1:
        return f"⏩ Only one move was played: {why}."
    told = f"⏩ Ran on through turns {span(course)}" + (f", and stopped: {why}." if why else ".")
    return f"{told} {losses(course, side)}".strip()
