"""Where the computer expects the enemy's ships to end their moves."""

from collections import Counter
from collections.abc import Sequence
from math import exp

from rules.degre.captain.exchange import keel_of
from rules.degre.captain.tactics import Guess, Guesses, Tactics, Temper
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.events import Sailed
from rules.degre.model.grid import bearing, distance
from rules.degre.model.ships import Ship
from rules.sea.compass import swing

_MOST_GUESSES = 14  # squares at which each ship is expected
_DOUBT = 2.2  # in hits: how much worse a move the enemy is still quite likely to make
_HABIT = 0.15  # the chance that a ship repeats her last move
_ROTE = 0.6  # and the same, in a fleet that sails by rote
_PAUSE = 0.3  # the chance that one which lay still does so again
_INERTIA = 0.9  # and the same, if most of her fleet lay still or she cannot move


def _last_moves(view: DeGreView) -> list[Sailed]:
    return [move for move in view.happened(Sailed) if move.ship in view.enemies.places]


def is_camped(view: DeGreView) -> bool:
    """Whether most of the enemy's ships lay still last turn."""
    moves = _last_moves(view)
    return 2 * sum(move.start == move.end for move in moves) > len(moves)


def sails_by_rote(view: DeGreView) -> bool:
    """Whether none of the enemy's ships made a closing turn, as one who thinks of his broadsides would."""
    moves = _last_moves(view)
    return bool(moves) and not any(move.closing for move in moves)


def holding_on(tactics: Tactics, foes: Sequence[Ship]) -> Guesses:
    """Each keeps her course, at full sail."""
    return {
        foe.name: [Guess([run for run in tactics.runs(foe.name) if not run.opening][-1].end, 1)]
        for foe in foes
    }


def worked_out(tactics: Tactics, foes: Sequence[Ship], temper: Temper) -> Guesses:
    """Each does what a captain of that temper might, or what she did last turn."""
    their_foes = {ship.name for foe in foes for ship in tactics.watched(foe.name)}
    as_they_see_it = {name: anywhere(tactics, name) for name in their_foes}
    moves = {move.ship: move for move in _last_moves(tactics.view)}
    stays = _INERTIA if is_camped(tactics.view) else _PAUSE
    repeats = _ROTE if sails_by_rote(tactics.view) else _HABIT
    guesses = {}
    for foe in foes:
        habit = _as_before(tactics, foe, moves[foe.name], stays, repeats) if foe.name in moves else []
        rest = 1 - sum(guess.chance for guess in habit)
        guesses[foe.name] = habit + _likely(tactics, foe, as_they_see_it, temper, rest)
    return guesses


def anywhere(tactics: Tactics, name: str) -> list[Guess]:
    """Any run that is open to her, each as likely as another."""
    runs = tactics.runs(name)
    runs = runs[:: 1 + len({run.end for run in runs}) // (_MOST_GUESSES + 1)]
    return [Guess(end, ways / len(runs)) for end, ways in Counter(run.end for run in runs).items()]


def _likely(tactics: Tactics, ship: Ship, guesses: Guesses, temper: Temper, chance: float) -> list[Guess]:
    """Share out so much chance among her best squares."""
    squares = tactics.squares(ship, guesses, temper, ())
    worths = {end: [given - cost for given, cost in keels] for end, keels in squares.items()}
    best = max(map(max, worths.values()))
    weights = {end: sum(exp((one - best) / _DOUBT) for one in keels) for end, keels in worths.items()}
    ends = sorted(weights, key=lambda end: -weights[end])[:_MOST_GUESSES]
    total = sum(weights[end] for end in ends)
    return [Guess(end, chance * weights[end] / total) for end in ends]


def _as_before(tactics: Tactics, ship: Ship, last: Sailed, stays: float, repeats: float) -> list[Guess]:
    """Where she ends if she can repeat her last move. One that lies still turns her guns on the nearest enemy."""
    rig, steps = tactics.view.rigs[ship.name], distance(last.start, last.end)
    if not steps:
        toward = bearing(
            ship.at, min((foe.at for foe in tactics.watched(ship.name)), key=lambda at: distance(ship.at, at))
        )
        beam_on = min(rig.closings(0, 0), key=lambda turn: abs(abs(swing(ship.heading + turn, toward)) - 90))
        return [Guess(ship.at, _INERTIA if ship.is_held else stays, keel_of(ship.heading + beam_on))]
    most = rig.fastest if steps == last.allowed else steps
    runs = [run for run in tactics.runs(ship.name) if run.opening == last.opening and run.steps <= most]
    return [Guess(run.end, repeats, keel_of(run.course + last.closing)) for run in runs[-1:]]
