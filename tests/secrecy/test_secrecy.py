"""Change something that a side may not know, and no byte of what it is shown changes."""

from functools import cache
from random import Random

import pytest

from rules.registry import GAMES
from rules.scenario.catalogue import built_in
from tests.rules.samples import played, sample
from tests.secrecy import changes, pratt, pratt_by_night, shown

SETTINGS = {
    **{game: lambda game=game: sample(game) for game in GAMES},
    "pratt with options": lambda: built_in("river-plate").with_options("smoke, aircraft, magazines"),
    "pratt by eye": lambda: built_in("river-plate").with_options("all"),
    "pratt by night": lambda: built_in("night-convoy").with_options("smoke"),
    "pratt by night and by eye": lambda: built_in("night-convoy").with_options("all"),
}
CASES = [
    (setting, change)
    for setting in SETTINGS
    for change in (
        *changes.CHANGES,
        *(pratt_by_night.CHANGES if "night" in setting else pratt.CHANGES.get(setting, ())),
    )
]


@cache
def positions(setting):
    """The start, and later turns of a well-fought battle and of a wild one."""
    hard, wild = (played(SETTINGS[setting](), level, 8, "secrecy")[:-1] for level in ("hard", "random"))
    return [hard[0], hard[-1], wild[len(wild) // 2], wild[-1]]


def shown_to(battle, side, pictures):
    return (
        shown.to_a_side(battle, side, pictures=pictures)
        if side
        else shown.to_the_channel(battle, pictures=pictures)
    )


@cache
def before(setting, number, side):
    return shown_to(positions(setting)[number], side, pictures=number == 1)


@pytest.mark.parametrize(("setting", "change"), CASES, ids=lambda case: getattr(case, "__name__", case))
def test_a_secret_changes_nothing_that_is_shown(setting, change):
    tried = 0
    for number, battle in enumerate(positions(setting)):
        for side in (None, *filter(battle.fighting, battle.scenario.side_names)):
            if changed := change(battle, side, Random(f"{setting} {number} {side}")):
                tried += (changed.scenario, changed.state) != (battle.scenario, battle.state)
                after = shown_to(changed, side, pictures=number == 1)
                for part, expected in before(setting, number, side).items():
                    assert after[part] == expected, f"{side or 'The channel'} is shown another {part}"
    assert tried
