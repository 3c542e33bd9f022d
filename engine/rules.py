"""`apply`: the one way a state changes. It decides when a move may be made; its rule decides the rest."""

from collections.abc import Callable, Iterable
from typing import Any

from engine import actions, events, moves, turn
from engine.effects import Outcome
from engine.pieces import Seat
from engine.refusal import IllegalMove
from engine.state import Phase, Position, State

Rule = Callable[[State, Any], Outcome]

_ACTIONS: dict[type, Rule] = {
    moves.Drive: actions.drive,
    moves.DirectFlight: actions.direct_flight,
    moves.CharterFlight: actions.charter_flight,
    moves.ShuttleFlight: actions.shuttle_flight,
    moves.Dispatch: actions.dispatch,
    moves.OperationsFlight: actions.operations_flight,
    moves.Build: actions.build,
    moves.Treat: actions.treat,
    moves.Give: actions.give,
    moves.Take: actions.take,
    moves.Cure: actions.cure,
    moves.Retrieve: actions.retrieve,
}
_EVENTS: dict[type, Rule] = {
    moves.Airlift: events.airlift,
    moves.Forecast: events.forecast,
    moves.GovernmentGrant: events.government_grant,
    moves.OneQuietNight: events.one_quiet_night,
    moves.ResilientPopulation: events.resilient_population,
}
_ALLOWED: dict[Phase, dict[type, Rule]] = {
    "actions": {**_ACTIONS, **_EVENTS, moves.Draw: turn.draw},
    "discard": {**_EVENTS, moves.Discard: turn.discard},
    "intensify": {**_EVENTS, moves.Intensify: turn.intensify},
    "epidemic": {**_EVENTS, moves.Epidemic: turn.epidemic},
    "infect": {**_EVENTS, moves.Infect: turn.infect},
    "arrange": {moves.Arrange: events.arrange},
    "over": {},
}


def apply(state: State, move: moves.Move) -> Outcome:
    """The next state and the facts of what happened. Raises IllegalMove, saying why."""
    kind = type(move)
    rule = _ALLOWED[state.phase].get(kind)
    if rule is None:
        raise IllegalMove(_why_not_now(state, move))
    if not state.actions_left and kind in _ACTIONS:
        raise IllegalMove("No actions are left this turn. End the turn to draw.")
    return rule(state, move)


def apply_all(state: State, sequence: Iterable[moves.Move]) -> State:
    """The state after moves that are sent together, so that no teammate can discard between them."""
    for number, move in enumerate(sequence):
        if number and state.phase == "discard" and type(move) in _ACTIONS:
            sharing = isinstance(move, moves.Give | moves.Take)
            raise IllegalMove(discard_comes_between(state, state.over_limit[0], sharing))
        state, _ = apply(state, move)
    return state


def discard_comes_between(position: Position, full: Seat, sharing: bool) -> str:
    """Why a sequence cannot go on, when one of its own moves has filled a hand."""
    remedy = "give one at a time" if sharing else "end the plan before this step"
    if full == position.active:
        remedy = "put a discard before this step"
    return f"The {position.roles[full]} would have to discard an eighth card first, so {remedy}."


def _why_not_now(state: State, move: moves.Move) -> str:
    if state.phase == "over":
        return "The game is over."
    if state.forecaster is not None:
        return f"The {state.roles[state.forecaster]} must finish the Forecast first."
    if state.phase == "discard":
        seat = state.over_limit[0]
        return f"The {state.roles[seat]} must first get down to seven cards, by discarding or playing Events."
    if isinstance(move, moves.Discard):
        return "Cards are discarded only to get down to seven, once any Epidemic is over."
    if isinstance(move, moves.Arrange):
        return "No Forecast is being played."
    if state.phase == "actions":
        return "The turn's actions and draw come first."
    coming = {"intensify": "Intensify", "epidemic": "the second Epidemic", "infect": "the Infect step"}
    return f"This turn's actions are over. Next comes {coming[state.phase]}."
