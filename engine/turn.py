"""The rest of a turn after its actions: the draw, Epidemics, the hand limit and the Infect step."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine import moves
from engine.effects import Outcome, changed, check_seat, phase_of, without_card
from engine.facts import (
    Discarded,
    Drew,
    Ended,
    EpidemicStruck,
    Fact,
    InfectionDrawn,
    InfectionSkipped,
    Intensified,
    TurnBegan,
)
from engine.infection import CITY_LIMIT, infect_city
from engine.knowledge import after_intensify
from engine.language import _, role_name
from engine.pieces import ACTIONS, EPIDEMIC, HAND_LIMIT
from engine.refusal import IllegalMove
from engine.state import State, Step
from engine.world import City, bits


def automatic_move(state: State, shuffle: Callable[[bytes], Iterable[City]]) -> moves.Move:
    """How the turn goes on when nobody acts or owes a choice. `shuffle` orders the pile for Intensify."""
    if state.step == "intensify":
        return moves.Intensify(tuple(shuffle(state.infection_discard)))
    if state.step == "epidemic":
        return moves.Epidemic()
    return moves.Draw() if state.step == "actions" else moves.Infect()


def draw(state: State, _move: moves.Draw) -> Outcome:
    deck, seat = state.player_deck, state.active
    if len(deck) < 2:
        return replace(state, actions_left=0, phase="over", ending="cards"), [Ended("cards")]
    cards = tuple(deck[:2].replace(bytes([EPIDEMIC]), b""))
    epidemics = 2 - len(cards)
    hands = changed(state.hands, seat, state.hands[seat] | bits(cards))
    state = replace(
        state,
        player_deck=deck[2:],
        hands=hands,
        actions_left=0,
        epidemics_waiting=epidemics,
        step="infect",
        phase=phase_of("infect", hands),
    )
    facts: list[Fact] = [Drew(seat, cards, epidemics)]
    return (_increase_and_infect(state, facts) if epidemics else state), facts


def epidemic(state: State, _move: moves.Epidemic) -> Outcome:
    facts: list[Fact] = []
    return _increase_and_infect(state, facts), facts


def _increase_and_infect(state: State, facts: list[Fact]) -> State:
    deck = state.infection_deck
    if not deck:
        raise IllegalMove(_("The Infection deck is empty."))
    state = replace(
        state,
        epidemics=state.epidemics + 1,
        epidemics_waiting=state.epidemics_waiting - 1,
        infection_deck=deck[:-1],
        infection_discard=state.infection_discard + deck[-1:],
        step="intensify",
        phase="intensify",
    )
    facts.append(EpidemicStruck(state.epidemics, deck[-1]))
    return infect_city(state, deck[-1], CITY_LIMIT, facts)


def intensify(state: State, move: moves.Intensify) -> Outcome:
    if sorted(move.order) != sorted(state.infection_discard):
        raise IllegalMove(_("Intensify shuffles exactly the cards of the Infection discard pile."))
    step: Step = "epidemic" if state.epidemics_waiting else "infect"
    state = replace(
        state,
        infection_deck=bytes(move.order) + state.infection_deck,
        infection_discard=b"",
        knowledge=after_intensify(state),
        step=step,
        phase=phase_of(step, state.hands),
    )
    return state, [Intensified(len(move.order))]


def discard(state: State, move: moves.Discard) -> Outcome:
    check_seat(state, move.seat)
    if state.hands[move.seat].bit_count() <= HAND_LIMIT:
        raise IllegalMove(
            _(
                "The {role} is within the hand limit, and keeps every card.",
                role=role_name(state.roles[move.seat]),
            )
        )
    hands = without_card(state, move.seat, move.card)
    pile = state.player_discard | 1 << move.card
    state = replace(state, hands=hands, player_discard=pile, phase=phase_of(state.step, hands))
    return state, [Discarded(move.seat, move.card)]


def infect(state: State, _move: moves.Infect) -> Outcome:
    if state.quiet_night and not state.infected:
        return pass_turn(replace(state, quiet_night=False), [InfectionSkipped()])
    deck = state.infection_deck
    if not deck:
        raise IllegalMove(_("The Infection deck is empty."))
    facts: list[Fact] = [InfectionDrawn(deck[0])]
    state = replace(
        state,
        infection_deck=deck[1:],
        infection_discard=state.infection_discard + deck[:1],
        infected=state.infected + 1,
    )
    state = infect_city(state, deck[0], 1, facts)
    if state.ending or state.infected < state.rate:
        return state, facts
    return pass_turn(state, facts)


def pass_turn(state: State, facts: list[Fact]) -> Outcome:
    seat = (state.active + 1) % len(state.roles)
    facts.append(TurnBegan(seat))
    state = replace(
        state,
        active=seat,
        step="actions",
        phase="actions",
        actions_left=ACTIONS,
        operations_flown=False,
        infected=0,
    )
    return state, facts
