"""A captain's briefing: what the last turn did, where the enemy seems to be, and what he must decide."""

from collections.abc import Iterator
from functools import cached_property

from rules.base.text import count, escape_markdown, listed
from rules.core.briefing import Narrator
from rules.core.story import SQUADRON, times
from rules.pratt.display.damage_text import condition, hurt
from rules.pratt.display.drawing import model_lengths
from rules.pratt.display.fall_of_shot import salvoes_told
from rules.pratt.display.in_words import others_in_words, ship_in_words, warnings
from rules.pratt.display.optional import overhead
from rules.pratt.display.report import withheld
from rules.pratt.display.story import engagements, powers_lost, shells_landed, shells_taken, turrets_silenced
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import (
    Damaged,
    FlewOff,
    Launch,
    MadeSmoke,
    Magazine,
    NoShot,
    Shoot,
    TorpedoHit,
    Withdrew,
)
from rules.pratt.model.vocabulary import degrees
from rules.pratt.orders.phrases import course_seen, past_range, whereabouts


class PrattNarrator(Narrator[PrattView]):
    def condition(self, name: str, /) -> str:
        return condition(self.view.scenario, self.view.known[name])

    def gone(self) -> list[str]:
        sunk = {event.ship for event in self.view.happened(Damaged) if event.sunk}
        return sorted(sunk | {event.ship for event in self.view.happened(Withdrew) if event.how != "escape"})

    def actions(self) -> Iterator[tuple[str, str]]:
        view = self.view
        for (name, target), shoots in self._fired.items():
            hits, whom = shells_landed(shoots)[target], escape_markdown(target)
            yield name, f"hit {whom} {times(hits)}" if hits else f"missed {whom}"
        for launch in view.happened(Launch):
            yield launch.ship, f"launched {count(launch.torpedoes, 'torpedo', 'torpedoes')}"
        for smoke in view.happened(MadeSmoke):
            yield smoke.ship, "made smoke"
        for flight in view.happened(FlewOff):
            yield flight.ship, "launched an aircraft"
        for name, shells in shells_taken(view).items():
            yield name, f"took {count(shells, 'hit')}"
        for name in dict.fromkeys(hit.ship for hit in view.happened(TorpedoHit)):
            yield name, "was **torpedoed**"
        for roll in view.happened(Magazine):
            yield roll.ship, "**blew up**" if roll.explodes else f"all but lost her {roll.turret} magazine"

    def remarks(self) -> Iterator[tuple[str, str]]:
        silenced = turrets_silenced(self.view)
        for event in self.view.happened(Damaged):
            if left := powers_lost(self.view, event, silenced.get(event.ship, ()), speed=self._alone):
                yield event.ship, f"Down to {left}."
        for silence in self.view.happened(NoShot):
            yield silence.ship, f"Could not fire her {withheld(silence)}."

    def brief(self, name: str, /) -> Iterator[str]:
        view, ship, news = self.view, self.view.own[name], self.news[name]
        opening = f"{self.heading(name)} ({hurt(view.scenario, ship)})" if ship.damage else self.heading(name)
        going = f"{degrees(ship.position.heading)} at {ship.position.speed:.0f} knots."
        yield f"{opening} {news} You head {going}" if news else f"{opening} heads {going}"
        if self._alone:
            yield from self._last_fire(name)
        yield from warnings(view, name)
        for enemy in self._enemies_of(name):
            where = whereabouts(view, name, enemy)
            if self._alone:
                yield f"{self._named(enemy)} is {where}. She {course_seen(view, enemy)}."
            else:
                yield f"{escape_markdown(enemy)} is {where}."

    def closing(self) -> Iterator[str]:
        view, fighting = self.view, [name for name in self.ships if name in self.view.own]
        if not self._alone:
            watched = dict.fromkeys(enemy for name in fighting for enemy in self._enemies_of(name))
            for enemy in list(watched)[: 2 * SQUADRON]:
                yield f"{self._named(enemy)} {course_seen(view, enemy)}."
        if firers := dict.fromkeys(spread.ship for spread in view.spreads if spread.ship in view.enemy_names):
            yield f"**Torpedoes** from {listed(map(escape_markdown, firers), most=4)} are running."
        yield from overhead(view, self.ships)
        if not any(view.batteries(name) for name in fighting):
            yield "Choose course and speed."
        elif view.scenario.withholds_ranges:
            name, yards = escape_markdown(fighting[0]), model_lengths(view.scenario)[fighting[0]]
            yield f"Judge the range, middle to middle: {name} is drawn **{yards:,} yd** long."
        else:
            yield "Guess the range, and steer."

    def describe(self, name: str, /) -> Iterator[str]:
        return ship_in_words(self.view, name, self.news[name])

    def describe_others(self) -> Iterator[str]:
        return others_in_words(self.view, self.ships)

    @property
    def _alone(self) -> bool:
        """Whether he commands one ship, and so has room to be told more."""
        return len(self.ships) == 1

    @cached_property
    def _fired(self) -> dict[tuple[str, str], list[Shoot]]:
        return engagements(self.view)

    def _enemies_of(self, name: str) -> list[str]:
        """Choose the enemies to tell her of. Her last target comes first, since she has its range."""
        reports, targets = self.view.reports, [target for ship, target in self._fired if ship == name]
        enemies = dict.fromkeys((*targets, *reports.nearest(self.view.place(name), SQUADRON)))
        return [enemy for enemy in enemies if enemy in reports.of][: SQUADRON if self._alone else 1]

    def _last_fire(self, name: str) -> Iterator[str]:
        """Tell how her main guns' salvoes fell, on each target if her fire was divided."""
        shoots = [shoots[0] for (ship, _), shoots in self._fired.items() if ship == name]
        for shoot in [shoot for shoot in shoots if shoot.turrets] or shoots[:1]:
            whom = f"At {escape_markdown(shoot.target)}: " if shoot.turrets else ""
            tried = salvoes_told(self.view.scenario, shoot)
            yield f"{whom}{past_range(shoot, 'The range was {}. ')}You tried {tried}."

    def _named(self, name: str) -> str:
        return f"{escape_markdown(name)} ({hurt(self.view.scenario, self.view.known[name])})"
