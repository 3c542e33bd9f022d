"""For reading and playing on what older releases stored."""

import json
from pathlib import Path

from bot.host import requests as r
from bot.runtime.computer_requests import plainest

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-1-samples.db"
SEEN = json.loads(FIXTURE.with_suffix(".json").read_text("utf-8"))


async def table_in(shop, channel):
    return await shop.service.load(await shop.service.games.in_channel(channel))


def is_within(stored, read):
    """Decoding drops an unknown field in silence, so a renamed one would only seem to be read."""
    if isinstance(stored, dict):
        return all(name in read and is_within(value, read[name]) for name, value in stored.items())
    if isinstance(stored, list):
        return len(stored) <= len(read) and all(map(is_within, stored, read))
    return stored == read


async def play_a_turn(shop, table):
    turn = table.turn
    while table.turn == turn and table.status == "playing":
        wait = table.waits[0]
        player = table.players[wait.seat]
        asker = r.Asker(player.acting, wait.seat if player.computer else None, decision=table.decision)
        request = r.Answer(table.consent.number, True) if wait.duty == "consent" else plainest(table, wait)
        table = (await shop.service.submit(table.id, asker, request)).table
