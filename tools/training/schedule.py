"""What each round of the training plays and learns from: first for a member alone, then for all together."""

from collections import Counter
from typing import NamedTuple

from tools.training.learning import Pace

TABLES = 24
"""In each mix. A table is a number of players and of Epidemics."""
EASY = ((2, 4), (3, 4), (4, 4)) * 8
HARD = {(4, 6): 7, (3, 6): 4, (2, 6): 3, (4, 5): 3, (3, 5): 2, (2, 5): 1, (4, 4): 2, (3, 4): 1, (2, 4): 1}
"""Hard games teach most."""
BROAD = {(4, 6): 5, (3, 6): 3, (2, 6): 3, (4, 5): 4, (3, 5): 3, (2, 5): 2, (4, 4): 2, (3, 4): 1, (2, 4): 1}
EASY_ROUNDS = 6
"""A network learns nothing from games that it always loses."""
HUNCH_ROUNDS = 20
"""For the same reason, its first games follow a few hunches too, less in each round."""
FIRST_DECAY, LAST_DECAY = 7e-4, 1e-4
"""Strong at first, since a member's games never correct its prejudice against moves that it does not make."""


class Round(NamedTuple):
    tables: tuple[tuple[int, int], ...]
    playing: int
    """The members that play each game, drawn by lot."""
    width: int
    """Of their search."""
    hunches: float
    forgotten: int
    """The first rounds, whose games show a way to play that has been outgrown."""
    passes: int
    """How often a game is learned from, on average."""
    pace: Pace


def alone(number: int, rounds: int) -> Round:
    progress = number / rounds
    return Round(
        tables=EASY if number < EASY_ROUNDS else tuple(Counter(HARD).elements()),
        playing=1,
        width=10,
        hunches=max(1 - number / HUNCH_ROUNDS, 0),
        forgotten=max(number * 2 // 5, number - 120),
        passes=5,
        pace=Pace(1.2e-3 * (1 - progress), FIRST_DECAY * (LAST_DECAY / FIRST_DECAY) ** progress, 1024, 300),
    )


def together(number: int, rounds: int) -> Round:
    """Two members play better than one, and so show more truly what a position is worth."""
    return Round(
        tables=tuple(Counter(BROAD).elements()) * 3,
        playing=2,
        width=20,
        hunches=0,
        forgotten=max(number - 40, 0),
        passes=2,
        pace=Pace(2.5e-4 * (1 - number / rounds), 3e-5, 2048, 1500),
    )
