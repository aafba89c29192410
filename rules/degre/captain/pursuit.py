"""Sailing for an objective: `Pursuit` for this game."""

from collections.abc import Callable
from itertools import product
from math import dist

from rules.core.pursuit import OUTWARD, Pursuit, progress
from rules.degre.captain.choice import TEMPERS
from rules.degre.captain.guessing import anywhere
from rules.degre.captain.tactics import Guess, Option, Tactics
from rules.degre.mechanics.plotting import escapes_by
from rules.degre.mechanics.routes import turns_to
from rules.degre.mechanics.sailing import TURNS, Run, run_of
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.grid import Square, ahead, centre, on_sea
from rules.degre.model.orders import move_words

_RUNNING = TEMPERS["hard"]._replace(eagerness=0, foresight=0)
_HUNTING = _RUNNING._replace(caution=0.3, company=0)
_KEENNESS = 0.5  # in hits: the cost of each square from her place ahead of a runner
_LEAD = 2  # squares
_PRESSING = 3.0
_HASTE = 0.8  # in hits: the worth of each square gained


class DeGrePursuit(Pursuit[DeGreView]):
    unit = "square"

    def __init__(self, view: DeGreView) -> None:
        super().__init__(view)
        self._taken = {ship.at for ship in view.fighting.values()}

    def gunshot(self, ship: str, /) -> float:
        return len(self.view.scenario.tables.hits_on)

    def make_for(self, ship: str, edge: str, /) -> str:
        view, wind = self.view, self.view.waters.wind
        if wind is None or view.own[ship].is_held:
            return ""
        own, rig, tactics = view.own[ship], view.rigs[ship], Tactics(view, wind)
        for opening in TURNS:
            run = run_of(own, opening, rig.allowance((own.heading + opening) % 360, wind))
            afloat = rig.afloat_for(run.start, run.course, run.steps) == run.steps
            leaves = afloat and not on_sea(run.end, view.scenario.sea.size)
            if leaves and escapes_by(view.scenario, ship, run.start, run.course) and self._is_clear(run):
                return move_words(opening, run.steps, 0)

        turns = _turns_to_edge(view, ship, edge, wind)

        def promise(option: Option) -> float:
            if own.at in turns:
                return option.worth - _HASTE * rig.fastest * turns.get(option.run.end, turns[own.at] + 2)
            # She may turn again as her next move opens, so she counts the best of the courses then open.
            end, courses = option.run.end, [(option.station[1] + turn) % 360 for turn in TURNS]
            then = max(_towards(ahead(end, course, rig.allowance(course, wind)), edge) for course in courses)
            return option.worth + _HASTE * (_towards(end, edge) + then) / 2

        guesses = {foe.name: anywhere(tactics, foe.name) for foe in tactics.watched(ship)}
        return self._best(tactics.options(own, guesses, _RUNNING), promise)

    def head_off(self, ship: str, runner: str, edge: str, /) -> str:
        """Lay her broadside where the enemy will be if he presses on, and keep abreast of him."""
        view, wind = self.view, self.view.waters.wind
        if wind is None or view.own[ship].is_held:
            return ""
        tactics = Tactics(view, wind)
        foes = {runner, *(foe.name for foe in tactics.watched(ship))}
        guesses = {
            foe: _pressing_on(anywhere(tactics, foe), edge if view.scenario.exits(foe) else None)
            for foe in foes
        }
        bound = guesses[runner][0].at
        onward = ahead(bound, OUTWARD[edge], _LEAD)
        options = tactics.options(view.own[ship], guesses, _HUNTING)
        turns = tactics.way(ship, bound)

        def astray(end: Square) -> float:
            return dist(end, onward) + view.rigs[ship].fastest * turns.get(end, len(turns))

        return self._best(options, lambda option: option.worth - _KEENNESS * astray(option.run.end))

    def _best(self, options: list[Option], promise: Callable[[Option], float]) -> str:
        best = max((option for option in options if self._is_clear(option.run)), key=promise)
        self._taken = self._taken - {best.run.start} | {best.run.end}
        return move_words(best.run.opening, best.run.steps, best.closing)

    def _is_clear(self, run: Run) -> bool:
        return self._taken.isdisjoint(ahead(run.start, run.course, step + 1) for step in range(run.steps))


def _turns_to_edge(view: DeGreView, ship: str, edge: str, wind: int) -> dict[Square, int]:
    """Count the turns round any land to her edge. On open water it is empty."""
    rig, size = view.rigs[ship], view.scenario.sea.size
    if not rig.dangers:
        return {}
    afloat = set(product(range(size[0]), range(size[1]))) - rig.dangers
    exits = [square for square in afloat if not on_sea(ahead(square, OUTWARD[edge]), size)]
    return turns_to(exits, view.place(ship), rig, wind, size)


def _towards(square: Square, edge: str) -> float:
    return progress(centre(square), edge)


def _pressing_on(guesses: list[Guess], edge: str | None) -> list[Guess]:
    """The likeliest first, when each square gained towards her edge makes a move the likelier."""
    odds = [_PRESSING ** _towards(guess.at, edge) if edge else 1 for guess in guesses]
    weighed = (guess._replace(chance=odd / sum(odds)) for guess, odd in zip(guesses, odds, strict=True))
    return sorted(weighed, key=lambda guess: -guess.chance)
