"""`apply`: the one way a state changes. It decides when a move may be made; its rule decides the rest."""

from collections.abc import Callable, Iterable
from typing import Any

from engine import actions, events, moves, turn
from engine.effects import Outcome
from engine.language import _, lazy, role_name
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
_COMES_FIRST = {
    "actions": lazy("The turn's actions and draw come first."),
    "intensify": lazy("This turn's actions are over. Next comes Intensify."),
    "epidemic": lazy("This turn's actions are over. Next comes the second Epidemic."),
    "infect": lazy("This turn's actions are over. Next comes the Infect step."),
}


def apply(state: State, move: moves.Move) -> Outcome:
    """The next state and the facts of what happened. Raises IllegalMove, saying why."""
    kind = type(move)
    rule = _ALLOWED[state.phase].get(kind)
    if rule is None:
        raise IllegalMove(_why_not_now(state, move))
    if not state.actions_left and kind in _ACTIONS:
        raise IllegalMove(_("No actions are left this turn. End the turn to draw."))
    return rule(state, move)


def apply_all(state: State, sequence: Iterable[moves.Move]) -> State:
    """The state after moves that are sent together, so that no teammate can discard between them."""
    for number, move in enumerate(sequence):
        if number and state.phase == "discard" and type(move) in _ACTIONS:
            sharing = isinstance(move, moves.Give | moves.Take)
            raise IllegalMove(discard_comes_between(state, state.over_limit[0], sharing))
        state, _facts = apply(state, move)
    return state


def discard_comes_between(position: Position, full: Seat, sharing: bool) -> str:
    """Why a sequence cannot go on, when one of its own moves has filled a hand."""
    role = role_name(position.roles[full])
    if full == position.active:
        return _(
            "The {role} would have to discard an eighth card first, so put a discard before this step.",
            role=role,
        )
    if sharing:
        return _("The {role} would have to discard an eighth card first, so give one at a time.", role=role)
    return _(
        "The {role} would have to discard an eighth card first, so end the plan before this step.", role=role
    )


def _why_not_now(state: State, move: moves.Move) -> str:
    if state.phase == "over":
        return _("The game is over.")
    if state.forecaster is not None:
        return _("The {role} must finish the Forecast first.", role=role_name(state.roles[state.forecaster]))
    if state.phase == "discard":
        return _(
            "The {role} must first get down to seven cards, by discarding or playing Events.",
            role=role_name(state.roles[state.over_limit[0]]),
        )
    if isinstance(move, moves.Discard):
        return _("Cards are discarded only to get down to seven, once any Epidemic is over.")
    if isinstance(move, moves.Arrange):
        return _("No Forecast is being played.")
    return _COMES_FIRST[state.phase]()
