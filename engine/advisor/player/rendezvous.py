"""Plans the hand-overs for the last cures, as many turns ahead as the deck lasts.

An agenda says who is to get which cards, in what order. It is tried on the engine, with each player
going straight about its next errand. Cubes, draws and Events are left out.
"""

from collections.abc import Iterator
from itertools import permutations, product
from typing import Final, NamedTuple

from engine import moves
from engine.advisor.player.options import involved
from engine.advisor.player.travel import routes_with
from engine.legal import legal_actions
from engine.moves import Move
from engine.pieces import DISPATCHER, HAND_LIMIT, RESEARCHER, Card, Seat, cards_to_cure
from engine.rules import apply
from engine.state import State
from engine.turn import pass_turn
from engine.world import CITIES_OF, COLOR_OF, COLORS, Bits, City, Color, members

MOST_CURES: Final = 2
MOST_HANDOVERS: Final = 3
"""For one cure."""


class Errand(NamedTuple):
    """A hand-over to the curer, or with no giver the cure itself."""

    curer: Seat
    color: Color
    giver: Seat | None = None
    card: Card = -1


Agenda = tuple[Errand, ...]
Turns = list[list[Move]]


def scheduled_wins(state: State, turns: int, refused: frozenset[Seat] = frozenset()) -> list[Turns]:
    """Ways to win within `turns` turns with the cards in hand, the last being the soonest."""
    colors = [color for color in COLORS if not state.is_cured(color)]
    if len(colors) > MOST_CURES:
        return []
    choices = [list(_agendas(state, color)) for color in colors]
    if not all(choices):
        return []
    if len(choices) > 1:
        choices = [
            [agenda for agenda, _ in _ever_sooner(state, alone, turns, refused)[-2:]] for alone in choices
        ]
    agendas = [sum(order, ()) for parts in product(*choices) for order in permutations(parts)]
    return [win for _, win in _ever_sooner(state, agendas, turns, refused)]


def _ever_sooner(
    state: State, agendas: list[Agenda], turns: int, refused: frozenset[Seat]
) -> list[tuple[Agenda, Turns]]:
    found = []
    for agenda in agendas:
        if done := _carried_out(state, agenda, turns, refused):
            found.append((agenda, done))
            turns = len(done)
    return found


def _agendas(state: State, color: Color) -> Iterator[Agenda]:
    routes = routes_with(state.stations)
    held = [(seat, card) for seat in state.seats for card in members(state.hands[seat] & CITIES_OF[color])]
    for curer in state.seats:
        offers = [Errand(curer, color, giver, card) for giver, card in held if giver != curer]
        missing = max(cards_to_cure(state.roles[curer]) - len(held) + len(offers), 0)
        if missing <= MOST_HANDOVERS:
            offers.sort(key=lambda errand: _journeys(state, errand, routes.free(_place(state, errand))))
            for order in permutations(offers[: MOST_HANDOVERS + (missing == 1)], missing):
                yield (*order, Errand(curer, color))


def _place(state: State, errand: Errand) -> City:
    """Where a hand-over is made. The Researcher gives anywhere, so whoever is to move goes to the other."""
    assert errand.giver is not None
    if state.roles[errand.giver] is not RESEARCHER:
        return errand.card
    return state.pawns[errand.giver if state.active == errand.curer else errand.curer]


def _journeys(state: State, errand: Errand, away: list[int]) -> int:
    return sum([away[state.pawns[seat]] for seat in (errand.curer, errand.giver) if seat is not None])


def _carried_out(state: State, agenda: Agenda, turns: int, refused: frozenset[Seat]) -> Turns:
    """The moves of each turn. Empty if the agenda takes more than `turns` turns."""
    errands, wanted = list(agenda), sum([CITIES_OF[color] for color in COLORS if not state.is_cured(color)])
    played: Turns = []
    while len(played) < turns:
        turn: list[Move] = []
        played.append(turn)
        while state.actions_left and (step := _next_move(state, errands, wanted)):
            errand, move = step
            if len(played) == 1 and involved(move) in refused:
                break
            state = apply(state, move)[0]
            turn.append(move)
            if isinstance(move, moves.Give | moves.Take | moves.Cure):
                errands.remove(errand)
            if not errands:
                return played
            if state.hands[errand.curer].bit_count() > HAND_LIMIT:
                spare = members(state.hands[errand.curer] & ~wanted)
                if not spare:
                    return []
                turn.append(moves.Discard(errand.curer, spare[0]))
                state = apply(state, turn[-1])[0]
        state = pass_turn(state, [])[0]
    return []


def _next_move(state: State, errands: list[Errand], wanted: Bits) -> tuple[Errand, Move] | None:
    """For the active player's first errand. The Dispatcher, with none, speeds up the first of all."""
    active: Seat = state.active
    own = [errand for errand in errands if active in (errand.curer, errand.giver)]
    dispatcher = state.roles[active] is DISPATCHER
    if not own and not dispatcher:
        return None
    errand, routes = (own or errands)[0], routes_with(state.stations)
    if errand.giver is None:
        away, parties = routes.to_station, [errand.curer]
    else:
        away, parties = routes.free(_place(state, errand)), [errand.curer, errand.giver]
    absent = [seat for seat in parties if away[state.pawns[seat]]]
    if not absent and errand.giver is not None and own:
        giving = active == errand.giver
        return errand, moves.Give(errand.card, errand.curer) if giving else moves.Take(
            errand.card, errand.giver
        )
    if absent and not dispatcher and active not in absent:
        return None
    best: tuple[float, Move] | None = None
    for move in legal_actions(state):
        left = _left_after(state, move, away, absent, wanted)
        if errand.giver is None and own:
            if isinstance(move, moves.Cure) and COLOR_OF[move.cards[0]] == errand.color:
                return errand, move
            if isinstance(move, moves.Build) and _spares(state, move, wanted):
                left = 0.25
        if left is not None and (best is None or left < best[0]):
            best = left, move
    return None if best is None else (errand, best[1])


def _spares(state: State, move: Move, wanted: Bits) -> bool:
    return not (sum(state.hands) ^ sum(apply(state, move)[0].hands)) & wanted


def _left_after(state: State, move: Move, away: list[int], absent: list[Seat], wanted: Bits) -> float | None:
    """How far a pawn has still to go after this move, if it brings one nearer for no wanted card."""
    if isinstance(move, moves.OperationsFlight):
        pawn, fare = state.active, move.card
    elif isinstance(move, moves.DirectFlight):
        pawn, fare = move.pawn, move.to
    elif isinstance(move, moves.CharterFlight):
        pawn, fare = move.pawn, state.pawns[move.pawn]
    elif isinstance(move, moves.Drive | moves.ShuttleFlight | moves.Dispatch):
        pawn, fare = move.pawn, None
    else:
        return None
    if pawn not in absent or away[move.to] >= away[state.pawns[pawn]]:
        return None
    if fare is None:
        return away[move.to]
    return None if wanted >> fare & 1 else away[move.to] + 0.5
