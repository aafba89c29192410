"""Reading the orders to guns and tubes. Nothing here looks at where any ship is."""

from collections.abc import Sequence

from rules.base.errors import Ambiguous, Forbidden
from rules.base.text import escape_markdown, quote
from rules.orders.clause import DEGREES, YARDS, Clause, Cursor
from rules.orders.names import Names, names_of
from rules.orders.words import is_number, words_of
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import SHORTEST_BARE_ESTIMATE, SHORTEST_ESTIMATE, Fire, PrattOrder, Torpedoes
from rules.pratt.model.tables import MOST_SALVOES, SETTINGS, Setting
from rules.pratt.model.warship import BATTERIES, GROUPS, BatteryName, Group
from rules.pratt.orders.ranging import RANGING_WORDS, is_range
from rules.sea.geometry import whole

_SETTINGS: dict[str, Setting] = {setting: setting for setting in SETTINGS}
_GROUPS: dict[str, Group] = {group: group for group in GROUPS}
_BATTERIES: dict[str, tuple[BatteryName]] = {battery: (battery,) for battery in BATTERIES}
_GUNNERY = frozenset({"fire", *BATTERIES, *GROUPS})
_PATTERN_WORDS = frozenset({*YARDS, "step", "range", "at", "and", "k"})
_AFTER_A_NAME = frozenset({*_SETTINGS, "step", "spread", "range", "at", "x"})

AIMING_VERBS = (*BATTERIES, *GROUPS, "fire", "hold", "torpedoes", "launch")
_FIRE_ADVICE = "Fire as in `fire at Spee 18500 19000 step 200` or `fire bearing 045 18500`."
_TORPEDO_ADVICE = "Launch as in `torpedoes 4 bearing 040 spread 10 slow` or `torpedoes at Spee fast`."


def continues(before: tuple[str, ...], words: tuple[str, ...]) -> bool:
    """Tell whether words after a comma belong to the order before, as in `fire at Spee 18000, 18500, step 200`."""
    if not before or not words:
        return False
    if before[0] == "launch" or "torpedoes" in before[:3]:
        counted = words[0] == "torpedoes" and len(words) == 2 and is_number(words[1])
        return counted or words[0] in ("spread", "bearing") or (len(words) == 1 and words[0] in _SETTINGS)
    ranging = before[0] in (*RANGING_WORDS, "at", "on") or any(map(is_range, before[:3]))
    if (before[0] not in _GUNNERY and not ranging) or words[0] in _GUNNERY or before[0] in ("keep", "go"):
        return False
    return all(word in _PATTERN_WORDS | RANGING_WORDS or is_number(word) for word in words)


class Aiming(Cursor):
    """Reads orders to guns and tubes. A clause of another kind gives no orders."""

    def __init__(self, view: PrattView, ship: str, clause: Clause) -> None:
        super().__init__(clause)
        self.view, self.name, self.side = view, ship, view.scenario.side_of[ship]

    @property
    def _enemies(self) -> Names:
        return names_of(self.view.enemy_names)

    def _batteries(self) -> Sequence[BatteryName]:
        if self.take("both"):
            return self._armed()
        return self.one_of(_BATTERIES) or ()

    def _armed(self) -> list[BatteryName]:
        return list(self.view.scenario.warships[self.name].batteries or BATTERIES[:1])

    def guns(self) -> list[PrattOrder]:
        start = self.rest
        self.take("fire")
        if not (turrets := self.one_of(_GROUPS)):
            self.rest = start
        batteries = BATTERIES[:1] if turrets else self._batteries()
        verb = self.take("hold fire", "hold", "fire")
        batteries, hold = batteries or self._batteries(), verb in ("hold fire", "hold")
        if not batteries and verb in (None, "hold"):
            return []
        if start == ("both",):
            return []
        if hold or self.rest in ((), ("at", "will")):
            self.take("at will")
            self.finish(_FIRE_ADVICE)
            return [
                Fire(ship=self.name, side=self.side, battery=each, turrets=turrets, hold=hold)
                for each in batteries or self._armed()
            ]
        target, bearing = self.arrow(_FIRE_ADVICE)
        estimates, step = self.pattern()
        second: list[PrattOrder] = []
        if self.rest and self._second_target_next() and tuple(batteries) in ((), ("main",)):
            # `fire at Exeter 18000 and Ajax 19000`
            second = Aiming(self.view, self.name, Clause(self.clause.text, ("fire", "at", *self.rest))).guns()
        else:
            self.finish(_FIRE_ADVICE)
        if bearing is not None and not estimates:
            raise self.puzzled("An arrow laid on a bearing needs a range, as in `fire bearing 045 18500`.")
        first = [
            Fire(
                ship=self.name,
                side=self.side,
                battery=each,
                turrets=turrets,
                target=target,
                bearing=bearing,
                estimates=estimates,
                step=step,
            )
            for each in batteries or BATTERIES[:1]
        ]
        return [*first, *second]

    def _second_target_next(self) -> bool:
        taken = self.clause.words[: -len(self.rest)]
        return "and" in taken[-2:] and bool(self._enemies.matching(self.rest[:1]))

    def arrow(self, advice: str) -> tuple[str | None, float | None]:
        """Read a target or a bearing."""
        if self.take("on bearing", "at bearing", "bearing", "at", "on") not in (None, "at", "on"):
            start, bearing = self.rest, self.bearing()
            if bearing is not None:
                return None, round(bearing, 2) % 360
            self.rest = ("bearing", *start)
            if not self._enemies.matching(self.rest[:2]):
                raise self.puzzled(f"Give the bearing in degrees. {advice}")
        return self.target(), None

    def target(self) -> str:
        everyone = self.view.names
        words = self.rest[everyone.after_titles(self.rest) :]
        for length in range(min(len(words), everyone.most_words), 0, -1):
            # A name given in full is never taken for the start of another, be she friend or enemy.
            ends = length == len(words) or is_number(words[length]) or words[length] in _AFTER_A_NAME
            if ends and (name := everyone.exact(words[:length])):
                self.rest = words[length:]
                return self._enemy(name)
        if not self._enemies.matching(words[:1]):
            in_sight = self.view.reports.names
            if len(in_sight) == 1 and words and (is_number(words[0]) or words[0] == "range"):
                return in_sight[0]
            if friends := everyone.matching(words[:1]):
                return self._enemy(friends[0])
        return self.ship(self.view.enemy_names)

    def _enemy(self, name: str) -> str:
        if self.view.scenario.side_of[name] == self.side:
            raise Forbidden(
                f"{quote(self.clause.text)}: {escape_markdown(name)} is on your side. Name an enemy."
            )
        return name

    def pattern(self) -> tuple[tuple[int, ...], int | None]:
        estimates: list[int] = []
        step = None
        while self.rest:
            if (yards := self.number()) is not None:
                estimates.append(self._estimate(yards))
            elif step is None and self.take("step of", "step"):
                spacing = self.number()
                if spacing is None:
                    raise self.puzzled("Give the step in yards, as in `step 200`.")
                self.take(*YARDS)
                step = whole(spacing)
            elif not self.take("at", "range", "ranges", "and", "with"):
                break
        if len(estimates) > MOST_SALVOES:
            raise self.puzzled("Give no more estimates than she fires salvoes.")
        return tuple(estimates), step

    def _estimate(self, number: float) -> int:
        if self.take("k"):
            number *= 1000
        least = SHORTEST_ESTIMATE if self.take(*YARDS) else SHORTEST_BARE_ESTIMATE
        if number >= least:
            return whole(number)
        if number < 1:
            raise self.out_of_range(f"An estimate is a range of {SHORTEST_ESTIMATE} yards or more.")
        likely = whole(number * (1000 if number < SHORTEST_ESTIMATE else 100))
        other = f" or `{number:g}k`" if number < SHORTEST_ESTIMATE else f", or else `{number:g} yds`"
        error = Ambiguous(
            f"{quote(self.clause.text)}: by {number:g}, do you mean {likely:,} yards? Write `{likely}`{other}."
        )
        error.mends = f"{number:g}", (str(likely),)
        raise error

    def torpedoes(self) -> list[PrattOrder]:
        if "torpedoes" not in self.rest and self.rest[0] != "launch":
            return []
        if self.take("hold torpedoes"):
            self.finish(_TORPEDO_ADVICE)
            return [Torpedoes(ship=self.name, side=self.side)]
        verb = self.take("launch", "fire")
        number = None if self.take("all") else self.number()
        if not self.take("torpedoes") and verb != "launch":
            return []
        parts: dict[str, object] = {"number": number}
        while self.rest:
            if not self._torpedo_part(parts):
                break
        self.finish(_TORPEDO_ADVICE)
        if "target" not in parts:
            parts["target"] = self._only_enemy(parts["number"])
        if isinstance(count := parts["number"], float) and (count < 1 or count % 1):
            raise self.puzzled("Launch a whole number of torpedoes, or none with `hold torpedoes`.")
        return [Torpedoes.model_validate({"ship": self.name, "side": self.side, **parts})]

    def _only_enemy(self, number: object) -> str:
        in_sight = self.view.reports.names
        # `torpedoes 040` gives a bearing, and `torpedoes 30` may.
        counted = not isinstance(number, float) or (number < 20 and f"{number:g}" in self.clause.words)
        # The bare word may be the end of `hold fire and torpedoes`.
        if len(in_sight) == 1 and counted and len(self.clause.words) > 1:
            return in_sight[0]
        error = self.puzzled(f"Give a bearing or a target. {_TORPEDO_ADVICE}")
        aims = [f"at {' '.join(words_of(name))}" for name in in_sight] if counted else ["bearing"]
        error.mends = "torpedoes", tuple(f"torpedoes {aim}" for aim in aims)
        raise error

    def _torpedo_part(self, parts: dict[str, object]) -> bool:
        """Read one part of a torpedo order, in any sequence. False if none comes next."""
        if "setting" not in parts and (setting := self.take(*_SETTINGS)):
            self.take("speed", "setting")
            parts["setting"] = _SETTINGS[setting]
        elif "spread" not in parts and self.take("spread"):
            self.take("of")
            width = self.number()
            if width is None or not 0 <= width <= 360:
                raise self.puzzled("Give the spread in degrees, as in `spread 10`.")
            self.take(*DEGREES)
            parts["spread"] = abs(round(width, 2))
        elif "target" not in parts and self.rest[0] in ("at", "on", "bearing"):
            after = self.rest[1:2]
            if after and is_number(after[0]) and not self._enemies.matching(after):
                self.rest = ("bearing", *self.rest[1:])
            parts["target"], parts["bearing"] = self.arrow(_TORPEDO_ADVICE)
        elif parts["number"] is None and (number := self.number()) is not None:
            parts["number"] = number
        else:
            return bool(self.take("all", "x", "with", "set", "torpedoes"))
        return True
