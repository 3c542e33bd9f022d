"""The review of a finished game: the chance to win turn by turn, luck and play, and the turning points."""

from typing import Final

from msgspec import Struct

from engine.advisor.hopeless import why_hopeless
from engine.advisor.review.judge import (
    ALL_BUT_LOST,
    CERTAIN,
    Verdict,
    chance,
    judge,
    missed_rescue,
    team_odds,
)
from engine.advisor.review.turns import PlayedTurn, actions_of, discards_of, windows_of
from engine.facts import Cured, EpidemicStruck
from engine.pieces import Role
from engine.state import Ending
from engine.world import Color

TURNING_POINTS: Final = 3


class TurnReview(Struct, frozen=True):
    """Its chances are the whole team's, with every hand open."""

    number: int
    role: Role
    before: float
    """The chance to win as the turn began."""
    after: float
    """Once its actions were done."""
    play: float
    """What its actions and discards added, next to the computer's choice without a teammate's Event."""
    actions: Verdict
    discards: Verdict | None
    epidemics: int
    cures: tuple[Color, ...]
    ending: Ending | None
    window: Verdict | None = None
    """On an Event that would have saved the game in this turn."""

    @property
    def left(self) -> float:
        """The chance that its player left to the cards."""
        return min(max(self.before + self.play, 0.0), 1.0)

    @property
    def mistakes(self) -> list[Verdict]:
        return [
            verdict for verdict in (self.actions, self.discards, self.window) if verdict and verdict.mistake
        ]

    @property
    def mistake(self) -> Verdict | None:
        """The worst, if there are several."""
        return max(self.mistakes, key=lambda verdict: (verdict.fatal, verdict.cost), default=None)


class Review(Struct, frozen=True):
    turns: tuple[TurnReview, ...]

    @property
    def won(self) -> bool:
        return self.turns[-1].ending == "won"

    @property
    def opening(self) -> float:
        return self.turns[0].before

    @property
    def play_by_turn(self) -> float:
        """The turns added up. Chances that the cards give back can be given up again, so it has no bounds."""
        return sum(turn.play for turn in self.turns)

    @property
    def play(self) -> float:
        """It costs at most what the team began with, and adds at most what it lacked."""
        return min(max(self.play_by_turn, -self.opening), 1 - self.opening)

    @property
    def cards(self) -> float:
        """With the play, this leads from the opening chance to the result."""
        return self.won - self.opening - self.play

    def chance_following(self, turn: TurnReview) -> float:
        return self.turns[turn.number].before if turn.number < len(self.turns) else float(self.won)

    def cards_in(self, turn: TurnReview) -> float:
        """What its draw and its infections added to the chance."""
        return self.chance_following(turn) - turn.left

    @property
    def turning_points(self) -> list[TurnReview]:
        """The turns whose mistakes cost most, in the order of play. One that lost the game is among them."""
        costs = {
            turn.number: (turn.mistake.fatal, sum(each.cost for each in turn.mistakes))
            for turn in self.turns
            if turn.mistake
        }
        worst = sorted(costs, key=costs.__getitem__, reverse=True)[:TURNING_POINTS]
        return [turn for turn in self.turns if turn.number in worst]

    @property
    def best_turn(self) -> TurnReview | None:
        """The sound turn that did most, against doing nothing. The win itself is the last resort."""
        unlost = [turn for turn in self.turns if turn.ending in (None, "won")]
        sound = [turn for turn in unlost if not turn.mistake and turn.actions.gain > 0]
        return max(sound, key=lambda turn: (turn.ending != "won", turn.actions.gain), default=None)


def chance_after(turn: PlayedTurn) -> float:
    """The team's chance to win once the turn's actions were done. It takes no search."""
    return chance(team_odds(turn.states[turn.acted]))


def _odds_before(actions: Verdict, team_after: float) -> float:
    """The team's, had the computer chosen. A certainty is no number to reckon with."""
    if actions.better_odds == actions.odds:
        return team_after
    if {CERTAIN, -CERTAIN, ALL_BUT_LOST} & {team_after, actions.odds, actions.better_odds}:
        return actions.better_odds
    return team_after + actions.better_odds - actions.odds


def review_turn(turn: PlayedTurn) -> TurnReview:
    """One piece of a review. It needs no other turn."""
    actions, odds = judge(actions_of(turn)), team_odds(turn.states[turn.acted])
    discards = judge(choice) if (choice := discards_of(turn)) else None
    before = 0.0 if why_hopeless(turn.first_view) else chance(_odds_before(actions, odds))
    after = chance(odds)
    lost = turn.states[-1].ending in ("outbreaks", "cubes")
    window = next(filter(None, map(missed_rescue, windows_of(turn))), None) if lost else None
    thrown_away = window or (discards and discards.fatal)
    return TurnReview(
        number=turn.number,
        role=turn.role,
        before=before,
        after=after,
        play=-before if thrown_away else after - before - (discards.cost if discards else 0),
        actions=actions,
        discards=discards,
        epidemics=sum(isinstance(fact, EpidemicStruck) for fact in turn.facts),
        cures=tuple(fact.color for fact in turn.facts if isinstance(fact, Cured)),
        ending=turn.states[-1].ending,
        window=window,
    )
