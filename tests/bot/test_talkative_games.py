"""The real computer among people who talk, refuse and suggest at random. The host refuses it nothing."""

from contextlib import suppress
from random import Random
from types import SimpleNamespace
from typing import get_args

import pytest

from bot.features.table.live import live_page
from bot.host import requests as r
from bot.host.clocks import is_thinking
from bot.host.computer_talk import heard, owes_need
from bot.host.notices import CHANNEL
from bot.runtime import computer_requests
from bot.ui.scene import Scene
from engine.advisor.declined import rules_out
from engine.advisor.talk import Claim, ClaimKind
from engine.legal import legal_actions
from engine.refusal import Refusal
from engine.rules import apply
from engine.world import members
from tests.bot.features.table import as_sent
from tests.bot.host.random_requests import answer_to
from tests.bot.host.table_driver import COMPUTER, A, B, lobby

TURNS = 8


async def _at_once(thought):
    return thought()


WORKER = SimpleNamespace(run=_at_once)


def some_claim(table, seat, rng):
    kind, other = rng.choice(get_args(ClaimKind)), rng.choice(table.state.seats)
    subjects = {"collect": range(4), "keep": members(table.state.hands[other]) or [0]}.get(kind, range(48))
    return Claim(kind, seat, rng.choice(subjects), other if kind in ("meet", "keep") else None)


def some_plan(state, rng):
    steps = []
    while len(steps) < rng.randint(1, 4) and (legal := legal_actions(state)):
        steps.append(rng.choice(legal))
        state = apply(state, steps[-1])[0]
    return tuple(steps)


async def step(game, rng):
    table = game.table
    if wait := next((wait for wait in table.waits if is_thinking(table, wait)), None):
        request = await computer_requests.answer(WORKER, table, wait)
        if isinstance(request, r.Play):
            assert request.why or wait.duty == "forecast"
            noes = heard(table).noes
            assert not any(rules_out(no, move, wait.seat) for no in noes for move in request.moves)
        game.do(None, request, computer=wait.seat)
    elif owes_need(table):
        game.do(None, await computer_requests.what_is_needed(WORKER, table), computer=min(table.computers))
    else:
        wait = rng.choice([wait for wait in table.waits if wait.kind.blocks and table.person(wait)])
        request = answer_to(table, wait, rng)
        if rng.random() < 0.2:
            request = r.MakeClaim(some_claim(table, wait.seat, rng))
        elif wait.duty == "go-ahead" and rng.random() < 0.5:
            request = r.Suggest(some_plan(table.state, rng))
        with suppress(Refusal):
            game.do(table.person(wait), request)


@pytest.mark.parametrize("seed", range(4))
async def test_a_talkative_game_goes_on_and_every_table_can_be_sent(seed):
    users = [(A, COMPUTER), (COMPUTER, A, COMPUTER, B)][seed % 2]
    options = {
        "hands": ["open", "private"][seed // 2 % 2],
        "computers": ["show-plan", "at-once"][seed % 3 % 2],
    }
    game, rng = lobby(*users, seed=seed, **options), Random(seed)
    game.do(A, r.Begin())
    for _ in range(100 * TURNS):
        if game.table.status != "playing" or game.table.turn > TURNS:
            return
        await step(game, rng)
        recent = [entry for entry in game.log if entry.turn >= game.table.turn - len(users)]
        await as_sent(live_page(Scene(game.table, recent, game.preferences, 0), CHANNEL))
    pytest.fail("the game does not get on")
