"""A game on a real table, as somebody types what they see (docs/positions.md)."""

from random import Random

from engine.cardboard.checks import check
from engine.cardboard.dealing import dealt, doubts
from engine.cardboard.sheet import TEXT_LIMIT, BadPosition, Sheet, has_a_player
from engine.state import State

__all__ = ["TEXT_LIMIT", "BadPosition", "has_a_player", "read_position"]


def read_position(text: str, rng: Random) -> tuple[State, list[str]]:
    """The start of a turn with the decks dealt, and what deserves a second look. Raises BadPosition."""
    sheet = Sheet.of(text)
    check(sheet)
    return dealt(sheet, rng), doubts(sheet)
