"""The worth of a position at the end of a turn's actions, or later in that turn, in log odds of winning."""

from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from engine.advisor.player.skill import Skill
from engine.advisor.player.table_talk import favor
from engine.advisor.talk import SILENCE, Talk
from engine.pieces import Seat
from engine.state import State
from engine.view import View
from engine.view import view as view_of
from engine.world import Bits, bits

WON: Final = 100.0
LOST: Final = -100.0
"""For a loss that is certain by the end of this turn."""
HOPELESS: Final = LOST / 2
"""Only such a loss is worth less than this."""
SAMPLED: Final = 0.5
"""How much the futures count before the draw, next to the network's own guess. After it they count alone."""


class Evaluator:
    """For the turn that is `turn` turns from the View's, as if no card were drawn until then.

    It counts on the Events of `helpers`, or else of all seats, and moves no pawn of a `refused` seat.
    """

    def __init__(
        self,
        view: View,
        skill: Skill,
        talk: Talk = SILENCE,
        helpers: frozenset[Seat] | None = None,
        refused: frozenset[Seat] = frozenset(),
        turn: int = 0,
        calm: bool = False,
    ) -> None:
        from engine.advisor.player.core.rater import Rater

        self.view, self.skill, self.talk, self.turn, self.refused = view, skill, talk, turn, refused
        self.helpers = frozenset(view.seats) if helpers is None else helpers
        self.rater = Rater(
            view, skill.network, skill.samples * (1 if view.step == "actions" else 2), turn, calm
        )

    def later(self, turn: int, calm: bool = False, refused: frozenset[Seat] = frozenset()) -> "Evaluator":
        """`calm` leaves out that turn's Infect step."""
        return Evaluator(self.view, self.skill, self.talk, self.helpers, refused, turn, calm)

    def seeing(self, view: View) -> "Evaluator":
        return Evaluator(view, self.skill, self.talk, self.helpers, self.refused)

    def after(self, state: State) -> "Evaluator":
        """For a state in which an Event has changed the coming infections."""
        return self.seeing(replace(view_of(state, self.view.seat), unseen=self.view.unseen))

    def favor(self, state: State) -> float:
        return favor(self.talk, self.view, state) if self.talk.claims or self.talk.intentions else 0.0

    def worth(self, state: State) -> float:
        """At a glance, with the table's talk."""
        return self.worths([state])[0]

    def worths(self, states: Sequence[State]) -> list[float]:
        rated = zip(states, self.rater.rated(states)["worth"].tolist(), strict=True)
        return [WON if state.ending else worth + self.favor(state) for state, worth in rated]

    def weighed(self, states: Sequence[State], passing: bool = False) -> list[float]:
        """The worths, with `odds` in place of the glance."""
        glances = self.rater.rated(states)["odds"].tolist()
        parts = zip(self.odds(states, passing), self.worths(states), glances, strict=True)
        return [WON if odds == WON else odds + worth - glance for odds, worth, glance in parts]

    def odds(self, states: Sequence[State], passing: bool = False) -> list[float]:
        """Weighed against this turn's draw and Infect step. `passing` plays no Event before the next step."""
        view, nodes = self.view, self.rater.rated(states)
        movable = bits(view.seats) & ~bits(self.refused)
        alive = self.rater.survivors(nodes, bits(self.helpers), movable, passing)
        odds = nodes["odds"]
        if alive.any():
            last_window = view.phase == "infect" or view.infected or view.quiet_night
            expected = self.rater.expected(nodes, [0 if last_window else self._events(s) for s in states])
            odds = odds + (SAMPLED if view.step == "actions" else 1) * (expected - odds)
        rated = zip(states, alive.tolist(), odds.tolist(), strict=True)
        return [
            WON if state.ending else max(odds, LOST / 4) if lives else LOST for state, lives, odds in rated
        ]

    def _events(self, state: State) -> Bits:
        return sum(state.events_in(seat, state.hands[seat]) for seat in self.helpers)
