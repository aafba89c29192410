"""What a captain's earlier messages have settled, which his next may refer to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.reader.commands import When


class Told(NamedTuple):
    """One order as it is stored."""

    when: When
    ship: str
    kind: str
    spelled: str


class Context(NamedTuple):
    divisions: Mapping[str, Sequence[str]]
    saved: Sequence[Told] = ()  # all that his ships have been told, each giving way to those after it
    latest: Sequence[Told] = ()  # what his last message of this turn gave
