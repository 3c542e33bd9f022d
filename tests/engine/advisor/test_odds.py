from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.players.random_moves import finish_turn, idle_move, treating_game
from engine import moves
from engine.advisor.odds import odds
from engine.facts import Drew, InfectionDrawn, Outbreak
from engine.pieces import EPIDEMIC
from engine.rules import apply
from engine.view import imagine, view, visible
from tests.positions import c, player, position


def after(state, *played):
    for move in played:
        state, _ = apply(state, move)
    return state


def test_two_cards_of_a_fresh_deck_against_one_full_city():
    chances = odds(view(position(cubes={"Paris": 3, "Lima": 2}), 0))
    assert set(chances.cities.values()) == {Fraction(2, 48)}
    assert (chances.cards, chances.outbreak, chances.epidemic, chances.if_epidemic) == (
        2,
        Fraction(2, 48),
        0,
        None,
    )


@pytest.mark.parametrize(("guard", "cured"), [("Quarantine Specialist", []), ("Medic", ["blue"])])
def test_a_protected_city_is_drawn_but_cannot_break_out(guard, cured):
    state = position(player("Scientist"), player(guard, "Lima"), cubes={"Paris": 3}, cured=cured)
    chances = odds(view(replace(state, pawns=(c("Lima"), c("Paris"))), 0))
    assert (chances.cities[c("Paris")], chances.outbreak) == (Fraction(2, 48), 0)


def test_one_quiet_night_skips_a_step_unless_it_has_begun():
    state = position(player("Scientist", hand=["One Quiet Night"]), player("Medic"), cubes={"Paris": 3})
    early = odds(view(after(state, moves.OneQuietNight(0), moves.Draw()), 0))
    assert (early.cards, early.cities, early.outbreak) == (0, {}, 0)
    late = odds(view(after(state, moves.Draw(), moves.Infect(), moves.OneQuietNight(0)), 0))
    assert (late.cards, late.outbreak) == (1, Fraction(1, 47))


@pytest.mark.parametrize(
    ("piles", "chance"),
    [
        (((10, 1),), Fraction(1, 5)),
        (((2, 0), (9, 1)), 0),
        (((1, 0), (9, 1)), Fraction(1, 9)),
        (((1, 1), (9, 1)), 1),
        (((1, 1),), 0),
    ],
)
def test_the_chance_of_an_epidemic_follows_the_piles(piles, chance):
    assert odds(replace(view(position(), 0), piles=piles)).epidemic == chance


def test_no_step_comes_after_the_end_or_after_a_draw_from_an_empty_deck():
    state = position(deck_size=1)
    assert odds(view(state, 0)).cities == odds(view(after(state, moves.Draw()), 0)).cities == {}


def infect_step(facts):
    """The cities drawn, with "outbreak" if one of them broke out and "early" if an Epidemic's did."""
    seen = set()
    for fact in facts:
        if isinstance(fact, InfectionDrawn):
            seen.add(fact.city)
        elif isinstance(fact, Outbreak):
            seen.add("outbreak" if seen - {"early"} else "early")
    return seen


def figures(chances):
    early = getattr(chances, "epidemic_outbreak", 0)
    return +Counter({**chances.cities, "outbreak": chances.outbreak, "early": early})


class Worlds:
    """One public history, replayed with every hidden order of a short Infection deck.

    This reads neither the state's knowledge nor `imagine`: it keeps the orders whose facts look the same.
    """

    def __init__(self, state, seat):
        self.state, self.seat = state, seat
        self.decks = Counter(map(bytes, permutations(state.infection_deck)))

    def play(self, *played):
        for move in played:
            self._play(move)
        return self

    def _play(self, move):
        before, seen, decks = self.state, view(self.state, self.seat), Counter()
        if move in (moves.Intensify, moves.Arrange):
            self.state, facts = apply(before, idle_move(before, Random(1)))
        else:
            self.state, facts = apply(before, move)
        if move is moves.Intensify:
            for deck, weight in self.decks.items():
                decks.update({bytes(top) + deck: weight for top in permutations(before.infection_discard)})
        elif move is moves.Arrange:
            for (top, rest), weight in self._by(lambda deck: (bytes(sorted(deck[:6])), deck[6:])).items():
                decks.update({bytes(order) + rest: weight for order in permutations(top)})
            if order := bytes(visible(facts, seen)[0].order):
                decks = Counter({deck: weight for deck, weight in decks.items() if deck[:6] == order})
        else:
            for deck, weight in self.decks.items():
                other, happened = apply(replace(before, infection_deck=deck), move)
                if happened == facts:
                    decks[other.infection_deck] += weight
        self.decks = decks

    def _by(self, key):
        groups = Counter()
        for deck, weight in self.decks.items():
            groups[key(deck)] += weight
        return groups

    def outcomes(self):
        """The exact chance of each thing that the rest of the turn may bring."""
        totals = Counter()
        # The rest of a turn takes at most three cards from the top and two from the bottom.
        ends = 2 * (self.state.step == "actions" or self.state.epidemics_waiting)
        for deck, weight in self._by(lambda deck: deck[:3] + deck[max(len(deck) - ends, 3) :]).items():
            for facts, share in every_ending(replace(self.state, infection_deck=deck)):
                totals.update(dict.fromkeys(infect_step(facts), weight * share))
        return {thing: Fraction(total) / self.decks.total() for thing, total in totals.items()}


def every_ending(state):
    options = [idle_move(state, Random(0))]
    if state.phase == "intensify":
        options = [moves.Intensify(order) for order in permutations(state.infection_discard)]
    for move in options:
        later, facts = apply(state, move)
        for rest, share in every_ending(later) if later.active == state.active else [([], 1)]:
            yield facts + rest, Fraction(share, len(options))


def short_game(seat, draws=("Lima", "Miami", "Epidemic", "Delhi", "Cairo", "Tokyo")):
    """Seat 0 holds the Events. Two cards are turned, and then the second turn's draw begins."""
    state = position(
        player("Scientist", hand=["Forecast", "Resilient Population"]),
        player("Quarantine Specialist", "Moscow"),
        cubes={"Paris": 1, "London": 1, "Tokyo": 3, "Osaka": 1, "Tehran": 3, "Lagos": 3},
        draws=draws,
        deck_size=len(draws),
        infection_discard=["Paris"],
        open_hands=False,
    )
    deck = bytes(map(c, ["London", "Lima", "Tokyo", "Tehran", "Lagos", "Osaka", "Sydney"]))
    worlds = Worlds(replace(state, infection_deck=deck), seat)
    return worlds.play(moves.Draw(), moves.Infect(), moves.Infect(), moves.Draw())


FORECAST = (moves.Forecast(0), moves.Arrange)
INFECT = moves.Infect()
HISTORIES = {
    "before Intensify": (),
    "Resilient Population": (moves.ResilientPopulation(0, c("Sydney")),),
    "between two cards": (moves.Intensify, INFECT),
    "into the layer below": (moves.ResilientPopulation(0, c("Lima")), moves.Intensify, INFECT, INFECT),
    "a Forecast": (moves.Intensify, *FORECAST),
    "a Forecast partly drawn": (moves.Intensify, *FORECAST, INFECT, INFECT, moves.Draw(), INFECT),
}


@pytest.mark.parametrize("seat", [0, 1], ids=["holder", "teammate"])
@pytest.mark.parametrize("history", HISTORIES.values(), ids=HISTORIES)
def test_odds_equal_the_share_of_hidden_orders_that_fit_the_public_history(history, seat):
    worlds = short_game(seat).play(*history)
    assert figures(odds(view(worlds.state, seat))) == worlds.outcomes()


@pytest.mark.parametrize("seat", [0, 1], ids=["holder", "teammate"])
def test_odds_if_an_epidemic_comes_count_a_forecast_that_it_buries(seat):
    worlds = short_game(seat, ["Lima", "Miami", "Epidemic", "Delhi", "Epidemic", "Tokyo"])
    worlds.play(moves.Intensify, *FORECAST, INFECT, INFECT)
    worlds.state = replace(worlds.state, infection_discard=b"")  # So that the step reaches the Forecast.
    assert figures(odds(view(worlds.state, seat)).if_epidemic) == worlds.outcomes()


def test_odds_before_a_second_epidemic_include_it():
    worlds = short_game(1, ["Lima", "Miami", "Epidemic", "Epidemic"])
    expected = worlds.outcomes()
    del expected["early"]
    assert figures(odds(view(worlds.state, 1))) == expected


def assert_close(samples, expected):
    counts = Counter(thing for sample in samples for thing in sample)
    for thing in {*counts, *expected}:
        mean = len(samples) * expected[thing]
        spread = sqrt(mean * (1 - expected[thing]))
        assert abs(counts[thing] - mean) <= (4.5 * spread + 1 if spread else 0), thing


def test_odds_match_sampled_decks_in_dealt_games():
    rng = Random(0)
    views = [view(state, 1) for seed in range(40) for state in treating_game(seed)]
    views = [seen for seen in views if seen.deck_size > 2 and not seen.ending]
    kinds = [
        lambda seen: seen.step == "actions" and seen.piles[0] == (1, 1),
        lambda seen: seen.step == "actions" and seen.piles[0][1] and seen.epidemics,
        lambda seen: seen.step == "intensify",
        lambda seen: seen.step == "infect" and seen.mixed,
    ]
    for kind in kinds:
        # No turn can be lost from here, so every step runs to its end.
        seen = replace(rng.choice(list(filter(kind, views))), outbreaks=-100, supply=(200,) * 4)
        chances = odds(seen)
        turns = [finish_turn(imagine(seen, rng), rng) for _ in range(3000)]
        struck = [any(isinstance(fact, Drew) and fact.epidemics for fact in facts) for facts in turns]
        if seen.step == "actions":
            assert_close([[EPIDEMIC] * hit for hit in struck], Counter({EPIDEMIC: chances.epidemic}))
            hits = [infect_step(facts) for facts, hit in zip(turns, struck, strict=True) if hit]
            assert_close(hits, figures(chances.if_epidemic))
        rest = [infect_step(facts) - {"early"} for facts, hit in zip(turns, struck, strict=True) if not hit]
        assert_close(rest, figures(chances))


def test_in_dealt_games_every_card_drawn_had_a_chance_and_the_chances_add_up():
    for seed in range(10):
        for state in treating_game(seed):
            if state.phase == "infect":
                for seat in (0, None):
                    chances = odds(view(state, seat))
                    assert sum(chances.cities.values()) == chances.cards
                    assert set(state.infection_deck[: chances.cards]) <= chances.cities.keys()
