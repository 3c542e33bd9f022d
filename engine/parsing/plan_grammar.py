"""Reads a typed plan into intents. It knows names and wording, and nothing of the board."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.language import _
from engine.names import CARD, CITY, COLOR, EVENT, ROLE, UnknownName
from engine.parsing.plan_phrases import UNREAD, phrases
from engine.pieces import ACTIONS, Card, Role
from engine.refusal import Refusal
from engine.world import City, Color

Verb: TypeAlias = Literal[
    "go", "fly", "direct", "charter", "shuttle", "operations", "treat", "build", "give", "take", "share",
    "cure", "discard", "retrieve", "airlift", "grant", "quiet", "resilient",
]  # fmt: skip


class Intent(Struct, frozen=True):
    """One typed step. What was left out is None or empty."""

    verb: Verb
    to: City | Role | None = None
    """The city aimed at, or the pawn to join."""
    at: City | None = None
    """Where the player expects to stand."""
    moved: City | None = None
    """The station to take."""
    role: Role | None = None
    """The pawn to move, or the teammate to share with."""
    color: Color | None = None
    cards: tuple[Card, ...] = ()
    keeping: tuple[Card, ...] = ()
    times: int | None = 1
    """None for as often as there are cubes."""


class UnknownPlayer(Refusal):
    """A person's name, or a role that nobody plays. Whoever knows the roles in the game words it."""


_STATION = "(station|center|centre|lab|laboratory|facility|base|rs)"
_VERBS: dict[Verb, str] = {
    "direct": r"(take |fly )?direct(ly)?( flight| fly)?",
    "charter": r"(take |fly )?charter( flight| fly)?",
    "shuttle": r"(take |fly )?shuttle( flight| fly)?",
    "operations": r"(take )?(ops|operations?|special)( expert)? (flight|fly|move)",
    "fly": r"fly|(take )?flight",
    "go": r"go|goto|move|drive|(take )?ferry|walk|travel|head|return|send|dispatch",
    "treat": r"(treat|heal)( disease)?",
    "build": rf"(build|construct)( new)?( research)?( {_STATION})?|(place |make )?(research )?{_STATION}",
    "give": r"give",
    "take": r"take",
    "share": r"share( knowledge)?|trade",
    "cure": r"(discover |find )?cure( for)?",
    "discard": r"discard|drop",
    "retrieve": r"retrieve|store",
    "airlift": r"air ?lift",
    "grant": r"((government|govt?) )?grant",
    "quiet": r"(one |1 )?quiet( night)?|oqn",
    "resilient": r"resilient( pop(ulation)?)?|rp",
}
_EXAMPLES: dict[Verb, str] = {
    "go": "go to Paris",
    "fly": "fly to Paris",
    "direct": "direct to Paris",
    "charter": "charter to Paris",
    "shuttle": "shuttle to Paris",
    "operations": "ops flight to Paris with Lima",
    "treat": "treat blue twice",
    "build": "build from Lima",
    "give": "give Paris to Medic",
    "take": "take Paris from Medic",
    "share": "share Paris with Medic",
    "cure": "cure blue keeping Paris",
    "discard": "discard Paris",
    "retrieve": "retrieve Airlift",
    "airlift": "airlift Medic to Paris",
    "grant": "grant Paris",
    "quiet": "quiet night",
    "resilient": "resilient Paris",
}
_ANY_VERB = "|".join(_VERBS.values())
_VERB_WORDS = [*(example.split()[0] for example in _EXAMPLES.values()), "move", "drive"]
_END = re.compile(r"(end|finish)( of)?( turn)?|done|pass|draw")
_NEXT_VERB = re.compile(rf"\band (?=({_ANY_VERB}|{_END.pattern})\b)| (to )?(?=(treat|build)\b)")
_PREPOSITIONS = {
    "to": "to", "from": "from", "moving": "from", "in": "at", "at": "at", "on": "at", "by": "by",
    "with": "with", "using": "with", "discarding": "with", "spending": "with",
    "keeping": "keeping", "keep": "keeping", "except": "keeping",
}  # fmt: skip
_NUMBERS = {"once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4, "all": None}
_TIMES = re.compile(rf"(?:x ?|\b)(\d+|{'|'.join(_NUMBERS)})(?: ?x| times?)?\b")
_LONGEST_NAME = 5
"""In words: Ciudad de Ho Chi Minh."""


def read(text: str, author: Role, cure_size: int) -> list[Intent | Refusal]:
    """Each step, or why it cannot be read. `cure_size` tells where a cure's list of cards ends."""
    pieces = [re.sub(r"\b(me|myself|self)\b", author.lower(), piece) for piece in _pieces(text)]
    while pieces and _END.fullmatch(pieces[-1]):
        pieces.pop()
    steps: list[Intent | Refusal] = []
    for piece in pieces:
        last = steps[-1] if steps else None
        if isinstance(last, Intent) and last.verb == "cure" and 0 < len(last.cards) < cure_size:
            with suppress(Refusal):
                steps[-1] = replace(last, cards=last.cards + _cards(piece))
                continue
        if isinstance(last, Intent) and last.verb == "treat" and COLOR.whole(piece) is not None:
            piece = f"treat {piece}"
        try:
            steps.append(_intent(piece))
        except Refusal as refusal:
            steps.append(refusal)
    return steps


def _pieces(text: str) -> list[str]:
    """The steps, in plain lower-case words."""
    pieces: list[str] = []
    for phrase in phrases(text):
        for part in _NEXT_VERB.sub(",", phrase).split(","):
            # Only a cure has lists of its own.
            pieces += [part.replace(" and ", " ")] if "cure" in part else re.split(r"\band\b", part)
    return [piece.strip() for piece in pieces if piece.strip()]


def _intent(piece: str) -> Intent:
    if UNREAD in piece:
        raise Refusal(
            _(
                "Write that step out, as in “{example}” or “{other_example}”.",
                example="go to Paris",
                other_example="treat blue",
            )
        )
    if _END.fullmatch(piece):
        raise Refusal(_("A plan covers one turn, so its end must come last."))
    if piece.split()[0] == "forecast":
        raise Refusal(_("Forecast shows hidden cards, so it cannot be planned. Play it by itself."))
    for verb, pattern in _VERBS.items():
        if found := re.match(rf"({pattern})\b", piece):
            return _read_step(verb, piece[found.end() :])
    try:
        return _read_step("go", piece)
    except Refusal as refusal:
        word = piece.split()[0]
        close = process.extractOne(word, _VERB_WORDS, scorer=OSA.distance, score_cutoff=1 + len(word) // 6)
        if close and CITY.meant(word) is None and ROLE.meant(word) is None:
            raise Refusal(_("I know no such step. Did you mean “{word}”?", word=close[0])) from None
        if isinstance(refusal, UnknownName | UnknownPlayer):
            # Translators: The words of a plan stay English: fly, treat, build, give, take, cure.
            steps = _("A step is a city, or begins with a word like fly, treat, build, give, take or cure.")
            said = [str(refusal), steps] if isinstance(refusal, UnknownName) else [steps]
            raise UnknownName(" ".join(said)) from None
        raise


def _read_step(verb: Verb, text: str) -> Intent:
    """Each reader takes the clauses that it understands. Any left over would be silently ignored."""
    intent = Intent(verb)
    if verb == "treat" and (found := _TIMES.search(text)):
        intent = Intent(verb, times=_times(found[1]))
        text = f"{text[: found.start()]} {text[found.end() :]}"
    clauses: dict[str, str] = {}
    key = "object"
    for word in text.split():
        if word in _PREPOSITIONS:
            key = _PREPOSITIONS[word]
            if key in clauses:
                raise _misworded(verb)
        else:
            clauses[key] = f"{clauses.get(key, '')} {word}".strip()
    intent = _READERS.get(verb, _travel)(intent, clauses)
    if clauses:
        raise _misworded(verb)
    return intent


def _misworded(verb: Verb) -> Refusal:
    return Refusal(_("I cannot follow that. Write it like “{example}”.", example=_EXAMPLES[verb]))


def _times(word: str) -> int | None:
    times = _NUMBERS[word] if word in _NUMBERS else int(word)
    if times is not None and not 1 <= times <= ACTIONS:
        raise Refusal(_("A turn has room to treat one to four times."))
    return times


def _city(clauses: dict[str, str], *keys: str) -> City | None:
    """Takes the first of these clauses that is there."""
    return next((CITY.find(clauses.pop(key)) for key in keys if key in clauses), None)


def _cards(text: str) -> tuple[Card, ...]:
    """Names run together, so the longest that fits is taken first."""
    words, cards = text.split(), []
    while words:
        for length in range(min(len(words), _LONGEST_NAME), 0, -1):
            try:
                cards.append(CARD.find(" ".join(words[:length])))
            except Refusal:
                if length == 1:
                    raise
            else:
                del words[:length]
                break
    return tuple(cards)


def _role(text: str) -> Role:
    if (role := ROLE.meant(text)) is None:
        raise UnknownPlayer
    return role


def _leading_role(text: str) -> tuple[Role | None, str]:
    """A role's whole name or nickname at the start, and the rest."""
    words = text.split()
    for length in (4, 3, 2, 1):
        if (role := ROLE.whole(" ".join(words[:length]))) is not None:
            return role, " ".join(words[length:])
    # In "give ben paris", what stands before a whole name can only be a player.
    first, _space, rest = text.partition(" ")
    if CARD.whole(rest) is not None and CARD.whole(first) is None and CARD.meant(text) is None:
        return _role(first), rest
    return None, text


def _travel(intent: Intent, clauses: dict[str, str]) -> Intent:
    verb, who = intent.verb, clauses.pop("object", "")
    if "to" in clauses:
        role, place = _role(who) if who else None, clauses.pop("to")
    else:
        role, place = _leading_role(who)
    if not place:
        raise Refusal(_("Say where to, as in “{example}”.", example=_EXAMPLES[verb]))
    cards = _cards(clauses.pop("with")) if verb != "airlift" and "with" in clauses else ()
    if len(cards) > 1:
        raise Refusal(_("A flight takes one card."))
    if verb in ("go", "fly"):
        way = clauses.get("by", "")
        named = [
            name for name, pattern in _VERBS.items() if re.fullmatch(pattern, way) and name not in _READERS
        ]
        if named:
            verb = named[0]
            del clauses["by"]
        if cards and verb == "go":
            verb = "fly"
    return Intent(verb, to=_place(place), at=_city(clauses, "from"), role=role, cards=cards)


def _place(text: str) -> City | Role:
    try:
        return CITY.find(text)
    except UnknownName:
        with suppress(Refusal):
            return ROLE.find(text)
        raise


def _color(text: str) -> Color | None:
    return COLOR.find(text) if text else None


def _treat(intent: Intent, clauses: dict[str, str]) -> Intent:
    if CITY.whole(clauses.get("object", "")) is not None:
        return replace(intent, at=_city(clauses, "object"))
    return replace(intent, color=_color(clauses.pop("object", "")), at=_city(clauses, "at"))


def _build(intent: Intent, clauses: dict[str, str]) -> Intent:
    return replace(intent, at=_city(clauses, "at", "object", "with"), moved=_city(clauses, "from"))


def _share(intent: Intent, clauses: dict[str, str]) -> Intent:
    role, card = _leading_role(clauses.pop("object", ""))
    verb = intent.verb
    directions: dict[str, Verb] = {"to": "give", "from": "take", "with": verb}
    for key, direction in directions.items():
        if role is None and key in clauses and verb in (direction, "share"):
            role, verb = _role(clauses.pop(key)), direction
    cards = _cards(card)
    if len(cards) > 1:
        raise Refusal(_("Each card shared is an action, so give it a step of its own."))
    return Intent(verb, role=role, cards=cards, at=_city(clauses, "at"))


def _cure(intent: Intent, clauses: dict[str, str]) -> Intent:
    return replace(
        intent,
        color=_color(re.sub(r" ?\bdisease$", "", clauses.pop("object", ""))),
        cards=_cards(clauses.pop("with", "")),
        keeping=_cards(clauses.pop("keeping", "")),
        at=_city(clauses, "at"),
    )


def _discard(intent: Intent, clauses: dict[str, str]) -> Intent:
    if len(cards := _cards(clauses.pop("object", ""))) != 1:
        raise Refusal(_("Name one card, as in “{example}”.", example=_EXAMPLES["discard"]))
    return replace(intent, cards=cards)


def _retrieve(intent: Intent, clauses: dict[str, str]) -> Intent:
    return replace(intent, cards=(EVENT.find(clauses.pop("object")),)) if "object" in clauses else intent


def _event_on_city(intent: Intent, clauses: dict[str, str]) -> Intent:
    if (city := _city(clauses, "object", "at", "to")) is None:
        raise Refusal(_("Name the city, as in “{example}”.", example=_EXAMPLES[intent.verb]))
    return replace(intent, to=city, moved=_city(clauses, "from") if intent.verb == "grant" else None)


_READERS: dict[Verb, Callable[[Intent, dict[str, str]], Intent]] = {
    "treat": _treat,
    "build": _build,
    "give": _share,
    "take": _share,
    "share": _share,
    "cure": _cure,
    "discard": _discard,
    "retrieve": _retrieve,
    "grant": _event_on_city,
    "resilient": _event_on_city,
    "quiet": lambda intent, _clauses: intent,
}
"""The verbs that do not move a pawn."""
