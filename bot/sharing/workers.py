"""Call functions in other processes, so that they take another core and leave this interpreter to commands.

A worker is a plain child on two pipes, and ends when they close, however the bot has died. The workers of
`concurrent.futures` and loky outlive a bot that is killed. The former also inherit its token, and either fork or
import `__main__`, which is unsafe in a program that embeds the bot.
"""

import atexit
import logging
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import QueueHandler
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen
from threading import Thread
from time import monotonic
from typing import IO, Any, TypeVar

log = logging.getLogger(__name__)

ENABLED = True  # tests that patch the bot's functions turn this off, since a worker would not see the patch
_MOST_DEATHS = 3  # in a row, after which the work is done in this process for a while
_RETRY_SECONDS = 300
_T = TypeVar("_T")


class Workers:
    """Processes that start as they are needed: one for each thread that is in `call` at the same time."""

    def __init__(self, niceness: int = 0, idle_seconds: int = 0) -> None:
        """With `idle_seconds`, a worker that has had nothing to do for so long ends, and gives its memory back."""
        self._command = [sys.executable or "", "-Pm", __name__, str(niceness), str(idle_seconds)]
        self._idle: list[Popen[bytes]] = []
        self._deaths = 0
        self._retry_at = 0.0
        atexit.register(self.close)

    def call(self, work: Callable[..., _T], *args: object) -> _T:
        """Give `work(*args)`, which must have no effect but its result.

        If anything goes wrong it is done again in this thread, so an error is raised here with its traceback.
        """
        answer = None
        if ENABLED and (self._deaths < _MOST_DEATHS or monotonic() >= self._retry_at):
            with suppress(pickle.PicklingError, AttributeError, TypeError):
                answer = self._ask(pickle.dumps((work, args)))
        if not answer:
            return work(*args)
        result: _T
        result, records = pickle.loads(answer)
        for record in records:
            if (logger := logging.getLogger(record.name)).isEnabledFor(record.levelno):
                logger.handle(record)
        return result

    def close(self) -> None:
        while self._idle:
            _end(self._idle.pop())

    def _ask(self, job: bytes) -> bytes | None:
        worker = None
        try:
            worker = self._take()
            assert worker.stdin
            assert worker.stdout
            _write(worker.stdin, job)
            answer = _read(worker.stdout)
        except (OSError, EOFError) as error:
            log.warning("a worker process is lost, so its work is done here: %s", type(error).__name__)
            self._deaths += 1
            self._retry_at = monotonic() + _RETRY_SECONDS
            if worker:
                _end(worker)
            return None
        self._deaths = 0
        self._idle.append(worker)
        return answer

    def _take(self) -> Popen[bytes]:
        with suppress(IndexError):
            while (worker := self._idle.pop()).poll() is not None:
                _end(worker)
            return worker
        environment = {
            name: value for name, value in os.environ.items() if not name.upper().startswith("DISCORD_")
        }
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        return Popen(self._command, stdin=PIPE, stdout=PIPE, env=environment)


def _end(worker: Popen[bytes]) -> None:
    with suppress(OSError), worker:
        worker.kill()


def _write(pipe: IO[bytes], content: bytes) -> None:
    pipe.write(len(content).to_bytes(8))
    pipe.write(content)
    pipe.flush()


def _read(pipe: IO[bytes]) -> bytes:
    head = pipe.read(8)
    content = pipe.read(int.from_bytes(head))
    if len(head) < 8 or len(content) < int.from_bytes(head):
        raise EOFError
    return content


def _listen(jobs: SimpleQueue[bytes]) -> None:
    """Read jobs in a thread of their own, so that the bot's death is noticed in the middle of one."""
    try:
        while True:
            jobs.put(_read(sys.stdin.buffer))
    finally:
        os._exit(0)


def _do(job: bytes, logged: SimpleQueue[Any]) -> bytes:
    try:
        work, args = pickle.loads(job)
        return pickle.dumps((work(*args), [logged.get() for _ in range(logged.qsize())]))
    except Exception:
        while not logged.empty():
            logged.get()
        return b""


def _serve(niceness: int, idle_seconds: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too, but the bot may need us to finish
    with suppress(AttributeError, OSError):  # Windows has no `nice`
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[bytes] = SimpleQueue()
    logged: SimpleQueue[Any] = SimpleQueue()
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[QueueHandler(logged)])
    Thread(target=_listen, args=(jobs,), daemon=True).start()
    with suppress(Empty, OSError):
        while True:
            _write(answers, _do(jobs.get(timeout=idle_seconds or None), logged))
    os._exit(0)  # a tidy exit would wait for the listener's lock on standard input


if __name__ == "__main__":
    _serve(*map(int, sys.argv[1:]))
