"""What the guide says about what has happened. It explains each thing the first time only."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from bot.host.log import Entry
from bot.host.table import Table
from engine import facts
from engine.advisor.guide.lessons import LESSONS, Lesson, learned, wasted
from engine.advisor.guide.opening import LEARNER, UNCURED
from engine.advisor.guide.tips import missing
from engine.facts import Fact
from engine.language import Lazy, _, city_name, lazy, lazy_pgettext, listed, ngettext
from engine.view import View
from render.words import SHAPES, disease, marked

_TOPICS: dict[Lesson, Lazy] = {
    "move": lazy_pgettext("after “without”", "moving"),
    "treat": lazy_pgettext("after “without”", "treating"),
    "outbreak": lazy_pgettext("after “without”", "an outbreak"),
    "build": lazy_pgettext("after “without”", "building"),
    "share": lazy_pgettext("after “without”", "sharing a card"),
    "epidemic": lazy_pgettext("after “without”", "an Epidemic"),
    "event": lazy_pgettext("after “without”", "an Event"),
    "cure": lazy_pgettext("after “without”", "curing"),
}
_DEFEATS = {
    "outbreaks": lazy("Too many outbreaks: treat the cities with 3 cubes first."),
    "cubes": lazy("One disease ran out of cubes: treating puts them back in the supply."),
    "cards": lazy("Time ran out, since the Player deck cannot supply two cards: go for the cure early."),
}


def facts_of(entries: Iterable[Entry]) -> list[Fact]:
    return [fact for entry in entries if not entry.undone for fact in entry.facts]


def _own_moves(log: Sequence[Entry]) -> list[int]:
    return [number for number, entry in enumerate(log) if entry.move and entry.user and not entry.undone]


def just_begun(table: Table, log: Sequence[Entry]) -> bool:
    return table.turn == 1 and not _own_moves(log)


def news(table: Table, log: Sequence[Entry], done: Mapping[Lesson, Fact]) -> list[str]:
    """One line at most, about the learner's latest move or what has followed it."""
    if just_begun(table, log):
        return [
            _(
                "You are the Scientist, with the Medic on your team. Three diseases are cured already: "
                "cure {color}, and you both win.",
                color=disease(UNCURED),
            )
        ]
    seen, undoable = table.view(), table.this_turn.checkpoints
    just_done = undoable[-1].facts if undoable else []
    if missing(seen, LEARNER) and (cards := wasted(just_done)):
        return [
            _(
                "That gave up {cards}, which the cure needs. **{button}** takes it back.",
                cards=listed(map(marked, cards)),
                button=_("Undo"),
            )
        ]
    before = learned(facts_of(log[: max(_own_moves(log), default=0)]))
    lines = (_comment(seen, fact, fact in just_done) for lesson, fact in done.items() if lesson not in before)
    return [line for line in lines if line][-1:]


def _comment(seen: View, fact: Fact, just_done: bool) -> str | None:
    short, shape = missing(seen, LEARNER), SHAPES[UNCURED]
    match fact:
        case facts.Treated(_, city) if just_done and short:
            return ngettext(
                "That buys {city} time. But only the cure wins, and you need {n} more {shape} card for it.",
                "That buys {city} time. But only the cure wins, and you need {n} more {shape} cards for it.",
                short,
                city=city_name(city),
                shape=shape,
            )
        case facts.Shared(taker=taker) if just_done and not short and taker == LEARNER:
            return _(
                "Four {shape} cards: a cure! Each role has a power, and yours is to need four, not five.",
                shape=shape,
            )
        case facts.Built() if just_done:
            return _("Built! Stations also make travel quick: one action takes you from one to any other.")
        case facts.Outbreak(city, color):
            return _(
                "💥 **An outbreak!** {city} had no room for a fourth {shape} cube, "
                "so it spilled into the cities linked to it. The eighth outbreak loses the game.",
                city=city_name(city),
                shape=SHAPES[color],
            )
        case facts.EpidemicStruck(_, city):
            return _(
                "☣️ **An Epidemic!** It struck {city}, and the cities infected lately are next in line "
                "to be hit again.",
                city=city_name(city),
            )
        case facts.EventPlayed() if not seen.quiet_night:
            return _("Your Event skipped a whole round of infections.")
    return None


def farewell(seen: View, done: Collection[Lesson]) -> str:
    if seen.ending in _DEFEATS:
        again = _("Teams lose often, and **{button}** sets up the same position.", button=_("Learn again"))
        return f"{_DEFEATS[seen.ending]()} {again}"
    praise = _("You know the game now!")
    if unmet := [_TOPICS[lesson]() for lesson in LESSONS if lesson not in done]:
        praise = _("You won your own way, without {topics}.", topics=listed(unmet, "or"))
    goal = _(
        "A full game needs all four cures before the eighth outbreak, and before the cards or one "
        "color's cubes run out."
    )
    return f"{praise} {goal}"
