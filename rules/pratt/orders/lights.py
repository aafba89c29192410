"""The orders for searchlights and star shell (P22): reading, checking and offering them."""

from collections.abc import Iterator, Sequence

from rules.orders.menus import Blank, Choice
from rules.orders.names import spoken
from rules.pratt.mechanics.night import star_shell_guns
from rules.pratt.mechanics.view import PrattView
from rules.pratt.model.orders import PrattOrder, Searchlight, StarShell
from rules.pratt.model.vocabulary import three_figures
from rules.pratt.orders.aiming import Aiming
from rules.pratt.orders.optional import only_enemy
from rules.sea.geometry import whole

LIGHT_VERBS = ("searchlight", "star")
_ADVICE = "Write `searchlight on Contact B`, `star shell at Contact B` or `star shell bearing 040 8000`."


def read_lights(words: Aiming) -> list[PrattOrder]:
    said = words.take("hold searchlight", "searchlight", "hold star shell", "star shell")
    if not said:
        return []
    ship, side = words.name, words.side
    order: PrattOrder
    if said.startswith("hold"):
        order = (Searchlight if said.endswith("searchlight") else StarShell)(ship=ship, side=side)
    elif said == "searchlight":
        words.take("on", "at")
        target = words.target() if words.rest else only_enemy(words, said)
        order = Searchlight(ship=ship, side=side, target=target)
    elif not words.rest:
        raise words.puzzled(f"Say where it is to burst. {_ADVICE}")
    else:
        aim, bearing = words.arrow(_ADVICE)
        ranges, step = words.pattern()
        if step or len(ranges) != (0 if aim else 1):
            raise words.puzzled(f"Give a contact, or else a bearing and one range. {_ADVICE}")
        order = StarShell(ship=ship, side=side, target=aim, bearing=bearing, yards=sum(ranges))
    words.finish(_ADVICE)
    return [order]


def light_fault(view: PrattView, order: Searchlight | StarShell) -> str | None:
    """Say why she cannot carry out the order, to follow her name."""
    if order.hold:
        return None
    if (lights := view.scenario.lights) is None:
        return "has no use for lights, since this battle is not fought by night. Leave that order out."
    if isinstance(order, Searchlight):
        return None
    if not star_shell_guns(view.scenario.warships[order.ship]):
        return "has no guns to fire star shell from. Leave that order out."
    if order.yards > lights.star_shell:
        return f"has star shell that carries {lights.star_shell:,} yards. Give no range beyond that."
    return None


def light_choices(view: PrattView, name: str, targets: Sequence[str]) -> Iterator[Choice]:
    if (lights := view.scenario.lights) is None:
        return
    if guns := star_shell_guns(view.scenario.warships[name]):
        cost = f"Identifies all within {lights.burst:,} yards of it, and takes her {guns.name} guns' turn"
        blanks = (
            Blank("Bearing, in degrees", example=three_figures(whole(view.own[name].position.heading) % 360)),
            Blank(f"Range, to {lights.star_shell:,} yards", example=str(lights.star_shell)),
        )
        yield Choice("Star shell on a bearing…", "star shell bearing", cost, blanks)
        yield Choice("No star shell", "hold star shell")
    if targets:
        yield Choice("No searchlight", "hold searchlight")
    for target in targets:
        detail = f"Identifies her within {lights.searchlight:,} yards, and shows you to all"
        yield Choice(f"Searchlight on {target}", f"searchlight on {spoken(target)}", detail)
        if guns:
            yield Choice(f"Star shell over {target}", f"star shell at {spoken(target)}", cost)
