"""The computer player's choices as requests that buttons can make, and the taps that they take."""

from collections.abc import Sequence
from itertools import groupby

from bot.host import requests
from bot.host.consent import to_ask
from bot.host.duties import Wait
from bot.host.play import end_warnings
from bot.host.player import Until
from bot.host.prepared import changes
from bot.host.table import Table
from engine import moves
from engine.advisor.plan import coming_turn, rehearse
from engine.advisor.player import advise
from engine.moves import Move
from engine.pieces import HAND_LIMIT, Seat
from engine.rules import apply_all
from engine.state import State
from engine.view import View, view

_TAPS: dict[type, int] = {
    **dict.fromkeys((moves.Give, moves.Take, moves.Retrieve, moves.Arrange, moves.Forecast), 2),
    **dict.fromkeys((moves.GovernmentGrant, moves.ResilientPopulation), 3),
    moves.OneQuietNight: 2,
    moves.Airlift: 4,
}
"""Where it is not one. An Event takes a tap fewer from a prompt, which has its button."""
_FLIGHTS = (moves.DirectFlight, moves.CharterFlight, moves.OperationsFlight)


class Mind:
    """Remembers its answers, since one deal's games share most of their positions."""

    def __init__(self) -> None:
        self._answers: dict[View, tuple[Move, ...]] = {}

    def choice(self, seen: View) -> tuple[Move, ...]:
        if seen not in self._answers:
            self._answers[seen] = advise(seen)[0].moves
        return self._answers[seen]

    def _drafted(self, state: State, steps: tuple[Move, ...]) -> tuple[tuple[Move, ...], State]:
        """A draft goes on past a discard, but not past an Event. Also the state that its author expects."""
        after = apply_all(state, steps)
        while after.over_limit:
            discard = self.choice(view(after, after.over_limit[0]))
            if not isinstance(discard[0], moves.Discard):
                break
            settled = apply_all(after, discard)
            rest = self.choice(view(settled, state.active))
            longer = steps + discard * (discard[0].seat == state.active) + rest
            if rehearse(view(state, state.active), longer).failure:
                break
            steps, after = longer, apply_all(settled, rest)
        return steps, after

    def prepare(self, table: Table, seat: Seat) -> tuple[requests.Prepare, int] | None:
        """An order for the coming turn, unless the one that stands will do."""
        seen, kept = coming_turn(table.view(seat)), table.players[seat].prepared
        if max(seen.hand_sizes) > HAND_LIMIT:
            return None  # The coming turn depends on the discard.
        steps = self.choice(seen)
        tried = rehearse(seen, steps)
        if tried.failure or (tried.after.actions_left and not tried.after.ending):
            return (requests.Prepare(seat), 2) if kept else None  # Only a whole turn can be ordered.
        same = kept is not None and kept.moves == list(steps)
        if same and not any(changes(table, seat)):
            return None
        return requests.Prepare(seat, steps, ordered=True), 2 + (0 if same else _taps(steps, seat))

    def answer(self, table: Table, wait: Wait, passing: Until) -> tuple[requests.Request, int]:
        if wait.duty == "consent":
            assert table.consent
            return requests.Answer(table.consent.number, yes=True), 1
        steps, seats = self.choice(table.view(wait.seat)), [wait.seat]
        if not steps and wait.duty == "window":
            return requests.Pass(passing), 1
        if not steps:
            return requests.EndTurn(confirmed=True), 1 + bool(end_warnings(table, seats))
        if wait.duty != "turn":
            return requests.Play(steps), _taps(steps, wait.seat) - (wait.duty == "window")
        drafted, after = bool(to_ask(table, {}, seats, steps)), apply_all(table.state, steps)
        if drafted:
            steps, after = self._drafted(table.state, steps)
        taps = _taps(steps, wait.seat)
        if not drafted and after.phase != "discard":
            return requests.Play(steps), taps
        # A draft takes a tap to open and one to send. End turn during a teammate's discard takes one.
        done = not self.choice(view(after, wait.seat)) if after.phase == "actions" else not after.actions_left
        warned = done and bool(end_warnings(table, seats, steps))
        return requests.Play(
            steps, then_end="window" if done else None, confirmed=True
        ), taps + 1 + drafted + warned


def _taps(steps: Sequence[Move], seat: Seat) -> int:
    taps = 0
    for pawn, group in groupby(
        steps, lambda m: getattr(m, "pawn", seat) if isinstance(m, moves.Travel) else None
    ):
        run = list(group)
        if pawn is None:
            taps += sum(_TAPS.get(type(move), 1) for move in run)
        else:  # A route is one choice, after those of the pawn and the card.
            taps += 1 + 2 * (pawn != seat) + 2 * any(isinstance(move, _FLIGHTS) for move in run)
    return taps
