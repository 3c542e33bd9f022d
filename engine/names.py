"""Names as people type them: any case, with or without accents and spaces, or just the beginning."""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from engine.pieces import CARD_NAMES, EVENTS, Role
from engine.refusal import Refusal
from engine.world import CITY_NAMES, COLOR_NAMES

T = TypeVar("T")
LONGEST = 100

_NICKNAMES = {
    "New York": ("nyc", "ny", "new york city", "new york ny"),
    "Los Angeles": ("la",),
    "San Francisco": ("sf",),
    "St. Petersburg": ("saint petersburg", "petersburg"),
    "Ho Chi Minh City": ("hcmc", "ho chi minh", "saigon"),
    "Hong Kong": ("hk",),
    "Washington": ("dc", "washington dc"),
    "Kolkata": ("calcutta",),
    "Mumbai": ("bombay",),
    "Delhi": ("new delhi",),
    "Johannesburg": ("joburg",),
    "Government Grant": ("grant", "gov grant", "govt grant"),
    "One Quiet Night": ("quiet night", "oqn"),
    "Resilient Population": ("rp", "res pop"),
    "Contingency Planner": ("planner", "cp"),
    "Operations Expert": ("ops", "ops expert", "oe"),
    "Quarantine Specialist": ("qs",),
}
_FOREIGN: dict[str, list[str]] = json.loads(files("engine").joinpath("foreign_names.json").read_bytes())
"""The cities in other languages, folded, by `tools/make_places.py`. None begins an English name."""


class UnknownName(Refusal):
    """Nothing goes by this name."""


class AmbiguousName(Refusal):
    """Several things begin with this name."""


def fold(text: str) -> str:
    """Lower-case letters and digits only, without accents."""
    return "".join(char for char in unicodedata.normalize("NFKD", text).casefold() if char.isalnum())


def _typed(text: str) -> str:
    """Folded, and cut far past the longest name, so that any text costs little."""
    return fold(" ".join(text.split())[:LONGEST])


def either(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} or {last}" if most else last


class Names(Generic[T]):
    """Finds things of one kind by name. Refusals never repeat what was typed, so it cannot become markup."""

    def __init__(self, kind: str, things: Mapping[str, T]) -> None:
        self.kind = kind
        self.things = things
        self.spellings = {fold(spelling): name for name in things for spelling in _NICKNAMES.get(name, ())}
        self._folded = {fold(name): name for name in things}
        self.spellings |= self._folded
        self._foreign = {spelling: name for name in things for spelling in _FOREIGN.get(name, ())}

    def exact(self, text: str) -> T | None:
        """The thing with this whole name or nickname."""
        name = self.spellings.get(_typed(text))
        return None if name is None else self.things[name]

    def whole(self, text: str) -> T | None:
        """The same, in any language."""
        name = self._foreign.get(_typed(text))
        return self.exact(text) if name is None else self.things[name]

    def meant(self, text: str) -> T | None:
        """The same, or the one thing whose name begins so."""
        if (thing := self.whole(text)) is not None:
            return thing
        names = self._begun(typed) if (typed := _typed(text)) else []
        return self.things[names[0]] if len(names) == 1 else None

    def find(self, text: str) -> T:
        if (thing := self.meant(text)) is not None:
            return thing
        typed = _typed(text)
        if not typed:
            raise UnknownName(f"Name a {self.kind}, such as {next(iter(self.things))}.")
        if names := self._begun(typed):
            raise AmbiguousName(f"That could be {either(sorted(names))}. Type a little more.")
        close = self._close(typed)
        raise UnknownName(
            f"I know no such {self.kind}." + (f" Did you mean {either(close)}?" if close else "")
        )

    def matching(self, text: str) -> list[T]:
        """Everything that `text` may be on its way to, likeliest first."""
        typed = _typed(text)
        if not typed:
            return list(self.things.values())
        whole = [known[typed] for known in (self.spellings, self._foreign) if typed in known]
        inside = [name for folded, name in self._folded.items() if typed in folded]
        names = dict.fromkeys([*whole, *self._beginning(typed), *inside]) or self._close(typed)
        return [self.things[name] for name in names]

    def _begun(self, typed: str) -> list[str]:
        # A nickname must not spoil a prefix that is unique among the real names: "new" is New York.
        return [name for folded, name in self._folded.items() if folded.startswith(typed)] or self._beginning(
            typed
        )

    def _beginning(self, typed: str) -> list[str]:
        return sorted({name for spelling, name in self.spellings.items() if spelling.startswith(typed)})

    def _close(self, typed: str) -> list[str]:
        """There are many foreign names, so those must be closer."""
        begun = [name for spelling, name in self._foreign.items() if spelling.startswith(typed)]
        near = [
            (score, known[spelling])
            for known, least in ((self.spellings, 60), (self._foreign, 80))
            for spelling, score, _ in process.extract(
                typed, list(known), scorer=fuzz.ratio, limit=3, score_cutoff=least
            )
        ]
        near.sort(key=lambda found: -found[0])
        return list(dict.fromkeys([*begun, *(name for _, name in near)]))[:3]


CITY = Names("city", {name: city for city, name in enumerate(CITY_NAMES)})
CARD = Names("card", {name: card for card, name in enumerate(CARD_NAMES[:-1])})
EVENT = Names("playable Event", {CARD_NAMES[card]: card for card in EVENTS})
COLOR = Names("color", {name: color for color, name in enumerate(COLOR_NAMES)})
ROLE = Names("role", {role.value: role for role in Role})
