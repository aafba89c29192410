"""What a shell does to the ship that it hits: armour, penetration and damage (P8 to P11)."""

from typing import Literal, NamedTuple

from rules.pratt.model.tables import Tables
from rules.pratt.model.warship import Battery, Warship
from rules.sea.compass import swing
from rules.sea.geometry import stable_round, whole

Plate = Literal["belt", "deck"]


class Blow(NamedTuple):
    """What one shell does."""

    pierced: bool
    damage: int  # hundredths
    pierces_turret: bool  # if it falls on one


def blow(gun: Battery, target: Warship, yards: float, plate: Plate, tables: Tables) -> Blow:
    inches = penetration(gun, yards, plate, tables)
    pierced = inches >= thickness(target, plate)
    if plate == "deck":  # a turret's face is upright, like the belt
        inches = penetration(gun, yards, "belt", tables)
    return Blow(pierced, shell_damage(gun, target, pierced, tables), inches >= target.figures.turret)


def plate_struck(bearing: float, heading: float) -> Plate:
    """Tell which armour a shell meets: the belt within 45° of the beam, or else the deck (P9)."""
    return "belt" if 45 <= stable_round(abs(swing(heading, bearing))) <= 135 else "deck"


def penetration(gun: Battery, yards: float, plate: Plate, tables: Tables) -> float:
    near, far = tables.armour.belt if plate == "belt" else tables.armour.deck
    return stable_round(gun.calibre * (near + (far - near) * min(1, yards / gun.reach)))


def thickness(ship: Warship, plate: Plate) -> float:
    return ship.figures.belt if plate == "belt" else ship.figures.deck


def shell_damage(gun: Battery, target: Warship, pierced: bool, tables: Tables) -> int:
    """Work out one shell's damage, in hundredths (P8 to P10)."""
    share = (1 if pierced else tables.armour.unpierced) * (2 if target.figures.commercial else 1)
    return whole(100 * gun.pounds * tables.shell.points_a_pound * share)
