"""The header and the footer, with only what can be read on a phone."""

from PIL import Image

from engine.advisor.threats import threats
from engine.language import card_name, pgettext, role_name
from engine.pieces import LOSING_OUTBREAK, ONE_QUIET_NIGHT
from engine.view import View
from engine.world import COLORS, Color
from render.board import sprites
from render.board.banner import epidemic_chance
from render.board.layout import Box
from render.board.lettering import fitting
from render.board.palette import ALARM, INK, MIST, SAFE, VIOLET, WHITE
from render.board.panels import doing, fill, turns_caption, write
from render.board.phone.room import AREA, SIDE
from render.status import FEW_TURNS, LOW_SUPPLY, MANY_OUTBREAKS

_TRACKS_LEFT = 660
_SUPPLY_WIDTH = 240


def _draw_tracks(picture: Image.Image, view: View) -> None:
    outbreaks, turns = view.outbreaks, view.turns_left
    for x, figure, caption, is_grave in (
        (770, f"{outbreaks}/{LOSING_OUTBREAK}", pgettext("board", "outbreaks"), outbreaks >= MANY_OUTBREAKS),
        (1025, str(view.rate), pgettext("board", "infection rate"), False),
        (1280, str(turns), turns_caption(turns), turns <= FEW_TURNS),
    ):
        sprites.text(caption, fitting(caption, 40, 230), MIST, INK).stamp(picture, (x, 86))
        sprites.text(figure, 62, ALARM if is_grave else WHITE, INK).stamp(picture, (x, 36))


def _draw_supply(picture: Image.Image, view: View, color: Color) -> None:
    """A cure has a check mark, and an eradication two."""
    supply, is_cured, left = view.supply[color], view.is_cured(color), color * _SUPPLY_WIDTH
    ground, y = SAFE if is_cured else INK, (AREA.bottom + SIDE) // 2
    fill(picture, Box(left, AREA.bottom, left + _SUPPLY_WIDTH, SIDE), ground)
    sprites.badge(color, 0, 23, ground).stamp(picture, (left + 48, y))
    ink = ALARM if supply <= LOW_SUPPLY and not is_cured else WHITE
    x = write(picture, left + 90, y, str(supply), 58, ink, ground)
    for mark in range(is_cured + view.is_eradicated(color)):
        sprites.check(ground).stamp(picture, (x + 26 + 28 * mark, y))


def draw_bars(picture: Image.Image, view: View) -> None:
    role = view.roles[view.active]
    fill(picture, Box(0, 0, SIDE, AREA.top), INK)
    _draw_tracks(picture, view)
    sprites.header_pawn(role).stamp(picture, (50, 55))
    write(picture, 98, 86, doing(view), 40, MIST, right=_TRACKS_LEFT)
    write(picture, 98, 34, role_name(role), 56, WHITE, right=_TRACKS_LEFT)
    for color in COLORS:
        _draw_supply(picture, view, color)
    rest, coming = Box(len(COLORS) * _SUPPLY_WIDTH, AREA.bottom, SIDE, SIDE), threats(view)
    words = card_name(ONE_QUIET_NIGHT) if view.quiet_night else epidemic_chance(coming)
    ground = VIOLET if coming.epidemic and not view.quiet_night else INK
    fill(picture, rest, ground)
    sprites.text(words, fitting(words, 56, rest.size[0] - 16), WHITE, ground).stamp(picture, rest.center)
