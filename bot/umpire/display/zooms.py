"""A closer picture of one ship or one division, asked for in words or from a menu."""

import re

from bot.umpire.display.board import preview
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Button, Menu, Message, Option
from rules.base.errors import Refusal
from rules.base.text import count, escape_markdown, listed, quote
from rules.orders.names import names_of
from rules.orders.words import words_of
from rules.play.pictures import is_by_eye
from storage.rows import Seat

_ASK = re.compile(
    r"\W*(?:please\s+)?(zoom|chart|show)\b(?:\s+(?:me|in|into|on|to|of)\b)*([^,;:\n]*?)(?:,?\s+please)?\W*",
    re.I,
)
_LONGEST_ASK = 200  # characters
_EVERYTHING = (("out",), ("all",))
_BY_EYE = "There is no zoom by eye. Every picture has one scale, so that you can learn to judge it."

Groups = dict[str, list[str]]


def zoom_in(game: Game, seat: Seat, text: str) -> str | None:
    """Find what a whole message asks to see, which is "" for `zoom` alone, or None if it asks no such thing."""
    found = _ASK.fullmatch(text) if len(text) <= _LONGEST_ASK and game.under_way else None
    if found is None or game.battle.view(seat.side).names.has_word(verb := found[1].lower()):
        return None
    name = found[2].strip()
    # `chart` alone and `show orders` mean other things, so after those words the name must be whole.
    named = any(words_of(name) == words_of(one)[-len(words_of(name)) :] for one in _groups(game, seat))
    return name if verb == "zoom" or named or (verb == "chart" and _meant(game, seat, name)) else None


def buttons(game: Game, seat: Seat) -> list[Button]:
    return [] if is_by_eye(game.scenario) else [Button("Zoom", game.action("zoom", seat))]


def zoom(game: Game, seat: Seat | None, name: str = "") -> Message:
    """Draw what is named, or else the reader's first division or ship. With no seat it is the channel's chart."""
    if is_by_eye(game.scenario):
        raise Refusal(_BY_EYE)
    groups = _groups(game, seat)
    if not groups:
        raise Refusal("There is no ship to zoom to.")
    everything = words_of(name) in _EVERYTHING and not names_of(list(groups)).exact(words_of(name))
    chosen = [] if everything else _chosen(game, seat, name) if name.strip() else list(groups)[:1]
    ships = [ship for one in chosen for ship in groups[one]]
    picture = (preview(game, seat) if seat else game.chart()).model_copy(update={"zoom": ships})
    options = [
        Option(
            one,
            one,
            count(len(group), "ship") if group != [one] else game.scenario.side_of.get(one, "Not identified"),
        )
        for one, group in groups.items()
    ]
    at = list(groups).index(chosen[0]) if chosen else 0
    return Message(
        text=f"**{listed(map(escape_markdown, chosen), most=6) or 'The whole battle'}**"
        f" · {escape_markdown(game.scenario.title)}",
        sheet=True,
        picture=picture,
        menus=[Menu("Zoom to a ship or a division", game.action("zoom-to", seat), options, current=at)],
    )


def _groups(game: Game, seat: Seat | None) -> Groups:
    """List the divisions and then the ships that the reader knows to be fighting, his own first."""
    view = game.battle.view(side := seat.side if seat else None)
    scenario, known, own = view.scenario, view.fighting, game.ships_of(seat) if seat else []
    divisions: Groups = scenario.divisions_of(side) | (game.divisions(seat) if seat else {})
    for other in (other for other in scenario.side_names if other != side):
        divisions |= {f"{other} {name}": ships for name, ships in scenario.divisions_of(other).items()}
    everyone = divisions | {ship: [ship] for ship in scenario.side_of}
    groups = {name: seen for name, ships in everyone.items() if (seen := [s for s in ships if s in known])}
    return dict(sorted(groups.items(), key=lambda pair: set(pair[1]).isdisjoint(own)))


def _meant(game: Game, seat: Seat | None, name: str) -> list[str]:
    names, words = names_of(list(_groups(game, seat))), words_of(name)
    return names.matching(words[names.after_titles(words) :]) if words else []


def _chosen(game: Game, seat: Seat | None, typed: str) -> list[str]:
    parts = [typed] if _meant(game, seat, typed) else re.split(r",|\band\b", typed, flags=re.I)
    chosen = []
    for part in (part.strip() for part in parts):
        found = _meant(game, seat, part) or _meant(game, seat, re.sub(r"(?i)^(my|our|the) ", "", part))
        if len(found) > 1:
            options = listed(map(escape_markdown, found), "or", 6)
            raise Refusal(f"{quote(part)} could be {options}. Give more of the name.")
        if not found:
            options = listed(map(escape_markdown, _groups(game, seat)), "or", 6)
            raise Refusal(f"{quote(part)} is no ship or division in the fight. Zoom to {options}.")
        chosen += found
    return chosen
