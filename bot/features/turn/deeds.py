"""Going somewhere and doing something there, in one tap."""

from collections.abc import Callable
from itertools import islice

from bot.features.turn.travel import trip
from bot.host.choices import Choices
from bot.ui.control_ids import Press
from bot.ui.page import MOST_OPTIONS, Button, Menu, Option, Row
from bot.ui.questions import do
from engine import moves
from engine.advisor.deeds import Deed, deeds
from engine.advisor.plan import rehearse
from engine.language import _, card_name, listed, pgettext, role_name
from engine.moves import Move
from engine.view import View
from engine.world import COLOR_OF
from render.words import disease, marked

LIKELIEST = 4


def open_deeds(can: Choices) -> list[Deed]:
    """The likeliest first."""
    found, drafted = deeds(can.seen, can.destinations(can.seen.active, with_cards=False)), can.draft.moves
    return [
        each
        for each in found
        if not (drafted and _shares(each) and rehearse(can.start, (*drafted, *each.moves)).failure)
    ]


def deed_menu(seen: View, found: list[Deed], press: Callable[[tuple[Move, ...]], Press]) -> list[Row]:
    options = [
        Option(deed_label(seen, each), press(each.moves), trip(seen, each, each.city))
        for each in found[:MOST_OPTIONS]
    ]
    # Translators: a menu of cities, each with something to do there.
    return [Menu(_("Go and…"), options)] if options else []


def deed_buttons(seen: View, found: list[Deed]) -> list[Button]:
    """For the likeliest that spend no card: treating, and meeting in a city to share its card."""
    likely = list(islice((each for each in found if not each.cards and _is_plain(each)), LIKELIEST))
    pairs = zip([None, *likely], likely, strict=False)
    return [do(_short(seen, each, before), *each.moves) for before, each in pairs]


def _is_plain(deed: Deed) -> bool:
    first = deed.there[0]
    return (
        first.card == deed.city
        if isinstance(first, moves.Give | moves.Take)
        else isinstance(first, moves.Treat)
    )


def _shares(deed: Deed) -> bool:
    return isinstance(deed.moves[-1], moves.Give | moves.Take)


def _treating(deed: Deed) -> str:
    treat = deed.there[0]
    assert isinstance(treat, moves.Treat)
    own = treat.color == COLOR_OF[deed.city]
    text = pgettext("step", "treat") if own else pgettext("step", "treat {color}", color=disease(treat.color))
    return f"{text} ×{len(deed.there)}" if deed.there[1:] else text


def _short(seen: View, deed: Deed, before: Deed | None) -> str:
    if before and (before.city, before.there[0]) == (deed.city, deed.there[0]):
        # Translators: beside a button that treats a city a different number of times.
        return _("…or ×{times}", times=len(deed.there))
    return deed_label(seen, deed)


def deed_label(seen: View, deed: Deed) -> str:
    what = [pgettext("step", "fly")] if deed.route.cards else []
    brought = [seen.roles[move.pawn] for move in deed.there if isinstance(move, moves.Dispatch)]
    what += [pgettext("step", "bring {role:the}", role=role_name(role)) for role in brought]
    with_one = (
        brought or sum(seen.pawns[seat] == deed.city for seat in seen.seats if seat != seen.active) == 1
    )
    match deed.there[-1:]:
        case (moves.Treat(),):
            what.append(_treating(deed))
        case (moves.Cure(cards),):
            what.append(pgettext("step", "cure {color}", color=disease(COLOR_OF[cards[0]])))
        case (moves.Build(),):
            what.append(pgettext("step", "build"))
        case (moves.Give(deed.city),) if with_one:
            # Translators: the card of the city that the label begins with, to the one teammate there.
            what.append(pgettext("step", "give the card"))
        case (moves.Take(deed.city),) if with_one:
            what.append(pgettext("step", "take the card"))
        case (moves.Give(card, other),):
            role = role_name(seen.roles[other])
            what.append(pgettext("step", "give {card} to {role:the}", card=card_name(card), role=role))
        case (moves.Take(card, other),):
            role = role_name(seen.roles[other])
            what.append(pgettext("step", "take {card} from {role:the}", card=card_name(card), role=role))
    return _("{city}: {steps}", city=marked(deed.city), steps=listed(what))
