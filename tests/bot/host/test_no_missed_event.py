"""A holder whose Event could avert a loss that the next step may bring has been asked, whatever their mode.

The judge here does not use `engine.advisor.danger`. It plays the real decks on, with and without each play of
each Event. The real order is one of those that the holder must reckon with.
"""

from random import Random

import pytest

from bot.host import requests as r
from bot.host.moves import STEPS
from bot.host.play import Unconfirmed
from bot.host.player import UNTIL
from engine import moves
from engine.legal import legal_events
from engine.pieces import CARD_NAMES, EVENTS
from engine.refusal import Refusal
from engine.rules import apply
from engine.turn import automatic_move
from engine.world import CITY_NAMES, members
from tests.bot.host.random_requests import answer_to
from tests.bot.host.table_driver import A, B, C, sitting

USERS = (A, B, C)


def loses(state, order):
    """Whether the next step loses. Before Intensify it is the rest of the turn, shuffled into `order`."""
    step, seat = state.step, state.active
    while not state.ending and state.active == seat:
        if state.phase == "discard":
            move = moves.Discard(seat, members(state.hands[seat])[0])
        else:
            move = automatic_move(state, lambda pile: sorted(pile, key=order.find))
        state, _ = apply(state, move)
        if step in ("actions", "epidemic"):
            break
    return state.ending is not None


def could_avert(state, seat, order):
    for move in legal_events(state, seat):
        # The others can still be played after Intensify, and are judged there.
        if state.step == "intensify" and not isinstance(move, moves.ResilientPopulation):
            continue
        after, _ = apply(state, move)
        outcomes = [after]
        if after.phase == "arrange":
            top = tuple(after.infection_deck[:6])
            outcomes = [apply(after, moves.Arrange(top[n:] + top[:n]))[0] for n in range(6)]
        if not all(loses(outcome, order) for outcome in outcomes):
            return True
    return False


def on_the_brink(rng):
    cities, events = rng.sample(CITY_NAMES, 14), [CARD_NAMES[event] for event in rng.sample(EVENTS, 5)]
    draws = rng.sample(["Epidemic", "Epidemic", "Epidemic", *cities[:6]], 9)
    game = sitting(
        *(events[seat::3] for seat in range(3)),
        roles=rng.sample(["Quarantine Specialist", "Medic", "Scientist", "Dispatcher"], 3),
        options={"prompts": rng.choice(["every", "when-it-matters"])},
        open_hands=rng.random() < 0.5,
        outbreaks=rng.choice([5, 6, 7]),
        cured=rng.sample(["blue", "yellow", "black", "red"], 2),
        cubes=dict.fromkeys(cities[:5], 3),
        draws=draws,
        infection_discard=cities[:2],
        infections=rng.sample(cities[3:9], 6),
        bottom=rng.sample([cities[2], *cities[9:11]], 3),
    )
    for user in USERS:
        game.prefer(user, prompts=rng.choice([None, "when-it-matters"]))
    return game


def next_request(game, rng):
    table, chance, user = game.table, rng.random(), rng.choice(USERS)
    wait = rng.choice(table.waits)
    if chance < 0.2:
        return user, r.Pass(rng.choice(UNTIL[1:]))
    if chance < 0.3 and table.this_turn.checkpoints:
        return USERS[table.this_turn.checkpoints[-1].seat], r.Undo()
    if chance < 0.45 and wait.duty == "window":
        game.now = max(game.now, wait.due)
        return None, r.Tick()
    if wait.duty == "turn":
        return USERS[wait.seat], r.EndTurn(True, rng.choice(UNTIL))
    return USERS[wait.seat], answer_to(table, wait, rng)


def is_warned(game, user):
    with pytest.raises(Unconfirmed) as warning:
        game.do(user, r.EndTurn())
    return "could lose the game" in str(warning.value)


def saves_in(seed):
    """Plays a game, and returns how many of its steps a holder could have saved."""
    rng, saves = Random(seed), 0
    game = on_the_brink(rng)
    state, asked = game.state, set()
    while game.table.status == "playing" and game.table.turn < 8:
        user, request = next_request(game, rng)
        asked |= set(game.asked)
        if isinstance(request, r.EndTurn) and is_warned(game, user):
            asked.add(game.state.active)
        try:
            change = game.do(user, request)
        except Refusal:
            continue
        if change.undone_from is not None:
            state, asked = game.state, set()
        for move in (entry.move for entry in change.entries if entry.move):
            if isinstance(move, STEPS):
                order = bytes(move.order) if isinstance(move, moves.Intensify) else b""
                if loses(state, order):
                    saviors = {seat for seat in state.seats if could_avert(state, seat, order)}
                    assert saviors <= asked, (seed, move)
                    saves += bool(saviors)
            state, _ = apply(state, move)
            # One question covers the cards of an Infect step. Any other change needs a new one.
            if not (isinstance(move, moves.Infect) and state.infected):
                asked = set()
    return saves


def test_nobody_who_could_have_saved_the_game_goes_unasked():
    assert sum(saves_in(seed) for seed in range(120)) > 50
