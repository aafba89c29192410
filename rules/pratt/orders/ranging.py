"""A gunner's shorthand, written out as `fire at SHIP` and ranges: a bare range, `down 500`, `give or take`."""

from math import copysign

from rules.base.errors import Ambiguous
from rules.base.text import quote
from rules.orders.clause import Clause
from rules.orders.names import names_of, spoken
from rules.orders.words import is_number, words_of
from rules.pratt.mechanics.laying import lookouts_range
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.events import Shoot
from rules.pratt.model.orders import SHORTEST_BARE_ESTIMATE
from rules.pratt.orders.ladders import spotted_range

Words = tuple[str, ...]
RANGING_VERBS = ("range", "up", "down", "ladder", "over", "under")
RANGING_WORDS = frozenset({*RANGING_VERBS, "either", "between", "rising", "falling", "correct", "apart"})
_STARTING = frozenset({"from", "start", "starting", "beginning", "first"})
_IDLE = frozenset({"fire", "at", "on", "range", "ranges", "and", "yards", "with"})


def written_out(view: PrattView, ship: str, clause: Clause) -> Clause:
    """Write out a clause that is such shorthand for her main guns, and leave any other as it is."""
    target, words = _without_target(view, clause.words)
    first = clause.words[0]
    short = (
        first in RANGING_WORDS
        or first in ("at", "on")
        or is_range(first)
        or first not in ("fire", *words[:1])
    )
    if not (short or first == "fire") or not all(
        is_number(word) or word in _IDLE | RANGING_WORDS | {"step"} for word in words
    ):
        return clause
    said = [word for word in words if word not in _IDLE]
    if not (target or said) or (not target and not short and not any(map(is_range, said))):
        return clause
    if not said and not short:
        return clause
    target = target or _her_target(view, ship, clause)
    figures = _figures(view, ship, target, clause, said)
    unit = ("yards",) if "yards" in words and len(figures) == 1 else ()
    if said == figures and first == "fire" and clause.words[2:3] == words_of(spoken(target))[:1]:
        return clause
    return Clause(clause.text, ("fire", "at", *words_of(spoken(target)), *figures, *unit))


def is_range(word: str) -> bool:
    return is_number(word) and float(word) >= SHORTEST_BARE_ESTIMATE


def _without_target(view: PrattView, words: Words) -> tuple[str | None, Words]:
    enemies = names_of(view.enemy_names)
    for at, word in enumerate(words):
        for end in range(min(len(words), at + enemies.most_words), at, -1):
            name = enemies.exact(words[at:end])
            if not name and len(word) > 3 and word not in _IDLE | RANGING_WORDS | {"step", "will"}:
                # Part of a name must fit no other ship, of either side.
                fits = view.names.matching(words[at:end])
                name = fits[0] if len(fits) == 1 and fits[0] in view.enemy_names else None
            if name:
                return name, words[:at] + words[end:]
    return None, words


def _last_shoot(view: PrattView, ship: str) -> Shoot | None:
    """Find her main guns' last fire, unless it was divided or its target is gone."""
    shoots = [shoot for shoot in view.record_of.get(ship, ()) if shoot.battery == "main"]
    return shoots[-1] if shoots and not shoots[-1].turrets and shoots[-1].target in view.reports.of else None


def _her_target(view: PrattView, ship: str, clause: Clause) -> str:
    in_sight, last = view.reports.names, _last_shoot(view, ship)
    if len(in_sight) == 1:
        return in_sight[0]
    if last and last.turn == view.turn - 1:
        return last.target
    error = Ambiguous(f"{quote(clause.text)}: at which ship? Name her, as in `fire at Spee 18500`.")
    first = clause.words[0]
    aims = (f"fire at {' '.join(words_of(spoken(name)))}" for name in in_sight)
    error.mends = (
        " ".join(clause.words),
        tuple(" ".join((aim, *clause.words[first == "fire" :])) for aim in aims),
    )
    raise error


def _figures(view: PrattView, ship: str, target: str, clause: Clause, said: list[str]) -> list[str]:
    """Work out the estimates, and any step, from what is said of them."""
    if RANGING_WORDS.isdisjoint(said):
        return said
    salvoes, (ranges, parts) = view.scenario.tables.salvo.a_turn, _parts(clause, said)
    # `ladder from 18000 up 250` climbs, where `18000 up 250` corrects.
    rung = parts.get("rising", 0) - parts.get("falling", 0)
    shift = parts.get("up", 0) - parts.get("down", 0)
    if "ladder" in said and ranges and shift:
        rung, shift = shift, 0
    if not rung and not _STARTING.isdisjoint(words_of(clause.text)):
        rung = parts.get("apart", 0)
    if not parts.keys().isdisjoint(("over", "under")):
        if ranges or view.by_eye or target not in view.reports.of or ship not in view.own:
            raise _unclear(clause)
        plotted = lookouts_range(view.bow(ship), view.reports.of[target].position)
        ranges = [plotted + parts.get("over", 0) - parts.get("under", 0)]
    if not ranges and parts.keys() - {"step"}:
        ranges = _last_ranges(view, ship, target, clause)
    ranges, last = [yards + shift for yards in ranges], max(salvoes - 1, 1)
    if "between" in said or rung or "either" in parts or "apart" in parts:
        if len(ranges) != 1 + ("between" in said):
            raise _unclear(clause)
        side = 0 if rung else parts.get("either", parts.get("apart", 0) * last / 2)
        climb = copysign(parts.get("apart", rung), rung) * last if rung else 0
        if abs(climb) == last:  # `going up`, but not by how much
            raise _unclear(clause)
        least, most = ranges[0] - side, ranges[-1] + side + climb
        ranges = [least + (most - least) * n / last for n in range(salvoes)]
    step = ["step", f"{parts['step']:g}"] if "step" in parts else []
    return [*(f"{yards:.0f}" for yards in ranges), *step]


def _parts(clause: Clause, said: list[str]) -> tuple[list[float], dict[str, float]]:
    """Sort the numbers into ranges, and those that follow a word such as `down`."""
    ranges, parts = list[float](), dict[str, float]()
    words = iter(said)
    for word in words:
        if is_number(word):
            ranges.append(float(word))
        elif word == "correct":  # what came before is her order so far, and these ranges replace its own
            if not {"up", "down"} & set(said):
                ranges.clear()
        elif word not in ("ladder", "between"):
            figure = next(words, "")
            if not figure or not is_number(figure) or word in parts:
                raise _unclear(clause)
            parts[word] = float(figure)
    return ranges, parts


def _last_ranges(view: PrattView, ship: str, target: str, clause: Clause) -> list[float]:
    last = _last_shoot(view, ship)
    if not last or last.target != target or not last.estimates:
        raise Ambiguous(
            f"{quote(clause.text)}: from what range? She has none on that ship, so give it in full."
        )
    # By eye a correction starts from the salvo that fell nearest, if he asks for that.
    if {"hit", "straddled"} & set(words_of(clause.text)):
        if not last.fell or (spotted := spotted_range(view, ship, target)) is None:
            raise _unclear(clause)
        return [spotted]
    return list(dict.fromkeys(last.estimates))


def _unclear(clause: Clause) -> Ambiguous:
    return Ambiguous(f"{quote(clause.text)}: at what ranges? Give each, as in `fire at Spee 18000 18500`.")
