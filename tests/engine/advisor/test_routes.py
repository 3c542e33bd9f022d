from random import Random

import pytest
from msgspec.structs import replace

from engine.advisor.routes import Route, distance, reachable, routes
from engine.facts import Moved
from engine.legal import legal_actions
from engine.moves import CharterFlight, DirectFlight, Dispatch, Drive, OperationsFlight, ShuttleFlight, Travel
from engine.pieces import Role
from engine.rules import apply
from engine.view import view
from engine.world import CITIES, CITY_NAMES, DISTANCE
from tests.positions import c, player, position


def ways(state, city, pawn=0):
    return routes(view(state, 0), pawn, c(city))


def path(route):
    return [CITY_NAMES[move.to] for move in route.moves]


def test_the_free_way_comes_first_and_a_card_must_save_an_action():
    state = position(player("Scientist", hand=["Paris", "London", "Madrid", "Tokyo"]), player("Medic"))
    found = ways(state, "Paris")
    assert [(len(route.moves), route.cards) for route in found] == [
        (4, ()),
        (1, (c("Paris"),)),
        (2, (c("London"),)),
        (2, (c("Madrid"),)),
    ]


def test_a_drive_a_shuttle_and_a_charter_combine():
    state = position(
        player("Scientist", "Miami", ["Cairo"]), player("Medic"), stations=["Atlanta", "Baghdad", "Cairo"]
    )
    assert ways(state, "Osaka") == [
        Route(
            (Drive(0, c("Atlanta")), ShuttleFlight(0, c("Cairo")), CharterFlight(0, c("Osaka"))),
            (c("Cairo"),),
        )
    ]


def test_each_card_for_the_operations_flight_is_its_own_route():
    state = position(player("Operations Expert", hand=["Lima", "Delhi", "Airlift"]), player("Medic"))
    assert [route.moves for route in ways(state, "Delhi")] == [
        (DirectFlight(0, c("Delhi")),),
        (OperationsFlight(c("Delhi"), c("Lima")),),
    ]
    later = ways(replace(state, operations_flown=True), "Delhi")
    assert [type(route.moves[-1]) for route in later] == [DirectFlight, CharterFlight]


def test_the_dispatcher_sends_a_pawn_to_another_and_drives_it_on():
    state = position(player("Dispatcher", "Tokyo"), player("Medic", "Lagos"))
    assert ways(state, "Osaka", pawn=1) == [Route((Dispatch(1, c("Tokyo")), Drive(1, c("Osaka"))), ())]
    assert distance(view(state, 0), 1, c("Osaka")) == 2


def test_the_medic_may_choose_between_equal_routes_that_clear_different_cubes():
    def to_new_york(role, cubes):
        state = position(player(role, "Paris"), player("Researcher"), cubes=cubes, cured=["blue"])
        return [path(route)[0] for route in ways(state, "New York")]

    assert to_new_york("Medic", {"London": 1, "Madrid": 3}) == ["Madrid", "London"]
    assert to_new_york("Medic", {"Madrid": 1}) == ["Madrid"]
    assert to_new_york("Medic", {"Madrid": {"yellow": 2}, "London": 1}) == ["London"]
    assert len(to_new_york("Scientist", {"London": 1, "Madrid": 3})) == 1


def test_there_is_no_route_too_far_in_place_out_of_turn_or_after_the_actions():
    state = position(player("Scientist"), player("Medic"))
    assert ways(state, "Karachi") == ways(state, "Atlanta") == ways(state, "Chicago", pawn=1) == []
    assert ways(replace(state, actions_left=0), "Chicago") == []
    assert reachable(view(replace(state, phase="infect", step="infect"), 0), 0) == {}


def test_distance_ignores_cards_and_the_actions_left_but_takes_shuttles():
    state = replace(position(player("Scientist", hand=["Delhi"]), player("Medic", "Miami")), actions_left=0)
    assert tuple(distance(view(state, 0), 0, city) for city in CITIES) == DISTANCE[c("Atlanta")]
    linked = replace(state, stations=state.stations | 1 << c("Karachi"))
    assert [distance(view(linked, 0), pawn, c("Delhi")) for pawn in (0, 1)] == [2, 3]


def test_a_hidden_card_is_never_used():
    state = position(player("Scientist", hand=["Delhi"]), player("Medic"), open_hands=False)
    assert routes(view(state, 1), 0, c("Delhi")) == []
    assert all(not route.cards for route in reachable(view(state, None), 0).values())


def every_cost(state, pawn):
    """Each city's (actions, cards) by every sequence of legal moves, with no pruning."""
    costs, level = {}, {state}
    for actions in range(1, state.actions_left + 1):
        options = (
            (before, move) for before in level for move in legal_actions(before) if isinstance(move, Travel)
        )
        outcomes = (apply(*option) for option in options)
        level = {after for after, (moved, *_) in outcomes if isinstance(moved, Moved) and moved.pawn == pawn}
        for after in level:
            costs.setdefault(after.pawns[pawn], set()).add((actions, state.hands[0] & ~after.hands[0]))
    del costs[state.pawns[pawn]]
    return costs


@pytest.mark.parametrize("role", [Role.SCIENTIST, Role.OPERATIONS_EXPERT, Role.DISPATCHER])
@pytest.mark.parametrize("seed", range(2))
def test_routes_are_exactly_the_unbeaten_ones_among_all_legal_sequences(role, seed):
    rng = Random(seed)
    here, there, *hand = rng.sample(CITY_NAMES, 4)
    stations = [here if seed else hand[0], *rng.sample(sorted(set(CITY_NAMES) - {here, hand[0]}), 2)]
    state = position(player(role, here, [*hand, there]), player("Medic", there), stations=stations)
    seen, pawn = view(state, 0), int(role is Role.DISPATCHER)
    cheapest, costs = reachable(seen, pawn), every_cost(state, pawn)
    assert cheapest.keys() == costs.keys()
    for city, options in costs.items():
        best = [a for a in options if not any(b != a and b[0] <= a[0] and not b[1] & ~a[1] for b in options)]
        found = routes(seen, pawn, city)
        assert sorted((len(r.moves), sum(1 << card for card in r.cards)) for r in found) == sorted(best)
        assert found == sorted(found, key=lambda route: (len(route.cards), len(route.moves)))
        assert cheapest[city] == found[0]
        after = state
        for move in found[-1].moves:
            after, _ = apply(after, move)
        assert after.pawns[pawn] == city
