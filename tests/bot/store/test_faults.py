"""A failing disk, and damaged rows."""

import asyncio

import pytest

from benchmarks.loopback.model import PATIENCE
from benchmarks.loopback.server import until
from bot.features.history.export import record_page, replay_page
from bot.host import requests as r
from bot.host.notices import CHANNEL, Notice
from bot.host.preferences import Preferences
from bot.runtime.worker import Worker
from bot.store.database import StorageFailed
from bot.store.games import Damaged
from bot.store.outbox import EVERY_CALL, Destination
from engine import moves
from tests.bot.host.table_driver import A, B, drive, sitting
from tests.bot.store.service_driver import dump, sql, writes_held_up

JUNK = ["'{\"turn\": 1'", "'[]'", "''", "CAST(x'7b22fffe' AS TEXT)", "x'00'", "7"]


async def test_a_full_disk_refuses_the_move_and_keeps_the_game(shop):
    game, heard = await shop.place(sitting([], [])), []
    shop.service.listeners.append(heard.append)
    await shop.database.writer.execute_fetchall("PRAGMA max_page_count = 1")  # No more than it has now.
    with pytest.raises(StorageFailed, match="disk is full"):
        for number in range(100):
            before = dump(shop.path)
            await shop.do(game, A, r.Undo() if number % 2 else drive("Miami"), interaction=number)
    assert (dump(shop.path), len(heard)) == (before, number)
    await shop.database.writer.execute_fetchall("PRAGMA max_page_count = 100000")
    await shop.do(game, A, r.Undo() if number % 2 else drive("Miami"), interaction=number)


async def test_a_read_only_disk_refuses_the_move_and_still_shows_the_game(shop):
    game = await shop.place(sitting([], []))
    table = await shop.service.load(game)
    await shop.database.writer.execute("PRAGMA query_only = ON")
    for attempt in (shop.do(game, A, drive("Miami")), shop.lobby(), shop.service.forget(A)):
        with pytest.raises(StorageFailed, match="disk is read-only"):
            await attempt
    assert await shop.service.load(game) == table
    await shop.database.writer.execute("PRAGMA query_only = OFF")
    await shop.do(game, A, drive("Miami"))


async def test_a_move_canceled_while_it_is_written_is_not_overwritten_by_the_next(shop):
    game = await shop.place(sitting([], []))
    await shop.database.writer.execute(f"PRAGMA busy_timeout = {1000 * PATIENCE}")
    await shop.database.writer.set_trace_callback((begun := []).append)
    with writes_held_up(shop.path):
        first = asyncio.create_task(shop.do(game, A, drive("Miami")))
        second = asyncio.create_task(shop.do(game, A, drive("Bogotá")))
        await until(lambda: "BEGIN IMMEDIATE" in begun)
        first.cancel()
        await asyncio.sleep(0.1)
    assert (await second).table.state.actions_left == 2
    assert first.cancelled()


async def test_a_damaged_game_is_set_aside_and_stops_no_other(shop):
    sound = await shop.place(sitting([], []))
    for junk in JUNK:
        game = await shop.begun(channel=7)
        sql(shop.path, f"UPDATE games SET snapshot = {junk} WHERE id = ?", game)
        with pytest.raises(Damaged, match=f"Game {game} is damaged"):
            await shop.do(game, A, r.Pause())
    assert await shop.service.games.due(10**9, 50) == [sound]
    await shop.do(sound, A, drive("Miami"))


async def test_a_game_outlives_damage_to_its_log_notices_and_preferences(shop):
    game = await shop.place(sitting([], []))
    await shop.service.people.set_preferences(B, Preferences(share_cards=True))
    for junk in JUNK:
        await shop.do(game, A, drive("Miami"))
        for table, column in (("log", "entry"), ("outbox", "notice"), ("preferences", "preferences")):
            sql(shop.path, f"UPDATE {table} SET {column} = {junk}")
        owed = await shop.service.outbox.owed(Destination(game, CHANNEL))
        assert set(owed.values()) == {Notice("table", call=EVERY_CALL)}
        await shop.do(game, A, r.Undo())
        assert [entry.note.remark for entry in await shop.log(game)][-2:] == ["damaged", "undo"]
    assert await shop.service.people.preferences([B]) == {B: Preferences()}
    sql(shop.path, "UPDATE outbox SET notice = ?", f'{{"ping": [{A}')
    await shop.service.forget(A)
    assert sql(shop.path, "SELECT * FROM outbox WHERE instr(notice, ?)", A) == []


async def test_a_damaged_log_gives_no_record_and_no_replay_of_a_game_that_never_was(shop):
    game = await shop.place(sitting([], [], cubes={"Atlanta": 1}, deck_size=0))
    await shop.do(game, A, moves.Treat(0))
    await shop.do(game, A, r.EndTurn(confirmed=True))
    table = await shop.service.load(game)
    assert replay_page(table, await shop.log(game), Worker()).file
    sql(shop.path, "UPDATE log SET entry = '{' WHERE number = 0")
    for page in (
        record_page(table, await shop.log(game)),
        replay_page(table, await shop.log(game), Worker()),
    ):
        assert (page.file, "damaged" in page.text) == (None, True)
