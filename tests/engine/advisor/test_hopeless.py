"""A game that can still be won is never called lost."""

import json
from functools import cache
from pathlib import Path
from random import Random

from engine import moves
from engine.advisor.hopeless import Shortage, why_hopeless
from engine.advisor.player.all_seats import choice
from engine.advisor.player.skill import QUICK
from engine.advisor.spending import lost_cure
from engine.deal import deal
from engine.legal import legal_moves
from engine.pieces import Role
from engine.record import replay
from engine.rules import apply
from engine.turn import automatic_move
from engine.view import view, with_hands_shown
from engine.world import BLUE, CITIES_OF, CITY_NAMES, COLOR_NAMES, NEIGHBORS, members
from tests.engine.conformance_cases import CASES
from tests.positions import c, player, position

BLUES, YELLOWS, BLACKS, REDS = ([CITY_NAMES[city] for city in members(cities)] for cities in CITIES_OF)
ONLY_BLUE = ["yellow", "black", "red"]


def why(*players, **start):
    return why_hopeless(view(position(*players, **start), None))


def test_a_color_is_lost_once_nobody_at_the_table_could_collect_enough():
    medic, gone = player("Medic"), BLUES[4:]
    assert why(medic, player("Researcher"), player_discard=gone) == Shortage("cards", BLUE)
    assert why(medic, player("Scientist"), player_discard=gone) is None
    assert why(medic, player("Researcher"), player_discard=gone[1:]) is None
    assert why(medic, player("Researcher"), player_discard=gone, cured=["blue"]) is None


def test_epidemics_and_an_odd_last_card_bring_no_cure():
    def with_deck(held, *draws):
        team = player("Medic"), player("Researcher", hand=BLUES[:held])
        return why(*team, draws=draws, deck_size=len(draws), cured=ONLY_BLUE)

    assert with_deck(3, *BLUES[3:5]) is None
    assert with_deck(3, *BLUES[3:5], "Epidemic") is None
    assert with_deck(2, *BLUES[2:5]) == Shortage("draws")
    assert with_deck(2, *BLUES[2:5], "Epidemic") is None


def test_each_card_that_must_change_hands_takes_an_action():
    def last_turn(held, city="Atlanta"):
        team = player("Medic", city, BLUES[:held]), player("Researcher", city, BLUES[held:5])
        return why(*team, deck_size=0, cured=ONLY_BLUE)

    assert (last_turn(2), last_turn(1)) == (None, Shortage("actions"))
    assert (last_turn(3, "Chicago"), last_turn(2, "Chicago")) == (None, Shortage("actions"))


def check_a_win(start, played):
    state = start
    for move in played:
        for seen in (view(state, None), view(state, state.active), with_hands_shown(state)):
            assert why_hopeless(seen) is None
        assert lost_cure(with_hands_shown(state), [move]) is None
        state, _ = apply(state, move)
    assert state.ending == "won"


def test_no_position_of_a_recorded_win_is_hopeless():
    files = (Path(__file__).parents[2] / "games" / "recorded").glob("*.json")
    records = [*(file.read_bytes() for file in files), *(json.dumps(x["record"]).encode() for x in CASES)]
    wins = [game for game in map(replay, records) if game.final.ending == "won"]
    assert len(wins) >= 5
    for game in wins:
        check_a_win(game.start, [move for move, _, _ in game.steps])


def computer_game(seed):
    rng = Random(seed)
    start = state = deal(rng.sample(list(Role), 2 + seed % 3), 4, rng, open_hands=seed % 2 == 0)
    played = []
    while not state.ending:
        for move in choice(state, QUICK) or [automatic_move(state, lambda pile: rng.sample(pile, len(pile)))]:
            state, _ = apply(state, move)
            played.append(move)
    return start, played, state.ending


def test_no_position_of_a_computers_win_is_hopeless():
    wins = [(start, played) for start, played, ending in map(computer_game, range(6)) if ending == "won"]
    assert len(wins) >= 3
    for start, played in wins:
        check_a_win(start, played)


def endgame(rng):
    """One or two turns from the end, near Atlanta, with nearly the cards for the last cure or two."""
    colors = rng.choice([[BLUES], [BLUES], [BLUES, YELLOWS]])
    cards = [card for color in colors for card in color[: rng.randint(4, 6)]]
    cards += rng.choice([[], [], [], ["Airlift"], ["Government Grant"]])
    roles = rng.sample(list(Role), rng.randint(2, 3))
    rng.shuffle(cards)
    deck = [cards.pop() if rng.random() < 0.7 else card for card in ("Epidemic", *REDS)[: rng.randint(0, 3)]]
    hands, collector = [[] for _ in roles], rng.randrange(2)
    for card in cards:
        hand = hands[collector if rng.random() < 0.6 else rng.randrange(len(roles))]
        hand += [card] * (len(hand) < 7)
    cities = ["Atlanta", "Atlanta", "Chicago", "Montreal"]
    state = position(
        *(player(role, rng.choice(cities), hand) for role, hand in zip(roles, hands, strict=True)),
        draws=rng.sample(deck, len(deck)),
        deck_size=len(deck),
        cured=list(COLOR_NAMES[len(colors) :]),
        open_hands=rng.random() < 0.7,
    )
    for _ in range(rng.randint(2, 4) if len(deck) > 1 else rng.randint(0, 2)):
        drives = [move for move in legal_moves(state) if isinstance(move, moves.Drive)]
        state, _ = apply(state, rng.choice([move for move in drives if CITY_NAMES[move.to] in cities]))
    return state


NEAR = {c("Atlanta"), *NEIGHBORS[c("Atlanta")], c("Montreal")}


def can_be_won(start):
    """By trying every move, in sight of the decks. Far cities are left out, since nothing is there."""

    @cache
    def wins(state):
        if state.ending:
            return state.ending == "won"
        near = (m for m in legal_moves(state) if getattr(m, "to", getattr(m, "city", c("Atlanta"))) in NEAR)
        return any(wins(apply(state, move)[0]) for move in near)

    return wins(start)


def test_no_search_wins_an_endgame_that_is_called_hopeless():
    rng, proofs, open_ends = Random(1), set(), 0
    for state in (endgame(rng) for _ in range(60)):
        if proof := why_hopeless(view(state, None)):
            assert not can_be_won(state), proof
            proofs.add(proof.of)
        elif len(state.player_deck) < 2:
            open_ends += can_be_won(state)
    assert proofs == {"cards", "draws", "actions"} and open_ends


def test_a_teammate_may_keep_the_eighth_card_that_they_are_given():
    team = player("Researcher", hand=[BLUES[1], "Lima"]), player("Medic", hand=REDS[:7])
    state = position(*team, player_discard=BLUES[5:])
    assert lost_cure(view(state, 0), [moves.Give(c(BLUES[1]), 1), moves.DirectFlight(0, c("Lima"))]) is None


def test_a_flight_can_cost_cures_that_are_each_still_within_reach():
    team = player("Medic", hand=BLUES[:4]), player("Researcher", hand=YELLOWS[:2])
    draws = [*BLUES[4:6], *YELLOWS[2:5]]
    seen = view(position(*team, draws=draws, deck_size=5, cured=["black", "red"]), 0)
    assert lost_cure(seen, [moves.DirectFlight(0, c(BLUES[1]))]) == ([c(BLUES[1])], Shortage("draws"))
