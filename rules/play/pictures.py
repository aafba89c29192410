"""The scenes that players are sent, in any game: a chart of the last turn, a plot of the next, and a zoom."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from math import dist

from rules.base.text import listed
from rules.core.coastline import with_coast
from rules.core.darkness import darkened
from rules.core.scenario import Scenario
from rules.core.scene import Scene
from rules.core.view import AnyView
from rules.orders.order import Order
from rules.play.battle import Battle
from rules.play.stakes import with_objectives

_MOST_SPLASHES = 60  # more would bury the plot


def is_by_eye(scenario: Scenario) -> bool:
    """Say whether ranges are judged from the pictures, which must then be drawn just as the game gives them."""
    return bool(getattr(scenario, "by_eye", False))


def dressed(scene: Scene, view: AnyView, *, opening: bool = False) -> Scene:
    """Add to a game's own scene what is drawn alike in every game."""
    return with_objectives(
        view.scenario, darkened(with_coast(scene, view, whole=opening), view), opening=opening
    )


def chart(battle: Battle) -> Scene:
    """Show the last turn as the channel knows it."""
    return dressed(battle.ruleset.chart(battle.view()), battle.view())


def plot(battle: Battle, side: str, orders: Sequence[Order], ships: Sequence[str] = ()) -> Scene:
    """Show a captain the coming turn with his side's orders, over what the last turn did."""
    view = battle.view(side)
    scene = dressed(battle.ruleset.preview(view, orders, ships), view)
    if view.turn <= 1 or is_by_eye(battle.scenario):  # by eye a plot has his own last splashes already
        return scene
    last, own = battle.ruleset.chart(view), battle.scenario.side_names.index(side)
    has_wakes = any(track.style == "sailed" for track in scene.tracks)
    splashes = [mark for mark in last.marks if mark.style == "splash" and mark.side == own]
    past = Scene(
        last.subtitle,
        "",
        tracks=() if has_wakes else tuple(track for track in last.tracks if track.style == "sailed"),
        shots=last.shots,
        marks=(
            *(splashes if len(splashes) <= _MOST_SPLASHES else ()),
            *(mark for mark in last.marks if mark.style == "hit"),
        ),
    )
    return replace(scene, past=past)


def recollection(battle: Battle, side: str, ships: Sequence[str]) -> Scene:
    """Show the last turn as a side knew it when the turn was over."""
    view = battle.view(side)
    if not battle.ruleset.hides_state:
        scene = dressed(battle.ruleset.chart(view), view)
        return replace(scene, hulls=tuple(replace(hull, yours=hull.name in ships) for hull in scene.hulls))
    # Where ships move in secret, only a side's plot has what its lookouts saw.
    return plot(battle, side, [], ships) if view.own and not view.outcome else chart(battle)


def over_a_run(scene: Scene, course: Sequence[Battle], side: str | None) -> Scene:
    """Add to the picture of a run's last move the wakes of the others, and faintly their fire (C16)."""
    if len(course) == 1 or is_by_eye(course[0].scenario):  # by eye each picture has a frame of its own
        return scene
    earlier = [battle.ruleset.chart(battle.view(side)) for battle in course[:-1]]
    wakes = tuple(track for one in earlier for track in one.tracks if track.style == "sailed")
    past = scene.past or Scene("", "")
    last = course[-1].state.turn - 1
    turns = f"Turns {last - len(earlier)} to {last}"
    return replace(
        scene,
        subtitle=scene.subtitle.replace(f"Turn {last}", turns),
        alt=f"{turns}, with every wake. {scene.alt}",
        tracks=(*wakes, *scene.tracks),
        past=replace(past, shots=(*(shot for one in earlier for shot in one.shots), *past.shots)),
        legend=(*scene.legend, ("shot past", "earlier fire")),
    )


def revealed(battle: Battle) -> Scene:
    """Show a turn of a finished game with nothing hidden, and at night or in fog what each side believed."""
    scenario = battle.scenario
    truth = with_objectives(scenario, battle.ruleset.reveal(scenario, battle.state))
    truth = with_coast(truth, battle.view(), ships=battle.state.ships)
    if scenario.visibility is None:
        return truth
    return replace(truth, beliefs=tuple(_belief(truth, battle.view(side)) for side in scenario.side_names))


def _belief(truth: Scene, view: AnyView) -> Scene:
    """Show the ships that a side knew of where it took them to be, over the outlines of those that it did not."""
    ships = [replace(hull, damage=0, pips=0) for hull in truth.hulls if hull.name and hull.look != "ghost"]
    missed = [replace(hull, fate="unseen") for hull in ships if view.known[hull.name].fate == "unseen"]
    known = [
        replace(hull, at=view.charted(hull.name)) if hull.name in view.fighting else hull
        for hull in ships
        if view.known[hull.name].fate != "unseen"
    ]
    enemies = sum(hull.fate == "fighting" and hull.name not in view.own for hull in ships)
    seen = len(view.enemies.places)
    told = f"sees {seen} of {enemies}" if seen else "sees no enemy"
    scene = darkened(replace(truth, hulls=tuple(known), tracks=(), shots=(), marks=(), areas=()), view)
    return replace(
        scene,
        title=view.side or "",
        subtitle=told if view.own else "has no ship in the fight",
        hulls=(*missed, *scene.hulls),
        rose=None,
        notice="",
    )


def zoomed(scene: Scene, ships: Collection[str]) -> Scene:
    """Close the frame on these ships, their wakes and their planned courses. Whatever is near them still shows."""
    hulls = [hull for hull in scene.hulls if hull.name in ships]
    if not hulls:
        return scene
    ends = {"planned": 0, "sailed": -1}  # the end of each kind of track at which its ship lies
    courses = (
        track.points
        for track in (*scene.tracks, *(scene.past.tracks if scene.past else ()))
        if track.style in ends
        and any(dist(track.points[ends[track.style]], hull.at) <= hull.beam for hull in hulls)
    )
    places = [*(hull.at for hull in hulls), *(point for course in courses for point in course)]
    room = 0 if scene.grid else max(hull.length for hull in scene.hulls) / 2
    return replace(
        scene,
        focus=tuple((x + way * room, y + way * room) for x, y in places for way in (-1, 1)),
        close_ups=(),
        alt=f"A closer picture of {listed((hull.name for hull in hulls), most=6)}. {scene.alt}",
    )
