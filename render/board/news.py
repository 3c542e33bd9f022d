"""What a stretch of facts changed on the board."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.facts import Ended, EpidemicStruck, Fact, Infected, Moved, Outbreak
from engine.world import City, Color


@dataclass
class News:
    new_cubes: Counter[City] = field(default_factory=Counter)
    epidemics: list[City] = field(default_factory=list)
    outbreaks: list[City] = field(default_factory=list)
    spread: list[tuple[City, City]] = field(default_factory=list)
    """From each outbreak to the cities that it infected or set off."""
    trips: list[Moved] = field(default_factory=list)
    exhausted: Color | None = None
    """The color whose cubes ran out."""


def read_news(facts: Iterable[Fact]) -> News:
    news = News()
    for fact in facts:
        match fact:
            case Infected():
                news.new_cubes[fact.city] += fact.added
            case Outbreak():
                news.outbreaks.append(fact.city)
            case EpidemicStruck():
                news.epidemics.append(fact.city)
            case Moved():
                news.trips.append(fact)
            case Ended():
                news.exhausted = fact.color
        if isinstance(fact, Infected | Outbreak) and fact.source is not None:
            news.spread.append((fact.source, fact.city))
    return news
