"""Measure the visible characters of reports, briefings and read-backs, over whole games played through the umpire.

Each player gives a computer's orders. Run it from the project's root: `python -m tests.bot.lengths`.
"""

import asyncio
import re
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.umpire.actions import orders, seating
from bot.umpire.display import briefings, offers
from bot.umpire.model.game import Caller
from bot.umpire.model.messages import Message
from bot.umpire.model.pace import read_pace
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import resolution
from rules.base.text import unmark
from rules.scenario.catalogue import built_in, built_in_names
from storage.database import Database
from storage.rows import NO_SERVER

KINDS = ("report", "briefing", "with orders", "read-back")
# What Discord shows in place of each kind of tag.
_SHOWN = {
    r"<@\d+>": "@Horatio Hornblower",
    r"<#\d+>": "#the-quarterdeck",
    r"<t:\d+:f>": "11 September 2027 12:00",
    r"<t:\d+:R>": "in 24 hours",
}


def visible(text):
    for tag, shown in _SHOWN.items():
        text = re.sub(tag, shown, text)
    return len(unmark(text))


async def play(name, seed, *, practice=False, a_side=1, turns=1000, level="medium"):
    """Play a game, and give the words of its messages by kind. In practice the computer has all but the first side."""
    scenario, told, queued = built_in(name), defaultdict(list), []

    def set_up(game):
        for number, side in enumerate(scenario.side_names):
            ships = scenario.ships_of(side)
            for part in range(min(a_side, len(ships))):
                player = None if practice and number else 1 + 10 * number + part
                seating.assign(game, side, ships[part::a_side], player, 0, level)
        seating.start(game, Caller(1, 0), watching=True)
        if practice:
            opening = briefings.briefing(game, game.seats[0], introduction=offers.introduction(game, level))
            told["briefing"].append(opening.words)

    def turn(game):
        for seat in game.captains():
            given = game.battle.computer_orders(seat.side, game.ships_of(seat), level, seed)
            lines = [f"{o.ship}: {o.spelled}" if o.ship else o.spelled for o in given]
            if lines:
                text = "\n".join(sorted(lines, key=lambda line: ":" in line))
                told["read-back"].append(orders.take(game, seat, text).words)
                told["with orders"].append(briefings.briefing(game, seat).words)
            orders.take(game, seat, "ready")
        resolution.resolve(game)
        return game.under_way

    with TemporaryDirectory() as folder:
        db = await Database.open(Path(folder) / "games.db")
        try:
            umpire = Umpire(db)
            umpire.on_queued = queued.extend
            guild, pace = (NO_SERVER, "none") if practice else (7, "24h")
            number = await umpire.open(Caller(1, 0), guild, 1, scenario, read_pace(pace), seed)
            await umpire.act(number, set_up)
            for _ in range(turns):
                if not await umpire.act(number, turn):
                    break
        finally:
            await db.close()
    for message in (Message.model_validate_json(row.message) for row in queued):
        if message.save_as in ("report.txt", "orders.txt"):
            told["report" if message.save_as == "report.txt" else "briefing"].append(message.words)
    return told


def main(
    scenarios: Annotated[list[str] | None, typer.Argument(help="Every built-in, if left out.")] = None,
    seed: str = "lengths",
) -> None:
    """Print the median and the longest of each kind of message, over one club game and one practice game."""
    for name in scenarios or built_in_names():
        games = [asyncio.run(play(name, seed, practice=practice)) for practice in (False, True)]
        lengths = {kind: [visible(text) for told in games for text in told[kind]] for kind in KINDS}
        print(
            f"{name}:",
            ", ".join(f"{kind} {median(n):.0f}/{max(n)}" for kind, n in lengths.items()),
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
