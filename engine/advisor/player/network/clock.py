"""Whose turns are still to come."""

from engine.pieces import ACTIONS, Seat
from engine.view import View


class Clock:
    """At the end of the turn that is `turn` turns from the View's. From there, the next turn is turn 0."""

    def __init__(self, view: View, turn: int) -> None:
        self.players: int = len(view.roles)
        self.active: Seat = (view.active + turn) % self.players
        self.drawn: bool = view.step != "actions" and turn == 0
        self.left: int = max(view.deck_size // 2 + (view.step != "actions") - turn, 0)
        self.waits: list[int] = [(seat - self.active - 1) % self.players for seat in view.seats]
        """Each seat's next turn."""
        self.order: list[Seat] = [(self.active + 1 + wait) % self.players for wait in range(self.players)]

    def acts(self, seat: Seat, actions: int, earliest: int) -> int:
        """The seat's first turn, from `earliest` on, with an action left after spending `actions`."""
        turn = self.waits[seat] + actions // ACTIONS * self.players
        while turn < earliest:
            turn += self.players
        return turn

    def after_arrival(self, seat: Seat, actions: int) -> int:
        """The first turn that finds the seat's pawn at the end of a journey."""
        return self.acts(seat, actions - 1, 0) + 1 if actions else 0
