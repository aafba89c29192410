"""What needs no Discord. tests/process/test_hosting.py has the rest."""

import asyncio
import codecs
import logging
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
import typer
from pydantic import TypeAdapter

from bot.cli import hosting
from bot.cli.doctor import doctor
from bot.cli.logs import DiscreetFormatter
from bot.cli.settings import Settings, load_settings
from rules.base.errors import Refusal
from storage.database import Database

TOKEN = "MTIz.abc_DE.f-gh"
ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("WEATHERGAGE_DATABASE", "club.sqlite3")
    return tmp_path


def write_env(text, encoding="utf-8"):
    Path(".env").write_bytes(text if isinstance(text, bytes) else text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN={}",
        "DISCORD_TOKEN = '{}'  # café\r\n",
        'export DISCORD_TOKEN="Bot {}"\r\n',
        "# DISCORD_TOKEN=old\rdiscord_token={}\r",
        "DISCORD_TOKEN=bot {} \r\n",
        "DISCORD_TOKEN=\nnonsense\nDISCORD_TOKEN=<{}> # mine\n",
    ],
)
def test_the_token_is_read_however_the_file_was_saved(line, encoding):
    write_env(line.format(TOKEN), encoding)
    assert load_settings().token == TOKEN
    assert TOKEN not in repr(load_settings())


def test_curly_quotes_are_no_part_of_the_token():
    write_env(f"DISCORD_TOKEN=“{TOKEN}”")
    assert load_settings().token == TOKEN


def test_the_environment_comes_before_the_file_unless_it_is_empty(monkeypatch):
    write_env("DISCORD_TOKEN=file")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert load_settings().token == "file"
    monkeypatch.setenv("DISCORD_TOKEN", f'"Bot {TOKEN}"\r')
    assert load_settings().token == TOKEN


@pytest.mark.parametrize(
    "content", [b"", codecs.BOM_UTF16_LE, b"DISCORD_TOKEN= # paste it here\n", b"DISCORD_TOKEN=''"]
)
def test_an_empty_file_or_value_is_no_token(content):
    write_env(content)
    assert load_settings().token is None


def test_a_path_keeps_its_backslashes_and_spaces_and_finds_the_home_folder(monkeypatch, folder):
    monkeypatch.delenv("WEATHERGAGE_DATABASE")
    write_env(r"WEATHERGAGE_DATABASE='C:\new\the club #1.db'")
    assert str(load_settings().weathergage_database) == r"C:\new\the club #1.db"
    write_env(r"WEATHERGAGE_DATABASE=C:\new\the club.db")
    assert str(load_settings().weathergage_database) == r"C:\new\the club.db"
    write_env(r'WEATHERGAGE_DATABASE="C:\new\the club.db"')
    with pytest.raises(Refusal, match="single quotes"):
        _ = load_settings().database
    monkeypatch.setenv("HOME", str(folder))
    write_env("WEATHERGAGE_DATABASE=~/club.db")
    assert load_settings().database == folder.resolve() / "club.db"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"DISCORD_TOKEN={TOKEN} and more", "Copy the token again"),
        (f"DISCORD_TOKEN={TOKEN}…", "Copy the token again"),
        (f"{{\\rtf1 DISCORD_TOKEN={TOKEN}", "not plain text"),
        ("WEATHERGAGE_LOG_LEVEL=loud", "debug, info, warning or error"),
    ],
)
def test_a_bad_setting_is_named_and_the_token_is_not_shown(text, complaint):
    write_env(text)
    with pytest.raises(Refusal, match=complaint) as refusal:
        hosting.run()
    assert "MTIz" not in str(refusal.value)


def test_the_example_file_names_every_setting_and_sets_no_token():
    write_env(example := (ROOT / ".env.example").read_text())
    assert all(name.upper() in example for name in Settings.model_fields)
    assert load_settings().token is None


@pytest.mark.parametrize("wanted", [True, False])
def test_at_a_terminal_with_no_token_it_offers_a_game(monkeypatch, capsys, wanted):
    Path(".env.txt").touch()
    monkeypatch.setattr("bot.cli.play.play", played := Mock())
    monkeypatch.setattr(typer, "confirm", lambda *_, **__: wanted)
    monkeypatch.setattr(sys, "stdin", Mock(isatty=lambda: True))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    hosting.run()
    assert played.called == wanted
    assert "rename it .env" in capsys.readouterr().err


def examined(capsys):
    with pytest.raises(typer.Exit) as exit_:
        doctor(offline=True)
    return exit_.value.exit_code, capsys.readouterr().out


def test_doctor_passes_a_new_machine_and_makes_nothing(capsys, folder):
    write_env(f"DISCORD_TOKEN={TOKEN}")
    code, output = examined(capsys)
    assert (code, [file.name for file in folder.iterdir()]) == (0, [".env"])
    assert "none yet" in output
    assert TOKEN not in output


def test_doctor_names_every_problem_in_one_go(capsys, folder):
    async def make():
        await (await Database.open(folder / "club.sqlite3")).close()

    asyncio.run(make())
    with (folder / "club.sqlite3").open("r+b") as file:
        file.seek(3 * 4096)
        file.write(b"\x55" * 8192)
    write_env(f"DISCORD_TOKN={TOKEN}\nWEATHERGAGE_LOG_LEVEL=loud")
    Path(".env").chmod(0o644)
    code, output = examined(capsys)
    assert code == 2
    for finding in ("Did you mean DISCORD_TOKEN?", "chmod 600", "debug, info", "is damaged", "3 problems"):
        assert finding in output


def logged(message, fail=None):
    try:
        fail() if fail else None
    except Exception:
        caught = sys.exc_info()
    record = logging.LogRecord("any", logging.ERROR, "", 0, message, (), caught if fail else None)
    return DiscreetFormatter(TOKEN).format(record)


def test_a_log_line_loses_tokens_and_seeds_whoever_wrote_it():
    line = logged(f"Bot {TOKEN} /webhooks/12/s3cret/messages /interactions/3/s3cret/callback {'c0' * 32}")
    assert line.endswith(
        "Bot [secret] /webhooks/12/[secret]/messages /interactions/3/[secret]/callback [secret]"
    )


def test_a_traceback_keeps_its_causes_and_drops_words_that_may_be_orders():
    order = "port 3"

    def fail():
        try:
            TypeAdapter(int).validate_python(order)
        except ValueError as error:
            raise KeyError(order) from error

    text = logged("it failed", fail)
    assert order not in text
    assert all(useful in text for useful in ("int_parsing", "KeyError", "in fail"))
    assert "No such file" in logged("it failed", Path("missing").read_text)


@pytest.mark.parametrize(
    ("command", "unneeded"),
    [("--help", {"discord", "aiohttp", "filelock"}), ("roll", {"PIL", "rules.core"}), ("health", {"PIL"})],
)
def test_a_command_starts_without_what_it_does_not_need(command, unneeded):
    probe = (
        f"import sys, bot.cli; bot.cli.make_app([{command!r}]); sys.exit(bool({unneeded} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", probe], cwd=ROOT, check=False).returncode == 0
