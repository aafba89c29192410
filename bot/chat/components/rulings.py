"""Handle the buttons that confirm a ruling, or give or refuse consent to one."""

from bot.chat.components.handlers import Handler, in_place, on_seats, privately, saying
from bot.umpire.actions import claims, consent, referee

VERBS: dict[str, Handler] = {
    "agree": privately(on_seats(consent.answer)),
    "decline": privately(on_seats(consent.answer)),
    "claim": privately(on_seats(claims.claim)),
    "draw": in_place(on_seats(consent.draw)),
    "resign": in_place(on_seats(consent.resign)),
    "rollback": in_place(on_seats(referee.rollback)),
    "end": in_place(on_seats(referee.end)),
    "resolve": privately(on_seats(referee.resolve)),
    "lift": privately(on_seats(lambda game, who, _: referee.resume(game, who))),
    "cancel": in_place(saying("Nothing was changed.")),
}
