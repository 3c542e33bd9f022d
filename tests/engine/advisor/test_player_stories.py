"""Positions in which any good player sees the same thing."""

from msgspec.structs import replace

from engine import moves
from engine.advisor.player import Reason, advise, agrees
from engine.advisor.player.reasons import plain_reason
from engine.pieces import ONE_QUIET_NIGHT, Role
from engine.rules import apply
from engine.view import view
from engine.world import BLACK, BLUE, NEIGHBORHOOD, bits
from tests.positions import c, player, position
from tools.training.selfplay import dealt, self_play

BLUES = ["Chicago", "Essen", "London", "Madrid", "Milan"]
LAST_CURE = {"cured": ["yellow", "black", "red"]}
LAST_TURN = LAST_CURE | {"deck_size": 0}
CHAIN = {"Baghdad": 3, "Cairo": 3, "Istanbul": 3}


def choice(state, seat=0, **options):
    return advise(view(state, seat), **options)[0]


def played(state, steps):
    for move in steps:
        state = apply(state, move)[0]
    return state


def wins_with(state, kind):
    """The advice wins this turn, and makes a move of this kind on the way."""
    steps = choice(state).moves
    return played(state, steps).ending == "won" and any(isinstance(move, kind) for move in steps)


def after_epidemic(*players, **start):
    """An Epidemic in Lima is about to bring back the chain's three cards from the discard pile."""
    fields = {"cubes": CHAIN, "infection_discard": list(CHAIN), "outbreaks": 5} | start
    return played(position(*players, draws=["Epidemic"], bottom=["Lima"], **fields), [moves.Draw()])


def intensified(state):
    return played(state, [moves.Intensify(tuple(state.infection_discard))])


def test_the_scientist_cures_with_four_cards():
    assert wins_with(
        position(player("Scientist", "Miami", BLUES[:4]), player("Medic"), **LAST_TURN), moves.Cure
    )


def test_a_card_is_taken_from_the_researcher_in_any_city():
    state = position(
        player("Medic", "Miami", BLUES[:4]), player("Researcher", "Miami", BLUES[4:]), **LAST_TURN
    )
    assert wins_with(state, moves.Take)


def test_the_researcher_brings_the_card_that_wins_next_turn():
    state = position(
        player("Researcher", "Bogotá", BLUES[4:]), player("Medic", hand=BLUES[:4]), deck_size=2, **LAST_CURE
    )
    advice = choice(state)
    assert moves.Give(c("Milan"), 1) in advice.moves
    assert set(advice.reasons) == {Reason("collect", BLUE, role=Role.MEDIC), Reason("win", turns=1)}


def test_a_player_goes_ahead_to_the_city_where_a_teammate_can_take_its_card():
    state = position(
        player("Medic", "Tokyo", ["Chicago"]),
        player("Quarantine Specialist", hand=[*BLUES[1:]]),
        deck_size=2,
        **LAST_CURE,
    )
    assert played(state, choice(state).moves).pawns[0] == c("Chicago")


def test_a_hand_over_is_prepared_three_turns_before_the_curers_last_turn():
    state = position(
        player("Medic", "Lima", ["Milan"]),
        player("Scientist", "Tokyo"),
        player("Contingency Planner", "Sydney"),
        player("Quarantine Specialist", "Paris", BLUES[:4]),
        draws=["Bogotá", "Lagos", "Delhi", "Osaka", "Seoul", "Cairo"],
        deck_size=6,
        stations=["Lima", "Paris"],
        **LAST_CURE,
    )
    *_, (_, end) = self_play(state)
    assert end.ending == "won"


def test_it_finds_the_win_that_takes_every_action():
    state = position(
        player("Medic", "Tokyo", [*BLUES[:4], "Tokyo"]),
        player("Scientist", "Milan", ["Milan"]),
        stations=["Paris"],
        **LAST_TURN,
    )
    assert played(state, advise(view(state, 0))[0].moves).ending == "won"


def test_a_turn_borrows_the_event_of_a_computer_but_not_of_a_person():
    state = position(
        player("Medic", "Santiago", BLUES),
        player("Scientist", "Sydney", ["Airlift"]),
        stations=["Delhi"],
        **LAST_TURN,
    )
    state = replace(state, actions_left=1)
    borrowing = advise(view(state, 0), computers=frozenset({0, 1}))[0].moves
    assert played(state, borrowing).ending == "won"
    assert not any(isinstance(move, moves.Airlift) for move in advise(view(state, 0))[0].moves)


def test_a_later_turn_counts_on_the_event_of_a_computer_but_not_of_a_person():
    state = position(
        player("Scientist", "Tokyo"),
        player("Medic", "Santiago", BLUES),
        player("Researcher", "Sydney", ["Airlift"]),
        stations=["Delhi"],
        **LAST_CURE,
    )
    # The Airlift may not be played on the Medic now, so only the Medic's own turn can use it.
    asked = {"refused": frozenset({1})}
    assert Reason("win", turns=1) in choice(state, computers=frozenset({0, 2}), **asked).reasons
    assert Reason("win", turns=1) not in choice(state, computers=frozenset({0}), **asked).reasons


def test_the_operations_expert_builds_without_a_card():
    state = position(player("Operations Expert", "Santiago", BLUES), player("Medic"), **LAST_TURN)
    assert wins_with(state, moves.Build)


def test_the_operations_expert_flies_from_a_station_to_a_teammate():
    expert = player("Operations Expert", hand=[*BLUES[:4], "Lima"])
    state = position(expert, player("Researcher", "Chennai", BLUES[4:]), **LAST_TURN)
    assert wins_with(state, moves.OperationsFlight)


def far_researcher():
    return position(
        player("Dispatcher", hand=BLUES[:4]), player("Researcher", "Chennai", BLUES[4:]), **LAST_TURN
    )


def test_the_dispatcher_fetches_the_researcher():
    assert wins_with(far_researcher(), moves.Dispatch)


def test_the_contingency_planner_retrieves_an_airlift_to_reach_a_station():
    planner = player("Contingency Planner", "Chennai", BLUES)
    state = position(planner, player("Medic"), player_discard=["Airlift"], **LAST_TURN)
    assert wins_with(replace(state, actions_left=2), moves.Retrieve)


def test_the_medic_breaks_up_a_chain():
    state = position(
        player("Medic", "Cairo"), player("Scientist"), cubes=CHAIN, infection_discard=list(CHAIN)
    )
    advice = choice(state)
    after = played(state, advice.moves)
    cleared = [c(city) for city in CHAIN if not after.count(c(city), BLACK)]
    assert len(cleared) == 2
    assert set(advice.reasons) == {Reason("prevent outbreak", card=city) for city in cleared}


def test_the_quarantine_specialist_shields_a_chain_whose_cards_come_next():
    state = intensified(after_epidemic(player("Quarantine Specialist", "Chicago"), player("Scientist")))
    state = replace(state, phase="actions", step="actions", actions_left=4)
    advice = choice(state)
    chain = bits(map(c, CHAIN))
    assert NEIGHBORHOOD[played(state, advice.moves).pawns[0]] & chain == chain
    assert advice.reasons[0].aim == "guard"


def test_an_airlift_reaches_a_station():
    state = position(player("Medic", "Chennai", [*BLUES, "Airlift"]), player("Scientist"), **LAST_TURN)
    assert wins_with(replace(state, actions_left=1), moves.Airlift)


def test_a_government_grant_brings_the_station():
    state = position(
        player("Medic", "Chennai", [*BLUES, "Government Grant"]), player("Scientist"), **LAST_TURN
    )
    assert wins_with(replace(state, actions_left=1), moves.GovernmentGrant)


def test_a_teammate_is_airlifted_in_the_last_window_before_its_winning_turn():
    seats = player("Scientist", hand=["Airlift"]), player("Medic", "Chennai", BLUES)
    state = position(*seats, draws=["Lima", "Lagos"], deck_size=2, **LAST_CURE)
    state = played(state, [moves.Draw()])
    assert choice(state).moves == ()
    state = played(state, [moves.Infect()])
    advice = choice(state)
    assert advice.reasons == (Reason("help", role=Role.MEDIC),)
    state = played(state, [*advice.moves, moves.Infect()])
    assert played(state, choice(state, 1).moves).ending == "won"


def test_spare_actions_treat_the_cubes_on_the_way_however_calm_the_board():
    seats = player("Medic"), player("Scientist"), player("Dispatcher", "Montreal", ["Atlanta", "Chicago"])
    state = position(*seats, cubes={"Atlanta": 1, "Chicago": 1}, infection_discard=["Atlanta", "Chicago"])
    for advice in advise(view(state, 0), 3):
        after = played(state, advice.moves)
        assert not (after.actions_left and after.count(c("Atlanta"), BLUE))


def test_one_quiet_night_skips_a_deadly_infect_step():
    state = intensified(after_epidemic(player("Scientist"), player("Medic", "Cairo", ["One Quiet Night"])))
    advice = choice(state, 1)
    assert advice.moves == (moves.OneQuietNight(1),)
    assert advice.reasons[0] in [Reason("spare", card=c(city)) for city in CHAIN]


def test_one_quiet_night_is_kept_for_the_epidemics_to_come():
    for number in range(6):
        state = dealt(number, 5, "tests")
        state = replace(state, hands=(1 << ONE_QUIET_NIGHT, *[0] * (len(state.roles) - 1)))
        assert choice(replace(state, phase="infect", step="infect", actions_left=0)).moves == ()


def test_resilient_population_removes_the_card_that_would_set_off_a_chain():
    holder = player("Medic", hand=["Resilient Population"])
    advice = choice(after_epidemic(player("Scientist"), holder, infection_discard=["Cairo", "Paris"]), 1)
    assert advice.moves == (moves.ResilientPopulation(1, c("Cairo")),)
    assert advice.reasons == (Reason("remove", card=c("Cairo")),)


def test_a_forecast_puts_off_the_card_that_would_set_off_a_chain():
    holder = player("Medic", "Cairo", ["Forecast"])
    state = intensified(after_epidemic(player("Scientist"), holder, infection_discard=["Cairo", "Paris"]))
    assert choice(state, 1).moves == (moves.Forecast(1),)
    state = played(state, [moves.Forecast(1)])
    (arrange,) = choice(state, 1).moves
    assert c("Cairo") not in arrange.order[: state.rate]


def test_a_discard_spares_the_cards_for_a_cure():
    state = position(
        player("Medic", hand=[*BLUES[:4], "Lima", "Tokyo"]), player("Dispatcher"), draws=["Cairo", "Paris"]
    )
    advice = choice(played(state, [moves.Draw()]))
    assert advice.moves in [(moves.Discard(0, c(card)),) for card in ("Lima", "Tokyo", "Cairo")]
    assert advice.reasons == (Reason("keep", BLUE),)


def test_a_turn_stops_at_the_move_that_overflows_a_hand():
    full = player("Medic", hand=[*BLUES[:4], "Lima", "Tokyo", "Cairo"])
    state = position(full, player("Researcher", hand=BLUES[4:]), **LAST_TURN)
    assert choice(state).moves == (moves.Take(c("Milan"), 1),)


def test_after_a_refusal_it_plans_around_that_seat():
    state = position(
        player("Medic", "Miami", BLUES[:4]),
        player("Researcher", "Miami", ["Milan"]),
        player("Scientist", "Atlanta", ["Atlanta"]),
        **LAST_TURN,
    )
    for refuser, giver in ((1, 2), (2, 1)):
        steps = choice(state, refused=frozenset({refuser})).moves
        assert played(state, steps).ending == "won"
        assert [move.other for move in steps if isinstance(move, moves.Take)] == [giver]


def test_a_refused_dispatcher_leaves_the_other_pawn_and_hand_alone():
    state = far_researcher()
    for advice in advise(view(state, 0), 3, refused=frozenset({1})):
        after = played(state, advice.moves)
        assert (after.pawns[1], after.hands[1]) == (state.pawns[1], state.hands[1])


def test_it_agrees_to_anything_but_the_waste_of_its_cure():
    state = position(player("Medic", hand=["Paris"]), player("Researcher", hand=[*BLUES, "Lima"]))
    seen = view(state, 1)
    assert agrees(seen, [])
    assert agrees(seen, [moves.Take(c("Lima"), 1)])
    assert not agrees(seen, [moves.Take(c("Milan"), 1)])
    assert agrees(seen, [moves.Take(c(card), 1) for card in BLUES[:4]])


def test_a_turn_that_treats_and_comes_back_is_not_called_staying():
    state = position(player("Medic"), player("Scientist"), cubes={"Chicago": 2})
    steps = [moves.Drive(0, c("Chicago")), moves.Treat(BLUE), moves.Drive(0, c("Atlanta"))]
    assert plain_reason(view(state, 0), steps, played(state, steps)) == Reason("treat", card=c("Chicago"))


def test_reasons_keep_a_private_forecast_secret():
    def aims(open_hands):
        state = position(
            player("Medic", "Cairo", ["Forecast"]),
            player("Scientist"),
            cubes=CHAIN,
            infections=list(CHAIN),
            open_hands=open_hands,
        )
        state = played(state, [moves.Forecast(0), moves.Arrange(tuple(state.infection_deck[:6]))])
        return {reason.aim for reason in choice(state).reasons}

    assert aims(open_hands=True) == {"prevent outbreak"}
    assert aims(open_hands=False) == {"stand"}
