"""The rules as players look them up. The text is in `rulebook.toml`."""

import re
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import msgspec
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.language import LANGUAGES, Lazy, kept_by_language, lazy_pgettext
from engine.names import EVENT, LONGEST, ROLE, fold, shown
from engine.pieces import Role

MOST_RESULTS = 25
# Translators: Words of a question that say nothing about its topic. Write those of your language.
_FILLER = lazy_pgettext(
    "search words",
    "a an the of to how do does i we can what is are my me our you your it if in on for with and or "
    "that this there be get s t happen when where which who why work mean rule about use",
)
_PHRASE = 6
"""What each word of a question adds when all of them were typed."""


class Topic(msgspec.Struct, frozen=True):
    title: str
    text: str
    """Discord markdown."""
    keywords: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    """The telling words of questions that it answers. They count only together, in any order."""

    @property
    def messages(self) -> list[Lazy]:
        """A role or an Event has its name for a title."""
        lists = {"search words": self.keywords, "telling words of questions": self.questions}
        return [
            *[Lazy(self.title, "title of a rule")] * (self.title not in (*ROLE.things, *EVENT.things)),
            Lazy(self.text),
            *(Lazy("; ".join(each), f"{kind}: {self.title}") for kind, each in lists.items() if each),
        ]

    def translated(self) -> "Topic":
        """Its English title finds it too."""
        said = {each.context.partition(":")[0]: str(each) for each in self.messages}
        title = said.get("title of a rule") or str(shown(self.title))
        keywords, questions = (
            tuple(filter(None, map(str.strip, said.get(kind, "").split(";"))))
            for kind in ("search words", "telling words of questions")
        )
        return Topic(title, said[""], keywords + (self.title,) * (title != self.title), questions)


class _Book(msgspec.Struct):
    topics: tuple[Topic, ...]
    powers: dict[Role, str]


_BOOK = msgspec.toml.decode(files("render").joinpath("rulebook.toml").read_bytes(), type=_Book)

TOPICS = _BOOK.topics
REFERENCE, GUIDE = TOPICS[:2]
POWERS = _BOOK.powers


def power_of(role: Role) -> str:
    return Lazy(POWERS[role])()


def _words(text: str) -> list[str]:
    """Folded, and without a plural's ending."""
    return [fold(word) for word in re.findall(r"[^\W_]+", re.sub(r"(?i)(?<=\w{3})s\b", "", text))]


def _weights(topic: Topic) -> dict[str, int]:
    """How much each of its words says about a topic."""
    parts = ((topic.text, 1), (" ".join(topic.keywords), 4), (topic.title, 6))
    return {word: weight for text, weight in parts for word in _words(text)}


class _Index(NamedTuple):
    weights: dict[Topic, dict[str, int]]
    questions: dict[Topic, list[set[str]]]
    vocabulary: list[str]
    filler: set[str]


@kept_by_language(len(LANGUAGES))
def _index() -> _Index:
    weights = {topic: _weights(topic) for topic in map(Topic.translated, TOPICS)}
    questions = {
        topic: [
            set(_words(question))
            for question in (topic.title, *topic.questions, *(key for key in topic.keywords if " " in key))
        ]
        for topic in weights
    }
    vocabulary = sorted({word for each in weights.values() for word in each})
    return _Index(weights, questions, vocabulary, {*_words(_FILLER()), *map(fold, _FILLER().split())})


def _readings(typed: str, vocabulary: list[str]) -> dict[str, float]:
    """The book's words that `typed` may stand for, and how surely."""
    begun = {word: 1.0 if word == typed else 0.9 for word in vocabulary if word.startswith(typed)}
    if len(typed) < 4:
        return begun
    slips = 1 if len(typed) < 8 else 2
    near = process.extract(typed, vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=None)
    if not begun and not near:
        stems = [word[: len(typed)] for word in vocabulary]
        near = process.extract(typed, stems, scorer=OSA.distance, score_cutoff=slips, limit=None)
    # A word that the book knows is seldom a typo.
    return {vocabulary[place]: 0.15 if begun else 0.8 for _, _, place in near} | begun


def search(text: str) -> list[Topic]:
    """The topics for what has been typed so far, best first, in the language being spoken."""
    words, index = _words(text[:LONGEST]), _index()
    topics = list(index.weights)
    if not words:
        return topics[:MOST_RESULTS]
    readings = [
        _readings(word, index.vocabulary)
        for word in [word for word in words if word not in index.filler] or words
    ]
    whole = fold(text[:LONGEST])
    # A role or an Event is what a question is about, whatever else it mentions.
    runs = [whole, *words, *map(fold, text[:LONGEST].split()), *map("".join, pairwise(words))]
    known = {fold(shown(name)): name for names in (ROLE, EVENT) for name in names.things}
    known |= ROLE.spellings | EVENT.spellings
    named = {shown(known[run]) for run in runs if run in known}

    def score(topic: Topic) -> float:
        weights, title = index.weights[topic], fold(topic.title)
        found = sum(
            max((weights.get(word, 0) * sureness for word, sureness in reading.items()), default=0)
            for reading in readings
        )
        asked = max((len(question) for question in index.questions[topic] if question <= {*words}), default=0)
        found += _PHRASE * asked + 30 * (topic.title in named)
        return found + 100 * (title == whole) + 10 * title.startswith(whole)

    scores = {topic: score(topic) for topic in topics}
    return sorted(filter(scores.__getitem__, topics), key=scores.__getitem__, reverse=True)[:MOST_RESULTS]
