"""What a battle is played for, in words and on the chart: its objectives (C10) and its par (C9)."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from rules.base.text import count, escape_markdown, listed
from rules.core.escape import escape_strips
from rules.core.landmarks import still_to_go, with_reached
from rules.core.par import above_par, margins, par_told, winner_on_par
from rules.core.scenario import Scenario
from rules.core.scene import Scene
from rules.core.terms import Objective
from rules.core.victory import Outcome, Standing, counting, shares_lost
from rules.core.view import AnyView
from rules.orders.intent import yards_spelled
from rules.play.battle import Battle
from rules.registry import ruleset_named

_EDGES = {"N": "north", "E": "east", "S": "south", "W": "west"}
_PARTS = {"survive": "must survive", "take": "the prize", "reach": "must get through"}


def _aim(objective: Objective) -> str:
    """Such as `get Earl Camden off by the south edge`."""
    needed, names = objective.needed, list(map(escape_markdown, objective.ships))
    ships = listed(names, "or" if needed == 1 else "and", most=4)
    if 1 < needed < len(names):
        ships = f"{needed} of {ships}"
    if objective.edge:
        return f"get {ships} off by the {_EDGES[objective.edge]} edge"
    if objective.place:
        at = (
            objective.place
            if isinstance(objective.place, str)
            else yards_spelled(*map(round, objective.place))
        )
        return f"bring {ships} to " + (
            f"{escape_markdown(objective.name)}, at {at}" if objective.name else at
        )
    return (
        f"keep {ships} fighting through turn {objective.until}"
        if objective.until
        else f"take or sink {ships}"
    )


def by_number(side: str, one: str, many: str) -> str:
    """Choose the words that agree with a side's name: Britain wins, but Allies win."""
    return many if side.endswith("s") and not side.endswith(("is", "ss", "us", "States")) else one


def _wins_if(side: str) -> str:
    return by_number(side, "wins if it can", "win if they can")


def stakes(scenario: Scenario) -> list[str]:
    """The lines of Markdown that everyone reads before the start."""
    objectives = [
        f"🎯 **{escape_markdown(side)}** {_wins_if(side)} {', or '.join(aims)}."
        for side in scenario.side_names
        if (aims := [_aim(one) for one in scenario.objectives if one.side == side])
    ]
    return [*_visibility(scenario), *objectives, *par_explained(scenario)]


def _visibility(scenario: Scenario) -> list[str]:
    if (visibility := scenario.visibility) is None:
        return []
    opening = "🌙 **By night.**" if visibility.kind == "night" else "🌫️ **In fog.**"
    changes = (f"{change.range:,} from turn {change.turn}" for change in visibility.changes)
    ranges = listed([count(visibility.range, scenario.unit), *changes], most=4)
    return [f"{opening} A ship is seen at {ranges}. `/rules C11` says more."]


def par_explained(scenario: Scenario) -> list[str]:
    if (par := scenario.par) is None:
        return []
    least = listed(f"{escape_markdown(side)} {harm:g}" for side, harm in par.harm.items() if harm)
    return [
        f"⚖️ **Par: {escape_markdown(par_told(par))}.** Win or lose, the side that does better wins on par.",
        "-# A margin is the enemy's losses less your own, out of 100, and a beaten side has lost all. "
        + (least and f"The least harm done that wins on par: {least}. ")
        + "`/rules par` says more.",
    ]


def side_briefing(scenario: Scenario, side: str) -> list[str]:
    """What this side alone is told."""
    told = next(one.briefing for one in scenario.sides if one.name == side)
    return [f"🔒 **For your side only.** {escape_markdown(told)}"] if told and told.strip() else []


def standing(view: AnyView) -> list[str]:
    """How a side stands, by what it knows."""
    side, ships = (
        view.side or "",
        with_reached(view, ruleset_named(view.scenario.rules).known_standings(view)),
    )
    lines = list(_objectives_now(view, ships))
    if par := view.scenario.par:
        # A side of which he has seen nothing has lost nothing that he knows of.
        lost = dict.fromkeys(view.scenario.side_names, 0.0) | shares_lost(ships)
        expected = par.margin[side]
        now = margins(Outcome(winner=None, reason="turn limit", lost=lost))[side]
        # A beaten side has lost everything, so the margin leaps when the battle is decided.
        beaten = tuple(other for other in lost if (other == side) == (expected < 0))
        then = margins(Outcome(winner=None, reason="turn limit", lost=lost, beaten=beaten))[side]
        ending = "beaten" if expected < 0 else "you win"
        lines.append(
            f"⚖️ Par {expected:+g}. Now {now:+.1f}, or {then:+.1f} if {ending}.".replace("-", "\N{MINUS SIGN}")
        )
    return lines


def _objectives_now(view: AnyView, ships: list[Standing]) -> Iterator[str]:
    scenario, side = view.scenario, view.side
    for objective in sorted(scenario.objectives, key=lambda one: one.side != side):
        ours, notes = objective.side == side, []
        if len(objective.ships) > 1 and (done := counting(objective, ships)):
            notes.append(f"{done} {'left' if objective.until else 'so far'}")
        bound = [ship for ship in scenario.ships_of(side) if ship in objective.ships and ship in view.own]
        if ours and objective.edge and bound:
            pursuit = ruleset_named(scenario.rules).pursuit(view)
            distances = dict.fromkeys(pursuit.to_go(ship, objective.edge) for ship in bound[:3])
            notes += [f"{listed(distances)} to go"] if all(distances) else []
        if ours and objective.place and bound and view.is_measured:
            far = dict.fromkeys(
                count(ceil(still_to_go(view, ship, objective)), scenario.unit) for ship in bound[:3]
            )
            notes.append(f"{listed(far)} to go")
        who = "You win if you" if ours else f"{escape_markdown(objective.side)} {_wins_if(objective.side)}"
        yield f"🎯 {who} {_aim(objective)}" + (f" ({'; '.join(notes)})." if notes else ".")


def result_on_par(scenario: Scenario, outcome: Outcome) -> str:
    """A line for the end of a battle, or "" if there is no par or it was not fought out."""
    par, made = scenario.par, margins(outcome)
    if par is None or not made:
        return ""
    above, winner = above_par(par, outcome), winner_on_par(par, outcome)
    side = winner or max(above, key=above.__getitem__)
    places = 1 if abs(above[side]) >= 0.1 else 3
    figures = f"{made[side]:+.{places}f}, against a par of {par.margin[side]:+g}".replace(
        "-", "\N{MINUS SIGN}"
    )
    if winner is None:
        why = "The sides are level" if not above[side] else "No side fought enough to earn it"
        return f"⚖️ **Nobody wins on par.** {why}."
    short = "" if above[side] == max(above.values()) else " No other side that fought enough did better."
    wins, its = by_number(side, "wins", "win"), by_number(side, "Its", "Their")
    return f"⚖️ **{escape_markdown(side)} {wins} on par.** {its} margin was {figures}.{short}"


def objectives_met(battle: Battle) -> list[str]:
    """Say how a battle was won on objectives."""
    ships, turn, outcome = battle.standings(), battle.state.turn - 1, battle.state.outcome
    return [
        f"🎯 {escape_markdown(one.side)} met its objective, to {_aim(one)}."
        for one in battle.scenario.objectives
        if outcome and outcome.reason == "objective" and one.is_met(counting(one, ships), turn)
    ]


def with_objectives(scenario: Scenario, scene: Scene, *, opening: bool = False) -> Scene:
    """A scene with each edge of escape shaded, and each ship's part noted under her name.

    Only the opening's frame is widened to hold those edges, since that makes the ships small.
    """
    if not scenario.objectives:
        return scene
    parts: dict[str, str] = {}
    for one in sorted(scenario.objectives, key=lambda one: one.goal == "take"):
        part = f"bound {one.edge}" if one.edge else _PARTS[one.goal]
        parts = dict.fromkeys(one.ships, part) | parts
    hulls = tuple(
        replace(hull, note=" · ".join(filter(None, (hull.note, parts[hull.name]))))
        if hull.name in parts and hull.fate == "fighting"
        else hull
        for hull in scene.hulls
    )
    sea = (-0.5, 0.5 - scene.grid[1], scene.grid[0] - 0.5, 0.5) if scene.grid else scene.edge
    # A scene by eye is cropped to its frame, and comes with its strips.
    strips = escape_strips(scenario, sea, 1 if scene.grid else None) if sea and not scene.centre else ()
    exits = dict.fromkeys((one.edge, one.side) for one in scenario.objectives if one.edge)
    ways = listed(f"the {_EDGES[edge]} edge" for edge, _ in exits if edge)
    middles = (
        ((w + e) / 2, (s + n) / 2) for (w, s), _, (e, n), _ in (one.corners for one in strips if opening)
    )
    return replace(
        scene,
        include=(*scene.include, *middles),
        hulls=hulls,
        areas=(*scene.areas, *strips),
        alt=scene.alt + (ways and f" The way of escape is by {ways}."),
    )
