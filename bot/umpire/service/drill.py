"""The gunnery drill. One under way is only its seed and its estimates, and only its result is stored."""

import secrets
from typing import NamedTuple

from bot.umpire.model.messages import Action, Button, Message, laid_out
from rules.base.errors import Refusal
from rules.core.drill import Drilling
from rules.core.scene import Scene
from rules.registry import ruleset_named
from rules.scenario.catalogue import built_in
from storage import practice
from storage.database import Database

BEGIN = Button("Gunnery drill", Action("drill"), "primary")
PITCH = "judge ten ranges by eye, in two minutes"
_SCENARIO = "duel-by-eye"


class Drill(NamedTuple):
    seed: int
    estimates: tuple[int, ...] = ()

    @classmethod
    def new(cls) -> "Drill":
        return cls(secrets.randbelow(10**9))

    @classmethod
    def named_by(cls, action: Action) -> "Drill":
        try:
            seed, *estimates = map(int, action.detail.split("."))
        except ValueError:
            raise Refusal("That drill cannot go on. `/help` offers another.") from None
        return cls(seed, tuple(estimates))

    def answered(self, text: str) -> "Drill":
        return Drill(self.seed, (*self.estimates, _rules().drill_estimate(built_in(_SCENARIO), text)))


class Page(NamedTuple):
    message: Message
    scene: Scene
    is_last: bool


def _rules() -> Drilling:
    ruleset = ruleset_named(built_in(_SCENARIO).rules)
    assert isinstance(ruleset, Drilling)
    return ruleset


async def page(db: Database, user_id: int, drill: Drill, now: float) -> Page:
    """Show a drill as far as it has gone. At its end, store its error and set the last one's beside it."""
    heading, lines, scene, error = _rules().drill(built_in(_SCENARIO), *drill)
    if error is None:
        so_far = ".".join(map(str, (drill.seed, *drill.estimates)))
        button = Button("Give the range", Action("ask-range", detail=so_far), "success")
    else:
        before = await db.write(practice.keep_drill, user_id, drill.seed, error, now)
        lines.append(
            "Your next drill will be set beside this one."
            if before is None
            else f"In your last drill you were out by **{before:.1%}**."
        )
        button = BEGIN._replace(label="Drill again")
    message = laid_out(f"**{heading}**", lines, sheet=True).model_copy(update={"buttons": [button]})
    return Page(message, scene, error is not None)
