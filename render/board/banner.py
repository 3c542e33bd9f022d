"""The banner under the map: the cities at risk, in letters that a phone shows without zooming."""

from PIL import Image

from engine.advisor.threats import Threats
from engine.language import _, ngettext, pgettext
from engine.view import View
from engine.world import COLOR_OF
from render.board import sprites
from render.board.layout import BANNER_AREA, WIDTH, Box
from render.board.palette import SLATE, VIOLET, WHITE, WINE
from render.board.panels import fill, write
from render.board.sketch import Sprite

BANNER_SIZE = 60
_Y = BANNER_AREA.center[1]
_MARGIN = 24
_SHAPE = 54
"""The width that a disease's shape takes before a name."""


def _large(words: str) -> Sprite:
    return sprites.text(words, BANNER_SIZE, WHITE, WINE)


def draw_risk(picture: Image.Image, view: View, coming: Threats) -> None:
    ground = WINE if coming.outbreaks else SLATE
    fill(picture, BANNER_AREA, ground)
    right = _epidemic(picture, coming) if coming.epidemic else WIDTH
    if coming.outbreaks:
        _cities(picture, coming, right - _MARGIN)
    else:
        write(picture, _MARGIN, _Y, _calm(view, coming), 52, WHITE, ground, right)


def epidemic_chance(coming: Threats) -> str:
    return pgettext("board", "Epidemic {chance}", chance=sprites.short_percent(coming.epidemic))


def _more(cities: int) -> str:
    # Translators: On the board, after the names of cities.
    return ngettext("{n} more", "{n} more", cities)


def _epidemic(picture: Image.Image, coming: Threats) -> int:
    """Gives the left end of its field."""
    words = sprites.text(epidemic_chance(coming), 52, WHITE, VIOLET)
    field = Box(WIDTH - words.size[0] - 2 * _MARGIN, BANNER_AREA.top, WIDTH, BANNER_AREA.bottom)
    fill(picture, field, VIOLET)
    words.stamp(picture, field.center)
    return field.left


def _cities(picture: Image.Image, coming: Threats, right: int) -> None:
    """As many as fit, likeliest first, and the number of the rest."""
    sprites.hazard(30, WINE).stamp(picture, (_MARGIN + 30, _Y))
    x = write(picture, _MARGIN + 74, _Y, pgettext("board", "At risk"), 52, WHITE, WINE) + _MARGIN
    for named, city in enumerate(coming.outbreaks):
        name, rest = _large(sprites.short_name(city)), len(coming.outbreaks) - named
        room_for_rest = _MARGIN + _large(_more(rest - 1)).size[0] if rest > 1 else 0
        if x + _SHAPE + name.size[0] + room_for_rest > right:
            write(picture, x, _Y, _more(rest), BANNER_SIZE, WHITE, WINE)
            return
        sprites.badge(COLOR_OF[city], 0, 17, WINE).stamp(picture, (x + _SHAPE // 2 - 3, _Y))
        name.stamp(picture, (x + _SHAPE + name.size[0] // 2, _Y))
        x += _SHAPE + name.size[0] + _MARGIN


def _calm(view: View, coming: Threats) -> str:
    if not coming.cards:
        return _("No Infect step this turn")
    if coming.epidemic_first:
        return _("At risk: the coming Epidemic's city")
    if view.step == "actions" and coming.epidemic:
        return _("No outbreak without an Epidemic")
    return _("No city can break out this turn")


def draw_tally(picture: Image.Image, view: View) -> None:
    """The banner of a finished game."""
    fill(picture, BANNER_AREA, SLATE)
    counts = (
        ngettext("{n} cure", "{n} cures", view.cured.bit_count()),
        ngettext("{n} outbreak", "{n} outbreaks", view.outbreaks),
        ngettext("{n} Epidemic", "{n} Epidemics", view.epidemics),
    )
    x = _MARGIN
    for words in (
        *(f"{count}  · " for count in counts),
        ngettext("{n} card left", "{n} cards left", view.deck_size),
    ):
        x = write(picture, x, _Y, words, 52, WHITE, SLATE) + 10
