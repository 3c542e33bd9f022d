"""One trouble stays one table's trouble, in virtual time. tests/loopback has those that need a process."""

import asyncio
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from bot.cli.run import is_well
from bot.discord import command_sync
from bot.discord.outbound import transport
from bot.host.computer_talk import owes_need
from bot.host.options import DAY, HOUR, MINUTE
from bot.host.requests import AddSeat, Asker
from bot.runtime.reviewer import MOST_IN_A_SERVER, Reviewer
from bot.runtime.worker import Worker, WorkerFailed
from engine.refusal import Refusal
from tests.bot.discord.places import lost
from tests.bot.host.table_driver import sitting
from tests.loopback.running_bot import opening
from tests.simulated import dealing, last, press, words

pytestmark = pytest.mark.usefixtures("short_games")
OPEN_DM = "POST", "/users/@me/channels"


@pytest.fixture(autouse=True)
def long_back_off(monkeypatch):
    """simcord would sit a short one out in real time."""
    monkeypatch.setattr("bot.discord.outbound.courier.FIRST_BACK_OFF", 25)


async def end_turn(room):
    await press(room.people[0], last(await room.slash(room.people[0], "end")), "End turn anyway")


@pytest.mark.parametrize(("status", "code"), [(400, 40003), (503, 0)])
@pytest.mark.parametrize("failing_for", [30, 10 * MINUTE])
async def test_dms_that_fail_first_on_the_hand_hide_no_later_call(room, status, code, failing_for):
    room.env.inject_error(*OPEN_DM, status=status, code=code, times=None)
    await room.begin_at(opening([], ["Forecast"], open_hands=False))
    await room.env.advance_time(failing_for)
    latest = room.public()[-1]
    await end_turn(room)
    await room.env.advance_time(1)
    assert any(1 in pinged for pinged in room.pings_after(latest))
    assert all(wait.due for wait in (await room.table()).waits if wait.duty == "window")


@pytest.mark.parametrize(("status", "code"), [(400, 50033), (400, 40003), (400, 12345), (404, 0), (405, 0)])
async def test_no_lasting_refusal_of_a_dm_is_retried_forever(room, errors, status, code):
    room.env.inject_error(*OPEN_DM, status=status, code=code, times=None)
    await room.begin_at(opening([], ["Forecast"], open_hands=False))
    latest = room.public()[-1]
    await end_turn(room)
    await room.env.advance_time(5 * MINUTE)
    assert not await room.service.outbox.destinations()
    assert any(1 in pinged for pinged in room.pings_after(latest))
    assert bool(errors) == (code not in (50033, 40003)), "only what is not understood is logged as an error"
    errors.clear()


async def test_a_channel_that_refuses_even_a_plain_message_is_left_alone_and_its_clocks_stop(room, errors):
    await room.begin_at(opening())
    room.env.inject_error("POST", "/channels/*/messages", status=400, code=12345, times=None)
    await end_turn(room)
    await room.env.advance_time(10 * MINUTE)
    assert (len(errors), (await room.table()).unreachable, room.env.bot.stuck) == (1, True, False)
    errors.clear()


async def test_the_bot_is_unwell_while_messages_are_owed_and_none_gets_through(room):
    await room.begin_at(opening())
    await room.env.advance_time(HOUR)
    room.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await end_turn(room)
    await room.env.advance_time(MINUTE)
    assert is_well(room.env.bot)
    await room.env.advance_time(3 * MINUTE)
    assert not is_well(room.env.bot)
    room.env.backend.faults.clear()
    await room.env.advance_time(3 * MINUTE)
    assert is_well(room.env.bot)


async def test_a_request_that_hangs_stops_its_tables_clocks_and_then_makes_nobody_busy(room, monkeypatch):
    async def never(*_, **__):
        await asyncio.sleep(DAY)

    await room.begin_at(opening())
    monkeypatch.setattr("discord.PartialMessageable.send", never)
    await end_turn(room)
    await room.env.advance_time(transport.PATIENCE + 30)
    monkeypatch.setattr("bot.discord.inbound.admission.MOST_LANES_AT_WORK", 1)
    assert (await room.table()).unreachable
    assert not room.env.bot.admission.busy


async def test_commands_that_discord_keeps_refusing_are_given_up_and_the_game_goes_on(
    room, errors, monkeypatch
):
    monkeypatch.setattr(command_sync, "FIRST_PAUSE", MINUTE)
    await room.begin_at(opening())
    room.env.inject_error("PUT", "/applications/*/commands", status=400, code=50240, times=None)
    await room.restart()
    await room.slash(room.people[0], "treat")
    assert (await room.state()).actions_left == 3
    await room.env.advance_time(2 * DAY)
    assert ["keeps refusing" in each.getMessage() for each in errors] == [True]
    errors.clear()


async def test_servers_take_turns_at_reviews_under_a_limit(shop):
    made, go_on = [], asyncio.Event()

    async def make(game):
        await go_on.wait()
        made.append(game)

    *many, too_many = [await shop.place(sitting([], []), guild=1) for _ in range(MOST_IN_A_SERVER + 1)]
    elsewhere = await shop.place(sitting([], []), guild=2)
    reviewer = Reviewer(shop.service, SimpleNamespace())
    with patch.object(reviewer, "_make", make):
        work = [await reviewer.ask(game) for game in (*many, elsewhere, many[0])]
        with pytest.raises(Refusal, match=f"{MOST_IN_A_SERVER} reviews, the limit"):
            await reviewer.ask(too_many)
        go_on.set()
        await asyncio.wait(work)
        await (await reviewer.ask(too_many))
    assert made == [many[0], elsewhere, *many[1:], too_many]


async def test_a_review_whose_workers_hang_is_made_after_a_restart(room):
    table = await lost(room)
    with patch.object(Worker, "run_when_idle", side_effect=WorkerFailed):
        assert "could not be made" in words(last(await room.slash(room.people[0], "pandemic review")))
    await room.restart()
    assert await room.service.reviews.kept(table.id)


async def test_what_the_computers_need_of_a_turn_is_worked_out_after_a_restart(room):
    async def never(*_):
        await asyncio.sleep(DAY)

    ana = room.people[0]
    with patch.object(Worker, "run", never), dealing(opening()):
        await room.slash(ana, "pandemic start")
        await room.service.submit((await room.table()).id, Asker(ana.id), AddSeat(computer=True))
        await press(ana, room.table_message(), "Begin")
    assert owes_need(await room.table())
    await room.restart()
    assert (await room.table()).this_turn.need_known
