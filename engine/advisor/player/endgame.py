"""Exact search for a win with the cards already in hand. Cubes and draws are left out."""

from engine import moves
from engine.advisor.player.options import involved
from engine.legal import legal_actions, legal_events
from engine.moves import Move
from engine.pieces import ACTIONS, AIRLIFT, GOVERNMENT_GRANT, RESEARCHER, Seat, cards_to_cure
from engine.rules import apply
from engine.state import State
from engine.turn import pass_turn
from engine.world import CITIES_OF, COLORS, bits, members

NEVER = 99


class Endgame:
    """Tries every way to the last cure, as far as a count of positions allows."""

    def __init__(self, positions: int) -> None:
        self.positions = positions
        self.lost: dict[object, int] = {}
        """Positions with no win, and the most actions with which they were tried."""

    def soonest_win(self, state: State, turns: int, refused: frozenset[Seat]) -> list[list[Move]]:
        """The moves of each turn, for a win within `turns` turns. Empty if none was found."""
        for later in range(turns):
            if found := self._win(state, later, refused):
                return found
        return []

    def _win(self, state: State, later: int, refused: frozenset[Seat]) -> list[list[Move]]:
        if state.ending:
            return [[]]
        actions = state.actions_left + ACTIONS * later
        if self.positions <= 0 or fewest_actions(state, later) > actions:
            return []
        key = (
            state.pawns,
            state.hands,
            state.stations,
            state.stored,
            state.operations_flown,
            state.active,
            later,
        )
        if self.lost.get(key, -1) >= actions:
            return []
        may_end = later and state.phase == "actions"
        if may_end and (found := self._win(pass_turn(state, [])[0], later - 1, frozenset())):
            return [[], *found]
        for move in _useful_moves(state):
            if involved(move) not in refused:
                self.positions -= 1
                if found := self._win(apply(state, move)[0], later, refused):
                    return [[move, *found[0]], *found[1:]]
        self.lost[key] = actions
        return []


def fewest_actions(state: State, later: int) -> int:
    """Never more than a win would take, when only this turn and `later` more are played."""
    players = len(state.roles)
    curers = [(state.active + wait) % players for wait in range(min(later + 1, players))]
    researcher = state.hands[state.roles.index(RESEARCHER)] if RESEARCHER in state.roles else 0
    everyone, total, journeys = sum(state.hands), 0, 0
    for color in COLORS:
        if state.cured >> color & 1:
            continue
        cities, least, nearest = CITIES_OF[color], NEVER, NEVER
        for seat in curers:
            needed = cards_to_cure(state.roles[seat])
            if (everyone & cities).bit_count() >= needed:
                hand, city = state.hands[seat] & cities, state.pawns[seat]
                missing = max(needed - hand.bit_count(), 0)
                # A station needs a journey, as does each card that is neither here nor the Researcher's.
                at_hand = ((researcher | everyone & 1 << city) & cities & ~hand).bit_count()
                away = missing - at_hand if researcher == 0 or later == 0 else 0
                least, nearest = min(least, missing + 1), min(nearest, max(away, not state.has_station(city)))
        total, journeys = total + least, max(journeys, nearest)
    free = (everyone >> AIRLIFT & 1) + (everyone >> GOVERNMENT_GRANT & 1) + (state.stored is not None)
    return total + max(journeys - free, 0)


def _useful_moves(state: State) -> list[Move]:
    """A flight to anywhere is of use only to a station, a pawn or the city of a wanted card."""
    if state.phase == "discard":
        seat = state.over_limit[0]
        return [moves.Discard(seat, card) for card in members(state.hands[seat])]
    wanted = sum([CITIES_OF[color] for color in COLORS if not state.is_cured(color)])
    places = state.stations | bits(state.pawns) | sum(state.hands) & wanted
    found: list[Move] = []
    for move in legal_actions(state) + legal_events(state, state.active):
        if isinstance(move, moves.CharterFlight | moves.OperationsFlight | moves.Airlift):
            useful = places >> move.to & 1 == 1
        elif isinstance(move, moves.GovernmentGrant):
            useful = move.city in state.pawns
        else:
            useful = isinstance(move, moves.Travel | moves.Build | moves.Give | moves.Take | moves.Cure)
        if useful:
            found.append(move)
    return found
