"""The rules as players look them up. The text is in `rulebook.toml`."""

import re
from importlib.resources import files

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.names import LONGEST, fold
from engine.pieces import CARD_NAMES, Card, Role

MOST_RESULTS = 25
_FILLER = frozenset(("a", "an", "the", "of", "to", "how", "do", "does", "i", "we", "can", "what", "is"))


class Topic(msgspec.Struct, frozen=True):
    title: str
    text: str
    """Discord markdown."""
    keywords: tuple[str, ...] = ()


class _Book(msgspec.Struct):
    topics: tuple[Topic, ...]
    powers: dict[Role, str]
    events: dict[str, str]


_BOOK = msgspec.toml.decode(files("render").joinpath("rulebook.toml").read_bytes(), type=_Book)

TOPICS = _BOOK.topics
REFERENCE, GUIDE = TOPICS[:2]
POWERS = _BOOK.powers
EVENT_EFFECTS: dict[Card, str] = {CARD_NAMES.index(name): line for name, line in _BOOK.events.items()}


def _words(text: str) -> list[str]:
    """Folded, and without a plural's ending."""
    return [fold(word) for word in re.findall(r"[^\W_]+", re.sub(r"(?i)(?<=\w{3})s\b", "", text))]


def _weights(topic: Topic) -> dict[str, int]:
    """How much each of its words says about a topic."""
    parts = ((topic.text, 1), (" ".join(topic.keywords), 4), (topic.title, 6))
    return {word: weight for text, weight in parts for word in _words(text)}


_INDEX = {topic: _weights(topic) for topic in TOPICS}
_VOCABULARY = sorted({word for weights in _INDEX.values() for word in weights})


def _readings(typed: str) -> dict[str, float]:
    """The book's words that `typed` may stand for, and how surely."""
    begun = {word: 1.0 if word == typed else 0.9 for word in _VOCABULARY if word.startswith(typed)}
    if len(typed) < 4:
        return begun
    slips = 1 if len(typed) < 8 else 2
    near = process.extract(typed, _VOCABULARY, scorer=OSA.distance, score_cutoff=slips, limit=None)
    if not begun and not near:
        stems = [word[: len(typed)] for word in _VOCABULARY]
        near = process.extract(typed, stems, scorer=OSA.distance, score_cutoff=slips, limit=None)
    # A word that the book knows is seldom a typo.
    return {_VOCABULARY[index]: 0.15 if begun else 0.8 for _, _, index in near} | begun


def search(text: str) -> list[Topic]:
    """The topics for what has been typed so far, best first."""
    words = _words(text[:LONGEST])
    if not words:
        return list(TOPICS[:MOST_RESULTS])
    readings = [_readings(word) for word in [word for word in words if word not in _FILLER] or words]
    whole = fold(text[:LONGEST])

    def score(topic: Topic) -> float:
        weights, title = _INDEX[topic], fold(topic.title)
        found = sum(
            max((weights.get(word, 0) * sureness for word, sureness in reading.items()), default=0)
            for reading in readings
        )
        return found + 100 * (title == whole) + 10 * title.startswith(whole)

    scores = {topic: score(topic) for topic in TOPICS}
    return sorted(filter(scores.__getitem__, TOPICS), key=scores.__getitem__, reverse=True)[:MOST_RESULTS]
