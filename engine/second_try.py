"""An earlier turn of a game, to be played again with other luck."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from engine.effects import changed
from engine.facts import EventPlayed, TurnBegan
from engine.language import _
from engine.moves import Move, OneQuietNight
from engine.pieces import ONE_QUIET_NIGHT
from engine.refusal import Refusal
from engine.rules import apply
from engine.state import State
from engine.view import imagine, view


def second_try(start: State, moves: Iterable[Move], turn: int, rng: Random) -> tuple[State, tuple[Move, ...]]:
    """This turn, counted from 1, with both decks reshuffled: a record's start, and the moves to open with."""
    state, reached, night = start, 1, None
    for move in moves:
        if reached == turn:
            break
        state, facts = apply(state, move)
        for fact in facts:
            reached += isinstance(fact, TurnBegan)
            if isinstance(fact, EventPlayed) and fact.card == ONE_QUIET_NIGHT:
                night = fact
    if reached != turn:
        raise Refusal(
            _("That game has no turn {turn}. Its last was turn {last_turn}.", turn=turn, last_turn=reached)
        )
    state = reshuffled(state, rng)
    if night and state.quiet_night:
        return _unplayed(state, night), (OneQuietNight(night.seat),)
    return state, ()


def _unplayed(state: State, night: EventPlayed) -> State:
    """A record's start cannot say that One Quiet Night is waiting, so the card is played once more."""
    state, card = replace(state, quiet_night=False), 1 << ONE_QUIET_NIGHT
    if not state.player_discard & card:
        return replace(state, stored=ONE_QUIET_NIGHT)
    hands = changed(state.hands, night.seat, state.hands[night.seat] | card)
    return replace(state, hands=hands, player_discard=state.player_discard & ~card)


def reshuffled(state: State, rng: Random) -> State:
    """Another order of both decks, of which all that any player knew is still true."""
    alike = defaultdict(list)
    for place, city in enumerate(state.infection_deck):
        layers = tuple(layer for known in state.knowledge for layer in known.layers if layer >> city & 1)
        alike[layers].append(place)
    infections = bytearray(state.infection_deck)
    for places in alike.values():
        for place, other in zip(places, rng.sample(places, len(places)), strict=True):
            infections[place] = state.infection_deck[other]
    with_all_hands = view(state, 0, state.seats)
    return replace(
        state, player_deck=imagine(with_all_hands, rng).player_deck, infection_deck=bytes(infections)
    )
