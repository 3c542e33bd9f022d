"""Facts in words. Pass only facts that the reader may see (`engine.view.visible`)."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from engine import facts as f
from engine.language import (
    Lazy,
    Phrase,
    _,
    card_name,
    city_name,
    lazy,
    lazy_pgettext,
    listed,
    ngettext,
    pgettext,
    role_name,
)
from engine.pieces import INFECTION_RATES, LOSING_OUTBREAK, Card, Role, Seat
from engine.world import City
from render.words import SHAPES, SHORT_DECK, disease, in_order, marked

_FARES: dict[f.Way, Lazy] = {
    "direct": lazy("direct flight, spending {card}"),
    "charter": lazy("charter flight, spending {card}"),
    "operations": lazy("Operations flight, spending {card}"),
}
_JOURNEYS: dict[f.Way, tuple[Lazy, Lazy]] = {
    "drive": (lazy_pgettext("deed", "drove to {city}"), lazy_pgettext("deed", "drove {role:the} to {city}")),
    "dispatch": (
        lazy_pgettext("deed", "joined a pawn in {city}"),
        lazy_pgettext("deed", "sent {role:the} to {city}"),
    ),
    "shuttle": (
        lazy_pgettext("deed", "shuttled to {city}"),
        lazy_pgettext("deed", "shuttled {role:the} to {city}"),
    ),
}
"""With one's own pawn, and with another's."""
_FLIGHT = lazy_pgettext("deed", "flew to {city}"), lazy_pgettext("deed", "flew {role:the} to {city}")
_PROTECTIONS: dict[f.Protection, Lazy] = {
    "eradicated": lazy_pgettext("why a city got no cube", "eradicated"),
    "quarantine": lazy_pgettext("why a city got no cube", "quarantined"),
    "medic": lazy_pgettext("why a city got no cube", "kept clear by the Medic"),
}


def ending(fact: f.Ended) -> str:
    if fact.ending == "won":
        return _("🎉 **All four cures are found. The team wins!**")
    if fact.ending == "cubes":
        cause = _("there are no {color} cubes left to place", color=disease(fact.color or 0))
    else:
        cause = _("that was the eighth outbreak") if fact.ending == "outbreaks" else SHORT_DECK()
    return _("💀 **The game is lost: {cause}.**", cause=cause)


class _Item(NamedTuple):
    """It shares a sentence with its neighbors of the same topic."""

    topic: Role | None
    """Whose deed it is. An infection is nobody's."""
    text: str


def recap(facts: Iterable[f.Fact], roles: Sequence[Role]) -> list[str]:
    told: list[str | _Item] = []
    previous: f.Fact | None = None
    for run in _runs(facts):
        if deed := _deed(run, roles):
            told.append(_Item(roles[deed[0]], deed[1]))
        elif told and isinstance(told[-1], _Item) and (effect := _effect(previous, run)):
            told.append(_Item(told[-1].topic, effect))
        elif line := _disease(run):
            told.append(line)
        previous = run[-1]
    lines: list[str] = []
    for topic, group in groupby(told, lambda each: each.topic if isinstance(each, _Item) else ""):
        texts = [each.text if isinstance(each, _Item) else each for each in group]
        if topic is None:
            lines.append(_("🦠 Infected {cities}.", cities=", ".join(texts)))
        elif isinstance(topic, Role):
            # Translators: {deeds} lists messages marked "deed": "drove to Lima, drew two cards".
            lines.append(_("{role:The} {deeds}.", role=role_name(topic), deeds=", ".join(texts)))
        else:
            lines += texts
    return lines


def folded(lines: Iterable[str]) -> list[str]:
    """Tells once each run of lines that are the same."""
    runs = ((line, len(list(run))) for line, run in groupby(lines))
    return [f"{line} (×{times})" if times > 1 else line for line, times in runs]


def _runs(facts: Iterable[f.Fact]) -> list[list[f.Fact]]:
    """The facts that are told in one breath."""
    runs: list[list[f.Fact]] = []
    for fact in facts:
        if runs and _goes_on(runs[-1][0], fact):
            runs[-1].append(fact)
        else:
            runs.append([fact])
    return runs


def _goes_on(first: f.Fact, fact: f.Fact) -> bool:
    match first, fact:
        case f.Moved() as one, f.Moved() as other:
            return one.way == other.way == "drive" and one.pawn == other.pawn
        case f.Treated() as treated, f.Treated(cubes=cubes):
            return replace(treated, cubes=cubes) == fact
        case f.Shared() as shared, f.Shared(card=card):
            return replace(shared, card=card) == fact
        case f.Discarded(seat), f.Discarded(same):
            return seat == same
        case f.Cleared(), f.Cleared():
            return True
    return isinstance(fact, f.Infected | f.Spared)


def _cards(run: Sequence[f.Fact]) -> str:
    return listed(marked(fact.card) for fact in run if isinstance(fact, f.Shared | f.Discarded))


def _cleared(run: Sequence[f.Fact]) -> str:
    return listed(f"{fact.cubes} {SHAPES[fact.color]}" for fact in run if isinstance(fact, f.Cleared))


def _deed(run: Sequence[f.Fact], roles: Sequence[Role]) -> tuple[Seat, str] | None:
    """Who did it and what, for the facts that are somebody's doing."""
    match run[0]:
        case f.Moved() as moved:
            return moved.seat, _journey(moved, [fact.to for fact in run if isinstance(fact, f.Moved)], roles)
        case f.Built(seat, city, None):
            return seat, pgettext("deed", "built a station in {city}", city=city_name(city))
        case f.Built(seat, city, int(origin)):
            old, new = city_name(origin), city_name(city)
            return seat, pgettext("deed", "moved the station in {old_city} to {city}", old_city=old, city=new)
        case f.Treated(seat, city, color):
            cubes = f"{sum(fact.cubes for fact in run if isinstance(fact, f.Treated))} {SHAPES[color]}"
            # Translators: {cubes} is a number and a disease's shape, such as "2 🔵".
            return seat, pgettext("deed", "treated {cubes} in {city}", cubes=cubes, city=city_name(city))
        case f.Shared(giver, taker):
            role = role_name(roles[taker])
            return giver, pgettext("deed", "handed {cards} to {role:the}", cards=_cards(run), role=role)
        case f.Cured(seat, color, cards):
            spent = listed(map(card_name, in_order(cards)))
            return seat, pgettext("deed", "**cured {color}** with {cards}", color=disease(color), cards=spent)
        case f.Retrieved(seat, card):
            return seat, pgettext("deed", "stored {card}", card=marked(card))
        case f.Discarded(seat):
            return seat, pgettext("deed", "discarded {cards}", cards=_cards(run))
        case f.EventPlayed(seat, card, True):
            return seat, pgettext("deed", "played the stored {card}", card=marked(card))
        case f.EventPlayed(seat, card):
            return seat, pgettext("deed", "played {card}", card=marked(card))
        case f.Arranged(seat, order) if order:
            return seat, pgettext("deed", "put the cards back: {cards}", cards=" → ".join(map(marked, order)))
        case f.Arranged(seat):
            return seat, pgettext("deed", "put the cards back")
        case f.Drew(seat, cards, epidemics):
            return seat, _drew(cards, epidemics)
    return None


def _effect(previous: f.Fact | None, run: Sequence[f.Fact]) -> str | None:
    """What the deed before it brought about."""
    match previous, run[0]:
        case f.Moved(), f.Cleared():
            # Translators: it follows a journey of the Medic's pawn. {cubes} is such as "2 🔵".
            return pgettext("deed", "clearing {cubes}", cubes=_cleared(run))
        case _, f.Removed(city):
            return pgettext("deed", "taking the {card} Infection card out of the game", card=marked(city))
    return None


def _drew(cards: Sequence[Card], epidemics: int) -> str:
    """`cards` is empty where the reader may not see them."""
    if epidemics == 2:
        return pgettext("deed", "drew two Epidemics")
    if not cards:
        return (
            pgettext("deed", "drew a card and an Epidemic")
            if epidemics
            else pgettext("deed", "drew two cards")
        )
    if epidemics:
        return pgettext("deed", "drew {card} and an Epidemic", card=marked(cards[0]))
    return pgettext("deed", "drew {cards}", cards=listed(map(marked, cards)))


def _journey(fact: f.Moved, stops: Sequence[City], roles: Sequence[Role]) -> str:
    first, *others = map(city_name, stops)
    way = Phrase(lambda form: " → ".join([format(first, form), *others]))
    words = _JOURNEYS.get(fact.way, _FLIGHT)[fact.pawn != fact.seat]
    text = words(city=way, role=role_name(roles[fact.pawn]))
    return text if fact.card is None else f"{text} ({_FARES[fact.way](card=marked(fact.card))})"


def _disease(run: Sequence[f.Fact]) -> str | _Item | None:
    """The facts that are nobody's doing."""
    match run[0]:
        case f.Cleared(city):
            return _(
                "In {city}, the Medic's presence cleared {cubes}.", city=city_name(city), cubes=_cleared(run)
            )
        case f.Eradicated(color):
            return _("✨ **{color} is eradicated.**", color=disease(color))
        case f.EpidemicStruck(number, city):
            return _(
                "☣️ **Epidemic {number}** (infection rate {rate}) struck {city}.",
                number=number,
                rate=INFECTION_RATES[number],
                city=_struck(city, run[-1]),
            )
        case f.InfectionDrawn(city):
            return _Item(None, _struck(city, run[-1]))
        case f.Outbreak() as outbreak:
            line, spread = _outbreak(outbreak), ", ".join(map(_spread, run[1:]))
            return _("{outbreak}: {cities}.", outbreak=line, cities=spread) if spread else f"{line}."
        case f.Intensified(cards):
            return ngettext(
                "🔀 Intensify put {n} Infection card back on top, shuffled.",
                "🔀 Intensify put {n} Infection cards back on top, shuffled.",
                cards,
            )
        case f.InfectionSkipped():
            return _("🌙 One Quiet Night: no cities were infected.")
        case f.Ended() as ended:
            return ending(ended)
    return None


def _struck(city: City, result: f.Fact) -> str:
    """A city whose card was drawn, with what came of that. It has the forms of the city."""
    if isinstance(result, f.Infected):
        # Translators: how many cubes a city has after an infection.
        note = _("now {cubes}", cubes=result.total)
    elif isinstance(result, f.Spared):
        note = _("no cubes: {reason}", reason=_PROTECTIONS[result.protection])
    else:
        return marked(city)
    return Phrase(lambda form: f"{marked(city):{form}} ({note})")


def _outbreak(fact: f.Outbreak) -> str:
    places = {"number": fact.number, "most": LOSING_OUTBREAK, "city": city_name(fact.city)}
    if fact.source is None:
        return _("💥 **Outbreak {number} of {most}** in {city}", **places)
    return _(
        "💥 **Outbreak {number} of {most}** in {city}, set off by {other_city}",
        other_city=city_name(fact.source),
        **places,
    )


def _spread(fact: f.Fact) -> str:
    if isinstance(fact, f.Spared):
        # Translators: in the list of the cities to which an outbreak spread.
        return _("not {city} ({reason})", city=city_name(fact.city), reason=_PROTECTIONS[fact.protection])
    assert isinstance(fact, f.Infected)
    cubes = _("now {cubes}", cubes=f"{fact.total} {SHAPES[fact.color]}")
    return f"{city_name(fact.city)} ({cubes})"
