"""The terms for the cards in hand: collections, fares, Events and the hand limit."""

from engine.advisor.player.network.cures import Cures, Race
from engine.advisor.player.network.layers import Vector, times
from engine.pieces import AIRLIFT, ALL_EVENTS, FREE_TRAVEL, HAND_LIMIT, Card
from engine.state import State
from engine.world import ALL_CITIES, COLORS, Bits, members


class Holdings:
    """The part of a position that depends only on the cards."""

    def __init__(self, state: State, cures: Cures) -> None:
        terms, outlook = cures.terms, cures.outlook
        hands: tuple[Bits, ...] = state.hands
        cured: Bits = state.cured
        stored: Card | None = state.stored
        self.races: list[Race] = [cures.race(hands, color) for color in COLORS if not cured >> color & 1]
        vector, kept = terms.cured[cured.bit_count()], 0
        for race in self.races:
            vector += race.vector
            kept |= race.kept
        self.fares: list[Bits] = [hand & ALL_CITIES & ~kept for hand in hands]
        """By seat, the cards that can be spared for a flight."""
        for race in self.races:
            lead = race.lead
            if lead.missing < len(terms.collector_load):
                others = (hands[lead.seat] & kept & ~race.kept).bit_count()
                vector += times(terms.collector_load[lead.missing], others / 2)
        events = 0 if stored is None else 1 << stored
        for seat, hand in enumerate(hands):
            size, keeps, fares = hand.bit_count(), (hand & kept).bit_count(), self.fares[seat].bit_count()
            vector += terms.hand_size[min(size, HAND_LIMIT)] + terms.kept[min(keeps, HAND_LIMIT)]
            vector += terms.fares[min(fares, 4)] + times(
                terms.role_fares[cures.roles[seat]], min(fares, 3) / 2
            )
            if seat == outlook.active and not outlook.drawn and size + 2 > HAND_LIMIT:
                vector += times(terms.overflow[0], size + 2 - HAND_LIMIT)
                vector += times(terms.overflow[1], max(keeps + 2 - HAND_LIMIT, 0))
                vector += times(terms.overflow[2], max(size - fares + 2 - HAND_LIMIT, 0))
            elif seat == outlook.order[0] and keeps + 2 > HAND_LIMIT:
                vector += times(terms.overflow[3], keeps + 2 - HAND_LIMIT)
            events |= hand & ALL_EVENTS
        for event in members(events >> AIRLIFT):
            vector += terms.event[event] + times(terms.event_time[event], outlook.left / 12)
        if stored is not None:
            vector += terms.stored[0]
        if outlook.planner >= 0 and outlook.waits[outlook.planner] < outlook.left:
            vector += times(terms.planner_events[0], (sum(hands) & ALL_EVENTS).bit_count())
            for event in members(state.player_discard >> AIRLIFT):
                vector += terms.retrievable[event]
        self.vector: Vector = vector
        self.rescue: bool = events & FREE_TRAVEL != 0
        """An Event could save a journey."""
