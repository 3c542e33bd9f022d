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
UNLIKELY: Final = -25.0
"""The least for a position that may live through the turn with the Events that the player can count on."""
LUCKY: Final = -100.0
"""For one that needs another Event: a person's, a hidden one or one that is still to be drawn."""
LOST: Final = -200.0
"""For a loss that is certain by the end of this turn."""
HOPELESS: Final = (UNLIKELY + LUCKY) / 2
DOOMED: Final = (LUCKY + LOST) / 2
"""Claims and costs shift a worth by a little, so these two tell the three apart."""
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

    def after(self, state: State) -> "Evaluator":
        """For a state of the known cards, in which an Event may have changed the coming infections."""
        old, view = self.view, view_of(state, self.view.seat)
        hands = zip(old.hand_sizes, old.hands, state.hands, strict=True)
        sizes = tuple(size - was.bit_count() + now.bit_count() for size, was, now in hands)
        view = replace(view, hands=state.hands, hand_sizes=sizes, unseen=old.unseen)
        return Evaluator(view, self.skill, self.talk, self.helpers, self.refused)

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
        helpers, movable = bits(self.helpers), bits(view.seats) & ~bits(self.refused)
        lost = self.rater.culprits(nodes, helpers, movable, False, passing).any(axis=1)
        odds = nodes["odds"].copy()
        if not lost.all():
            last_window = view.phase == "infect" or view.infected or view.quiet_night
            expected = self.rater.expected(nodes, [0 if last_window else self._events(s) for s in states])
            odds = (odds + (SAMPLED if view.step == "actions" else 1) * (expected - odds)).clip(UNLIKELY)
        if lost.any():
            culprits = self.rater.culprits(nodes[lost], helpers, movable, True, passing)
            odds[lost] = [LOST if each.any() else LUCKY for each in culprits]
        return [WON if state.ending else each for state, each in zip(states, odds.tolist(), strict=True)]

    def _events(self, state: State) -> Bits:
        return sum(state.events_in(seat, state.hands[seat]) for seat in self.helpers)
