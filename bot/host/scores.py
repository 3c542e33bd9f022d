"""How a team did, and whom that is compared with."""

from typing import Literal, TypeAlias

from msgspec import Struct

from engine.pieces import CUBES_PER_COLOR
from engine.state import Position

League: TypeAlias = Literal["unaided", "aided", "repeat", "late"]
"""An aided game had a hint or a computer seat. The last two are not ranked."""
RANKED: tuple[League, ...] = ("unaided", "aided")


class Score(Struct, frozen=True):
    won: bool
    turns: int
    cures: int
    outbreaks: int
    cubes: int

    @classmethod
    def of(cls, end: Position, turns: int) -> "Score":
        cubes = sum(CUBES_PER_COLOR - left for left in end.supply)
        return cls(end.ending == "won", turns, end.cured.bit_count(), end.outbreaks, cubes)

    @property
    def rank(self) -> int:
        """Less is better: wins by fewest turns, then losses by most cures; then outbreaks, then cubes."""
        result = self.turns if self.won else 1000 - self.cures
        return (result * 100 + self.outbreaks) * 1000 + self.cubes
