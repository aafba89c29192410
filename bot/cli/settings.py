"""Read the host's settings from the environment and `.env`."""

import re
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, DotEnvSettingsSource, SettingsConfigDict

from bot.web.address import Address, read_address
from rules.base.errors import Refusal, ScenarioError
from rules.base.text import escape_markdown, listed
from rules.scenario.decoding import encoding_of

ENV_FILE = Path(".env")
LOG_LEVELS = ("debug", "info", "warning", "error")
_QUOTES = "\"'“”‘’`"  # Docker passes these on, and an editor may have curled them


class BadToken(Refusal):
    """The token is no good, so trying it again cannot help."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", hide_input_in_errors=True)

    discord_token: SecretStr | None = None
    weathergage_database: Path = Field(
        default_factory=lambda: user_data_path("weathergage", appauthor=False) / "weathergage.sqlite3"
    )
    weathergage_log_level: str = "info"
    weathergage_web_url: str = ""
    weathergage_web_listen: str = ""

    @field_validator("discord_token", mode="before")
    @classmethod
    def _as_pasted(cls, token: str | None) -> str | None:
        return re.sub(r"(?i)^bot\s+|^#.*", "", _unquoted(token or "").strip("<> \u200b")) or None

    @property
    def database(self) -> Path:
        """The database's full path. It is the same however the file is reached, so that its lock is one lock."""
        written = _unquoted(str(self.weathergage_database))
        if re.search(r"[\x00-\x1f]", str(self.weathergage_database).rstrip()):
            raise Refusal(
                "`WEATHERGAGE_DATABASE` has a backslash inside double quotes, which is read as an escape. "
                "Write the path in single quotes, or in none."
            )
        try:
            return Path(written).expanduser().resolve()
        except (OSError, RuntimeError, ValueError):
            raise Refusal("`WEATHERGAGE_DATABASE` is not a path that can be followed.") from None

    @property
    def log_level(self) -> str:
        level = _unquoted(self.weathergage_log_level).lower()
        if level not in LOG_LEVELS:
            raise Refusal(f"`WEATHERGAGE_LOG_LEVEL` must be {listed(LOG_LEVELS, 'or')}.")
        return level

    @property
    def web(self) -> Address | None:
        return read_address(_unquoted(self.weathergage_web_url), _unquoted(self.weathergage_web_listen))

    @property
    def token(self) -> str | None:
        token = self.discord_token.get_secret_value() if self.discord_token else None
        if token and not re.fullmatch(r"[!-~]+", token):
            raise BadToken("`DISCORD_TOKEN` has a space or an odd character in it. Copy the token again.")
        return token


def load_settings() -> Settings:
    """Take each setting from the environment, or else from `.env`."""
    return Settings(_env_file=ENV_FILE, _env_file_encoding=_env_encoding())


def read_env_file() -> dict[str, object]:
    """Read every name and value in `.env`, including those that are no setting."""
    return DotEnvSettingsSource(Settings, ENV_FILE, _env_encoding())()


def _env_encoding() -> str | None:
    if not ENV_FILE.is_file():  # a folder of that name is somebody's virtual environment
        return None
    name = escape_markdown(str(ENV_FILE.absolute()))
    try:
        content = ENV_FILE.read_bytes()
        encoding = encoding_of(content)
        content.decode(encoding)  # so that a damaged file is refused here, by name
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {error.strerror}.") from None
    except (ScenarioError, UnicodeError):
        raise Refusal(f"{name} is not plain text. Save it again as plain text.") from None
    return encoding


def _unquoted(text: str) -> str:
    return text.strip().strip(_QUOTES).strip()
