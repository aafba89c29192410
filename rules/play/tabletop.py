"""The model ships on a real table, and the turn that they are in. The games' own code does the reckoning."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, TypeAdapter, ValidationError

from rules.base.errors import Refusal
from rules.base.model import Model
from rules.base.text import count, escape_markdown, listed, quote, shorten
from rules.core.entries import LONGEST_NAME, SideEntry
from rules.core.ground_scale import GroundScale, read_length, read_scale
from rules.core.options import read_options
from rules.core.printed import Grid, PrintedCard
from rules.core.scenario import Scenario, house_tables
from rules.core.tabletop import AnyTabletopUmpire, OutOfTheFight, TableAction, Turn, figures_refused
from rules.dice.rolls import Dice, SeededDice
from rules.orders.names import names_of
from rules.orders.words import words_of
from rules.registry import GAMES, ruleset_named, tabletop_umpire
from rules.scenario.faults import Faults
from rules.scenario.known_ships import figures_of, namesakes
from rules.sea.geometry import whole

MOST_SHIPS = 60
MOST_ACTIONS = 200  # in one turn

When = Literal["same", "next"] | None  # the turn of an action, where the players say


class _TurnDice:
    """Gives each roll of a turn as it first fell, however often the turn is reckoned."""

    def __init__(self, rolls: Mapping[str, Sequence[int]], fresh: Dice) -> None:
        self.rolls, self._fresh = {key: list(faces) for key, faces in rolls.items()}, fresh
        self._used: Counter[str] = Counter()

    def roll(self, sides: int, ship: str, purpose: str, *, hidden: bool = False) -> int:
        faces = self.rolls.setdefault(key := f"{ship}\n{purpose}", [])
        if self._used[key] == len(faces):
            faces.append(self._fresh.roll(sides, ship, purpose))
        self._used[key] += 1
        return faces[self._used[key] - 1]


class Question(Model):
    """Actions that wait for the players to say which turn they belong to."""

    actions: tuple[TableAction, ...]
    why: str  # Markdown


class Tabletop(Model):
    """All that is kept of a real table: its ships, the rules that it was laid with, and the turn so far."""

    rules: str
    setting: dict[str, Any]  # a scenario's fields, less its sides
    sides: dict[str, list[dict[str, Any]]]
    turn: int = 1
    weather: str = ""
    began: dict[str, dict[str, Any]] = {}  # each ship's state as the turn began, unless she is unhurt
    now: dict[str, dict[str, Any]] = {}
    actions: tuple[TableAction, ...] = Field((), validation_alias="deeds", serialization_alias="deeds")
    rolls: dict[str, list[int]] = {}
    targets: dict[str, str] = {}  # each ship's last
    scale: GroundScale | None = None
    question: Question | None = None

    @cached_property
    def game(self) -> AnyTabletopUmpire:
        return tabletop_umpire(self.rules)

    @cached_property
    def scenario(self) -> Scenario:
        """Build the scenario field by field, since a table needs neither two sides nor places for its ships."""
        ruleset = ruleset_named(self.rules)
        fields = ruleset.scenario_model.model_fields
        setting = {k: TypeAdapter(fields[k].annotation).validate_python(v) for k, v in self.setting.items()}
        sides = [
            SideEntry(name=side, ships=[ruleset.ship_model.model_validate(ship) for ship in ships])
            for side, ships in self.sides.items()
        ]
        scenario: Scenario = ruleset.scenario_model.model_construct(rules=self.rules, sides=sides, **setting)
        return scenario

    @cached_property
    def ships(self) -> dict[str, Any]:
        """Each ship's state, as the game has it."""
        return self._states(self.now)

    @cached_property
    def able(self) -> list[str]:
        """The ships that began this turn fighting, and so may still fire in it."""
        return [name for name, ship in self._states(self.began).items() if ship.fate == "fighting"]

    @property
    def fighting(self) -> list[str]:
        return [name for name, ship in self.ships.items() if ship.fate == "fighting"]

    @property
    def yet_to_fire(self) -> list[str]:
        fired = {action.ship for action in self.actions if not action.boarding}
        return [name for name in self.able if name not in fired]

    def named(self, typed: str) -> str:
        names = list(self.scenario.side_of)
        index, words = names_of(names), words_of(typed[:200])
        found = [typed] if typed in names else index.matching(words[index.after_titles(words) :])
        if len(found) != 1:
            fault = "could be" if found else "is not on this table. Give"
            raise Refusal(f"{quote(typed)} {fault} {listed(map(escape_markdown, found or names), 'or')}.")
        return found[0]

    def cards(self) -> list[PrintedCard]:
        cards = [self.game.printed(self.scenario, name) for name in self.scenario.side_of]
        return [card._replace(grids=list(map(self._with_measures, card.grids))) for card in cards]

    def _with_measures(self, grid: Grid) -> Grid:
        if not (self.scale and grid.ranges):
            return grid
        return grid._replace(rows=[*grid.rows, ["Measure", *map(self.scale.measure, grid.ranges)]])

    def changed(self, **changes: object) -> Self:
        # A copy would carry the cached properties along.
        return self.model_validate({name: getattr(self, name) for name in type(self).model_fields} | changes)

    def turn_of(self, actions: Sequence[TableAction]) -> Turn[Any]:
        return Turn(self._states(self.began), self.weather, [*self.actions, *actions], len(self.actions))

    def _states(self, kept: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
        game, scenario = self.game, self.scenario
        return {
            name: game.ship_state.model_validate(kept[name]) if name in kept else game.unhurt(scenario, name)
            for name in scenario.side_of
        }


class Entered(NamedTuple):
    table: Tabletop
    lines: list[str]  # Markdown


def laid_with(scenario: Scenario) -> Tabletop:
    _room_for(len(scenario.side_of))
    document = scenario.document()
    setting = {k: document[k] for k in ("title", "edition", "options", "tables", "wind") if k in document}
    sides = {side["name"]: side["ships"] for side in document["sides"]}
    return _in_first_weather(Tabletop(rules=scenario.rules, setting=setting, sides=sides))


def add_ship(
    table: Tabletop | None,
    name: str,
    side: str | None,
    game: str | None,
    options: str | None,
    figures: dict[str, Any],
) -> Entered:
    """Add a ship by a scenario's keys. A built-in ship needs only her name."""
    if table and game not in (None, table.rules):
        title = ruleset_named(table.rules).title
        raise Refusal(f"This table is for {title}. `/table clear` frees it for another game.")
    game = table.rules if table else game or _game_of(name, figures)
    ruleset, faults, name = ruleset_named(game), Faults(), shorten(name, LONGEST_NAME + 1)
    table = table or _bare(game)
    _room_for(len(table.ships) + 1)
    if not figures and not (figures := figures_of(name, game, [side or ""], list(table.ships), faults)):
        raise Refusal(f"No built-in scenario of {ruleset.title} has {quote(name)}. Give her figures too.")
    row = ruleset.line_up({"": [{**figures, "name": name}]})["sides"][0]["ships"][0]
    try:
        ship = ruleset.ship_model.model_validate(row)
    except ValidationError as error:
        raise figures_refused(name, error, ruleset.ship_model) from None
    try:
        side = SideEntry(name=side or figures.get("nation") or ship.name, ships=[ship]).name
    except ValidationError:
        raise Refusal(
            f"A side's name needs a letter or digit, and at most {LONGEST_NAME} characters."
        ) from None
    if names_of(list(table.ships)).exact(words_of(ship.name)):
        raise Refusal(f"This table already has {quote(ship.name)}. Give her another name.")
    side = names_of(list(table.sides)).exact(words_of(side)) or side
    sides = table.sides | {
        side: [*table.sides.get(side, ()), ship.model_dump(mode="json", exclude_none=True)]
    }
    table = table.changed(sides=sides)
    doubts = [doubt.partition(" To choose")[0] for doubt in faults.doubts]
    return Entered(_with_options(table, options) if options else table, [*faults.notes, *doubts])


def _game_of(name: str, figures: Mapping[str, Any]) -> str:
    """Find the one game whose ships have these figures, or that has a ship of this name."""

    def suits(game: str) -> bool:
        fields = {
            info.alias or key: info for key, info in ruleset_named(game).ship_model.model_fields.items()
        }
        needed = {key for key, info in fields.items() if info.is_required()} - {"name", "at", "heading"}
        return needed <= figures.keys() <= fields.keys() if figures else bool(namesakes(name, game))

    if len(games := list(filter(suits, GAMES))) != 1:
        raise Refusal(f"I cannot tell which game {quote(name)} is for. Give `game` too.")
    return games[0]


def _bare(game: str) -> Tabletop:
    edition = ruleset_named(game).scenario_model.latest_edition
    setting = {"title": "The table", "edition": edition, "tables": house_tables(game)}
    return Tabletop(rules=game, setting=setting, sides={})


def _with_options(table: Tabletop, typed: str) -> Tabletop:
    try:
        options = read_options(table.rules, typed)
    except ValueError as fault:
        raise Refusal(f"Options: {escape_markdown(str(fault))}") from None
    if "morale" in typed.lower():
        raise Refusal(
            "Options: a table does not judge who has won, so check `morale` by hand (`/rules C17`)."
        )
    options = tuple(option for option in options if option != "morale")
    if table.now and options != table.scenario.options:
        raise Refusal("The options cannot change once a shot has been fired. Add her without them.")
    table = table.changed(setting=table.setting | {"options": options})
    return table if table.now else _in_first_weather(table)


def _in_first_weather(table: Tabletop) -> Tabletop:
    return table.changed(weather=table.game.next_weather(table.scenario, "", None)[0])


def _room_for(ships: int) -> None:
    if ships > MOST_SHIPS:
        raise Refusal(f"A table holds at most {MOST_SHIPS} ships, and that would make {ships}.")


def with_scale(table: Tabletop, typed: str) -> Tabletop:
    return table.changed(scale=read_scale(typed, table.game.range_unit))


def next_turn(table: Tabletop, dice: Dice) -> Entered:
    weather, told = table.game.next_weather(table.scenario, table.weather, dice)
    after = table.changed(turn=table.turn + 1, weather=weather, began=table.now, actions=(), rolls={})
    return Entered(after, [told] if told else [])


def enter(table: Tabletop, actions: Sequence[TableAction], dice: Dice, when: When = None) -> Entered:
    """Reckon actions that happen together, in this turn or a new one. In doubt, leave a `question` instead."""
    ranged = [_ranged(table, _checked(table, action)) for action in actions]
    notes = dict.fromkeys(note for _, note in ranged if note)
    try:
        after, lines = _reckoned(table, [action for action, _ in ranged], dice, when)
    except Refusal as fault:
        raise Refusal("\n".join([str(fault), *notes])) from None
    return Entered(after, [*lines, *notes])


def _reckoned(table: Tabletop, actions: Sequence[TableAction], dice: Dice, when: When) -> Entered:
    game, scenario, so_far = table.game, table.scenario, table.turn_of(())
    opens = when is None and any(game.opens_turn(scenario, action, so_far) for action in actions)
    if when is None and not opens and table.actions:
        # A slip is refused before any question. These dice are thrown away.
        game.play(scenario, table.turn_of(actions), _TurnDice(table.rolls, SeededDice("trial")))
        for action in actions:
            if why := game.doubt(scenario, action, so_far, table.ships):
                return Entered(table.changed(question=Question(actions=tuple(actions), why=why)), [])
    before, news = next_turn(table, dice) if opens or when == "next" else (table, [])
    if len(before.actions) + len(actions) > MOST_ACTIONS:
        raise Refusal(f"A turn holds at most {MOST_ACTIONS} entries. Begin the next.")
    rolls = _TurnDice(before.rolls, dice)
    try:
        ships, lines = table.game.play(table.scenario, before.turn_of(actions), rolls)
    except OutOfTheFight as fault:
        if opens and all({action.ship, action.target} <= set(table.able) for action in actions):
            raise Refusal(
                f"That would begin turn {before.turn}. {fault} If it belongs to turn {table.turn}, give `turn: same`."
            ) from None
        raise
    after = before.changed(
        now={name: ship.model_dump(mode="json", exclude_defaults=True) for name, ship in ships.items()},
        actions=(*before.actions, *actions),
        rolls=rolls.rolls,
        question=None,
        targets=table.targets | {action.ship: action.target for action in actions},
    )
    return Entered(after, [*news, *lines])


def _ranged(table: Tabletop, action: TableAction) -> tuple[TableAction, str]:
    """Turn a measured range into the game's unit, with a line to say how it was read.

    This is done once, so a later change of scale leaves the turn's earlier shots as they were.
    """
    length, scale, unit = read_length(action.range), table.scale, table.game.range_unit
    if length is None:
        bare = scale and unit == "yard" and action.range.strip().isdecimal() and len(action.range) < 4
        return action, f"-# {quote(action.range)} has no unit, so it is taken as yards." if bare else ""
    if scale is None:
        example = "1 square = 2 inches" if unit == "square" else "1 inch = 50 yards"
        raise Refusal(
            f"To take {quote(action.range)} as measured, I need this table's ground scale. "
            f"Give `/table scale` one such as `{example}`, or give the range in {unit}s."
        )
    far = max(1, whole(table.game.in_units(length / scale.millimetres, action)))
    note = f"-# {quote(action.range)} is {count(far, unit)}, at {scale.told()}."
    return action.model_copy(update={"range": f"{far} {unit}s"}), note


def _checked(table: Tabletop, action: TableAction) -> TableAction:
    game, ship, target = table.game, table.named(action.ship), table.named(action.target)
    title = ruleset_named(table.rules).title
    if ship == target:
        raise Refusal(f"{escape_markdown(ship)} cannot be her own target.")
    if action.boarding and action.boarding not in game.boardings(table.scenario):
        raise Refusal("Boarding needs a table for Yardarm to Yardarm, loaded with `options: boarding`.")
    if not action.boarding and bool(action.hits) != game.counts_hits:
        raise Refusal(f"This table is for {title}, so use `/table {'hit' if game.counts_hits else 'fire'}`.")
    if unknown := [f"`{mark}`" for mark in action.marks if mark not in game.marks(table.scenario)]:
        raise Refusal(
            f"This table's rules have no {listed(unknown, 'or')}. `/table load` takes `options` for more rules."
        )
    return action.model_copy(update={"ship": ship, "target": target})
