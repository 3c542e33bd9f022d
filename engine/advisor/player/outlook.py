"""What both evaluators know before they look at a position: the roles, the turns and the cards to come."""

from engine.advisor.player.draw_chances import DrawChances
from engine.pieces import (
    ACTIONS,
    CONTINGENCY_PLANNER,
    DISPATCHER,
    MEDIC,
    OPERATIONS_EXPERT,
    QUARANTINE_SPECIALIST,
    RESEARCHER,
    Role,
    Seat,
    cards_to_cure,
)
from engine.view import View
from engine.world import CITIES_OF


class Outlook:
    """At the end of the turn that is `turn` turns from the View's. From there, the next turn is turn 0."""

    def __init__(self, view: View, chances: DrawChances, turn: int) -> None:
        self.view, self.chances, self.turn = view, chances, turn
        self.players: int = len(view.roles)
        self.active: Seat = (view.active + turn) % self.players
        self.drawn: bool = view.step != "actions" and turn == 0
        self.left: int = max(view.deck_size // 2 + (view.step != "actions") - turn, 0)
        self.waits: list[int] = [(seat - self.active - 1) % self.players for seat in view.seats]
        """Each seat's next turn."""
        self.order: list[Seat] = [(self.active + 1 + wait) % self.players for wait in range(self.players)]

        self.dispatcher: Seat = _seat(view, DISPATCHER)
        self.expert: Seat = _seat(view, OPERATIONS_EXPERT)
        self.medic: Seat = _seat(view, MEDIC)
        self.planner: Seat = _seat(view, CONTINGENCY_PLANNER)
        self.researcher: Seat = _seat(view, RESEARCHER)
        self.specialist: Seat = _seat(view, QUARANTINE_SPECIALIST)

        self.needs: list[int] = [cards_to_cure(role) for role in view.roles]
        self.unseen: list[int] = [(view.unseen & cities).bit_count() for cities in CITIES_OF]
        """By color."""
        self.pool: int = max(view.deck_size, view.unseen.bit_count())
        """The cards among which the unseen ones lie."""
        self.draws: list[int] = [0] * self.players
        """By seat, the cards still to be drawn. Those after a seat's last actions cannot be cured with."""
        for drawing in range(int(view.step != "actions"), turn + self.left + 1 - self.players):
            self.draws[(view.active + drawing) % self.players] += 2

    def acts(self, seat: Seat, actions: int, earliest: int) -> int:
        """The seat's first turn, from `earliest` on, with an action left after spending `actions`."""
        turn = self.waits[seat] + actions // ACTIONS * self.players
        while turn < earliest:
            turn += self.players
        return turn

    def after_arrival(self, seat: Seat, actions: int) -> int:
        """The first turn that finds the seat's pawn at the end of a journey."""
        return self.acts(seat, actions - 1, 0) + 1 if actions else 0


def _seat(view: View, role: Role) -> Seat:
    """-1 if nobody has the role."""
    return view.roles.index(role) if role in view.roles else -1
