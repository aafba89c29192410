"""A captain's briefing: what the last turn did, where the enemy lies, and what he must decide."""

from collections.abc import Iterator

from rules.base.text import count, escape_markdown
from rules.core.briefing import Alert, Narrator
from rules.core.mooring import HOLDS_TOLD, HoldChanged
from rules.core.story import ALWAYS, FATE, FIRE, HARM, Score, StoryLine, times
from rules.core.victory import Standing
from rules.degre.display import in_words
from rules.degre.display.story import score, wind_has_shifted
from rules.degre.mechanics.turn import standings_of
from rules.degre.mechanics.view import DeGreView
from rules.degre.model.events import UNSEEN, Broadside, Cannonade, Damaged, NoShot, Sailed
from rules.degre.model.grid import ahead, bearing, distance, on_sea, square_name, whole_sea
from rules.degre.model.ships import Ship
from rules.degre.orders.phrases import (
    HINDRANCES,
    condition_told,
    hull_told,
    no_shot_told,
    wind_to_come,
)
from rules.sea.compass import roughly, seen_from_deck

_HOLDS = {"grounded": "ran aground on {}", "floated": "floated off", "weighed": "weighed anchor"}


class DeGreNarrator(Narrator[DeGreView]):
    def condition(self, name: str, /) -> str:
        return hull_told(self.view, self.view.known[name])

    def hurt(self, name: str, /) -> str:
        return self.condition(name)

    def standings(self) -> list[Standing]:
        return standings_of(self.view.scenario, self.view.known.values())

    def score(self) -> Score:
        return score(self.view)

    def has_begun(self) -> bool:
        return self.view.waters.wind is not None

    def course(self, name: str, /) -> str:
        return f"heading {roughly(self.view.known[name].heading)}"

    def where(self, name: str, enemy: str, /) -> str:
        ship, other = self.view.known[name], self.view.known[enemy]
        squares = count(distance(ship.at, other.at), "square")
        return f"{squares} {seen_from_deck(ship.heading, bearing(ship.at, other.at))}"

    def alerts(self, name: str, /) -> Iterator[Alert]:
        view, ship = self.view, self.view.own[name]
        if view.waters.wind is None:
            return
        squares = view.rigs[name].allowance(ship.heading, view.waters.wind)
        if ship.is_held:
            if ship.is_aground:
                yield Alert("Aground")
        elif not squares:
            yield Alert("Must turn to sail")
        elif view.rigs[name].afloat_for(ship.at, ship.heading, squares) < squares:
            yield Alert("Shallows ahead", FATE + 0.2)
        elif not on_sea(ahead(ship.at, ship.heading, squares), view.scenario.sea.size):
            yield Alert("Within a move of the sea's edge", FATE + 0.2)
        if any(move.ship == name and move.stopped_by for move in view.happened(Sailed)):
            yield Alert("Stopped short of another ship", HARM + 0.3)
        if any(balk.ship == name for balk in view.happened(NoShot)):
            yield Alert("Could not fire as ordered", HARM)
        if name in view.crippled:
            yield Alert("Crippled", HARM + 0.2)

    def gone(self) -> Iterator[str]:
        yield from (hurt.ship for hurt in self.view.happened(Damaged) if not hurt.hull)
        left = (move.ship for move in self.view.happened(Sailed) if move.withdrew and not move.escaped)
        yield from (name for name in left if name not in self.view.unidentified)  # she may have escaped

    def actions(self) -> Iterator[tuple[str, str]]:
        view = self.view
        for move in view.happened(Sailed):
            if move.stopped_by:
                yield move.ship, f"stopped short of {escape_markdown(move.stopped_by)}"
            elif move.hindrances and not (move.withdrew or move.grounds):
                yield move.ship, f"ended at {square_name(move.end)}"
        for shot in view.happened(Broadside):
            target, struck = escape_markdown(shot.target), view.plain.get(shot.target)
            left = f" (leaving {struck.hull})" if struck else ""
            hit = f"{'raked' if shot.rake else 'hit'} {target} {times(shot.hits)}{left}"
            yield shot.ship, hit if shot.hits else f"missed {target}"
        for hold in view.happened(HoldChanged):
            if hold.change in _HOLDS:
                yield hold.ship, _HOLDS[hold.change].format(escape_markdown(hold.on))
        for fire in view.happened(Cannonade):
            yield fire.target, f"was fired on by {escape_markdown(fire.ship or UNSEEN)}"
        for hurt in view.happened(Damaged):
            yield hurt.ship, f"took {count(hurt.hits, 'hit')}"
        for balk in view.happened(NoShot):
            yield balk.ship, f"could not fire at {no_shot_told(balk)}"

    def remarks(self) -> Iterator[tuple[str, str]]:
        for move in self.view.happened(Sailed):
            if not move.stopped_by:
                yield from ((move.ship, HINDRANCES[why]) for why in move.hindrances)

    def opening(self) -> list[str]:
        if (wind := self.view.waters.wind) is None:
            return _placing(self.view)
        opening = "**The wind has shifted**, and is" if wind_has_shifted(self.view) else "Wind"
        return [f"{opening} from the {roughly(wind)}."]

    def brief(self, name: str, /) -> Iterator[StoryLine]:
        view, ship, wind, news = self.view, self.view.own[name], self.view.waters.wind, self.news[name]
        if wind is None:
            yield StoryLine(f"{self.heading(name)} is at {_berth(ship)}.", ALWAYS)
            return
        told = f"{self.heading(name)} ({condition_told(view, ship)}) "
        way = _way(view, ship, wind)
        yield StoryLine(told + (f"{news} You {way}." if news else f"{way}."), ALWAYS, f"{told}{way}.")
        for enemy in view.enemies.nearest(ship.at):
            if enemy in view.unidentified:
                yield self.contact_line(name, enemy)
                continue
            other = view.known[enemy]
            marks = f"hull {other.hull}", "crippled" if enemy in view.crippled else "", HOLDS_TOLD[other.hold]
            hull = ", ".join(filter(None, marks))
            seen = f"{escape_markdown(enemy)} ({hull}) is {self.where(name, enemy)}"
            yield StoryLine(f"{seen}, {self.course(enemy)}.", FATE + 0.4, f"{seen}.")

    def closing(self) -> Iterator[StoryLine]:
        if self.has_begun():
            yield StoryLine("Choose course and speed, and whether to `roll wind`.", FIRE)

    def describe_waters(self) -> list[str]:
        wind = self.view.waters.wind
        return _placing(self.view) if wind is None else in_words.waters(self.view, wind)

    def describe(self, name: str, /) -> Iterator[str]:
        return in_words.own_ship(self.view, self.view.own[name], self.news[name], len(self.ships))

    def describe_others(self) -> Iterator[str]:
        return in_words.other_ships(self.view, self.ships)


def _way(view: DeGreView, ship: Ship, wind: int) -> str:
    """Say what she can do, in words that follow her name or "You"."""
    rig, heading = view.rigs[ship.name], roughly(ship.heading)
    if ship.at_anchor:
        swing = f"can turn {rig.turn_at_rest}° on springs" if rig.turn_at_rest else "will swing to the wind"
        return (
            f"{swing}, and can `weigh` or `cut cable`"
            if ship.hold == "anchored"
            else f"{swing}, and sail next turn"
        )
    if ship.is_held:
        return "can fire, but not move or turn" if ship.is_aground else f"can fire to the {heading}"
    squares = rig.allowance(ship.heading, wind)
    if not squares:
        return (
            f"must turn to sail: the wind is {'dead ahead' if ship.heading == wind else 'too near your bow'}"
        )
    if not (afloat := rig.afloat_for(ship.at, ship.heading, squares)):
        return "must turn to sail: **the shallows are dead ahead**"
    return f"can sail {count(afloat, 'square')} {heading}" + (
        " **before the shallows**" if afloat < squares else ""
    )


def _berth(ship: Ship) -> str:
    return f"{square_name(ship.at)}, heading {roughly(ship.heading)}"


def _placing(view: DeGreView) -> list[str]:
    zones, sea = view.scenario.zones, whole_sea(view.scenario.sea.size)
    zone = zones.get(view.side or "")
    start = "out of sight" if view.scenario.visibility else "as the scenario has it"
    lines = [
        f"Place your ships within **{zone.told}**, in secret, or leave them as they are."
        if zone
        else "Your ships start where they are. Say `ready` while the others place theirs.",
        f"Then {wind_to_come(view)}. The sea runs from {sea.told}, with A1 in the north-west.",
    ]
    for side in view.scenario.side_names:
        if side != view.side:
            where = f"places within {zones[side].told}" if side in zones else f"starts {start}"
            fleet = count(len(view.scenario.ships_of(side)), "ship")
            lines.append(f"{escape_markdown(side)}, with {fleet}, {where}.")
    return lines
