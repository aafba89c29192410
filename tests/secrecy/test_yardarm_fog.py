"""Yardarm's secrets at night and in fog: change one, and no byte of what a side is shown changes."""

from functools import cache
from random import Random

import pytest

from rules.play.battle import Battle
from rules.scenario.catalogue import built_in
from tests.rules.samples import played
from tests.secrecy import shown


@cache
def positions():
    day = built_in("three-a-side").with_options("all")
    dark = [
        day.model_validate(day.document() | {"visibility": {"kind": k, "range": 170}})
        for k in ("night", "fog")
    ]
    games = (
        played(scenario, "easy", 8, "secrecy")[:-1] for scenario in (built_in("chase-in-the-fog"), *dark)
    )
    return [battle for game in games for battle in game[::3]]


def graded(battle, side, grade):
    """The other ships that are fighting and `unseen`, or a mere `contact`. The channel has no contacts."""
    held = battle.state.logs[side or ""].held(battle.state.turn)
    grades = {
        name: "identified" if one.identified else "contact" if side else "unseen"
        for name, one in held.items()
    }
    others = (
        s.name for s in battle.state.ships if s.fate == "fighting" and battle.scenario.side_of[s.name] != side
    )
    return [name for name in others if grades.get(name, "unseen") == grade]


def altered(battle, names, **changes):
    ships = tuple(s.model_copy(update=changes) if s.name in names else s for s in battle.state.ships)
    return Battle(battle.scenario, battle.state.model_copy(update={"ships": ships})) if names else None


def move_and_hurt_the_unseen(battle, side, chance):
    return altered(
        battle, graded(battle, side, "unseen"), x=chance.randint(-99, 99), y=7, damage=999, points=3
    )


def sink_the_unseen(battle, side, chance):
    """Sink one that is not the last of her side, since that would end the game."""
    spare = [n for n in graded(battle, side, "unseen") if battle.fighting(battle.scenario.side_of[n])[1:]]
    return altered(battle, spare[:1], fate="struck")


def turn_and_hurt_the_contacts(battle, side, chance):
    changes = {"heading": chance.randrange(32), "damage": 999, "high_damage": 9999, "easy": True}
    return altered(battle, graded(battle, side, "contact"), **changes)


def swap_two_of_a_size(battle, side, chance):
    """Exchange two names wherever the state has them."""
    scenario, hidden = battle.scenario, graded(battle, side, "contact") + graded(battle, side, "unseen")
    marked = {one.ship for one in battle.state.logs[side or ""].contacts if one.identified}
    kinds = {n: (scenario.side_of[n], scenario.entry_of[n].is_large) for n in hidden if n not in marked}
    pair = next(((a, b) for a in kinds for b in kinds if a != b and kinds[a] == kinds[b]), None)
    if pair is None:
        return None
    first, second = (f'"{name}"' for name in pair)
    text = battle.state.model_dump_json().replace(first, "\0").replace(second, first).replace("\0", second)
    return Battle(scenario, battle.state.model_validate_json(text))


def shown_to(battle, side):
    return shown.to_a_side(battle, side) if side else shown.to_the_channel(battle)


@cache
def before(number, side):
    return shown_to(positions()[number], side)


@pytest.mark.parametrize(
    "change", [move_and_hurt_the_unseen, sink_the_unseen, turn_and_hurt_the_contacts, swap_two_of_a_size]
)
def test_a_secret_changes_nothing_that_is_shown(change):
    tried = 0
    for number, battle in enumerate(positions()):
        for side in (None, *filter(battle.fighting, battle.scenario.side_names)):
            if changed := change(battle, side, Random(f"{number} {side}")):
                tried += 1
                after = shown_to(changed, side)
                for part, expected in before(number, side).items():
                    assert after[part] == expected, f"{side or 'The channel'} is shown another {part}"
    assert tried
