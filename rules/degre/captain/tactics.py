"""How the computer weighs a move: the hits she may give and take, wherever the other ships may go."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from math import dist, sqrt
from typing import NamedTuple

from rules.degre.captain.exchange import ANY_KEEL, KEELS, Armament, Trades, keel_of, trades
from rules.degre.captain.retreat import Ambush, Retreat
from rules.degre.mechanics.routes import turns_onward, way_round
from rules.degre.mechanics.sailing import TURNS, Rig, Run, runs_open
from rules.degre.mechanics.shore import among, land_of
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import Square, ahead, bearing, distance, neighbours, squares_between
from rules.degre.model.ships import Ship
from rules.sea.geometry import Point
from rules.sea.neighbours import Neighbours
from rules.sea.wind import WINDS

_MOST_WATCHED = 4  # enemies that one ship reckons with, and friends that she keeps company with
_WARY = 0.4  # how much of her teamwork is left against a ship that lies in wait
_A_TURN = 3  # in squares: the cost of each turn that it takes to work round land
_REFUGE = 0.3  # in hits taken: the worth of lying on a shoal where a heavier enemy cannot follow
_SUPPORT = 4  # ships within this many squares of one can join her fight in a turn


class Temper(NamedTuple):
    """How a captain weighs things, all in hits given."""

    caution: float  # a hit taken
    teamwork: float  # how far she counts on friends to share the enemy's fire, from 0 to 1
    eagerness: float  # each square closed on her quarry
    company: float  # each square nearer the middle of her squadron
    foresight: float  # each square that she could sail next turn
    cunning: float  # in squares: how far she goes round to find a weak or lonely quarry
    station: float  # ending in line, besides its dice; at 0 she ignores the line altogether
    whim: float  # the most by which a move may be overrated, so that none can be foreseen
    seamanlike: bool  # whether she places her fleet, rolls the wind, minds masking and reads a passive enemy
    insight: float  # the share of turns in which she works out the enemy's moves
    wariness: float  # how much of next turn's fire she counts, if she could not get away from it
    neglect: float  # the share of turns in which she is left to stand on


class Guess(NamedTuple):
    """Where a ship may end her move."""

    at: Square
    chance: float
    keel: int = ANY_KEEL

    @property
    def likelier_than_not(self) -> bool:
        return self.chance > 0.5


Guesses = Mapping[str, Sequence[Guess]]  # for each ship, with any guess from her last move first


class Option(NamedTuple):
    worth: float
    run: Run
    closing: int
    station: tuple[Square, int]  # the square and heading that she ends on
    in_line: float  # how much more it is worth if that is in line
    way_out: tuple[Square, ...]  # the squares by which she would leave an ambush next turn


class _Foe(NamedTuple):
    """An enemy, as one ship reckons with her."""

    at: Square
    guesses: list[Guess]
    trades: dict[Square, list[Trades]]
    prize: float  # the worth of a hit on her
    dread: float  # the cost of a hit from her


@lru_cache(maxsize=64)  # without it a fleet's turn takes a third longer
def _freedom(wind: int, toward: int) -> dict[int, float]:
    """For each heading, the squares that her five courses offer on average; twice toward the enemy."""

    def squares(course: int) -> float:
        return Rig().allowance(course, wind) * (2 if (course - toward) % 360 in (0, 45, 315) else 1)

    return {heading: sum(squares(heading + turn) for turn in TURNS) / len(TURNS) for heading in WINDS}


class Tactics:
    def __init__(self, view: DeGreView, wind: int) -> None:
        self.view, self.wind, self.figures = view, wind, view.scenario.figures
        ships = view.fighting
        # A hit counts for more on a ship that has many guns and little hull left.
        self.tender = {name: sqrt(2 * (self.figures[name].dice + 0.1) / s.hull) for name, s in ships.items()}
        self._foes: dict[str, Neighbours] = {}
        self._friends: dict[str, Neighbours] = {}
        for side in {ship.side for ship in ships.values()}:
            self._foes[side] = neighbours({name: s.at for name, s in ships.items() if s.side != side})
            self._friends[side] = neighbours({name: s.at for name, s in ships.items() if s.side == side})
        self._range = len(view.scenario.tables.hits_on)
        self.runs = cache(self._runs)
        self.watched = cache(self._watched)
        self._beset = cache(self._assailants)
        self._escort = cache(self._escorts)
        self._middle = cache(self._middle_of)
        self.goal = cache(self._goal)
        self.way = cache(self._way)

    def _way(self, name: str, goal: Square) -> dict[Square, int]:
        ship, rig = self.view.known[name], self.view.rigs[name]
        return way_round(self.view.scenario, ship.at, goal, rig, self.wind, 2)

    def _runs(self, name: str) -> list[Run]:
        ship, size = self.view.known[name], self.view.scenario.sea.size
        return list(runs_open(ship, self.view.rigs[name], self.wind, size))

    def _watched(self, name: str) -> list[Ship]:
        """Her nearest enemies."""
        ship = self.view.known[name]
        return [self.view.known[foe] for foe in self._foes[ship.side].nearest(ship.at, _MOST_WATCHED)]

    def _assailants(self, name: str) -> int:
        ship = self.view.known[name]
        return min(max(len(self._foes[ship.side].within(ship.at, _SUPPORT)), 1), _MOST_WATCHED)

    def _escorts(self, name: str) -> int:
        ship = self.view.known[name]
        return len(self._friends[ship.side].within(ship.at, _SUPPORT))

    def options(
        self, ship: Ship, guesses: Guesses, temper: Temper, berths: Collection[Square] = ()
    ) -> list[Option]:
        """Every legal move that stays on the sea, and its worth if the enemy goes as guessed.

        `berths` are where friends have chosen to end, and will mask her fire.
        """
        squares, rig = self.squares(ship, guesses, temper, berths), self.view.rigs[ship.name]
        goal = self.goal(ship.name, temper.cunning)
        freedom, turns = _freedom(self.wind, bearing(ship.at, goal)), self.way(ship.name, goal)
        fleet, guns = self.view.scenario.fleet, self.figures[ship.name].dice
        # She and her consort both gain dice, and a broadside is as often half as full.
        heavier = 2 * fleet.line_dice / max(guns / (1 + (ship.name in self.view.crippled)), 1) if fleet else 0
        retreat = self._retreat(ship, guesses, temper, berths)
        options = []
        for run in self.runs(ship.name):
            end, keels, left = run.end, squares[run.end], turns.get(run.end)
            for closing in rig.closings(run.opening, run.steps):
                heading = (run.course + closing) % 360
                given, cost = keels[keel_of(heading)]
                trapped, way_out = retreat.best(end, heading) if retreat else (0, ())
                worth = given - cost - trapped + temper.foresight * freedom[heading]
                if left and turns_onward(turns, end, heading, rig, self.wind) >= left:
                    worth -= temper.eagerness * _A_TURN  # on that heading her next move would gain nothing
                options.append(
                    Option(worth, run, closing, (end, heading), given * heavier + temper.station, way_out)
                )
        return options

    def _retreat(
        self, ship: Ship, guesses: Guesses, temper: Temper, berths: Collection[Square]
    ) -> Retreat | None:
        """Her ways out from the enemies who are expected to lie still, if there are any."""
        scenario, dread = self.view.scenario, temper.wariness * temper.caution * self.tender[ship.name]
        needs = scenario.tables.hits_on[:1] + scenario.tables.hits_on
        ambushes = [
            Ambush(foe.at, [dread * self.figures[foe.name].dice * (7 - need) / 6 for need in needs])
            for foe in self.watched(ship.name)
            if dread and (guess := guesses[foe.name][0]).likelier_than_not and guess.at == foe.at
        ]
        return (
            Retreat(self.view.rigs[ship.name], self.wind, scenario.sea.size, ambushes, berths)
            if ambushes
            else None
        )

    def squares(
        self, ship: Ship, guesses: Guesses, temper: Temper, berths: Collection[Square]
    ) -> dict[Square, list[tuple[float, float]]]:
        """For each square that she can reach, and each keel: the hits that she gives, and all that it costs."""
        view, tables, rigs = self.view, self.view.scenario.tables, self.view.rigs
        reach = self._range + rigs[ship.name].fastest
        own = Armament(self.figures[ship.name].dice, ship.name in view.crippled)
        foes = [
            _Foe(
                foe.at,
                [guess for guess in guesses[foe.name] if distance(ship.at, guess.at) <= reach],
                trades(own, self._armament(foe.name), tables.hits_on, view.scenario.fleet),
                self.tender[foe.name],
                temper.caution
                * self.tender[ship.name]
                / self._beset(foe.name)
                ** (temper.teamwork * (_WARY if guesses[foe.name][0].likelier_than_not else 1)),
            )
            for foe in self.watched(ship.name)
            if distance(ship.at, foe.at) <= reach + rigs[foe.name].fastest
        ]
        near = [berth for berth in berths if distance(ship.at, berth) < reach]
        near += [guess.at for foe in foes for guess in foe.guesses[:1] if guess.likelier_than_not]
        if view.scenario.land:
            near += among(land_of(view.scenario), ship.at, ship.at, reach - 1)
        middle, goal = self._middle(ship.name), self.goal(ship.name, temper.cunning)
        turns = self.way(ship.name, goal) if ship.side == view.side else {}
        heavier = (foe for foe in self.watched(ship.name)[:1] if self.figures[foe.name].dice > own.guns)
        refuges = next((rigs[foe.name].dangers for foe in heavier if foes), ())
        squares = {}
        for end in dict.fromkeys(run.end for run in self.runs(ship.name)):
            astray = temper.eagerness * max(dist(end, goal), 2) + temper.company * max(dist(end, middle), 1.5)
            if turns:
                detour = turns.get(end, turns[ship.at] + 2) - turns[ship.at]
                # While she has land to work round, the straight way and her friends would only hold her on it.
                astray = astray / (1 + turns[ship.at]) + temper.eagerness * _A_TURN * detour
            if end in refuges:
                astray -= _REFUGE * temper.caution
            squares[end] = _exchange(end, foes, near, astray)
        return squares

    def _armament(self, name: str) -> Armament:
        return Armament(self.figures[name].dice, name in self.view.crippled, name in self.view.in_line)

    def _middle_of(self, name: str) -> Point:
        ship = self.view.known[name]
        squares = [
            self.view.known[one].at for one in self._friends[ship.side].nearest(ship.at, _MOST_WATCHED)
        ]
        return sum(at[0] for at in squares) / len(squares), sum(at[1] for at in squares) / len(squares)

    def _goal(self, name: str, cunning: float) -> Square:
        """The square that she makes for: her prey, chosen from the middle of her squadron so that all agree."""
        ship, middle = self.view.known[name], self._middle(name)

        def trouble(foe: Ship) -> float:
            return dist(middle, foe.at) + cunning * (self._escort(foe.name) - self.tender[foe.name])

        return min(self.watched(ship.name), key=trouble, default=ship).at

    def is_windbound(self, name: str) -> bool:
        """Whether this wind shuts her in, so that only another would let her get at the enemy."""
        ship, rig, foes = self.view.known[name], self.view.rigs[name], self.watched(name)
        if not (foes and rig.dangers) or self.way(name, foes[0].at):
            return False
        return bool(way_round(self.view.scenario, ship.at, foes[0].at, rig, (self.wind + 180) % 360, 2))

    def wind_worth(self, wind: int) -> float:
        """How much more freely the viewing side could sail in this wind than the enemy, ship for ship."""
        speeds: dict[bool, list[float]] = {True: [], False: []}
        for name, ship in self.view.fighting.items():
            for foe in self.watched(name)[:1]:
                freedom = _freedom(wind, bearing(ship.at, foe.at))[ship.heading]
                speeds[ship.side == self.view.side].append(freedom * self.figures[name].mobility)
        ours, theirs = (sum(speeds[own]) / max(len(speeds[own]), 1) for own in (True, False))
        return ours - theirs


def _exchange(at: Square, foes: list[_Foe], berths: list[Square], astray: float) -> list[tuple[float, float]]:
    """For each keel in that square: the hits given, and the cost of those taken and of being `astray`."""
    here, there = at
    masks = {(column - here, row - there) for column, row in berths} if foes else set()
    most, given, costs = [0.0] * 4, [0.0] * 4, [astray] * 4
    for foe in foes:
        north = north_east = east = south_east = 0j
        for (column, row), chance, keel in foe.guesses:
            to = column - here, row - there
            if to == (0, 0):  # one of them will stop short, alongside
                to = ahead(to, bearing(at, foe.at))
            if (trade := foe.trades.get(to)) and (not masks or masks.isdisjoint(squares_between(to))):
                one, two, three, four = trade[keel]
                north += chance * one
                north_east += chance * two
                east += chance * three
                south_east += chance * four
        for keel, traded in enumerate((north, north_east, east, south_east)):
            if traded:
                hits = traded.real * foe.prize
                given[keel] += hits
                costs[keel] += traded.imag * foe.dread
                if hits > most[keel]:
                    most[keel] = hits
    # Each side of her has one target, so a second enemy under her guns adds less than the first.
    return [((most[keel] + given[keel]) / 2, costs[keel]) for keel in KEELS]
