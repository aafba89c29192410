"""A captain's briefing: what the last turn did, where the enemy lies, and what he must decide."""

from collections.abc import Iterator, Sequence

from rules.base.text import escape_markdown, listed
from rules.core.briefing import Alert, Narrator
from rules.core.story import FATE, FIRE, HARM, SQUADRON, Score, StoryLine
from rules.core.victory import Standing
from rules.sea.compass import POINT, point_in_words, seen_from_deck
from rules.sea.geometry import bearing_to
from rules.sea.wind import WindShift
from rules.yardarm.display import in_words, news
from rules.yardarm.display.blows import broadsides
from rules.yardarm.display.condition import (
    ground_ahead,
    guns_told,
    helm_told,
    nears_the_edge,
    strength_told,
    warnings,
    wind_told,
    without_way,
)
from rules.yardarm.display.damage_text import harm_told, men_lost
from rules.yardarm.display.story import has_escaped, score
from rules.yardarm.mechanics.damage import company_of
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import Damaged, Leaving, NoShot, WindStrength
from rules.yardarm.orders.phrases import sight_between


class YardarmNarrator(Narrator[YardarmView]):
    def condition(self, name: str, /) -> str:
        return harm_told(self.view, self.view.known[name])

    def hurt(self, name: str, /) -> str:
        return f"{men_lost(company_of(self.view.scenario.ratings[name]), self.view.known[name].damage)} lost"

    def standings(self) -> Iterator[Standing]:
        for name, ship in self.view.known.items():
            rating = self.view.scenario.ratings[name]
            loss, escaped = company_of(rating).share_lost(ship.damage), has_escaped(self.view, name)
            yield Standing(name, rating.side, ship.fate, rating.defense.factor, loss, escaped)

    def score(self) -> Score:
        return score(self.view)

    def course(self, name: str, /) -> str:
        if name in self.view.unidentified:
            return "on a course unknown"
        handling = self.view.handling(name)
        if not handling.answers_helm:
            return without_way(handling)
        return f"heading {point_in_words(handling.ship.heading * POINT)}"

    def where(self, name: str, enemy: str, /) -> str:
        ship, other = self.view.known[name], self.view.known[enemy]
        yards = sight_between(self.view, ship, other).yards
        far = ", out of range" if yards > self.view.scenario.tables.ranges.reach else ""
        return f"{yards:,} yd {seen_from_deck(ship.heading * POINT, bearing_to(ship.at, other.at))}{far}"

    def alerts(self, name: str, /) -> Iterator[Alert]:
        ship, handling = self.view.own[name], self.view.handling(name)
        if ship.grappled:
            yield Alert("Grappled, and may `repel boarders` or `cut free`")
        elif handling.adrift:
            yield Alert("Dismasted", HARM)
        elif ship.is_aground:
            yield Alert("Aground")
        elif not handling.answers_helm and not ship.is_held:
            yield Alert("Cannot steer this turn", HARM + 0.7)
        if ship.turns_away:
            yield Alert("Sailing away, and will soon have withdrawn", FATE + 0.3)
        if ground_ahead(handling):
            yield Alert("Standing into danger", FATE + 0.2)
        if nears_the_edge(handling):
            yield Alert("Near the edge of the sea", FATE + 0.2)
        if any(
            one.ship == name and one.why in ("out of arc", "masked") for one in self.view.happened(NoShot)
        ):
            yield Alert("Could not bring a gun to bear", HARM)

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

    def brief(self, name: str, /) -> Iterator[StoryLine]:
        view, ship, handling = self.view, self.view.own[name], self.view.handling(name)
        yield self.news_line(name, self.heading(name))
        for enemy in (enemy.name for enemy in view.enemies_of(ship, 1)):
            if enemy in view.unidentified:
                yield self.contact_line(name, enemy)
                continue
            told = f"{escape_markdown(enemy)} is {self.where(name, enemy)}"
            yield StoryLine(f"{told}, {self.course(enemy)}.", FATE + 0.4, f"{told}.")
        yield StoryLine(helm_told(handling), HARM + 0.5 if handling.answers_helm else FATE)
        yield from (StoryLine(line, FIRE) for line in guns_told(handling))
        yield from (StoryLine(line, FATE + 0.3) for line in warnings(handling))

    def closing(self) -> Iterator[StoryLine]:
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


def _near_to_striking(view: YardarmView, ships: Sequence[str]) -> Iterator[StoryLine]:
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
    yield StoryLine("; ".join([told, *others]) + ".", HARM + 0.8, f"{told}.")
