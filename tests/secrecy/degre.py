"""De Gre's secrets at night: ways to change what a side may not know of other ships."""

from rules.degre.model.events import Arrived, Broadside, NoShot, Sailed
from rules.play.battle import Battle
from rules.sea.wind import WINDS


def _hidden(battle, side):
    """The other ships that it has not identified, and the names of those that it holds as contacts."""
    log = battle.state.logs[side or ""]
    held = {name: one for name, one in log.held(battle.state.turn).items() if side or one.identified}
    ships = [s for s in battle.state.ships if s.side != side]
    return [s for s in ships if not (s.name in held and held[s.name].identified)], set(held)


def _with(battle, changes, **more):
    ships = tuple(ship.model_copy(update=changes.get(ship.name, {})) for ship in battle.state.ships)
    return Battle(battle.scenario, battle.state.model_copy(update={"ships": ships, **more}))


def where_unseen_ships_are_and_whether_afloat(battle, side, chance):
    ships, held = _hidden(battle, side)
    first = {side.name: side.ships[0].name for side in battle.scenario.sides}
    changes = {
        ship.name: {
            "at": tuple(map(chance.randrange, battle.scenario.sea.size)),
            "fate": chance.choice(["fighting", "struck", "expected"])
            if ship.name != first[ship.side]
            else ship.fate,
        }
        for ship in ships
        if ship.name not in held
    }
    return _with(battle, changes)


def headings_and_hulls_of_ships_not_identified(battle, side, chance):
    ships, _ = _hidden(battle, side)
    return _with(battle, {s.name: {"heading": chance.choice(WINDS), "hull": 1, "speed": 1} for s in ships})


def how_other_sides_sailed_and_threw(battle, side, chance):
    def changed(event):
        match event:
            case Sailed() if battle.scenario.side_of[event.ship] != side:
                return event.model_copy(update={"opening": 45, "allowed": 9, "leader": event.ship})
            case Broadside() if battle.scenario.side_of[event.ship] != side:
                return event.model_copy(update={"dice": (*event.dice, 1), "in_line": True, "range": 9})
        return event

    other = next(ship for ship in battle.state.ships if ship.side != side)
    more = Arrived(ship=other.name, at=(0, 0)), NoShot(ship=other.name, target=other.name, why="friend")
    return _with(battle, {}, events=(*more, *map(changed, battle.state.events)))


def which_ship_a_contact_is(battle, side, chance):
    """Swap two ships of a size, neither of which the side has ever identified."""
    known = {one.ship for one in battle.state.logs[side or ""].contacts if one.identified}
    large = [
        ship.name
        for ship in _hidden(battle, side)[0]
        if battle.scenario.entries[ship.name].is_large and ship.name not in known
    ]
    if side is None or len(large) < 2:
        return None
    first, second = (f'"{name}"' for name in large[:2])
    parts = battle.state.model_dump_json().split(first)
    swapped = battle.state.model_validate_json(second.join(part.replace(second, first) for part in parts))
    return Battle(battle.scenario, swapped)


def how_other_sides_start(battle, side, chance):
    scenario, start = battle.scenario, {"at": "B2", "heading": 45.0, "damage": 0.5, "arrives": 9}
    sides = [
        one
        if one.name == side
        else one.model_copy(update={"ships": [ship.model_copy(update=start) for ship in one.ships]})
        for one in scenario.sides
    ]
    return Battle(scenario.taken_from(scenario, sides=sides), battle.state)


CHANGES = [
    where_unseen_ships_are_and_whether_afloat,
    headings_and_hulls_of_ships_not_identified,
    how_other_sides_sailed_and_threw,
    which_ship_a_contact_is,
    how_other_sides_start,
]
