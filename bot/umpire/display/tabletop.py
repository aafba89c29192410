"""A channel's table of model ships as a message, with the buttons for whatever comes next."""

from collections.abc import Iterable, Sequence

from bot.umpire.model.messages import Action, Button, Message, laid_out
from rules.base.text import escape_markdown, listed
from rules.core.tabletop import TableAction
from rules.play.tabletop import Tabletop


def is_duel(table: Tabletop) -> bool:
    """Say whether one form can take a whole turn."""
    sides = [table.scenario.side_of[name] for name in table.fighting]
    return len(sides) == len(set(sides)) == 2 and not table.game.counts_hits


def whole_table(table: Tabletop, entry: int, news: Sequence[str] = ()) -> Message:
    scenario, lines = table.scenario, list(news)
    for side in scenario.side_names:
        lines += [f"-# {escape_markdown(side)}", *_conditions(table, scenario.ships_of(side))]
    if scenario.options:
        lines.append(f"-# Options: {', '.join(scenario.options)}.")
    if table.scale:
        lines.append(f"-# Ground scale: {table.scale.told()}.")
    heading = f"**{escape_markdown(scenario.title)}** · turn {table.turn}{_weather(table)}"
    return _with_buttons(table, entry, heading, lines, Button("Ship cards", Action("table-cards")))


def entry_told(table: Tabletop, entry: int, lines: Sequence[str], ships: Iterable[str]) -> Message:
    """Tell what an entry did, and how it leaves these ships."""
    lines = [*lines, *(f"> {line}" for line in _conditions(table, ships))]
    heading = f"**Turn {table.turn}**{_weather(table)}"
    return _with_buttons(table, entry, heading, lines, Button("All ships", Action("table-show")))


def actions_named(actions: Iterable[TableAction]) -> str:
    return listed(
        f"{escape_markdown(action.ship)}'s {'boarding action with' if action.boarding else 'fire at'} "
        f"{escape_markdown(action.target)}"
        for action in actions
    )


def _weather(table: Tabletop) -> str:
    return f" · {table.weather}" if table.weather else ""


def _conditions(table: Tabletop, names: Iterable[str]) -> list[str]:
    lines = []
    for name in names:
        ship = table.ships[name]
        fate = "" if ship.fate == "fighting" else f" (**{ship.fate}**)"
        lines.append(f"**{escape_markdown(name)}**{fate}: {table.game.condition(table.scenario, ship)}.")
    return lines


def _with_buttons(table: Tabletop, entry: int, heading: str, lines: Sequence[str], last: Button) -> Message:
    if question := table.question:
        lines = [*lines, f"**Which turn is {actions_named(question.actions)} in?** {question.why}"]
        answers = [
            Button(f"Still turn {table.turn}", Action("table-when", entry, detail="same"), "primary"),
            Button(f"Turn {table.turn + 1}", Action("table-when", entry, detail="next"), "primary"),
            Button("Leave it out", Action("table-undo", entry)),
        ]
        return _sheet(heading, lines, answers)
    if owed := [escape_markdown(name) for name in table.yet_to_fire if name not in table.fighting]:
        lines = [*lines, f"-# Fire is simultaneous, so {listed(owed, most=4)} may still fire this turn."]
    duel, buttons = is_duel(table), []
    if duel:
        buttons.append(Button("Exchange", Action("table-ask", detail="exchange"), "primary"))
    if len(table.able) > 1:
        label = "Hits" if table.game.counts_hits else "One shot" if duel else "Fire"
        buttons.append(Button(label, Action("table-ask", detail="shot"), "secondary" if duel else "primary"))
        if table.game.boardings(table.scenario):
            buttons.append(Button("Board", Action("table-ask", detail="board")))
        if table.actions or table.weather:
            buttons.append(Button("Next turn", Action("table-turn", entry)))
    buttons += [Button("Undo", Action("table-undo", entry)), last]
    return _sheet(heading, lines, buttons)


def _sheet(heading: str, lines: Sequence[str], buttons: list[Button]) -> Message:
    return laid_out(heading, lines, file="table.txt", sheet=True).model_copy(update={"buttons": buttons})
