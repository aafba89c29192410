"""Handle the buttons that take a finished game's survivors on to another battle."""

from bot.chat.components.handlers import Handler, privately
from bot.chat.interactions.opening import open_upload
from bot.chat.interactions.responses import Answer, Interaction, Response
from bot.sharing.lanes import HEAVY
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Action, Attachment, Button, laid_out, text_file
from rules.base.errors import Refusal
from rules.base.text import count, escape_markdown, listed
from rules.scenario.documents import scenario_from
from rules.scenario.loading import Reading
from rules.scenario.survivors import REPAIRED, Fleets, as_workbook, sequel, survivors
from rules.scenario.writing import toml_of


async def _finished(interaction: Interaction, action: Action) -> tuple[Game, Fleets]:
    game = await interaction.client.umpire.load(action.game)
    if game.row.status != "ended":  # a restored backup may have reopened it, and its damage be secret again
        raise Refusal("That game is not over, so it has no survivors yet.")
    if not (fleets := survivors(game.scenario, game.battle.standings())):
        raise Refusal("No ship is left to fight on.")
    return game, fleets


def _offer(game: Game, fleets: Fleets) -> Response:
    lines = []
    for side in game.scenario.side_names:
        names, own = [ship["name"] for ship in fleets.get(side, ())], game.scenario.ships_of(side)
        prizes = listed((escape_markdown(name) for name in names if name not in own), most=5)
        ships = count(len(names), "ship") if names else "no ship"
        lines.append(
            f"**{escape_markdown(side)}** has {ships}" + (f", having taken {prizes}." if prizes else ".")
        )
    lines += [
        f"Repairs have made good {REPAIRED:.0%} of each ship's damage.",
        "Edit either file" if len(fleets) > 1 else "Add an enemy to either file",
    ]
    lines[-1] += ", and attach it to `/game new file:`. The TOML also keeps this game's options and tables."
    opens = len(fleets) > 1 and not game.practice
    buttons = [Button("Open it as it is", game.action("next-battle"), "success")] if opens else []
    message = laid_out(f"**The survivors of {escape_markdown(game.scenario.title)}**", lines)
    files = [
        Attachment("survivors.xlsx", as_workbook(fleets)),
        text_file("survivors.toml", toml_of(sequel(game.scenario, fleets))),
    ]
    return Response(message.model_copy(update={"buttons": buttons}), files)


async def _fight_on(interaction: Interaction, action: Action) -> Answer:
    return await HEAVY.run(_offer, *await _finished(interaction, action))


async def _next_battle(interaction: Interaction, action: Action) -> Answer:
    game, fleets = await _finished(interaction, action)
    scenario = await HEAVY.run(scenario_from, sequel(game.scenario, fleets))
    return await open_upload(interaction, Reading(scenario), None, None, game.pace)


VERBS: dict[str, Handler] = {"fight-on": privately(_fight_on), "next-battle": privately(_next_battle)}
