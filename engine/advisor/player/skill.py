"""What the player knows, and how far it looks."""

from msgspec import Struct

from engine.advisor.player.learned.weights import Experience
from engine.advisor.player.thumb.weights import Weights


class Skill(Struct, frozen=True):
    thumb: Weights | None = None
    """In place of the tuned rules of thumb."""
    experience: Experience | None = None
    """In place of the trained network."""
    width: int = 40
    """Positions kept after each action of the player's own turn."""
    shortlist: int = 150
    """Ways to play that turn that the network judges."""
    lines: int = 10
    """The best of those, which are followed into later turns."""
    turns: int = 2
    """Later turns planned."""
    reply_width: int = 4
    """Positions kept after each action of a later turn."""
    endgame: int = 4000
    """Positions that the exact search may try."""


EXPERT = Skill()
QUICK = Skill(width=10, shortlist=25, turns=0, endgame=0)
"""For tuning, which needs many games."""
