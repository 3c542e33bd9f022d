"""All that the review asks of the computer player: the odds of a position, and a verdict on a choice."""

from itertools import combinations
from math import exp
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from engine import moves
from engine.advisor.hopeless import why_hopeless
from engine.advisor.player import advise
from engine.advisor.player.decisions import whole_turn
from engine.advisor.player.evaluator import HOPELESS, LOST, LUCKY, Evaluator
from engine.advisor.player.lookahead import plan_turn
from engine.advisor.player.reasons import explain
from engine.advisor.player.search import Plan, best_first, weighed, within_limit
from engine.advisor.player.skill import EXPERT
from engine.advisor.review.turns import Choice
from engine.advisor.why import Reason
from engine.effects import changed
from engine.moves import Move
from engine.pieces import HAND_LIMIT, Card, cards_to_cure
from engine.rules import apply_all
from engine.state import State
from engine.state_edits import without_actions
from engine.view import as_known, with_hands_shown
from engine.world import ALL_CITIES, CITIES_OF, COLOR_OF, COLORS, bits, members

SLOPE: Final = 0.94
LIFT: Final = 0.033
"""The network learned from a weaker search, so each turn left adds `LIFT` to its log odds times `SLOPE`.
`python -m tools.training.calibration` fits both."""
CERTAIN: Final = 30.0
"""The log odds of a game that is won."""
ALL_BUT_LOST: Final = 1 - CERTAIN
"""Those of a game that only a hidden or undrawn Event can save."""
CLEAR: Final = 0.6
"""The evaluator's worth that a mistake gives up, at least. Good turns seldom lie this far apart."""
FELT: Final = 0.005
"""The chance to win that a mistake gives up, at least."""


class Verdict(Struct, frozen=True):
    """On one choice, by what its player could know. The odds are log odds of winning."""

    played: tuple[Move, ...]
    odds: float
    better: tuple[Move, ...]
    """The computer's own choice."""
    better_odds: float
    idle_odds: float
    """After no action at all."""
    mistake: bool
    reasons: tuple[Reason, ...]
    """For the played choice. After a mistake, those that speak only for the better one."""
    needed: tuple[Card, ...]
    """Cards that a mistake spent, if they are much of its cost."""

    @property
    def cost(self) -> float:
        return chance(self.better_odds) - chance(self.odds)

    @property
    def fatal(self) -> bool:
        """It made the loss certain, but for a lucky Event, and the better choice would not have."""
        return self.mistake and self.odds <= ALL_BUT_LOST

    @property
    def gain(self) -> float:
        return chance(self.odds) - chance(self.idle_odds)


def chance(odds: float) -> float:
    """Only what is certain is 0 or 1."""
    if abs(odds) == CERTAIN:
        return float(odds > 0)
    return min(max(round(1 / (1 + exp(-odds)), 6), 1e-6), 1 - 1e-6)


def is_decided(state: State) -> bool:
    """Over, out of cards, or with too few left for a cure. No action may be to come before the draw."""
    if state.ending or (state.step == "actions" and len(state.player_deck) < 2):
        return True
    fewest = min(map(cards_to_cure, state.roles))
    uncured = (CITIES_OF[color] for color in COLORS if not state.is_cured(color))
    return any((cards & ~state.player_discard).bit_count() < fewest for cards in uncured)


def _terms(evaluator: Evaluator, state: State) -> tuple[float, int]:
    return evaluator.odds([state])[0], evaluator.view.turns_left


def _odds(evaluator: Evaluator, state: State) -> float:
    if is_decided(state):
        return CERTAIN if state.ending == "won" else -CERTAIN
    learned, turns = _terms(evaluator, state)
    return {LOST: -CERTAIN, LUCKY: ALL_BUT_LOST}.get(learned, SLOPE * learned + LIFT * turns)


def team_terms(state: State) -> tuple[float, int]:
    """What `team_odds` multiplies by `SLOPE` and `LIFT`."""
    return _terms(Evaluator(with_hands_shown(state), EXPERT), state)


def team_odds(state: State) -> float:
    """Once a turn's actions are done, if the computer plays on with every hand open."""
    if why_hopeless(with_hands_shown(without_actions(state))):
        return -CERTAIN
    return _odds(Evaluator(with_hands_shown(state), EXPERT), state)


def judge(choice: Choice) -> Verdict:
    evaluator, start = Evaluator(choice.before, EXPERT), as_known(choice.before)
    discarding = start.step != "actions"
    line = [_best_discards(evaluator, start)] if discarding else next(plan_turn(evaluator, start))
    best = line[0]
    # An Event may have changed the coming infections, so the played turn has an evaluator of its own.
    afterward = Evaluator(choice.after, EXPERT)
    end = within_limit(afterward, as_known(choice.after))
    played = Plan(end, choice.moves, afterward.weighed([end])[0])
    odds, better_odds = _odds(afterward, end), _odds(evaluator.after(best.state), best.state)
    gap = best.worth - played.worth
    thrown_away = odds <= ALL_BUT_LOST and odds < better_odds
    felt = chance(better_odds) - chance(odds) >= FELT or better_odds == CERTAIN
    mistake = (thrown_away or (gap >= CLEAR and felt)) and not why_hopeless(choice.before)
    reasons = () if discarding else explain(evaluator, start, [played])
    if mistake and not discarding:
        reasons = tuple(reason for reason in explain(evaluator, start, line) if reason not in reasons)
    return Verdict(
        played=choice.moves,
        odds=odds,
        better=(whole_turn(choice.before, best) or best).moves,
        better_odds=better_odds,
        idle_odds=odds if discarding else _odds(evaluator, start),
        mistake=mistake,
        reasons=reasons,
        needed=_needed(afterward, played, best, gap) if mistake else (),
    )


def missed_rescue(choice: Choice) -> Verdict | None:
    """For a pass or a Forecast's order. It is judged only if it took a sure loss that it could avoid."""
    seen, seat = choice.before, choice.before.seat
    assert seat is not None
    afterward = Evaluator(choice.after, EXPERT, helpers=None if choice.moves else frozenset({seat}))
    if afterward.odds([as_known(choice.after)], passing=not choice.moves)[0] > HOPELESS or why_hopeless(seen):
        return None
    (advice,) = advise(seen)
    state = apply_all(as_known(seen), advice.moves) if choice.moves else as_known(seen)
    odds = _odds(afterward.after(state), state)
    if not advice.moves or odds <= ALL_BUT_LOST:
        return None
    return Verdict(choice.moves, -CERTAIN, advice.moves, odds, -CERTAIN, True, advice.reasons, ())


def _best_discards(evaluator: Evaluator, state: State) -> Plan:
    hand, plans = members(state.hands[state.active]), []
    # An Event is played rather than discarded, and a hand that is too full has three City cards at least.
    for cards in combinations(members(bits(hand) & ALL_CITIES), len(hand) - HAND_LIMIT):
        discards = tuple(moves.Discard(state.active, card) for card in cards)
        after = apply_all(state, discards)
        plans.append(Plan(after, discards, evaluator.worth(after)))
    return weighed(evaluator, best_first(plans)[: EXPERT.finalists])[0]


def _needed(evaluator: Evaluator, played: Plan, best: Plan, gap: float) -> tuple[Card, ...]:
    """The cards that the better choice keeps, and whose return alone would win back a third of the gap."""
    end, needed = played.state, []
    for seat in end.seats:
        for card in members(best.state.hands[seat] & end.player_discard & ALL_CITIES):
            kept = replace(end, hands=changed(end.hands, seat, end.hands[seat] | 1 << card))
            if not end.is_cured(COLOR_OF[card]) and evaluator.worth(kept) - evaluator.worth(end) > gap / 3:
                needed.append(card)
    return tuple(needed)
