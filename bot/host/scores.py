"""How a team did, and whom that is compared with."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.pieces import CUBES_PER_COLOR
from engine.state import Position

League: TypeAlias = Literal["unaided", "aided", "repeat", "late"]
"""An aided game had a hint or a computer seat. The last two are not ranked."""
RANKED: tuple[League, ...] = ("unaided", "aided")
_TIES = 100_000
"""How many ranks one result has, for its tie-breakers. The last is that of a conceded game."""


def is_conceded(rank: int) -> bool:
    return rank % _TIES == _TIES - 1


class Score(Struct, frozen=True):
    won: bool
    turns: int
    cures: int
    outbreaks: int
    cubes: int
    conceded: bool = False

    @classmethod
    def of(cls, end: Position, turns: int, conceded: bool = False) -> "Score":
        cubes = sum(CUBES_PER_COLOR - left for left in end.supply)
        return cls(end.ending == "won", turns, end.cured.bit_count(), end.outbreaks, cubes, conceded)

    @property
    def rank(self) -> int:
        """Less is better: wins by fewest turns, then losses by most cures; then outbreaks, then cubes.

        Doing nothing can lose sooner, and so with fewer outbreaks. A conceded game therefore wins no tie.
        """
        result = self.turns if self.won else 1000 - self.cures
        return result * _TIES + (_TIES - 1 if self.conceded else self.outbreaks * 1000 + self.cubes)
