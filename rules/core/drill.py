"""A drill: a few ranges to judge by eye, with no battle around them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from rules.core.scene import Scene


class DrillPage(NamedTuple):
    """What is shown after some of the ranges have been judged."""

    heading: str
    lines: list[str]  # Markdown
    scene: Scene
    error: float | None  # in shares of the range, once the last has been judged


@runtime_checkable
class Drilling(Protocol):
    """A ruleset may be this too."""

    def drill(self, scenario: Any, seed: int, estimates: Sequence[int], /) -> DrillPage:
        """The same seed sets the same ranges."""

    def drill_estimate(self, scenario: Any, text: str, /) -> int:
        """Read a range as it was typed, or refuse it."""
