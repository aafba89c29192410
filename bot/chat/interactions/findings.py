"""What a checkup found, as a message. The message is all that is kept, so each press reads and rewrites it."""

import platform
import re
import sqlite3
from dataclasses import dataclass, field

import aiohttp
import discord

from bot.umpire.model.messages import Action, Button, Menu, Message, Option, joined
from bot.version import VERSION

AUTOMATIC = (
    *("drawing", "message", "panel", "report with a picture", "edit", "file", "history", "thread", "DM"),
    *("member look-up", "gateway", "chart in a browser", "clearing up"),
)
BY_HAND = ("button", "menu", "form")  # only a person can try these
CONTROLS = Message(
    text="",
    sheet=True,
    menus=[Menu("Test the menu", Action("checkup", detail="menu"), [Option("Choose this", "chosen")])],
    buttons=[
        Button("Test the button", Action("checkup", detail="button"), "primary"),
        Button("Test the form", Action("checkup-form"), "primary"),
    ],
)
_UNTRIED = "not tried yet"
_FOR_A_REPORT = "For a bug report, copy this. It holds no names, ids or secrets."
_RESULT = re.compile(rf"^({'|'.join((*AUTOMATIC, *BY_HAND))}): (.*)$", re.MULTILINE)


@dataclass
class Findings:
    results: dict[str, str] = field(default_factory=dict)  # by step
    notes: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, words: str) -> "Findings":
        notes = [line.removeprefix("- ") for line in words.splitlines() if line.startswith("- ")]
        return cls(dict(_RESULT.findall(words)), notes)

    def failed(self, step: str, cause: str, advice: str) -> None:
        self.results[step] = f"FAILED ({cause})"
        if not any(note.endswith(advice) for note in self.notes):
            self.notes.append(f"**{step[0].upper()}{step[1:]} failed** ({cause}). {advice}")

    def message(self) -> Message:
        results = {step: self.results.get(step, _UNTRIED) for step in (*AUTOMATIC, *BY_HAND)}
        left = [step for step in BY_HAND if results[step] == _UNTRIED]
        if any(result.startswith("FAILED") for result in results.values()):
            verdict = "something needs mending."
        else:
            verdict = "all is well so far." if left else "everything that was tried here works."
        lines = (f"{step}: {result}" for step, result in results.items())
        block = joined("```", _versions(), *lines, "```")
        return CONTROLS.model_copy(
            update={
                "text": f"**Checkup:** {verdict}",
                "body": joined(*(f"- {note}" for note in self.notes), _FOR_A_REPORT, block),
                "footer": f"**Still to test below:** {', '.join(left)}." if left else "",
                **({} if left else {"menus": [], "buttons": []}),
            }
        )


def _versions() -> str:
    return (
        f"Weather Gage {VERSION}, discord.py {discord.__version__}, aiohttp {aiohttp.__version__}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{platform.system()} {platform.machine()}"
    )
