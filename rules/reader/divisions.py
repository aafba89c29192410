"""A captain's making and dissolving of his own divisions."""

import re

from rules.base.errors import Forbidden, NotUnderstood
from rules.base.text import escape_markdown, listed, quote
from rules.orders.clause import Clause, clause_of
from rules.orders.words import words_of
from rules.reader.clauses import ClauseReader
from rules.reader.groups import division_key

LONGEST_NAME = 24
_NAME = r"(?P<name>\w[\w ]*?)"
_MAKE = r"(?:form|make|create|new)(?: a)?(?: new)?"
_MAKING = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:{_MAKE} )?division (?:called |named )?{_NAME} ?(?:[:=]| (?:from|of|is|with) )(?P<ships>.+)",
        rf"{_MAKE} (?:the )?{_NAME} division ?(?:[:=]| (?:from|of|with) )(?P<ships>.+)",
        rf"{_NAME} ?=(?P<ships>.+)",
        rf"(?:call|group|name) (?P<ships>.+) (?:as the|as|the) {_NAME}",
        rf"(?P<ships>.+) (?:are|form) (?:the|a) (?:new )?{_NAME} division",
    )
]
_DISSOLVING = re.compile(rf"(?:dissolve|disband) {_NAME}", re.IGNORECASE)


def read_division(reader: ClauseReader, sentence: str) -> bool:
    """Take a sentence that makes or dissolves a division, and say whether it was one."""
    sentence, groups = sentence.strip(" .!"), reader.fleet.groups
    if found := _DISSOLVING.fullmatch(sentence):
        if (name := groups.division_named(words_of(found["name"]))) is None:
            yours = listed(map(escape_markdown, groups.divisions)) or "none"
            raise NotUnderstood(f"{quote(sentence)}: no such division. You have {yours}.")
        reader.message.divisions |= dict.fromkeys(groups.divisions.pop(name), "")
        return True
    for found in filter(None, (pattern.fullmatch(sentence) for pattern in _MAKING)):
        pieces = [reader.wording.tidied(clause_of(part)) for part in found["ships"].split(",")]
        pieces = [piece for piece in pieces if piece.words]
        # `division 1: port 2` is an order to it.
        lists = [words[words[0] == "and" :] for _, words in pieces]
        if lists and all(0 < reader.fleet.leading(words) == len(words) for words in lists):
            _make(reader, found["name"], reader.fleet.named(pieces))
            return True
    return False


def _make(reader: ClauseReader, typed: str, ships: list[str]) -> None:
    groups, words = reader.fleet.groups, words_of(typed)
    name = groups.division_named(words) or typed.removeprefix("the ")
    if name not in groups.divisions:
        name = f"Division {name}" if name.isdigit() else name
        _check_name(reader, name)
    others = {other: [one for one in held if one not in ships] for other, held in groups.divisions.items()}
    reader.message.divisions |= dict.fromkeys(others.get(name, ()), "") | dict.fromkeys(ships, name)
    groups.divisions = others | {name: ships}


def _check_name(reader: ClauseReader, name: str) -> None:
    key = division_key(words_of(name))
    if not key or len(name) > LONGEST_NAME:
        raise Forbidden(
            f"{quote(name)}: a division's name is a word or two, of {LONGEST_NAME} letters at most."
        )
    said = reader.wording.tidied(Clause(name, key)).words
    if said != key or reader.everyone.exact(key) or reader.own.has_word(key[0]) or reader.has_meaning(key):
        raise Forbidden(f"{quote(name)} already has a meaning in orders. Give the division another name.")
