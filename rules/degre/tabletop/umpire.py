"""Broadsides between model ships at a real table, and their printed cards."""

from collections.abc import Mapping
from math import sqrt

from rules.base.errors import Refusal
from rules.base.text import count, escape_markdown, quote
from rules.core.printed import Grid, PrintedCard
from rules.core.tabletop import (
    GunsOnly,
    OutOfTheFight,
    TableAction,
    TabletopUmpire,
    Turn,
    late_reply,
    read_distance,
)
from rules.core.view import still_fighting
from rules.degre.mechanics.damage import harmed, reckon
from rules.degre.mechanics.fleet import broadside_dice, is_crippled, rig_of
from rules.degre.model.events import Broadside
from rules.degre.model.scenario import DeGreScenario
from rules.degre.model.ships import ShipState
from rules.degre.model.vocabulary import BATTERIES
from rules.degre.orders.phrases import dice_told, speeds_told, why_those_dice
from rules.dice.rolls import Dice

_MOST_BOXES = 48


class _DeGre(GunsOnly):
    ship_state = ShipState
    counts_hits = False
    range_label = "Range in squares, or as measured"
    range_unit = "square"

    def unhurt(self, scenario: DeGreScenario, name: str, /) -> ShipState:
        hull = scenario.figures[name].hull
        return ShipState(name=name, side=scenario.side_of[name], at=(0, 0), heading=0, hull=hull)

    def marks(self, scenario: DeGreScenario, /) -> dict[str, str]:
        fleet = {"rake": "Rakes", "in_line": "In line with a friend"} if scenario.fleet else {}
        return {"half": "Half broadside, on a diagonal"} | fleet

    def in_units(self, length: float, action: TableAction, /) -> float:
        return length / sqrt(2) if "half" in action.marks else length  # a half broadside is on a diagonal

    def opens_turn(self, scenario: DeGreScenario, action: TableAction, turn: Turn[ShipState], /) -> bool:
        """Say whether she has no side left for this shot. Each fires once, and both cannot bear on one ship."""
        targets = [one.target for one in turn.actions if one.ship == action.ship]
        return action.target in targets or len(targets) >= len(BATTERIES)

    def doubt(
        self,
        scenario: DeGreScenario,
        action: TableAction,
        turn: Turn[ShipState],
        now: Mapping[str, ShipState],
        /,
    ) -> str:
        if any(one.ship == action.ship for one in turn.actions):
            return f"{escape_markdown(action.ship)} has fired in this turn, but this may be her other side."
        return late_reply(action, turn.actions, struck=now[action.ship].fate != "fighting")

    def play(
        self, scenario: DeGreScenario, turn: Turn[ShipState], dice: Dice, /
    ) -> tuple[dict[str, ShipState], list[str]]:
        fighting = still_fighting(turn.ships.values())
        shots = [_fire(scenario, fighting, action, dice) for action in turn.actions]
        ships = dict(turn.ships) | {
            hurt.ship: harmed(fighting[hurt.ship], hurt) for hurt in reckon(fighting, shots)
        }
        lines = [
            f"{escape_markdown(shot.ship)} fires a {'full' if shot.full else 'half'} broadside at "
            f"{escape_markdown(shot.target)}{why_those_dice(shot)}, {dice_told(shot)}."
            for shot in shots[turn.told :]
        ]
        hit = dict.fromkeys(shot.target for shot in shots[turn.told :] if shot.hits)
        return ships, lines + [
            f"**{escape_markdown(name)} strikes.**" for name in hit if not ships[name].hull
        ]

    def condition(self, scenario: DeGreScenario, ship: ShipState, /) -> str:
        told = f"hull {ship.hull} of {scenario.figures[ship.name].hull}"
        if ship.hull and is_crippled(scenario, ship.name, ship.hull):
            return f"{told}, crippled: {speeds_told(rig_of(scenario, ship.name, ship.hull))}"
        return told

    def printed(self, scenario: DeGreScenario, name: str, /) -> PrintedCard:
        figures, hits_on, fleet = scenario.figures[name], scenario.tables.hits_on, scenario.fleet
        lines = [
            f"A {scenario.entries[name].rate}. A full broadside is {count(figures.dice, 'die', 'dice')}, "
            f"and a half {broadside_dice(figures.dice, full=False)}.",
            f"She sails {speeds_told(rig_of(scenario, name, figures.hull))}.",
        ]
        if fleet:
            lines.append(
                f"A rake adds {count(fleet.rake_dice, 'die', 'dice')}, and being in line {fleet.line_dice}."
            )
        left = range(figures.hull - 1, -1, -1)[:: -(-figures.hull // _MOST_BOXES)]
        states = [
            "strikes" if not hull else "crippled" if is_crippled(scenario, name, hull) else ""
            for hull in left
        ]
        squares = [str(far) for far in range(1, len(hits_on) + 1)]
        grids = [
            Grid("To hit", [["Squares", *squares], ["Each die", *(f"{least}+" for least in hits_on)]]),
            Grid(
                f"Hull {figures.hull}",
                [["Left", *map(str, left)], ["She", *states], ["Tick", *[""] * len(left)]],
            ),
        ]
        return PrintedCard(name, scenario.side_of[name], lines, grids)


def _fire(
    scenario: DeGreScenario, fighting: dict[str, ShipState], action: TableAction, dice: Dice
) -> Broadside:
    for name in (action.ship, action.target):
        if name not in fighting:
            raise OutOfTheFight(name)
    hits_on, far = scenario.tables.hits_on, read_distance(action.range, "squares?|sq")
    if not far or far > len(hits_on) or "." in action.range.rstrip("."):
        raise Refusal(f"Give the range as 1 to {count(len(hits_on), 'square')}, not {quote(action.range)}.")
    full, rake, in_line = "half" not in action.marks, "rake" in action.marks, "in_line" in action.marks
    crippled, guns = (
        is_crippled(scenario, action.ship, fighting[action.ship].hull),
        scenario.figures[action.ship].dice,
    )
    number = broadside_dice(
        guns, full=full, fleet=scenario.fleet, crippled=crippled, rake=rake, in_line=in_line
    )
    if not number:
        raise Refusal(f"{escape_markdown(action.ship)} has no guns.")
    return Broadside(
        ship=action.ship,
        battery=BATTERIES[0],  # which side fired is never told
        target=action.target,
        range=far,
        full=full,
        needs=hits_on[far - 1],
        dice=tuple(dice.roll(6, action.ship, "broadside") for _ in range(number)),
        crippled=crippled,
        rake=rake,
        in_line=in_line,
    )


UMPIRE: TabletopUmpire[DeGreScenario, ShipState] = _DeGre()
