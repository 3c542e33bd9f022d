"""What people tell the table, and what the computers need of them, in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from msgspec.structs import replace

from engine.advisor.talk import Claim, Errand
from engine.view import View
from engine.world import CITY_NAMES, COLOR_OF
from render.words import disease, listed, marked


def claimed(seen: View, claim: Claim) -> str:
    """As its author would say it."""
    other = None if claim.other is None else seen.roles[claim.other]
    match claim.kind:
        case "collect":
            return f"I am collecting {disease(claim.subject)}"
        case "meet":
            return f"{other}, meet me in {CITY_NAMES[claim.subject]}"
        case "keep":
            return f"{other}, keep {marked(claim.subject)}"
        case "leave":
            return f"Leave {CITY_NAMES[claim.subject]} to me"
        case _:
            assert_never(claim.kind)


def needed(seen: View, errands: Sequence[Errand]) -> str:
    """What follows "needs you to"."""
    # Why a pawn is fetched goes unsaid if another deed says it.
    named = [each.cards for each in errands if each.deed != "fetch"]
    errands = [replace(e, cards=()) if e.deed == "fetch" and e.cards in named else e for e in errands]
    alike = groupby(errands, lambda each: (each.city, each.cards) if each.deed == "fetch" else each)
    return ", then ".join(_errand(seen, *group) for _, group in alike)


def _errand(seen: View, errand: Errand, *alike: Errand) -> str:
    city, cards = CITY_NAMES[errand.city], listed(map(marked, errand.cards)) if errand.cards else ""
    others = [seen.roles[each.other] for each in (errand, *alike) if each.other is not None]
    other = " and the ".join(others)
    waiting = errand.other is not None and seen.pawns[errand.other] == errand.city
    where = f", who waits in {city}" if waiting else f" in {city}"
    match errand.deed:
        case "take":
            return f"take {cards} from the {other}{where}"
        case "give":
            return f"give {cards} to the {other}{where}"
        case "cure":
            return f"cure {disease(COLOR_OF[errand.cards[0]])} in {city}"
        case "build":
            return f"build a station in {city}"
        case "treat":
            return f"treat {city} before it breaks out"
        case "fetch":
            if len(errand.cards) > 1:
                return f"bring the {other} to {city}, to cure {disease(COLOR_OF[errand.cards[0]])} there"
            return f"bring the {other} to {city}" + f", to share {cards}" * bool(cards)
        case "meet":
            own = seen.hands[seen.active] >> errand.cards[0] & 1
            return f"end your turn in {city}, for the {other} to {'take' if own else 'give you'} {cards}"
        case "head":
            return f"end your turn in {city}, on the way to share {cards} with the {other}"
        case "guard":
            return f"end your turn in {city}, to shield it and its neighbors"
        case _:
            assert_never(errand.deed)
