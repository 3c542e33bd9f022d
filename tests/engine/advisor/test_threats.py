from collections import Counter
from random import Random

from benchmarks.players.random_moves import finish_turn, treating_game
from engine.advisor.odds import odds
from engine.advisor.threats import threats
from engine.facts import EpidemicStruck, InfectionDrawn, Outbreak
from engine.view import view
from engine.world import bits


def test_the_chances_are_the_exact_odds_unless_an_epidemic_is_certain():
    tally = Counter()
    for state in (state for seed in range(25) for state in treating_game(seed)):
        seen = view(state, None)
        if (state.step == "actions" and state.actions_left) or (coming := threats(seen)).epidemic_first:
            continue
        exact = odds(seen)
        assert (coming.cards, coming.epidemic) == (exact.cards, exact.epidemic)
        assert coming.drawable == bits(exact.cities)
        assert coming.outbreaks.items() <= exact.cities.items()
        assert bool(coming.outbreaks) == bool(exact.outbreak)
        tally[bool(seen.mixed), bool(coming.outbreaks)] += 1
    assert len(tally) == 4


def test_what_really_happens_was_marked():
    rng, tally = Random(0), Counter()
    for state in (state for seed in range(60) for state in treating_game(seed) if state.phase != "arrange"):
        coming, facts = threats(view(state, None)), finish_turn(state, rng)
        struck = [fact.city for fact in facts if isinstance(fact, EpidemicStruck)]
        if len(struck) != coming.epidemic_first:
            continue
        drawn = bits(fact.city for fact in facts if isinstance(fact, InfectionDrawn))
        assert not drawn & ~coming.drawable & ~bits(struck)
        if outbreaks := [fact.city for fact in facts if isinstance(fact, Outbreak)]:
            assert outbreaks[0] in (*coming.outbreaks, *struck)
            tally[coming.epidemic_first] += 1
    assert len(tally) == 2
