"""What a newcomer is taught: one thing in each of the first turns, and torpedoes when they first matter."""

from collections.abc import Sequence
from itertools import islice

from rules.base.text import code
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import Launch
from rules.pratt.orders.ladders import likely_targets, suggested
from rules.pratt.orders.phrases import range_lesson


def lesson(view: PrattView, ships: Sequence[str], /) -> str:
    name = next((name for name in ships if name in view.own), None)
    if name is None or not view.reports.names:
        return ""
    if view.scenario.lights and any(report.found == view.turn for report in view.unidentified.values()):
        return (
            "**Lights.** The range of a contact is twice as doubtful. `star shell at` her, or `searchlight on` her, "
            "identifies her for the next turn's fire, but gives you away. Torpedoes give nothing away."
        )
    if view.turn > 1 and _first_torpedoes(view):
        return (
            "**Torpedoes** run straight for several turns, and one hit can cripple a ship. Turn off their "
            "tracks, or head along them so that they pass either side of you."
        )
    options = (_OPTIONS[option] for option in view.scenario.options if option in _OPTIONS)
    if view.turn <= len(_COURSE):
        return _COURSE[view.turn - 1](view, name)
    return next(islice(options, view.turn - len(_COURSE) - 1, None), "")


def _first_torpedoes(view: PrattView) -> bool:
    """Tell whether all that the enemy has ever launched were launched last turn."""
    fresh = sum(launch.torpedoes for launch in view.happened(Launch) if launch.ship in view.enemy_names)
    return 0 < fresh == sum(view.known[name].launched for name in view.enemy_names)


def _winning(view: PrattView, name: str) -> str:
    told = "**How to win.** Sink the enemy: a ship goes down at 100% damage. No die decides a hit. You guess the range"
    if not view.guns(name, "main"):
        return f"{told}, and the shells fall there."
    target = likely_targets(view, name)[0]
    order = code(suggested(view, name, target, width="wide").spelled)
    if view.by_eye:
        return f"{told}: count how many of your own ship would reach her. Put your own figures in {order}."
    return f"{told} in yards, and the shells fall there. Several guesses cover more water: {order}."


def _range(view: PrattView, name: str) -> str:
    return range_lesson(view)


def _dodging(view: PrattView, name: str) -> str:
    return (
        "**Dodge.** You fire first, and then move. You are easiest to hit if you keep your course "
        "and speed, so change them: `port 40` turns 40° left, and `starboard 40` right."
    )


def _arcs(view: PrattView, name: str) -> str:
    return (
        f"**Keep her to one side.** Within {view.scenario.tables.salvo.blind_arc}° of dead ahead or astern, only "
        "the turrets at that end can fire. End on, you also lie under more of her shells."
    )


def _damage(view: PrattView, name: str) -> str:
    return (
        "**Damage tells.** A ship that is 25% damaged has lost a quarter of her guns and her speed. A slow ship "
        "cannot dodge far, so keep firing at the one that you have hurt."
    )


_COURSE = (_winning, _range, _dodging, _arcs, _damage)
_OPTIONS = {
    "smoke": "**Smoke.** `make smoke` and turn away to hide, or steam between the enemy and a friend. It blinds both.",
    "aircraft": "**Aircraft.** `launch aircraft` sharpens your range on one enemy for some turns, and sees over smoke.",
    "magazines": "**Magazines.** A pierced turret may blow a ship up, and turrets are hit most when she is end-on.",
}
