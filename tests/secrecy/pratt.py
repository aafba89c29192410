"""Pratt's secrets: ways to change what a side may not know, for each setting of the secrecy test."""

from rules.play.battle import Battle
from rules.pratt.mechanics.splashes import fall
from rules.pratt.model.afloat import Position, Screen, Spread
from rules.pratt.model.events import Hindered, Shoot
from rules.pratt.model.tables import SETTINGS
from tests.secrecy.changes import _with_a_new_field


def changed(model, **changes):
    return model.model_copy(update=changes)


def with_state(battle, **changes):
    return Battle(battle.scenario, changed(battle.state, **changes))


def others(battle, side):
    return [name for name, owner in battle.scenario.side_of.items() if owner != side]


def anywhere(chance):
    at = chance.uniform(-20_000, 20_000), chance.uniform(-20_000, 20_000)
    return Position.of(at, chance.uniform(0, 360), chance.randint(0, 30))


def where_others_are(battle, side, chance):
    stations = (
        changed(one, position=anywhere(chance)) if one.name in others(battle, side) else one
        for one in battle.state.stations
    )
    return with_state(battle, stations=tuple(stations))


def how_long_others_have_run(battle, side, chance):
    stations = (
        changed(one, running=one.running + 1) if one.name in others(battle, side) else one
        for one in battle.state.stations
    )
    return with_state(battle, stations=tuple(stations))


def other_sides_sightings(battle, side, chance):
    sightings = (
        seen if seen.side == side else changed(seen, position=anywhere(chance), origin=(0, 0), doubt=(1, 1))
        for seen in battle.state.sightings
    )
    return with_state(battle, sightings=tuple(sightings))


def what_hindered_others(battle, side, chance):
    entry = Hindered(turn=battle.state.turn - 1, ship=others(battle, side)[0], how="edge")
    return with_state(battle, log=(*battle.state.log, entry))


def how_others_torpedoes_are_set(battle, side, chance):
    spreads = (
        changed(one, setting=SETTINGS[SETTINGS.index(one.setting) - 1])
        if one.ship in others(battle, side)
        else one
        for one in battle.state.spreads
    )
    return with_state(battle, spreads=tuple(spreads))


def where_torpedoes_struck(battle, side, chance):
    return with_state(battle, strikes=(*battle.state.strikes, (1, 2)))


def where_others_last_smoke_leads(battle, side, chance):
    screens = (
        changed(one, track=(one.track[0], anywhere(chance).at))
        if one.ship in others(battle, side) and one.laid == battle.state.turn - 1
        else one
        for one in battle.state.screens
    )
    return with_state(battle, screens=tuple(screens))


def a_new_fact_about_torpedoes_smoke_and_aircraft(battle, side, chance):
    parts = {part: getattr(battle.state, part) for part in ("spreads", "screens", "flights")}
    return with_state(battle, **{part: _with_new_fields(things, chance) for part, things in parts.items()})


def a_new_fact_about_events(battle, side, chance):
    # The picture finds the last fire by its exact class, so the earlier fire stands in for it.
    events = (
        one if isinstance(one, Shoot) else _with_a_new_field(one, chance) for one in battle.state.events
    )
    return with_state(battle, events=tuple(events), earlier=_with_new_fields(battle.state.earlier, chance))


def _with_new_fields(things, chance):
    return tuple(_with_a_new_field(one, chance) for one in things)


# By eye the picture shows true places, so the rest change only what it does not draw.


def where_all_are_after_the_opening(battle, side, chance):
    return where_others_are(battle, side, chance) if side is None and battle.state.turn > 1 else None


def smoke_that_is_not_yet_pictured(battle, side, chance):
    screen = Screen(ship=battle.state.ships[0].name, laid=battle.state.turn - 1, track=(anywhere(chance).at,))
    return None if side else with_state(battle, screens=(*battle.state.screens, screen))


def others_wakes_and_reckonings(battle, side, chance):
    ships = (
        changed(one, wake=(anywhere(chance), *one.wake[-1:]) if one.wake else (), reckoning=anywhere(chance))
        if one.name in others(battle, side)
        else one
        for one in battle.state.ships
    )
    return with_state(battle, ships=tuple(ships))


def the_figures_of_fire_that_is_not_pictured(battle, side, chance):
    """A side's picture has only its own last fire. Of its earlier fire it knows just what it ordered."""
    if side is None:
        return None

    def remeasured(shoot):
        ordered = battle.scenario.side_of[shoot.ship] == side and not shoot.unaimed
        shift = 0 if ordered else 1234
        shoot = changed(
            shoot,
            range=shoot.range + shift,
            estimates=tuple(yards + shift for yards in shoot.estimates),
            hits=tuple(
                changed(hit, estimate=hit.estimate + shift, range=hit.range + 77) for hit in shoot.hits
            ),
            bearing=shoot.bearing if shoot.laid == "bearing" else shoot.bearing + 1,
        )
        if not ordered:
            shoot = _falling_alike(battle, shoot, step=shoot.step + 1)
        return shoot if ordered and shoot.spotted else _missing_by_more(battle, shoot)

    events = (
        remeasured(one) if isinstance(one, Shoot) and one.ship in others(battle, side) else one
        for one in battle.state.events
    )
    return with_state(battle, events=tuple(events), earlier=tuple(map(remeasured, battle.state.earlier)))


def by_how_much_salvoes_missed(battle, side, chance):
    events = (
        _missing_by_more(battle, one) if isinstance(one, Shoot) and one.ship in others(battle, side) else one
        for one in battle.state.events
    )
    return with_state(battle, events=tuple(events))


def _missing_by_more(battle, shoot):
    return _falling_alike(battle, _falling_alike(battle, shoot, range=shoot.range + 60), wide=shoot.wide + 1)


def _falling_alike(battle, shoot, **changes):
    """Change a shoot's figures, unless its markers would then fall otherwise."""
    other = changed(shoot, **changes)
    falls = [[fall(battle.scenario, one, yards) for yards in one.estimates] for one in (shoot, other)]
    return other if falls[0] == falls[1] else shoot


def moved_bodily(battle, east, north):
    """The same battle on another part of the sea."""

    def moved(thing):
        match thing:
            case Position():
                return changed(thing, x=thing.x + east, y=thing.y + north)
            case Spread():
                return changed(thing, origin=(thing.origin[0] + east, thing.origin[1] + north))
            case Screen():
                return changed(thing, track=tuple((x + east, y + north) for x, y in thing.track))
            case tuple():
                return tuple(map(moved, thing))
        fields = getattr(type(thing), "model_fields", None)
        return changed(thing, **{name: moved(getattr(thing, name)) for name in fields}) if fields else thing

    return Battle(battle.scenario, moved(battle.state))


def where_on_the_sea_the_battle_is(battle, side, chance):
    return None if side else moved_bodily(battle, 1000, -700)


_ALWAYS = [
    how_long_others_have_run,
    other_sides_sightings,
    what_hindered_others,
    how_others_torpedoes_are_set,
    where_torpedoes_struck,
]
CHANGES = {
    "pratt": [*_ALWAYS, where_others_are],
    "pratt with options": [
        where_others_last_smoke_leads,
        a_new_fact_about_torpedoes_smoke_and_aircraft,
        where_others_are,
        other_sides_sightings,
    ],
    "pratt by eye": [
        *_ALWAYS,
        smoke_that_is_not_yet_pictured,
        a_new_fact_about_torpedoes_smoke_and_aircraft,
        a_new_fact_about_events,
        where_all_are_after_the_opening,
        others_wakes_and_reckonings,
        the_figures_of_fire_that_is_not_pictured,
        by_how_much_salvoes_missed,
        where_on_the_sea_the_battle_is,
    ],
}
