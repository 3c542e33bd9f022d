"""Facts in words. Pass only facts that the reader may see (`engine.view.visible`)."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from engine import facts as f
from engine.pieces import CARD_NAMES, INFECTION_RATES, LOSING_OUTBREAK, Card, Role, Seat
from engine.world import CITY_NAMES
from render.words import SHAPES, SHORT_DECK, counted, disease, listed, marked

_FLIGHTS: dict[f.Way, str] = {"direct": "direct", "charter": "charter", "operations": "Operations"}
_PROTECTIONS: dict[f.Protection, str] = {
    "eradicated": "eradicated",
    "quarantine": "quarantined",
    "medic": "kept clear by the Medic",
}
_CLOSING_ROLE = re.compile(rf"(.*?)(the (?:{'|'.join(Role)}))?(\.?)", re.DOTALL)


def ending(fact: f.Ended) -> str:
    if fact.ending == "won":
        return "🎉 **All four cures are found. The team wins!**"
    if fact.ending == "cubes":
        cause = f"there are no {disease(fact.color or 0)} cubes left to place"
    else:
        cause = "that was the eighth outbreak" if fact.ending == "outbreaks" else SHORT_DECK()
    return f"💀 **The game is lost: {cause}.**"


class _Lines:
    """Lines of text, where a clause joins the line before if both are about the same thing."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.topic: object = None

    def say(self, line: str, topic: object = None) -> None:
        self.lines.append(line)
        self.topic = topic

    def add(self, topic: object, opening: str, joint: str, clause: str) -> None:
        if topic == self.topic:
            self.lines[-1] += joint + clause
        else:
            self.say(opening + clause, topic)


def recap(facts: Iterable[f.Fact], roles: Sequence[Role]) -> list[str]:
    out = _Lines()
    previous: f.Fact | None = None
    for fact in _with_treats_summed(facts):
        if _drives_on(previous, fact):
            assert isinstance(fact, f.Moved)
            out.lines[-1] += f" → {CITY_NAMES[fact.to]}"
        elif _hands_on(previous, fact):
            assert isinstance(fact, f.Shared)
            start, to, taker = out.lines[-1].rpartition(" to the ")
            out.lines[-1] = f"{start} and {marked(fact.card)}{to}{taker}"
        elif clause := _goes_on(previous, fact):
            out.lines[-1] += clause
        elif deed := _deed(fact, roles):
            seat, clause = deed
            out.add(("seat", seat), f"The {roles[seat]} ", ", ", clause)
        else:
            _disease(out, fact, previous)
        previous = fact
    return [line if line.endswith("**") else line + "." for line in out.lines]


def folded(lines: Iterable[str]) -> list[str]:
    """Tells once each run of lines that are the same, or that differ only in the role they end with."""
    parts = (match.groups() for line in lines if (match := _CLOSING_ROLE.fullmatch(line)))
    result = []
    for (opening, stop), group in groupby(parts, lambda part: (part[0], part[2])):
        run = [role or "" for _, role, _ in group]
        roles = dict.fromkeys(run)
        times = f" (×{len(run)})" if len(run) > len(roles) else ""
        result.append(f"{opening}{listed(roles)}{stop}{times}")
    return result


def _with_treats_summed(facts: Iterable[f.Fact]) -> list[f.Fact]:
    summed: list[f.Fact] = []
    for fact in facts:
        last = summed[-1] if summed else None
        if (
            isinstance(last, f.Treated)
            and isinstance(fact, f.Treated)
            and replace(last, cubes=fact.cubes) == fact
        ):
            summed[-1] = replace(last, cubes=last.cubes + fact.cubes)
        else:
            summed.append(fact)
    return summed


def _drives_on(previous: f.Fact | None, fact: f.Fact) -> bool:
    if not (isinstance(previous, f.Moved) and isinstance(fact, f.Moved)):
        return False
    return previous.way == fact.way == "drive" and previous.pawn == fact.pawn


def _hands_on(previous: f.Fact | None, fact: f.Fact) -> bool:
    return (
        isinstance(previous, f.Shared)
        and isinstance(fact, f.Shared)
        and replace(previous, card=fact.card) == fact
    )


def _goes_on(previous: f.Fact | None, fact: f.Fact) -> str | None:
    """The words for a fact that only continues the clause before it."""
    match previous, fact:
        case f.Moved(), f.Cleared(_, color, cubes):
            return f", clearing {cubes} {SHAPES[color]}"
        case f.Cleared(), f.Cleared(_, color, cubes):
            return f" and {cubes} {SHAPES[color]}"
        case f.Discarded(seat), f.Discarded(same, card) if seat == same:
            return f" and {marked(card)}"
    return None


def _deed(fact: f.Fact, roles: Sequence[Role]) -> tuple[Seat, str] | None:
    """Who did it and what, for the facts that are somebody's doing."""
    match fact:
        case f.Moved():
            return fact.seat, _journey(fact, roles)
        case f.Built(seat, city, None):
            return seat, f"built a station in {CITY_NAMES[city]}"
        case f.Built(seat, city, int(moved)):
            return seat, f"moved the station in {CITY_NAMES[moved]} to {CITY_NAMES[city]}"
        case f.Treated(seat, city, color, cubes):
            return seat, f"treated {cubes} {SHAPES[color]} in {CITY_NAMES[city]}"
        case f.Shared(giver, taker, card):
            return giver, f"handed {marked(card)} to the {roles[taker]}"
        case f.Cured(seat, color, cards):
            return seat, f"**cured {disease(color)}** with {listed(CARD_NAMES[card] for card in cards)}"
        case f.Retrieved(seat, card):
            return seat, f"stored {marked(card)}"
        case f.Discarded(seat, card):
            return seat, f"discarded {marked(card)}"
        case f.EventPlayed(seat, card, was_stored):
            return seat, f"played {'the stored ' if was_stored else ''}{marked(card)}"
        case f.Arranged(seat, order):
            return seat, "put the cards back" + (f": {' → '.join(map(marked, order))}" if order else "")
        case f.Drew(seat, cards, epidemics):
            return seat, f"drew {_drawn(cards, epidemics)}"
    return None


def _drawn(cards: Sequence[Card], epidemics: int) -> str:
    """`cards` is empty where the reader may not see them."""
    if epidemics == 2:
        return "two Epidemics"
    if epidemics == 1:
        return f"{marked(cards[0]) if cards else 'a card'} and an Epidemic"
    return listed(map(marked, cards)) if cards else "two cards"


def _journey(fact: f.Moved, roles: Sequence[Role]) -> str:
    whom, to = "" if fact.pawn == fact.seat else f" the {roles[fact.pawn]}", CITY_NAMES[fact.to]
    if fact.way == "drive":
        return f"drove{whom} to {to}"
    if fact.way == "dispatch":
        return f"sent{whom} to {to}" if whom else f"joined a pawn in {to}"
    if fact.way == "shuttle":
        return f"shuttled{whom} to {to}"
    paid = "" if fact.card is None else f" ({_FLIGHTS[fact.way]} flight, spending {marked(fact.card)})"
    return f"flew{whom} to {to}{paid}"


def _disease(out: _Lines, fact: f.Fact, previous: f.Fact | None) -> None:
    """The facts that are nobody's doing."""
    direct = isinstance(previous, f.InfectionDrawn | f.EpidemicStruck)
    match fact:
        case f.Cleared(city, color, cubes):
            out.say(f"In {CITY_NAMES[city]}, the Medic's presence cleared {cubes} {SHAPES[color]}")
        case f.Eradicated(color):
            out.say(f"✨ **{disease(color)} is eradicated.**")
        case f.Removed(city):
            out.add(out.topic, "", ", ", f"taking the {marked(city)} Infection card out of the game")
        case f.EpidemicStruck(number, city):
            out.say(
                f"☣️ **Epidemic {number}** (infection rate {INFECTION_RATES[number]}) struck {marked(city)}"
            )
        case f.InfectionDrawn(city):
            out.add("infections", "🦠 Infected ", ", ", marked(city))
        case f.Infected(total=total) if direct:
            out.lines[-1] += f" (now {total})"
        case f.Spared(protection=protection) if direct:
            out.lines[-1] += f" (no cubes: {_PROTECTIONS[protection]})"
        case f.Outbreak(city, _, number, source):
            cause = "" if source is None else f", set off by {CITY_NAMES[source]}"
            out.say(f"💥 **Outbreak {number} of {LOSING_OUTBREAK}** in {CITY_NAMES[city]}{cause}")
        case f.Infected(city, color, total=total):
            _spread(out, f"{CITY_NAMES[city]} (now {total} {SHAPES[color]})")
        case f.Spared(city, protection=protection):
            _spread(out, f"not {CITY_NAMES[city]} ({_PROTECTIONS[protection]})")
        case f.Intensified(cards):
            out.say(f"🔀 Intensify put {counted(cards, 'Infection card')} back on top, shuffled")
        case f.InfectionSkipped():
            out.say("🌙 One Quiet Night: no cities were infected")
        case f.Ended():
            out.say(ending(fact))


def _spread(out: _Lines, clause: str) -> None:
    out.lines[-1] += (", " if out.topic == "spread" else ": ") + clause
    out.topic = "spread"
