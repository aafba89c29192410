"""Orders without typing. A choice is only order text, so it is checked like any other."""

from typing import NamedTuple


class Blank(NamedTuple):
    """A box in a form. What is typed there is added to the order, after `prefix`."""

    label: str  # at most 45 characters
    prefix: str = ""
    example: str = ""  # a legal answer, shown as a hint
    required: bool = True


class Choice(NamedTuple):
    label: str  # bare text
    order: str  # one clause for the ship in hand, without her address; at most 100 characters
    detail: str = ""
    blanks: tuple[Blank, ...] = ()  # at most five
    ends: tuple[float, float, float] | None = (
        None  # where a move leaves her, as a scene has it, and her heading
    )


class Control(NamedTuple):
    """One menu, such as the helm. One that is too long for Discord is shown in parts."""

    label: str
    choices: list[Choice]
