"""The gate in front of discord.py's real HTTP client."""

import asyncio
import logging
from contextlib import asynccontextmanager

import aiohttp
import discord
import pytest
from discord.http import Route

from benchmarks.loopback.server import Loopback, until
from bot.discord.outbound.gate import Gate
from tests.loopback.running_bot import PATIENCE


@asynccontextmanager
async def gated(monkeypatch):
    async with Loopback() as server, asyncio.timeout(PATIENCE):
        monkeypatch.setattr(Route, "BASE", f"{server.url}/api/v10")
        gate = Gate(trace := aiohttp.TraceConfig())
        async with discord.Client(intents=discord.Intents.none(), http_trace=trace) as client:
            gate.guard(client.http)
            await client.login(server.gateway.token)
            server.requests.clear()
            yield server, client


def channels(server, count):
    guild = server.world.add_guild()
    return [server.world.add_channel(guild).id for _ in range(count)]


async def test_a_request_canceled_during_a_global_429_stops_no_other_and_is_not_repeated(monkeypatch):
    def cancel_at_the_limit(record):
        if "Global rate limit has been hit" in record.getMessage():
            asking.cancel()
        return True

    monkeypatch.setattr(logging.getLogger("discord.http"), "filters", [cancel_at_the_limit])
    async with gated(monkeypatch) as (server, client):
        first, second = channels(server, 2)
        limit = server.faults.fail(f"/channels/{first}", 429)
        limit.is_global, limit.retry_after = True, 1
        asking = asyncio.create_task(client.http.get_channel(first))
        await until(asking.cancelled)
        await client.http.get_channel(second)
        await client.http.get_channel(first)
        assert [each.status for each in server.requests] == [429, 200, 200]


async def test_a_request_canceled_while_it_waits_for_its_bucket_is_never_sent(monkeypatch):
    async with gated(monkeypatch) as (server, client):
        (channel,) = channels(server, 1)
        slow = server.faults.hold(f"/channels/{channel}", 1)
        first = asyncio.create_task(client.http.get_channel(channel))
        await until(lambda: slow.struck)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(client.http.get_channel(channel), 0.2)
        slow.end()
        await first
        await client.http.get_channel(channel)
        assert len(server.requests) == 2


async def test_requests_that_a_global_429_has_held_back_do_not_all_go_at_once(monkeypatch, caplog):
    async with gated(monkeypatch) as (server, client):
        first, *others = channels(server, 91)
        limit = server.faults.fail(f"/channels/{first}", 429)
        limit.is_global, limit.retry_after = True, 2
        asking = asyncio.create_task(client.http.get_channel(first))
        await until(lambda: "Global rate limit has been hit" in caplog.text)
        await asyncio.gather(asking, *map(client.http.get_channel, others))
        limited, *_, last = server.requests
        assert last.at - limited.at > 2 + 1.5
