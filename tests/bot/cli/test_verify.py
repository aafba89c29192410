import gzip
import json
import re
from io import BytesIO
from pathlib import Path

import pytest

from rules.base.errors import Refusal
from rules.record.model import Entry, Part, RecordedOrder, chained, first_hash, order_mark
from rules.record.reading import File, read_parts
from tests.bot.cli.terminal import weathergage

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    records = {}
    with pytest.MonkeyPatch.context() as patches:
        for name in ("draw", "animate"):
            patches.setattr(f"bot.chart.{name}", lambda scene: b"")
        for scenario in ("enterprise-halcyon", "cruiser-duel"):
            folder = tmp_path_factory.mktemp("game")
            weathergage("play", scenario, "--auto", "--seed", "3", "--out", folder)
            records[scenario] = (folder / "game.json").read_text()
    return records


@pytest.fixture
def duel(played):
    return json.loads(played["enterprise-halcyon"])


@pytest.fixture
def check(tmp_path):
    def run(record):
        (tmp_path / "game.json").write_text(json.dumps(record))
        return weathergage("verify", tmp_path / "game.json")

    return run


def rechained(record):
    """What a host who knows the format could do: make every hash agree with what he has altered."""
    link, seal = record["hash"], ""
    for at, written in enumerate(record["entries"]):
        written["order_marks"] = [order_mark(RecordedOrder(**order)) for order in written["orders"]]
        entry, seal = chained(Entry(**written), Part(**written["hidden"]), link, seal)
        record["entries"][at], link = entry.model_dump(mode="json"), entry.hash
    return record


def other_face(roll):
    roll["value"] = roll["value"] % roll["sides"] + 1


@pytest.mark.parametrize(
    ("alter", "finding"),
    [
        (lambda r: r.update(seed="4"), "seed is not the one"),
        (lambda r: r.update(salt="0"), "salt was altered"),
        (lambda r: r["scenario"]["tables"]["surrender"]["GB"].update(level=2), "tables"),
        (lambda r: other_face(r["entries"][2]["rolls"][0]), "Turn 2: a die was altered"),
        (lambda r: r["entries"][2]["rolls"].pop(), "Turn 2: its dice"),
        (
            lambda r: r["entries"][1]["orders"][0].update(order="port 9"),
            "Turn 1: the order “port 9” to Halcyon",
        ),
        (lambda r: r["entries"][1]["orders"].pop(0), "Turn 1: an order was removed"),
        (
            lambda r: r["entries"][3]["result"]["state"]["ships"][0].update(damage=1),
            r"Turn 3: a result .*\.damage",
        ),
        (lambda r: r["entries"][3].update(hash="0" * 64), "Turn 3: .* hash"),
        (lambda r: r["entries"].pop(2), "Turn 3: .* missing"),
        (lambda r: r["entries"].pop(), "stops before"),
        (lambda r: r.update(seed=None), "seed was removed"),
    ],
)
def test_the_first_thing_altered_is_named(duel, check, alter, finding):
    assert check(duel).code == 0
    alter(duel)
    run = check(duel)
    assert run.code == 1 and re.search(finding, run.out.splitlines()[-1]), run.out


def test_mending_the_hashes_hides_neither_a_result_nor_chosen_dice(duel, check):
    forged = json.loads(json.dumps(duel))
    forged["entries"][-1]["result"]["state"]["outcome"]["winner"] = "Nobody"
    assert "a result was altered" in check(rechained(forged)).out
    duel["entries"][2] |= {"attempt": 1, "rolls": []}
    assert "out of place" in check(rechained(duel)).out


def test_what_was_hidden_is_checked_too(played, check):
    for alter, finding in (
        (lambda hidden: other_face(hidden["rolls"][0]), "a die was altered"),
        (lambda hidden: hidden["orders"][0].update(order="speed 1"), "the order “speed 1”"),
        (lambda hidden: hidden["result"]["stations"][0]["fix"].update(x=1), "a result was altered"),
    ):
        record = json.loads(played["cruiser-duel"])
        alter(record["entries"][1]["hidden"])
        run = check(record)
        assert run.code == 1 and f"Turn 1: {finding}" in run.out


@pytest.mark.parametrize(
    ("excuse", "finding"),
    [
        (lambda r: r["entries"][1].update(rules_version=999), "claims edition 999"),
        (lambda r: r["scenario"].update(edition=999), "needs a newer Weather Gage"),
        (lambda r: r["scenario"].update(rules="chess"), "cannot be played here"),
        (lambda r: r["scenario"].update(options=["krakens"]), "no option"),
        (lambda r: r["scenario"]["tables"].pop("arcs"), "cannot be played here"),
    ],
)
def test_a_record_that_cannot_be_replayed_is_never_verified(duel, check, excuse, finding):
    duel["entries"][-1]["result"]["state"]["outcome"]["winner"] = "Nobody"
    excuse(duel)
    duel["hash"] = first_hash(duel["commitment"], duel["salt"], duel["scenario"])
    run = check(rechained(duel))
    assert run.code == 1 and finding in run.out and "Verified" not in run.out


def test_a_result_cannot_lose_a_field_and_nothing_follows_the_end(duel, check):
    forged, last = json.loads(json.dumps(duel)), duel["entries"][-1]
    del forged["entries"][-1]["result"]["state"]["outcome"]
    assert "outcome is missing" in check(rechained(forged)).out
    draw = json.loads(json.dumps(last)) | {"act": "draw", "turn": last["turn"] + 1, "orders": [], "rolls": []}
    draw["result"]["state"]["outcome"] = {"winner": None, "reason": "agreement", "lost": {}}
    duel["entries"].append(draw)
    assert "after the game's end" in check(rechained(duel)).out


def test_an_unfinished_record_has_only_its_chain_checked(duel, check):
    duel |= {"seed": None, "entries": [entry | {"hidden": None} for entry in duel["entries"][:-1]]}
    assert "no die was checked" in check(duel).out
    next(entry for entry in duel["entries"] if entry["rolls"])["rolls"][0]["value"] += 1
    assert check(duel).code == 1


@pytest.mark.parametrize(
    "saved",
    [lambda t: t.encode("utf-16"), lambda t: t.encode("utf-8-sig"), lambda t: gzip.compress(t.encode())],
)
def test_a_record_verifies_however_it_was_saved(duel, tmp_path, saved):
    (tmp_path / "game.json").write_bytes(
        saved(json.dumps(duel, indent=4, sort_keys=True).replace("\n", "\r\n"))
    )
    assert weathergage("verify", tmp_path / "game.json").code == 0


def test_a_tool_that_drops_the_point_from_whole_numbers_alters_nothing(played, check):
    text = played["enterprise-halcyon"]
    assert "165.0" in text
    assert check(json.loads(re.sub(r"(\d)\.0\b", r"\1", text))).code == 0


def test_a_newer_format_is_refused(duel, check):
    run = check(duel | {"format": 2})
    assert run.code == 2 and "newer" in run.err


def test_the_manuals_own_lines_check_every_roll(duel, tmp_path, monkeypatch):
    (source,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/fair-dice.md").read_text(), re.DOTALL)
    assert len(source.splitlines()) <= 10
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.json").write_text(json.dumps(duel))
    exec(source, {})
    other_face(duel["entries"][2]["rolls"][0])
    (tmp_path / "game.json").write_text(json.dumps(duel))
    with pytest.raises(AssertionError):
        exec(source, {})


class Counted(BytesIO):
    furthest = 0

    def read1(self, size=-1):
        content = super().read1(size)
        self.furthest = max(self.furthest, self.tell())
        return content


def test_reading_stops_at_the_first_faulty_entry():
    stream = Counted(b'{"entries":[' + b"{}," * 2_000_000 + b"{}]}")
    with pytest.raises(Refusal, match=r"entries\.0\.act: field required"):
        read_parts([File("it", stream)])
    assert 0 < stream.furthest < 300_000


@pytest.mark.parametrize(
    ("opening", "item", "fault"),
    [
        ('{"entries":[', '{"act":"turn","turn":1,"attempt":0,"rules_version":1},', "200 times its size"),
        ('{"scenario":{"a":[', '"' + "x" * 50 + '",', "200 times its size"),
        ('{"scenario":', "[", "nested more than 50 deep"),
    ],
)
def test_a_small_file_that_unpacks_hugely_is_refused_at_the_limit(opening, item, fault):
    content = gzip.compress((opening + item * (8_000_000 // len(item))).encode())
    with pytest.raises(Refusal, match=fault):
        read_parts([File("it", BytesIO(content))])
