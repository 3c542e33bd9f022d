"""What a line of a cardboard position is about."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import dropwhile, takewhile

from engine.cardboard.words import COLON, MARKS, MOST_WORDS_IN_A_NAME, tokens_of
from engine.names import COLOR, ROLE, Names, fold
from engine.pieces import Role

_SHORTEST = 3
"""Letters of a heading. With fewer, "St Petersburg" would be one."""


class Heading(Enum):
    """Each with the ways to write it, the usual one first."""

    TURN = (
        *("Turn", "Whose turn", "Current turn", "Current player", "Active player"),
        *("Next player", "Next", "Up next", "To move", "To play"),
    )
    ACTIONS = ("Actions left", "Actions")
    CUBES = ("Cubes", "Disease cubes", "Diseases")
    STATIONS = ("Stations", "Research stations", "Research centers", "Labs")
    CURED = ("Cured", "Cures", "Cured diseases", "Cures found")
    ERADICATED = ("Eradicated",)
    OUTBREAKS = ("Outbreaks",)
    EPIDEMICS = ("Epidemics", "Epidemics drawn")
    DIFFICULTY = ("Difficulty",)
    RATE = ("Infection rate", "Rate")
    PLAYER_DISCARDS = ("Player discards", "Player discard pile", "Player deck discards")
    INFECTION_DISCARDS = ("Infection discards", "Infection discard pile", "Infection deck discards")
    ON_TOP = ("On top", "Top")
    STORED = ("Stored",)
    REMOVED = ("Removed", "Out of the game")
    DECK = ("Cards left", "Player deck", "Deck")
    PLAYERS = ("Players", "Roles")

    def __str__(self) -> str:
        return str(self.value[0])


HEADING = Names("heading", {way: heading for heading in Heading for way in heading.value})
_MAY_COME_LAST = (Heading.TURN, Heading.CURED, Heading.ERADICATED, Heading.EPIDEMICS)


def statements(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its line, which may hold several: "Outbreaks: 1, Epidemics: 1 of 5"."""
    for number, line in enumerate(text.splitlines(), 1):
        first, *parts = re.split(r"(?<=[,;.|])", line)
        said = [first]
        for part in parts:
            if opening(tokens_of(part), whole=True)[0] and opening(tokens_of(said[-1]))[0]:
                said.append(part)
            else:
                said[-1] += part
        yield from ((number, each) for each in said)


def opening(tokens: Sequence[str], *, whole: bool = False) -> tuple[Heading | Role | None, list[str]]:
    """The heading or role that a statement is about, and the rest of it. With `whole`, none is cut short."""
    for count in (2, 1) if COLON not in tokens else ():  # "Medic's turn", "red is cured"
        last = "".join(tokens[-count:])
        if last.isalpha() and (heading := HEADING.exact(last)) in _MAY_COME_LAST:
            return heading, list(tokens[:-count])
    if not whole and COLON in tokens[1:3] and COLOR.exact(tokens[0]) is not None:  # "Black: Delhi 2"
        return Heading.CUBES, list(tokens)
    subject, rest = _leading(tokens, whole)
    if not isinstance(subject, Heading) and len(tokens) > 2 and tokens[1] in MARKS:  # "Ana (Medic) in Paris"
        role, behind = _leading(tokens[2:], whole=True)
        if isinstance(role, Role):
            return role, behind
    return subject, rest


def _leading(tokens: Sequence[str], whole: bool) -> tuple[Heading | Role | None, list[str]]:
    seat = len(tokens) > 1 and fold(tokens[0]) in ("player", "seat", "p") and tokens[1].isdecimal()
    rest = list(dropwhile(lambda token: token.isdecimal() or fold(token) in ("", "the"), tokens[seat:]))
    words = list(takewhile(str.isalpha, rest))[:MOST_WORDS_IN_A_NAME]
    for count in range(len(words), 0, -1):
        typed = fold("".join(words[:count]))
        if subject := HEADING.exact(typed) or (ROLE.exact(typed) if whole else _begun(typed)):
            # A number before a role is its seat's, and one before a heading counts: "2 outbreaks".
            before = tokens[: -len(rest)] if isinstance(subject, Heading) else ()
            return subject, [*before, *rest[count:]]
    return None, list(tokens)


def _begun(typed: str) -> Heading | Role | None:
    # One letter may as well begin a city, on a line that goes on with a list.
    if len(typed) > 1 and (role := ROLE.meant(typed)):
        return role
    if len(typed) < _SHORTEST or typed in ("card", "cards"):  # Those begin a hand.
        return None
    begun = {HEADING.things[name] for way, name in HEADING.spellings.items() if way.startswith(typed)}
    return begun.pop() if len(begun) == 1 else None
