import pytest

from rules.dice.rolls import SeededDice
from rules.orders.position import read_position, respell_recorded_position
from rules.play.battle import OPENING, Battle
from rules.record.model import Entry, halves
from rules.record.replay import Replay
from rules.scenario.catalogue import built_in


@pytest.mark.parametrize("longest", [10_000, 100_000])
@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("500,300", (500, 300)),
        ("0,300", (0, 300)),
        ("(-500,-300)", (-500, -300)),
        ("1,000 2,000 yd", (1000, 2000)),
        ("1,000", None),
        ("500,000", None),
        ("1,500", None),
    ],
)
def test_a_comma_parts_two_numbers_unless_it_marks_thousands(text, at, longest):
    assert read_position(text, longest) == at


@pytest.mark.parametrize(
    ("text", "at"), [("1,000", (1, 0)), ("1,500", (1, 500)), ("1,000 2,000", (1000, 2000))]
)
def test_a_recorded_position_keeps_its_first_meaning(text, at):
    assert read_position(respell_recorded_position(text), 10_000) == at


def test_a_record_that_holds_a_misread_position_replays_as_it_was_played():
    scenario = built_in("enterprise-halcyon")
    replay, dice = Replay(scenario, "seed", ""), SeededDice("seed", turn=OPENING)
    start = Battle.start(scenario, dice)
    details = {"ship": "Halcyon", "what": "position", "to": "1,500"}
    moved = start.after_act("adjust", details | {"to": "1, 500"})
    for heading, after, rolls in (
        ({"act": "start", "turn": OPENING}, start, dice.rolls),
        ({"act": "adjust", "turn": 1, "details": details}, moved, ()),
    ):
        entry = Entry(**dict(halves(after, (), rolls)[0]) | heading, attempt=0, rules_version=1)
        assert replay.fault_in(entry) == ""
