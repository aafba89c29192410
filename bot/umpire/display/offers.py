"""The first games that `/help` offers, and the buttons of practice and of playing again."""

from typing import NamedTuple

from bot.umpire.model.game import Game
from bot.umpire.model.messages import Action, Button
from rules.base.text import escape_markdown
from rules.core.par import better_side
from rules.core.scenario import Scenario
from rules.play.stakes import par_explained
from rules.scenario.catalogue import FIRST_GAMES, built_in


class Offer(NamedTuple):
    label: str
    pitch: str
    name: str  # of a built-in scenario
    options: str | None = None  # in place of the scenario's own

    @property
    def scenario(self) -> Scenario:
        return built_in(self.name).with_options(self.options)


# Each key is in the id of its button.
OFFERS = {
    "yardarm": Offer(
        "Play the computer", "a duel of two brigs, in Yardarm to Yardarm", FIRST_GAMES["yardarm"]
    ),
    "degre": Offer("De Gre's fleets", "three sail a side, on a grid", FIRST_GAMES["degre"]),
    "eye": Offer("Pratt's by eye", "a gun duel: judge the range from the picture", "duel-by-eye"),
    "pratt": Offer("Pratt's by plot", "a lookout gives the range: outguess the enemy's helm", "cruiser-duel"),
}
HARDER = {"easy": "medium", "medium": "hard"}


def offer_buttons() -> list[Button]:
    return [
        Button(offer.label, Action("learn", detail=key), "primary" if at else "success")
        for at, (key, offer) in enumerate(OFFERS.items())
    ]


def practice_buttons(game: Game) -> list[Button]:
    """What its player can do with a practice game from outside it."""
    if game.under_way:
        return [
            Button("Continue practice", game.action("continue"), "success"),
            Button("End practice", game.action("ask-quit")),
        ]
    return [Button("Practice record", game.action("record"))] if game.row.entries else []


def duellists(game: Game) -> list[int]:
    """Return the player of each side, if the game was between just two."""
    seated = {(seat.side, seat.user_id) for seat in game.seats if seat.user_id}
    players = [user for side in game.scenario.side_names for flag, user in seated if flag == side]
    two_sides = len(game.scenario.sides) == len(dict(seated)) == 2
    return players if two_sides and len(players) == len(set(players)) == 2 else []


def ending_buttons(game: Game) -> list[Button]:
    """Offer another game like this one, and a harder opponent to whoever has beaten one below the hardest."""
    fight_on = Button("Fight on", game.action("fight-on"))
    if not game.practice:
        rematch = [Button("Rematch", game.action("rematch"), "primary")] if duellists(game) else []
        return [*rematch, Button("Play again", game.action("again"), "success"), fight_on]
    level = game.seats[-1].level
    buttons = [Button("Play again", game.action("practise", detail=level), "success")]
    outcome = game.battle.state.outcome
    if level in HARDER and outcome and better_side(game.scenario, outcome) == game.seats[0].side:
        buttons.append(
            Button("Play a harder captain", game.action("practise", detail=HARDER[level]), "primary")
        )
    return [*buttons, fight_on, Button("Record", game.action("record"))]


def introduction(game: Game, level: str) -> list[str]:
    """The lines that head a practice game's first briefing, since it has no lobby."""
    return [
        f"**{escape_markdown(game.scenario.title)}.** {escape_markdown(game.scenario.briefing)}",
        *par_explained(game.scenario),
        f"-# You command {escape_markdown(game.seats[0].side)} against the computer ({level}), in private and with no "
        "deadline. `/help` resumes or ends it.\n",
    ]
