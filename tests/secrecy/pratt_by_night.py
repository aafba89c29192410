"""Pratt's secrets at night and in fog: ways to change what a side may not know of other ships."""

from rules.play.battle import Battle
from rules.pratt.model.afloat import Spread
from rules.pratt.model.events import Arrived, Damaged, Launch, MadeSmoke, NoShot
from tests.secrecy.pratt import anywhere, changed, other_sides_sightings, others, with_state


def _held(battle, side):
    held = battle.state.logs[side or ""].held(battle.state.turn)
    return {name: one for name, one in held.items() if side or one.identified}


def _strangers(battle, side):
    """The other ships that it has never identified."""
    known = {one.ship for one in battle.state.logs[side or ""].contacts if one.identified}
    return [name for name in others(battle, side) if name not in known]


def where_others_truly_are(battle, side, chance):
    """Even a ship in sight is known only by the plot. The picture by eye shows those that are identified."""
    state, held = battle.state, _held(battle, side)
    moved = _strangers(battle, side) if battle.scenario.by_eye else others(battle, side)
    moved = {
        ship.name for ship in state.ships if ship.name in moved and ship.fate in ("fighting", "expected")
    }
    stations = (
        changed(one, position=anywhere(chance)) if one.name in moved else one for one in state.stations
    )
    log = state.logs[side or ""]
    contacts = (
        changed(one, at=anywhere(chance).at) if one.ship in moved and held.get(one.ship) is one else one
        for one in log.contacts
    )
    logs = state.logs | {side or "": changed(log, contacts=tuple(contacts))}
    return with_state(battle, stations=tuple(stations), logs=logs)


def the_wakes_and_damage_of_strangers(battle, side, chance):
    def other(ship):
        wake = tuple(anywhere(chance) for _ in ship.wake)
        return changed(ship, wake=wake, reckoning=anywhere(chance), damage=77, launched=1, silenced=("A",))

    strangers = _strangers(battle, side)
    return with_state(battle, ships=tuple(other(s) if s.name in strangers else s for s in battle.state.ships))


def what_befell_an_unseen_ship(battle, side, chance):
    logged = {one.ship for one in battle.state.logs[side or ""].contacts}
    unseen = [name for name in others(battle, side) if name not in logged]
    if not unseen:
        return None
    name, state = unseen[-1], battle.state
    events = (
        Damaged(ship=name, damage=9, sunk=True),
        Arrived(ship=name),
        MadeSmoke(ship=name),
        NoShot(ship=name, weapon="main", why="cannot bear"),
        Launch(ship=name, torpedoes=1, ordered=1, bearing=0, spread=0),
    )
    spread = Spread(ship=name, launched=state.turn - 1, origin=(0, 0), tracks=(0,), setting="slow")
    ships = tuple(changed(ship, fate="sunk") if ship.name == name else ship for ship in state.ships)
    return with_state(battle, ships=ships, events=(*events, *state.events), spreads=(spread, *state.spreads))


def which_ship_a_contact_is(battle, side, chance):
    small = [name for name in _strangers(battle, side) if not battle.scenario.entries[name].is_large]
    if side is None or len(small) < 2:
        return None
    first, second = (f'"{name}"' for name in chance.sample(small, 2))
    parts = battle.state.model_dump_json().split(first)
    swapped = battle.state.model_validate_json(second.join(part.replace(second, first) for part in parts))
    return Battle(battle.scenario, swapped)


def how_other_sides_start(battle, side, chance):
    scenario, start = battle.scenario, {"at": (9000, -70), "heading": 45.0, "speed": 3, "arrives": 9}
    sides = [
        one if one.name == side else changed(one, ships=[changed(ship, **start) for ship in one.ships])
        for one in scenario.sides
    ]
    return Battle(scenario.taken_from(scenario, sides=sides), battle.state)


CHANGES = [
    where_others_truly_are,
    the_wakes_and_damage_of_strangers,
    what_befell_an_unseen_ship,
    which_ship_a_contact_is,
    how_other_sides_start,
    other_sides_sightings,
]
