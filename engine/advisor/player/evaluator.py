"""The worth of a position at the end of a turn, in log odds of winning.

The network knows best what matters, but its small differences are partly noise, which a search would
seek out. A little of the rules of thumb is added to settle those.
"""

from typing import Final

from msgspec.structs import replace

from engine.advisor.player.draw_chances import DrawChances
from engine.advisor.player.heeding import favor
from engine.advisor.player.heuristic.estimate import Estimate
from engine.advisor.player.heuristic.weights import TUNED
from engine.advisor.player.network.appraisal import Appraisal
from engine.advisor.player.network.weights import trained
from engine.advisor.player.outlook import Outlook
from engine.advisor.player.skill import Skill
from engine.advisor.talk import SILENCE, Talk
from engine.state import State
from engine.view import View
from engine.view import view as view_of

WON: Final = 100.0
POINT: Final = 0.01
"""What a point of the rules of thumb counts, in log odds."""
SURE: Final = 7.0
"""Beyond these log odds training saw too few losses to rank positions, so the rules of thumb decide."""
PULL: Final = 25.0
"""The points that a search counts for the table's talk, for each of its log odds."""


class Evaluator:
    """For the turn that is `turn` turns from the View's, as if no card were drawn until then."""

    def __init__(
        self, view: View, skill: Skill, turn: int = 0, draws: DrawChances | None = None, talk: Talk = SILENCE
    ) -> None:
        self.view, self.skill, self.turn, self.talk = view, skill, turn, talk
        self._heeds = bool(talk.claims or talk.intentions)
        self.draws: DrawChances = draws or DrawChances(view)
        experience = skill.experience or trained()
        self.network = experience.network
        self.outlook = Outlook(view, self.draws, turn)
        self.estimate = Estimate(self.outlook, skill.heuristic or TUNED[len(view.roles)])
        self.appraisal = Appraisal(self.outlook, experience.terms)

    def later(self, turn: int) -> "Evaluator":
        return Evaluator(self.view, self.skill, turn, self.draws, self.talk)

    def calm(self) -> "Evaluator":
        """One that leaves out this turn's Infect step."""
        return Evaluator(self.view, self.skill, self.turn, self.draws.without(self.turn), self.talk)

    def after(self, state: State) -> "Evaluator":
        """For a state in which an Event has changed the Infection deck."""
        return Evaluator(
            replace(view_of(state, self.view.seat), unseen=self.view.unseen), self.skill, talk=self.talk
        )

    def rough(self, state: State) -> float:
        """In points, by the rules of thumb alone."""
        if state.ending:
            return WON / POINT
        points = self.estimate.worth(state)
        return points + PULL * favor(self.talk, self.view, state) if self._heeds else points

    def worth(self, state: State) -> float:
        return self.refined(state, self.rough(state))

    def refined(self, state: State, rough: float) -> float:
        if state.ending:
            return POINT * rough
        if not self.outlook.left:
            # The game is lost, but should still be played out sensibly.
            return POINT * rough - 10
        worth = POINT * rough + min(self.network.log_odds(self.appraisal.vector(state)), SURE)
        return worth + (1 - POINT * PULL) * favor(self.talk, self.view, state) if self._heeds else worth
