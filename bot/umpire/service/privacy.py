"""What is kept about people, and for how long."""

import json

from bot.umpire.actions import seating
from bot.umpire.model.game import Caller
from bot.umpire.model.messages import CANCEL, Action, Button, Message, text_file
from bot.umpire.model.pace import DAY
from bot.umpire.model.unreadable import Unreadable
from bot.umpire.service.practice import GAMES_KEPT
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import failures
from storage import erasure, games, practice
from storage.passes import LIFETIMES

SERVER_KEPT = 30 * DAY
MESSAGE_HELD = 7 * DAY
TABLE_KEPT = 90 * DAY
ABSENCE_KEPT = 365 * DAY

_NOTICE = f"""\
**What I store about you**
- Your Discord id, with your seats, the games that you referee, and open requests for consent that name you.
- Your results, ratings, challenges and leagues in each server, under a number that stays when you are forgotten. \
The dates of each `/club away`, for a year.
- Your orders, in my spelling and not in your words, and your divisions' names. A game's record names seats, not people.
- Your DM channel's id, the ids of the last messages that I read and sent there, whether it is closed to me, \
and whether you want reminders, signals, and briefings all in words.
- A signal of yours, until it is delivered. A seat kept for you, until the game starts; one from a fleet sheet \
holds the name written there.
- Orders that are doubtful, fit several games or are suggested to you, until you answer or for \
{MESSAGE_HELD // DAY} days.
- Your id beside each scenario of yours that a server keeps, and a file that I queried, for \
{MESSAGE_HELD // DAY} days.
- Your last {GAMES_KEPT} practice games, each for {SERVER_KEPT // DAY} days after its last turn, \
or after a warning that it will lapse. Your errors in your last two gunnery drills, for {TABLE_KEPT // DAY} days.
- A hash of each **Open chart** link of yours, and of its cookie, for at most {LIFETIMES["cookie"] // DAY} days.
- Messages to you that I have yet to send, and the wind and `/table` of our DM. Any other table names \
nobody. Every table goes after {TABLE_KEPT // DAY} idle days.
I act only on my DMs and my own commands. Discord also shows me a message that mentions me, which I ignore. \
A server's games are deleted {SERVER_KEPT // DAY} days after I am removed from it. Whoever hosts me can read \
my database."""

ASK_FORGET = Message(
    text="Forget you? You leave every game and league, the computer minds your ships, and your practice games are "
    "deleted. This cannot be undone.",
    buttons=[Button("Yes, forget me", Action("forget"), "danger"), CANCEL],
)


def notice(policy_url: str | None) -> Message:
    """Sum up the privacy policy, and link to the copy that the host has published."""
    policy = (
        f"The whole privacy policy: <{policy_url}>" if policy_url else "Ask the host for the whole policy."
    )
    buttons = [Button("Give me a copy", Action("copy")), Button("Forget me", Action("ask-forget"), "danger")]
    return Message(text=f"{_NOTICE}\n{policy}", buttons=buttons)


async def copy_for(umpire: Umpire, user_id: int) -> Message:
    kept = await umpire.db.read(erasure.about_player, user_id)
    attachment = text_file(
        "my-data.json", json.dumps({"user_id": user_id} | kept, indent=1, ensure_ascii=False)
    )
    return Message(text="This is all that I hold under your id.", attachment=attachment)


async def forget(umpire: Umpire, caller: Caller) -> str:
    await umpire.db.write(practice.delete_all, caller.user_id)
    for game_id in await umpire.db.read(games.of_player, caller.user_id):
        try:
            await umpire.act(game_id, seating.leave, caller)
        except Unreadable:
            await umpire.salvage(game_id, failures.vacate, caller.user_id)
    await umpire.db.write(erasure.forget_player, caller.user_id)
    await umpire.db.read(erasure.empty_log)
    return "You are forgotten. Your games go on without you, and their records, which name nobody, are whole."


async def sweep(umpire: Umpire) -> None:
    spans = SERVER_KEPT, MESSAGE_HELD, TABLE_KEPT, ABSENCE_KEPT, 0
    limits = erasure.Limits._make(umpire.now() - span for span in spans)
    if await umpire.db.read(erasure.has_expired, limits):
        await umpire.db.write(erasure.delete_expired, limits)
        await umpire.db.read(erasure.empty_log)
