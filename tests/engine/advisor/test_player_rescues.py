"""Wins and rescues with any role, with lent Events, through Epidemics, and by Events still to be drawn."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest
from msgspec.structs import replace

from engine import moves
from engine.advisor.decks import epidemic_chances
from engine.advisor.player import advise
from engine.advisor.player.all_seats import choice
from engine.advisor.player.core.encoding import nodes_of
from engine.advisor.player.core.records import NOWHERE
from engine.advisor.player.evaluator import HOPELESS, LOST, LUCKY, Evaluator
from engine.advisor.player.search import TurnSearch
from engine.advisor.review import review_turn
from engine.advisor.review.turns import turns_of
from engine.legal import legal_events
from engine.pieces import (
    AIRLIFT,
    ALL_EVENTS,
    EPIDEMIC,
    FORECAST,
    FREE_TRAVEL,
    GOVERNMENT_GRANT,
    MEDIC,
    QUARANTINE_SPECIALIST,
)
from engine.rules import apply, apply_all
from engine.state import Knowledge
from engine.view import view
from engine.world import ALL_CITIES, bits, members
from tests.engine.advisor.test_player_foresight import BLIND
from tests.engine.advisor.tight import ends_of_turn, options
from tests.positions import c, player, position
from tools.tight_turns import tight_turn

GUARDS = MEDIC, QUARANTINE_SPECIALIST


def on_top(deck, cards):
    rest = bytearray(deck)
    for card in cards:
        rest.remove(card)
    return bytes(cards) + rest


def falls(state):
    """After the game's next step, for each card that the table cannot rule out."""
    seen, deck = view(state, None), state.infection_deck
    bottoms = [
        replace(state, infection_deck=on_top(deck, [city])[1:] + bytes([city]))
        for city in members(seen.layers[-1])
    ]
    if state.step == "actions":
        useful = [*members(seen.unseen & ALL_EVENTS), *members(seen.unseen & ALL_CITIES)[:2]]
        for count in epidemic_chances(seen):
            for cards in combinations(useful, 2 - count):
                stacked = on_top(state.player_deck, [*[EPIDEMIC] * count, *cards])
                for each in bottoms if count else [state]:
                    yield apply(replace(each, player_deck=stacked), moves.Draw())[0]
    elif state.step == "epidemic":
        yield from (apply(each, moves.Epidemic())[0] for each in bottoms)
    elif state.step == "intensify":
        yield apply(state, moves.Intensify(tuple(state.infection_discard)))[0]
    else:
        for city in members(seen.layers[0]):
            yield apply(replace(state, infection_deck=on_top(deck, [city])), moves.Infect())[0]


def forecasts(state):
    """The state with each set of six cards that a Forecast may find."""
    sure = []
    for layer in map(members, view(state, None).layers):
        if len(sure) + len(layer) >= 6:
            for cards in combinations(layer, 6 - len(sure)):
                yield replace(state, infection_deck=on_top(state.infection_deck, [*sure, *cards]))
            return
        sure += layer


def is_over(state):
    return state.ending or state.active


@cache
def may_live(state):
    """Whether some order of the cards and some use of the Events reach the next turn, without any action."""
    if is_over(state):
        return not state.ending
    if state.phase == "discard":
        return may_live(apply(state, moves.Discard(0, members(state.hands[0])[0]))[0])
    if state.phase == "arrange":
        top = state.infection_deck[:6]
        firsts = permutations(top, state.rate - state.infected)
        return any(may_live(apply(state, moves.Arrange(tuple(on_top(top, first))))[0]) for first in firsts)
    for move in (move for seat in state.seats for move in legal_events(state, seat)):
        if isinstance(move, moves.Forecast):
            starts = forecasts(state) if state.step == "infect" else []
        elif isinstance(move, moves.Airlift):
            starts = [state] * (state.roles[move.pawn] in GUARDS)
        else:
            starts = [state] * (not isinstance(move, moves.GovernmentGrant))
        if any(may_live(apply(start, move)[0]) for start in starts):
            return True
    return any(map(may_live, falls(state)))


def computers_may_live(state):
    """Whether some order of the cards lets the computers' own choices win or reach the next turn."""
    if is_over(state):
        return state.ending in (None, "won")
    if steps := choice(state, BLIND):
        starts = forecasts(state) if isinstance(steps[-1], moves.Forecast) else [state]
        return any(computers_may_live(apply_all(start, steps)) for start in starts)
    return any(map(computers_may_live, falls(state)))


def verdicts(start, states):
    odds = Evaluator(view(start, 0), BLIND).odds(states)
    return ["alive" if each > HOPELESS else {LUCKY: "lucky", LOST: "lost"}[each] for each in odds]


def without_unseen_events(state):
    cities = state.player_discard & ALL_CITIES
    swaps = dict(zip(members(bits(state.player_deck) & ALL_EVENTS), members(cities), strict=False))
    return replace(state, player_deck=bytes(swaps.get(card, card) for card in state.player_deck))


def test_a_loss_is_called_certain_only_if_the_engine_finds_no_way_to_live():
    outcomes = Counter()
    for seed in range(150):
        state = tight_turn(seed, 0)
        if not state.player_discard & bits([AIRLIFT, FORECAST]):
            continue  # Together they have too many uses for brute force.
        (verdict,) = verdicts(state, [state])
        assert may_live(state) == (verdict != "lost"), seed
        assert may_live(without_unseen_events(state)) == (verdict == "alive"), seed
        outcomes[verdict] += 1
    assert len(outcomes) == 3


def test_the_computers_may_live_wherever_brute_force_finds_a_turn_that_may():
    outcomes = Counter()
    for seed in range(300):
        state = tight_turn(seed, 2)
        travel = (
            sum(state.events_in(seat, state.hands[seat]) for seat in state.seats) & FREE_TRAVEL
        ).bit_count()
        if verdicts(state, [state]) != ["alive"] and travel < 2:
            state = replace(state, actions_left=2 - travel)
            found = set(verdicts(state, list(ends_of_turn(state))))
            best = next(verdict for verdict in ("alive", "lucky", "lost") if verdict in found)
            if best != "lost":
                assert computers_may_live(state if best == "lucky" else without_unseen_events(state)), seed
            outcomes[best] += 1
    assert min(outcomes[each] for each in ("alive", "lucky", "lost")) >= 5


def random_turn(state, rng):
    """Kinds of move are equally likely, so that cures, shares and Events are common."""
    while not state.ending and (state.actions_left or state.phase == "discard"):
        choices = options(state)
        kind = rng.choice(sorted({type(move).__name__ for move in choices}))
        choices = [move for move in choices if type(move).__name__ == kind]
        full = [
            move for move in choices if any(state.count(getattr(move, "to", 0), color) for color in range(4))
        ]
        state = apply(state, rng.choice(full or choices))[0]
    return state


@pytest.mark.parametrize("last_cure", [False, True])
def test_the_thorough_search_reaches_whatever_a_turn_of_four_actions_has_reached(last_cure):
    for seed in range(1500):
        start = tight_turn(seed // 3, 4, last_cure)
        end = random_turn(start, Random(seed))
        aim = nodes_of([end])[0]["position"]
        kept = sum(end.events_in(seat, end.hands[seat]) for seat in end.seats) & ~(1 << GOVERNMENT_GRANT)
        posts = [city if role in GUARDS else NOWHERE for city, role in zip(end.pawns, end.roles, strict=True)]
        aim["pawns"], aim["hands"], aim["stored"] = [*posts, NOWHERE, NOWHERE][:4], [kept, 0, 0, 0], 0
        search = TurnSearch(Evaluator(view(start, 0), BLIND), start, frozenset(start.seats))
        assert search.thorough()._reach(aim) is not None, seed


def known(state, *layers):
    """The table knows that these sets of cities top the Infection deck."""
    tops = [bits(map(c, layer)) for layer in layers]
    return replace(state, knowledge=(Knowledge((*tops, bits(state.infection_deck) & ~sum(tops))),) * 3)


def doomed(*seats, cities=("Lima", "Tokyo", "Cairo", "Sydney", "Moscow", "Lagos"), **start):
    """The next six Infection cards each bring the eighth outbreak, and their cities are far apart."""
    return known(
        position(*seats, cubes=dict.fromkeys(cities, 3), infections=cities, outbreaks=7, **start), cities
    )


@pytest.mark.parametrize("stored", ["Forecast", "Resilient Population", "One Quiet Night"])
def test_the_planner_spends_a_stored_event_to_retrieve_the_one_that_wins(stored):
    cards = ["Paris", "Essen", "Milan", "Madrid", "London"]
    state = position(
        player("Contingency Planner", "Santiago", cards, stored),
        player("Medic"),
        cured=["yellow", "black", "red"],
        player_discard=["Government Grant"],
        infection_discard=["Lima"],
    )
    state = replace(state, actions_left=2)
    while steps := not state.ending and choice(state, BLIND):
        state = apply_all(state, steps)
    assert state.ending == "won"


def test_the_planner_spends_a_useless_forecast_to_retrieve_one_quiet_night():
    seats = player("Contingency Planner", stored="Forecast"), player("Medic")
    state = replace(doomed(*seats, player_discard=["One Quiet Night"]), actions_left=1)
    assert verdicts(state, [state]) == ["lost"]
    assert computers_may_live(state)


def test_it_treats_the_city_that_lets_a_drawn_forecast_save_the_game():
    """Two of the top six cards must be harmless, and only Lagos is. The cubes at hand are a distraction."""
    full = "Tokyo", "Cairo", "Sydney", "Moscow", "Lima"
    state = position(
        player("Scientist", "Miami"),
        player("Researcher"),
        cubes=dict.fromkeys([*full, "Miami"], 3),
        infections=[*full, "Lagos"],
        outbreaks=7,
        draws=["Forecast"],
    )
    state = replace(known(state, full[:4], ["Lima", "Lagos"]), actions_left=3)
    after = apply_all(state, advise(view(state, 0), skill=BLIND)[0].moves)
    assert verdicts(state, [state, after]) == ["lost", "lucky"]


def test_the_review_calls_no_loss_certain_that_a_drawn_event_could_avoid():
    state = doomed(player("Scientist"), player("Researcher"), draws=["Paris", "Essen", "One Quiet Night"])
    (turn,) = map(review_turn, turns_of(state, [moves.Draw(), moves.Infect()]))
    assert 0 < turn.after < 0.01


@pytest.mark.parametrize(("hidden", "verdict"), [([], "lost"), (["Paris"], "lucky")])
def test_a_hidden_hand_may_hold_the_event(hidden, verdict):
    seats = player("Scientist"), player("Researcher", hand=hidden)
    state = doomed(*seats, draws=["Essen", "One Quiet Night"], open_hands=False)
    state = replace(state, phase="infect", step="infect", actions_left=0)
    assert verdicts(state, [replace(state, hands=(0, 0))]) == [verdict]


def test_no_airlift_for_the_next_player_takes_the_guard_from_the_last_card():
    cards = ["Paris", "Essen", "Milan", "Madrid", "London"]
    seats = player("Scientist", hand=["Airlift"]), player("Quarantine Specialist", "Santiago", cards)
    state = position(
        *seats,
        cubes={"Lima": 3},
        infections=["Lima"],
        outbreaks=7,
        stations=["Karachi"],
        cured=["black", "red"],
    )
    state = replace(known(state, ["Lima"]), phase="infect", step="infect", actions_left=0, infected=1)
    for advice in advise(view(state, 0), 5, computers=frozenset({0})):
        assert not apply_all(state, [*advice.moves, moves.Infect()]).ending
