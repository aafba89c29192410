import asyncio
import shutil

import pytest

from storage import backups, settings
from storage.errors import StorageError
from storage.files import beside
from tests.storage.looking import names, rows


def damage(path):
    content = bytearray(path.read_bytes())
    content[3 * 4096 : 5 * 4096] = b"\x55" * (2 * 4096)
    path.write_bytes(content)


async def test_a_backup_amid_writes_is_one_whole_file_of_whole_transactions(db, path, tmp_path):
    def pair(connection, number):
        for half in "ab":
            settings.put(connection, f"{number}{half}", "x" * 5000)

    await db.write(pair, 0)
    copying = asyncio.create_task(asyncio.to_thread(backups.back_up, path, tmp_path / "backups" / "copy"))
    number = 0
    while not copying.done():
        await db.write(pair, number := number + 1)
    await copying
    (copy,) = (tmp_path / "backups").iterdir()
    assert rows(copy, "PRAGMA integrity_check") == [("ok",)]
    assert "0a" in names(copy)
    assert len(names(copy)) % 2 == 0


@pytest.mark.parametrize("name", ["", "-wal", "-shm", "-journal", ".lock", "symlink", "hard link", "detour"])
async def test_a_backup_never_lands_on_the_live_database(db, path, tmp_path, name):
    await db.write(settings.put, "kept", "")
    target = tmp_path / "link"
    if name == "symlink":
        target.symlink_to(path)
    elif name == "hard link":
        target.hardlink_to(path)
    else:
        target = path.parent / ".." / "data" / path.name if name == "detour" else beside(path, name)
    with pytest.raises(StorageError, match="live database"):
        backups.back_up(path, target)
    await db.write(settings.put, "later", "")
    assert names(path) == ["kept", "later"]


async def test_a_backup_replaces_an_older_backup_and_nothing_else(db, path, tmp_path):
    backups.back_up(path, copy := tmp_path / "copy")
    await db.write(settings.put, "newer", "")
    backups.back_up(path, copy)
    assert names(copy) == ["newer"]

    (letter := tmp_path / "letter").write_text("Dear Sir")
    for wrong, complaint in (
        (letter, "not a backup"),
        (tmp_path, "a folder"),
        (letter / "x", "Cannot write"),
    ):
        with pytest.raises(StorageError, match=complaint):
            backups.back_up(path, wrong)
    assert letter.read_text() == "Dear Sir"


async def test_a_missing_or_damaged_database_never_replaces_a_good_backup(db, path, tmp_path):
    backups.back_up(path, copy := tmp_path / "copy")
    good = copy.read_bytes()
    await db.close()
    damage(path)
    with pytest.raises(StorageError, match="damaged"):
        backups.back_up(path, copy)
    with pytest.raises(StorageError, match="no database"):
        backups.back_up(tmp_path / "missing", copy)
    assert copy.read_bytes() == good
    assert not (tmp_path / "missing").exists()


async def test_restoring_sets_aside_the_old_database_with_its_log(db, path, tmp_path):
    await db.write(settings.put, "early", "")
    backups.back_up(path, copy := tmp_path / "copy")
    await db.write(settings.put, "late", "")
    crashed = shutil.copytree(path.parent, tmp_path / "crashed") / path.name
    assert beside(crashed, "-wal").stat().st_size

    kept = backups.restore(crashed, copy, "today")
    again = backups.restore(crashed, copy, "today")
    assert (names(crashed), names(kept), names(again)) == (["early"], ["early", "late"], ["early"])


@pytest.mark.parametrize("fault", ["damaged", "newer", "empty", "not a database", "live database"])
async def test_a_bad_backup_is_refused_before_anything_is_touched(db, path, tmp_path, fault):
    backups.back_up(path, copy := tmp_path / "copy")
    await db.close()
    if fault == "damaged":
        damage(copy)
    elif fault == "newer":
        rows(copy, "PRAGMA user_version = 9999")
    else:
        copy.write_text("" if fault == "empty" else "Dear Sir, " * 100)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(StorageError, match=f"(is|a) {fault}|{fault} (Weather|database)|the {fault}"):
        backups.restore(path, path if fault == "live database" else copy, "today")
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before


async def test_a_restore_that_is_cut_short_leaves_the_database_as_it_was(db, path, tmp_path):
    backups.back_up(path, copy := tmp_path / "copy")
    await db.write(settings.put, "late", "")
    await db.close()
    before = {file: file.read_bytes() for file in path.parent.iterdir()}

    def interrupt(staged):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        backups.restore(path, copy, "today", interrupt)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before
