import tomllib

import pytest

from rules.base.errors import ScenarioError
from rules.registry import GAMES
from rules.scenario.documents import scenario_from
from tests.rules.scenario.samples import edited, first_ship, load, refusal, template

PRATT, YARDARM, DEGRE = template("pratt.toml"), template("yardarm.toml"), template("degre.toml")


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize("game", GAMES)
def test_good_toml_is_read_as_tomllib_reads_it(game):
    text = template(f"{game}.toml")
    assert load(text) == scenario_from(tomllib.loads(text))


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_document_comes_back_equal(game):
    scenario = load(template(f"{game}.toml"))
    assert scenario_from(scenario.document()) == scenario


def test_a_stored_document_that_is_wrong_is_refused_by_ship_and_field():
    document = load(PRATT).document()
    document["sides"][1]["ships"][0]["tons"] = -1
    with pytest.raises(ScenarioError, match="Nordwind, `tons`: expected a number"):
        scenario_from(document)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_end(encoding, line_end):
    if (encoding, line_end) == ("cp1252", "\r"):
        encoding = "mac_roman"  # only a Mac ends lines so
    assert load(DEGRE.replace("\n", line_end).encode(encoding)) == load(DEGRE)


@pytest.mark.parametrize(
    "change",
    [
        ('"Calliope"', "“Calliope”"),
        ('"Calliope"', "„Calliope“"),
        ('"Calliope"', "‘Calliope’ # the “best” ship"),
        ('"Calliope"', '“Calliope"'),
        ('"Calliope"', "Calliope"),
        ("tons = 7100", "tons\u00a0=\u00a07100"),
        ("tons = 7100", "Tons = 7,100"),
        ("tons = 7100", 'tons = "7 100 tons"'),
        ("main_calibre = 6", 'Main caliber = 6"'),
        ("knots = 32.5", "knots = 32,5 kn"),
        ("heading = 90", "heading = 090"),
        ("speed = 25", "speed = 25\ncommercial = False"),
        ("[0, -7000]", "[0,\u00a0−7000]"),
        ("[0, -7000]", "[\n  0, # east\n  -7000,\n]"),
        ("[0, -7000]", "0, -7,000"),
        ('rules = "pratt"', 'Rules = "Pratt"'),
        ("turn_limit = 25", 'turn_limit = 25\nplot = "Lookout"'),
        ("[[sides.ships]]", "[[ Sides.Ships ]]"),
    ],
)
def test_what_a_phone_types_gives_the_same_scenario(change):
    text = edited(PRATT, change)
    if "Sides" in text:
        text = text.replace("[[sides", "[[Sides").replace("Sides.ships", "Sides.Ships")
    assert load(text) == load(PRATT)


def test_the_option_that_the_template_shows_can_be_turned_on():
    assert load(edited(PRATT, ("# options", "options"))).options == ("by-eye",)


def test_a_code_fence_is_passed_over():
    assert load(f"```toml\n{PRATT}```\n") == load(PRATT)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"He said “go”, and she’s gone."', "He said “go”, and she’s gone."),
        ("“He said “go”, and she’s gone.”", "He said “go”, and she’s gone."),
        ('“Her 6" guns # are ready”', 'Her 6" guns # are ready'),
        ('"""One\n[two]\nthree = 3"""', "One\n[two]\nthree = 3"),
        ("“““One\ntwo”””", "One\ntwo"),
        (r'"C:\quay"', r"C:\quay"),
    ],
)
def test_quotes_inside_text_are_kept(written, meant):
    old = next(line for line in PRATT.splitlines() if line.startswith("briefing"))
    assert load(edited(PRATT, (old, f"briefing = {written}"))).briefing == meant


def test_curly_quotes_in_an_inline_table():
    text = edited(DEGRE, ('[wind]\nfrom = "roll"', ""), ("turn_limit = 30", "wind = { from = “cards” }"))
    assert load(text).document()["wind"] == {"from": "cards"}


def test_a_ship_may_be_known_by_her_number():
    assert first_ship(edited(PRATT, ('"Calliope"', "101"))).name == "101"


def test_every_fault_is_told_at_once_with_line_ship_field_and_expectation():
    text = edited(
        PRATT,
        ("turn_limit = 25", "turn_limit = 0"),
        ('"2F 2F 2A 2A"', '"2F 2F 2A 2A'),
        ("tons = 7100", "tonns = 7100"),
        ("belt = 3\nturret = 3", "belt = true\nturret = nan"),
        ("knots = 27\n", ""),
    )
    assert refusal(text).splitlines() == [
        f"Line {line_of(text, 'turn_limit')}, turn_limit: expected a whole number from 1 to 1,000, not 0.",
        f"Line {line_of(text, 'turrets')}, Calliope, turrets: "
        "expected a closing quotation mark at the end of the text.",
        f"Line {line_of(text, 'tonns')}, Calliope, tonns: there is no such key. Did you mean tons?",
        f"Line {line_of(text, 'Nordwind') - 1}, Nordwind, knots: "
        "missing; expected full speed: a number from 1 to 60.",
        f"Line {line_of(text, 'belt = true')}, Nordwind, belt: expected a number from 0 to 40, not true.",
        f"Line {line_of(text, 'nan')}, Nordwind, turret: expected a number from 0 to 40, not nan.",
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("format = 1", "format = 2\nnew_key = 1"), "format is 2, which is newer"),
        (("format = 1", "format = true"), "format: expected 1, not true"),
        (('rules = "yardarm"', ""), 'rules: missing from the top of the file; expected "yardarm"'),
        (('"yardarm"', '"yardam"'), "Did you mean yardarm?"),
        (("rules =", "rule ="), "Did you mean rules?"),
        (("shifts = false", "turn_limit = 9"), "out of place; expected it at the top"),
        (("shifts = false", "colour = 9"), "wind.colour: there is no such key; expected from, shifts"),
        (("crew = 118", "crew = 118\ncrew = 119"), "Plover, crew: already given on line"),
        (("crew = 118", "crew = 118\nCrew = 119"), "this is crew again"),
        (("crew = 118", "crew = 118.5"), "expected a whole number"),
        (("crew = 118", "crew = 1812-08-19"), "not a date or time"),
        (("crew = 118", "crew ="), "Plover, crew: expected a value after the ="),
        (("crew = 118", "crew: 118"), "expected key = value, not “crew: 118”"),
        (("[0, 0]", "[0, 0"), "Plover, at: expected a list such as [130, 0]"),
        (("[0, 0]", "[0]"), "Plover, at: expected a list of 2 numbers, not a list of 1"),
        (("[0, 0]", '[0, "far"]'), "Plover, at (value 2): expected a number"),
        (("[[sides.ships]]", "[sides.ships]"), "expected double brackets: [[sides.ships]]"),
        (
            ("[[sides.ships]]", "[[sides.ship]]"),
            "side Britain, ship: there is no such key. Did you mean ships?",
        ),
        (("[wind]", "[wind"), "expected a heading"),
        (("[wind]", "[wind]\n[wind]"), "wind is a heading already"),
        (("[wind]", "wind = 3\n[wind]"), "clashes with an earlier key"),
        (('"Saucy Anne"', '"PLOVER"'), "two ships have this name"),
        (('"Saucy Anne"', '"all"'), "has a meaning in orders"),
        (('name = "Saucy Anne"\n', ""), "ship 1 of side 2, name: missing"),
        (("# [tables.ranges]\n# ends", "[tables.ranges]\nend"), "Did you mean ends?"),
        (("# [tables.ranges]", "[tables.surender.GB]\nlevel = 3"), "Did you mean surrender?"),
        (("# [tables.ranges]", "[tables.surrender.BG]\nlevel = 3"), "Did you mean GB?"),
        (("# [tables.ranges]", "[tables.surrender.GB]\nholds_on = -3"), "tables.surrender.GB.holds_on: exp"),
    ],
)
def test_a_fault_is_told_once_and_plainly(change, words):
    told = refusal(edited(YARDARM, change))
    assert words in told
    assert len(told.splitlines()) == 1 or "key = value" in told


def test_a_nation_may_be_added_to_a_table():
    scenario = load(YARDARM + "[tables.surrender.FR]\nlevel = 3\n")
    assert scenario.document()["tables"]["surrender"]["FR"]["level"] == 3


def test_a_games_own_faults_come_one_a_line():
    told = refusal(edited(DEGRE, ('at = "E3"', 'at = "G3"'), ('at = "J12"', 'at = "J5"')))
    assert [("both at G3" in line, "Sylphe" in line) for line in told.splitlines()] == [(1, 0), (0, 1)]


INLINE = """rules = "pratt"
title = "Inline"
sides = [
  { name = "Red", ships = [
    { name = "Alder", tons = 900, knots = 30, heading = 0, at = [0, 0] },  # leads, [first]

    { name = "Birch", tons = 901, knots = 31, heading = 0, at = [
      500,
      700,
    ] },
  ] },
  { name = "Blue", Ships = [
    { name = "Cedar", tons = 902, knots = 32, heading = 0, at = [0, 9000] },
    { name = "Damson", tons = 903, knots = 33, heading = 0, at = [500, 9000] },
  ] },
]
"""


@pytest.mark.parametrize(
    "change",
    [
        ("knots = 31", "knots = 310"),
        ("700,", '"far",'),
        ("tons = 903", "tonns = 903"),
        ("tons = 903, ", ""),
        ('"Damson"', '"Alder"'),
        ("knots = 32", "knots 32"),
        ("knots = 32", "knots = 32, knots = 3"),
        ('"Cedar"', '"Cedar'),
        ("[0, 9000] }", "[0, 9000]"),
    ],
)
def test_a_fault_inside_a_list_or_inline_table_has_its_own_line(change):
    [told] = refusal(edited(INLINE, change)).splitlines()
    assert told.startswith(f"Line {line_of(INLINE, change[0])},")
