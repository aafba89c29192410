"""The computer captain: each level's temper, and the orders that a temper comes to."""

from collections.abc import Iterator, Sequence
from random import Random

from rules.core.ruleset import Level
from rules.core.victory import decide
from rules.degre.captain.anchors import leaving, lets_go
from rules.degre.captain.formation import Station, in_sailing_order, promises, stations_beside
from rules.degre.captain.guessing import holding_on, is_camped, sails_by_rote, worked_out
from rules.degre.captain.tactics import Option, Tactics, Temper
from rules.degre.mechanics.sailing import Traffic
from rules.degre.mechanics.shore import ground_in
from rules.degre.mechanics.turn import standings_of
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import Square, distance
from rules.degre.model.orders import ROLL_WIND, move_words, place_words
from rules.degre.model.ships import Ship
from rules.orders.names import spoken
from rules.sea.wind import WINDS

_HARD = Temper(
    caution=1.7,
    teamwork=0.5,
    eagerness=0.19,
    company=0.2,
    foresight=0.03,
    cunning=2.5,
    station=0.3,
    whim=0.04,
    seamanlike=True,
    insight=1,
    wariness=0.7,
    neglect=0,
)
TEMPERS = {
    "hard": _HARD,
    "medium": _HARD._replace(caution=1, whim=0.2, insight=0.15),
    "easy": Temper(
        caution=0.5,
        teamwork=0,
        eagerness=0.15,
        company=0,
        foresight=0.02,
        cunning=0,
        station=2.5,
        whim=3,
        seamanlike=False,
        insight=0,
        wariness=0,
        neglect=0.2,
    ),
}
_PATIENCE = 0.8  # the share of the turn limit by which a captain who is not winning is at his boldest
_DARING = 0.4  # the share of his caution that he has then given up
_PRUDENCE = 3  # how many times more careful a winning captain is of an enemy who waits for him
_RESERVE = 0.6  # the share more caution with which he meets such an enemy, while there is time
_IN_THE_WAY = 1.0  # in hits: the cost of ending across a friend's way out
_WORTH_A_ROLL = 0.6  # in squares a ship. A shift stops a run (C16), and a smaller gain wins no more games


def captain(view: DeGreView, ships: Sequence[str], level: Level, chance: Random) -> str:
    if level != "random":
        return orders_of(view, ships, TEMPERS[level], chance)
    mine, wind = _commanded(view, ships), view.waters.wind
    if mine and wind is not None:
        return "\n".join(_at_random(Tactics(view, wind), mine, chance))
    return "\n".join(_placing(view, mine, chance, any_heading=True))


def orders_of(view: DeGreView, ships: Sequence[str], temper: Temper, chance: Random) -> str:
    mine, wind = _commanded(view, ships), view.waters.wind
    if wind is None or not mine:
        return "\n".join(_placing(view, mine, chance, any_heading=False)) if temper.seamanlike else ""
    winning = _is_winning(view)
    cables = list(leaving(view, mine, winning=winning))
    view = view.with_cables_cut(cables)
    tactics, mine = Tactics(view, wind), _commanded(view, ships)
    lines = [f"{spoken(cable.ship)}: {cable.spelled}" for cable in cables]
    lines += _moves(tactics, mine, _pressed(view, temper, winning=winning), chance)
    # The wind is the whole side's, so a captain who has human team-mates leaves it to them.
    if temper.seamanlike and len(mine) == len(view.own) and _wants_new_wind(tactics):
        lines.append(ROLL_WIND)
    return "\n".join(lines)


def _commanded(view: DeGreView, ships: Sequence[str]) -> list[Ship]:
    return [view.own[name] for name in sorted(ships) if name in view.own]


def _is_winning(view: DeGreView) -> bool:
    ships = (ship for name, ship in view.known.items() if name not in view.unidentified)
    outcome = decide(standings_of(view.scenario, ships), last_turn=True)
    return bool(outcome and outcome.winner == view.side)


def _pressed(view: DeGreView, temper: Temper, *, winning: bool) -> Temper:
    """Play to the score. Unless he is winning he grows bolder with time; if he is, a camper must come out."""
    camped = is_camped(view)
    if winning:
        return temper._replace(caution=temper.caution * _PRUDENCE) if camped else temper
    late = min(view.turn / view.scenario.turn_limit / _PATIENCE, 1) ** 2
    caution = temper.caution * (1 - late * _DARING) * (1 + camped * _RESERVE * (1 - late))
    return temper._replace(caution=caution, eagerness=temper.eagerness * (1 + late))


def _placing(view: DeGreView, mine: list[Ship], chance: Random, *, any_heading: bool) -> Iterator[str]:
    """Place the formation as one, at random, so that the enemy cannot know where to find it."""
    zone = view.scenario.zones.get(view.side or "")
    if not mine or zone is None:
        return
    if len(mine) < len(view.own):
        return  # team-mates may be placing too, and her own square is the one that is surely free
    mine = [ship for ship in mine if ship.hold != "ashore"]
    shifts = [
        (
            zone.first[axis] - min((ship.at[axis] for ship in mine), default=0),
            zone.last[axis] - max((ship.at[axis] for ship in mine), default=0),
        )
        for axis in (0, 1)
    ]
    if any(least > most for least, most in shifts):
        return  # the referee has moved a ship, and the formation no longer fits the zone
    east, south = (chance.randint(*shift) for shift in shifts)
    if any(ground_in(view.scenario, s.name, (s.at[0] + east, s.at[1] + south)) for s in mine):
        return
    for ship in mine:
        heading = chance.choice(WINDS) if any_heading else ship.heading
        yield f"{spoken(ship.name)}: {place_words((ship.at[0] + east, ship.at[1] + south), heading)}"


def _at_random(tactics: Tactics, mine: list[Ship], chance: Random) -> Iterator[str]:
    """Give random orders that stay on the sea. Sailing off would make too poor a yardstick."""
    for ship in mine:
        run = chance.choice(tactics.runs(ship.name))
        target = chance.choice(["will", *(spoken(foe.name) for foe in tactics.watched(ship.name))])
        move = move_words(
            run.opening,
            run.steps,
            chance.choice(tactics.view.rigs[ship.name].closings(run.opening, run.steps)),
        )
        yield f"{spoken(ship.name)}: {move}, fire at {target}"
    if chance.random() < 0.5:
        yield ROLL_WIND


def _moves(tactics: Tactics, mine: list[Ship], temper: Temper, chance: Random) -> Iterator[str]:
    foes = list({foe.name: foe for ship in mine for foe in tactics.watched(ship.name)}.values())
    # It takes no great insight to read an enemy who lies still or repeats himself.
    plain = is_camped(tactics.view) or sails_by_rote(tactics.view)
    shrewd = chance.random() < temper.insight or (plain and temper.seamanlike)
    guesses = worked_out(tactics, foes, _HARD) if shrewd else holding_on(tactics, foes)
    traffic = Traffic(tactics.view.own.values())
    keeps_line = bool(tactics.view.scenario.fleet and temper.station)

    def range_to_enemy(ship: Ship) -> int:
        return min((distance(ship.at, foe.at) for foe in tactics.watched(ship.name)), default=0)

    # The van chooses first, and so clears the way for the rest.
    order = in_sailing_order(mine) if keeps_line else sorted(mine, key=range_to_enemy)
    promised = (
        promises(order, {s.name: tactics.options(s, guesses, temper) for s in mine}) if keeps_line else {}
    )
    berths: set[Square] = set()
    in_line: set[Station] = set()
    ways_out: set[Square] = set()

    def appeal(option: Option, promise: dict[Station, float]) -> float:
        line = promise.get(option.station, 0) + option.in_line * (option.station in in_line)
        return (
            option.worth + line - _IN_THE_WAY * (option.run.end in ways_out) + chance.random() * temper.whim
        )

    for ship in order:
        options, promise = tactics.options(ship, guesses, temper, berths), promised.get(ship.name, {})
        options.sort(key=lambda option: -appeal(option, promise))
        if temper.neglect and chance.random() < temper.neglect:
            options.sort(key=lambda option: 0 if option.run.opening or option.closing else -option.run.steps)
        best = next(option for option in options if traffic.is_clear(option.run))
        traffic.book(best.run)
        ways_out.update(best.way_out)
        if temper.seamanlike:
            berths.add(best.run.end)
        if keeps_line:
            in_line.update(stations_beside(best.station))
        anchors = ", anchor" if temper.seamanlike and lets_go(tactics.view, ship, best) else ""
        yield f"{spoken(ship.name)}: {move_words(best.run.opening, best.run.steps, best.closing)}{anchors}"


def _wants_new_wind(tactics: Tactics) -> bool:
    """Whether the six faces of the die, on average, give a better wind than this."""
    if any(map(tactics.is_windbound, tactics.view.own)):
        return True
    winds = [(tactics.wind + shift) % 360 for shift in tactics.view.scenario.tables.wind_shifts]
    return sum(map(tactics.wind_worth, winds)) / len(winds) > tactics.wind_worth(tactics.wind) + _WORTH_A_ROLL
