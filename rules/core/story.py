"""What the three games share in telling a turn: fitting lines to their room, the tally, and a few phrases."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.base.text import count, escape_markdown, listed, unmark
from rules.core.scenario import Scenario
from rules.core.view import AnyView
from rules.core.visibility import is_label

SQUADRON = 3  # ships; the captain of more is told of them by divisions
_MOST_ENEMY_CARDS = 5

# How much a line matters. A fraction may be added, to rank lines of one kind.
ASIDE, FIRE, HARM, FATE, ALWAYS = range(5)


class StoryLine(NamedTuple):
    """One line of a report or a briefing, or several that stand or fall together."""

    text: str  # "" for a summary, which is told only when the whole will not fit
    weight: float = ASIDE
    short: str = ""  # what may stand in for it


class Fitted(NamedTuple):
    lines: list[str]
    whole: bool


def fit(lines: Iterable[StoryLine], room: int, more: str) -> Fitted:
    """Fit lines into so many visible characters, in their order. `more` ends them if anything is left out.

    The weightiest are chosen first, in their short forms. Restoring a long form weighs one less than its line.
    Only lines that must `ALWAYS` be told can overrun the room.
    """
    told = list(lines)
    if sum(_size(line.text) for line in told) <= room:
        return Fitted([line.text for line in told if line.text], whole=True)
    forms = [(line.weight, at, line.short or line.text, False) for at, line in enumerate(told)]
    forms += [
        (line.weight - 1, at, line.text, True) for at, line in enumerate(told) if line.short and line.text
    ]
    kept: dict[int, str] = {}
    room -= _size(more)
    for weight, at, text, long in sorted(forms, key=lambda form: -form[0]):
        extra = _size(text) - _size(kept.get(at, ""))
        if weight >= ALWAYS or (extra <= room and (at in kept or not long)):
            kept[at], room = text, room - extra
    return Fitted([text for text in (*(kept[at] for at in sorted(kept)), more) if text], whole=False)


def _size(text: str) -> int:
    return len(unmark(text)) + 1 if text else 0


class Score(NamedTuple):
    """What each ship did to others last turn, and what was done to her, in hits or in men."""

    dealt: Counter[str]
    taken: Counter[str]
    unit: tuple[str, str] = ("hit", "hits")
    verbs: tuple[str, str] = ("scored", "took")
    toll: str = "Hits taken"

    def told(self, ships: Sequence[str]) -> str:
        """Write `scored 5 hits and took 2`, or "" if these ships did neither."""
        dealt, taken = (sum(tally[name] for name in ships) for tally in (self.dealt, self.taken))
        if dealt and taken:
            return f"{self.verbs[0]} {count(dealt, *self.unit)} and {self.verbs[1]} {taken:,}"
        return f"{self.verbs[bool(taken)]} {count(dealt or taken, *self.unit)}" if dealt or taken else ""


def tally(view: AnyView, score: Score) -> Iterator[StoryLine]:
    """Sum up each side's turn, and each of its divisions'. Between squadrons, that is only for want of room."""
    listed_ships = len(view.known) - len(view.unidentified)
    if listed_ships <= 2:
        return
    fleets = listed_ships > 2 * SQUADRON
    for side in view.scenario.side_names:
        ships = [name for name in view.scenario.ships_of(side) if name in view.known]
        fighting = f"{sum(name in view.fighting for name in ships)} of {count(len(ships), 'ship')} fighting"
        if view.scenario.visibility and side != view.side:
            if not (seen := sum(name in view.fighting for name in ships)) and not score.told(ships):
                continue
            fighting = f"{count(seen, 'ship')} in sight"
        told = ", and ".join(filter(None, (score.told(ships), f"has {fighting}")))
        line = f"**{escape_markdown(side)}** {told}."
        yield StoryLine(line if fleets else "", FATE + 0.5, line)
        if fleets and len(divisions := view.scenario.divisions_of(side)) > 1:
            yield from _division_tally(score, divisions)


def _division_tally(score: Score, divisions: dict[str, list[str]]) -> Iterator[StoryLine]:
    engaged = {division_name(name): ships for name, ships in divisions.items() if score.told(ships)}
    if engaged:
        long = "; ".join(f"{name} {score.told(ships)}" for name, ships in engaged.items())
        short = ", ".join(f"{name} {sum(score.taken[s] for s in ships):,}" for name, ships in engaged.items())
        yield StoryLine(f"-# {long}.", FATE - 0.01, f"-# {score.toll}: {short}.")


def _listed(scenario: Scenario, names: Iterable[str]) -> list[str]:
    """Leave out the labels that a side's scenario gains for its contacts."""
    return [name for name in names if not (scenario.visibility and is_label(name))]


def fleet_line(scenario: Scenario, side: str) -> StoryLine:
    """Introduce a side's ships, by their divisions if they are many."""
    ships, divisions = _listed(scenario, scenario.ships_of(side)), scenario.divisions_of(side)
    told = listed(map(escape_markdown, ships), most=5)
    if len(ships) > 5 and divisions:
        parts = listed((f"{escape_markdown(name)} ({len(its)})" for name, its in divisions.items()), most=5)
        told = f"{count(len(ships), 'ship')}, in {parts}"
    return StoryLine(f"**{escape_markdown(side)}**: {told}.", FIRE)


def division_name(name: str) -> str:
    return escape_markdown(name[0].upper() + name[1:])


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
    enemies = _listed(scenario, (name for name, side in scenario.side_of.items() if side not in ours))
    return [*ships, *(enemies if len(enemies) <= _MOST_ENEMY_CARDS else ())]
