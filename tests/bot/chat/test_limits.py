import gzip
import json

import pytest

from bot.chat.base import message_args
from bot.chat.base.fitting import length
from bot.umpire.model.messages import Attachment, Message
from rules.registry import GAMES
from tests.bot.club import text_of
from tests.rules.samples import lined_up


def as_toml(document):
    """Inline tables are JSON but for the colons."""

    def inline(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{json.dumps(key)} = {inline(part)}" for key, part in value.items()) + "}"
        return "[" + ", ".join(map(inline, value)) + "]" if isinstance(value, list) else json.dumps(value)

    return "\n".join(f"{key} = {inline(value)}" for key, value in document.items()).encode()


@pytest.mark.parametrize("game", GAMES)
async def test_a_battle_of_250_ships_keeps_every_message_within_the_limits(club, game):
    fleets = {
        side: [f"{side} ship_with*a*very_long_name no {n}" for n in range(125)] for side in ("Red", "Blue")
    }
    file = "armada.toml", as_toml(lined_up(game, fleets, 1).document())
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=file)
    assert "fault" not in await club.says(club.bob, "game status")
    while not club.posted("The seed was"):
        assert (
            "**Turn" in text_of(await club.dm(club.alice, "orders"))
            or "Placing" in club.dms(club.alice)[-1].content
        )
        await club.dm(club.alice, "all: fire at will")
        await club.turn()
    report = club.reports()[-1]
    log = await club.working(report)
    assert "in the file" in log and len(log) > 4096 and "ship_with*a*very_long_name" in log
    assert not club.rows("SELECT * FROM outbox")


def test_text_past_the_limit_goes_whole_into_a_file():
    text = "\n".join(f"line {number} 🌊" for number in range(400))
    parts = message_args.to_send(Message(text=text))
    assert length(parts["content"]) <= 2000 and parts["content"].startswith("line 0")
    assert parts["files"][0].fp.read().decode() == text
    assert length(message_args.to_send(Message(text="🌊" * 1500))["content"]) <= 2000


def test_a_large_file_is_compressed_and_alt_text_is_cut():
    record = b"0123456789" * 1_100_000
    (packed,) = message_args.to_send(Message(text="x"), [Attachment("game.json", record, "a" * 2000)])[
        "files"
    ]
    assert (packed.filename, gzip.decompress(packed.fp.read())) == ("game.json.gz", record)
    assert len(packed.description) == 1024
