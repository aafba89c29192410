"""Every number in a list of ships is read rightly or queried. The ships are invented."""

import pytest

from bot.cli.scenarios import find_scenario
from rules.base.text import unmark
from rules.scenario.loading import read_scenario
from tests.rules.scenario.samples import as_csv, load, workbook

CRUISER = {"Displacement": 7000, "Speed": 32, "Armament": "8 × 6 in"}


def rows(cells, names=("Alder", "Birke")):
    cells = CRUISER | cells
    sides = ("Blue", *["Red"] * len(names))
    return [["Side", "Ship", *cells], *([*pair, *cells.values()] for pair in zip(sides, names, strict=False))]


def read(table):
    return read_scenario(as_csv(table).encode(), "list.csv")


def armed(words):
    return {"Armament": f"8 × 6 in, {words}"}


@pytest.mark.parametrize(
    ("cells", "meant"),
    [
        ({"Armament": "4 × 4.7 in\n4 machine guns\n2 × 3 21 in tubes"}, {"main_guns": 4, "tubes": 6}),
        ({"Armament": "4 × 4.7 in 4 machine guns 2 × 3 21 in tubes"}, {"main_guns": 4, "tubes": 6}),
        ({"Armament": "8 × 6 in\n(152 mm)\n6 × 21 in\ntorpedo tubes"}, {"main_guns": 8, "tubes": 6}),
        ({"Armament": '4 x 1 - 4.7", 2 x 3 - 21 TT'}, {"main_calibre": 4.7, "tubes": 6}),
        ({"Armament": "5 x 1 - 127 mm, 2 x 4 - 533 TT"}, {"main_guns": 5, "tubes": 8}),
        ({"Armament": "4 x 1 - 120/45, 2 x 4 - 12.7/62, 2 DCT"}, {"main_calibre": 4.7, "secondary_guns": 0}),
        ({"Armament": "2 × triple, 1 × twin 6 in guns"}, {"main_guns": 8}),
        ({"Armament": "Main: 8 × 6 in\nTorpedo tubes: 6"}, {"main_guns": 8, "tubes": 6}),
        ({"Armament": "6 × 5½ in, twenty-two 3-inch guns"}, {"main_calibre": 5.5, "secondary_guns": 22}),
        (armed("8 × .303 in Lewis guns, 4 × 0.5 in"), {"main_calibre": 6, "secondary_guns": 0}),
        (armed("5-45cm TT (1 bow, 4 beam), 12 torpedoes"), {"tubes": 5}),
        (armed("1 aircraft catapult, 2 seaplanes"), {"aircraft": 2}),
        (armed("4 × 4 in anti-aircraft guns, 60 mines"), {"aircraft": 0, "secondary_guns": 4, "mines": 60}),
        ({"Aircraft": "1 × catapult\n3 × floatplanes"}, {"aircraft": 3}),
        ({"A/C": "2 × Arado Ar 196, 1 × He 60"}, {"aircraft": 3}),
        (armed("2 x III 533 mm TT, 2 mine rails"), {"tubes": 6, "mines": 0}),
        (armed("21-inch torpedo tubes (2×3)"), {"tubes": 6}),
        (armed("TT 6 × 21 in"), {"tubes": 6, "main_calibre": 6}),
        (armed("8 x 533mm"), {"tubes": 8, "main_calibre": 6}),
        ({"Armament": "8 x 6 in 6 TT"}, {"main_guns": 8, "tubes": 6}),
        ({"TT": "2 x quad"}, {"tubes": 8}),
        ({"TT": '21" x 6'}, {"tubes": 6}),
        ({"Armour": "1 in deck, 1.5 in turret face, 2 in belt"}, {"deck": 1, "turret": 1.5, "belt": 2}),
        ({"Armour": "Upper belt: 2 in\nMain belt: 4 in\nCT: 6 in"}, {"belt": 4}),
        ({"Armour": "Belt 3 in amidships, 2 in at the ends; 1 in deck"}, {"belt": 3, "deck": 1}),
        ({"Armour": "Belt\n3 in\nDeck\n1+1⁄4–2+1⁄4 in (32–57 mm)"}, {"belt": 3, "deck": 2.25}),
        ({"Armour": "belt and turrets 3 in, secondary turrets 4 in"}, {"belt": 3, "turret": 3}),
        ({"Armour": '3" Side (amidships)\n1½" Deck'}, {"belt": 3, "deck": 1.5}),
        ({"Division": 2}, {"division": "2"}),
        ({"Squadron": "Van[a]"}, {"division": "Van"}),
    ],
)
def test_a_cell_is_read_as_it_is_meant(cells, meant):
    reading = read(rows(cells))
    ship = reading.scenario.sides[0].ships[0]
    assert ({key: getattr(ship, key) for key in meant}, reading.doubts) == (meant, [])
    assert load(workbook(Fleet=rows(cells))) == reading.scenario


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (armed("533 TT"), "“533 tt” is not clear"),
        (armed("21 TT"), "21 tubes"),
        (armed("21 in torpedo tubes"), "is not clear"),
        (armed("torpedo tubes"), "is not clear"),
        (armed("12 torpedoes"), "12 tubes"),
        (armed("4 MG 6 21in TT"), "is not clear"),
        (armed("6 × 21 in tubes (removed 1942)"), "is not clear"),
        ({"Aircraft": "36 Wildcats 18 Avengers"}, "is not clear"),
        ({"Tubes": 21}, "the bore of a torpedo"),
        (armed("4 howitzers"), "“4 howitzers”"),
        (armed("2 × 21 in tubes (2 × 4)"), "2 tubes"),
        ({"Armament": "8 × 6 in (later 6)"}, "is not clear"),
        ({"Armament": "3 × 6 in (triple)"}, "3 × 6″"),
        ({"Armament": "As built: 8 × 6 in\n1944: 6 × 6 in"}, "only her first fit"),
        (armed("6 × 21 in tubes") | {"Tubes": 8}, "given as 8 and as 6"),
        (armed("6 × 21 in torpedo tubes") | {"Main guns": "8 × 6 in"}, "she has no tubes"),
        (armed("2 depth charges, " * 70), "only the first 1,000"),
        ({"Aircraft": "1 catapult"}, "she has none"),
        ({"Aircraft": "2–3 floatplanes"}, "is not clear"),
        ({"Armour": "3 in belt, 5 in"}, "no plate is named for “5 in”"),
        ({"Belt": "3 in (5 in after refit)"}, "is left out"),
        ({"Displacement": 29000, "Armament": "8 × 15 in"}, "no armour"),
    ],
)
def test_a_number_that_is_not_accounted_for_is_queried(cells, words):
    assert words in unmark("\n".join(read(rows(cells)).doubts))


def test_a_belt_of_nought_is_taken_as_meant():
    assert read(rows({"Displacement": 29000, "Armament": "8 × 15 in", "Belt": 0})).doubts == []


def test_footnotes_leave_names_unless_they_tell_namesakes_apart():
    names = [
        "Lynx (1)",
        "Ocelot[a]",
        "Falke*",
        "Weihe [note 2]",
        "Milan†",
        "Puma (1)",
        "Puma (2)",
        "Otter (1936)",
    ]
    scenario = read([*rows({}, names), ["† Lost in 1941"]]).scenario
    assert list(scenario.side_of) == ["Lynx", "Ocelot", "Falke", "Weihe", "Milan", *names[5:]]


def test_ships_that_are_only_named_may_have_divisions():
    scenario = load("Side,Ship,Division\nA,Hood*,Van\nB,Bismarck,")
    assert (scenario.divisions_of("A"), scenario.divisions_of("B")) == ({"Van": ["Hood"]}, {})


def test_the_terminal_says_how_a_file_that_is_not_unicode_was_read(tmp_path, capsys):
    file = tmp_path / "fleet.csv"
    file.write_bytes(as_csv(rows({}, ("Буревестник", "Аврора"))).replace("×", "x").encode("cp1251"))
    assert "Буревестник" in find_scenario(str(file)).side_of
    assert "read as Windows-1251" in capsys.readouterr().err
