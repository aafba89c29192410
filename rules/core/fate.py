"""What has become of a ship. It stands alone so that drawing her needs none of the rules."""

from typing import Literal

# She is `expected` until she arrives. Only a view has `unseen` ships, and it knows nothing else of them.
Fate = Literal["fighting", "struck", "sunk", "withdrawn", "expected", "unseen"]
UNBEATEN: tuple[Fate, ...] = ("fighting", "expected", "unseen")
