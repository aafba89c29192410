"""Browse the built-in scenarios, one on show at a time, narrowed by game, size, length and evenness."""

from collections.abc import Callable
from typing import NamedTuple

from bot.umpire.model.messages import Action, Button, Menu, Message, Option, Picture, laid_out
from rules.base.text import count, escape_markdown, listed
from rules.core.visibility import Darkness
from rules.play.stakes import stakes
from rules.registry import GAMES, ruleset_named
from rules.scenario.catalogue import beginners_first, built_in, entry, odds_of

IN_THE_DARK: dict[Darkness, str] = {"night": "at night", "fog": "in fog"}
_MOST_IN_A_SQUADRON = 10  # ships on all sides
_SHORT, _LONG = 8, 15  # turns
_EVEN = 60  # the favourite's chances in 100, at most


def _size(name: str) -> str:
    ships = len(built_in(name).side_of)
    return "duel" if ships == 2 else "squadron" if ships <= _MOST_IN_A_SQUADRON else "fleet"


def _length(name: str) -> str:
    scenario = built_in(name)
    odds = odds_of(scenario.rules).get(name)
    turns = int(odds.median_turns + 0.5) if odds else scenario.turn_limit
    return "short" if turns <= _SHORT else "middling" if turns < _LONG else "long"


def _evenness(name: str) -> str:
    listing = entry(name)
    return "even" if max(listing.odds.values(), default=100) <= _EVEN else "par" if listing.par else "uneven"


class _Trait(NamedTuple):
    heading: str
    of: Callable[[str], str]
    labels: dict[str, str]  # the keys are in the ids of buttons


_TRAITS = (
    _Trait("Game", lambda name: built_in(name).rules, {game: ruleset_named(game).title for game in GAMES}),
    _Trait(
        "Size",
        _size,
        {
            "duel": "Duels",
            "squadron": f"Squadrons, of 3 to {_MOST_IN_A_SQUADRON} ships in all",
            "fleet": f"Fleets, of over {_MOST_IN_A_SQUADRON} ships in all",
        },
    ),
    _Trait(
        "Length",
        _length,
        {
            "short": f"Up to {_SHORT} turns",
            "middling": f"{_SHORT + 1} to {_LONG - 1} turns",
            "long": f"{_LONG} turns or more",
        },
    ),
    _Trait(
        "Evenness",
        _evenness,
        {
            "even": f"Even, within {_EVEN}:{100 - _EVEN}",
            "par": "Uneven, with a par",
            "uneven": "Uneven, with no par",
        },
    ),
)
_ANY = "any"


class Shelf(NamedTuple):
    """Where a reader is: what he wants of each trait, and the scenario on show."""

    wanted: tuple[str, ...] = (_ANY,) * len(_TRAITS)
    shown: str = ""

    def __str__(self) -> str:
        return ".".join((*self.wanted, self.shown))

    @classmethod
    def read(cls, text: str) -> "Shelf":
        parts = text.split(".")
        if len(parts) <= len(_TRAITS):
            return cls()
        wanted = (part if part in trait.labels else _ANY for trait, part in zip(_TRAITS, parts, strict=False))
        return cls(tuple(wanted), parts[len(_TRAITS)])

    def wanting(self, trait: int, value: str) -> "Shelf":
        return self._replace(wanted=(*self.wanted[:trait], value, *self.wanted[trait + 1 :]))


def browse(shelf: Shelf) -> Message:
    """Show one scenario, with the menus that find others."""
    traits = {name: [trait.of(name) for trait in _TRAITS] for name in beginners_first()}

    def holding(shelf: Shelf) -> list[str]:
        return [
            name
            for name, has in traits.items()
            if all(want in (_ANY, one) for want, one in zip(shelf.wanted, has, strict=True))
        ]

    if not holding(shelf):  # a message from before the scenarios were changed
        shelf = Shelf()
    names = holding(shelf)
    at = names.index(shelf.shown) if shelf.shown in names else 0
    shelf = shelf._replace(shown=names[at])
    titles = [Option(entry(n).title, str(shelf._replace(shown=n)), entry(n).figures) for n in names]
    menus = [Menu(f"{count(len(names), 'scenario')} to choose from", _action("list"), titles, current=at)]
    # One menu holds every trait. It offers only the choices that leave something to show.
    narrowing = [
        Option(f"{trait.heading}: {label}", f"{other}.{number}", count(len(found), "scenario"))
        for number, trait in enumerate(_TRAITS)
        for value, label in {_ANY: "any", **trait.labels}.items()
        if value != shelf.wanted[number] and (found := holding(other := shelf.wanting(number, value)))
    ]
    menus.append(Menu("Narrow by game, size, length or evenness", _action("narrow"), narrowing))
    buttons = [
        Button("Open here", Action("open-scenario", detail=shelf.shown), "success"),
        Button("Practise", Action("try-scenario", detail=shelf.shown), "primary"),
    ]
    for kind, told in () if built_in(shelf.shown).visibility else IN_THE_DARK.items():
        buttons.append(Button(f"Practise {told}", Action("try-scenario", detail=f"{shelf.shown}.{kind}")))
    for label, by in (("Previous", -1), ("Next", 1)) if len(names) > 1 else ():
        buttons.append(Button(label, _action(f"{shelf._replace(shown=names[(at + by) % len(names)])}.{by}")))
    chosen = [t.labels[want] for t, want in zip(_TRAITS, shelf.wanted, strict=True) if want != _ANY]
    footer = " · ".join([f"-# {at + 1} of {len(names)} built in", *chosen])
    return _card(shelf.shown, footer).model_copy(update={"menus": menus, "buttons": buttons})


def _action(detail: str) -> Action:
    return Action("scenarios", detail=detail)


def _card(name: str, footer: str) -> Message:
    scenario, listing = built_in(name), entry(name)
    heading = (
        f"## {escape_markdown(scenario.title)}\n"
        f"-# {ruleset_named(scenario.rules).title} · {listing.size} · {listing.length} · `{name}`"
    )
    lines = [escape_markdown(scenario.briefing), *stakes(scenario)]
    if listing.odds:
        on_par = f", and {listing.odds_on_par} on par" if listing.odds_on_par else ""
        lines.append(f"Odds between computer captains: {escape_markdown(listing.odds_by_side)}{on_par}.")
    if scenario.options:
        lines.append(f"-# Options: {listed(scenario.options)}.")
    picture = Picture(kind="opening", game=0, position=0, scenario=name)
    return laid_out(heading, lines, footer, sheet=True).model_copy(update={"picture": picture})
