"""What a side's orders will do, if the enemy holds on."""

from collections.abc import Sequence

from rules.base.text import escape_markdown
from rules.core.mooring import grounding_warning
from rules.core.steering import helms_told
from rules.yardarm.display.boarding import boarding_forecast
from rules.yardarm.mechanics.gunnery import Aim
from rules.yardarm.mechanics.manoeuvres import Manoeuvres
from rules.yardarm.mechanics.steering import steer
from rules.yardarm.mechanics.view import YardarmView
from rules.yardarm.model.orders import YardarmOrder
from rules.yardarm.orders.phrases import move_told, silence_told

_CABLE = {
    "anchor": " There she anchors.",
    "weigh": " She begins to weigh, and can sail in the turn after next.",
    "cut cable": " Her cable is cut, and she cannot anchor again.",
}


def foreseen(view: YardarmView, orders: Sequence[YardarmOrder]) -> Manoeuvres:
    """The turn as it goes if the enemy holds on, and the side's grapnels hold."""
    plain = steer(view, [order for order in orders if order.side == view.side])
    held = {view.side or "": {name: name in view.plain for name in view.enemies.places}}
    plan = Manoeuvres(view.scenario, view.fighting, view.waters, view.turn, plain, held)
    while throw := plan.next_throw():
        step, ship, target = throw
        plan.grapple(ship, target, step)
    return plan


def forecast(view: YardarmView, orders: Sequence[YardarmOrder], /) -> dict[str, str]:
    plain = steer(view, orders)
    manoeuvres, helms = foreseen(view, plain), helms_told(orders, plain)
    return {name: helms.get(name, "") + _forecast(view, manoeuvres, name) for name in view.own}


def _forecast(view: YardarmView, manoeuvres: Manoeuvres, ship: str) -> str:
    sailing = move_told(manoeuvres.sailed(ship))
    told = "Stands to its guns." if view.known[ship].hold == "ashore" else sailing[0].upper() + sailing[1:]
    if manoeuvres.escapes(ship):
        told += " **That takes her off the sea: she will have escaped.**"
    elif manoeuvres.leaves_sea(ship):
        told += " **That takes her off the sea: she will have withdrawn.**"
    told += _ground_forecast(manoeuvres, ship) + boarding_forecast(manoeuvres, ship)
    aim, excuse = manoeuvres.shot(ship)
    if excuse and excuse.why == "held":
        return told
    if not view.enemies.places:
        return f"{told} She fires if an enemy looms within range."
    marks = [aim.target] if aim else view.enemies.nearest(view.place(ship))
    if (mark := manoeuvres.orders[ship].aims_at or marks[0]) in view.unidentified:
        effect = f"at {view.scenario.sight_table.unidentified_fire:.0%} effect until she is identified"
        return f"{told} She fires at {mark} if her guns bear, {effect}."
    guns = [silence_told(excuse)] if excuse else []
    if aim and aim.target in view.unidentified:
        guns.append(f"may fire at {aim.target}")
    elif aim:
        guns.append(_shot(manoeuvres, ship, aim))
    return f"{told} If the enemy holds on, she {'; instead she '.join(guns)}."


def _ground_forecast(manoeuvres: Manoeuvres, ship: str) -> str:
    """Warn of the ground, and say what becomes of her anchor, in a sentence after a space."""
    handling, cable = manoeuvres.handling[ship], manoeuvres.orders[ship].cable
    # She is warned even if another ship would stop her first, since that ship may not hold on.
    if strike := handling.water.strike(manoeuvres.moves[ship].poses()):
        return "" if handling.ship.grappled else f" **{grounding_warning(strike.ground)}**"
    if handling.ship.hold == "weighing":
        return " Her anchor will be up as the turn ends."
    if cable:
        return _CABLE[cable.how]
    if handling.ship.is_held:
        return " She is at anchor until told to `weigh` or `cut cable`." if handling.ship.at_anchor else ""
    hemmed_in = handling.sea_room(manoeuvres.moves[ship]) < 1
    return " ⚠️ That leaves her little room to keep off the ground." if hemmed_in else ""


def _shot(manoeuvres: Manoeuvres, ship: str, aim: Aim) -> str:
    charge = manoeuvres.charges[ship]
    heel = manoeuvres.engagement.heel(ship, aim.step, aim.hand)
    target = escape_markdown(aim.target) + (
        "'s rigging" if manoeuvres.engagement.is_high(ship, aim.target) else ""
    )
    parts = {
        f"{'rakes' if aim.rakes else 'fires at'} {target} at {aim.yards} yd": True,
        "with half her guns": aim.share < 1,
        "spending her first broadside": charge.care != 1,
        f"{abs(heel - 1):.0%} {'better' if heel > 1 else 'worse'} for her heel": heel != 1,
        "**though no mast is left to hit**": charge.high and manoeuvres.handling[aim.target].aloft.dismasted,
    }
    return ", ".join(part for part, applies in parts.items() if applies)
