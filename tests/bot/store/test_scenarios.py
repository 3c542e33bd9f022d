"""A table that starts from a position."""

from typing import get_args

import pytest

from benchmarks.players.random_moves import random_game
from bot.host import requests as r
from bot.host.history import history
from bot.host.lobby import NewLobby
from bot.host.options import Options
from bot.host.player import Player
from bot.host.scenario import Scenario
from engine import moves
from engine.pieces import Role
from engine.record import replay, write_position, write_record
from engine.refusal import Refusal
from engine.state import Phase
from tests.bot.host.table_driver import A, B, C
from tests.bot.store.service_driver import GUILD, sql
from tests.positions import c, player, position

GAME = 77
START = position(player("Medic", hand=["Chicago"]), player("Scientist", hand=["Lima"]), active=2, deck_size=3)


async def open_at(shop, *players, start=START, made=()):
    await shop.service.open(
        GAME, GUILD, GAME, A, NewLobby(Options(), [*players], scenario=Scenario("record", start, made))
    )


async def test_the_position_decides_the_seats_the_roles_and_the_difficulty(shop):
    await open_at(shop, Player(A))
    for request, why in [
        (r.Begin(), "position is for 2 seats"),
        (r.ChooseRole(Role("Dispatcher")), "has no Dispatcher"),
        (r.Configure({"difficulty": "heroic"}), "position decides"),
        (r.ChooseDeal(daily=True), "opened for its position"),
    ]:
        with pytest.raises(Refusal, match=why):
            await shop.do(GAME, A, request)
    await shop.do(GAME, B, r.Join())
    with pytest.raises(Refusal, match="has 2 seats"):
        await shop.do(GAME, C, r.Join())
    assert [each.free_seats for each in await shop.service.directory.live(GUILD)] == [0]
    await shop.do(GAME, B, r.ChooseRole(Role("Medic")))
    table = (await shop.do(GAME, A, r.Begin())).table
    assert (table.state, table.people, table.deal) == (START, [B, A], None)


async def test_a_person_among_computers_gets_the_role_that_is_up(shop):
    await open_at(shop, Player(computer=True), Player(A))
    table = (await shop.do(GAME, A, r.Begin())).table
    assert table.seats_of(A) == [START.active]


async def test_its_game_counts_nowhere_and_has_a_whole_record(shop):
    await open_at(shop, Player(A), Player(A), made=(moves.Drive(1, c("Miami")),))
    await shop.do(GAME, A, r.Begin())
    with pytest.raises(Refusal):
        await shop.do(GAME, A, r.Undo())
    for _ in range(2):
        table = (await shop.do(GAME, A, r.EndTurn(confirmed=True))).table
    assert table.status == "finished"
    for user, by_role in [(None, False), (None, True), (A, False), (A, True)]:
        assert await shop.service.games.results(GUILD, user, by_role) == []
    for name in ("scores", "teams", "streaks", "deals", "attempts"):
        assert sql(shop.path, f"SELECT * FROM {name}") == []
    game = replay(write_record(*history(table, await shop.log(GAME))))
    assert (game.refusal, write_position(game.final)) == (None, write_position(table.state))


async def test_a_game_goes_on_from_any_phase(shop):
    stops = {}
    for seed in range(300):
        steps = random_game(seed)
        for length, (state, _, _) in enumerate(steps[:-1]):
            stops.setdefault((state.phase, state.step, state.infected > 0), (steps, length))
        if {phase for phase, _, _ in stops} == set(get_args(Phase)) - {"over"}:
            break
    else:
        pytest.fail("a phase was never reached")
    for game, (steps, length) in enumerate(stops.values(), GAME):
        start, made = steps[0][0], tuple(move for _, move, _ in steps[1 : length + 1])
        players, scenario = [Player(A) for _ in start.roles], Scenario("record", start, made)
        await shop.service.open(game, GUILD, game, A, NewLobby(Options(), players, scenario=scenario))
        table = (await shop.do(game, A, r.Begin())).table
        logged = tuple(entry.move for entry in await shop.log(game) if entry.move)
        assert logged[:length] == made
        assert table.waits_on(A) or table.status == "finished"
        assert write_position(replay(write_record(start, logged)).final) == write_position(table.state)
