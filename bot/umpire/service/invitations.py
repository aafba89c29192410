"""Give a player the private link to his chart in a browser."""

from bot.umpire.model.links import private_link
from bot.umpire.service.umpire import Umpire
from rules.base.errors import Refusal
from storage import passes


async def invite(umpire: Umpire, game_id: int, user_id: int) -> str:
    """Write the message that holds a new link. It must not go by the outbox, which would store the token."""
    if not umpire.web_url:
        raise Refusal("The host no longer serves the chart in a browser. Give your orders here.")
    if not (await umpire.load(game_id)).seats_of(user_id):
        raise Refusal("You have no seat in that game, so its chart is not yours to open.")
    token = await umpire.db.write(passes.issue, "link", user_id, game_id, umpire.now())
    return (
        f"**{private_link(umpire.web_url, game_id, token)}**\n"
        f"-# The link works once, within {passes.LIFETIMES['link'] // 60} minutes. "
        "Whoever uses it commands your ships, so do not pass it on."
    )
