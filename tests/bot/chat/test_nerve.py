"""A fleet that loses its nerve, as the channel is told it and as the record holds it."""

import pytest

from tests.bot.cli.terminal import weathergage
from tests.bot.club import sparring, text_of


@pytest.mark.parametrize("light", [{}, {"visibility": "fog"}])
async def test_the_die_is_told_and_the_record_verifies(club, tmp_path, light):
    name, text = sparring(Red=["Alert"], Blue=["Badger", "Beagle"])
    text = (
        text.replace(b"broadside_lb = 10", b"broadside_lb = 500\ngunnery = 20", 1)
        + b"\n[tables]\nmorale.holds_on = 7"
    )
    await club.open(seats={"Red": club.alice, "Blue": club.bob}, file=(name, text), options="morale", **light)
    assert "**on** in this game" in await club.says(club.bob, "rules", rule="morale")
    for _ in range(5):
        if not club.posted("Red wins"):
            await club.turn()
    assert "**Blue** loses its nerve, and withdraws (🎲" in text_of(club.reports()[-1])
    (account,) = club.posted("Red wins, the enemy having lost his nerve")
    assert "Beagle withdrew" in text_of(account)
    record = (await club.slash(club.bob, "game record")).response.attachments[0]
    (file := tmp_path / "game.json").write_bytes(club.content(record))
    assert b'"morale"' in file.read_bytes() and weathergage("verify", file).code == 0
