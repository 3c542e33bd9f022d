"""Corners of the rules that the conformance cases leave out."""

import pytest

from engine import facts, moves
from engine.legal import legal_moves
from engine.moves import Draw, Infect
from engine.refusal import IllegalMove
from engine.rules import apply
from engine.view import view, visible
from engine.world import BLACK, BLUE, CITY_NAMES, RED, ROUTES, YELLOW, members
from tests.positions import c, player, position

BLUES = ["Essen", "London", "Madrid", "Milan", "Paris"]
SEVEN = [*BLUES, "Tokyo", "Osaka"]
SIX_STATIONS = ["Atlanta", *BLUES]
OTHER = player("Scientist", "Sydney")


def play(state, *steps):
    for move in steps:
        state, _ = apply(state, move)
    return state


def refusal(state, move):
    assert move not in legal_moves(state)
    with pytest.raises(IllegalMove) as error:
        apply(state, move)
    return str(error.value)


def intensified(state):
    return play(state, moves.Intensify(tuple(state.infection_discard)))


def cure(names):
    return moves.Cure(tuple(map(c, names)))


def test_the_map_has_48_cities_and_93_connections():
    assert (len(CITY_NAMES), len(ROUTES), len(set(map(frozenset, ROUTES)))) == (48, 93, 93)


def test_treating_the_last_cube_of_a_cured_color_eradicates_it():
    state = position(cubes={"Atlanta": 2}, cured=["blue"], infections=["Paris"])
    state, happened = apply(state, moves.Treat(BLUE))
    assert facts.Eradicated(BLUE) in happened
    assert play(state, Draw(), Infect()).count(c("Paris"), BLUE) == 0


def test_the_medic_treats_all_of_one_color_and_none_of_another():
    state = position(player("Medic"), OTHER, cubes={"Atlanta": {"blue": 3, "yellow": 2}})
    state = play(state, moves.Treat(BLUE))
    assert (state.count(c("Atlanta"), BLUE), state.count(c("Atlanta"), YELLOW)) == (0, 2)


@pytest.mark.parametrize(
    "move", [moves.Drive(1, c("Miami")), moves.Dispatch(1, c("Miami")), moves.Airlift(0, 1, c("Miami"))]
)
def test_the_medic_clears_cured_colors_however_he_came(move):
    players = player("Dispatcher", "Miami", ["Airlift"]), player("Medic")
    cubes = {"Miami": {"blue": 1, "yellow": 3, "red": 2}}
    state = play(position(*players, cubes=cubes, cured=["blue", "yellow"]), move)
    assert [state.count(c("Miami"), color) for color in (BLUE, YELLOW, RED)] == [0, 0, 2]
    assert state.is_eradicated(YELLOW)


def test_the_medic_keeps_a_cured_color_out_of_an_outbreak_and_an_epidemic():
    state = position(
        player("Medic", "Lima"),
        OTHER,
        cured=["yellow"],
        cubes={"Santiago": 3},
        draws=["Epidemic"],
        bottom=["Lima"],
        infections=["Santiago"],
    )
    state = play(intensified(play(state, Draw())), Infect(), Infect())
    assert (state.count(c("Lima"), YELLOW), state.outbreaks) == (0, 1)


def test_a_quarantined_epidemic_still_increases_and_intensifies():
    players = player("Quarantine Specialist"), OTHER
    state = play(position(*players, cubes={"Miami": 2}, draws=["Epidemic"], bottom=["Miami"]), Draw())
    assert (state.count(c("Miami"), YELLOW), state.outbreaks, state.epidemics) == (2, 0, 1)
    assert intensified(state).infection_deck[0] == c("Miami")


def test_the_scientist_cures_with_exactly_four():
    state = position(player("Scientist", hand=BLUES), player("Medic"))
    assert "exactly 4" in refusal(state, cure(BLUES))
    assert "different" in refusal(state, cure(["Paris"] * 4))
    assert members(play(state, cure(BLUES[:4])).hands[0]) == [c("Paris")]


def test_a_cure_takes_one_color_from_one_hand():
    state = position(
        player("Medic", hand=[*BLUES[:4], "Tokyo", "Airlift"]), player("Researcher", hand=["Paris"])
    )
    assert "one color" in refusal(state, cure([*BLUES[:4], "Tokyo"]))
    assert "one color" in refusal(state, cure([*BLUES[:4], "Airlift"]))
    assert "does not hold Paris" in refusal(state, cure(BLUES))


def test_the_researcher_gives_any_city_but_no_event():
    state = position(player("Researcher", hand=["Lima", "Airlift"]), player("Medic"))
    assert members(play(state, moves.Give(c("Lima"), 1)).hands[1]) == [c("Lima")]
    assert "Only City cards" in refusal(state, moves.Give(c("Airlift"), 1))


def test_taking_an_eighth_card_with_the_last_action_holds_up_the_draw():
    state = position(player("Medic", hand=SEVEN), player("Scientist", hand=["Atlanta"]), cubes={"Miami": 1})
    there_and_back = moves.Drive(0, c("Miami")), moves.Treat(YELLOW), moves.Drive(0, c("Atlanta"))
    state = play(state, *there_and_back, moves.Take(c("Atlanta"), 1))
    assert "seven" in refusal(state, Draw())
    assert legal_moves(play(state, moves.Discard(0, c("Atlanta")))) == [Draw()]


def test_a_teammate_or_a_stored_event_does_not_settle_the_hand_limit():
    players = player("Contingency Planner", hand=SEVEN, stored="Airlift"), player("Medic", hand=["Forecast"])
    state = play(position(*players), Draw(), moves.Airlift(0, 1, c("Lima")), moves.Forecast(1))
    assert "Forecast first" in refusal(state, moves.Discard(0, c("Paris")))
    state = play(state, *legal_moves(state))
    assert state.phase == "discard"
    assert members(state.player_discard) == [c("Forecast")]


def test_playing_the_eighth_card_inside_an_epidemic_avoids_the_discard():
    state = position(player("Medic", hand=SEVEN), OTHER, draws=["Epidemic", "One Quiet Night"])
    state = play(state, Draw())
    assert intensified(state).phase == "discard"
    assert intensified(play(state, moves.OneQuietNight(0))).phase == "infect"


def test_the_dispatcher_sends_a_pawn_only_to_another_pawn():
    state = position(player("Dispatcher"), OTHER)
    assert play(state, moves.Dispatch(0, c("Sydney"))).pawns == (c("Sydney"),) * 2
    assert "no pawn in Lima" in refusal(state, moves.Dispatch(1, c("Lima")))
    assert "already in" in refusal(state, moves.Dispatch(1, c("Sydney")))


def test_the_operations_expert_keeps_the_card_and_flies_again_next_turn():
    state = position(player("Operations Expert", hand=["Lima", "Paris"]), OTHER)
    state = play(state, moves.OperationsFlight(c("Lima"), c("Paris")), moves.Build())
    assert members(state.hands[0]) == [c("Lima")]
    flight = moves.OperationsFlight(c("Cairo"), c("Lima"))
    assert "once a turn" in refusal(state, flight)
    assert play(state, *[Draw(), Infect(), Infect()] * 2, flight).pawns[0] == c("Cairo")


def test_a_grant_with_six_stations_must_move_one_that_stands():
    state = position(player("Medic", hand=["Government Grant"]), OTHER, stations=SIX_STATIONS)
    assert "Choose one" in refusal(state, moves.GovernmentGrant(0, c("Lima")))
    assert "no station to move" in refusal(state, moves.GovernmentGrant(0, c("Lima"), c("Cairo")))
    assert "already has" in refusal(state, moves.GovernmentGrant(0, c("Paris"), c("Paris")))
    assert not play(state, moves.GovernmentGrant(0, c("Lima"), c("Paris"))).has_station(c("Paris"))


def test_a_second_quiet_night_waits_for_the_first_to_take_effect():
    state = position(player("Contingency Planner", hand=["One Quiet Night"]), OTHER)
    state = play(state, moves.OneQuietNight(0), moves.Retrieve(c("One Quiet Night")))
    assert "still waiting" in refusal(state, moves.OneQuietNight(0))
    state = play(state, Draw(), Infect(), moves.OneQuietNight(0), Draw(), Infect())
    assert (state.active, state.infection_discard, state.stored) == (0, b"", None)


def test_intensify_may_have_nothing_to_shuffle():
    state = position(
        player("Medic", hand=["Resilient Population"]), OTHER, draws=["Epidemic"], bottom=["Lima"]
    )
    state = play(state, Draw(), moves.ResilientPopulation(0, c("Lima")), moves.Intensify(()))
    assert (state.phase, len(state.infection_deck)) == ("infect", 47)


@pytest.mark.parametrize(("epidemics", "cards"), list(enumerate([2, 2, 2, 3, 3, 4, 4])))
def test_the_infect_step_turns_as_many_cards_as_the_rate(epidemics, cards):
    state = play(position(epidemics=epidemics), Draw(), *[Infect()] * cards)
    assert (state.active, len(state.infection_discard)) == (1, cards)


def test_a_chain_resolves_first_come_first_served():
    state = position(
        cubes={"Cairo": 3, "Algiers": 3, "Riyadh": 3, "Madrid": {"black": 3}}, infections=["Cairo"]
    )
    state, happened = apply(play(state, Draw()), Infect())
    chain = [CITY_NAMES[fact.city] for fact in happened if isinstance(fact, facts.Outbreak)]
    assert chain == ["Cairo", "Algiers", "Riyadh", "Madrid"]
    assert state.count(c("Paris"), BLACK) == 2


def test_a_city_filled_by_one_outbreak_breaks_out_from_the_next():
    state = position(cubes={"Osaka": 3, "Taipei": 3, "Tokyo": 3, "Shanghai": 2}, infections=["Osaka"])
    state = play(state, Draw(), Infect())
    assert (state.outbreaks, state.count(c("Shanghai"), RED)) == (4, 3)


def test_an_epidemic_loses_when_its_three_cubes_cannot_be_supplied():
    cubes = {city: {"yellow": 2} for city in CITY_NAMES[:11]}
    state = play(position(cubes=cubes, draws=["Epidemic"], bottom=["Lima"]), Draw())
    assert (state.ending, legal_moves(state)) == ("cubes", [])


def test_an_outbreak_that_places_nothing_needs_no_supply():
    cubes = {"Santiago": 3} | {city: {"yellow": 3} for city in CITY_NAMES[:7]}
    players = player("Quarantine Specialist", "Bogotá"), OTHER
    state = play(position(*players, cubes=cubes, infections=["Santiago"]), Draw(), Infect())
    assert (state.ending, state.outbreaks) == (None, 1)


def test_a_made_up_infection_deck_refuses_only_the_move_that_needs_a_card():
    players = player("Medic", hand=["Forecast", "One Quiet Night"]), OTHER
    state = play(position(*players, infection_deck=["Lima"]), Draw())
    assert legal_moves(play(state, moves.Forecast(0))) == [moves.Arrange((c("Lima"),))]
    assert "empty" in refusal(play(state, Infect()), Infect())
    empty = position(*players, infection_deck=[])
    assert play(empty, moves.OneQuietNight(0), Draw(), Infect()).active == 1
    assert "empty" in refusal(position(infection_deck=[], draws=["Epidemic"]), Draw())


@pytest.mark.parametrize("open_hands", [True, False])
def test_a_forecast_and_a_draw_are_as_public_as_the_hands(open_hands):
    state = position(
        player("Medic", hand=["Forecast"]), OTHER, draws=["Lima", "Cairo"], open_hands=open_hands
    )
    order = tuple(reversed(state.infection_deck[:6]))
    state, happened = apply(play(state, moves.Forecast(0), moves.Arrange(order)), Draw())
    for seat in (0, 1, None):
        seen, knows = view(state, seat), open_hands or seat == 0
        assert tuple(seen.known_top) == (order if knows else ())
        assert visible(happened, seen) == [facts.Drew(0, (c("Lima"), c("Cairo")) if knows else (), 0)]
        assert (seen.hands[0].bit_count(), seen.hand_sizes[0]) == (2 if knows else 0, 2)
