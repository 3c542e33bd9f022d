"""What Discord shows after a restore, and how long the bot keeps its own copies."""

import os
import time

import pytest

from bot.app import create_bot
from bot.host.options import DAY
from bot.store.restore import restore
from bot.store.schema import back_up
from tests.positions import c, player, position
from tests.simulated import id_of, labels, last, press, words


async def end_turn(room, person):
    await press(person, last(await room.slash(person, "end")), "End turn anyway")


async def go_back(room, copy, lose_the_database=False):
    """The restore happens while no bot has the file."""
    path, bot = room.settings.database, create_bot(room.settings)
    start = bot.setup_hook

    async def restore_first():
        if lose_the_database:
            path.write_bytes(b"broken")
        restore(copy, path, path.with_name("aside"))
        await start()

    bot.setup_hook = restore_first
    await room.env.restart_bot(bot)


def tables(room):
    return [message for message in room.public() if "More…" in labels(message)]


@pytest.mark.parametrize("lost", [False, True])
async def test_hands_tables_and_calls_follow_a_restore(room, tmp_path, lost):
    ana, ben = room.people[:2]
    await room.begin_at(position(player("Medic"), player("Scientist"), draws=["Lima"], open_hands=False))
    back_up(room.settings.database, copy := tmp_path / "copy")
    await end_turn(room, ana)
    later = id_of(room.table_message(), "End turn")
    assert "Lima" in words(room.dms(ana)[-1])
    await go_back(room, copy, lost)
    (hand,) = room.dms(ana)
    assert "Lima" not in words(hand)
    assert len(tables(room)) == 1 + lost
    assert "Turn 1" in tables(room)[-1].content
    assert room.pinged(tables(room)[-1]) == [0]
    await end_turn(room, ana)
    assert "moved on" in words(last(await room.send_control(ben, later)))


async def test_a_game_that_has_not_moved_is_left_alone(room, tmp_path):
    await room.begin_at(position())
    back_up(room.settings.database, copy := tmp_path / "copy")
    before = [message.id for message in room.public()]
    await go_back(room, copy)
    assert [message.id for message in room.public()] == before
    await room.slash(room.people[0], "move", city="Miami")
    assert (await room.state()).pawns[0] == c("Miami")


async def test_a_game_that_the_backup_lacks_leaves_no_table_standing(room, tmp_path):
    back_up(room.settings.database, copy := tmp_path / "copy")
    await room.begin_at(position(open_hands=False))
    await go_back(room, copy)
    assert (tables(room), room.dms(room.people[0])) == ([], [])


async def test_the_bots_own_copies_go_after_thirty_days_and_the_operators_stay(room):
    path = room.settings.database
    own = ["format-1.backup", "20300101-120000.replaced", "20300101-120000.replaced-wal"]
    ages = dict.fromkeys([*own, "20300101-120000.backup"], 31) | {"format-3.backup": 29}
    for ending, days in ages.items():
        (file := path.with_name(f"{path.name}.{ending}")).touch()
        os.utime(file, (time.time() - days * DAY,) * 2)
    await room.restart()
    kept = [ending for ending in ages if path.with_name(f"{path.name}.{ending}").exists()]
    assert kept == ["20300101-120000.backup", "format-3.backup"]
