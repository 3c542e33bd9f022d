"""What the guide says about what has happened. It explains each thing the first time only."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from bot.host.log import Entry
from bot.host.table import Table
from engine import facts
from engine.advisor.guide.lessons import LESSONS, Lesson, learned, wasted
from engine.advisor.guide.opening import LEARNER, UNCURED
from engine.advisor.guide.tips import missing
from engine.facts import Fact
from engine.view import View
from engine.world import CITY_NAMES
from render.words import SHAPES, SHORT_DECK, counted, disease, listed, marked

INTRODUCTION = (
    "You are the Scientist, with the Medic on your team. Three diseases are cured already: cure "
    f"{disease(UNCURED)}, and you both win."
)
_TOPICS: dict[Lesson, str] = {
    "move": "moving",
    "treat": "treating",
    "outbreak": "an outbreak",
    "build": "building",
    "share": "sharing a card",
    "epidemic": "an Epidemic",
    "event": "an Event",
    "cure": "curing",
}
_DEFEATS = {
    "outbreaks": "Too many outbreaks: treat the cities with 3 cubes first",
    "cubes": "One disease ran out of cubes: treating puts them back in the supply",
    "cards": f"Time ran out, since {SHORT_DECK}: go for the cure early",
}


def facts_of(entries: Iterable[Entry]) -> list[Fact]:
    return [fact for entry in entries if not entry.undone for fact in entry.facts]


def news(table: Table, log: Sequence[Entry], done: Mapping[Lesson, Fact]) -> list[str]:
    """One line at most, about the learner's latest move or what has followed it."""
    own = [number for number, entry in enumerate(log) if entry.move and entry.user and not entry.undone]
    if not own and table.turn == 1:
        return [INTRODUCTION]
    seen, undoable = table.view(), table.this_turn.checkpoints
    just_done = undoable[-1].facts if undoable else []
    if missing(seen, LEARNER) and (cards := wasted(just_done)):
        return [f"That gave up {listed(map(marked, cards))}, which the cure needs. **Undo** takes it back."]
    before = learned(facts_of(log[: max(own, default=0)]))
    lines = (_comment(seen, fact, fact in just_done) for lesson, fact in done.items() if lesson not in before)
    return [line for line in lines if line][-1:]


def _comment(seen: View, fact: Fact, just_done: bool) -> str | None:
    short, shape = missing(seen, LEARNER), SHAPES[UNCURED]
    match fact:
        case facts.Treated(_, city) if just_done and short:
            cards = counted(short, f"more {shape} card")
            return f"That buys {CITY_NAMES[city]} time. But only the cure wins, and you need {cards} for it."
        case facts.Shared() if just_done and not short:
            return f"Four {shape} cards: a cure! Each role has a power, and yours is to need four, not five."
        case facts.Built() if just_done:
            return "Built! Stations also make travel quick: one action takes you from one to any other."
        case facts.Outbreak(city, color):
            return (
                f"💥 **An outbreak!** {CITY_NAMES[city]} had no room for a fourth {SHAPES[color]} cube, "
                "so each city linked to it got one. The eighth outbreak loses the game."
            )
        case facts.EpidemicStruck(_, city):
            return (
                f"☣️ **An Epidemic!** It struck {CITY_NAMES[city]} with 3 cubes, and the cities infected "
                "lately are next in line to be hit again."
            )
        case facts.EventPlayed() if not seen.quiet_night:
            return "Your Event skipped a whole round of infections."
    return None


def farewell(seen: View, done: Collection[Lesson]) -> str:
    if seen.ending in _DEFEATS:
        return f"{_DEFEATS[seen.ending]}. Teams lose often, and **Learn again** sets up the same position."
    unmet = [_TOPICS[lesson] for lesson in LESSONS if lesson not in done]
    praise = f"You won your own way, without {listed(unmet, 'or')}." if unmet else "You know the game now!"
    return (
        f"{praise} A full game needs all four cures before the eighth outbreak, and before the cards or one "
        "color's cubes run out."
    )
