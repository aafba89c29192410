import asyncio
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from storage import backups, schema, settings
from storage.database import Database
from storage.errors import StorageError
from storage.files import beside
from tests.storage.looking import names, rows

NEWEST = len(schema.migrations())


@pytest.fixture
def open_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def modes(folder):
    return {file.name: oct(stat.S_IMODE(file.stat().st_mode)) for file in folder.iterdir()}


def add_migration(monkeypatch, *steps):
    steps = [*schema.migrations(), *steps]
    monkeypatch.setattr(schema, "migrations", lambda: steps)


async def test_what_is_committed_is_synced_and_keys_are_enforced(db):
    def pragma(connection, name):
        return connection.execute(f"PRAGMA {name}").fetchone()[0]

    found = [
        await db.read(pragma, name) for name in ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
    ]
    assert found == ["wal", 2, 1, 1]


async def test_a_failure_undoes_the_whole_transaction_and_no_other(db, path):
    def half(connection):
        settings.put(connection, "half", "")
        raise ZeroDivisionError

    statements = []
    await db.read(lambda connection: connection.set_trace_callback(statements.append))
    all_waiting = threading.Event()
    results = await asyncio.gather(
        db.read(lambda connection: all_waiting.wait()),
        db.write(settings.put, "before", ""),
        db.write(half),
        db.read(lambda connection: connection.execute("SELECT nothing")),
        db.write(settings.put, "later", ""),
        asyncio.to_thread(all_waiting.set),
        return_exceptions=True,
    )
    assert [type(result) for result in results[2:4]] == [ZeroDivisionError, StorageError]
    assert names(path) == ["before", "later"] and sum(one.endswith("COMMIT") for one in statements) == 1


@pytest.mark.parametrize("fails", [False, True])
async def test_cancelling_in_mid_transaction_leaves_it_whole_or_undone_and_never_seen_in_half(
    db, path, fails
):
    midway, go_on = threading.Event(), threading.Event()

    def both(connection):
        settings.put(connection, "first", "")
        midway.set()
        go_on.wait()
        settings.put(connection, "second", None if fails else "")

    writing = asyncio.create_task(db.write(both))
    await asyncio.to_thread(midway.wait)
    writing.cancel()
    reading = asyncio.create_task(db.read(lambda c: c.execute("SELECT count(*) FROM settings").fetchone()))
    other = asyncio.create_task(db.write(settings.put, "third", ""))
    await asyncio.sleep(0)
    seen_midway = names(path)
    go_on.set()
    await other
    assert writing.cancelled()
    assert (seen_midway, await reading) == ([], (0 if fails else 2,))
    assert names(path) == (["third"] if fails else ["first", "second", "third"])


async def test_a_full_database_refuses_the_whole_change_and_works_again_when_there_is_room(db, path):
    def too_much(connection):
        settings.put(connection, "small", "")
        settings.put(connection, "large", "x" * 100_000)

    failures = []
    db.on_failure = lambda: failures.append(True)
    await db.read(lambda connection: connection.execute("PRAGMA max_page_count = 1").fetchall())
    with pytest.raises(StorageError, match="full"):
        await db.write(too_much)
    assert (names(path), failures) == ([], [True])
    await db.read(lambda connection: connection.execute("PRAGMA max_page_count = 100000").fetchall())
    await db.write(too_much)
    assert names(path) == ["large", "small"]


async def test_each_of_many_jobs_gets_its_own_result_though_others_are_cancelled(db):
    jobs = [
        asyncio.create_task((db.write if n % 2 else db.read)(lambda connection, n: n, n)) for n in range(90)
    ]
    await asyncio.sleep(0)
    for job in jobs[::3]:
        job.cancel()
    assert [await job for n, job in enumerate(jobs) if n % 3] == [n for n in range(90) if n % 3]


async def test_closing_finishes_every_job_that_waits(db, path):
    jobs = [asyncio.create_task(db.write(settings.put, f"{n:03}", "")) for n in range(100)]
    await asyncio.sleep(0)
    await db.close()
    assert names(path) == [f"{n:03}" for n in range(100)]
    await asyncio.gather(*jobs)
    with pytest.raises(ValueError, match="Connection closed"):
        await db.write(settings.put, "too late", "")


def test_a_program_that_never_closes_the_database_can_exit(path):
    program = (
        "import asyncio, pathlib, sys; from storage import database, settings\n"
        "db = asyncio.run(database.Database.open(pathlib.Path(sys.argv[1])))\n"
        "asyncio.run(db.write(settings.put, 'kept', ''))"
    )
    subprocess.run([sys.executable, "-c", program, path], check=True, timeout=30)
    assert names(path) == ["kept"]


async def test_a_turn_cannot_be_stored_twice(db):
    def twice(connection):
        for number in (1, 2):
            connection.execute("INSERT INTO entries VALUES (1, ?, 'turn', 4, 0, '{}', 5, '{}')", (number,))

    await db.read(lambda connection: connection.execute("PRAGMA foreign_keys = OFF").fetchall())
    with pytest.raises(sqlite3.IntegrityError, match=r"entries\.turn"):
        await db.write(twice)


async def test_a_migration_first_takes_a_backup_of_the_old_version(db, path, monkeypatch):
    await db.write(settings.put, "kept", "")
    await db.close()
    add_migration(
        monkeypatch, "DELETE FROM settings -- a last line that is a comment", "CREATE TABLE new (x)"
    )
    await (await Database.open(path)).close()
    backup = beside(path, f".v{NEWEST}.backup")
    assert (rows(path, "PRAGMA user_version"), names(path)) == ([(NEWEST + 2,)], [])
    assert (rows(backup, "PRAGMA user_version"), names(backup)) == ([(NEWEST,)], ["kept"])


async def test_a_migration_that_fails_late_changes_nothing(db, path, monkeypatch):
    await db.write(settings.put, "kept", "")
    await db.close()
    before = path.read_bytes()
    add_migration(monkeypatch, "DELETE FROM settings; CREATE TABLE new (x);", "DROP TABLE no_such_table")
    with pytest.raises(StorageError, match="no_such_table"):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_no_migration_runs_if_its_backup_cannot_be_written(db, path, monkeypatch):
    await db.close()
    beside(path, f".v{NEWEST}.backup").mkdir()
    add_migration(monkeypatch, "CREATE TABLE new (x)")
    with pytest.raises(StorageError, match="Cannot write the backup"):
        await Database.open(path)
    assert rows(path, "PRAGMA user_version") == [(NEWEST,)]
    assert not list(path.parent.glob("*partial*"))


OURS = f"PRAGMA application_id = {schema.APPLICATION_ID}"


@pytest.mark.parametrize("journal", ["DELETE", "WAL", "WAL, cut off"])
@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        (f"{OURS}; PRAGMA user_version = {NEWEST + 1}; CREATE TABLE games (x)", "newer Weather Gage"),
        ("CREATE TABLE recipes (x)", "another program"),
        ("PRAGMA user_version = 77; CREATE TABLE recipes (x)", "another program"),
        (f"PRAGMA user_version = {NEWEST}", "another program"),
    ],
)
async def test_a_newer_or_foreign_database_is_refused_and_left_alone(tmp_path, script, complaint, journal):
    (made := tmp_path / "made").mkdir()
    with closing(sqlite3.connect(made / "db")) as connection:
        connection.executescript(f"PRAGMA journal_mode = {journal.split(',')[0]}; {script}")
        cut_off = shutil.copytree(made, tmp_path / "cut off")
    folder = cut_off if journal == "WAL, cut off" else made

    def contents():  # SQLite rebuilds its index of the log, `-shm`, whenever it reads
        return {file.name: file.read_bytes() for file in folder.iterdir() if file.name != "db-shm"}, modes(
            folder
        )

    before = contents()
    with pytest.raises(StorageError, match=complaint):
        await Database.open(folder / "db")
    assert contents() == before


async def test_a_file_that_is_no_database_and_a_folder_are_refused_and_left_alone(tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Sir, " * 100)
    before = modes(tmp_path), tmp_path.stat().st_mode
    for wrong, complaint in (
        (letter, "not a database"),
        (tmp_path, "a folder"),
        (letter / "db", "Cannot open"),
    ):
        with pytest.raises(StorageError, match=complaint):
            await Database.open(wrong)
    assert letter.read_text() == "Dear Sir, " * 100
    assert (modes(tmp_path), tmp_path.stat().st_mode) == before


@pytest.mark.usefixtures("open_umask")
@pytest.mark.parametrize("loosened", [False, True])
async def test_the_database_its_side_files_and_its_backups_are_for_the_owner_alone(
    path, monkeypatch, loosened
):
    db = await Database.open(path)
    await db.write(settings.put, "secret", "")
    backups.back_up(path, path.with_name("copy"))
    assert set(modes(path.parent).values()) == {"0o600"}
    await db.close()
    if loosened:  # as after copying it from another machine
        path.chmod(0o666)
    add_migration(monkeypatch, "CREATE TABLE new (x)")
    db = await Database.open(path)
    await db.write(settings.put, "secret", "")
    found = modes(path.parent)
    await db.close()
    ours = (path.name + suffix for suffix in ("", "-wal", "-shm", f".v{NEWEST}.backup"))
    assert found == dict.fromkeys((*ours, "copy"), "0o600")
    assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
