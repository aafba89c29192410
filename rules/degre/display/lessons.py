"""What a newcomer is taught, one thing in each of the first turns."""

from collections.abc import Sequence

from rules.base.text import count
from rules.core.ruleset import PLACING
from rules.degre.mechanics.fleet import rig_of
from rules.degre.mechanics.view import DeGreView
from rules.degre.orders.phrases import fleet_told, hits_on_told
from rules.sea.compass import roughly


def lesson(view: DeGreView, ships: Sequence[str], /) -> str:
    name = next((name for name in ships if name in view.own), None)
    taught = view.turn - (PLACING if view.scenario.zones else 1)
    return _COURSE[taught](view, name) if name and taught < len(_COURSE) else ""


def _winning(view: DeGreView, name: str) -> str:
    return (
        "**How to win.** Each hit takes a point of hull, and a ship with none left strikes, which is to "
        "surrender. Make every enemy strike. You steer, and your guns fire by themselves when all have moved."
    )


def _wind(view: DeGreView, name: str) -> str:
    wind, (beat, reach, run) = view.waters.wind or 0, rig_of(view.scenario, name, view.own[name].hull).speeds
    return (
        f"**The wind.** You cannot sail {roughly(wind)}, into it. You make {count(beat, 'square')} slanting "
        f"towards it, {reach} across it and {run} away from it. You may turn before the run and after it."
    )


def _arcs(view: DeGreView, name: str) -> str:
    return (
        "**Your guns point sideways,** to port (left) and starboard (right). All fire at a ship square to one "
        "side, half at one on a diagonal, and none ahead or astern. Guess where she will end, and turn to suit."
    )


def _range(view: DeGreView, name: str) -> str:
    return f"**Range.** {hits_on_told(view)} Any ship in between blocks the shot."


def _rolling(view: DeGreView, name: str) -> str:
    return (
        "**Changing the wind.** If it suits the enemy better than you, order `roll wind`. A die is thrown "
        "as the turn ends, and the new wind blows for both of you."
    )


def _line(view: DeGreView, name: str) -> str:
    return "".join(f"**Keep the line.** {rules}" for rules in fleet_told(view))


_COURSE = (_winning, _wind, _arcs, _range, _rolling, _line)
