"""`play`: the same umpire and storage as on Discord, with a terminal for the channel and the DMs."""

import asyncio
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

import typer

from bot.cli.flags import OptionsFlag, VisibilityFlag
from bot.cli.scenarios import find_scenario
from bot.renderer import Renderer
from bot.umpire.actions import consent, hints, orders, seating
from bot.umpire.display.refusals import explain
from bot.umpire.model.game import TERMINAL, Caller, Game
from bot.umpire.model.messages import WORKING, Message, joined, plain, with_mentions_as
from bot.umpire.model.pace import Pace
from bot.umpire.service import archive
from bot.umpire.service.records import StoredRecord
from bot.umpire.service.umpire import Umpire
from bot.umpire.turns import ending, resolution
from bot.umpire.turns.schedule import all_ready
from rules.base.errors import Refusal
from rules.base.text import escape_markdown, unmark
from rules.core.ruleset import Level
from rules.core.scenario import Scenario
from rules.play.stakes import stakes
from rules.scenario.catalogue import FIRST_GAMES
from storage.database import Database
from storage.rows import NO_SERVER, OutboxRow

YOU = Caller(user_id=1, request=0)


def play(
    scenario: Annotated[
        str | None, typer.Argument(metavar="[SCENARIO]", help="A built-in name or a file.")
    ] = None,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Your side; the first if left out.")
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="The computer commands every side.")] = False,
    seed: Annotated[str | None, typer.Option(metavar="S", help="The same seed gives the same game.")] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="For the charts and game.json; a new folder if left out."),
    ] = None,
    level: Annotated[Literal["easy", "medium", "hard"], typer.Option(help="The computer's skill.")] = "hard",
    options: OptionsFlag = None,
    visibility: VisibilityFlag = None,
    working: Annotated[bool, typer.Option("--working", help="Print every turn's arithmetic.")] = False,
    browser: Annotated[
        bool, typer.Option("--browser", help="Play on a chart in your browser, and keep the game.")
    ] = False,
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="The port for --browser; 8765 if it is free."),
    ] = None,
) -> None:
    """Play the computer without Discord: in a browser, or with orders from standard input."""
    if browser and (auto or out or working):
        raise Refusal(
            "`--auto`, `--out` and `--working` are for the terminal, and do not go with `--browser`."
        )
    if port is not None and not browser:
        raise Refusal("`--port` goes with `--browser`.")
    chosen = (
        find_scenario(scenario or FIRST_GAMES["yardarm"]).with_options(options).with_visibility(visibility)
    )
    yours = seating.named(side, chosen.side_names, "side") if side else chosen.side_names[0]
    if browser:
        from bot.cli.browser import play_in_browser

        described = any((scenario, side, seed, options, visibility, level != "hard"))
        play_in_browser(chosen if described else None, yours, level, seed, port)
        return
    folder = out or next(path for n in count(1) if not (path := Path(f"weathergage-{n}")).exists())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # A database of its own, so that a trial game never touches a club's.
        with TemporaryDirectory() as scratch, asyncio.Runner() as runner:
            db = runner.run(Database.open(Path(scratch) / "play.sqlite3"))
            try:
                _play(
                    runner,
                    Terminal(db, folder, working=working),
                    chosen,
                    None if auto else yours,
                    level,
                    seed,
                )
            finally:
                runner.run(db.close())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"Cannot write to {escape_markdown(str(folder))}: {error.strerror}.") from None


def _play(
    runner: asyncio.Runner,
    terminal: "Terminal",
    scenario: Scenario,
    side: str | None,
    level: Level,
    seed: str | None,
) -> None:
    # Input is read between runs of the event loop, so that Ctrl-C at the prompt is an ordinary interrupt.
    going = runner.run(terminal.open(scenario, side, level, seed))
    while going:
        try:
            line = input("\nOrders> " if sys.stdin.isatty() else "")
        except (EOFError, KeyboardInterrupt):
            line = "quit"
        if line.strip():
            going = runner.run(terminal.handle_line(line))
    runner.run(terminal.write_record())


class Terminal:
    def __init__(self, db: Database, folder: Path, *, working: bool) -> None:
        self._umpire, self._renderer, self._folder = Umpire(db), Renderer(db), folder
        self._queued: list[OutboxRow] = []
        self._umpire.on_queued = self._queued.extend
        self._game, self._working = 0, working

    async def open(self, scenario: Scenario, side: str | None, level: Level, seed: str | None) -> bool:
        """Set up and start the game. Return whether it now waits for the player."""

        def set_up(game: Game) -> None:
            for flag in scenario.side_names:
                player = YOU.user_id if flag == side else None
                seating.assign(
                    game, flag, scenario.ships_of(flag), player, YOU.request, "hard" if player else level
                )
            seating.start(game, YOU, watching=True)

        self._game = await self._umpire.open(YOU, NO_SERVER, TERMINAL, scenario, Pace(), seed)
        self._queued.clear()
        await self._umpire.act(self._game, set_up)
        print(
            unmark(
                joined(escape_markdown(scenario.title), escape_markdown(scenario.briefing), *stakes(scenario))
            )
        )
        if side:
            print(f"You command {side}. End your orders with `ready`. `help` lists them, and `quit` stops.")
            print("`working` gives the last turn's arithmetic, and `words` all that the picture shows.")
            print("`full briefing` tells of every ship, and `hint` shows what the computer would order.")
        return await self._go_on()

    async def handle_line(self, line: str) -> bool:
        word = line.strip().lower()
        try:
            if word in ("quit", "exit", "resign"):
                await self._umpire.act(self._game, _resign if word == "resign" else _stop)
            else:
                await self._show(await self._umpire.act(self._game, _take, line), 0)
        except Refusal as refusal:
            await self._show(explain(refusal), 0)
        return await self._go_on()

    async def write_record(self) -> None:
        with (self._folder / "game.json").open("wb") as file:
            StoredRecord(self._umpire.db.path, self._game).write(file)
        print(f"\nThe charts and game.json are in {self._folder}")

    async def _go_on(self) -> bool:
        while True:
            game = await self._umpire.load(self._game)
            await self._empty_outbox(game.turn - 1)
            if game.row.status != "running" or not all_ready(game):
                return game.row.status == "running"
            await self._umpire.act_in_thread(self._game, resolution.resolve)

    async def _empty_outbox(self, turn: int) -> None:
        rows, self._queued[:] = list(self._queued), []
        for message in (Message.model_validate_json(row.message) for row in rows):
            await self._show(message, turn)
            for action in (button.action for button in message.buttons if self._working):
                if action.verb == WORKING:
                    await self._show(await archive.working_of(self._umpire.db, action, YOU.user_id), turn)

    async def _show(self, message: Message, turn: int) -> None:
        print("\n" + plain(with_mentions_as({YOU.user_id: "The player"}, message.words)).strip())
        for picture in await self._renderer.pictures(message):
            name = picture.name
            if name == "chart.png":
                name = "start.png" if message.opens == 1 else f"turn-{turn:02}.png"
            (self._folder / name).write_bytes(picture.content)
            print(f"[{self._folder / name}]")


def _take(game: Game, line: str) -> Message:
    seat = game.seats_of(YOU.user_id)[0]
    return orders.take(game, seat, hints.as_typed(game, seat) if line.strip().lower() == hints.TAKE else line)


def _resign(game: Game) -> None:
    consent.resign(game, YOU, game.action("resign"))


def _stop(game: Game) -> None:
    ending.cut_short(game, "")
