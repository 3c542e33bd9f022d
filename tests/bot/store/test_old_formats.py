"""Every release opens the older formats' databases, finds them whole, and plays on.

If a test here fails, write a migration. Never make the fixture again.
"""

import json
import shutil
from pathlib import Path

import pytest

from bot.host import requests as r
from bot.host.notices import CHANNEL, Notice
from bot.host.preferences import Preferences
from bot.store.games import AlreadyDone
from bot.store.outbox import Destination, Posted
from bot.store.stored import encoded
from engine import moves
from engine.pieces import Role
from engine.rules import apply
from engine.world import members
from tests.bot.host.table_driver import NIGHT, A, B, C, D, drive
from tests.bot.store.old_databases import is_within, play_a_turn, table_in
from tests.bot.store.service_driver import GUILD, opened, sql
from tests.positions import c

FIXTURES = [Path(__file__).parents[2] / "fixtures" / f"format-{number}.db" for number in (1, 2)]
LOBBY, TALK, PAUSED, SHELVED, FINISHED, UNSENT = 1, 2, 13, 14, 15, 16
STOPPED = {
    TALK: ("actions", 0, "turn"),
    3: ("actions", 0, "window"),
    4: ("intensify", 0, "window"),
    5: ("epidemic", 0, "window"),
    6: ("infect", 0, "window"),
    7: ("infect", 1, "window"),
    8: ("discard", 0, "discard"),
    9: ("arrange", 0, "forecast"),
    10: ("actions", 0, "consent"),
    11: ("actions", 0, "consent"),
    12: ("actions", 0, "turn"),
    PAUSED: ("actions", 0, "window"),
    SHELVED: ("actions", 0, "turn"),
}
"""By channel: the phase, the Infection cards turned, and what the game waits for."""


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
async def old(request, tmp_path):
    async with opened(Path(shutil.copy(request.param, tmp_path))) as shop:
        yield shop


async def test_every_stored_field_is_still_read(old):
    games = sql(old.path, "SELECT id, snapshot FROM games")
    assert len(games) == UNSENT
    for game, snapshot in games:
        read = [await old.service.load(game), await old.log(game)]
        entries = sql(old.path, "SELECT entry FROM log WHERE game = ? ORDER BY number", game)
        stored = [json.loads(snapshot), [json.loads(entry) for (entry,) in entries]]
        assert is_within(stored, json.loads(encoded(read)))


@pytest.mark.parametrize("channel", STOPPED)
async def test_a_stopped_game_goes_on_to_its_next_turn(old, channel):
    table = await table_in(old, channel)
    assert (table.state.phase, table.state.infected, table.waits[0].duty) == STOPPED[channel]
    if channel in (PAUSED, SHELVED):
        table = (await old.do(table.id, A, r.Resume(channel))).table
    await play_a_turn(old, table)


async def test_the_lobby_begins_with_its_choices(old):
    table = (await old.do((await table_in(old, LOBBY)).id, B, r.Begin())).table
    assert (table.state.roles[0], table.view().epidemics_in_game) == (Role.MEDIC, 6)
    await play_a_turn(old, table)


async def test_cards_and_cities_keep_their_meaning_and_table_talk_still_works(old):
    table = await table_in(old, TALK)
    assert (table.this_turn.goal, table.state.pawns[0]) == ("Go south", c("Miami"))
    assert members(table.state.hands[1]) == [c("Paris"), c("One Quiet Night")]
    for request in (r.InviteAdvice(), r.Adopt(table.this_turn.suggestions[0].number), r.Undo(), r.Undo()):
        await old.do(table.id, A, request)
    await old.do(table.id, A, moves.Take(c("Paris"), 1))
    played = [entry.move for entry in await old.log(table.id) if entry.move and entry.undone]
    assert played == [drive("Chicago"), drive("Miami"), drive("Bogota")]
    assert (await old.service.load(table.id)).state.hands[0] == 1 << c("Paris")


async def test_the_finished_game_replays_and_counts(old):
    table = await table_in(old, FINISHED)
    state = table.start
    for entry in await old.log(table.id):
        state, facts = apply(state, entry.move)
        assert facts == entry.facts
    assert state == table.state
    assert [result.played for result in await old.service.games.results(GUILD, D)] == [1]


async def test_notices_messages_preferences_and_the_clock_are_as_they_were(old):
    service, lobby, unsent = old.service, await table_in(old, LOBBY), await table_in(old, UNSENT)
    assert sorted(await service.outbox.destinations()) == [(unsent.id, to) for to in (CHANNEL, A, B)]
    _, welcome, table = (await service.outbox.owed(Destination(unsent.id, CHANNEL))).values()
    stored_pings = {"format-1": (A, B), "format-2": ()}[old.path.stem]
    assert (welcome, table.kind) == (Notice("welcome", ping=stored_pings), "table")
    assert await service.outbox.posted(Destination(lobby.id, CHANNEL)) == {"table": Posted(1, 88)}
    preferences = Preferences("every", True, True, True, "Asia/Tokyo", NIGHT)
    assert (await service.people.preferences([C]), await service.people.departed()) == ({C: preferences}, {9})
    assert service.clock.now() == 1000
    with pytest.raises(AlreadyDone):
        await old.do(lobby.id, C, r.Join(), interaction=77)
    await play_a_turn(old, unsent)
