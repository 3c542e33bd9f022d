"""What a person has settled for one whole game: a standing yes, their prompts, and showing their cards."""

from enum import Enum
from typing import Annotated

from bot.host.change import Change
from bot.host.requests import ForThisGame
from bot.ui.arguments import OneOf
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Button
from bot.ui.receipts import Receipt, receipt
from engine.language import _, lazy


class Standing(Enum):
    """How one table treats a person, as a button sets it. New ones go last."""

    ASK_FIRST = ForThisGame(agrees=False)
    AGREE = ForThisGame(agrees=True)
    ASK_EVERYTHING = ForThisGame(agrees=False, prompts="every")
    SHOW_CARDS = ForThisGame(shows_cards=True)
    HIDE_CARDS = ForThisGame(shows_cards=False)


@control("manner")
async def settle(_ctx: Context, standing: Annotated[Standing, OneOf.in_order(*Standing)]) -> Outcome:
    return standing.value


def always_show_button() -> Button:
    return Button(_("Always show my cards"), settle.press(Standing.SHOW_CARDS))


def ask_first_button() -> Button:
    return Button(_("Ask me first again"), settle.press(Standing.ASK_FIRST))


def opt_out_button() -> Button:
    return Button(_("Ask me everything"), settle.press(Standing.ASK_EVERYTHING))


QUICK_TERMS = lazy(
    "Teammates may move your pawn and share cards without waiting for your yes, unless you opt out."
)


@receipt.register
def _settled(request: ForThisGame, _change: Change) -> Receipt:
    if request.agrees is None:
        text = (
            _("Your cards are shown as you draw them.")
            if request.shows_cards
            else _("Your cards are no longer shown as you draw them.")
        )
    elif request.agrees:
        text = _("You have given a standing yes.")
    elif request.prompts == "every":
        text = _("In this game you are asked first, and at every Event window.")
    else:
        text = _("In this game you are asked first.")
    return Receipt(text, private=True)
