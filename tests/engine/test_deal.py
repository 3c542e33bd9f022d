from random import Random

import pytest

from engine.deal import deal, largest_city, tied_for_start
from engine.pieces import EPIDEMIC, Role
from engine.view import view
from engine.world import ALL_CITIES, COLOR_OF, POPULATION, bits, members
from tests.positions import c

ROLES = list(Role)


def hand(*names):
    return bits(map(c, names))


def test_everyone_starts_at_the_one_station_with_nine_cities_infected():
    state = deal(ROLES[:3], 4, Random(1))
    assert state.pawns == (c("Atlanta"),) * 3
    assert members(state.stations) == [c("Atlanta")]
    counts = [state.count(city, COLOR_OF[city]) for city in state.infection_discard]
    assert counts == [3, 3, 3, 2, 2, 2, 1, 1, 1]
    assert sum(state.cubes) == 18


def test_the_quarantine_specialist_does_not_stop_the_first_cubes():
    states = [deal([Role.QUARANTINE_SPECIALIST, Role.MEDIC], 4, Random(seed)) for seed in range(30)]
    assert any(c("Atlanta") in state.infection_discard for state in states)
    assert all(sum(state.cubes) == 18 for state in states)


@pytest.mark.parametrize(("players", "cards"), [(2, 4), (3, 3), (4, 2)])
@pytest.mark.parametrize("epidemics", [4, 5, 6])
def test_each_pile_hides_one_epidemic_and_the_small_piles_lie_lowest(players, cards, epidemics):
    state = deal(ROLES[:players], epidemics, Random(players))
    assert [held.bit_count() for held in state.hands] == [cards] * players
    sizes, hidden = zip(*view(state, None).piles, strict=True)
    assert hidden == (1,) * epidemics
    assert sum(sizes) == 53 - players * cards + epidemics
    assert list(sizes) == sorted(sizes, reverse=True)
    assert sizes[0] - sizes[-1] <= 1


def test_the_first_epidemic_can_lie_anywhere_in_its_pile():
    places = {deal(ROLES[:2], 5, Random(seed)).player_deck.index(EPIDEMIC) for seed in range(100)}
    assert places == set(range(10))


def test_the_most_populous_city_starts_and_is_the_only_card_announced():
    for seed in range(100):
        state = deal(ROLES[:4], 5, Random(seed), open_hands=False)
        (city,) = members(state.told)
        assert POPULATION[city] == max(POPULATION[card] for card in members(sum(state.hands) & ALL_CITIES))
        assert view(state, None).hands[state.active] == 1 << city


def test_a_hand_of_events_has_no_city():
    assert largest_city(hand("Airlift", "Forecast")) is None


def test_only_chicago_and_lima_tie():
    assert len(set(POPULATION)) == 47
    assert tied_for_start([hand("Lima"), hand("Airlift"), hand("Chicago", "Essen")], 0) == 2
    assert tied_for_start([hand("Lima", "Chicago"), hand("Essen")], 0) is None
    assert tied_for_start([hand("Lima", "Tokyo"), hand("Chicago")], 0) is None


def test_the_earlier_seat_wins_a_tie():
    states = (deal(ROLES[:2], 4, Random(seed)) for seed in range(100_000))
    tie = {c("Chicago"), c("Lima")}
    state = next(state for state in states if set(map(largest_city, state.hands)) == tie)
    assert (state.active, tied_for_start(state.hands, state.active)) == (0, 1)
