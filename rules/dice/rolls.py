"""Where every roll comes from. docs/fair-dice.md gives the derivation, which must never change."""

import hashlib
import hmac
from collections import Counter
from typing import NamedTuple, Protocol

AVERAGE_DIE = (2, 3, 3, 4, 4, 5)
_DIGESTS = 2**256


class Roll(NamedTuple):
    ship: str
    purpose: str
    number: int  # counts from 0 for each ship and purpose
    sides: int
    value: int
    hidden: bool


class Dice(Protocol):
    def roll(self, sides: int, ship: str, purpose: str, *, hidden: bool = False) -> int:
        """Roll from 1 to `sides`. `ship` is whom the roll is for: a ship, a side, or "" for the umpire."""


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def derive(seed: str, salt: str, turn: int, attempt: int, roll: tuple[str, str, int], sides: int) -> int:
    """Derive one roll from the seed, who rolls and why, never from what was rolled before it (C2)."""
    ship, purpose, number = roll
    retry = 0
    while True:
        message = f"{salt}\n{turn}\n{attempt}\n{ship}\n{purpose}\n{number}\n{retry}"
        drawn = int.from_bytes(hmac.digest(seed.encode(), message.encode(), "sha256"))
        if drawn < _DIGESTS - _DIGESTS % sides:
            return drawn % sides + 1
        retry += 1


class SeededDice:
    """The dice of one attempt at one turn. Keeps every roll for the record."""

    def __init__(self, seed: str, salt: str = "", turn: int = 0, attempt: int = 0) -> None:
        self._key = seed, salt, turn, attempt
        self._rolled: Counter[tuple[str, str]] = Counter()
        self.rolls: list[Roll] = []

    def roll(self, sides: int, ship: str, purpose: str, *, hidden: bool = False) -> int:
        number = self._rolled[ship, purpose]
        self._rolled[ship, purpose] += 1
        value = derive(*self._key, (ship, purpose, number), sides)
        self.rolls.append(Roll(ship, purpose, number, sides, value, hidden))
        return value


def average_die(dice: Dice, ship: str, purpose: str) -> int:
    return AVERAGE_DIE[dice.roll(6, ship, purpose) - 1]
