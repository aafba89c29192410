"""The game's dice for people at a real table: `/dispute` and `/damage`. Each answer is lines of Markdown."""

from collections.abc import Callable

from rules.base.errors import Refusal
from rules.base.text import count, listed, quote, shorten, tidy
from rules.core.entries import LONGEST_NAME
from rules.core.nations import nation_code, nation_doubt
from rules.core.scenario import house_tables
from rules.dice.rolls import Dice
from rules.orders.names import names_of
from rules.orders.words import words_of
from rules.sea.geometry import whole
from rules.yardarm.display.cards import defense_told
from rules.yardarm.display.damage_text import damage_lines
from rules.yardarm.mechanics.damage import Company, reckon
from rules.yardarm.mechanics.gunnery import settle_dispute
from rules.yardarm.model.ships import LEAST_TONS, MOST_CREW, MOST_TONS, defense_of
from rules.yardarm.model.tables import Tables
from rules.yardarm.model.vocabulary import (
    BRACKETS,
    OTHER_NAVIES,
    OUT_OF_RANGE,
    RANGE_NAMES,
    read_class,
)

_MOST_DAMAGE, _MOST_POINTS = 100_000, 250
_FILLERS = ("range", "shot", "of", "s", "a", "at")


def dispute(dice: Dice, nearer: str | None = None, farther: str | None = None) -> list[str]:
    """Settle a range dispute (Y10). One of the two brackets is enough to tell the other."""
    boundary = _boundary(read_bracket(nearer), read_bracket(farther))
    die, bracket = settle_dispute(dice, "", boundary or 0)
    which = "nearer" if bracket == (boundary or 0) else "farther"
    between, verdict = "", f"the **{which}** bracket applies"
    if boundary is not None:
        between = f" {RANGE_NAMES[boundary]} or {RANGE_NAMES[boundary + 1]}?"
        verdict = f"the {which}, **{RANGE_NAMES[bracket]}**"
    return [
        f"**Range dispute.**{between}",
        f"The average die shows **{die}**: {verdict}.",
        "-# Its faces are 2, 3, 3, 4, 4, 5. A 2 or 5 gives the nearer bracket, a 3 or 4 the farther.",
    ]


def read_bracket(text: str | None) -> int | None:
    if text is None or not text.strip():
        return None
    words = ["cable" if word == "cables" else word for word in words_of(text[:100]) if word not in _FILLERS]
    names = names_of(RANGE_NAMES)
    found = names.matching(words_of(text[:100])) or names.matching(words)
    if len(found) != 1:
        raise Refusal(f"{quote(text)} does not name one range bracket. Give {listed(RANGE_NAMES, 'or')}.")
    return RANGE_NAMES.index(found[0])


def _boundary(nearer: int | None, farther: int | None) -> int | None:
    """The nearer bracket of the two in dispute, in whichever order they were given."""
    if nearer is not None and farther is not None:
        if abs(nearer - farther) != 1:
            raise Refusal(
                f"{RANGE_NAMES[nearer]} and {RANGE_NAMES[farther]} share no boundary. "
                f"Give two that are next to each other: {', '.join(RANGE_NAMES)}."
            )
        return min(nearer, farther)
    if nearer == OUT_OF_RANGE:
        raise Refusal(f"Nothing is farther than out of range. Give {BRACKETS[-1]} as the nearer bracket.")
    if farther == 0:
        raise Refusal(f"Nothing is nearer than {BRACKETS[0]}. Give it as the nearer bracket.")
    return nearer if farther is None else farther - 1


def assess(
    dice: Dice,
    *,
    tons: float,
    crew: int,
    nation: str,
    damage: float,
    earlier_damage: float = 0,
    earlier_points: int | None = None,
    ship_class: str | None = None,
    built: str | None = None,
    name: str | None = None,
) -> list[str]:
    """Work out one ship's damage and surrender (Y13 to Y17), with the house tables."""
    _within("The tonnage", tons, LEAST_TONS, MOST_TONS)
    _within("The crew", crew, 1, MOST_CREW)
    _within("The damage", damage, 0, _MOST_DAMAGE)
    _within("The earlier damage", earlier_damage, 0, _MOST_DAMAGE)
    _within("The earlier Surrender Points", earlier_points or 0, 0, _MOST_POINTS)
    tables = Tables.model_validate(house_tables("yardarm"))
    flag, earlier = _term(nation_code, nation), whole(earlier_damage * 100)
    for given in filter(None, (nation, built)):
        if doubt := nation_doubt(_term(nation_code, given)):
            raise Refusal(f"{doubt} Nothing was rolled. Give that, or else `other`.")
    kind = _term(read_class, ship_class) if ship_class else None
    defense = defense_of(tons, kind, _term(nation_code, built) if built else flag)
    ship = Company(
        shorten(tidy(name or ""), LONGEST_NAME) or "The ship", crew, defense, tables.resolve_of(flag)
    )
    if ship.casualties(earlier) == crew:
        raise Refusal(f"The earlier damage had left her no crew. It must be less than {defense.factor:,g}.")
    lines = [defense_told(tons, defense)]
    if earlier_points is None:
        # Each 5% brought one point, and a critical hit that added at least one more.
        earlier_points = 2 * ship.twentieths(earlier)
        if earlier_points:
            lines.append(
                f"Earlier Surrender Points were not given, so I take the fewest possible: {earlier_points}."
            )
    harm = reckon(ship, earlier, earlier_points, whole(damage * 100), tables, dice)
    lines += damage_lines(ship, harm, tables)
    if not harm.criticals:
        lines.append("That completes no new 5%, so there is no new Surrender Point or critical hit.")
    if not harm.checks and not harm.strikes:
        navy = f"{flag} ships" if flag in tables.surrender and flag != OTHER_NAVIES else "other navies' ships"
        lines.append(f"No surrender check: {navy} roll for each new point from {ship.resolve.level}.")
    if not harm.strikes:
        lines.append(f"-# Carry forward: damage {harm.damage / 100:.2f}, {count(harm.points, 'point')}.")
    return lines


def _within(what: str, number: float, least: int, most: int) -> None:
    if not least <= number <= most:
        raise Refusal(f"{what} must be from {least} to {most:,}, not {quote(str(number))}.")


def _term(read: Callable[[str], str], text: str) -> str:
    try:
        return read(text)
    except ValueError as fault:
        raise Refusal(f"I cannot use {quote(text)}: {fault}.") from None
