"""What a line of a cardboard position is about, by its first words."""

from collections.abc import Sequence
from enum import Enum
from itertools import dropwhile, takewhile

from engine.cardboard.words import MARKS, MOST_WORDS_IN_A_NAME
from engine.names import ROLE, Names, fold
from engine.pieces import Role

_SHORTEST = 3
"""Letters of a heading. With fewer, "St Petersburg" would be one."""


class Heading(Enum):
    """Each with the ways to write it, the usual one first."""

    TURN = ("Turn", "Whose turn", "Active player", "Current player", "Next player", "To move")
    CUBES = ("Cubes", "Disease cubes")
    STATIONS = ("Stations", "Research stations")
    CURED = ("Cured", "Cures")
    ERADICATED = ("Eradicated",)
    OUTBREAKS = ("Outbreaks",)
    EPIDEMICS = ("Epidemics", "Epidemics drawn")
    DIFFICULTY = ("Difficulty",)
    RATE = ("Infection rate", "Rate")
    PLAYER_DISCARDS = ("Player discards", "Player discard pile")
    INFECTION_DISCARDS = ("Infection discards", "Infection discard pile")
    ON_TOP = ("On top", "Top")
    STORED = ("Stored",)
    REMOVED = ("Removed", "Out of the game")
    DECK = ("Cards left", "Player deck", "Deck")
    PLAYERS = ("Players", "Roles")

    def __str__(self) -> str:
        return str(self.value[0])


HEADING = Names("heading", {way: heading for heading in Heading for way in heading.value})


def opening(tokens: Sequence[str]) -> tuple[Heading | Role | None, list[str]]:
    """The heading or role that a line begins with, and the rest of it."""
    seat = len(tokens) > 1 and fold(tokens[0]) in ("player", "seat", "p") and tokens[1].isdecimal()
    rest = list(dropwhile(lambda token: token.isdecimal() or token in MARKS, tokens[seat:]))
    words = list(takewhile(str.isalpha, rest))[:MOST_WORDS_IN_A_NAME]
    for count in range(len(words), 0, -1):
        if subject := _subject(fold("".join(words[:count]))):
            # A number before a role is its seat's, and one before a heading counts: "2 outbreaks".
            before = tokens[: -len(rest)] if isinstance(subject, Heading) else ()
            return subject, [*before, *rest[count:]]
    return None, list(tokens)


def _subject(typed: str) -> Heading | Role | None:
    # One letter may as well begin a city, on a line that goes on with a list.
    if len(typed) > 1 and (role := ROLE.meant(typed)):
        return role
    begun = {HEADING.things[name] for way, name in HEADING.spellings.items() if way.startswith(typed)}
    return begun.pop() if len(begun) == 1 and len(typed) >= _SHORTEST else None
