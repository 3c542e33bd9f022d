"""What the player knows, and how far it looks."""

from typing import Any

from msgspec import Struct


class Skill(Struct, frozen=True):
    network: Any = None
    """In place of the shipped one."""
    width: int = 16
    """Positions that travel on after each action of the player's own turn."""
    finalists: int = 8
    """Ways to play that turn that are weighed against the coming cards."""
    samples: int = 24
    """About how many ways for those cards to fall are tried."""
    lines: int = 6
    """The best finalists, which are followed into later turns."""
    turns: int = 2
    """Later turns planned."""
    reply_width: int = 3
    """Positions that travel on after each action of a later turn."""
    guesses: int = 6
    """Decks imagined to value a Forecast."""


EXPERT = Skill()
QUICK = Skill(width=8, finalists=3, samples=12, turns=0, guesses=2)
"""For the training, and for tools and tests that need many games."""
