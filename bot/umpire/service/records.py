"""Give out a game's record. Until the game ends it holds only what the channel already knows."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from io import BytesIO
from math import inf
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from bot.umpire.model.game import stored_scenario
from bot.umpire.model.messages import Attachment, Message
from bot.umpire.model.uploads import is_withheld
from bot.umpire.service.course import stored
from rules.base.errors import Refusal
from rules.base.text import escape_markdown
from rules.dice.rolls import commitment
from rules.record.model import FORMAT, Entry, Record, first_hash, sealed, with_briefings_sealed
from rules.record.writing import indented, write_parts
from storage import entries, uploads
from storage.database import read_apart
from storage.errors import StorageError


class StoredRecord:
    """A game's record as it stands now. It is read from the database as it is written out, so use a thread."""

    def __init__(
        self, database: Path, game: int, reader: int | None = None, *, secrets: bool = False
    ) -> None:
        """An upload's private briefings stay sealed, unless `reader` is its uploader or `secrets` is set."""
        heading = read_apart(database, entries.heading, game)
        if heading is None:
            raise Refusal(f"There is no game {game}.")
        if not heading.entries:
            raise Refusal("That game never started, so it has no record.")
        self._database, self._heading, self.over = database, heading, heading.over
        # All as it was stored, not as today's models would write it, or the hashes would no longer match.
        scenario = json.loads(heading.scenario)
        public, unbriefed = sealed(scenario, heading.seed), with_briefings_sealed(scenario, heading.seed)
        origin = read_apart(database, uploads.origin_of_game, game)
        withheld = unbriefed != scenario and is_withheld(stored_scenario(heading.scenario), origin, reader)
        self.withholds = self.over and withheld and not secrets
        self.title = str(scenario.get("title", ""))
        self._head = Record(
            format=FORMAT,
            commitment=commitment(heading.seed),
            salt=heading.salt,
            seed=heading.seed if self.over else None,
            scenario=unbriefed if self.withholds else scenario if self.over else public,
            hash=first_hash(commitment(heading.seed), heading.salt, public),
            entries=[],
        )

    def _entries(self) -> Iterator[Entry]:
        for number in range(self._heading.entries):
            entry = Entry.model_validate_json(
                stored(self._database, entries.document, self._heading.game, number)
            )
            yield entry if self.over else entry.model_copy(update={"hidden": None})

    def write(self, file: IO[bytes], *, zipped: bool = False) -> None:
        if zipped:
            write_parts(self._head, self._entries(), inf, lambda: file)
        else:
            file.writelines(indented(self._head, self._entries()))

    def messages(self, largest: int) -> Iterator[tuple[Message, Attachment]]:
        """Each file of at most `largest` bytes, with its words. Nearly all the work is done for the first."""
        if (content := self._plain(largest)) is not None:
            yield self._opening("game.json"), Attachment("game.json", content)
            return
        with ExitStack() as stack:
            files: list[IO[bytes]] = []

            def new_file() -> IO[bytes]:
                # Beside the database, since the system's temporary folder may be in memory.
                files.append(stack.enter_context(TemporaryFile(dir=self._database.parent)))
                return files[-1]

            try:
                write_parts(self._head, self._entries(), largest, new_file)
            except OSError as error:
                raise StorageError(f"Cannot write a record: {error.strerror}") from error
            for number, file in enumerate(files, 1):
                file.seek(0)
                name = "game.json.gz" if len(files) == 1 else f"game-{number}-of-{len(files)}.json.gz"
                yield self._words(name, number, len(files)), Attachment(name, file.read())

    def _plain(self, largest: int) -> bytes | None:
        content = BytesIO()
        for piece in indented(self._head, self._entries()):
            if content.tell() + len(piece) > largest:
                return None
            content.write(piece)
        return content.getvalue()

    def _words(self, name: str, number: int, parts: int) -> Message:
        if number > 1:
            return Message(text=f"Part {number} of {parts}.")
        if parts == 1:
            return self._opening(name)
        return self._opening(
            f"game-*-of-{parts}.json.gz",
            f"\nIt comes in {parts} parts: save them all in one folder. If one does not arrive, "
            f"the host can give you the whole with `weathergage export {self._heading.game} game.json.gz`.",
        )

    def _opening(self, name: str, more: str = "") -> Message:
        if self.over:
            text = f"The whole record. `weathergage verify {name}` checks every die and replays every turn."
            if self.withholds:
                text += " The sides' briefings stay sealed in it, since their uploader has not shared them."
        else:
            text = (
                "The record so far, with only what is already public. The seed joins it when the game ends."
            )
        return Message(text=f"**{escape_markdown(self.title)}.** {text}{more}")
