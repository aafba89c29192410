"""For a game at a real table: the card of any ship, from her figures."""

from pydantic import ValidationError

from rules.base.text import escape_markdown, shorten, tidy
from rules.core.entries import LONGEST_NAME
from rules.core.scenario import house_tables
from rules.core.tabletop import figures_refused
from rules.pratt.display.cards import card_lines
from rules.pratt.model.ships import Figures
from rules.pratt.model.tables import Tables
from rules.pratt.model.warship import Warship


def points_card(**figures: object) -> list[str]:
    """Write a ship's card in Markdown, from a scenario's keys less her position. None is left out."""
    given = {field: value for field, value in figures.items() if value is not None}
    name = shorten(tidy(str(given.pop("name", ""))), LONGEST_NAME) or "This ship"
    try:
        ship = Figures.model_validate(given)
    except ValidationError as error:
        raise figures_refused(name, error, Figures) from None
    tables = Tables.model_validate(house_tables("pratt"))
    return [f"**{escape_markdown(name)}**", *card_lines(Warship.of(ship, tables), tables)]
