"""The legal moves that are worth a look. Flights to anywhere are tried only to places with a purpose."""

from engine import moves
from engine.advisor.player.danger import Danger
from engine.advisor.player.judge import Judge
from engine.advisor.player.travel import network, spare_station
from engine.legal import legal_actions, legal_events
from engine.moves import Move
from engine.pieces import AIRLIFT, GOVERNMENT_GRANT, OPERATIONS_EXPERT, Card, Seat
from engine.state import State
from engine.world import (
    ALL_CITIES,
    CITIES,
    CITIES_OF,
    COLOR_OF,
    DISTANCE,
    NEIGHBORS,
    Bits,
    City,
    bits,
    members,
)

FREE_TRAVEL = 1 << AIRLIFT | 1 << GOVERNMENT_GRANT
HUBS = bits(city for city in CITIES if len(NEIGHBORS[city]) >= 6)


def involved(move: Move) -> Seat | None:
    """The seat whose pawn or cards a move touches."""
    return getattr(move, "pawn", getattr(move, "other", None))


class Options:
    """For one turn of one player."""

    def __init__(self, judge: Judge, start: State, danger: Danger, refused: frozenset[Seat]) -> None:
        self.refused = refused
        hot = sorted(danger.board(start.cubes, start.cured).threats, key=lambda t: -t.tonight - t.lasting)
        self.places: Bits = bits(start.pawns) | bits([threat.city for threat in hot[:4]])
        self.meetings: Bits = 0
        self.ready: Bits = 0
        """The seats that are at most a card from a cure."""
        for collections in judge.holdings(start).colors:
            best = collections[0]
            if len(best.gains) <= 1:
                self.ready |= 1 << best.seat
            if len(best.gains) <= 3:
                for giver, card in best.offers:
                    if giver != judge.cures.researcher:
                        self.meetings |= 1 << card
        self.fares: Bits = ALL_CITIES
        if start.roles[start.active] is OPERATIONS_EXPERT:
            self.fares = _spare_cards(start)

    def actions(self, state: State) -> list[Move]:
        places = self.places | self.meetings | state.stations
        pawns: tuple[int, ...] = state.pawns
        found: list[Move] = []
        for move in legal_actions(state):
            if isinstance(move, moves.Drive):
                pass
            elif isinstance(move, moves.OperationsFlight):
                if not (places >> move.to & 1 and self.fares >> move.card & 1) or state.has_station(move.to):
                    continue
            elif isinstance(move, moves.CharterFlight):
                if not places >> move.to & 1 or DISTANCE[pawns[move.pawn]][move.to] < 2:
                    continue
            elif isinstance(move, moves.DirectFlight) and DISTANCE[pawns[move.pawn]][move.to] < 2:
                continue
            elif isinstance(move, moves.Build) and _wasteful(state, move.moved):
                continue
            found.append(move)
        return self._allowed(found)

    def events(self, state: State, seat: Seat) -> list[Move]:
        """Airlifts and Government Grants. The other Events do best in a window."""
        if not state.events_in(seat, state.hands[seat]) & FREE_TRAVEL:
            return []
        routes, pawns = network(state.stations), bits(state.pawns)
        found: list[Move] = []
        for move in legal_events(state, seat):
            if isinstance(move, moves.Airlift):
                places = self.places | self.meetings | pawns
                if self.ready >> move.pawn & 1:
                    places |= state.stations
                if places >> move.to & 1 and routes.actions_to(move.to)[state.pawns[move.pawn]] > 1:
                    found.append(move)
            elif isinstance(move, moves.GovernmentGrant) and (self.places | pawns | HUBS) >> move.city & 1:
                if not _wasteful(state, move.moved):
                    found.append(move)
        return self._allowed(found)

    def _allowed(self, found: list[Move]) -> list[Move]:
        return [move for move in found if involved(move) not in self.refused] if self.refused else found


def _wasteful(state: State, moved: City | None) -> bool:
    return moved is not None and moved != spare_station(state.stations, bits(state.pawns))


def _spare_cards(state: State) -> Bits:
    """The two City cards that the active player would miss least."""
    hand = state.hands[state.active]

    def use(card: Card) -> int:
        color = COLOR_OF[card]
        return 0 if state.is_cured(color) else (hand & CITIES_OF[color]).bit_count()

    return bits(sorted(members(hand & ALL_CITIES), key=use)[:2])
