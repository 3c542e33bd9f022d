"""What follows a request. Each feature registers its own requests and refusals."""

from functools import singledispatch
from typing import NamedTuple

from bot.host.change import Change
from bot.ui.context import Context
from bot.ui.page import Page
from engine.refusal import Refusal


class Receipt(NamedTuple):
    text: str = ""
    """One line. Without any, the log's words for the change are used."""
    private: bool = False
    """Otherwise the whole channel may read it."""
    onward: Page | None = None
    """For the asker alone, unless the game has a question for them."""


@singledispatch
def receipt(request: object, change: Change) -> Receipt:
    return Receipt()


@singledispatch
def refusal_page(refusal: Refusal, request: object, ctx: Context) -> Page:
    """A refusal that is really a question gets the buttons that answer it."""
    return Page(str(refusal))
