"""What the player knows, and how far it looks."""

from msgspec import Struct

from engine.advisor.player.heuristic.weights import Weights
from engine.advisor.player.network.weights import Experience


class Skill(Struct, frozen=True):
    heuristic: Weights | None = None
    """In place of the tuned rules of thumb."""
    experience: Experience | None = None
    """In place of the trained network."""
    width: int = 128
    """Positions kept after each action of the player's own turn."""
    shortlist: int = 400
    """Ways to play that turn that the network judges."""
    lines: int = 14
    """The best of those, which are followed into later turns."""
    turns: int = 3
    """Later turns planned."""
    reply_width: int = 4
    """Positions kept after each action of a later turn."""
    guesses: int = 4
    """Decks imagined to value a Forecast."""


EXPERT = Skill()
QUICK = Skill(width=10, shortlist=25, turns=0, guesses=2)
"""For tools and tests that need many games."""
