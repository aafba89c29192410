"""Units: how they are spelled, which one a field is in, and how many of one make another."""

from rules.scenario.shapes import Shape, key_words

# What each measures, its size and its spellings. A bare `t` is taken for the long ton, as naval lists mean it.
_UNITS = {
    "inches": ("length", 0.0254, "in|ins|inch|\"|''"),
    "yards": ("length", 0.9144, "yd|yds|yard"),
    "feet": ("length", 0.3048, "ft|foot|'"),
    "millimetres": ("length", 0.001, "mm|millimetre|millimeter|millimeters"),
    "centimetres": ("length", 0.01, "cm|centimetre|centimeter|centimeters"),
    "fathoms": ("length", 1.8288, "fathom|fm|fms"),
    "metres": ("length", 1, "m|metre|meter|meters"),
    "kilometres": ("length", 1000, "km|kilometre|kilometer|kilometers"),
    "nautical miles": ("length", 1852, "nm|nmi"),
    "knots": ("speed", 1.852, "kn|kns|kt|kts|knot"),
    "km/h": ("speed", 1, "kmh|kph|km h"),
    "mph": ("speed", 1.609344, "miles per hour"),
    "tons": ("weight", 2240, "t|ton|long tons|long ton|lt|bm|tons bm|tons burthen"),
    "tonnes": ("weight", 2204.62, "tonne|metric tons|metric ton|metric tonnes|mt"),
    "short tons": ("weight", 2000, "short ton"),
    "pounds": ("weight", 1, "lb|lbs|pound|pdr"),
    "kilograms": ("weight", 2.20462, "kg|kgs|kilos"),
    "degrees": ("angle", 1, "°|º|deg|degs"),
    "shares": ("share", 1, "share"),
    "per cent": ("share", 0.01, "%|percent|pct"),
    "men": ("men", 1, "hands|officers and men|officers and ratings"),
}
UNIT_NAMED = {way: unit for unit, (*_, ways) in _UNITS.items() for way in (unit, *ways.split("|"))}
# The words in a field's name that imply its unit.
_IMPLIED = {
    "inches": {"calibre", "belt", "deck"},
    "knots": {"knots"},
    "tons": {"tons"},
    "yards": {"range", "at", "size", "scatter", "outline"},
    "feet": {"draught", "depth"},
    "shares": {"damage"},
    "pounds": {"lb"},
    "degrees": {"heading"},
    "men": {"crew"},
}


def units_of(key: str, shape: Shape) -> list[str]:
    """What a field is measured in, going by its name and description."""
    name, described = set(key_words(key)), set(key_words(shape.description))
    return [unit for unit, implied in _IMPLIED.items() if unit in described or name & implied]


def factor(unit: str, wanted: list[str]) -> float | None:
    """What turns a figure in this unit into the wanted one, if they measure the same thing."""
    kind, size, _ = _UNITS[unit]
    return next((size / _UNITS[own][1] for own in wanted if _UNITS[own][0] == kind), None)
