"""1,000 duels reach one deadline, while other people go on using the bot."""

import asyncio
import math
from collections.abc import Iterator
from datetime import timedelta
from itertools import count
from pathlib import Path
from statistics import median
from time import monotonic
from typing import Any

from bot.umpire.model.pace import DAY
from bot.umpire.service.umpire import utc_now

from .club import CHANNELS, dm_of, open_duels, player
from .hosted import DATABASE, Hosted, hosted
from .lines import DRILLS, SIDES, order_text, two_lines
from .sampling import require, scratch
from .table import Row, compared, duration, size

_DUE = range(1, 1001)
_OTHERS = range(_DUE.stop, _DUE.stop + 30)  # whose deadline is a day later
_A_SECOND = 4  # interactions
_PROMPT = 0.25
_RATE = 50  # requests a second
_MOST, _MOST_MEMORY = 1.15, 300e6
_STALLED = 90  # seconds with nothing delivered


def _resolved(bot: Hosted) -> int:
    return bot.counted("SELECT count(*) FROM games WHERE round > 1")


async def _interact(fake: Any, texts: list[str], exchanges: list[Any]) -> None:
    """By the clock, not as answers come, so that a stall counts against every interaction that it delays."""
    start = monotonic()
    for sent in count():
        await asyncio.sleep(start + sent / _A_SECOND - monotonic())
        other, due = _OTHERS[sent // 3 % len(_OTHERS)], _DUE[sent * 37 % len(_DUE)]
        game, name, options = (
            (other, "orders", {"text": texts[other % len(texts)]}),
            (due, "game status", {}),
            (due, "roll", {"dice": "2d6+3"}),
        )[sent % 3]
        exchanges.append(await fake.slash(player(game, 0), CHANNELS + game, name, **options))


async def _see_through(bot: Hosted) -> None:
    progress, since = (0, 0), monotonic()
    while progress != (len(_DUE), 0) and monotonic() - since < _STALLED:
        await asyncio.sleep(0.25)
        bot.require_health()
        latest = _resolved(bot), bot.counted("SELECT count(*) FROM outbox")
        if latest != progress:
            progress, since = latest, monotonic()


def _wait_row(what: str, waits: list[float]) -> Row:
    slowest = sorted(waits)[math.ceil(0.99 * len(waits)) - 1]
    beside = f"median of {len(waits)}: {duration(median(waits))}"
    work = f"Meanwhile, 99 in 100 interactions: {what}"
    return Row(work, duration(slowest), beside, "", f"≤ {duration(_PROMPT)}", slowest <= _PROMPT)


def _wait_rows(bot: Hosted, exchanges: list[Any]) -> list[Row]:
    previews = [exchange.messages[0]["attachments"] for exchange in exchanges[::3]]
    require(all(previews), "some of the orders that were given meanwhile got no preview")
    whole = [at - one.sent_at for at, one in zip(bot.answered_at(exchanges), exchanges, strict=True)]
    return [
        _wait_row("first response", [one.acknowledged_at - one.sent_at for one in exchanges]),
        _wait_row("whole answer, with any preview", whole),
    ]


def _messages_row(fake: Any) -> Row:
    posts = [fake.posts(CHANNELS + game) for game in _DUE]
    dms = [fake.posts(dm_of(player(game, side))) for game in _DUE for side in (0, 1)]
    each_once = all(len(sent) == 1 for sent in posts + dms)
    pictured = (
        any(file["filename"].endswith(".png") for file in one["attachments"])
        for sent in posts + dms
        for one in sent
    )
    require(all(pictured), "some messages had no picture")
    ours = f"{sum(map(len, posts)):,} and {sum(map(len, dms)):,}"
    return Row("Their channel messages and DMs", ours, target="one a game, one a player", holds=each_once)


def _requests_row(fake: Any, start: float) -> Row:
    statuses = [
        one.status
        for one in fake.requests
        if one.at > start and not one.path.startswith(("/interactions", "/webhooks"))
    ]
    refused = statuses.count(429)
    return Row(
        "Their requests", f"{len(statuses) - refused:,}", f"and {refused:,} told to wait", in_manual=False
    )


async def _measure(folder: Path) -> list[Row]:
    await open_duels(folder / DATABASE, _DUE)
    await open_duels(folder / DATABASE, _OTHERS, lambda: utc_now() + timedelta(days=1))
    texts = [order_text(two_lines(game, 2), SIDES[0], 2) for game in DRILLS]
    exchanges: list[Any] = []
    async with hosted(folder) as bot:
        await bot.catch_up()
        await bot.draw_a_chart()
        bot.fake.rate_limit = _RATE
        bot.put_clock_forward(DAY)
        start, people = monotonic(), asyncio.create_task(_interact(bot.fake, texts, exchanges))
        try:
            await _see_through(bot)
        finally:
            people.cancel()
        seconds, resolved = monotonic() - start, _resolved(bot)
        await bot.until(lambda: all(one.messages for one in exchanges), "answering every interaction")
        require(resolved == len(_DUE), f"only {resolved:,} were resolved")
        work, memory = f"{len(_DUE):,} duels at one deadline, at {_RATE} requests a second", bot.peak_memory()
        return [
            compared(work, seconds, 3 * len(_DUE) / _RATE, "the floor", _MOST),
            *_wait_rows(bot, exchanges),
            _messages_row(bot.fake),
            _requests_row(bot.fake, start),
            Row(
                "Peak memory meanwhile, all processes",
                size(memory),
                target=f"< {size(_MOST_MEMORY)}",
                holds=memory < _MOST_MEMORY,
            ),
        ]


def one_deadline() -> Iterator[Row]:
    with scratch() as folder:
        yield from asyncio.run(_measure(folder))
