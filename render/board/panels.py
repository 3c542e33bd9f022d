"""The header and the footer: whose turn it is, the tracks, the cures and the supplies."""

from PIL import Image

from engine.pieces import CUBES_PER_COLOR, INFECTION_RATES, LOSING_OUTBREAK
from engine.view import View
from engine.world import COLOR_NAMES, COLORS, Color
from render.board import palette, sprites
from render.board.layout import HEIGHT, MAP_AREA, WIDTH, Box
from render.board.palette import ALARM, INK, MINT, MIST, SAFE, SLATE, WHITE, WINE, Rgb
from render.status import FEW_TURNS, LOW_SUPPLY, MANY_OUTBREAKS
from render.words import counted

TITLE_HEIGHT = 64
_STEPS = {
    "intensify": "Epidemic",
    "epidemic": "Epidemic",
    "infect": "Infecting cities",
    "discard": "Waiting for a discard",
    "arrange": "Waiting for a Forecast",
}


def fill(picture: Image.Image, box: Box, color: Rgb) -> None:
    picture.paste(palette.COLORS.index(color), box)


def write(picture: Image.Image, x: int, y: int, words: str, size: int, color: Rgb, ground: Rgb = INK) -> int:
    """Write from `x` on, and say where the text ends."""
    sprite = sprites.text(words, size, color, ground)
    sprite.stamp(picture, (x + sprite.size[0] // 2, y))
    return x + sprite.size[0]


def _turn(picture: Image.Image, view: View) -> None:
    role = view.roles[view.active]
    sprites.header_pawn(role).stamp(picture, (52, 56))
    write(picture, 100, 36, role, 42, WHITE)
    doing = f"{counted(view.actions_left, 'action')} left" if view.phase == "actions" else _STEPS[view.phase]
    write(picture, 100, 80, doing, 30, MIST)


def _gauge(picture: Image.Image, x: int, number: int, caption: str, color: Rgb = WHITE) -> int:
    """A large number and its caption. Gives the left end of the line under the caption."""
    fill(picture, Box(x - 26, 22, x - 24, 92), SLATE)
    x = write(picture, x, 56, str(number), 84, color) + 10
    write(picture, x, 36, caption, 30, MIST)
    return x


def _outbreaks(picture: Image.Image, view: View, x: int) -> None:
    color = ALARM if view.outbreaks >= MANY_OUTBREAKS else WHITE
    x = _gauge(picture, x, view.outbreaks, f"of {LOSING_OUTBREAK} outbreaks", color)
    for step in range(LOSING_OUTBREAK):
        sprites.burst(16, ALARM if step < view.outbreaks else SLATE, INK).stamp(
            picture, (x + 17 + 34 * step, 77)
        )


def _epidemics(picture: Image.Image, view: View, x: int) -> None:
    x = _gauge(picture, x, view.epidemics, f"of {view.epidemics_in_game} Epidemics")
    for step in range(view.epidemics_in_game):
        pip = (palette.VIOLET, WHITE) if step < view.epidemics else (INK, SLATE)
        sprites.dot(13, *pip, INK).stamp(picture, (x + 15 + 33 * step, 77))


def _rate(picture: Image.Image, view: View, x: int) -> None:
    x = _gauge(picture, x, view.rate, "infection rate")
    for step, rate in enumerate(INFECTION_RATES):
        center = x + 15 + 31 * step, 77
        if step == view.epidemics:
            sprites.dot(16, WHITE, WHITE, INK).stamp(picture, center)
        colors = (INK, WHITE) if step == view.epidemics else (MIST, INK)
        sprites.text(str(rate), 28, *colors).stamp(picture, center)


def _deck(picture: Image.Image, view: View, x: int) -> None:
    caption = "turn left" if view.turns_left == 1 else "turns left"
    x = _gauge(picture, x, view.turns_left, caption, ALARM if view.turns_left <= FEW_TURNS else WHITE)
    write(picture, x, 77, counted(view.deck_size, "card"), 30, WHITE)


def draw_header(picture: Image.Image, view: View) -> None:
    fill(picture, Box(0, 0, WIDTH, MAP_AREA.top), INK)
    _turn(picture, view)
    _outbreaks(picture, view, 560)
    _epidemics(picture, view, 960)
    _rate(picture, view, 1300)
    _deck(picture, view, 1660)


def _cause(view: View, exhausted: Color | None) -> str:
    if view.ending == "won":
        return "All four cures are found"
    if view.ending == "outbreaks":
        return "The eighth outbreak struck"
    if view.ending == "cards":
        return "The Player deck ran out"
    if exhausted is None and view.supply.count(0) == 1:
        exhausted = view.supply.index(0)
    return (
        "A disease ran out of cubes" if exhausted is None else f"The {COLOR_NAMES[exhausted]} cubes ran out"
    )


def draw_verdict(picture: Image.Image, view: View, exhausted: Color | None) -> None:
    """The header of a finished game."""
    title, ground = ("WE WON!", SAFE) if view.ending == "won" else ("WE LOST", WINE)
    fill(picture, Box(0, 0, WIDTH, MAP_AREA.top), ground)
    x = write(picture, 28, 56, title, 104, WHITE, ground) + 36
    write(picture, x, 58, _cause(view, exhausted), 58, WHITE, ground)
    for row, words in enumerate(
        (
            f"{counted(view.cured.bit_count(), 'cure')} · {counted(view.outbreaks, 'outbreak')}",
            f"{counted(view.epidemics, 'Epidemic')} · {counted(view.deck_size, 'card')} left",
        )
    ):
        sprite = sprites.text(words, 34, WHITE, ground)
        sprite.stamp(picture, (WIDTH - 28 - sprite.size[0] // 2, 35 + 42 * row))


def _disease(picture: Image.Image, view: View, color: Color, box: Box) -> None:
    supply, y = view.supply[color], box.center[1]
    ground = SAFE if view.is_cured(color) else INK
    is_low = supply <= LOW_SUPPLY
    fill(picture, box, ground)
    sprites.badge(color, 0, 23, ground).stamp(picture, (box.left + 50, y))
    x = box.left + 94
    if view.is_eradicated(color):
        x = write(picture, x, y, "ERADICATED", 48, WHITE, ground)
        for shift in (32, 60):
            sprites.check(ground).stamp(picture, (x + shift, y))
        return
    write(picture, x, y, str(supply), 60, ALARM if is_low and ground == INK else WHITE, ground)
    x += 72
    write(
        picture,
        x,
        y - 14,
        "cube left" if supply == 1 else "cubes left",
        28,
        MIST if ground == INK else WHITE,
        ground,
    )
    if view.is_cured(color):
        write(picture, box.right - 166, y - 14, "CURED", 38, WHITE, ground)
        sprites.check(ground).stamp(picture, (box.right - 40, y - 14))
    full = ALARM if is_low else MINT if view.is_cured(color) else MIST
    cubes = sprites.gauge(supply, CUBES_PER_COLOR, full, SLATE if ground == INK else INK, ground)
    cubes.stamp(picture, (x + 2 + cubes.size[0] // 2, y + 19))


def draw_title(picture: Image.Image, title: str) -> None:
    """The header of a zoom."""
    fill(picture, Box(0, 0, picture.width, TITLE_HEIGHT), INK)
    write(picture, 20, TITLE_HEIGHT // 2, title, 40, WHITE)


def draw_footer(picture: Image.Image, view: View) -> None:
    width = WIDTH // len(COLORS)
    for color in COLORS:
        _disease(picture, view, color, Box(color * width, MAP_AREA.bottom, (color + 1) * width, HEIGHT))
        if color:
            fill(picture, Box(color * width - 1, MAP_AREA.bottom, color * width + 1, HEIGHT), SLATE)
