"""Whether the rest of a turn could lose the game."""

from random import Random

from engine import moves
from engine.advisor.danger import could_lose, could_lose_this_turn
from engine.rules import apply
from engine.view import imagine, view
from tests.positions import position


def loses(state, rng):
    """Play the draw and the Infect step."""
    while state.active == 0 and not state.ending:
        pile = rng.sample(state.infection_discard, len(state.infection_discard))
        steps = {"actions": moves.Draw(), "epidemic": moves.Epidemic(), "infect": moves.Infect()}
        state, _ = apply(state, steps.get(state.phase, moves.Intensify(tuple(pile))))
    return bool(state.ending)


def test_it_sees_a_card_that_only_an_epidemic_brings_back():
    start = {"cubes": {"Lima": 3}, "infection_discard": ["Lima"], "outbreaks": 7}
    assert not could_lose_this_turn(view(position(**start), 0))
    seen = view(position(**start, draws=["Epidemic"]), 0)
    assert (could_lose(seen), could_lose_this_turn(seen)) == (False, True)


def test_it_misses_no_loss():
    rng, cities, losses = Random(0), ["Lima", "Bogotá", "Santiago", "Paris", "Essen", "Cairo"], 0
    for _ in range(60):
        state = position(
            cubes={city: rng.choice([1, 2, 3]) for city in cities},
            infection_discard=rng.sample(cities, rng.randrange(5)),
            outbreaks=rng.randrange(4, 8),
            draws=["Epidemic"] * rng.randrange(3),
            deck_size=4,
        )
        if any(loses(imagine(view(state, 0), rng), rng) for _ in range(20)):
            losses += 1
            assert could_lose_this_turn(view(state, 0))
    assert losses
