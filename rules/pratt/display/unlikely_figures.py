"""What is legal in a ship's figures, but unlikely to be meant."""

from collections.abc import Iterator

from rules.pratt.model.scenario import PrattScenario
from rules.pratt.model.ships import PrattShip

# A hull's measures go as the cube root of her tons. Each limit is a multiple of that, and lies a little beyond
# Yamato's deck, a monitor's guns and belt, and the slenderest destroyer.
_ARMOUR = {"belt": (0.75, 20), "turret": (0.85, 26), "deck": (0.3, 10)}  # and the most inches on any ship
_HEAVIEST_GUNS = 1.8  # barrels × bore³, for each ton


def doubts(scenario: PrattScenario, name: str) -> Iterator[tuple[str, str]]:
    ship = scenario.entries[name]
    size, on = ship.tons ** (1 / 3), f"on {ship.tons:,.0f} tons"
    if not (ship.main_guns or ship.commercial or ship.aircraft > 9 or (ship.tubes and ship.tons < 1000)):
        what = "no main guns" if ship.tubes or ship.secondary_guns else "unarmed"
        yield f"{what}. Give `main_guns` and `main_calibre`, or mark a merchant ship `commercial`.", ""
    yield from _armour_doubts(ship, size, on)
    for guns, bore in ((ship.main_guns, ship.main_calibre), (ship.secondary_guns, ship.secondary_calibre)):
        if guns * bore**3 > _HEAVIEST_GUNS * ship.tons or bore > min(size, 20.1):
            yield "no such hull could carry those guns. Are these centimetres?", f"{guns} × {bore:g}″ {on}"
    if ship.tubes in (18, 21):
        yield "that is the bore of a torpedo. Is it the number of her `tubes`?", f"{ship.tubes} tubes"
    if ship.secondary_calibre > ship.main_calibre > 0:
        yield "the secondary guns are larger than the main ones.", ""
    if 0 < ship.main_calibre < 3 and ship.tons > 4000 and not ship.commercial:
        yield "very small guns for a warship.", f"{ship.main_guns} × {ship.main_calibre:g}″ {on}"
    if ship.knots > (46 if ship.tons < 4000 else 41) and ship.tons > 500:
        yield "no such ship was so fast. Is this km/h?", f"{ship.knots:g} knots"
    for yards, least, most in ((ship.length, 3, 13), (ship.beam, 0.4, 2)):
        if yards and not least < yards / size < most:
            yield "her length or beam does not fit her tonnage. Is it in feet?", f"{yards:g} yards {on}"
            break
    if ship.tons > 100_000:
        yield "larger than any warship.", f"{ship.tons:,.0f} tons"


def _armour_doubts(ship: PrattShip, size: float, on: str) -> Iterator[tuple[str, str]]:
    inches = {plate: getattr(ship, plate) for plate in _ARMOUR}
    given = ship.model_fields_set
    bare = not given & _ARMOUR.keys() or (ship.main_calibre >= 11 and "belt" not in given)
    if bare and ship.main_calibre > 7 and ship.tons > 4000 and not ship.commercial:
        what = "no belt" if any(inches.values()) else "no armour"
        yield f"heavy guns, but {what}. Give her `belt`, as 0 if she had none.", ""
    if any(inches[plate] > min(share * size, most) for plate, (share, most) in _ARMOUR.items()):
        plates = ", ".join(f"{plate} {thick:g}″" for plate, thick in inches.items() if thick)
        yield "no such hull could carry that armour. Are these millimetres?", f"{plates} {on}"
