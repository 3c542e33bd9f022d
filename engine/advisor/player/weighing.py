"""A teammate's suggestion for the computer's turn, weighed against its own plan."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from engine.advisor.player import Advice, as_advice
from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.ranking import finished
from engine.advisor.player.reasons import explain
from engine.advisor.player.search import TurnSearch
from engine.advisor.player.skill import EXPERT
from engine.advisor.talk import SILENCE, Talk
from engine.moves import Move
from engine.pieces import Seat
from engine.view import View, as_known

GOODWILL = 0.15
"""The log odds of winning that it gives up to play a teammate's way, since its own judgment is no finer."""


class Verdict(NamedTuple):
    taken: bool
    advice: Advice
    """The suggestion if it is taken. Otherwise its own plan, with the reasons that the suggestion lacks."""


def weigh(
    view: View,
    own: Sequence[Move],
    suggested: Sequence[Move],
    refused: frozenset[Seat] = frozenset(),
    talk: Talk = SILENCE,
) -> Verdict:
    """Both must be legal with the cards in View. Each counts with the best use of the actions it leaves."""
    state, evaluator = as_known(view), Evaluator(view, EXPERT, talk, refused=refused)
    search = TurnSearch(evaluator, state)
    mine, theirs = search.replayed(tuple(own)), search.replayed(tuple(suggested))
    if mine is None or theirs is None:
        raise ValueError("Only legal plans can be weighed.")
    whole, own_whole = (finished(evaluator.after(plan.state), plan, EXPERT.width) for plan in (theirs, mine))
    if whole.worth >= own_whole.worth - GOODWILL:
        return Verdict(True, as_advice(evaluator, state, [theirs]))
    advice, shared = as_advice(evaluator, state, [mine]), explain(evaluator, state, [whole])
    lacking = tuple(reason for reason in advice.reasons if reason not in shared and reason.aim != "stand")
    return Verdict(False, replace(advice, reasons=lacking))
