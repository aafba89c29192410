"""What is legal in a ship's figures, but unlikely to be meant."""

from collections.abc import Iterator

from rules.core.nations import nation_doubt
from rules.yardarm.model.scenario import YardarmScenario


def doubts(scenario: YardarmScenario, name: str) -> Iterator[tuple[str, str]]:
    rating = scenario.ratings[name]
    ship, tables = rating.entry, scenario.tables
    on, pounds = f"on {ship.tons:,.0f} tons", sum(battery.pounds or 0 for battery in rating.batteries)
    flags = {one.entry.nation for one in scenario.ratings.values()}
    for flag in dict.fromkeys(filter(None, (ship.nation, ship.built))):
        if flag not in {*tables.gunnery, *tables.surrender} and (doubt := nation_doubt(flag, flags)):
            yield doubt, ""
    if not any(rating.power) and ship.ship_class != "merchantman":
        yield "unarmed. Give her a broadside, or the class `merchantman`.", ""
    if pounds > 1.3 * ship.tons:
        yield "no such hull could carry that broadside. Is it both sides'?", f"{pounds:,g} lb {on}"
    if ship.crew > 2 * ship.tons:
        yield "no such hull could hold that crew.", f"{ship.crew:,} men {on}"
    if ship.tons > 5000:
        yield "larger than any wooden warship.", f"{ship.tons:,.0f} tons"
