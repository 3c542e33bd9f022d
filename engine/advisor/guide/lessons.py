"""What the learner has done and seen. It is read from the facts, so an undo takes a lesson back too."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from engine import facts
from engine.advisor.guide.opening import LEARNER, UNCURED
from engine.facts import Fact
from engine.pieces import Card
from engine.world import CITIES_OF

Lesson: TypeAlias = Literal["move", "treat", "outbreak", "build", "share", "epidemic", "event", "cure"]
LESSONS: tuple[Lesson, ...] = get_args(Lesson)
_DEEDS: dict[type, Lesson] = {
    facts.Moved: "move",
    facts.Treated: "treat",
    facts.Built: "build",
    facts.EventPlayed: "event",
    facts.Cured: "cure",
}
_SIGHTS: dict[type, Lesson] = {
    facts.Shared: "share",
    facts.Outbreak: "outbreak",
    facts.EpidemicStruck: "epidemic",
}


def learned(happened: Iterable[Fact]) -> dict[Lesson, Fact]:
    """Each lesson so far, with the fact that first taught it."""
    found: dict[Lesson, Fact] = {}
    for fact in happened:
        own = getattr(fact, "seat", None) == LEARNER
        if lesson := (_DEEDS if own else _SIGHTS).get(type(fact)):
            found.setdefault(lesson, fact)
    return found


def wasted(happened: Iterable[Fact]) -> list[Card]:
    """The cards of the missing cure that the learner gave up."""
    spent = []
    for fact in happened:
        match fact:
            case (
                facts.Moved(seat, card=int(card))
                | facts.Built(seat, card)
                | facts.Shared(seat, card=card)
                | facts.Discarded(seat, card)
            ):
                if seat == LEARNER and CITIES_OF[UNCURED] >> card & 1:
                    spent.append(card)
    return spent
