"""Grapnels and the fight on deck, in words."""

from collections.abc import Iterator

from rules.base.text import count, escape_markdown, listed
from rules.core.story import HARM, StoryLine, rolled
from rules.yardarm.mechanics.manoeuvres import Manoeuvres
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.events import Cut, Grapple, Melee
from rules.yardarm.model.option_tables import Boarding
from rules.yardarm.model.vocabulary import figure


def grapnels(view: YardarmView) -> Iterator[StoryLine]:
    for event in view.events:
        if isinstance(event, Cut | Grapple):
            yield StoryLine(grapnel_told(event), HARM)


def grapnel_told(event: Cut | Grapple) -> str:
    ship, die = escape_markdown(event.ship), f" {rolled(event.die)}" if event.die else ""
    if isinstance(event, Cut):
        return f"**{ship} cuts free**{die}." if event.parts else f"{ship} fails to cut free{die}."
    target = escape_markdown(event.target)
    return f"**{ship} grapples {target}**{die}." if event.holds else f"{ship} fails to grapple {target}{die}."


def grapnel_working(table: Boarding, event: Cut | Grapple) -> str:
    needs = table.cuts_on if isinstance(event, Cut) else table.grapples_on
    sure = "Both wish it" if isinstance(event, Cut) else "Both wish it, or a mast has fallen"
    return f"{grapnel_told(event)} {f'She needed {needs}' if event.die else f'{sure}, so no die is rolled'}."


def melee_working(table: Boarding, quality: float, melee: Melee) -> str:
    factors = [count(melee.men, "man", "men"), figure(quality)]
    if melee.repelling:
        factors.append(figure(table.repel))
    return (
        f"{escape_markdown(melee.ship)}'s crew {'repels' if melee.repelling else 'fights'} "
        f"{escape_markdown(melee.target)}'s: {' × '.join(factors)} × ({melee.dice[0]}+{melee.dice[1]})"
        f"/{table.divisor} = **{melee.felled}** felled."
    )


def boarding_forecast(plan: Manoeuvres, ship: str) -> str:
    """What her order to board, repel or cut will do, as a sentence after a space."""
    told, table = plan.orders[ship], plan.handling[ship].scenario.boarding
    if table is None or told.on_deck is None:
        return ""
    foes = plan.handling[ship].ship.grappled
    if told.boards:
        target = escape_markdown(told.boards)
        if told.boards in foes:
            return f" Her crew fights on against {target}'s."
        if told.boards not in plan.grappled[ship]:
            return f" She will not be near enough to grapple {target}, unless that ship turns."
        if plan.sure_of(ship, told.boards):
            return f" There she grapples {target}."
        return f" There she grapples {target} on a {table.grapples_on} or more, or else sails on."
    if told.on_deck == "repel":
        return "" if foes else " If she is grappled, she gives up her broadside to repel boarders."
    if not foes:
        return " No grapnel holds her, so there is nothing to cut."
    names = listed(map(escape_markdown, foes))
    return f" On a {table.cuts_on} or more she cuts free of {names}, and answers her helm instead."
