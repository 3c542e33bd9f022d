"""What must hold at every moment of random games."""

from itertools import accumulate, combinations, product
from random import Random
from typing import get_args

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.players.random_moves import random_game
from engine import facts, moves
from engine.legal import legal_moves
from engine.pieces import EPIDEMIC, EVENTS
from engine.record import replay, write_position, write_record
from engine.refusal import IllegalMove
from engine.rules import apply
from engine.state import State
from engine.view import imagine, view, visible
from engine.world import CITIES, CITIES_OF, COLORS, bits, members
from tests.seeded import seeded

KINDS = get_args(moves.Move)


def games(count):
    def decorate(test):
        return seeded(count)(given(seed=st.integers(0, 2**32))(test))

    return decorate


def watchers(state):
    return [*state.seats, None]


def test_random_games_reach_every_kind_of_move_and_fact():
    steps = [step for seed in range(150) for step in random_game(seed)[1:]]
    assert {type(move) for _, move, _ in steps} == set(KINDS)
    assert {type(fact) for _, _, happened in steps for fact in happened} == set(get_args(facts.Fact))


@games(80)
def test_cubes_and_cards_are_conserved(seed):
    steps = random_game(seed)
    epidemics = steps[0][0].player_deck.count(EPIDEMIC)
    spent, removed = [], []
    for state, _, happened in steps:
        spent += [fact.card for fact in happened if isinstance(fact, facts.EventPlayed) and fact.was_stored]
        removed += [fact.city for fact in happened if isinstance(fact, facts.Removed)]
        for color in COLORS:
            assert sum(state.cubes[color * 48 : color * 48 + 48]) + state.supply[color] == 24
        assert min(state.supply) >= 0
        assert max(state.cubes) <= 3
        assert 1 <= state.stations.bit_count() <= 6
        held = [card for group in (*state.hands, state.player_discard) for card in members(group)]
        stored = [] if state.stored is None else [state.stored]
        drawn = [EPIDEMIC] * (state.epidemics + state.epidemics_waiting)
        cards = [*held, *stored, *spent, *drawn, *state.player_deck]
        assert sorted(cards) == [*CITIES, *EVENTS, *[EPIDEMIC] * epidemics]
        assert sorted([*state.infection_deck, *state.infection_discard, *removed]) == list(CITIES)


def candidates(state, rng):
    """Moves of every kind, most of them illegal, and some with numbers that mean nothing."""
    seats = range(-1, len(state.roles) + 1)
    held = members(sum(state.hands))
    near = [*state.pawns, *rng.sample(members(state.stations), 1), *state.infection_discard[-1:]]
    cities = {*near, *rng.sample(held, min(2, len(held))), *rng.sample(CITIES, 2), -1, 48, 99}
    values = {"seat": seats, "pawn": seats, "other": seats, "to": cities, "city": cities}
    values |= {"card": {*held, *state.pawns, *EVENTS, EPIDEMIC, -1, 99}, "color": range(-1, 5)}
    values["moved"] = [None, -1, 99, rng.choice(CITIES), rng.choice(members(state.stations))]
    hand = members(state.hands[state.active])
    values["cards"] = [
        *(cards for size in (0, 4, 5, 6) for cards in combinations(hand, size)),
        *((card,) * size for card in (*hand[:1], -1, 99) for size in (4, 5)),
        *(tuple(members(CITIES_OF[color])[:size]) for color in COLORS for size in (4, 5)),
    ]
    piles = (tuple(state.infection_discard), tuple(state.infection_deck[:6]))
    values["order"] = [order for pile in piles for order in (pile, pile[1:], pile + pile[:1], (*pile, -1))]
    for kind in KINDS:
        yield from (kind(*row) for row in product(*(values[field] for field in kind.__struct_fields__)))


def accepts(state, move):
    try:
        apply(state, move)
    except IllegalMove as refusal:
        assert str(refusal).endswith(".")
        return False
    return True


@games(40)
def test_apply_accepts_exactly_the_listed_moves_and_a_refusal_changes_nothing(seed):
    rng, steps = Random(seed), random_game(seed)
    for state, _, _ in [*rng.sample(steps, min(10, len(steps))), steps[0], steps[-1]]:
        before, listed = msgspec.json.encode(state), legal_moves(state)
        assert len(set(listed)) == len(listed)
        assert {move for move in {*listed, *candidates(state, rng)} if accepts(state, move)} == set(listed)
        assert msgspec.json.encode(state) == before


@games(40)
def test_states_moves_and_facts_survive_saving_and_loading(seed):
    for step in random_game(seed):
        saved = msgspec.json.encode(step)
        loaded = msgspec.json.decode(saved, type=tuple[State, moves.Move | None, list[facts.Fact]])
        assert loaded == step
        assert hash(loaded[0]) == hash(step[0])


@games(20)
def test_an_exported_game_replays_to_the_same_end(seed):
    (start, _, _), *steps = random_game(seed)
    game = replay(write_record(start, [move for _, move, _ in steps]))
    assert [happened for _, _, happened in game.steps] == [happened for _, _, happened in steps]
    assert write_position(game.final) == write_position(steps[-1][0])


def with_other_secrets(state, seat, rng):
    """Swaps the cards that `seat` cannot see among the other hands and the Player deck."""
    hidden = [
        0 if state.open_hands or holder == seat else hand & ~state.told
        for holder, hand in enumerate(state.hands)
    ]
    cards = [*members(sum(hidden)), *(card for card in state.player_deck if card != EPIDEMIC)]
    swap = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
    deck = [swap.get(card, card) for card in state.player_deck]
    for stop, size in zip(accumulate(state.piles), state.piles, strict=True):
        pile = slice(max(len(deck) - stop, 0), max(len(deck) - stop + size, 0))
        deck[pile] = rng.sample(deck[pile], len(deck[pile]))
    hands = tuple(bits(swap.get(card, card) for card in members(hand)) for hand in state.hands)
    return replace(state, hands=hands, player_deck=bytes(deck))


@games(20)
def test_a_view_does_not_depend_on_unseen_player_cards(seed):
    rng = Random(seed)
    for state, _, _ in random_game(seed):
        seat = rng.choice(watchers(state))
        assert view(with_other_secrets(state, seat, rng), seat) == view(state, seat)


@games(60)
def test_the_order_of_an_unseen_shuffle_or_forecast_shows_in_no_view_and_no_fact(seed):
    rng = Random(seed)
    for state, _, _ in random_game(seed):
        if state.phase in ("intensify", "arrange"):
            outcomes = []
            for _ in range(2):
                move = legal_moves(state)[0]
                outcomes.append(apply(state, type(move)(tuple(rng.sample(move.order, len(move.order))))))
            for seat in watchers(state):
                if state.phase == "intensify" or not (state.open_hands or seat == state.forecaster):
                    one, other = ((view(s, seat), visible(f, view(s, seat))) for s, f in outcomes)
                    assert one == other


@games(20)
def test_an_imagined_state_gives_the_view_it_came_from(seed):
    rng = Random(seed)
    for state, _, _ in random_game(seed):
        seen = view(state, rng.choice(watchers(state)))
        assert view(imagine(seen, rng), seen.seat) == seen


@games(60)
def test_what_a_view_claims_about_the_infection_deck_is_true(seed):
    rng = Random(seed)
    for state, _, _ in random_game(seed):
        seen, deck = view(state, rng.choice(watchers(state))), state.infection_deck
        assert sum(seen.layers) == bits(deck)
        assert deck.startswith(bytes(seen.known_top))
        for above in accumulate(seen.layers):
            depth = above.bit_count()
            if not any(start < depth < stop for start, stop in seen.mixed):
                assert bits(deck[:depth]) == above
