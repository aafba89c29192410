"""A captain's briefing: what the last turn did, where the enemy seems to be, and what he must decide."""

from collections.abc import Iterator
from functools import cached_property

from rules.base.text import count, escape_markdown, listed
from rules.core.briefing import Alert, Narrator
from rules.core.mooring import HOLDS_TOLD
from rules.core.story import ALWAYS, FATE, FIRE, HARM, SQUADRON, Score, StoryLine, times
from rules.core.victory import Standing
from rules.pratt.display.damage_text import condition, hurt
from rules.pratt.display.drawing import model_lengths
from rules.pratt.display.fall_of_shot import salvoes_told
from rules.pratt.display.in_words import edges_near, others_in_words, ship_in_words, warnings
from rules.pratt.display.night import named, night_actions
from rules.pratt.display.optional import overhead
from rules.pratt.display.report import withheld
from rules.pratt.display.story import (
    engagements,
    powers_lost,
    score,
    shells_landed,
    shells_taken,
    turrets_silenced,
)
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.afloat import Position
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
from rules.pratt.orders.phrases import made_good, past_range, whereabouts
from rules.sea.compass import roughly
from rules.sea.geometry import whole


class PrattNarrator(Narrator[PrattView]):
    def condition(self, name: str, /) -> str:
        return condition(self.view.scenario, self.view.known[name])

    def hurt(self, name: str, /) -> str:
        if report := self.view.unidentified.get(name):
            return "large" if report.large else "small"
        return hurt(self.view.scenario, self.view.known[name])

    def standings(self) -> Iterator[Standing]:
        view = self.view
        for name, ship in view.known.items():
            warship, side = view.scenario.warships[name], view.scenario.side_of[name]
            yield Standing(
                name, side, ship.fate, warship.points, warship.loss(ship.damage), name in view.escaped
            )

    def score(self) -> Score:
        return score(self.view)

    def course(self, name: str, /) -> str:
        view = self.view
        if name in view.own:
            return f"heading about {roughly(view.own[name].position.heading)}"
        if view.reports.of[name].vague:
            return "heading unknown"
        return "unseen" if view.reports.of[name].hidden else f"heading about {roughly(view.heading_of(name))}"

    def where(self, name: str, enemy: str, /) -> str:
        return whereabouts(self.view, name, enemy)

    def opponent(self, name: str, /) -> str:
        return next(iter(self._enemies_of(name)), "")

    def alerts(self, name: str, /) -> Iterator[Alert]:
        view = self.view
        if view.own[name].running:
            yield Alert("Steaming away, and will soon have withdrawn", FATE + 0.3)
        if view.own[name].is_held and view.own[name].hold != "ashore":
            yield Alert(HOLDS_TOLD[view.own[name].hold].capitalize(), FATE + 0.3)
        if edges_near(view, name):
            yield Alert("Near the edge of the sea", FATE + 0.2)
        if any(hit.ship == name for hit in view.happened(TorpedoHit)):
            yield Alert("Torpedoed")
        if any(entry.ship == name and entry.how in ("stopped", "eased") for entry in view.log):
            yield Alert("Baulked by another ship", HARM + 0.3)
        if any(silence.ship == name for silence in view.happened(NoShot)):
            yield Alert("Could not fire as ordered", HARM)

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
        yield from night_actions(view)
        for hit in view.happened(TorpedoHit) if view.scenario.visibility else ():
            yield hit.by, f"**torpedoed {named(hit.ship)}**"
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

    def brief(self, name: str, /) -> Iterator[StoryLine]:
        view, ship, news = self.view, self.view.own[name], self.news[name]
        opening = f"{self.heading(name)} ({self.hurt(name)})" if ship.damage else self.heading(name)
        going = (
            f"{degrees(ship.position.heading)}, {HOLDS_TOLD[ship.hold]}."
            if ship.is_held
            else f"{_going(ship.position)}."
        )
        short = f"{opening} heads {going}"
        yield StoryLine(f"{opening} {news} You head {going}" if news else short, ALWAYS, short)
        if self._alone:
            yield from (StoryLine(line, HARM + 0.8) for line in self._last_fire(name))
        yield from (StoryLine(line, FATE) for line in warnings(view, name))
        for at, enemy in enumerate(self._enemies_of(name)):
            if enemy in view.unidentified:
                yield self.contact_line(name, enemy)
                continue
            short = f"{escape_markdown(enemy)} is {self.where(name, enemy)}."
            long = f"{self._named(enemy)} is {self.where(name, enemy)}. She {self._course_seen(enemy)}."
            yield StoryLine(long if self._alone else short, HARM + 0.4 if at else FATE + 0.4, short)

    def closing(self) -> Iterator[StoryLine]:
        view = self.view
        if not self._alone:
            fighting = (name for name in self.ships if name in view.own)
            for enemy in dict.fromkeys(enemy for name in fighting for enemy in self._enemies_of(name)):
                yield StoryLine(f"{self._named(enemy)} {self._course_seen(enemy)}.", HARM + 0.6)
        yield from self.closing_for_a_fleet()

    def closing_for_a_fleet(self) -> Iterator[StoryLine]:
        view, fighting = self.view, [name for name in self.ships if name in self.view.own]
        if firers := dict.fromkeys(spread.ship for spread in view.spreads if spread.ship in view.enemy_names):
            running = f"**Torpedoes** from {listed(map(escape_markdown, firers), most=4)} are running."
            yield StoryLine(running, FATE + 0.3)
        yield from (StoryLine(line, HARM) for line in overhead(view, self.ships))
        if not view.reports.names or not any(view.batteries(name) for name in fighting):
            yield StoryLine("Choose course and speed.", FIRE)
        elif view.scenario.withholds_ranges:
            name, yards = escape_markdown(fighting[0]), model_lengths(view.scenario)[fighting[0]]
            yield StoryLine(
                f"Judge the range, middle to middle: {name} is drawn **{yards:,} yd** long.", FATE
            )
        else:
            yield StoryLine("Guess the range, and steer.", FIRE)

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
        """Tell how her main guns' salvoes fell, on each target if her fire was divided, and the others' hits."""
        shoots = [shoots[0] for (ship, _), shoots in self._fired.items() if ship == name]
        for shoot in [shoot for shoot in shoots if shoot.turrets] or shoots[:1]:
            whom = f"At {escape_markdown(shoot.target)}: " if shoot.turrets else ""
            tried = salvoes_told(self.view.scenario, shoot)
            yield f"{whom}{past_range(shoot, 'The range was {}. ')}You tried {tried}."
        fired = [shoot for (ship, _), each in self._fired.items() if ship == name for shoot in each]
        lesser = [shoot for shoot in fired if shoot.battery != fired[0].battery]
        if hits := sum(shells_landed([shoot])[shoot.target] for shoot in lesser):
            yield f"Your {lesser[0].battery} guns scored {count(hits, 'hit')}."

    def _course_seen(self, enemy: str) -> str:
        """Tell how an enemy seems to be going, beside how she went a turn ago, to follow her name."""
        view, seen = self.view, self.view.reports.of[enemy]
        if seen.hidden:
            return "is unseen, and only reckoned: use `fire bearing`"
        if view.known[enemy].is_held:
            return f"is {HOLDS_TOLD[view.known[enemy].hold]}"
        if seen.vague:
            return made_good(view, enemy)
        if view.by_eye:
            return f"heads about {roughly(view.heading_of(enemy))}"
        before = "".join(f" (a turn ago, {_going(past)})" for past in view.tracked[enemy].wake[-1:])
        return f"heads about {_going(seen.position)}{before}"

    def _named(self, name: str) -> str:
        return f"{escape_markdown(name)} ({self.hurt(name)})"


def _going(position: Position) -> str:
    return f"{degrees(position.heading)} at {count(whole(position.speed), 'knot')}"
