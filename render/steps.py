"""Moves that have not been made yet, in words: the steps of a route, a plan or a request."""

from collections.abc import Iterable

from engine import moves as m
from engine.moves import Move
from engine.pieces import CARD_NAMES
from engine.state import Position
from engine.world import CITY_NAMES, COLOR_OF, City
from render.words import disease, listed, marked


def steps(position: Position, moves: Iterable[Move], *, name_cures: bool = True) -> list[str]:
    """A clause for each move. Without `name_cures`, a cure's cards stay unsaid."""
    pawns, clauses = list(position.pawns), []
    for move in moves:
        if isinstance(move, m.Travel):
            pawn = position.active if isinstance(move, m.OperationsFlight) else move.pawn
            whom = "" if pawn == position.active else f" the {position.roles[pawn]}"
            clauses.append(_journey(move, whom, pawns[pawn]))
            pawns[pawn] = move.to
        elif isinstance(move, m.Cure):
            cards = f" with {listed(CARD_NAMES[card] for card in move.cards)}" if name_cures else ""
            clauses.append(f"cure {disease(COLOR_OF[move.cards[0]])}{cards}")
        else:
            clauses.append(_deed(position, move, CITY_NAMES[pawns[position.active]]))
            if isinstance(move, m.Airlift):
                pawns[move.pawn] = move.to
    return clauses


def _journey(move: m.Travel, whom: str, origin: City) -> str:
    to = CITY_NAMES[move.to]
    match move:
        case m.Drive():
            return f"drive{whom} to {to}"
        case m.ShuttleFlight():
            return f"shuttle{whom} to {to}"
        case m.Dispatch():
            return f"send{whom} to {to}" if whom else f"join a pawn in {to}"
        case m.DirectFlight():
            return f"fly{whom} to {to} (direct flight, spends {marked(move.to)})"
        case m.CharterFlight():
            return f"fly{whom} to {to} (charter flight, spends {marked(origin)})"
        case m.OperationsFlight():
            return f"fly to {to} (Operations flight, spends {marked(move.card)})"


def _moving(station: City | None) -> str:
    return "" if station is None else f", moving the one in {CITY_NAMES[station]}"


def _deed(position: Position, move: Move, here: str) -> str:
    roles = position.roles
    match move:
        case m.Build():
            return f"build a station in {here}{_moving(move.moved)}"
        case m.Treat():
            return f"treat {disease(move.color)} in {here}"
        case m.Give():
            return f"give {marked(move.card)} to the {roles[move.other]}"
        case m.Take():
            return f"take {marked(move.card)} from the {roles[move.other]}"
        case m.Retrieve():
            return f"store {marked(move.card)}"
        case m.Discard():
            return f"discard {marked(move.card)}"
        case m.Airlift():
            return f"Airlift the {roles[move.pawn]} to {CITY_NAMES[move.to]}"
        case m.GovernmentGrant():
            return f"play Government Grant for a station in {CITY_NAMES[move.city]}{_moving(move.moved)}"
        case m.OneQuietNight():
            return "play One Quiet Night"
        case m.ResilientPopulation():
            return f"play Resilient Population on {marked(move.city)}"
        case m.Forecast():
            return "play Forecast"
        case m.Arrange():
            return f"put the cards back as {' → '.join(map(marked, move.order))}"
    raise ValueError(f"No player makes the move {type(move).__name__}.")
