"""The referee's corrections."""

from collections.abc import Mapping

from rules.base.errors import Refusal
from rules.base.text import escape_markdown, quote
from rules.core.entries import FARTHEST
from rules.core.mooring import set_free
from rules.core.ruleset import Adjustable
from rules.core.view import still_fighting
from rules.orders.clause import Cursor, clause_of
from rules.orders.names import names_of
from rules.orders.position import read_position
from rules.orders.words import words_of
from rules.sea.collisions import hull_at, overlapping
from rules.sea.compass import nearest_point
from rules.sea.geometry import whole
from rules.yardarm.mechanics.boarding import cast_off
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.movement import side_of_wind
from rules.yardarm.mechanics.opening import floated_off
from rules.yardarm.mechanics.rigging import aloft_of
from rules.yardarm.mechanics.turn import in_new_wind
from rules.yardarm.model.scenario import YardarmScenario
from rules.yardarm.model.ships import ShipState
from rules.yardarm.model.state import YardarmState
from rules.yardarm.model.vocabulary import STRENGTHS


def adjust(
    scenario: YardarmScenario, state: YardarmState, ship: str, what: Adjustable, to: str, /
) -> YardarmState:
    if what == "wind":
        return _wind(scenario, state, to)
    fighting = still_fighting(state.ships)
    if ship not in fighting:
        raise Refusal(f"{quote(ship)} is not in the fight. Name a ship that is.")
    changes: Mapping[str, object]
    if what == "grapnels":
        return _grapnels(scenario, state, fighting[ship], to)
    if what in ("grounding", "anchor"):
        freed = set_free(scenario, fighting[ship], what, to)
        if fighting[ship].is_aground and not freed.is_aground:
            freed = floated_off(scenario, freed, state.wind, fighting)
        return state.model_copy(update={"ships": tuple(freed if s.name == ship else s for s in state.ships)})
    if what == "rigging":
        changes = _aloft(scenario, fighting[ship], to)
    elif what == "broadside":
        changes = _loaded(to)
    elif what == "position":
        changes = _placed(scenario, fighting[ship], to)
    elif what == "heading":
        heading = _point(to)
        changes = {"heading": heading, "tacking": False, "falls_to": side_of_wind(heading, state.wind, 1)}
    else:
        changes = _damaged(scenario, fighting[ship], to)
    fighting[ship] = fighting[ship].model_copy(update=changes)
    poses = {name: each.pose for name, each in fighting.items()}
    # Ships at anchor may have swung foul of each other already.
    if foul := [
        pair
        for pair in overlapping(poses, scenario.sizes)
        if ship in pair and what in ("position", "heading")
    ]:
        first, second = map(escape_markdown, foul[0])
        raise Refusal(f"That would lay {first} and {second} on top of each other. Leave more room.")
    ships = (fighting.get(each.name, each) for each in state.ships)
    return state.model_copy(update={"ships": cast_off(ships, [ship] if what == "position" else [])})


def _wind(scenario: YardarmScenario, state: YardarmState, text: str) -> YardarmState:
    """Set its direction, or under `weather` its strength, or both."""
    parts = text.replace(",", " ").split()
    strengths = [part.lower() for part in parts if part.lower() in STRENGTHS]
    if len(strengths) != 1:
        return in_new_wind(scenario, state, _point(text))
    if not scenario.weather:
        raise Refusal("The wind has a strength only with the optional rule `weather`. Give its direction.")
    state = state.model_copy(update={"strength": strengths[0]})
    rest = " ".join(part for part in parts if part.lower() not in STRENGTHS)
    return in_new_wind(scenario, state, _point(rest)) if rest else state


def _aloft(scenario: YardarmScenario, ship: ShipState, text: str) -> dict[str, int]:
    """Set her high damage. Her Surrender Points rise or fall with the masts that it costs."""
    damage = _total(scenario, ship, text, "rigging")
    before, after = (
        aloft_of(scenario, ship.model_copy(update={"high_damage": d})) for d in (ship.high_damage, damage)
    )
    each = scenario.rigging.mast_points if scenario.rigging else 0
    return {
        "high_damage": damage,
        "points": max(0, ship.points + each * (after.masts_lost - before.masts_lost)),
    }


def _loaded(text: str) -> dict[str, bool]:
    if (words := words_of(text)) not in (("loaded",), ("fired",)):
        raise Refusal(f"{quote(text)} will not do. Say whether her first broadside is `loaded` or `fired`.")
    return {"fired": words == ("fired",)}


def _grapnels(scenario: YardarmScenario, state: YardarmState, ship: ShipState, text: str) -> YardarmState:
    """Cut her free, or make her fast to an enemy that lies alongside."""
    if words_of(text) in (("none",), ("free",)):
        return state.model_copy(update={"ships": cast_off(state.ships, [ship.name])})
    fighting, side_of = still_fighting(state.ships), scenario.side_of
    found = names_of([name for name in fighting if side_of[name] != side_of[ship.name]]).matching(
        words_of(text)
    )
    if len(found) != 1:
        raise Refusal(f"{quote(text)} is no one enemy of hers. Name the ship to grapple, or say `none`.")
    if "ashore" in (ship.hold, fighting[found[0]].hold):
        raise Refusal("A battery cannot be grappled.")
    foe, within = fighting[found[0]], scenario.boarding.within if scenario.boarding else 0
    own, hers = (hull_at(each.pose, scenario.sizes[each.name]) for each in (ship, foe))
    if own.gap(hers) > within:
        raise Refusal(f"They are more than {within} yards apart. First adjust a position.")
    for one, other in ((ship, foe), (foe, ship)):
        fast = tuple(sorted({*one.grappled, other.name}))
        fighting[one.name] = one.model_copy(update={"grappled": fast, "tacking": False})
    return state.model_copy(update={"ships": tuple(fighting.get(each.name, each) for each in state.ships)})


def _point(text: str) -> int:
    cursor = Cursor(clause_of(text))
    cursor.take("from")
    bearing = cursor.bearing()
    if bearing is None or cursor.rest:
        raise Refusal(f"{quote(text)} is no bearing. Give a point such as `SW`, or degrees such as `225`.")
    return nearest_point(bearing)


def _placed(scenario: YardarmScenario, ship: ShipState, text: str) -> dict[str, object]:
    at = read_position(text, longest_range=10_000)
    if at is None:
        raise Refusal(f"{quote(text)} is no position. Give yards east and north, such as `120, -40`.")
    east, north = at
    if max(abs(east), abs(north)) > FARTHEST or (scenario.sea and scenario.sea.room((east, north)) < 0):
        raise Refusal(f"{quote(text)} is off the sea. Give a place nearer the other ships.")
    place = whole(east), whole(north)
    if ship.hold == "ashore":
        if not scenario.coast.land.ground_at(place):
            raise Refusal(f"{quote(text)} is at sea. Give a battery a place on land.")
    elif ground := scenario.water_for(ship.name).ground_at(place):
        raise Refusal(f"{quote(text)} is on {escape_markdown(ground.told)}. Give a place where she floats.")
    return {"x": place[0], "y": place[1], "hold": "free" if ship.is_aground else ship.hold}


def _total(scenario: YardarmScenario, ship: ShipState, text: str, what: str) -> int:
    company, cursor = company_of(scenario.ratings[ship.name]), Cursor(clause_of(text))
    given = cursor.number()
    if (
        given is None
        or cursor.rest
        or "%" in text
        or not 0 <= whole(given * 100) < company.defense.hundredths
    ):
        raise Refusal(
            f"{quote(text)} will not do for {escape_markdown(ship.name)}'s {what}. Give her new total, "
            f"from 0 to less than her Defense Factor of {company.defense.factor:g}."
        )
    return whole(given * 100)


def _damaged(scenario: YardarmScenario, ship: ShipState, text: str) -> dict[str, int]:
    """Set her damage without dice. More brings only its casualties' points; less takes points off in step."""
    company, damage = company_of(scenario.ratings[ship.name]), _total(scenario, ship, text, "damage")
    masts = aloft_of(scenario, ship).masts_lost * scenario.rigging.mast_points if scenario.rigging else 0
    old, new = company.twentieths(ship.damage), company.twentieths(damage)
    changes = {
        "damage": damage,
        "points": ship.points + new - old if new >= old else masts + (ship.points - masts) * new // old,
    }
    return changes if new else changes | {"speed_lost": 0, "helm_lost": 0}
