"""A fleet keeps its names in whatever encoding it was saved, and any guess at the encoding is shown."""

import pytest

from rules.base.text import unmark
from rules.scenario.loading import read_scenario

SAVED = [
    ("cp1250", "Windows-1250", "Niebiescy,Błyskawica", "Żółci,Orzeł Bałtycki"),
    ("cp1251", "Windows-1251", "Синие,Аврора", "Красные,Варяг"),
    ("cp1252", "Windows-1252", "Blue,Blücher", "Red,Lion"),
    ("cp1253", "Windows-1253", "Μπλε,Αβέρωφ", "Κόκκινοι,Έλλη"),
    ("cp932", "CP932", "青軍,ゆきかぜ", "赤軍,大和"),
    ("mac_roman", "MacRoman", "Bleu,Épervier", "Rouge,Guerrière"),
]


def read(encoding, *ships):
    rows = ["side,name,tons,knots,main_guns,main_calibre", *(f"{ship},2000,36,4,5" for ship in ships)]
    return read_scenario("\r\n".join(rows).encode(encoding), "fleet.csv")


@pytest.mark.parametrize(("encoding", "called", "first", "second"), SAVED)
def test_a_file_that_is_not_unicode_is_read_and_the_answer_says_how(encoding, called, first, second):
    reading = read(encoding, first, second)
    assert [f"{side},{ship}" for ship, side in reading.scenario.side_of.items()] == [first, second]
    note = unmark(reading.notes[0])
    assert f"read as {called}" in note
    assert all(ship in note for ship in reading.scenario.side_of)


def test_the_names_that_a_wrong_guess_would_spoil_come_first():
    ships = [f"Red,Ship {number}" for number in range(20)]
    assert "the names “Lützow”" in read("cp1252", *ships, "Blue,Lützow").notes[0]


@pytest.mark.parametrize(
    ("encoding", "name"), [("ascii", "Lion"), ("utf-8", "Żbik"), ("utf-8-sig", "Żbik"), ("utf-16", "Żbik")]
)
def test_nothing_is_said_where_nothing_was_guessed(encoding, name):
    reading = read(encoding, f"Blue,{name}", "Red,Tiger")
    assert name in reading.scenario.side_of
    assert not any("Unicode" in note for note in reading.notes)
