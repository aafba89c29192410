"""Each side's margin, and who has won on par (C9). Margins are in points, of which a whole fleet is 100."""

import json
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from rules.core.scenario import Scenario
from rules.core.terms import Par
from rules.core.victory import Outcome

_LEAST_HARM = 2 / 3  # of what a side usually does
_TRIED = 10  # the pars on each side of the median among which the fairest is sought


def _charged(outcome: Outcome) -> dict[str, float]:
    """Each side's losses. A beaten side has lost everything, so that it saves nothing by flight."""
    outright = outcome.winner is not None and outcome.reason != "turn limit"
    return {
        side: 100.0 if side in outcome.beaten or (outright and side != outcome.winner) else 100 * share
        for side, share in outcome.lost.items()
    }


def harm_done(outcome: Outcome) -> dict[str, float]:
    """For each side, the mean of its enemies' losses."""
    lost = _charged(outcome)
    return {side: round((sum(lost.values()) - own) / (len(lost) - 1), 4) for side, own in lost.items()}


def margins(outcome: Outcome) -> dict[str, float]:
    """Each side's harm done less its own losses. Empty if the battle was agreed, stopped or left to lapse."""
    lost = _charged(outcome)
    return {side: round(harm - lost[side], 4) for side, harm in harm_done(outcome).items()}


def above_par(par: Par | None, outcome: Outcome) -> dict[str, float]:
    """By how much each side's margin is over its par. With no par, that is the margin itself."""
    expected = par.margin if par else {}
    return {side: round(margin - expected.get(side, 0), 4) for side, margin in margins(outcome).items()}


def winner_on_par(par: Par | None, outcome: Outcome) -> str | None:
    """Of the sides that have done the harm that par asks, the one that stands best against it."""
    if par is None:
        return None
    above, harm = above_par(par, outcome), harm_done(outcome)
    # When the last ships all go together, those that fled have not fought to a draw.
    fled = [side for side, share in outcome.lost.items() if outcome.reason == "all lost" and share < 1]
    fought = [
        side for side in above if harm[side] >= par.harm.get(side, 0) and side not in (*fled, outcome.hid)
    ]
    best = [side for side in fought if above[side] == max(above[other] for other in fought)]
    return best[0] if len(best) == 1 else None


def better_side(scenario: Scenario, outcome: Outcome) -> str | None:
    """The side that played the better: the winner on par, or where there is no par the winner."""
    return winner_on_par(scenario.par, outcome) if scenario.par else outcome.winner


def work_out_par(sides: Sequence[str], outcomes: Sequence[Outcome]) -> Par:
    """The par that divides these battles most evenly: the median margins, moved off any that was made."""
    made, done = list(map(margins, outcomes)), list(map(harm_done, outcomes))
    harm = {side: max(0.1, round(_LEAST_HARM * median(one[side] for one in done), 1)) for side in sides}
    if len(sides) > 2:
        return Par(margin={side: round(median(one[side] for one in made), 2) for side in sides}, harm=harm)
    first, second = sides
    middle, steps = median(one[first] for one in made), sorted({-100, 100, *(one[first] for one in made)})
    between = {round((low + high) / 2, 2) for low, high in pairwise(steps)}
    near = sorted(between, key=lambda margin: (abs(margin - middle), margin))
    # Fewer places are easier to read, so they win where they divide the battles as well.
    tried = [round(margin, places) for places in (1, 2) for margin in near[: 2 * _TRIED]]

    def unfairness(par: Par) -> int:
        winners = [winner_on_par(par, outcome) for outcome in outcomes]
        return abs(winners.count(first) - winners.count(second)) + 2 * winners.count(None)

    return min((Par(margin={first: m + 0.0, second: 0.0 - m}, harm=harm) for m in tried), key=unfairness)


def par_lines(par: Par) -> list[str]:
    """The TOML that gives a scenario this par."""

    def table(points: dict[str, float]) -> str:
        return ", ".join(f"{json.dumps(side, ensure_ascii=False)} = {n:g}" for side, n in points.items())

    return ["[par]", f"margin = {{ {table(par.margin)} }}", f"harm = {{ {table(par.harm)} }}"]


def par_told(par: Par) -> str:
    """In bare text, such as `Britain by 62.5`."""
    if len(par.margin) > 2:
        return ", ".join(f"{side} {margin:+g}" for side, margin in par.margin.items())
    favourite = max(par.margin, key=par.margin.__getitem__)
    return f"{favourite} by {par.margin[favourite]:g}" if par.margin[favourite] else "level"
