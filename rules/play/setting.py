"""A battle as anyone may see it before it starts: the opening position, and each side's strength."""

from dataclasses import replace

from rules.base.text import listed
from rules.core.scenario import Scenario
from rules.core.scene import Scene
from rules.play.battle import Battle
from rules.play.pictures import dressed
from rules.sea.compass import read_point


class _MiddleFaces:
    """Dice that vary nothing, so that every ship stays at her listed place."""

    def roll(self, sides: int, ship: str, purpose: str, *, hidden: bool = False) -> int:
        return (sides + 1) // 2


def _rehearsal(scenario: Scenario) -> Battle:
    return Battle.start(scenario, _MiddleFaces())


def strengths(scenario: Scenario) -> dict[str, int]:
    """Each side's total of what its losses are scored in."""
    ships = _rehearsal(scenario).standings()
    return {side: round(sum(s.strength for s in ships if s.side == side)) for side in scenario.side_names}


def _is_wind_given(scenario: Scenario) -> bool:
    wind = getattr(scenario, "wind", None)
    return wind is None or read_point(wind.source) is not None


def authors_scene(scenario: Scenario) -> Scene:
    """Draw the opening for whoever has the file, and so with the ships that night or fog would hide."""
    return opening_scene(scenario.taken_from(scenario, visibility=None))


def opening_scene(scenario: Scenario) -> Scene:
    """The channel's first chart, less a wind that is still to be rolled or drawn."""
    battle = _rehearsal(scenario)
    if scenario.visibility:  # with no logs the channel sees no ship, however near each other they are listed
        view = Battle(scenario, battle.state.model_copy(update={"logs": {}, "events": ()})).view()
        scene = dressed(battle.ruleset.chart(view), view, opening=True)
        return replace(
            scene,
            rose=scene.rose if _is_wind_given(scenario) else None,
            subtitle="Where the ships start is secret",
        )
    scene = dressed(battle.ruleset.chart(battle.view()), battle.view(), opening=True)
    if battle.ruleset.hides_state:
        return replace(scene, subtitle="The ships as listed")
    if scene.rose is None or _is_wind_given(scenario):
        return scene
    subtitle = "The opening · the wind is found at the start"
    if any(getattr(ship, "heading", 0) is None for side in scenario.sides for ship in side.ships):
        subtitle = "The opening · wind and headings are found at the start"
    fleets = (f"{side}: {listed(scenario.ships_of(side))}." for side in scenario.side_names)
    hulls = tuple(replace(hull, note="") for hull in scene.hulls)
    return replace(scene, rose=None, hulls=hulls, subtitle=subtitle, alt=" ".join((f"{subtitle}.", *fleets)))
