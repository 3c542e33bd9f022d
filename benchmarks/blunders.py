"""Clearly bad turns to plant in a game. The rules alone define them, and no opinion of the computer's."""

from collections.abc import Callable

from engine import moves
from engine.advisor.review.turns import PlayedTurn
from engine.advisor.threats import threats
from engine.facts import Treated
from engine.moves import Move
from engine.pieces import cards_to_cure
from engine.state import State
from engine.view import view
from engine.world import CITIES_OF, COLOR_OF, COLORS, Bits, bits, members


def cure_thrown_away(turn: PlayedTurn) -> list[Move]:
    """At the station, the cards of the turn's cure pay for flights until they are too few."""
    for number, move in enumerate(turn.moves):
        if isinstance(move, moves.Cure):
            state = turn.states[number]
            held = state.hands[state.active] & CITIES_OF[COLOR_OF[move.cards[0]]]
            flights = _flights(state, held, held.bit_count() - len(move.cards) + 1)
            return [*turn.moves[:number], *flights] if flights else []
    return []


def turn_wasted(turn: PlayedTurn) -> list[Move]:
    """No action at all, where the turn treated a city that was sure to be drawn and to break out."""
    state = turn.states[0]
    sure = bits(city for city, chance in threats(view(state, state.active)).outbreaks.items() if chance == 1)
    treated = bits(fact.city for fact in turn.facts if isinstance(fact, Treated))
    return [moves.Draw()] if sure & treated else []


def needed_card_spent(turn: PlayedTurn) -> list[Move]:
    """A player who is one card short of a cure flies with one of its cards."""
    state = turn.states[0]
    for color in COLORS:
        held = state.hands[state.active] & CITIES_OF[color]
        if not state.is_cured(color) and held.bit_count() == cards_to_cure(state.roles[state.active]) - 1:
            return _flights(state, held, 1)
    return []


def _flights(state: State, cards: Bits, count: int) -> list[Move]:
    cities = members(cards & ~(1 << state.pawns[state.active]))[:count]
    return [moves.DirectFlight(state.active, city) for city in cities] if count <= state.actions_left else []


BLUNDERS: tuple[Callable[[PlayedTurn], list[Move]], ...] = (cure_thrown_away, turn_wasted, needed_card_spent)
"""Each gives the moves to begin the turn with, or none if it offers no such blunder."""
