"""Worker processes: they give what this process would, and neither outlives the other's need of it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.sharing import workers

# With no guard on `__main__`, as a program that embeds the bot may have.
EMBEDDING = """
from bot.sharing.workers import Workers
Workers().call(exec, "import time; print('working', flush=True); time.sleep(100); print('outlived')")
"""


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(workers, "ENABLED", True)
    yield (pool := workers.Workers())
    pool.close()


def test_one_worker_serves_call_after_call_and_errors_are_raised_here(pool):
    worker = pool.call(os.getpid)
    assert worker != os.getpid()
    with pytest.raises(ZeroDivisionError):
        pool.call(divmod, 1, 0)
    assert pool.call(lambda: os.getpid()) == os.getpid()
    assert pool.call(os.getpid) == worker


def test_what_a_worker_logs_reaches_the_log(pool, caplog):
    pool.call(exec, "import logging, os; logging.getLogger('bot').warning('from %d', os.getpid())")
    assert caplog.messages == [f"from {pool.call(os.getpid)}"]


def test_work_survives_the_death_of_its_worker(pool):
    worker = pool.call(os.getpid)
    fatal = f"__import__('os').getpid() == {worker} and __import__('os')._exit(1) or 'done'"
    assert pool.call(eval, fatal) == "done"
    assert pool.call(os.getpid) not in (worker, os.getpid())


def test_where_no_worker_can_start_the_work_is_done_here(pool, monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    broken = workers.Workers()
    assert {broken.call(os.getpid) for _ in range(10)} == {os.getpid()}
    assert len(caplog.records) == 3


def test_workers_that_kept_dying_are_tried_again_later(pool, monkeypatch, caplog):
    now = 0
    monkeypatch.setattr(workers, "monotonic", lambda: now)
    fatal = f"__import__('os').getpid() == {os.getpid()} or __import__('os')._exit(1)"
    for _ in range(3):
        pool.call(eval, fatal)
    now = 299
    assert pool.call(os.getpid) == os.getpid()
    now = 300
    pool.call(eval, fatal)
    assert pool.call(os.getpid) == os.getpid()  # one more death is enough for another wait
    assert len(caplog.records) == 4
    now = 600
    assert pool.call(os.getpid) != os.getpid()


@pytest.mark.parametrize("name", ["DISCORD_TOKEN", "discord_token"])  # the settings take either
def test_a_worker_does_not_inherit_the_token(pool, monkeypatch, name):
    monkeypatch.setenv(name, "the token")
    monkeypatch.setenv("WEATHERGAGE_LOG_LEVEL", "debug")
    pid, environment = pool.call(eval, "__import__('os').getpid(), dict(__import__('os').environ)")
    assert pid != os.getpid()
    assert environment["WEATHERGAGE_LOG_LEVEL"] == "debug"
    assert "the token" not in environment.values()


def test_a_busy_worker_ends_when_the_bot_is_killed(tmp_path):
    (script := tmp_path / "embedding.py").write_text(EMBEDDING)
    environment = os.environ | {"PYTHONPATH": str(Path(workers.__file__).parents[2])}
    with subprocess.Popen([sys.executable, script], stderr=subprocess.PIPE, env=environment) as bot:
        assert bot.stderr.readline().strip() == b"working"
        bot.kill()
        assert bot.stderr.read() == b""  # which ends only when the worker, who shares it, has ended
