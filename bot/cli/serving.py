"""The bot's process from log-in to shut-down. Importing this loads discord.py."""

import asyncio
import gc
import logging
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord
import truststore

import bot
from bot.chat.base.advice import PERMISSIONS
from bot.chat.client import WeatherGage
from bot.cli.logs import log_stray_failure
from bot.cli.process_lock import mark_heartbeat
from bot.cli.settings import BadToken
from bot.cli.signals import stop_signal
from bot.version import VERSION
from bot.web.address import Address
from rules.reader.vocabulary import vocabulary_of
from rules.registry import GAMES

log = logging.getLogger(__name__)

_BAD_TOKEN = 4004
_REJECTED = (
    "Discord rejects the token. At https://discord.com/developers/applications open your application, "
    "choose Bot and Reset Token, and put the new one in `DISCORD_TOKEN`. "
    "The Application ID, Public Key and Client Secret will not do."
)

# The bot has no voice, so discord.py need not warn that it cannot speak.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Unreachable(Exception):
    """Discord cannot be reached. The host's settings are not at fault, so trying later may work."""


def use_system_certificates(client: discord.Client) -> None:
    """Have a client trust what the system trusts. Python's own list is empty on a new Mac."""
    client.http.connector = aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True), create_public_threads=True)
    return discord.utils.oauth_url(application_id, permissions=permissions)


@contextmanager
def plain_failures() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadToken(_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == _BAD_TOKEN:
            raise BadToken(_REJECTED) from None
        raise Unreachable(
            f"Discord closed the connection, with code {error.code}. Start the bot again."
        ) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Unreachable(
            "This machine does not trust the certificate that came for Discord. Check its date and time, "
            "install the system's updates, and look for a proxy or antivirus that reads secure connections."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        cause = (
            f"it answers {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__
        )
        raise Unreachable(
            f"Cannot reach Discord ({cause}). Check this machine's connection and "
            "https://discordstatus.com, and try again."
        ) from None


async def serve(database: Path, token: str, web: Address | None) -> None:
    """Run the bot until a signal asks it to stop."""
    asyncio.get_running_loop().set_exception_handler(log_stray_failure)
    # Every step of SQLite and Pillow must win the interpreter back from a busy thread: by default in 5 ms.
    sys.setswitchinterval(0.0005)
    # Reading these takes a second, for which the first order would otherwise hold up everyone.
    for game in GAMES:
        vocabulary_of(game)
    # All that is loaded by now stays, and to search it for garbage would stop everyone for a tenth of a second.
    gc.collect()
    gc.freeze()
    client = bot.create_bot(database, web=web)
    client.shard_count = None  # type: ignore[assignment]  # so that Discord chooses
    use_system_certificates(client)
    with stop_signal() as stop, plain_failures():
        async with client:
            working = asyncio.create_task(_work(client, database, token))
            others = [
                asyncio.create_task(stop.wait()),
                asyncio.create_task(_keep_heartbeat(client, database)),
            ]
            await asyncio.wait([working, *others], return_when=asyncio.FIRST_COMPLETED)
            for task in (working, *others):
                task.cancel()
            await asyncio.gather(working, *others, return_exceptions=True)
            if not working.cancelled():
                working.result()
            log.info("stopping")
    log.info("stopped")


async def wait_to_be_stopped(last_words: str) -> None:
    with stop_signal() as stop:
        print(last_words, file=sys.stderr, flush=True)
        await stop.wait()


async def _work(client: WeatherGage, database: Path, token: str) -> None:
    await client.login(token)
    print(
        f"Invite the bot to a server with this link:\n{invite_link(client.application_id or 0)}", flush=True
    )
    log.info(
        "Weather Gage %s, with discord.py %s; the database is %s", VERSION, discord.__version__, database
    )
    if client.umpire.web_url:
        log.info("the chart is served at %s", client.umpire.web_url)
    await client.connect()


async def _keep_heartbeat(client: WeatherGage, database: Path) -> None:
    marked, stalled = client.last_tick, False
    try:
        while True:
            await asyncio.sleep(0.5)
            if client.last_tick != marked:
                if client.stalled and not stalled:
                    log.error("messages have been due for minutes, and none has gone")
                marked, stalled = client.last_tick, client.stalled
                mark_heartbeat(database, alive=not stalled)
    finally:
        mark_heartbeat(database, alive=False)
