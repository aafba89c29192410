"""`doctor`: what stands between this machine and a running bot."""

import asyncio
import os
import shutil
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal

import typer

from bot.cli.process_lock import has_heartbeat
from bot.cli.settings import ENV_FILE, Settings, load_settings, read_env_file
from bot.version import VERSION
from rules.base.errors import Refusal
from rules.base.text import count, unmark
from storage import backups
from storage.errors import StorageError
from storage.schema import migrations

Finding = tuple[Literal["ok", "note", "PROBLEM"], str]

_LEAST_ROOM = 50 * 10**6
_ONLINE_PATIENCE = 20
_NO_POLICY = (
    "Discord's terms require a privacy policy. Publish docs/privacy.md, and put its link in "
    "Privacy Policy URL on the application's General Information page."
)


def doctor(
    offline: Annotated[
        bool, typer.Option("--offline", help="Ask nothing of Discord, or of the chart's address.")
    ] = False,
) -> None:
    """Check the settings, the database, the chart's address and the token. Changes nothing."""
    print(f"Weather Gage {VERSION}", flush=True)
    settings, problems = load_settings(), 0
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "Settings": lambda: _settings(settings),
        "Database": lambda: _database(settings.database),
        "Chart": lambda: _chart(settings, offline),
        "Token": lambda: _token(settings.token, offline),
    }
    for subject, check in checks.items():
        for verdict, words in _findings(check):
            print(f"{verdict:8}{subject}: {words}", flush=True)
            problems += verdict == "PROBLEM"
    print(f"{count(problems, 'problem')} to mend." if problems else "No problems found.")
    raise typer.Exit(2 if problems else 0)


def _findings(check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except Refusal as refusal:
        yield "PROBLEM", unmark(str(refusal))
    except (StorageError, OSError) as error:
        yield "PROBLEM", str(error)


def _settings(settings: Settings) -> Iterator[Finding]:
    for name in read_env_file().keys() - Settings.model_fields.keys():
        for meant in get_close_matches(name, Settings.model_fields, 1, 0.7):
            yield "note", f"{name.upper()} in .env is not a setting. Did you mean {meant.upper()}?"
    if ENV_FILE.is_file() and _others_may_read(ENV_FILE):
        yield "note", "other users of this machine can read .env. Mend that with: chmod 600 .env"
    source = f"the environment and {ENV_FILE.absolute()}" if ENV_FILE.is_file() else "the environment"
    yield "ok", f"read from {source}; the log level is {settings.log_level}."


def _database(path: Path) -> Iterator[Finding]:
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir() or not all(os.access(one, os.W_OK) for one in (folder, path) if one.exists()):
        yield "PROBLEM", f"this user cannot write {path}. Mend that, or set WEATHERGAGE_DATABASE."
    if (room := shutil.disk_usage(folder).free) < _LEAST_ROOM:
        yield "PROBLEM", f"its disk has only {room // 10**6} MB free. When that is gone, orders are refused."
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        yield "ok", f"none yet. The bot will make {path}"
        return
    found = backups.examine(path)
    yield "ok", f"{path} is sound, with {count(found.games, 'game')}, {found.under_way:,} under way."
    if found.version < len(migrations()):
        yield "note", "it is from an older Weather Gage. The next start backs it up and upgrades it."
    if _others_may_read(path):
        yield "note", "other users of this machine can read it. The next start mends that."
    for game, channel, cause in found.stuck:
        why = "the bot cannot post there" if cause == "channel" else "a fault stopped it (see the log)"
        yield "note", f"game {game}, in channel {channel}, is paused because {why}."
    yield "ok", "the bot is running on it." if has_heartbeat(path) else "no connected bot is running on it."


def _others_may_read(path: Path) -> bool:
    return os.name == "posix" and bool(path.stat().st_mode & 0o077)


def _chart(settings: Settings, offline: bool) -> Iterator[Finding]:
    address = settings.web
    if address is None:
        yield (
            "ok",
            "WEATHERGAGE_WEB_URL is not set, so no port is opened, and orders are given in Discord alone.",
        )
        return
    from bot.web.site import ClubSite, listen

    if not has_heartbeat(settings.database):
        listen(address.host, address.port).close()
        yield (
            "ok",
            f"the bot will serve {address.url} from port {address.port} of {address.host}, which is free.",
        )
    elif offline:
        yield "ok", f"its address is {address.url}, which was not visited."
    elif fault := asyncio.run(ClubSite(address).fault()):
        yield "PROBLEM", unmark(fault)
    else:
        yield "ok", f"the bot answers at {address.url}"


def _token(token: str | None, offline: bool) -> Iterator[Finding]:
    if token is None:
        yield "PROBLEM", "DISCORD_TOKEN is not set. `weathergage run` says how to get one."
    elif not offline:
        yield from asyncio.run(_ask_discord(token))
    elif token.count(".") == 2:
        yield "ok", "it has the shape of a bot's token. Discord was not asked."
    else:
        yield "PROBLEM", "a bot's token has three parts with dots between. Copy it from the Bot page."


async def _ask_discord(token: str) -> list[Finding]:
    """Check the token with Discord over HTTP. The gateway is not used, so a running bot is not disturbed."""
    import discord

    from bot.chat.base.requests import wait_at_most
    from bot.cli.serving import Unreachable, invite_link, plain_failures, use_system_certificates

    try:
        with plain_failures():
            async with discord.Client(intents=discord.Intents(guilds=True)) as client:
                use_system_certificates(client)
                await wait_at_most(_ONLINE_PATIENCE, client.login(token))
                servers = await wait_at_most(_ONLINE_PATIENCE, client.http.get_guilds(1))
                application = client.application
    except Unreachable as error:
        return [("PROBLEM", str(error))]
    assert application is not None
    found: list[Finding] = [("ok", f"Discord knows it as {application.name}.")]
    if application.interactions_endpoint_url:
        found.append(
            ("PROBLEM", "commands cannot reach the bot until you clear its Interactions Endpoint URL.")
        )
    if application.bot_require_code_grant:
        found.append(("PROBLEM", "nobody can invite the bot until you turn off Requires OAuth2 Code Grant."))
    policy = application.privacy_policy_url
    found.append(("ok", f"its privacy policy is at {policy}") if policy else ("note", _NO_POLICY))
    standing = "it is in a server" if servers else "it is in no server yet"
    return [*found, ("ok" if servers else "note", f"{standing}. To invite it: {invite_link(application.id)}")]
