import json

import pytest

from bot.cli.coast import coast
from bot.cli.scenarios import check, find_scenario, scenarios
from rules.base.errors import Refusal
from rules.scenario.catalogue import built_in, built_in_names, entry
from tests.rules.scenario.samples import edited, template

ARGENTINA = (
    "side,name,main_calibre,main_guns,secondary_calibre,secondary_guns,tubes,belt,turret,deck,aircraft,knots,tons\n"
    "Blue,La Argentina,6,9,4,4,6,3,2,2,2,31,6000\n"
    "Red,Tug,,,,,,,,,,10,300\n"
)


def test_the_list_has_every_built_in_with_its_figures(capsys):
    scenarios()
    printed = capsys.readouterr().out
    for name in built_in_names():
        assert f" {name} " in printed
        assert entry(name).figures in printed


def test_check_gives_the_cards_of_a_fleet_as_json(tmp_path, capsys):
    (file := tmp_path / "fleet.csv").write_text(ARGENTINA)
    check(str(file), as_json=True)
    ships = json.loads(capsys.readouterr().out)["ships"]
    assert [(ship["name"], ship["points_value"]) for ship in ships] == [
        ("La Argentina", 23_034),
        ("Tug", 300),
    ]


def test_check_prints_names_as_they_stand(tmp_path, capsys):
    text = edited(template("yardarm.toml"), ("Plover", "[/b] :ship: *Star*"))
    (file := tmp_path / "own.toml").write_text(text, encoding="utf-8")
    check(str(file))
    printed = capsys.readouterr().out
    assert "[/b] :ship: *Star* (Britain)" in printed
    assert "Defense Factor" in printed
    assert "**" not in printed


def test_a_built_in_is_found_by_name():
    assert find_scenario("Enterprise-Halcyon") is built_in("enterprise-halcyon")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("enterprize", "Try .*enterprise-halcyon"),
        ("absent.toml", "no such file"),
        (".", "Cannot read"),
        ("a\0b", "Cannot read"),
    ],
)
def test_what_cannot_be_found_is_refused(given, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(Refusal, match=words):
        find_scenario(given)


def test_check_never_passes_a_doubt_as_faultless(tmp_path, capsys):
    (file := tmp_path / "fleet.csv").write_text(ARGENTINA)
    check(str(file))
    printed = capsys.readouterr().out
    assert "Tug: unarmed" in printed
    assert "Total strength: Blue 23,034 and Red 300." in printed
    assert "No faults found" not in printed


def test_check_turns_a_fleet_into_a_scenario_and_draws_it(tmp_path, capsys):
    (file := tmp_path / "fleet.csv").write_text(ARGENTINA)
    check(str(file), toml=True, chart=tmp_path / "start.png")
    (written := tmp_path / "own.toml").write_text(capsys.readouterr().out, encoding="utf-8")
    assert find_scenario(str(written)) == find_scenario(str(file))
    assert (tmp_path / "start.png").read_bytes().startswith(b"\x89PNG")


def test_a_traced_coast_is_drawn_by_check(tmp_path, capsys):
    shore = [[30.105, 31.345], [30.11, 31.345], [30.11, 31.355], [30.105, 31.355]]
    (traced := tmp_path / "bay.geojson").write_text(json.dumps({"type": "Polygon", "coordinates": [shore]}))
    coast(traced, centre="31.35, 30.1")
    (own := tmp_path / "own.toml").write_text(template("yardarm.toml") + capsys.readouterr().out)
    assert find_scenario(str(own)).coast.ground_at((700, 0))
    check(str(own), chart=tmp_path / "coast.png", visibility="fog")
    assert (tmp_path / "coast.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(Refusal, match="latitude and a longitude"):
        coast(traced, centre="Aboukir")
