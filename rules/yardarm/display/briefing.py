"""A captain's briefing: what the last turn did, where the enemy lies, and what he must decide."""

from collections.abc import Iterator, Sequence

from rules.base.text import escape_markdown, listed
from rules.core.briefing import Narrator
from rules.core.story import SQUADRON
from rules.sea.compass import POINT, point_in_words, roughly, seen_from_deck
from rules.sea.geometry import bearing_to
from rules.sea.wind import WindShift
from rules.yardarm.display import in_words, news
from rules.yardarm.display.blows import broadsides
from rules.yardarm.display.condition import (
    guns_told,
    helm_told,
    strength_told,
    warnings,
    wind_told,
    without_way,
)
from rules.yardarm.display.damage_text import harm_told
from rules.yardarm.display.story import has_escaped
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import Damaged, Leaving, WindStrength
from rules.yardarm.model.ships import Ship
from rules.yardarm.orders.phrases import sight_between


class YardarmNarrator(Narrator[YardarmView]):
    def condition(self, name: str, /) -> str:
        return harm_told(self.view, self.view.known[name])

    def gone(self) -> list[str]:
        gone = {harm.ship for harm in self.view.happened(Damaged) if harm.strikes}
        gone |= {event.ship for event in self.view.happened(Leaving) if event.withdrawn}
        return sorted(name for name in gone if not has_escaped(self.view, name))

    def actions(self) -> Iterator[tuple[str, str]]:
        return news.actions(self.view)

    def remarks(self) -> Iterator[tuple[str, str]]:
        return news.remarks(self.view, self.ships)

    def inaction(self, *, remarked: bool) -> str:
        return "is ready for action" if self.view.turn == 1 else "did not fire"

    def opening(self) -> list[str]:
        view = self.view
        changes = [strength_told(each) for each in view.happened(WindStrength) if each.old != each.new]
        changes += ["has shifted" for shift in view.happened(WindShift) if shift.old != shift.new]
        wind = point_in_words(view.waters.wind * POINT)
        return [f"**The wind {listed(changes)}**, and is from the {wind}." if changes else wind_told(view)]

    def brief(self, name: str, /) -> Iterator[str]:
        view, ship, handling = self.view, self.view.own[name], self.view.handling(name)
        yield f"{self.heading(name)} {self.news[name]}"
        yield from (_where(view, ship, enemy) for enemy in view.enemies_of(ship, 1))
        if len(self.ships) <= SQUADRON or not handling.answers_helm:
            yield helm_told(handling)
        if len(self.ships) <= SQUADRON:
            yield from guns_told(handling)
        yield from warnings(handling)

    def closing(self) -> Iterator[str]:
        view = self.view
        own = [name for name in self.ships if name in view.own]
        targets = [shot.target for shot, _ in broadsides(view) if shot.ship in self.ships]
        nearest = [enemy for name in own for enemy in view.enemies.nearest(view.place(name))]
        return _near_to_striking(view, [*targets, *nearest, *own])

    def describe_waters(self) -> list[str]:
        return [wind_told(self.view)]

    def describe(self, name: str, /) -> Iterator[str]:
        yield f"{self.heading(name)} {self.news[name]}"
        yield from in_words.own_ship(self.view, self.view.own[name], len(self.ships))

    def describe_others(self) -> Iterator[str]:
        return in_words.other_ships(self.view, self.ships)


def _where(view: YardarmView, ship: Ship, enemy: Ship) -> str:
    yards = sight_between(view, ship, enemy).yards
    where = seen_from_deck(ship.heading * POINT, bearing_to(ship.at, enemy.at))
    far = ", out of range" if yards > view.scenario.tables.ranges.reach else ""
    handling = view.handling(enemy.name)
    going = f"heading {roughly(enemy.heading * POINT)}" if handling.answers_helm else without_way(handling)
    return f"{escape_markdown(enemy.name)} is {yards:,} yd {where}{far}, {going}."


def _near_to_striking(view: YardarmView, ships: Sequence[str]) -> Iterator[str]:
    """Give the Surrender Points of those of these ships that have any, the nearest to striking first."""
    named = [view.fighting[name] for name in ships if name in view.fighting]
    hurt = {
        ship.name: (ship.points, view.scenario.ratings[ship.name].resolve.level)
        for ship in named
        if ship.points
    }
    if not hurt:
        return
    nearest = sorted(hurt, key=lambda name: hurt[name][1] - hurt[name][0])
    (points, level), first = hurt[nearest[0]], escape_markdown(nearest[0])
    if points < level:
        told = f"{first} has {points} of the {level} Surrender Points at which she may strike"
    else:
        told = f"**{first} may strike** at each new Surrender Point: she has {points}"
    others = [
        f"{escape_markdown(name)} has {hurt[name][0]}"
        + (f" of {hurt[name][1]}" if hurt[name][1] != level or points >= level else "")
        for name in nearest[1 : 2 * SQUADRON]
    ]
    yield "; ".join([told, *others]) + "."
