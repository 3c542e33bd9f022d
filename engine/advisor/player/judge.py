"""The worth of a position at the end of a turn, in log odds of winning.

The network knows best what matters, but its small differences are partly noise, which a search would
seek out. A little of the rules of thumb is added to settle those.
"""

from typing import Final

from msgspec.structs import replace

from engine.advisor.player.learned.appraisal import Appraisal
from engine.advisor.player.learned.weights import trained
from engine.advisor.player.outlook import Outlook
from engine.advisor.player.skill import Skill
from engine.advisor.player.thumb.estimate import Estimate
from engine.advisor.player.thumb.weights import TUNED
from engine.state import State
from engine.view import View
from engine.view import view as view_of

WON: Final = 100.0
POINT: Final = 0.01
"""What a point of the rules of thumb counts, in log odds."""


class Judge:
    """For the turn that is `turn` turns from the View's, as if no card were drawn until then."""

    def __init__(self, view: View, skill: Skill, turn: int = 0, outlook: Outlook | None = None) -> None:
        self.view, self.skill, self.turn = view, skill, turn
        self.outlook: Outlook = outlook or Outlook(view)
        experience = skill.experience or trained()
        self.network = experience.network
        self.estimate = Estimate(view, self.outlook, turn, skill.thumb or TUNED[len(view.roles)])
        self.appraisal = Appraisal(view, self.outlook, turn, experience.terms)

    def later(self, turn: int) -> "Judge":
        return Judge(self.view, self.skill, turn, self.outlook)

    def calm(self) -> "Judge":
        """One that leaves out this turn's Infect step."""
        return Judge(self.view, self.skill, self.turn, self.outlook.without(self.turn))

    def after(self, state: State) -> "Judge":
        """For a state in which an Event has changed the Infection deck."""
        return Judge(replace(view_of(state, self.view.seat), unseen=self.view.unseen), self.skill)

    def rough(self, state: State) -> float:
        """In points, by the rules of thumb alone."""
        return WON / POINT if state.ending else self.estimate.worth(state)

    def worth(self, state: State) -> float:
        return self.refined(state, self.rough(state))

    def refined(self, state: State, rough: float) -> float:
        if state.ending:
            return POINT * rough
        if not self.appraisal.clock.left:
            # The game is lost, but should still be played out sensibly.
            return POINT * rough - 10
        return POINT * rough + self.network.log_odds(self.appraisal.vector(state))
