"""A game on a real table, as somebody types what they see (docs/players/positions.md)."""

from random import Random

from engine.language import _, number
from engine.names import ROLE
from engine.parsing.cardboard.checks import check
from engine.parsing.cardboard.dealing import dealt, doubts
from engine.parsing.cardboard.sheet import Sheet
from engine.parsing.cardboard.words import BadPosition, terms_of
from engine.parsing.tokens import tokens
from engine.state import State

__all__ = ["TEXT_LIMIT", "BadPosition", "has_a_player", "read_position"]

TEXT_LIMIT = 4000  # What a form in Discord holds.


def has_a_player(text: str) -> bool:
    return any(ROLE.meant(word) for word in tokens(text) if len(word) > 2 or ROLE.exact(word))


def read_position(text: str, rng: Random) -> tuple[State, list[str]]:
    """The start of a turn with the decks dealt, and what deserves a second look. Raises BadPosition."""
    if len(text) > TEXT_LIMIT:
        raise BadPosition([(None, _("A position has at most {limit} characters.", limit=number(TEXT_LIMIT)))])
    sheet = Sheet([term for at, line in enumerate(text.splitlines(), 1) for term in terms_of(line, at)])
    check(sheet)
    return dealt(sheet, rng), doubts(sheet)
