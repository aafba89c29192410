"""How long a turn lasts: `10m`, `3 days`, `daily 20:00 Europe/London` or `none`."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from difflib import get_close_matches
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from rules.base.errors import Refusal
from rules.base.text import count, listed, quote, tidy

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST_TURN = 30 * DAY
LONGEST_WAIT = 365 * DAY  # that `until:` can name
SHORTEST_DAILY_TURN = 12 * HOUR
DEFAULT_PACE = "24h"
EXAMPLES = ("10m", "24h", "3 days", "daily 20:00 Europe/London", "none")

_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "wk", "week", "weeks"), 7 * DAY),
}
_SPAN = re.compile(r"(\d{1,7}(?:[.,]\d{1,2})?|an? )\s*([a-z]+)(?:,|\s|and)*")
_DAILY = re.compile(r"(?:daily|every day)(?: at)? (\d{1,2})(?:[:.h]?(\d\d))? ?(am|pm)?(?: (.+))?")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−–]) ?(0?\d|1[0-4])(?::?([0-5]\d))?")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b(?: of)?|,")
_DAYS_AND_MONTHS = (
    "%d %b",
    "%d %B",
    "%b %d",
    "%B %d",
)  # never figures alone, which countries order differently
# Abbreviations are not taken, since most stand for a fixed offset and would move the hour in summer.
_MEANT = {
    **dict.fromkeys(("bst", "uk"), "Europe/London"),
    **dict.fromkeys(("cet", "cest"), "Europe/Paris"),
    **dict.fromkeys(("eet", "eest"), "Europe/Athens"),
    **dict.fromkeys(("wet", "west"), "Europe/Lisbon"),
    **dict.fromkeys(("est", "edt", "et", "eastern"), "America/New_York"),
    **dict.fromkeys(("cst", "cdt", "ct", "central"), "America/Chicago"),
    **dict.fromkeys(("mst", "mdt", "mt", "mountain"), "America/Denver"),
    **dict.fromkeys(("pst", "pdt", "pt", "pacific"), "America/Los_Angeles"),
    **dict.fromkeys(("aest", "aedt"), "Australia/Sydney"),
    **dict.fromkeys(("ast", "adt"), "America/Halifax"),
    **dict.fromkeys(("nzst", "nzdt", "nzt"), "Pacific/Auckland"),
    **dict.fromkeys(("mez", "mesz", "met"), "Europe/Berlin"),
    "msk": "Europe/Moscow",
    "sgt": "Asia/Singapore",
    "brt": "America/Sao_Paulo",
}


@dataclass(frozen=True)
class Pace:
    seconds: int = 0
    daily: tuple[time, tzinfo] | None = None

    def deadline(self, opened: float) -> float | None:
        if self.daily is None:
            return opened + self.seconds if self.seconds else None
        hour, zone = self.daily
        today = datetime.fromtimestamp(opened, zone).date()
        coming = (datetime.combine(today + timedelta(days), hour, zone).timestamp() for days in range(3))
        return next(moment for moment in coming if moment >= opened + SHORTEST_DAILY_TURN)

    def extended(self, deadline: float, seconds: int) -> float:
        """Put a deadline back. In a daily game whole days go by the calendar, so that the hour stays put."""
        days, rest = divmod(seconds, DAY)
        if self.daily is None or not days:
            return deadline + seconds
        hour, zone = self.daily
        local = datetime.fromtimestamp(deadline, zone)
        usual = datetime.combine(local.date(), hour, zone)  # the clocks may have skipped it on that day
        return ((usual if usual.timestamp() == deadline else local) + timedelta(days)).timestamp() + rest

    def __str__(self) -> str:
        """The spelling that is stored and shown."""
        if self.daily:
            return f"daily {self.daily[0]:%H:%M} {self.daily[1]}"
        return span_in_words(self.seconds) if self.seconds else "none"


@lru_cache(maxsize=64)
def read_pace(text: str) -> Pace:
    words = tidy(text).lower()
    if words in ("none", "no", "off", "never"):
        return Pace()
    if not words.startswith(("daily", "every day")):
        return Pace(read_span(text, EXAMPLES))
    found = _DAILY.fullmatch(words)
    if found is None or int(found[1]) > (12 if found[3] else 23) or int(found[2] or 0) > 59 or not found[4]:
        raise Refusal(f"{quote(text)} needs an hour and a time zone, as in `daily 20:00 Europe/London`.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    return Pace(daily=(time(hour, int(found[2] or 0)), _zone(found[4])))


def read_span(
    text: str, examples: tuple[str, ...] = ("30m", "12h", "2 days"), longest: int = LONGEST_TURN
) -> int:
    """Read a length of time, such as `90m`, `1h 30m` or `a day`, as seconds."""
    words = tidy(text).lower()[:100]
    spans = _SPAN.findall(words)
    if not spans or _SPAN.sub("", words) or any(unit not in _UNITS for _, unit in spans):
        raise Refusal(
            f"{quote(text)} is not a length of time. Try {listed((f'`{e}`' for e in examples), 'or')}."
        )
    minutes = (
        sum((1 if "a" in n else float(n.replace(",", "."))) * _UNITS[unit] for n, unit in spans) / MINUTE
    )
    if not 1 <= minutes <= longest / MINUTE:
        raise Refusal(f"{quote(text)} is out of range: give from 1 minute to {span_in_words(longest)}.")
    return round(minutes) * MINUTE


def read_until(text: str, now: float) -> float:
    """Read a length of time from now, or a date, which stands for the end of that day in UTC."""
    today = datetime.fromtimestamp(now, UTC).date()
    day = _date(_ORDINAL.sub("", tidy(text).lower()[:100]), today)
    if day is None:
        return now + read_span(text, ("10 days", "5 January", f"{today + timedelta(10)}"), LONGEST_WAIT)
    if not today <= day <= today + timedelta(seconds=LONGEST_WAIT):
        raise Refusal(f"{quote(text)} is out of range: give a day from today to a year from now.")
    return datetime.combine(day + timedelta(1), time(), UTC).timestamp()


def _date(words: str, today: date) -> date | None:
    """Read a date. With no year, it is the next such day."""
    if words in ("today", "tomorrow"):
        return today + timedelta(words == "tomorrow")
    for form in ("%Y-%m-%d", *(f"{one} %Y" for one in _DAYS_AND_MONTHS)):
        for year in ("", f" {today.year}", f" {today.year + 1}"):
            with suppress(ValueError):
                day = datetime.strptime(words + year, form).replace(tzinfo=UTC).date()
                if day >= today or not year:
                    return day
    return None


def span_in_words(seconds: int) -> str:
    if seconds % DAY == 0 and seconds > DAY:
        return count(seconds // DAY, "day")
    hours, minutes = divmod(seconds // MINUTE, 60)
    return " ".join(count(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number)


def reminder_times(opened: float, deadline: float) -> list[float]:
    """Return when to remind: with a quarter of the turn left, and in a turn of four hours or more again with a 24th."""
    length = deadline - opened
    return [deadline - length / 4, *([deadline - length / 24] if length >= 4 * HOUR else [])]


def suggest_paces(typed: str) -> list[str]:
    """Suggest deadlines for autocomplete: what has been typed if it reads, or else what it may become."""
    try:
        return [str(read_pace(typed))]
    except Refusal:
        found = _DAILY.fullmatch(tidy(typed).lower())
    if found is None:
        return list(EXAMPLES)
    hour = found.string[: found.start(4) - 1] if found[4] else found.string
    return [f"{hour} {zone}" for zone in _zones_like(found[4] or "", 25)]


@cache
def _zones() -> dict[str, str]:
    """Each zone under its full name, and under its city's."""
    named = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    keys = {
        zone.rpartition("/")[2].lower(): zone for zone in named if not zone.startswith(("US/", "Canada/"))
    }
    return keys | {zone.lower(): zone for zone in named} | {"utc": "UTC", "gmt": "UTC"}


def _zones_like(typed: str, most: int) -> list[str]:
    key = typed.replace(" ", "_")
    if not key or key in _MEANT:
        return [_MEANT[key]] if key else list(dict.fromkeys([*_MEANT.values(), "UTC"]))
    if key.startswith(("utc", "gmt", "+", "-")):
        return ["UTC-5", "UTC+2", "UTC"]
    begun = [name for name in _zones() if f"/{key}" in f"/{name}" or f"_{key}" in name]
    keys = begun or get_close_matches(key, _zones(), 5, 0.75)
    return list(dict.fromkeys(_abbreviations().get(key) or (_zones()[name] for name in keys)))[:most]


@cache
def _abbreviations() -> dict[str, list[str]]:
    """The zones that go by each abbreviation, in winter or in summer."""
    found: dict[str, list[str]] = {}
    for zone in sorted(set(_zones().values())):
        for month in (1, 7):
            name = datetime(2026, month, 1, tzinfo=UTC).astimezone(ZoneInfo(zone)).tzname()
            found.setdefault(str(name).lower(), []).append(zone)
    return found


def _zone(typed: str) -> tzinfo:
    if name := _zones().get(typed.replace(" ", "_")):
        return ZoneInfo(name)
    if found := _OFFSET.fullmatch(typed):
        sign, hours, minutes = "+" if found[1] == "+" else "-", int(found[2]), int(found[3] or 0)
        offset = timedelta(hours=hours, minutes=minutes)
        return timezone(
            offset if sign == "+" else -offset, f"UTC{sign}{hours}:{minutes:02}".removesuffix(":00")
        )
    near = _zones_like(typed, 3) or _zones_like("", 3)
    raise Refusal(f"I know no time zone {quote(typed)}. Try {listed((f'`{zone}`' for zone in near), 'or')}.")
