"""The header and the footer: whose turn it is, the tracks, the cures and the supplies.

Each track and supply is a tile, drawn once for each of its few values.
"""

from PIL import Image

from engine.language import (
    _,
    capital,
    card_name,
    color_name,
    kept_by_language,
    lazy,
    ngettext,
    pgettext,
    role_name,
)
from engine.pieces import CUBES_PER_COLOR, EPIDEMIC, INFECTION_RATES, LOSING_OUTBREAK
from engine.view import View
from engine.world import COLORS, Color
from render.board import palette, sprites
from render.board.layout import BANNER_AREA, HEIGHT, MAP_AREA, WIDTH, Box
from render.board.lettering import fitting
from render.board.palette import ALARM, INK, MINT, MIST, SAFE, SLATE, WHITE, WINE, Rgb
from render.status import FEW_TURNS, LOW_SUPPLY, MANY_OUTBREAKS, told_phase
from render.words import SHORT_DECK

TITLE_HEIGHT = 64
_STEPS = {
    "infect": lazy("Infecting cities"),
    "discard": lazy("Waiting for a discard"),
    "arrange": lazy("Waiting for a Forecast"),
}


def fill(picture: Image.Image, box: Box, color: Rgb) -> None:
    picture.im.paste(palette.COLORS.index(color), box)


def write(
    picture: Image.Image, x: int, y: int, words: str, size: int, color: Rgb, ground: Rgb = INK, right: int = 0
) -> int:
    """Write from `x` on, up to `right` or the picture's edge, and say where the text ends."""
    sprite = sprites.text(words, fitting(words, size, (right or picture.width) - x - 4), color, ground)
    sprite.stamp(picture, (x + sprite.size[0] // 2, y))
    return x + sprite.size[0]


def doing(view: View) -> str:
    phase = told_phase(view)
    if phase == "actions":
        return ngettext("{n} action left", "{n} actions left", view.actions_left)
    return card_name(EPIDEMIC) if phase in ("epidemic", "intensify") else _STEPS[phase]()


def turns_caption(turns: int) -> str:
    # Translators: On the board, beside the number, which is not part of the message. Keep it short.
    return ngettext("turn left", "turns left", turns)


def _turn(picture: Image.Image, view: View, right: int) -> None:
    role = view.roles[view.active]
    sprites.header_pawn(role).stamp(picture, (52, 56))
    write(picture, 100, 36, role_name(role), 42, WHITE, right=right)
    write(picture, 100, 80, doing(view), 30, MIST, right=right)


def _gauge(width: int, number: int, caption: str, color: Rgb = WHITE) -> tuple[Image.Image, int]:
    """A tile with a large number and its caption, and the left end of the line under the caption."""
    tile = palette.blank((width, MAP_AREA.top), INK)
    fill(tile, Box(0, 22, 2, 92), SLATE)
    x = write(tile, 26, 56, str(number), 84, color) + 10
    write(tile, x, 36, caption, 30, MIST)
    return tile, x


@kept_by_language(64)
def _outbreaks(outbreaks: int) -> Image.Image:
    color = ALARM if outbreaks >= MANY_OUTBREAKS else WHITE
    # Translators: On the board, after a large number: "3 of 8 outbreaks".
    tile, x = _gauge(400, outbreaks, _("of {most} outbreaks", most=LOSING_OUTBREAK), color)
    for step in range(LOSING_OUTBREAK):
        sprites.burst(16, ALARM if step < outbreaks else SLATE, INK).stamp(tile, (x + 17 + 34 * step, 77))
    return tile


@kept_by_language(64)
def _epidemics(epidemics: int, in_game: int) -> Image.Image:
    tile, x = _gauge(340, epidemics, _("of {most} Epidemics", most=in_game))
    for step in range(in_game):
        pip = (palette.VIOLET, WHITE) if step < epidemics else (INK, SLATE)
        sprites.dot(13, *pip, INK).stamp(tile, (x + 15 + 33 * step, 77))
    return tile


@kept_by_language(64)
def _rate(epidemics: int) -> Image.Image:
    tile, x = _gauge(360, INFECTION_RATES[epidemics], pgettext("board", "infection rate"))
    for step, rate in enumerate(INFECTION_RATES):
        center = x + 15 + 31 * step, 77
        if step == epidemics:
            sprites.dot(16, WHITE, WHITE, INK).stamp(tile, center)
        colors = (INK, WHITE) if step == epidemics else (MIST, INK)
        sprites.text(str(rate), 28, *colors).stamp(tile, center)
    return tile


@kept_by_language(64)
def _deck(turns: int, cards: int) -> Image.Image:
    tile, x = _gauge(286, turns, turns_caption(turns), ALARM if turns <= FEW_TURNS else WHITE)
    write(tile, x, 77, ngettext("{n} card", "{n} cards", cards), 30, WHITE)
    return tile


def lay(picture: Image.Image, tile: Image.Image, x: int, y: int) -> None:
    picture.im.paste(tile.im, (x, y, x + tile.width, y + tile.height))


def draw_header(picture: Image.Image, view: View) -> None:
    x = WIDTH
    for tile in (
        _deck(view.turns_left, view.deck_size),
        _rate(view.epidemics),
        _epidemics(view.epidemics, view.epidemics_in_game),
        _outbreaks(view.outbreaks),
    ):
        x -= tile.width
        lay(picture, tile, x, 0)
    fill(picture, Box(0, 0, x, MAP_AREA.top), INK)
    _turn(picture, view, x)


def _cause(view: View, exhausted: Color | None) -> str:
    if view.ending == "won":
        return _("All four cures are found")
    if view.ending == "outbreaks":
        return _("The eighth outbreak struck")
    if view.ending == "cards":
        return capital(SHORT_DECK())
    if exhausted is None and view.supply.count(0) == 1:
        exhausted = view.supply.index(0)
    if exhausted is None:
        return _("A disease ran out of cubes")
    return _("The {color} cubes ran out", color=color_name(exhausted))


def draw_verdict(picture: Image.Image, view: View, exhausted: Color | None) -> None:
    """The header of a finished game."""
    title, ground = (_("WE WON!"), SAFE) if view.ending == "won" else (_("WE LOST"), WINE)
    fill(picture, Box(0, 0, WIDTH, MAP_AREA.top), ground)
    x = write(picture, 28, 56, title, 104, WHITE, ground) + 36
    write(picture, x, 58, _cause(view, exhausted), 58, WHITE, ground)


@kept_by_language(64)
def _supply(supply: int, is_cured: bool, is_eradicated: bool) -> Image.Image:
    """A disease's tile, without its shape."""
    ground, is_low = SAFE if is_cured else INK, supply <= LOW_SUPPLY
    tile = palette.blank((WIDTH // len(COLORS), HEIGHT - BANNER_AREA.bottom), ground)
    x, y = 94, tile.height // 2
    if is_eradicated:
        x = write(tile, x, y, pgettext("board: a disease", "ERADICATED"), 48, WHITE, ground, tile.width - 84)
        for shift in (32, 60):
            sprites.check(ground).stamp(tile, (x + shift, y))
        return tile
    write(tile, x, y, str(supply), 60, ALARM if is_low and not is_cured else WHITE, ground)
    x += 72
    # Translators: On the board, beside the number, which is not part of the message. Keep it short.
    caption, right = ngettext("cube left", "cubes left", supply), tile.width - 170 * is_cured
    write(tile, x, y - 14, caption, 28, WHITE if is_cured else MIST, ground, right)
    if is_cured:
        cured = pgettext("board: a disease", "CURED")
        write(tile, tile.width - 166, y - 14, cured, 38, WHITE, ground, tile.width - 54)
        sprites.check(ground).stamp(tile, (tile.width - 40, y - 14))
    full = ALARM if is_low else MINT if is_cured else MIST
    cubes = sprites.gauge(supply, CUBES_PER_COLOR, full, INK if is_cured else SLATE, ground)
    cubes.stamp(tile, (x + 2 + cubes.size[0] // 2, y + 19))
    return tile


def draw_title(picture: Image.Image, title: str) -> None:
    """The header of a zoom."""
    fill(picture, Box(0, 0, picture.width, TITLE_HEIGHT), INK)
    write(picture, 20, TITLE_HEIGHT // 2, title, 40, WHITE)


def draw_footer(picture: Image.Image, view: View) -> None:
    top = BANNER_AREA.bottom
    for color in COLORS:
        is_cured = view.is_cured(color)
        tile = _supply(view.supply[color], is_cured, view.is_eradicated(color))
        x = color * tile.width
        lay(picture, tile, x, top)
        sprites.badge(color, 0, 23, SAFE if is_cured else INK).stamp(
            picture, (x + 50, top + tile.height // 2)
        )
        if color:
            fill(picture, Box(x - 1, top, x + 1, HEIGHT), SLATE)
