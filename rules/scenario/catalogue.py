"""The built-in scenarios: every file in a game's `scenarios/` folder, with the odds in its `odds.json`."""

import json
import tomllib
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from rules.base.errors import ScenarioError
from rules.base.model import Model
from rules.base.text import count, listed, quote, shorten
from rules.core.par import par_told
from rules.core.scenario import Scenario
from rules.registry import GAMES
from rules.scenario.documents import scenario_from

LONGEST_SUMMARY = 100  # Discord's limit for a choice in autocomplete
# The scenario to learn each game on.
FIRST_GAMES = {"yardarm": "enterprise-halcyon", "degre": "squadrons", "pratt": "duel-by-eye"}
_SHORT_TITLES = {"degre": "De Gre"}  # any other game goes by its name


class Odds(Model):
    """How a scenario came out between hard computer captains. `scripts/odds` writes these."""

    games: int
    wins: dict[str, int]
    draws: int
    median_turns: float
    median_exchanges: float | None = None  # of messages, between captains who run on (C16)
    wins_on_par: dict[str, int] | None = None

    def on_par(self) -> dict[str, int]:
        """As `shares`, of the wins on par. Empty if it has no par."""
        if not self.wins_on_par:
            return {}
        draws = self.games - sum(self.wins_on_par.values())
        return self.model_copy(update={"wins": self.wins_on_par, "draws": draws}).shares()

    def shares(self) -> dict[str, int]:
        """Each side's chances in 100, with the draws shared out, rounded so that they add up."""
        exact = {
            side: 100 * (won + self.draws / len(self.wins)) / self.games for side, won in self.wins.items()
        }
        shares = {side: int(share) for side, share in exact.items()}
        for side in sorted(exact, key=lambda side: shares[side] - exact[side])[: 100 - sum(shares.values())]:
            shares[side] += 1
        return shares


class Entry(NamedTuple):
    """A line of the scenario list, in bare text."""

    name: str
    title: str
    size: str  # "2 v 1 ships"
    length: str  # "about 8 turns or 5 exchanges"
    odds: dict[str, int]  # empty until they have been simulated
    par: str = ""  # "Britain by 62.5"
    odds_on_par: str = ""  # "52:48"

    @property
    def odds_by_side(self) -> str:
        return ", ".join(f"{side} {share}%" for side, share in self.odds.items())

    @property
    def figures(self) -> str:
        par = self.par and f"par {self.par}" + (self.odds_on_par and f", {self.odds_on_par}")
        return " · ".join(filter(None, (self.size, self.length, self.odds_by_side, par)))


@cache  # saves 6 ms at each keystroke of autocomplete
def _files() -> dict[str, Traversable]:
    folders = (files("rules").joinpath(game).joinpath("scenarios") for game in GAMES)
    return {
        file.name.removesuffix(".toml"): file
        for folder in folders
        if folder.is_dir()
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        if file.name.endswith(".toml")
    }


def _key(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def built_in_names() -> list[str]:
    return list(_files())


def beginners_first() -> list[str]:
    return list(dict.fromkeys([*FIRST_GAMES.values(), *_files()]))


def as_today(scenario: Scenario) -> Scenario:
    """A stored scenario for a new game. A built-in one of an earlier edition gives way to today's."""
    if scenario.edition == scenario.latest_edition:
        return scenario
    twins = (one for one in map(built_in, _files()) if _identity(one) == _identity(scenario))
    twin = next(twins, None)
    if not twin:
        return scenario
    darkness = scenario.visibility.kind if scenario.visibility else None
    return twin.with_options(", ".join(scenario.options) or "none").with_visibility(darkness)


def _identity(scenario: Scenario) -> tuple[object, ...]:
    """Leave out the divisions, which a scenario of an earlier edition lacks."""
    undivided = {"ships": {"__all__": {"division"}}}
    return scenario.rules, scenario.title, [side.model_dump(exclude=undivided) for side in scenario.sides]


def is_built_in(name: str) -> bool:
    return _key(name) in _files()


def built_in(name: str) -> Scenario:
    key = _key(name)
    if key not in _files():
        near = [known for known in _files() if key in known] or get_close_matches(key, _files(), cutoff=0.5)
        raise ScenarioError(
            f"There is no scenario called {quote(name)}. Try {listed(near or _files(), 'or')}."
        )
    return _loaded(key)


@cache  # saves 30 ms at each keystroke of autocomplete
def _loaded(key: str) -> Scenario:
    return scenario_from(tomllib.loads(_files()[key].read_text(encoding="utf-8")))


def odds_of(game: str) -> dict[str, Odds]:
    file = files("rules").joinpath(game).joinpath("odds.json")
    known = json.loads(file.read_bytes()) if file.is_file() else {}
    return {name: Odds.model_validate(odds) for name, odds in known.items()}


def entry(name: str) -> Entry:
    scenario = built_in(name)
    size = " v ".join(str(len(side.ships)) for side in scenario.sides) + " ships"
    odds = odds_of(scenario.rules).get(_key(name))
    par = par_told(scenario.par) if scenario.par else ""
    if odds is None:
        return Entry(_key(name), scenario.title, size, f"up to {count(scenario.turn_limit, 'turn')}", {}, par)
    length = f"about {count(int(odds.median_turns + 0.5), 'turn')}"
    if odds.median_exchanges:
        length += f" or {count(int(odds.median_exchanges + 0.5), 'exchange')}"
    return Entry(_key(name), scenario.title, size, length, odds.shares(), par, _ratio(odds.on_par()))


def _ratio(shares: dict[str, int]) -> str:
    return ":".join(map(str, shares.values()))


def summary(name: str) -> str:
    """One bare line, short enough for autocomplete. It is the title that gives way."""
    listing = entry(name)
    odds = f" · odds {_ratio(listing.odds)}" if listing.odds else ""
    if listing.par:
        odds = f" · {listing.odds_on_par} on par" if listing.odds_on_par else " · has a par"
    game = built_in(name).rules
    mark = " · first game" if FIRST_GAMES.get(game) == listing.name else ""
    turns = listing.length.partition(" or ")[0]  # with the exchanges there would be no room for a title
    figures = f"{mark} · {listing.size} · {turns}{odds}"
    title = f"{_SHORT_TITLES.get(game, game.capitalize())}: {listing.title}"
    return shorten(title, LONGEST_SUMMARY - len(figures)) + figures
