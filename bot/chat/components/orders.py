"""Handle the buttons, menus and forms that show briefings and give orders."""

import asyncio
from collections.abc import Callable
from typing import Any

from bot.chat.components import forms
from bot.chat.components.handlers import Handler, Work, chosen, in_place, privately
from bot.chat.interactions.context import show_briefings
from bot.chat.interactions.responses import (
    Answer,
    Interaction,
    caller,
    refuse,
    with_retries,
)
from bot.umpire.actions import orders
from bot.umpire.display import briefings, menus
from bot.umpire.model.game import Game
from bot.umpire.model.messages import Action, read_action
from bot.umpire.service import routing
from rules.base.errors import Refusal
from rules.orders.menus import Blank

_FORM_TIMEOUT = 2.5  # seconds: a form must be the first answer, so it cannot be deferred


def _ordering(words: Callable[[Interaction, Game, Action], str]) -> Work:
    """Make the work for a component that stands for order text, which `words` supplies."""

    async def handle(interaction: Interaction, action: Action) -> Answer:
        def take(game: Game) -> Answer:
            seat = game.seat_for(caller(interaction), action)
            return orders.take_from_component(game, seat, words(interaction, game, action), action.detail)

        return await interaction.client.umpire.act(action.game, take)

    return handle


def _menu_order(interaction: Interaction, game: Game, action: Action) -> str:
    seat, page = game.seat_for(caller(interaction), action), menus.read_page(action.detail)
    if action.verb == "order":
        return menus.order_text(game, seat, page, chosen(interaction))
    return menus.order_text(
        game, seat, page, action.detail.rpartition(".")[2], forms.answers(interaction.data)
    )


async def _turn_page(interaction: Interaction, action: Action) -> Answer:
    data: Any = interaction.data
    page = str(menus.page_for_all(data["values"])) if chosen(interaction) else action.detail
    return await _ordering(lambda *_: "")(interaction, action._replace(detail=page))


async def _which(interaction: Interaction, action: Action) -> Answer:
    return await routing.take_held(
        interaction.client.umpire, caller(interaction), read_action(chosen(interaction)) or action
    )


async def _open_form(interaction: Interaction, action: Action) -> None:
    try:
        interaction.client.throttle.admit(interaction.user.id)
        async with asyncio.timeout(_FORM_TIMEOUT):
            game = await interaction.client.umpire.load(action.game)
        seat, page = game.seat_for(caller(interaction), action), menus.read_page(action.detail)
        if action.verb == "write":
            example = game.battle.ruleset.example(game.battle.view(seat.side), game.ships_of(seat))
            modal = forms.form(
                "Orders", action._replace(verb="written"), [Blank("Your orders", "", example)], long=True
            )
        else:
            choice = menus.choice_with_blanks(game, seat, page, action.detail.rpartition(".")[2])
            modal = forms.form(choice.label, action._replace(verb="filled"), choice.blanks)
    except TimeoutError:
        await refuse(interaction, Refusal("I was too busy to open the form in time. Please press it again."))
    except Exception as error:
        await refuse(interaction, error)
    else:
        await with_retries(lambda: interaction.response.send_modal(modal))


async def _offer_form(interaction: Interaction, action: Action) -> Answer:
    game = await interaction.client.umpire.load(action.game)
    page = menus.read_page(action.detail)._replace(form=chosen(interaction))
    return briefings.briefing(game, game.seat_for(caller(interaction), action), page=page)


_take_menu_order = in_place(_ordering(_menu_order))


async def _order(interaction: Interaction, action: Action) -> None:
    has_blanks = chosen(interaction).startswith(menus.FORM)
    await (in_place(_offer_form) if has_blanks else _take_menu_order)(interaction, action)


VERBS: dict[str, Handler] = {
    # The "My orders" button. Ids on messages already sent fix a verb's spelling.
    "desk": privately(lambda interaction, action: show_briefings(interaction, action.game, action)),
    **dict.fromkeys(("ready", "unready", "clear"), in_place(_ordering(lambda _, __, action: action.verb))),
    "runon": in_place(_ordering(lambda *_: "run on")),
    "repeat": in_place(_ordering(lambda *_: "same again")),
    **dict.fromkeys(("page", "ship"), in_place(_turn_page)),
    **dict.fromkeys(("which", "among", "meant"), in_place(_which)),
    "order": _order,
    "filled": _take_menu_order,
    **dict.fromkeys(("write", "form"), _open_form),
    "written": in_place(_ordering(lambda interaction, *_: "\n".join(forms.answers(interaction.data)))),
}
