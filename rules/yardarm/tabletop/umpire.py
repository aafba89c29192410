"""Broadsides and boarding between model ships at a real table."""

from collections.abc import Iterator, Mapping

from rules.base.errors import Refusal
from rules.base.text import count, escape_markdown, listed, quote, unmark
from rules.core.story import rolled
from rules.core.tabletop import OutOfTheFight, TableAction, TabletopUmpire, Turn, late_reply, read_distance
from rules.core.view import still_fighting
from rules.dice.rolls import Dice
from rules.sea.compass import POINT, point_name
from rules.sea.wind import shift_wind
from rules.yardarm.display.boarding import grapnel_told, melee_working
from rules.yardarm.display.condition import aloft_told, strength_told
from rules.yardarm.display.damage_text import aloft_line, amount, broadside_working, damage_lines, men_lost
from rules.yardarm.mechanics import boarding, first_broadside, rigging, weather
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.gunnery import roll_broadside
from rules.yardarm.mechanics.reckoning import Reckoning
from rules.yardarm.model.events import Broadside, Damaged, DamagedAloft, Melee
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import ShipState
from rules.yardarm.model.vocabulary import BRACKETS, OUT_OF_RANGE, RANGE_NAMES, STRENGTHS, Strength
from rules.yardarm.tabletop.card import printed_card
from rules.yardarm.tabletop.dice import read_bracket

BOARDINGS = {
    "grapple": "She throws grapnels",
    "grapple-both": "Both grapple, with no die",
    "fight": "The crews fight",
    "fight-repel": "The crews fight, and she repels",
    "fight-repel-both": "The crews fight, and both repel",
    "cut": "She tries to cut free",
    "cut-both": "Both cut free, with no die",
}


class _Yardarm:
    ship_state = ShipState
    counts_hits = False
    range_label = "Range in yards, as measured, or a bracket"
    range_unit = "yard"
    printed = staticmethod(printed_card)

    def unhurt(self, scenario: YardarmScenario, name: str, /) -> ShipState:
        return ShipState(name=name, x=0, y=0, heading=0)

    def marks(self, scenario: YardarmScenario, /) -> dict[str, str]:
        marks = {"half": "Half broadside", "rake": "Rakes"}
        if scenario.rigging:
            marks |= {"high": "Fires high", "easy_sail": "Her target is under easy sail"}
        if scenario.weather:
            marks |= {"leeward": "Heeling, fires to leeward", "windward": "Heeling, fires to windward"}
        return marks

    def boardings(self, scenario: YardarmScenario, /) -> dict[str, str]:
        return BOARDINGS if scenario.boarding else {}

    def in_units(self, length: float, action: TableAction, /) -> float:
        return length

    def doubt(
        self,
        scenario: YardarmScenario,
        action: TableAction,
        turn: Turn[ShipState],
        now: Mapping[str, ShipState],
        /,
    ) -> str:
        return late_reply(action, turn.actions, struck=now[action.ship].fate != "fighting")

    def opens_turn(self, scenario: YardarmScenario, action: TableAction, turn: Turn[ShipState], /) -> bool:
        """Say whether it is too late: a ship does each thing once, cutting free is first, and crews fight last."""
        done = {(one.ship, _kind(one)) for one in turn.actions}
        kinds = {kind for _, kind in done}
        return (
            "fight" in kinds
            or (action.ship, _kind(action)) in done
            or (_kind(action) == "cut" and bool(kinds - {"cut"}))
        )

    def play(
        self, scenario: YardarmScenario, turn: Turn[ShipState], dice: Dice, /
    ) -> tuple[dict[str, ShipState], list[str]]:
        table, lines = _Table(scenario, turn, dice), []
        for number, action in enumerate(turn.actions):
            told = list(table.carry_out(action))
            if number >= turn.told:
                lines += told
        table.take_damage()
        ships = boarding.cast_off((dict(turn.ships) | table.ships).values())
        return {ship.name: ship for ship in ships}, lines + list(table.harms())

    def next_weather(self, scenario: YardarmScenario, now: str, dice: Dice | None, /) -> tuple[str, str]:
        if not (scenario.weather and dice):
            return f"{scenario.wind.strength} wind" if scenario.weather else "", ""
        change = weather.change_strength(scenario.weather, _strength(now), dice)
        return f"{change.new} wind", f"The wind {strength_told(change)} {rolled(change.die)}."

    def shift_wind(self, scenario: YardarmScenario, wind: float, dice: Dice, /) -> tuple[float, str]:
        faces = scenario.tables.shifts.points
        shift = shift_wind(wind, dice, faces=[points * POINT for points in faces])
        points, told = faces[shift.die - 1], "holds at"
        if points:
            told = f"{'veers' if points > 0 else 'backs'} {count(abs(points), 'point')} from {point_name(wind)} to"
        return shift.new, (
            f"**Wind shift.** The d6 shows **{shift.die}**. The wind {told} **{point_name(shift.new)}**.\n"
            "-# By Y7, a house rule. In Yardarm to Yardarm as written, the wind never changes."
        )

    def condition(self, scenario: YardarmScenario, ship: ShipState, /) -> str:
        rating, aloft = scenario.ratings[ship.name], rigging.aloft_of(scenario, ship)
        helm = ship.helm_lost + aloft.helm_lost
        parts = (
            f"{men_lost(company_of(rating), ship.damage)} lost",
            f"{ship.points} of {count(rating.resolve.level, 'Surrender Point')}",
            ship.speed_lost and f"speed −{ship.speed_lost}%",
            helm and f"helm −{helm}",
            aloft_told(aloft) and f"aloft: {aloft_told(aloft)}",
            ship.grappled and f"grappled to {listed(map(escape_markdown, ship.grappled))}",
            scenario.first_broadside and not ship.fired and "first broadside loaded",
        )
        return ", ".join(part for part in parts if part)


def _kind(action: TableAction) -> str:
    return action.boarding.partition("-")[0]


def _strength(told: str) -> Strength:
    return next((strength for strength in STRENGTHS if told.startswith(strength)), "fresh")


class _Table(Reckoning):
    """A turn in which the players say what bears, and at what range."""

    def __init__(self, scenario: YardarmScenario, turn: Turn[ShipState], dice: Dice) -> None:
        super().__init__(scenario, still_fighting(turn.ships.values()), dice)
        self.turn = turn

    def carry_out(self, action: TableAction) -> Iterator[str]:
        for name in (action.ship, action.target):
            if name not in self.ships:
                raise OutOfTheFight(name)
        return self._board(action) if action.boarding else self._fire(action)

    def harms(self) -> Iterator[str]:
        """Tell the turn's damage to each ship that the new actions touch."""
        scenario, actions, told = self.scenario, self.turn.actions, self.turn.told
        fought = any(_kind(action) == "fight" for action in actions[told:])
        targets = {action.target for action in actions[told:] if not action.boarding}
        for event in self.events:
            if isinstance(event, DamagedAloft) and scenario.rigging and event.ship in targets:
                yield aloft_line(scenario.rigging, scenario.ratings[event.ship].defense, event)
            elif isinstance(event, Damaged):
                if event.ship in targets or (fought and self.ships[event.ship].grappled):
                    if any(action.target == event.ship and not action.boarding for action in actions[:told]):
                        yield f"-# All this turn's damage to {escape_markdown(event.ship)}, with its earlier dice:"
                    lines = damage_lines(company_of(scenario.ratings[event.ship]), event, scenario.tables)
                    # Her loss is told again below, so its arithmetic is small print.
                    yield from (["-# " + lines[0], *lines[1:]] if event.taken else lines)
                elif event.reprieved:
                    yield f"All would strike, so **{escape_markdown(event.ship)} holds on**, having lost the least."

    def _fire(self, action: TableAction) -> Iterator[str]:
        scenario, name, marks = self.scenario, action.ship, action.marks
        yards, brackets = self._range(action.range)
        high, half, rake = "high" in marks, "half" in marks, "rake" in marks
        if {"leeward", "windward"} <= set(marks):
            raise Refusal(f"{escape_markdown(name)} fires to leeward or to windward, and not to both.")
        heel = exposure = 1.0
        if {"leeward", "windward"} & set(marks):
            breeze = weather.breeze_of(scenario, _strength(self.turn.weather))
            # She has way on until the end of the turn in which she is grappled.
            fast = set(self.ships[name].grappled) & set(self.turn.ships[name].grappled)
            adrift = fast or rigging.aloft_of(scenario, self.ships[name]).dismasted
            heel = weather.heel_factor(
                breeze, "no way" if adrift else "beam", to_leeward="leeward" in marks, high=high
            )
        if high and scenario.rigging:
            exposure = rigging.exposure(scenario.rigging, easy="easy_sail" in marks)
        care = first_broadside.care(scenario.first_broadside, fired=self.ships[name].fired)
        factors = 0.5 if half else 1, scenario.tables.arcs.rake if rake else 1, care, heel, exposure
        die, bracket, pair, damage = roll_broadside(scenario.ratings[name], brackets, factors, self.dice)
        shot = Broadside(
            moment=0,  # where she lay, and when, is for the players
            heading=0,
            start=(0, 0),
            end=(0, 0),
            hand=0,
            ship=name,
            target=action.target,
            yards=yards or 0,
            half=half,
            rake=rake,
            dispute=die,
            bracket=bracket,
            dice=pair,
            damage=damage,
            high=high,
            care=care,
            heel=heel,
            exposure=exposure,
        )
        self.suffer(shot)
        ship, target = escape_markdown(name), escape_markdown(action.target)
        if die:
            yield f"**Range dispute** for {ship} at {yards} yd {rolled(die)}: {RANGE_NAMES[bracket]}."
        if pair is None:
            yield f"{ship} cannot reach {target}."
            return
        self._set(name, fired=bool(scenario.first_broadside))
        hit = f"{ship} {'**rakes**' if rake else 'hits'} {target}" + ("'s rigging" if high else "")
        yield f"{hit} at {RANGE_NAMES[bracket]} {rolled(*pair)}: **{amount(damage)}** damage."
        yield f"-# {unmark(broadside_working(scenario, shot)).lstrip(',: ').capitalize()}"

    def _range(self, typed: str) -> tuple[int | None, tuple[int, int]]:
        ranges, yards = self.scenario.tables.ranges, read_distance(typed, "yd|yds|yards?|y")
        if yards is not None and yards <= ranges.reach:
            return yards, ranges.brackets[yards]
        try:
            bracket = read_bracket(typed) if yards is None else OUT_OF_RANGE
        except Refusal:
            bracket = None
        if bracket is None:
            raise Refusal(
                f"Give the range in yards, as measured (`6 in`) or as {listed(BRACKETS, 'or')}, not {quote(typed)}."
            )
        if bracket == OUT_OF_RANGE:
            raise Refusal(f"No gun reaches beyond {ranges.reach} yd, so nothing was fired.")
        return None, (bracket, bracket)

    def _board(self, action: TableAction) -> Iterator[str]:
        table, ship, target = self.scenario.boarding, self.ships[action.ship], self.ships[action.target]
        assert table is not None
        both, names = action.boarding.endswith("both"), listed(map(escape_markdown, (ship.name, target.name)))
        if (target.name in ship.grappled) == (_kind(action) == "grapple"):
            raise Refusal(f"{names} are {'already' if target.name in ship.grappled else 'not'} grappled.")
        if _kind(action) == "grapple":
            sure = both or rigging.aloft_of(self.scenario, target).masts_lost > 0
            thrown = boarding.throw_grapnels(table, ship.name, target.name, self.dice, sure=sure)
            for one, other in ((ship, target), (target, ship)) if thrown.holds else ():
                self._set(one.name, grappled=tuple(sorted([*one.grappled, other.name])))
            yield grapnel_told(thrown)
        elif _kind(action) == "cut":
            cut = boarding.cut_free(table, ship.name, self.dice, sure=both)
            self.ships = still_fighting(
                boarding.cast_off(self.ships.values(), [ship.name] if cut.parts else [])
            )
            yield grapnel_told(cut)
        else:
            repelling = {"fight-repel": [ship.name], "fight-repel-both": [ship.name, target.name]}
            yield from self._fight(repelling.get(action.boarding, []))

    def _fight(self, repelling: list[str]) -> Iterator[str]:
        table, first = self.scenario.boarding, len(self.events)
        for action in self.turn.actions:
            if action.ship in repelling and not action.boarding:
                raise Refusal(
                    f"{escape_markdown(action.ship)} has fired this turn, so she cannot also repel."
                )
        self.board(repelling)
        for melee in self.events[first:]:
            if table and isinstance(melee, Melee):
                yield melee_working(
                    table, table.quality_of(self.scenario.ratings[melee.ship].entry.nation), melee
                )


UMPIRE: TabletopUmpire[YardarmScenario, ShipState] = _Yardarm()
