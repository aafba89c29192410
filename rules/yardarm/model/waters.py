"""The sea and the wind, which every side knows."""

from rules.core.view import Waters
from rules.yardarm.model.vocabulary import Strength


class WindyWaters(Waters):
    wind: int  # the point that it comes from
    strength: Strength
