"""Optional rules: which ones a game has, and reading a list of their names.

A rule of the game's `rulebook.toml`, or of the common one, becomes optional by naming an `option`.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from rules.base.package_data import packaged_toml
from rules.base.text import listed, shorten
from rules.orders.words import words_of

_LONGEST_LIST = 500  # characters
_JOINERS = re.compile(r"[,;+&/\n]|\band\b", re.IGNORECASE)


def options_of(game: str) -> dict[str, str]:
    """Each option's name, with the title of the first rule that it switches on."""
    titles: dict[str, str] = {}
    for rule in (
        rule for book in (game, "rulebook") for rule in packaged_toml(book, "rulebook.toml").values()
    ):
        if "option" in rule:
            titles.setdefault(rule["option"], rule["title"])
    return titles


def read_options(game: str, given: str | Sequence[str]) -> tuple[str, ...]:
    """The options that some text names, in the rulebook's order. Raises `ValueError` for an unknown one."""
    text, offered = given if isinstance(given, str) else ",".join(given), options_of(game)
    if not text:
        return ()
    if len(text) > _LONGEST_LIST:
        raise ValueError(f"expected at most {_LONGEST_LIST} characters of options")
    known = {_key(name): name for name in offered}
    names: list[str] = []
    for part in filter(_key, _JOINERS.split(text)):
        apart = [_key(word) for word in part.split()]
        names += [_key(part)] if _key(part) in known or not known.keys() >= set(apart) else apart
    if names in (["all"], ["none"]):
        return tuple(offered) if names == ["all"] else ()
    for name in names:
        if name not in known:
            raise ValueError(_unknown(name, known))
    return tuple(option for key, option in known.items() if key in names)


def _key(name: str) -> str:
    return "".join(words_of(name.replace("_", " ")))


def _unknown(name: str, known: dict[str, str]) -> str:
    if name in ("all", "none"):
        return f'"{name}" must stand alone; expected it with no other option'
    fault = f'there is no option "{shorten(name, 40)}" in this game'
    if near := get_close_matches(name, known, 1):
        return f'{fault}. Did you mean "{known[near[0]]}"?'
    return f"{fault}; expected {listed([*known.values(), 'all', 'none'] if known else ['none'], 'or', 20)}"
