"""The rules as players look them up. The text is in `rulebook.toml`."""

import re
from importlib.resources import files
from itertools import pairwise

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.names import EVENT, LONGEST, ROLE, fold
from engine.pieces import Role

MOST_RESULTS = 25
_FILLER = frozenset(re.findall(r"\w+", """
    a an the of to how do does i we can what is are my me our you your it if in on for with and or that this
    there be get s t happen when where which who why work mean rule about use
"""))  # fmt: skip
_PHRASE = 6
"""What each word of a question adds when all of them were typed."""


class Topic(msgspec.Struct, frozen=True):
    title: str
    text: str
    """Discord markdown."""
    keywords: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    """The telling words of questions that it answers. They count only together, in any order."""


class _Book(msgspec.Struct):
    topics: tuple[Topic, ...]
    powers: dict[Role, str]


_BOOK = msgspec.toml.decode(files("render").joinpath("rulebook.toml").read_bytes(), type=_Book)

TOPICS = _BOOK.topics
REFERENCE, GUIDE = TOPICS[:2]
POWERS = _BOOK.powers


def _words(text: str) -> list[str]:
    """Folded, and without a plural's ending."""
    return [fold(word) for word in re.findall(r"[^\W_]+", re.sub(r"(?i)(?<=\w{3})s\b", "", text))]


def _weights(topic: Topic) -> dict[str, int]:
    """How much each of its words says about a topic."""
    parts = ((topic.text, 1), (" ".join(topic.keywords), 4), (topic.title, 6))
    return {word: weight for text, weight in parts for word in _words(text)}


_INDEX = {topic: _weights(topic) for topic in TOPICS}
_VOCABULARY = sorted({word for weights in _INDEX.values() for word in weights})
_QUESTIONS = {
    topic: [
        set(_words(question))
        for question in (topic.title, *topic.questions, *(key for key in topic.keywords if " " in key))
    ]
    for topic in TOPICS
}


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
    # A role or an Event is what a question is about, whatever else it mentions.
    runs = [whole, *words, *map(fold, text[:LONGEST].split()), *map("".join, pairwise(words))]
    named = {names.spellings.get(run) for run in runs for names in (ROLE, EVENT)}

    def score(topic: Topic) -> float:
        weights, title = _INDEX[topic], fold(topic.title)
        found = sum(
            max((weights.get(word, 0) * sureness for word, sureness in reading.items()), default=0)
            for reading in readings
        )
        asked = max((len(question) for question in _QUESTIONS[topic] if question <= {*words}), default=0)
        found += _PHRASE * asked + 30 * (topic.title in named)
        return found + 100 * (title == whole) + 10 * title.startswith(whole)

    scores = {topic: score(topic) for topic in TOPICS}
    return sorted(filter(scores.__getitem__, TOPICS), key=scores.__getitem__, reverse=True)[:MOST_RESULTS]
