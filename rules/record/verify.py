"""Checking a record: the seed against its commitment, each die against the seed, and each turn by replay."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain, zip_longest

from rules.base.errors import Refusal
from rules.base.text import count, escape_markdown, quote, unmark
from rules.dice.rolls import commitment, derive
from rules.record.model import (
    FORMAT,
    SHORT_HASH,
    Entry,
    Record,
    first_hash,
    first_seal,
    hidden_hash,
    order_mark,
    public_hash,
    sealed,
    without_starts,
)
from rules.record.reading import File, read_parts
from rules.record.replay import Replay
from rules.scenario.documents import scenario_as_stored


class Altered(Exception):
    """The first thing in a record that is not as it was played."""


def read_record(content: bytes) -> Record:
    """Read the whole of a small record into memory."""
    record, entries = read_parts([File("That", BytesIO(content))])
    return record.model_copy(update={"entries": list(entries)})


def verify(record: Record, more: Iterable[Entry] = ()) -> Iterator[str]:
    """Lines of bare text as the check goes on, through its entries and `more`. Raises `Altered` at a difference."""
    if record.seed is not None and commitment(record.seed) != record.commitment:
        raise Altered("The seed is not the one that the commitment was made to.")
    # A finished game's briefings are open, unless they are an uploader's secret.
    scenario, seed = record.scenario, record.seed
    forms = [scenario] if seed is None else [sealed(scenario, seed), without_starts(scenario)]
    hashes = (first_hash(record.commitment, record.salt, form) for form in forms)
    if record.format != FORMAT or record.hash not in hashes:
        raise Altered("The scenario, its tables, the commitment or the salt was altered.")
    yield f"Commitment {record.commitment}"
    yield f"Salt       {record.salt}"
    edition, replay = _rules_of(record)
    link, seal, dice, restores = record.hash, first_seal(record.scenario), 0, 0
    for entry in chain(record.entries, more):
        if entry.rules_version != edition:
            raise Altered(
                f"{_title(entry)}: it claims edition {entry.rules_version} of the rules, "
                f"but the game began under edition {edition}."
            )
        _check_parts(entry, replay.seed if replay else None, record.salt)
        if replay and (fault := replay.fault_in(entry)):
            raise Altered(f"{_title(entry)}: {fault}")
        if public_hash(link, entry.as_read()) != entry.hash:
            raise Altered(
                f"{_title(entry)}: its result or hash was altered, or the entry before it is missing."
            )
        if replay:
            hidden = entry.hidden
            if hidden is None or hidden_hash(seal, entry.hash, hidden.as_read()) != hidden.hash:
                raise Altered(f"{_title(entry)}: its hidden part was altered.")
            seal = hidden.hash
        elif entry.hidden:
            raise Altered("The seed was removed: only a finished game's record has hidden parts.")
        link, dice = entry.hash, dice + sum(len(part.rolls) for part in entry.parts)
        yield f"{link[:SHORT_HASH]}  {_title(entry)}"
        if entry.act == "restore":
            restores += 1
            yield f"Commitment {entry.details.get('commitment')}"
    if restores:
        yield (
            f"The host restored a backup {count(restores, 'time')} in this game. "
            "Each restore undid any play since the backup, and began a new seed."
        )
    yield from _verdict(replay, seal, dice)


def _rules_of(record: Record) -> tuple[object, Replay | None]:
    """Give the game's edition, and its replay if it has ended."""
    if record.seed is None and record.scenario.get("visibility"):  # it has no ships yet
        return record.scenario.get("edition"), None
    try:
        scenario = scenario_as_stored(record.scenario)
    except Refusal as refusal:
        raise Altered(f"Its scenario cannot be played here. {unmark(str(refusal))}") from None
    return scenario.edition, None if record.seed is None else Replay(scenario, record.seed, record.salt)


def _verdict(replay: Replay | None, seal: str, dice: int) -> Iterator[str]:
    if replay is None:
        yield "The chain is whole. This record has no seed, so no die was checked: ask again when the game ends."
        return
    if not replay.ended:
        raise Altered("The record stops before the game's end.")
    yield f"Seal       {seal[:SHORT_HASH]}"
    yield f"Verified: {count(dice, 'die', 'dice')} and the chain are right, and every turn replays as recorded."
    yield "Compare the commitment, the salt and these hashes with those in the channel."


def _title(entry: Entry) -> str:
    if entry.act == "start":
        return "The start"
    turn = f"Turn {entry.turn}" + (f", attempt {entry.attempt + 1}" if entry.attempt else "")
    return turn if entry.act == "turn" else f"{turn}: {entry.act}"


def _check_parts(entry: Entry, seed: str | None, salt: str) -> None:
    for part in entry.parts:
        for order, mark in zip_longest(part.orders, part.order_marks):
            if order is None or (order_mark(order) != mark and order_mark(order) in part.order_marks):
                raise Altered(f"{_title(entry)}: an order was removed or moved.")
            if order_mark(order) != mark:
                whose = order.ship or order.side
                raise Altered(
                    unmark(
                        f"{_title(entry)}: the order {quote(order.order)} to {escape_markdown(whose)} was altered."
                    )
                )
        for roll in part.rolls if seed is not None else ():
            key = roll.ship, roll.purpose, roll.index
            sides = min(max(roll.sides, 1), 2**128)
            true = derive(seed or "", salt, entry.turn, entry.attempt, key, sides)
            if roll.value != true:
                raise Altered(
                    f"{_title(entry)}: a die was altered. Roll {roll.index} of {roll.purpose!r} for "
                    f"{roll.ship or 'the umpire'!r} is recorded as {roll.value}, but the seed gives {true}."
                )
