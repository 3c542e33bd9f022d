"""Random games of the first format, stopped anywhere, with the controls that stood in their channels.

If a test here fails, write a migration. Never make the fixture again.
"""

import json
import re
import shutil
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from bot.host import requests as r
from bot.store.games import Damaged
from bot.store.stored import encoded
from bot.ui import log
from bot.ui.context import NewLobby
from bot.ui.page import Form, Page
from engine import facts, moves
from engine.pieces import CARD_NAMES, Role
from engine.rules import apply
from tests.bot.features.table import Game, meaning
from tests.bot.host.table_driver import A
from tests.bot.store.old_databases import FIXTURE, SEEN, is_within, play_a_turn, table_in
from tests.bot.store.service_driver import opened, sql


@pytest.fixture
async def old(tmp_path):
    async with opened(Path(shutil.copy(FIXTURE, tmp_path))) as shop:
        yield shop


async def tables(shop):
    return [await shop.service.load(game) for (game,) in sql(shop.path, "SELECT id FROM games")]


async def test_every_kind_of_fact_and_move_is_read_as_it_happened(old):
    kinds = set()
    for table in await tables(old):
        state = table.start
        for entry in await old.log(table.id):
            kinds |= {type(entry.move), *map(type, entry.facts)}
            if entry.move and not entry.undone:
                state, happened = apply(state, entry.move)
                assert happened == entry.facts
        assert not state or (state.cubes, state.hands) == (table.state.cubes, table.state.hands)
    assert kinds >= {*get_args(facts.Fact), *get_args(moves.Move)}


async def test_every_remark_is_still_read(old):
    notes = [entry.note for table in await tables(old) for entry in await old.log(table.id) if entry.note]
    assert [note.remark for note in notes].count("damaged") == 1
    assert {note.remark for note in notes} == {
        *("standing-pass", "missed", "still-away", "order", "undo", "declined", "lapsed", "told", "offer"),
        *("goal", "why", "start-yielded", "seat-taken", "seat-left", "deputy", "computer", "returned"),
        *("paused", "resumed", "damaged"),
    }


async def test_every_running_game_plays_on(old):
    running = [t for t in await tables(old) if t.status == "playing" and not t.paused and not t.vacant_seats]
    assert {wait.duty for table in running for wait in table.waits} >= {
        *("turn", "discard", "forecast", "consent", "window")
    }
    for table in running:
        await play_a_turn(old, table)


async def test_every_posted_control_means_what_it_meant(old):
    game = Game(old.service, settles=False)
    for sample in SEEN["controls"]:
        table = await table_in(old, sample["channel"])
        ctx = game.context(sample["user"])
        ctx.channel, ctx.guild = table.channel, table.guild
        if ":forget:" in sample["id"]:
            continue  # It would empty the other samples' seats.
        outcome = await meaning(ctx, sample["id"], sample["values"])
        if isinstance(outcome, r.Request):
            read = json.loads(msgspec.json.encode(outcome)) | {"request": type(outcome).__name__}
            read["why"] = read.get("why") or ""  # No reason was written as an empty one then.
            assert is_within(sample["means"], read), sample
        else:
            kinds = {"a page": Page | Form, "a lobby": NewLobby}
            assert isinstance(outcome, kinds[sample["means"]]), sample


async def test_the_migration_keeps_every_field_of_every_game(old, tmp_path):
    for game, snapshot in sql(
        shutil.copy(FIXTURE, tmp_path / "as-it-was.db"), "SELECT id, snapshot FROM games"
    ):
        stored, read = json.loads(snapshot), json.loads(encoded(await old.service.load(game)))
        read |= read["this_turn"] | read["this_window"] | {"turn_ended": read["this_turn"]["ended"]}
        for wait in stored["waits"]:  # These start afresh, once its person has been called.
            wait.pop("prompted", None), wait.pop("due", None)
        assert is_within(stored, read)


async def test_the_log_reads_as_it_did(old):
    """Its cities, cards and roles. The words around them may change."""
    named = re.compile("|".join([*CARD_NAMES, *Role]))
    for channel, lines in SEEN["logs"].items():
        table = await table_in(old, int(channel))
        now = log.lines(await old.log(table.id), table.view())
        assert set(named.findall(" ".join(now))) >= set(named.findall(" ".join(lines)))


async def test_damage_outlives_the_migration_as_it_was_and_a_repaired_game_comes_back(tmp_path):
    path = Path(shutil.copy(FIXTURE, tmp_path))
    ((game, _),) = sql(path, "SELECT id, snapshot FROM games WHERE channel = 1003")
    sql(path, 'UPDATE log SET entry = \'{"facts": [["Outb\' WHERE number = 0')
    async with opened(path) as shop:
        ((good,),) = sql(path, "SELECT snapshot FROM games WHERE id = ?", game)
        assert {entry for (entry,) in sql(path, "SELECT entry FROM log WHERE number = 0")} == {
            '{"facts": [["Outb'
        }
        sql(path, "UPDATE games SET snapshot = '{' WHERE id = ?", game)
        with pytest.raises(Damaged):
            await shop.service.load(game)
        assert game not in await shop.service.games.of_user(A, "playing")
        sql(path, "UPDATE games SET snapshot = ? WHERE id = ?", good, game)
        await shop.service.games.revive()
        assert game in await shop.service.games.of_user(A, "playing")
        assert game in await shop.service.games.due(10**9, 100)
