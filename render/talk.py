"""What people tell the table, and what the computers need of them, in words."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from typing import assert_never

from msgspec.structs import replace

from engine.advisor.talk import Claim, Errand
from engine.language import _, city_name, listed, pgettext, role_name
from engine.view import View
from engine.world import COLOR_OF
from render.words import disease, marked


def claimed(seen: View, claim: Claim) -> str:
    """As its author would say it."""
    role = "" if claim.other is None else role_name(seen.roles[claim.other])
    match claim.kind:
        case "collect":
            return _("I am collecting {color}", color=disease(claim.subject))
        case "meet":
            return _("{role}, meet me in {city}", role=role, city=city_name(claim.subject))
        case "keep":
            return _("{role}, keep {card}", role=role, card=marked(claim.subject))
        case "leave":
            return _("Leave {city} to me", city=city_name(claim.subject))
        case _:
            assert_never(claim.kind)


def needed(seen: View, errands: Sequence[Errand]) -> str:
    """What follows "needs you to"."""
    # Why a pawn is fetched goes unsaid if another deed says it.
    named = [each.cards for each in errands if each.deed != "fetch"]
    errands = [replace(e, cards=()) if e.deed == "fetch" and e.cards in named else e for e in errands]
    alike = groupby(errands, lambda each: (each.city, each.cards) if each.deed == "fetch" else each)
    return reduce(
        lambda first, second: pgettext("errand", "{first}, then {second}", first=first, second=second),
        (_errand(seen, *group) for _key, group in alike),
    )


def _errand(seen: View, errand: Errand, *alike: Errand) -> str:
    city, cards = city_name(errand.city), listed(map(marked, errand.cards))
    role = listed(role_name(seen.roles[each.other]) for each in (errand, *alike) if each.other is not None)
    waiting = errand.other is not None and seen.pawns[errand.other] == errand.city
    match errand.deed:
        case "take" if waiting:
            return pgettext(
                "errand",
                "take {cards} from {role:the}, who waits in {city}",
                cards=cards,
                role=role,
                city=city,
            )
        case "take":
            return pgettext(
                "errand", "take {cards} from {role:the} in {city}", cards=cards, role=role, city=city
            )
        case "give" if waiting:
            return pgettext(
                "errand", "give {cards} to {role:the}, who waits in {city}", cards=cards, role=role, city=city
            )
        case "give":
            return pgettext(
                "errand", "give {cards} to {role:the} in {city}", cards=cards, role=role, city=city
            )
        case "cure":
            return pgettext(
                "errand", "cure {color} in {city}", color=disease(COLOR_OF[errand.cards[0]]), city=city
            )
        case "build":
            return pgettext("errand", "build a station in {city}", city=city)
        case "treat":
            return pgettext("errand", "treat {city} before it breaks out", city=city)
        case "fetch" if len(errand.cards) > 1:
            color = disease(COLOR_OF[errand.cards[0]])
            return pgettext(
                "errand",
                "bring {roles:the} to {city}, to cure {color} there",
                roles=role,
                city=city,
                color=color,
            )
        case "fetch" if errand.cards:
            return pgettext(
                "errand", "bring {roles:the} to {city}, to share {cards}", roles=role, city=city, cards=cards
            )
        case "fetch":
            return pgettext("errand", "bring {roles:the} to {city}", roles=role, city=city)
        case "meet" if seen.hands[seen.active] >> errand.cards[0] & 1:
            return pgettext(
                "errand",
                "end your turn in {city}, for {role:the} to take {cards}",
                cards=cards,
                role=role,
                city=city,
            )
        case "meet":
            return pgettext(
                "errand",
                "end your turn in {city}, for {role:the} to give you {cards}",
                cards=cards,
                role=role,
                city=city,
            )
        case "head":
            return pgettext(
                "errand",
                "end your turn in {city}, on the way to share {cards} with {role:the}",
                cards=cards,
                role=role,
                city=city,
            )
        case "guard":
            return pgettext("errand", "end your turn in {city}, to shield it and its neighbors", city=city)
        case _:
            assert_never(errand.deed)
