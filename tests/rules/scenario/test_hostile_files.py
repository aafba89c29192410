"""Whatever a file holds, it loads or is refused with a short, safe message."""

import re
import zipfile
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.base.errors import ScenarioError
from rules.registry import GAMES
from rules.scenario.documents import scenario_from
from rules.scenario.faults import LONGEST_REFUSAL
from rules.scenario.loading import LARGEST_FILE
from tests.rules.scenario.samples import CRUISERS, cruisers, edited, load, refusal, template, workbook

PRATT = template("pratt.toml")
ODD_VALUES = [
    *("", "true", "-1", "0", "1e308", "nan", "-inf", "9" * 400, "9" * 5000, "0x" + "f" * 5000, "1979-05-27"),
    *("[]", "{}", "[[1, 2], {}]", "{ a = [true] }", '""', '"@everyone **x** <@1>"', "'\\'", '"\\ud800"', "“"),
    *(
        '"""',
        "[1, 2, 3, 4]",
        "[0x" + "f" * 5000 + "]",
        "1,5",
        "1.000",
        "²",
        "٣",
        "\x7f",
        "\0",
        "1e999",
        '"1e999"',
    ),
]


def loads_or_is_refused(content, filename="upload"):
    try:
        scenario = load(content, filename)
    except ScenarioError as error:
        assert 0 < len(str(error)) <= LONGEST_REFUSAL
        assert not re.search(r"@everyone|<@1>|\*\*x", re.sub(r"`[^`]*`", "", str(error)))
        str(error).encode()
    else:
        assert scenario_from(scenario.document()) == scenario


def zipped(**parts):
    with zipfile.ZipFile(saved := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return saved.getvalue()


def workbook_parts():
    workbook(Fleet=CRUISERS).save(saved := BytesIO())
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def fleet_of(ships):
    return [CRUISERS[0], *(["AB"[n % 2], f"Ship {n}", *CRUISERS[1][2:]] for n in range(ships))]


def test_the_limit_on_ships():
    assert len(load(fleet_of(250)).side_of) == 250
    ship = PRATT[PRATT.rindex("[[sides.ships]]") :]
    for content in (fleet_of(251), fleet_of(5000), workbook(Fleet=fleet_of(251)), PRATT + ship * 249):
        assert refusal(content) == "There are more than 250 ships. Expected at most 250."


def test_the_limit_on_size():
    content = PRATT.encode().ljust(LARGEST_FILE)
    assert load(content) == load(PRATT)
    assert "larger than 1 MB" in refusal(content + b" ")


def test_the_limit_on_unpacked_size():
    assert "more than 10 MB" in refusal(zipped(**workbook_parts(), padding=bytes(10_000_000)))


@pytest.mark.parametrize(
    ("filling", "times", "words"),
    [
        (b"<row>" + b"<c/>" * 200 + b"</row>", 1_000, "200,000 cells in use"),
        (b"<row/>", 200_000, "200,000 cells in use"),
        (b'<mergeCell ref="A1:A2"/>', 20_001, "20,000 merged ranges"),
    ],
    ids=["cells", "rows", "merges"],
)
def test_a_workbook_past_a_limit_is_refused_before_its_sheets_are_parsed(filling, times, words):
    parts, sheet = workbook_parts(), "xl/worksheets/sheet1.xml"
    # Parsing would stop at the stray end tag, and call the workbook damaged.
    parts[sheet] = parts[sheet].replace(b"<sheetData>", b"</stray><sheetData>" + filling * times)
    assert words in refusal(zipped(**parts))


def test_a_workbook_may_not_define_entities():
    parts, sheet = workbook_parts(), "xl/worksheets/sheet1.xml"
    assert load(zipped(**parts)) == load(CRUISERS)
    parts[sheet] = b'<!DOCTYPE a [<!ENTITY b "6000">]>' + parts[sheet].replace(b"6000", b"&b;")
    assert "damaged" in refusal(zipped(**parts))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "old .xls"),
        (b"\xff\xfea\0b", "damaged"),
        (b"PK\x03\x04 and no more", "damaged"),
        (zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet"), "not an .xlsx workbook"),
        (b'side,name\n"' + b"x" * 200_000, "far too long"),
        (PRATT + "a = " + "[" * 100_000, "expected a list"),
        (PRATT + "a = " + "{b = " * 100_000, "expected a list"),
        (PRATT + "a = {" + '"a".' * 10_000 + "a = 1}", "expected a list"),
        (PRATT + "a." * 100_000 + "a = 1", "expected key = value"),
        (PRATT + "a = [" + "1," * 100_000 + "]", "far more than any scenario"),
        (edited(PRATT, ("7100", "9" * 10_000)), "Calliope, tons: expected a number"),
        (edited(PRATT, ("7100", "0x" + "f" * 10_000)), "not a number so large"),
    ],
    ids=lambda value: value if len(value) < 40 and isinstance(value, str) else "",
)
def test_junk_is_refused_for_what_it_is(content, words):
    assert words in refusal(content)


def test_a_great_many_faults_make_a_bounded_message():
    told = refusal([CRUISERS[0], *(["AB"[n % 2], f"Ship {n}", *[-n - 1] * 5] for n in range(250))])
    assert len(told) <= LONGEST_REFUSAL
    assert re.search(r"And at least 1,\d\d\d more faults", told)


def test_users_text_cannot_ping_or_format():
    with pytest.raises(ScenarioError) as caught:
        load(cruisers(name="@everyone **x**", tons="<@1>"))
    assert "@\u200beveryone \\*\\*x\\*\\*" in str(caught.value)
    assert "<@1>" not in str(caught.value)


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_any_values_in_a_scenario(game, data):
    lines = re.sub(r"(?m)^# (?=\[|\w+ = )", "", template(f"{game}.toml")).splitlines()
    for place in data.draw(st.lists(st.sampled_from(range(len(lines))), min_size=1, max_size=3)):
        value = data.draw(st.sampled_from(ODD_VALUES) | st.text(max_size=8))
        lines[place] = f"{lines[place].partition('=')[0].strip('[] ')} = {value}"
    loads_or_is_refused("\n".join(lines), "a.toml")


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_any_cells_in_a_fleet(game, data):
    rows = [line.split(",") for line in template(f"{game}.csv").splitlines()]
    for _ in range(data.draw(st.integers(1, 3))):
        row = data.draw(st.sampled_from(rows))
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(
            st.sampled_from(ODD_VALUES) | st.text(max_size=8)
        )
    loads_or_is_refused(rows)


@given(st.binary(max_size=200), st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe", b"rules=", b"side,name\n"]))
def test_any_bytes(content, start):
    loads_or_is_refused(start + content)
