"""Fits the two constants with which the review turns the network's log odds into a chance to win.

python -m tools.training.calibration [--games N]
"""

from argparse import ArgumentParser
from multiprocessing import Pool

import numpy as np

from engine.advisor.player.evaluator import HOPELESS
from engine.advisor.review.judge import is_decided, team_terms
from engine.advisor.review.turns import turns_of
from engine.moves import Draw
from engine.pieces import DIFFICULTIES
from engine.rules import apply
from engine.state import State
from tools.training.selfplay import dealt, self_play

EPIDEMICS = tuple(DIFFICULTIES.values())
MOST_WASTED = 8


def _after_wasted_turns(state: State, turns: int) -> State:
    """The computer alone seldom gets into the trouble that people's games are reviewed for."""
    for _ in range(turns):
        state, seat = apply(state, Draw())[0], state.active
        for _, later in self_play(state):
            state = later
            if state.active != seat:
                break
        if state.ending:
            break
    return state


def _samples(number: int) -> list[tuple[float, int, bool]]:
    start = dealt(number, EPIDEMICS[number // 3 % 3], "calibration")
    if number % 4 == 0:
        start = _after_wasted_turns(start, 1 + number // 4 % MOST_WASTED)
    turns = turns_of(start, (move for move, _ in self_play(start)))
    won, states = turns[-1].states[-1].ending == "won", (turn.states[turn.acted] for turn in turns)
    terms = (team_terms(state) for state in states if not is_decided(state))
    return [(odds, turns, won) for odds, turns in terms if odds > HOPELESS]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=360)
    with Pool() as pool:
        games = pool.map(_samples, range(parser.parse_args().games), chunksize=1)
    samples = np.array([sample for game in games for sample in game], float)
    terms, won, weights = samples[:, :2], samples[:, 2], np.zeros(2)
    for _ in range(20):  # Logistic regression, by Newton's method.
        chances = 1 / (1 + np.exp(-terms @ weights))
        weights += np.linalg.solve(terms.T * chances * (1 - chances) @ terms, terms.T @ (won - chances))
    print("For engine/advisor/review/judge.py: SLOPE = {:.2f}, LIFT = {:.3f}".format(*weights))


if __name__ == "__main__":
    main()
