import json

import pytest
from PIL import Image

from tests.bot.cli.terminal import weathergage


@pytest.fixture
def undrawn(monkeypatch):
    for name in ("draw", "animate"):
        monkeypatch.setattr(f"bot.chart.{name}", lambda scene: b"")


def test_auto_plays_to_the_end_and_writes_a_chart_a_turn_and_a_record_that_verifies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = weathergage("play", "--auto", "--seed", "7")
    assert run.code == 0 and " wins" in run.out and "<@" not in run.out and "**" not in run.out
    folder = tmp_path / "weathergage-1"
    turns = [
        entry for entry in json.loads((folder / "game.json").read_text())["entries"] if entry["act"] == "turn"
    ]
    assert [Image.open(chart).width for chart in folder.glob("turn-*.png")] == [1600] * len(turns)
    checked = weathergage("verify", folder / "game.json")
    assert checked.code == 0 and all(turn["hash"][:12] in checked.out for turn in turns)


@pytest.mark.parametrize("scenario", ["enterprise-halcyon", "squadrons", "cruiser-duel"])
def test_the_same_seed_gives_the_same_game(tmp_path, undrawn, scenario):
    records = []
    for seed in ("1", "1", "2"):
        assert (
            weathergage("play", scenario, "--auto", "--level", "easy", "--seed", seed, "--out", tmp_path).code
            == 0
        )
        records.append((tmp_path / "game.json").read_bytes())
    assert records[0] == records[1] != records[2]
    assert weathergage("verify", tmp_path / "game.json").code == 0


def test_orders_come_from_standard_input_and_its_end_stops_the_game(tmp_path, undrawn):
    typed = "avast\n\nstbd 2 pts\nready\nhold fire, ready\n"
    run = weathergage("play", "--side", "britain", "--seed", "1", "--out", tmp_path, typed=typed)
    assert run.code == 0 and "Not understood" in run.out and "You command Britain" in run.out
    assert not any(words in run.out for words in ("Waiting for", "deadline", "menus", "/game"))
    entries = json.loads((tmp_path / "game.json").read_text())["entries"]
    given = [[o["order"] for o in entry["orders"] if o["ship"] == "Halcyon"] for entry in entries]
    assert given == [[], ["starboard 2"], ["hold fire"], []] and entries[-1]["act"] == "end"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "salamis"), "salamis"),
        (("play", "--side", "France"), "Britain"),
        (("play", "--out", "file/folder"), "Cannot write"),
        (("verify", "missing.json"), "Cannot read"),
        (("verify", "file"), "not a game record"),
        (("roll", "1d1!"), "1d1!"),
    ],
)
def test_bad_input_exits_with_2_and_one_plain_message(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").write_text("[]")
    run = weathergage(*arguments)
    assert (run.code, run.out) == (2, "") and cause in run.err and "Traceback" not in run.err


def test_roll_takes_dice_with_spaces_or_a_leading_minus():
    assert weathergage("roll", "2d1", "+", "3").out.rstrip().endswith("= 5")
    assert weathergage("roll", "-1d1").out.rstrip().endswith("= -1")


def test_the_working_is_printed_only_on_request(tmp_path, undrawn):
    def played(typed, *flags):
        return weathergage("play", "--seed", "1", "--out", tmp_path, *flags, typed=typed).out

    assert "Turn 1: the working" not in played("ready\n")
    assert "Turn 1: the working" in played("ready\nworking\n")
    assert "Turn 1: the working" in played("ready\n", "--working")


def test_a_hint_can_be_taken_and_quitting_is_no_referees_ruling(tmp_path, undrawn):
    run = weathergage("play", "--seed", "1", "--out", tmp_path, typed="hint\ntake hint\nready\nquit\n")
    assert "Practice ended" in run.out and "referee" not in run.out.lower()
    turn = json.loads((tmp_path / "game.json").read_text())["entries"][1]
    given = [one["order"] for one in turn["orders"] if one["ship"] == "Enterprise"]
    hint = run.out.partition("The computer would order:")[2].partition("take hint")[0]
    assert given and all(order in hint for order in given)
