"""The database as a file: whose it is, its format, and its copies."""

import asyncio
import shutil
import stat
import subprocess
import sys

import pytest

from bot.host import requests as r
from bot.store import schema
from bot.store.restore import restore
from bot.store.schema import UnusableDatabase, back_up
from tests.bot.host.table_driver import A, drive, sitting
from tests.bot.store.service_driver import dump, opened, sql
from tests.positions import c

FORMAT = len(schema.MIGRATIONS)


@pytest.fixture
async def path(tmp_path):
    """A closed database with one game."""
    async with opened(tmp_path / "pandemic.db") as shop:
        await shop.begun()
    return shop.path


async def refused(path, why):
    with pytest.raises(UnusableDatabase, match=why):
        async with opened(path):
            pass


async def test_a_new_database_is_durable_and_private(shop):
    settings = ("journal_mode", "synchronous")
    found = [(await shop.database.writer.execute_fetchall(f"PRAGMA {name}"))[0][0] for name in settings]
    assert found == ["wal", 2]
    assert stat.S_IMODE(shop.path.stat().st_mode) == 0o600


async def test_a_newer_releases_database_is_refused_untouched(path):
    sql(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    await refused(path, r"newer release \(format 99")
    assert path.read_bytes() == before


@pytest.mark.parametrize("statement", ["CREATE TABLE recipes (name)", "PRAGMA user_version = 1"])
async def test_another_programs_database_is_refused_untouched(tmp_path, statement):
    sql(path := tmp_path / "other.db", statement)
    before = path.read_bytes()
    await refused(path, "another program's")
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (path := tmp_path / "notes.txt").write_text("Buy milk. " * 100)
    await refused(path, "not a database")
    assert path.read_text() == "Buy milk. " * 100


async def test_a_second_process_is_refused_under_any_name_until_the_first_dies(path):
    hold = (
        "import sys, pathlib, bot.store.schema as s\nwith s.sole_use(pathlib.Path(sys.argv[1])): input('!')"
    )
    (link := path.with_name("link.db")).symlink_to(path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    first = await asyncio.create_subprocess_exec(sys.executable, "-c", hold, path, **pipes)
    try:
        assert await first.stdout.read(1) == b"!"
        for name in (path, link):
            await refused(name, "Another pandemic-bot process")
    finally:
        first.kill()
        await first.communicate()
    async with opened(path):
        await refused(path, "Another pandemic-bot process")


async def test_a_migration_runs_after_an_automatic_backup(path, monkeypatch):
    before = dump(path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE medals (game) -- new"])
    async with opened(path):
        assert (sql(path, "PRAGMA user_version"), sql(path, "SELECT * FROM medals")) == ([(FORMAT + 1,)], [])
    assert dump(path.with_name(f"pandemic.db.format-{FORMAT}.backup")) == before


async def test_a_failing_migration_changes_nothing(path, monkeypatch):
    before = dump(path)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM games", "DROP TABLE medals"])
        await refused(path, "no such table: medals.*as it was")
    async with opened(path):
        assert dump(path) == before


async def test_no_migration_runs_without_its_backup(path, monkeypatch):
    before = dump(path)
    path.with_name(f"pandemic.db.format-{FORMAT}.backup").mkdir()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "DELETE FROM games"])
    await refused(path, "backup")
    assert dump(path) == before


async def test_backups_taken_during_play_are_whole_and_play_on(shop, tmp_path):
    game, copies = await shop.place(sitting([], [])), [tmp_path / f"copy-{n}" for n in range(4)]

    async def back_up_each():
        for copy in copies:
            await asyncio.to_thread(back_up, shop.path, copy)

    await shop.do(game, A, drive("Miami"))
    copying = asyncio.create_task(back_up_each())
    while not copying.done():
        await shop.do(game, A, drive("Bogota"))
        await shop.do(game, A, r.Undo())
    await copying
    for copy in copies:
        async with opened(copy) as again:
            table, log = await again.service.load(game), await again.log(game)
            assert sql(copy, "SELECT count(*) FROM log") == [(table.entries,)]
            assert [entry.move.to for entry in log if entry.move and not entry.undone][
                -1
            ] == table.state.pawns[0]
            await again.do(game, A, r.EndTurn(True))


async def test_a_restore_after_a_crash_is_not_ruined_by_the_old_write_ahead_log(shop, tmp_path):
    game, copy = await shop.place(sitting([], [])), tmp_path / "copy"
    await shop.do(game, A, drive("Miami"))
    back_up(shop.path, copy)
    await shop.do(game, A, drive("Bogota"))
    with pytest.raises(UnusableDatabase, match="Stop it first"):
        restore(copy, shop.path, tmp_path / "aside")
    for suffix in ("", "-wal"):
        shutil.copy(f"{shop.path}{suffix}", tmp_path / f"crashed{suffix}")
    restore(copy, tmp_path / "crashed", tmp_path / "aside")
    for name, city in (("crashed", "Miami"), ("aside", "Bogota")):
        async with opened(tmp_path / name) as again:
            assert (await again.service.load(game)).state.pawns[0] == c(city)
