"""Work that grows with the number of stored games holds up no move."""

import asyncio
import threading

from benchmarks.loopback.server import until
from bot.host.options import DAY
from tests.bot.host.table_driver import A, drive, sitting
from tests.bot.store.service_driver import GUILD, sql
from tests.loopback.running_bot import PATIENCE


async def test_a_count_that_takes_long_delays_no_move_and_is_made_once_for_all_who_ask(shop):
    game, counts, go_on = await shop.place(sitting([], [])), [], threading.Event()

    def hold_up(query):
        counts.append(query)
        go_on.wait(PATIENCE)

    await shop.database.scanner.set_trace_callback(hold_up)
    asking = asyncio.gather(*(shop.service.games.results(GUILD, A) for _ in range(8)))
    try:
        await until(lambda: counts)
        await shop.do(game, A, drive("Miami"))
        assert not asking.done()
    finally:
        go_on.set()
    assert (await asking, len(counts)) == ([[]] * 8, 1)


async def test_a_large_server_is_erased_in_transactions_between_which_others_move(shop):
    for _ in range(45):
        await shop.place(sitting([], []), guild=9)
    left = []
    await shop.service.people.note_departure(9, 0)
    shop.database.listeners.append(lambda _: left.append(sql(shop.path, "SELECT count(*) FROM games")[0][0]))
    await shop.service.people.erase_expired(0, 30 * DAY)
    assert left == [25, 5, 0, 0, 0]
