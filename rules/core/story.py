"""What the three games share in telling a turn: fitting a story to its room, and a few phrases."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.base.text import escape_markdown, listed
from rules.core.ruleset import LONGEST_STORY
from rules.core.scenario import Scenario

SQUADRON = 3  # ships; the captain of more is told only the gist of each
_BIG_BATTLE_ROOM = 600  # characters
_MOST_ENEMY_CARDS = 5
_MORE = "-# The rest is in the working."

# How much a line matters. A game may add a fraction, to rank lines of one kind.
ASIDE, FIRE, HARM, FATE, ALWAYS = range(5)


class StoryLine(NamedTuple):
    """One line of a story."""

    text: str
    weight: float = ASIDE


def fit_story(scenario: Scenario, lines: Iterable[StoryLine], tally: Iterable[str] = ()) -> list[str]:
    """Tell every line if there is room, or else each side's tally and the weightiest, in their order."""
    told = list(lines)
    room = LONGEST_STORY if len(scenario.side_of) <= 2 * SQUADRON else _BIG_BATTLE_ROOM
    if sum(len(line.text) + 1 for line in told) <= room:
        return [line.text for line in told]
    told = [*(StoryLine(line, FATE + 0.5) for line in tally), *told]
    kept, used = [], len(_MORE)
    for index, line in sorted(enumerate(told), key=lambda each: -each[1].weight):
        if used + len(line.text) + 1 <= (LONGEST_STORY if line.weight > FATE else room):
            kept.append(index)
            used += len(line.text) + 1
    return [*(told[index].text for index in sorted(kept)), _MORE]


def ships_do(names: Sequence[str], verb: str, most: int = 3) -> str:
    """Write `Halcyon strikes` or `Halcyon and Linnet strike`."""
    return f"{listed(map(escape_markdown, names), most=most)} {verb}{'s' if len(names) == 1 else ''}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number:,} times")


def rolled(*dice: int) -> str:
    return f"(🎲 {'+'.join(map(str, dice))})"


def with_enemies(scenario: Scenario, ships: Sequence[str]) -> list[str]:
    """The ships whose details a captain is shown: his own, and the enemy's if they are few."""
    ours = {scenario.side_of[name] for name in ships}
    enemies = [name for name, side in scenario.side_of.items() if side not in ours]
    return [*ships, *(enemies if len(enemies) <= _MOST_ENEMY_CARDS else ())]
