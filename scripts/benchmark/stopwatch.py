"""Members of a club on the simulated server, whose every wait for an answer is timed."""

from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from importlib import import_module
from time import perf_counter
from typing import Any, NamedTuple
from unittest.mock import patch

from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.chat.base.failures import error_message
from bot.umpire.model.messages import read_action

from .sampling import Unfair, require

_EPHEMERAL = 64


class Wait(NamedTuple):
    what: str  # a command after `/`, a button's verb after `#`, or words
    seconds: float


class _Requests(list[Any]):
    """The simulated server's log of requests, which keeps only the time and path of each."""

    def __init__(self) -> None:
        self.heard: list[tuple[float, str]] = []

    def append(self, request: Any) -> None:
        self.heard.append((perf_counter(), request.path))


def verb_of(part: dict[str, Any]) -> str:
    action = read_action(part.get("custom_id", ""))
    return action.verb if action else ""


class Stopwatch:
    def __init__(self, club: Any) -> None:
        """`club` is a `tests.bot.club.Club`, which like all of the tests has no checked types."""
        self.club, self.channel = club, club.channel
        self.waits: list[Wait] = []
        self._requests = club.env.backend.http_requests = _Requests()
        self._private: dict[int, int] = {}  # who can see each answer
        self._start = 0.0

    @contextmanager
    def _timing(self, what: str) -> Iterator[None]:
        """Start the clock. A refusal is quick, and would flatter the figure, so it is a fault."""
        self._requests.heard.clear()
        with patch("bot.chat.interactions.responses.error_message", wraps=error_message) as refused:
            self._start = perf_counter()
            yield
        if refused.called:
            raise Unfair(f"{what} was refused: {refused.call_args[0][0]}")

    def _times(self, *paths: str) -> list[float]:
        return [at - self._start for at, path in self._requests.heard if path.startswith(paths)]

    async def _answered(self, what: str, who: Any, doing: Awaitable[Any], *, part: int = -1) -> Any:
        with self._timing(what):
            result = await doing
        self.waits.append(Wait(what, self._times("/interactions", "/webhooks")[part]))
        self._private |= {one.id: who.id for one in (result.response, *result.followups) if one}
        return result

    def note_news(self, what: str) -> None:
        """Time the last thing done until all its posts and DMs had gone too, with their pictures."""
        self.waits.append(Wait(what, self._times("/")[-1]))

    async def slash(self, who: Any, name: str, /, **options: Any) -> str:
        # A par is promised at once, and the promise is rewritten when the battles have been fought.
        part = 1 if name == "referee par" else -1
        result = await self._answered(f"/{name}", who, who.slash(self.channel, name, **options), part=part)
        return str(import_module("tests.bot.club").text_of(result))

    async def refused(self, who: Any, name: str) -> None:
        """Give a command, untimed, for the button that comes with its refusal."""
        self._private[(await who.slash(self.channel, name)).response.id] = who.id

    async def suggest(self, who: Any, name: str, option: str, typed: str) -> None:
        with self._timing(name):
            choices = await who.autocomplete(self.channel, name, option, typed)
        require(choices, f"nothing was suggested for /{name} {option}:")
        self.waits.append(Wait(f"suggestions for `/{name} {option}:`", self._times("/interactions")[-1]))

    async def dm(self, who: Any, text: str, what: str = "") -> None:
        with self._timing(text):
            await who.send_dm(text)
        replies = self._times(f"/channels/{who.user.dm_channel.id}/messages")
        require(replies, f"{text!r} had no reply")
        self.waits.append(Wait(what or f"`{text}` by DM", replies[0]))

    def offered(self, who: Any, verb: str, detail: str = "") -> list[tuple[Any, dict[str, Any]]]:
        """Find the buttons and menus of a verb that he can see, on the newest message that has any."""
        stored = self.club.env.backend.messages
        seen = [
            one for place in (self.channel, who.user.dm_channel) for one in stored.get(place.id, {}).values()
        ]
        for message in sorted(seen, key=lambda one: -one.id):
            if not message.flags & _EPHEMERAL or self._private.get(message.id) == who.id:
                parts = (part for part in walk_components(message.components) if verb_of(part) == verb)
                if found := [(message, part) for part in parts if detail in part["custom_id"].split(":")[-1]]:
                    return found
        return []

    async def press(self, who: Any, verb: str, detail: str = "", *, option: str = "", **typed: Any) -> Any:
        """Press a button, or choose the first option that starts with `option`. `typed` fills in a form."""
        found = [
            (stored, part, values)
            for stored, part in self.offered(who, verb, detail)
            if (
                values := [one["value"] for one in part.get("options", ()) if one["value"].startswith(option)]
            )
            or "options" not in part
        ]
        require(found, f"no `{verb}` button was offered")
        stored, part, values = found[0]
        message = ResponseMessage(self.club.env, stored)
        presser = who if stored.channel_id == self.channel.id else who.user
        doing = (
            presser.select(message, values[:1], custom_id=part["custom_id"])
            if values
            else presser.click(message, custom_id=part["custom_id"])
        )
        result = await self._answered(f"#{verb}", who, doing)
        if not result.modal:
            return result
        answers = {
            box["custom_id"]: [text] if "options" in box else text
            for box in walk_components(result.modal["components"])
            for name, text in typed.items()
            if box.get("custom_id") == name.removeprefix("_")
        }
        return await self._answered(f"#{verb_of(result.modal)}", who, presser.submit_modal(result, answers))
