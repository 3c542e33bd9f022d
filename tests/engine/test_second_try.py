"""An earlier turn, with other luck."""

from random import Random

import pytest

from benchmarks.players.random_moves import random_game
from engine import moves
from engine.facts import TurnBegan
from engine.record import replay, write_position, write_record
from engine.refusal import Refusal
from engine.rules import apply_all
from engine.second_try import second_try
from engine.view import view
from tests.positions import player, position


def depths(state, layer):
    return [depth for depth, city in enumerate(state.infection_deck) if layer >> city & 1]


def test_every_turn_looks_the_same_to_everyone_and_has_other_decks():
    layered = 0
    for seed in range(40):
        (start, *_), *steps = random_game(seed)
        made = [move for _, move, _ in steps]
        turns = [start, *(state for state, _, facts in steps if any(isinstance(f, TurnBegan) for f in facts))]
        for turn, then in enumerate(turns, 1):
            again = apply_all(*second_try(start, made, turn, Random(seed)))
            for seat in (*then.seats, None):
                seen = view(then, seat)
                assert view(again, seat) == seen
                assert all(depths(again, layer) == depths(then, layer) for layer in seen.layers)
            assert again.player_deck != then.player_deck
            assert again.infection_deck != then.infection_deck
            layered += len(seen.layers) > 2
        with pytest.raises(Refusal, match=f"Its last was turn {len(turns)}"):
            second_try(start, made, len(turns) + 1, Random(seed))
    assert layered > 10


def test_the_new_order_owes_nothing_to_the_old():
    start = random_game(1)[0][0]
    tries = [second_try(start, [], 1, Random(seed))[0] for seed in range(400)]
    assert {state.infection_deck[0] for state in tries} == set(start.infection_deck)
    assert {state.player_deck[0] for state in tries} == set(start.player_deck)


@pytest.mark.parametrize("held", [{"hand": ["One Quiet Night"]}, {"stored": "One Quiet Night"}])
def test_a_quiet_night_that_waits_is_still_there_in_the_record(held):
    start = position(player("Medic"), player("Contingency Planner", **held))
    made = [moves.Draw(), moves.Infect(), moves.OneQuietNight(1), moves.Infect()]
    again = replay(write_record(*second_try(start, made, 2, Random(0)))).final
    assert again.quiet_night
    assert write_position(again)["players"] == write_position(apply_all(start, made))["players"]
