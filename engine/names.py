"""Names as people type them: any case, with or without accents and spaces, or just the beginning."""

import json
import unicodedata
from collections.abc import Callable, Mapping
from functools import cached_property
from importlib.resources import files
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process

from engine.language import LANGUAGES, _, card_name, color_name, lazy, listed, role_name, speaking, spoken
from engine.language.messages import in_form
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
FOREIGN: dict[str, list[str]] = json.loads(files("engine").joinpath("foreign_names.json").read_bytes())
"""The cities in other languages, folded, by `tools/make_places.py`. None begins an English name."""
_ENGLISH = (*CARD_NAMES, *COLOR_NAMES, *Role)
_REFUSALS = {
    "city": (lazy("Name a city, such as {name}."), lazy("I know no such city.")),
    "card": (lazy("Name a card, such as {name}."), lazy("I know no such card.")),
    "playable Event": (
        lazy("Name a playable Event, such as {name}."),
        lazy("I know no such playable Event."),
    ),
    "color": (lazy("Name a color, such as {name}."), lazy("I know no such color.")),
    "role": (lazy("Name a role, such as {name}."), lazy("I know no such role.")),
    "region or city": (
        lazy("Name a region or city, such as {name}."),
        lazy("I know no such region or city."),
    ),
}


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


def shown(name: str) -> str:
    """A card, color or role in the language being spoken, from its English name."""
    if name in CARD_NAMES:
        return card_name(CARD_NAMES.index(name))
    if name in COLOR_NAMES:
        return color_name(COLOR_NAMES.index(name))
    return role_name(Role(name)) if name in tuple(Role) else name


class Names(Generic[T]):
    """Finds things of one kind by name. Refusals never repeat what was typed, so it cannot become markup."""

    def __init__(self, kind: str, things: Mapping[str, T], shown: Callable[[str], str] = shown) -> None:
        self.kind, self.things, self.shown = kind, things, shown
        self.spellings = {fold(spelling): name for name in things for spelling in _NICKNAMES.get(name, ())}
        self._folded = {fold(name): name for name in things}
        self.spellings |= self._folded
        self._foreign = {spelling: name for name in things for spelling in FOREIGN.get(name, ())}

    @cached_property
    def _translated(self) -> dict[str, dict[str, str]]:
        """For each language. Any of them may be typed at any table."""
        found: dict[str, dict[str, str]] = {}
        for language in LANGUAGES[1:]:
            with speaking(language):
                found[language] = {
                    fold(spelling): name
                    for name in self.things
                    for text in [self.shown(name)]
                    for spelling in (text, in_form(text, "short"), *in_form(text, "typed").split(","))
                }
        return found

    def exact(self, text: str) -> T | None:
        """The thing with this whole name or nickname."""
        name = self.spellings.get(_typed(text))
        return None if name is None else self.things[name]

    def whole(self, text: str) -> T | None:
        """The same, in any language."""
        if (name := self._foreign.get(typed := _typed(text))) is not None:
            return self.things[name]
        if (thing := self.exact(text)) is not None or self._beginning(typed):
            return thing
        return next((self.things[known[typed]] for known in self._in_turn() if typed in known), None)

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
        name_one, unknown = _REFUSALS[self.kind]
        if not typed:
            raise UnknownName(name_one(name=self.shown(next(iter(self.things)))))
        names = self._begun(typed)
        # A plan tries a word as one kind of thing after another, so an English beginning must keep its kind.
        if not names and len(typed) > 2 and not any(fold(name).startswith(typed) for name in _ENGLISH):
            names = self._begun_abroad(typed)
        if len(names) == 1:
            return self.things[names[0]]
        if names:
            names = sorted(map(self.shown, names))
            raise AmbiguousName(_("That could be {names}. Type a little more.", names=listed(names, "or")))
        if close := [*map(self.shown, self._close(typed))]:
            # Translators: {refusal} is a sentence, such as "I know no such city."
            raise UnknownName(
                _("{refusal} Did you mean {names}?", refusal=unknown, names=listed(close, "or"))
            )
        raise UnknownName(unknown())

    def matching(self, text: str) -> list[T]:
        """Everything that `text` may be on its way to, likeliest first."""
        typed = _typed(text)
        if not typed:
            return list(self.things.values())
        whole = [
            known[typed] for known in (self.spellings, self._foreign, *self._in_turn()) if typed in known
        ]
        own = self._translated.get(spoken(), {})
        begun = [name for spelling, name in own.items() if spelling.startswith(typed)]
        inside = [name for folded, name in (own | self._folded).items() if typed in folded]
        names = (
            dict.fromkeys([*whole, *begun, *self._beginning(typed), *inside])
            or self._begun_abroad(typed)
            or self._close(typed)
        )
        return [self.things[name] for name in names]

    def _in_turn(self) -> list[dict[str, str]]:
        """The translated names, those in the language being spoken first."""
        return [self._translated[each] for each in sorted(self._translated, key=spoken().__ne__)]

    def _begun_abroad(self, typed: str) -> list[str]:
        for known in self._in_turn():
            if names := sorted({name for spelling, name in known.items() if spelling.startswith(typed)}):
                return names
        return []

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
            for known, least in (
                (self._translated.get(spoken(), {}) | self.spellings, 60),
                (self._foreign, 80),
            )
            for spelling, score, _index in process.extract(
                typed, list(known), scorer=fuzz.ratio, limit=3, score_cutoff=least
            )
        ]
        near.sort(key=lambda found: -found[0])
        return list(dict.fromkeys([*begun, *(name for _score, name in near)]))[:3]


CITY = Names("city", {name: city for city, name in enumerate(CITY_NAMES)})
CARD = Names("card", {name: card for card, name in enumerate(CARD_NAMES[:-1])})
EVENT = Names("playable Event", {CARD_NAMES[card]: card for card in EVENTS})
COLOR = Names("color", {name: color for color, name in enumerate(COLOR_NAMES)})
ROLE = Names("role", {role.value: role for role in Role})
