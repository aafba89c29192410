"""What has become of a ship. It stands alone so that drawing her needs none of the rules."""

from typing import Literal

Fate = Literal["fighting", "struck", "sunk", "withdrawn"]
