"""The five Event cards."""

from msgspec.structs import replace

from engine import moves
from engine.effects import (
    Outcome,
    changed,
    check_city,
    check_seat,
    medic_clears,
    phase_of,
    with_station,
    without_card,
)
from engine.facts import Arranged, EventPlayed, Moved, Removed
from engine.knowledge import after_forecast
from engine.language import _, city_name, role_name
from engine.pieces import (
    AIRLIFT,
    CONTINGENCY_PLANNER,
    FORECAST,
    FORECAST_DEPTH,
    GOVERNMENT_GRANT,
    MEDIC,
    ONE_QUIET_NIGHT,
    RESILIENT_POPULATION,
    Card,
    Seat,
)
from engine.refusal import IllegalMove
from engine.state import State


def _play(state: State, seat: Seat, card: Card) -> Outcome:
    """Spend the card. A stored Event leaves the game; any other is discarded."""
    check_seat(state, seat)
    if state.stored == card and state.roles[seat] is CONTINGENCY_PLANNER:
        return replace(state, stored=None), [EventPlayed(seat, card, True)]
    hands = without_card(state, seat, card)
    discard = state.player_discard | 1 << card
    state = replace(state, hands=hands, player_discard=discard, phase=phase_of(state.step, hands))
    return state, [EventPlayed(seat, card, False)]


def airlift(state: State, move: moves.Airlift) -> Outcome:
    state, facts = _play(state, move.seat, AIRLIFT)
    check_seat(state, move.pawn)
    check_city(move.to)
    origin = state.pawns[move.pawn]
    if origin == move.to:
        raise IllegalMove(
            _(
                "The {role} is already in {city}.",
                role=role_name(state.roles[move.pawn]),
                city=city_name(origin),
            )
        )
    facts.append(Moved(move.seat, move.pawn, origin, move.to, "airlift", None))
    state = replace(state, pawns=changed(state.pawns, move.pawn, move.to))
    if state.roles[move.pawn] is MEDIC:
        state = medic_clears(state, facts)
    return state, facts


def government_grant(state: State, move: moves.GovernmentGrant) -> Outcome:
    state, facts = _play(state, move.seat, GOVERNMENT_GRANT)
    return replace(state, stations=with_station(state, move.seat, move.city, move.moved, facts)), facts


def one_quiet_night(state: State, move: moves.OneQuietNight) -> Outcome:
    state, facts = _play(state, move.seat, ONE_QUIET_NIGHT)
    if state.quiet_night:
        raise IllegalMove(_("An earlier One Quiet Night is still waiting to take effect."))
    return replace(state, quiet_night=True), facts


def resilient_population(state: State, move: moves.ResilientPopulation) -> Outcome:
    state, facts = _play(state, move.seat, RESILIENT_POPULATION)
    check_city(move.city)
    if move.city not in state.infection_discard:
        raise IllegalMove(_("{city} is not in the Infection discard pile.", city=city_name(move.city)))
    facts.append(Removed(move.city))
    return replace(state, infection_discard=state.infection_discard.replace(bytes([move.city]), b"")), facts


def forecast(state: State, move: moves.Forecast) -> Outcome:
    state, facts = _play(state, move.seat, FORECAST)
    if not state.infection_deck:
        raise IllegalMove(_("The Infection deck is empty."))
    knowledge = after_forecast(state, move.seat, state.infection_deck[:FORECAST_DEPTH])
    return replace(state, phase="arrange", forecaster=move.seat, knowledge=knowledge), facts


def arrange(state: State, move: moves.Arrange) -> Outcome:
    seat, deck = state.forecaster, state.infection_deck
    assert seat is not None
    if sorted(move.order) != sorted(deck[:FORECAST_DEPTH]):
        raise IllegalMove(_("Put back each of the Forecast's cards exactly once."))
    order = bytes(move.order)
    state = replace(
        state,
        infection_deck=order + deck[FORECAST_DEPTH:],
        knowledge=after_forecast(state, seat, order),
        forecaster=None,
        phase=phase_of(state.step, state.hands),
    )
    return state, [Arranged(seat, move.order)]
