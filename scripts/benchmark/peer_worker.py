"""Time a turn of the `diplomacy` package, for each line of input. It runs in that package's own environment."""

import gc
import sys
from importlib import import_module
from time import process_time

# A common spring 1901: every one of the 22 units moves, with stand-offs in Galicia and the Black Sea.
OPENING = {
    "AUSTRIA": ["A BUD - SER", "A VIE - GAL", "F TRI - ALB"],
    "ENGLAND": ["F EDI - NWG", "F LON - NTH", "A LVP - YOR"],
    "FRANCE": ["F BRE - MAO", "A MAR - SPA", "A PAR - BUR"],
    "GERMANY": ["F KIE - DEN", "A BER - KIE", "A MUN - RUH"],
    "ITALY": ["F NAP - ION", "A ROM - APU", "A VEN - TYR"],
    "RUSSIA": ["A WAR - GAL", "A MOS - UKR", "F SEV - BLA", "F STP/SC - BOT"],
    "TURKEY": ["F ANK - BLA", "A CON - BUL", "A SMY - CON"],
}


def orders_to_picture() -> float:
    game, resvg = import_module("diplomacy").Game(), import_module("resvg_py")
    gc.collect()
    start = process_time()
    for power, orders in OPENING.items():
        game.set_orders(power, orders)
    game.process()
    resvg.svg_to_bytes(svg_string=game.render(), width=1600)
    seconds = process_time() - start
    if game.error or "A SER" not in game.get_units("AUSTRIA"):
        raise RuntimeError(f"diplomacy did not play the turn: {game.error}")
    return seconds


if __name__ == "__main__":
    for _ in sys.stdin:
        print(orders_to_picture(), flush=True)
