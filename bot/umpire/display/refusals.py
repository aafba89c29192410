"""Turn a refusal into the message that its player is shown."""

from collections.abc import Sequence

from bot.umpire.model.messages import Action, Button, Message, joined
from bot.umpire.model.unreadable import Unreadable
from rules.base.errors import OrderError, Refusal
from rules.base.text import code, shorten

NOT_TAKEN = "-# None of that message was taken. Your saved orders stand."
_LONGEST_LABEL = 40  # what a phone shows of a button
_LONGEST_READING = 250


def explain(refusal: Refusal) -> Message:
    if isinstance(refusal, OrderError):
        return Message(text=joined(f"**{refusal.heading}.** {refusal}", NOT_TAKEN))
    if isinstance(refusal, Unreadable):
        return Message(text=str(refusal), buttons=[Button("End the game", refusal.end, "danger")])
    return Message(text=str(refusal))


def did_you_mean(error: OrderError, actions: Sequence[Action]) -> Message:
    """Offer what he may have meant, each with its action. Those too long for a button are numbered."""
    readings = [text.replace("\n", "; ") for text in error.likely]
    numbered = any(len(text) > _LONGEST_LABEL for text in readings)
    marks = [f"{number}. " if numbered else "" for number in range(1, len(readings) + 1)]
    shown = [mark + code(shorten(text, _LONGEST_READING)) for mark, text in zip(marks, readings, strict=True)]
    question = joined("Did you mean:", *shown) if numbered else f"Did you mean {' or '.join(shown)}?"
    buttons = [
        Button(shorten(mark + text, _LONGEST_LABEL), action, "primary")
        for mark, text, action in zip(marks, readings, actions, strict=True)
    ]
    cause = shorten(f"**{error.heading}.** {error}", 800)
    return Message(text=joined(cause, question, NOT_TAKEN), buttons=buttons)
