"""The gunnery drill: ten ranges to judge, on the picture and with the guns of a battle by eye (P15)."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import median

from rules.base.errors import Refusal
from rules.base.text import count, quote
from rules.core.drill import DrillPage
from rules.core.scene import Scene
from rules.orders.clause import YARDS
from rules.orders.words import is_number, words_of
from rules.pratt.display.cropping import cropped
from rules.pratt.display.debrief import error, grade, lean, way_out
from rules.pratt.display.drawing import blank, floor_span, hull, model_lengths, splashes
from rules.pratt.display.fall_of_shot import hits_in
from rules.pratt.mechanics.gunnery import Floor
from rules.pratt.mechanics.laying import Arrow
from rules.pratt.model.afloat import Position, Ship, ShipState
from rules.pratt.model.events import Shoot
from rules.pratt.model.orders import SHORTEST_BARE_ESTIMATE
from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.vocabulary import rounded
from rules.sea.geometry import advance, whole

RANGES = 10
_NEAREST, _FARTHEST = 0.25, 0.85  # of her guns' longest range
_NEXT_BEARING = 25, 45  # degrees from the last target: clear of its splashes, but on one picture with them


def drill(scenario: PrattScenario, seed: int, estimates: Sequence[int], /) -> DrillPage:
    """Show the last splashes and the next target. The scenario's first ship fires on its second."""
    firer, target = scenario.entries
    layouts = _layouts(scenario, Random(seed))
    shoots = [_shoot(scenario, layout, yards) for layout, yards in zip(layouts, estimates, strict=False)]
    scene, lines = _scene(scenario, layouts, shoots), [_told(shoot) for shoot in shoots]
    if len(shoots) == RANGES:
        errors = [error(shoot) for shoot in shoots]
        usual = median(map(abs, errors))
        summary = f"**{grade(usual)}.** You were typically out by **{usual:.1%}**.{lean(errors)}"
        return DrillPage("Gunnery drill", [*lines, summary], scene, usual)
    ask = f"How far is {target}? {firer} is drawn **{model_lengths(scenario)[firer]:,} yd** long."
    how = "Count how many of her would reach from middle to middle. You are on your honour not to measure."
    heading = f"Gunnery drill: range {len(shoots) + 1} of {RANGES}"
    return DrillPage(heading, [*lines[-1:], ask] if shoots else [ask, how], scene, None)


def drill_estimate(scenario: PrattScenario, text: str, /) -> int:
    words = [word for word in words_of(text) if word not in YARDS]
    if len(words) not in (1, 2) or not is_number(words[0]) or words[1:] not in ([], ["k"]):
        raise Refusal(f"{quote(text)} is not a range. Give one figure in yards, such as `9500` or `9.5k`.")
    yards, reach = float(words[0]) * (1000 if words[1:] else 1), _reach(scenario)
    if not SHORTEST_BARE_ESTIMATE <= yards <= reach:
        raise Refusal(f"{quote(text)}: give a range from {SHORTEST_BARE_ESTIMATE} to {reach:,} yards.")
    return whole(yards)


def _reach(scenario: PrattScenario) -> int:
    return next(iter(scenario.warships.values())).reach


def _layouts(scenario: PrattScenario, chance: Random) -> list[dict[str, Position]]:
    """Place the ships for each range. There is one from each tenth of the span, so that drills compare fairly."""
    (firer, target), bearing, layouts = scenario.entries, chance.uniform(0, 360), []
    for tenth in chance.sample(range(RANGES), RANGES):
        yards = _reach(scenario) * (_NEAREST + (_FARTHEST - _NEAREST) * (tenth + chance.random()) / RANGES)
        bearing += chance.uniform(*_NEXT_BEARING)
        hers = Position.of(advance((0, 0), bearing, yards), bearing + chance.uniform(50, 130), 0)
        layouts.append({firer: Position.of((0, 0), bearing + 90, 0), target: hers})
    return layouts


def _shoot(scenario: PrattScenario, layout: dict[str, Position], yards: int) -> Shoot:
    firer, target = layout
    ships = {name: ShipState(name=name, reckoning=position) for name, position in layout.items()}
    arrow = Arrow(target, 0, (yards,), scenario.tables.salvo.step, estimated=True)
    shoot = Floor(scenario, ships, layout, 1).shoot(ships[firer], "main", arrow)
    assert isinstance(shoot, Shoot)
    return shoot


def _told(shoot: Shoot) -> str:
    told = f"{shoot.estimates[0]:,} for {rounded(shoot.range):,}, {way_out(error(shoot))}"
    return f"{told}, **{count(hits_in(shoot), 'hit')}**." if shoot.hits else f"{told}."


def _scene(scenario: PrattScenario, layouts: Sequence[dict[str, Position]], shoots: Sequence[Shoot]) -> Scene:
    (firer, target), lengths = scenario.entries, model_lengths(scenario)
    now, last = layouts[min(len(shoots), RANGES - 1)], layouts[len(shoots) - 1]
    hulls = [hull(scenario, Ship(name=name), position) for name, position in now.items()]
    if 0 < len(shoots) < RANGES:
        hulls.append(hull(scenario, Ship(name=target), last[target], "ghost"))
    alt = f"{firer} and her target, on a sea with no scale. Any splashes are from your last estimate."
    scene = replace(
        blank(scenario, "Gunnery drill", f"{firer} is drawn {lengths[firer]:,} yd long", alt),
        hulls=tuple(replace(one, length=lengths[one.name or target]) for one in hulls),
        marks=tuple(splashes(scenario, last, shoots[-1])) if shoots else (),
        legend=(("hull ghost", "your last target"),),
    )
    places, span = [one.at for one in hulls] + [mark.at for mark in scene.marks], floor_span(scenario)
    west, south = ((min(axis) + max(axis) - span) / 2 for axis in zip(*places, strict=True))
    return cropped(scene, (west, south), span)
