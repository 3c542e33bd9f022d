"""The header and the footer, with only what can be read on a phone."""

from functools import lru_cache

from PIL import Image

from engine.advisor.threats import threats
from engine.language import card_name, pgettext, role_name
from engine.pieces import LOSING_OUTBREAK, ONE_QUIET_NIGHT
from engine.view import View
from engine.world import COLORS, Color
from render.board import sprites
from render.board.banner import epidemic_chance
from render.board.layout import Box
from render.board.lettering import fitting, kept_by_language
from render.board.palette import ALARM, INK, MIST, SAFE, VIOLET, WHITE, blank
from render.board.panels import doing, fill, lay, turns_caption, write
from render.board.phone.room import AREA, SIDE
from render.status import FEW_TURNS, LOW_SUPPLY, MANY_OUTBREAKS

_HEIGHT = SIDE - AREA.bottom
_SUPPLY_WIDTH = 240


@kept_by_language(64)
def _tracks(outbreaks: int, rate: int, turns: int) -> Image.Image:
    tile = blank((740, AREA.top), INK)
    for x, figure, caption, is_grave in (
        (110, f"{outbreaks}/{LOSING_OUTBREAK}", pgettext("board", "outbreaks"), outbreaks >= MANY_OUTBREAKS),
        (365, str(rate), pgettext("board", "infection rate"), False),
        (620, str(turns), turns_caption(turns), turns <= FEW_TURNS),
    ):
        sprites.text(caption, fitting(caption, 40, 230), MIST, INK).stamp(tile, (x, 86))
        sprites.text(figure, 62, ALARM if is_grave else WHITE, INK).stamp(tile, (x, 36))
    return tile


@lru_cache(256)
def _supply(color: Color, supply: int, is_cured: bool, is_eradicated: bool) -> Image.Image:
    """A cure has a check mark, and an eradication two."""
    ground, y = SAFE if is_cured else INK, _HEIGHT // 2
    tile = blank((_SUPPLY_WIDTH, _HEIGHT), ground)
    sprites.badge(color, 0, 23, ground).stamp(tile, (48, y))
    x = write(tile, 90, y, str(supply), 58, ALARM if supply <= LOW_SUPPLY and not is_cured else WHITE, ground)
    for mark in range(is_cured + is_eradicated):
        sprites.check(ground).stamp(tile, (x + 26 + 28 * mark, y))
    return tile


def draw_bars(picture: Image.Image, view: View) -> None:
    role, tracks = view.roles[view.active], _tracks(view.outbreaks, view.rate, view.turns_left)
    fill(picture, Box(0, 0, SIDE - tracks.width, AREA.top), INK)
    lay(picture, tracks, SIDE - tracks.width, 0)
    sprites.header_pawn(role).stamp(picture, (50, 55))
    write(picture, 98, 86, doing(view), 40, MIST, right=SIDE - tracks.width)
    write(picture, 98, 34, role_name(role), 56, WHITE, right=SIDE - tracks.width)
    for color in COLORS:
        tile = _supply(color, view.supply[color], view.is_cured(color), view.is_eradicated(color))
        lay(picture, tile, color * _SUPPLY_WIDTH, AREA.bottom)
    rest, coming = Box(len(COLORS) * _SUPPLY_WIDTH, AREA.bottom, SIDE, SIDE), threats(view)
    words = card_name(ONE_QUIET_NIGHT) if view.quiet_night else epidemic_chance(coming)
    ground = VIOLET if coming.epidemic and not view.quiet_night else INK
    fill(picture, rest, ground)
    sprites.text(words, fitting(words, 56, rest.size[0] - 16), WHITE, ground).stamp(picture, rest.center)
