"""The legal moves that are worth a look. Flights to anywhere are tried only to places with a purpose."""

from typing import Final

from engine import moves
from engine.advisor.player import heeding
from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.travel import routes_with, spare_station
from engine.legal import legal_actions, legal_events
from engine.moves import Move
from engine.pieces import FREE_TRAVEL, OPERATIONS_EXPERT, Card, Seat
from engine.state import State
from engine.world import ALL_CITIES, CITIES, CITIES_OF, COLOR_OF, NEIGHBORS, Bits, City, bits, members

HUBS: Final = bits(city for city in CITIES if len(NEIGHBORS[city]) >= 6)


def involved(move: Move) -> Seat | None:
    """The seat whose pawn or cards a move touches."""
    seat: Seat | None = getattr(move, "pawn", getattr(move, "other", None))
    return seat


class Options:
    """For one turn of one player."""

    def __init__(self, evaluator: Evaluator, start: State, refused: frozenset[Seat]) -> None:
        self.refused, self.talk, self.active = refused, evaluator.talk, start.active
        estimate = evaluator.estimate
        threats = estimate.danger.board(start.cubes, start.cured).threats
        hot = sorted(threats, key=lambda threat: -threat.tonight - threat.lasting)
        self.places: Bits = bits(start.pawns) | bits([threat.city for threat in hot[:5]])
        self.meetings: Bits = heeding.places(self.talk, start)
        self.ready: Bits = 0
        """The seats that are at most a card from a cure."""
        for ways in estimate.holdings(start).colors:
            if len(ways[0].gains) <= 1:
                self.ready |= 1 << ways[0].seat
            if len(ways[0].gains) <= 3:
                for giver, card in ways[0].offers:
                    if giver != estimate.cures.researcher:
                        self.meetings |= 1 << card
        self.fares: Bits = _spare_cards(start) if start.roles[start.active] is OPERATIONS_EXPERT else 0

    def actions(self, state: State) -> list[Move]:
        stations: Bits = state.stations
        pawns: tuple[City, ...] = state.pawns
        places, routes = self.places | self.meetings | stations, routes_with(stations)
        found: list[Move] = []
        for move in legal_actions(state):
            kind = type(move)
            if kind is moves.Drive:
                useful = True
            elif isinstance(move, moves.OperationsFlight):
                useful = self.fares >> move.card & (places ^ stations) >> move.to & 1 == 1
            elif isinstance(move, moves.CharterFlight):
                useful = places >> move.to & 1 == 1 and routes.free(pawns[move.pawn])[move.to] > 1
            elif isinstance(move, moves.DirectFlight):
                useful = routes.free(pawns[move.pawn])[move.to] > 1
            else:
                useful = not (isinstance(move, moves.Build) and _wasteful(state, move.moved))
            if useful:
                found.append(move)
        return self._allowed(found)

    def events(self, state: State, seat: Seat) -> list[Move]:
        """Airlifts and Government Grants. The other Events do best in a window."""
        if not state.events_in(seat, state.hands[seat]) & FREE_TRAVEL:
            return []
        routes, pawns = routes_with(state.stations), bits(state.pawns)
        found: list[Move] = []
        for move in legal_events(state, seat):
            if isinstance(move, moves.Airlift):
                places = self.places | self.meetings | pawns
                if self.ready >> move.pawn & 1:
                    places |= state.stations
                if places >> move.to & 1 and routes.free(move.to)[state.pawns[move.pawn]] > 1:
                    found.append(move)
            elif isinstance(move, moves.GovernmentGrant):
                places = self.places | self.meetings | pawns | HUBS
                if places >> move.city & 1 and not _wasteful(state, move.moved):
                    found.append(move)
        return self._allowed(found)

    def _allowed(self, found: list[Move]) -> list[Move]:
        if self.talk.noes:
            found = heeding.allowed(self.talk, found, self.active)
        return [move for move in found if involved(move) not in self.refused] if self.refused else found


def _wasteful(state: State, moved: City | None) -> bool:
    return moved is not None and moved != spare_station(state.stations, bits(state.pawns))


def _spare_cards(state: State) -> Bits:
    """The two City cards that the active player would miss least."""
    hand = state.hands[state.active]

    def use(card: Card) -> int:
        color = COLOR_OF[card]
        return 0 if state.is_cured(color) else int((hand & CITIES_OF[color]).bit_count())

    return bits(sorted(members(hand & ALL_CITIES), key=use)[:2])
