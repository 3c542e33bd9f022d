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
from engine.advisor.routes import Route
from engine.moves import Move
from engine.pieces import CARD_NAMES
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
        Option(_label(seen, each), press(each.moves), trip(seen, Route(each.moves, each.cards), each.city))
        for each in found[:MOST_OPTIONS]
    ]
    return [Menu("Go and…", options)] if options else []


def deed_buttons(found: list[Deed]) -> list[Button]:
    """For the likeliest treatments that spend no card."""
    treats = (each for each in found if not each.cards and isinstance(each.there[0], moves.Treat))
    likely = list(islice(treats, LIKELIEST))
    pairs = zip([None, *likely], likely, strict=False)
    return [do(_short(each, before), *each.moves) for before, each in pairs]


def _shares(deed: Deed) -> bool:
    return isinstance(deed.moves[-1], moves.Give | moves.Take)


def _treating(deed: Deed) -> str:
    treat = deed.there[0]
    assert isinstance(treat, moves.Treat)
    times = f" ×{len(deed.there)}" * bool(deed.there[1:])
    return f" {disease(treat.color)}" * (treat.color != COLOR_OF[deed.city]) + times


def _short(deed: Deed, before: Deed | None) -> str:
    if before and (before.city, before.there[0]) == (deed.city, deed.there[0]):
        return f"…or ×{len(deed.there)}"
    return f"{marked(deed.city)}: treat{_treating(deed)}"


def _label(seen: View, deed: Deed) -> str:
    what = ["fly"] * bool(deed.route.cards)
    what += [f"bring the {seen.roles[move.pawn]}" for move in deed.there if isinstance(move, moves.Dispatch)]
    match deed.there[-1:]:
        case (moves.Treat(),):
            what.append(f"treat{_treating(deed)}")
        case (moves.Cure(cards),):
            what.append(f"cure {disease(COLOR_OF[cards[0]])}")
        case (moves.Build(),):
            what.append("build")
        case (moves.Give(card, other),):
            what.append(f"give {CARD_NAMES[card]} to the {seen.roles[other]}")
        case (moves.Take(card, other),):
            what.append(f"take {CARD_NAMES[card]} from the {seen.roles[other]}")
    return f"{marked(deed.city)}: {' and '.join(what)}"[:100]
