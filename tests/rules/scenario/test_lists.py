"""Ship lists in the manner of reference works and clubs' sheets. The ships are invented."""

import tomllib

import pytest

from rules.base.errors import Refusal
from rules.base.text import unmark
from rules.dice.rolls import SeededDice
from rules.scenario.catalogue import built_in, built_in_names
from rules.scenario.doubts import doubts_about
from rules.scenario.loading import read_scenario
from rules.scenario.writing import as_toml
from rules.yardarm.tabletop.dice import assess
from tests.rules.scenario.samples import as_csv, edited, load, refusal, template, workbook

STEAMER = {"Tons": 30000, "Knots": 25, "Main guns": 8, "Main calibre": 15}
SAILER = {"Nation": "GB", "Tons": 1000, "Crew": 280, "Guns": "long", "Broadside": 500}
NO_GUNS = {"Main guns": None, "Main calibre": None}


def fleet(base, cells):
    cells = {title: cell for title, cell in (base | cells).items() if cell is not None}
    return [["Side", "Ship", *cells], ["Blue", "Alder", *cells.values()], ["Red", "Birke", *cells.values()]]


def read(rows):
    """Read a list, without the query that most ships here would raise for want of armour."""
    reading = read_scenario((rows if isinstance(rows, str) else as_csv(rows)).encode(), "list")
    return reading._replace(doubts=[doubt for doubt in reading.doubts if "heavy guns, but" not in doubt])


def figures(scenario, names):
    ship = scenario.sides[0].ships[0].model_dump()
    return {name: ship[name] for name in names}


@pytest.mark.parametrize(
    ("cell", "guns"),
    [
        ("8 × 15 in", (8, 15, 0, 0, 0)),
        ("4×2 6-inch", (8, 6, 0, 0, 0)),
        ('4 x 2 x 15"', (8, 15, 0, 0, 0)),
        ("4 × 4 in", (4, 4, 0, 0, 0)),
        ("8 × 38 cm (15 in) SK C/34 guns[3]", (8, 15, 0, 0, 0)),
        ("9 × 283 mm (3 × 3)\n12 × 150 mm\n16 × 37 mm AA", (9, 11.1, 12, 5.9, 0)),
        ("4 × twin 15-inch guns; 14 × single BL 6-inch; 4 × 21 in (533 mm) torpedo tubes", (8, 15, 14, 6, 4)),
        ("10–13·5 in., 12–6 in.", (10, 13.5, 12, 6, 0)),
        ("5 dual 12/45, 24 12 pound, 5 18 inch TT (sub)", (10, 12, 24, 3, 5)),
        ("eight 12-inch guns in four twin turrets", (8, 12, 0, 0, 0)),
        ("2 × 3 14 in + 2 × 2 14 in, 6 torpedo tubes", (10, 14, 0, 0, 6)),
        ("6 × Type 3 127 mm guns (3×2)", (6, 5, 0, 0, 0)),
        ('15" x 8', (8, 15, 0, 0, 0)),
        ("8-15in/42 (4x2), 8-4in", (8, 15, 8, 4, 0)),
        ("8 x 30,5 cm", (8, 12, 0, 0, 0)),
    ],
)
def test_armament_in_one_cell(cell, guns):
    reading = read(fleet(STEAMER, NO_GUNS | {"Armament": cell}))
    names = "main_guns", "main_calibre", "secondary_guns", "secondary_calibre", "tubes"
    assert (tuple(figures(reading.scenario, names).values()), reading.doubts) == (guns, [])


@pytest.mark.parametrize(
    ("base", "cells", "meant"),
    [
        (STEAMER, {"Belt (millimetres)": 320, "Deck": "7.6 cm"}, {"belt": 12.6, "deck": 3}),
        (STEAMER, {"Main calibre": None, "gunDiameterMm": 381}, {"main_calibre": 15}),
        (STEAMER, {"Main calibre": "356 mm (14 in)[a]"}, {"main_calibre": 14}),
        (STEAMER, {"Main calibre": '15"/42'}, {"main_calibre": 15}),
        (STEAMER, {"Tons": "30,480 tonnes"}, {"tons": 29999}),
        (STEAMER, {"Tons": None, "Tonnes": 30480}, {"tons": 29999}),
        (STEAMER, {"Tons": "30,500 t (30,020 long tons)"}, {"tons": 30020}),
        (STEAMER, {"Tons": "Full load: 36,000 tons Standard: 29,000 tons"}, {"tons": 29000}),
        (STEAMER, {"Tons": "36,000 tons (deep load); 29,000 tons (standard)"}, {"tons": 29000}),
        (STEAMER, {"Tons": None, "Full load tons": 36000, "Displacement, standard": 29000}, {"tons": 29000}),
        (STEAMER, {"Knots": None, "Speed": "21 knots (39 km/h; 24 mph)*"}, {"knots": 21, "speed": None}),
        (STEAMER, {"Knots": None, "Speed (km/h)": 55.6}, {"knots": 30}),
        (STEAMER, {"Speed": 12}, {"knots": 25, "speed": 12}),
        (STEAMER, {"Length": "643 ft 6 in (196.1 m)", "Beam (m)": 27.4}, {"length": 214.5, "beam": 30}),
        (STEAMER, {"Length": 660, "Beam": 90}, {"length": 220, "beam": 30}),
        (STEAMER, {"Armour": "Belt: 6–13 in (152–330 mm) Deck: 3 in"}, {"belt": 13, "deck": 3}),
        (STEAMER, {"Armor": "4-11 inch belt, 1.5-3 inch decks"}, {"belt": 11, "deck": 3}),
        (STEAMER, {"Belt thickness": 9, "Turrets": "11 in"}, {"belt": 9, "turret": 11}),
        (STEAMER, {"Sec. cal.": 6, "No. of secondary guns": 12}, {"secondary_guns": 12}),
        (
            STEAMER,
            {"Torpedo armament": "2 × 4 21 in", "Range": "5,000 nmi"},
            {"tubes": 8, "main_range": None},
        ),
        (STEAMER, {"Main guns": "4x2", "Armament": "as built, 6 × 12 in"}, {"main_guns": 8}),
        (STEAMER, NO_GUNS | {"Main battery": "15 in", "Barrels": 8}, {"main_guns": 8, "main_calibre": 15}),
        (SAILER, {"Tons": "1,065 47⁄94 bm", "Crew": "284–315"}, {"tons": 1065.5, "crew": 315}),
        (SAILER, {"Built": 1797, "Speed": "13 knots"}, {"built": None}),
        (SAILER, {"Class": "Leda", "Rate": "38-gun fifth rate"}, {"class": "frigate"}),
        (
            SAILER,
            {"Broadside": "200 kg", "Rig": "Full-rigged ship"},
            {"broadside_lb": 440.9, "rig": "square"},
        ),
        (
            SAILER,
            {"Guns": 44, "Broadside": None, "Armament": "28 × 18-pounder guns, 16 × 32-pdr carronades"},
            {"long_lb": 252, "carronade_lb": 256},
        ),
        (STEAMER, {"Knots": None, "Propulsion": "4 screws, turbines, 26.5 kn (49 km/h)"}, {"knots": 26.5}),
        (STEAMER, NO_GUNS | {"Light guns": "16 x 3in", "Heavy guns": "4 x 12in"}, {"main_calibre": 12}),
        (STEAMER, {"Main calibre": None, "gunDiameter": 14, "Aircraft": "2 × Walrus"}, {"aircraft": 2}),
        (
            SAILER,
            {"Guns": None, "Broadside": None, "Long guns": "28 x 18", "Carronades": "16 x 32"},
            {"long_lb": 252, "carronade_lb": 256},
        ),
        ({}, {"Type": "74-gun"}, {"class": "ship of the line"}),
        ({}, {"Rate": "3rd rate", "Guns": 74}, {"class": "ship of the line"}),
    ],
)
def test_a_figure_as_lists_give_it(base, cells, meant):
    rows = fleet(base, cells)
    reading = read(rows)
    assert (figures(reading.scenario, meant), reading.doubts) == (meant, [])
    assert load(workbook(Fleet=rows)) == reading.scenario


@pytest.mark.parametrize(
    ("base", "cells", "words"),
    [
        (STEAMER, NO_GUNS | {"Nation": "UK", "Crew": 900}, "Alder and Birke: unarmed"),
        (STEAMER, {"Deck": 38}, "Alder (deck 38″ on 30,000 tons)"),
        (STEAMER, {"Belt": 320, "Deck": 30}, "belt and deck: 320 cannot be inches"),
        (STEAMER, {"Tons": 6000}, "Are these centimetres?"),
        (STEAMER, {"Knots": 55}, "km/h"),
        (STEAMER, {"Beam": 90}, "feet"),
        (STEAMER, {"Belt at the ends": 4}, "“Belt at the ends” is passed over"),
        (STEAMER, NO_GUNS | {"Armament": "4 × 15 in twin turrets"}, "is read as 4 × 15″"),
        (SAILER, {"Nation": "Frnace"}, "Did you mean France"),
        (SAILER, {"Nation": "United States Navy"}, "Did you mean the United States"),
        (SAILER, {"Broadside": 0}, "unarmed"),
        (SAILER, {"Guns": 38}, "taken as long"),
        (SAILER, {"Crew": 2800}, "2,800 men"),
    ],
)
def test_what_is_unlikely_is_queried(base, cells, words):
    assert words in unmark("\n".join(read(fleet(base, cells)).doubts))


@pytest.mark.parametrize(("side", "asked"), [("Bleu", True), ("Blue 2", False), ("Green", False)])
def test_a_side_one_slip_from_another_is_queried(side, asked):
    rows = fleet(STEAMER, {})
    assert bool(read([*rows, [side, "Cedar", *rows[1][2:]]]).doubts) == asked


def test_a_misspelt_nation_is_queried_at_the_table():
    ship = {"tons": 300, "crew": 100, "damage": 20}
    with pytest.raises(Refusal, match="Did you mean Britain"):
        assess(SeededDice("", turn=1), nation="Brittish", **ship)
    assert assess(SeededDice("", turn=1), nation="Denmark", **ship)


def test_a_vast_figure_among_the_guns_is_refused():
    assert "main_guns: expected" in refusal(fleet(STEAMER, NO_GUNS | {"Armament": f"8 x {'9' * 400} pdr"}))


def test_every_column_is_accounted_for():
    reading = read(fleet(STEAMER, {"Armour (mm)": 300, "Fate": "sunk", "Player": "Jo"}))
    notes = unmark("\n".join(reading.notes))
    for words in (
        "“Armour (mm)” as belt",
        "passed over: “Fate”.",
        "“Player” as whom each seat is kept for",
        "converted from millimetres",
    ):
        assert words in notes
    assert reading.players["Alder"] == "Jo"


@pytest.mark.parametrize(
    "text",
    [
        "Ship,Navy,Tons,Speed,Guns,Armour,\n,,,kn,,Belt,Deck\nAlder,Blue,9000,30,8x6in,4,2\nBirke,Red,9000,30,8x6in,4,2",
        "Ship,Tons,Speed,Guns,Deck\nBlue\nAlder,9000,30,8x6in,2\nRed\nBirke,9000,30,8x6in,2",
        "|Country|Ship|Tons|Speed|Guns|Deck|\n|---|---|--:|---|---|---|\n"
        "|Blue|Alder|9000|30|8x6in|2|\n|Red|Birke|9000|30|8x6in|2|",
    ],
)
def test_other_layouts(text):
    scenario = load(text)
    assert scenario.side_of == {"Alder": "Blue", "Birke": "Red"}
    assert figures(scenario, ("deck", "main_guns")) == {"deck": 2, "main_guns": 8}


@pytest.mark.parametrize("name", built_in_names())
def test_a_built_in_scenario_raises_no_doubt_and_survives_being_written_out(name):
    scenario = built_in(name)
    assert doubts_about(scenario) == []
    assert load(as_toml(scenario), "x.toml") == scenario


def has_a_battery(name):
    return any(ship.shore for ship in built_in(name).entry_of.values())


@pytest.mark.parametrize("name", [name for name in built_in_names() if not has_a_battery(name)])
def test_any_built_in_ship_can_be_listed_by_name(name):
    scenario = built_in(name)
    listed = load(
        [["Side", "Ship", "From"], *([side, ship, name] for ship, side in scenario.side_of.items())]
    )
    for ours, theirs in zip(listed.sides, scenario.sides, strict=True):
        placing = {"at", "heading", "speed", "division", "arrives", "damage", "anchored", "springs"}
        assert [s.model_dump(exclude=placing) for s in ours.ships] == [
            s.model_dump(exclude=placing) for s in theirs.ships
        ]


def test_named_ships_beside_a_clubs_own_and_in_toml():
    rows = [*fleet(STEAMER, {}), ["Red", "HMS Hood"]]
    assert load(rows).sides[1].ships[1].belt == 12
    sides = "".join(f'[[sides]]\nname = "{n}s"\nships = [{{name = "{n}"}}]\n' for n in ("Hood", "Bismarck"))
    assert load(f'rules = "pratt"\ntitle = "Two"\n{sides}').sides[1].ships[0].main_guns == 8
    assert "“Nonesuch”" in refusal("Side,Ship\nA,Hood\nB,Nonesuch")
    assert "Peacock is taken from" in read("Side,Ship\nA,Peacock\nB,Java").doubts[0]


def test_only_a_clubs_own_tables_are_written_out():
    own = "\n[tables.surrender.FR]\nlevel = 16\nholds_on = 50\n[tables.gunnery]\nGB = 1.5\n"
    scenario = load(edited(template("yardarm.toml"), ("title = ", 'edition = 1\ntitle = "\\"É\\"" # ')) + own)
    text = as_toml(scenario)
    assert load(text) == scenario
    assert tomllib.loads(text)["tables"]["gunnery"] == {"GB": 1.5}
