"""The rules that the compiled core repeats, held to the engine's on the positions of random games."""

from functools import cache
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from engine import moves
from engine.advisor.odds import cards_to_turn
from engine.advisor.player.core.encoding import nodes_of, scope_of, table_of
from engine.advisor.player.core.futures import future, futures
from engine.advisor.player.core.moves import DEEDS, EVENTS, JOURNEYS, MOST_CHILDREN, decoded, expand
from engine.advisor.player.core.rater import Rater
from engine.advisor.player.core.records import Future, Node, blank, dtype_of
from engine.legal import legal_actions, legal_moves
from engine.pieces import EPIDEMIC, HAND_LIMIT
from engine.rules import apply, apply_all
from engine.view import view
from engine.world import ALL_CITIES, bits, members
from tests.engine.advisor.tight import travel_events
from tools.training.selfplay import dealt, next_step


@cache
def positions():
    """Each with its deal. Cures, stations and Events are added, since random play seldom gets to them."""
    found = []
    for number in range(60):
        rng, start = Random(number), dealt(number, 6, "core")
        cured, stations = rng.choice([0, 0, 1, 6, 14]), bits(rng.sample(range(48), rng.choice([1, 3, 6])))
        state = replace(start, cured=cured * ("Medic" not in start.roles or number % 2), stations=stations)
        while not state.ending:
            if state.phase == "actions" and rng.random() < 0.15:
                found.append((start, state))
            choices = legal_moves(state) if state.phase in ("discard", "arrange") else legal_actions(state)
            kind = rng.choice(sorted({type(move).__name__ for move in choices}) or [None])
            choices = [move for move in choices if type(move).__name__ == kind]
            state = apply(state, rng.choice(choices) if choices else next_step(start, state))[0]
    return found


def swept(state):
    """The added cures may have left cubes under the Medic, which no game does."""
    medics = [city for city, role in zip(state.pawns, state.roles, strict=True) if role == "Medic"]
    return not any(state.count(city, color) for city in medics for color in members(state.cured))


def after_discards(state):
    if state.phase != "discard":
        return [state]
    seat = state.over_limit[0]
    choices = [moves.Discard(seat, card) for card in members(state.hands[seat])] + travel_events(
        state, [seat]
    )
    return [apply(state, move)[0] for move in choices]


def test_a_thorough_search_makes_the_engines_moves_with_the_engines_effects():
    kinds, nodes = set(), blank(Node, 3 * MOST_CHILDREN)
    for _, state in positions():
        everyone = bits(state.seats)
        scope = scope_of(everyone, everyone, [ALL_CITIES] * 4, ALL_CITIES)
        scope["thorough"], nodes[0] = 1, nodes_of([state])[0]
        space = np.zeros(1 << 16, np.int64), np.zeros(MOST_CHILDREN, np.int64)
        table, everything = table_of(view(state, 0)), JOURNEYS | DEEDS | EVENTS
        children = nodes[1 : expand(table, scope, nodes, np.zeros(1, np.int64), everything, 1, *space)]
        plans = [[decoded(code) for code in node["moves"][: node["length"]].tolist()] for node in children]
        ends = [apply_all(state, plan) for plan in plans]
        assert children["position"].tobytes() == nodes_of(ends)["position"].tobytes()
        kinds |= {type(move) for plan in plans for move in plan}

        # It leaves out only flights that pay a card for what one free action does.
        reached = {(end.pawns, end.hands, end.cubes, end.stations, end.stored) for end in ends}
        for move in legal_actions(state) + travel_events(state, state.seats):
            for end in after_discards(apply(state, move)[0]):
                if (end.pawns, end.hands, end.cubes, end.stations, end.stored) not in reached:
                    assert isinstance(move, moves.DirectFlight | moves.CharterFlight | moves.OperationsFlight)
                    assert (
                        any(key[:2] == (end.pawns, state.hands) for key in reached) or move.to in state.pawns
                    )
    assert len(kinds) >= 14


def test_a_future_ends_as_the_engine_ends_it():
    endings = set()
    for start, state in positions():
        cards = state.player_deck[:2].replace(bytes([EPIDEMIC]), b"")
        if not swept(state) or state.hands[state.active].bit_count() + len(cards) > HAND_LIMIT:
            continue
        end, infected = apply(state, moves.Draw())[0], []
        while not end.ending and end.phase != "actions":
            move = next_step(start, end)
            infected += end.infection_deck[: isinstance(move, moves.Infect)]
            end = apply(end, move)[0]
        struck = state.infection_deck[::-1][: 2 - len(cards)]
        fall = np.array([future(1, len(struck), bits(cards), struck, infected)], dtype_of(Future))
        losses = Rater(view(state, 0), None, 1).losses(nodes_of([state]), fall)[0, 0]
        if end.ending:
            assert losses.tolist() == [0, 1]
        else:
            end = replace(end, active=state.active, step="infect", quiet_night=True)
            assert losses == pytest.approx(Rater(view(end, 0), None, 1).loss(end))
        endings.add((end.ending, len(struck)))
    assert endings >= {(None, 0), (None, 1), ("outbreaks", 0), ("outbreaks", 1), ("cubes", 0)}


def test_futures_fit_the_view_and_their_chances_add_up():
    for _, state in positions():
        seen = view(state, 0)
        falls = futures(seen, 24)
        assert falls["chance"].sum() == pytest.approx(1)
        for _, epidemics, cards, struck, count, infected in falls.tolist():
            assert (cards & seen.unseen).bit_count() == 2 - epidemics
            assert len(set(infected[:count])) == count == cards_to_turn(seen, epidemics)
            if epidemics:
                assert seen.layers[-1] >> struck[0] & 1
            else:
                assert seen.layers[0] >> infected[0] & 1


def test_a_position_is_rated_alike_whatever_was_rated_before_it():
    for _, state in positions()[::5]:
        states = [apply(state, move)[0] for move in legal_actions(state)[::3]]
        states = [each for each in states if not each.ending]
        together = Rater(view(state, 0), None, 1).rated(states)["worth"].tolist()
        assert together == [Rater(view(state, 0), None, 1).rated([each])["worth"][0] for each in states]
