"""The art: every piece and mark on the board. Each is drawn once and kept."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from math import cos, radians, sin
from typing import Literal, TypeAlias

from PIL import Image

from engine.language import card_name, city_name, kept_by_language, percent, role_name
from engine.pieces import ONE_QUIET_NIGHT, Role
from engine.world import BLACK, BLUE, RED, YELLOW, City, Color
from render.board.lettering import fitting
from render.board.palette import (
    ALARM,
    COLORS,
    DISEASE,
    GOLD,
    INK,
    LAND,
    MINT,
    NUMERAL,
    ROLE,
    SAFE,
    SLATE,
    VIOLET,
    WHITE,
    Rgb,
    blank,
)
from render.board.sketch import Sketch, Spot, Sprite, star, text_width

Style: TypeAlias = Literal["plain", "station", "epidemic", "outbreak"]

LABEL_SIZE = 30
BADGE_RADIUS = (12, 22, 25, 28)
"""By the number of cubes."""
_REACH = {BLUE: 1.06, YELLOW: 1.3, BLACK: 0.94, RED: 1.24}
"""How far each shape reaches, so that all four look equally large."""


def _shape(sketch: Sketch, color: Color, radius: float, grow: float, paint: Rgb) -> None:
    reach, rounding = radius * _REACH[color], radius * 0.2
    tip = reach - rounding
    if color == BLUE:
        sketch.disc((0, 0), reach + grow, paint)
    elif color == YELLOW:
        corners = [(x, y + tip * 0.08) for x, y in star(5, tip * 1.06, tip * (0.58 if radius > 14 else 0.46))]
        sketch.polygon(corners, paint, rounding + grow)
    elif color == BLACK:
        sketch.plate(2 * (reach + grow), 2 * (reach + grow), rounding + grow, paint)
    else:
        sketch.polygon(star(2, tip, tip), paint, rounding + grow)


@cache
def badge(color: Color, cubes: int, radius: int, ground: Rgb = LAND) -> Sprite:
    """A disease's shape, with the number of cubes if there are any."""
    side = 2 * (radius * _REACH[color] + 4.5)
    sketch = Sketch(side, side, ground)
    _shape(sketch, color, radius, 4, WHITE)
    _shape(sketch, color, radius, 1.5, INK if color == YELLOW else DISEASE[color])
    _shape(sketch, color, radius, -0.5, DISEASE[color])
    if cubes:
        drop = radius * 0.08 if color == YELLOW else 0
        sketch.text((0, drop), str(cubes), round(radius * 1.1 + 12), NUMERAL[color])
    return sketch.sprite()


def _flask(sketch: Sketch, x: float, scale: float = 1) -> None:
    def at(*spots: Spot) -> list[Spot]:
        return [(x + east * scale, south * scale) for east, south in spots]

    sketch.polygon(at((-3, -10), (3, -10), (3, -3), (9, 9), (-9, 9), (-3, -3)), WHITE, 1.4)
    sketch.line(at((-5, -10.5), (5, -10.5)), 2.5, WHITE)
    sketch.polygon(at((-3.5, 2), (3.5, 2), (6.5, 7.8), (-6.5, 7.8)), SAFE)


@cache
def station_mark() -> Sprite:
    sketch = Sketch(48, 48)
    sketch.plate(48, 48, 11, WHITE)
    sketch.plate(44, 44, 9, SAFE)
    _flask(sketch, 0, 1.5)
    return sketch.sprite()


def station(words: str) -> Sprite:
    """A name on a research station's signboard."""
    width = text_width(words, LABEL_SIZE) + (41 if words else 36)
    sketch = Sketch(width, 38)
    sketch.plate(width, 38, 9, WHITE)
    sketch.plate(width - 3, 35, 8, SAFE)
    _flask(sketch, 18 - width / 2)
    sketch.text((12, -1.5), words, LABEL_SIZE, WHITE)
    return sketch.sprite()


@cache
def empty_signboard() -> Sprite:
    return station("")


def short_name(city: City) -> str:
    """A catalog may give a city the form `short`."""
    return f"{city_name(city):short}".replace("Minh City", "Minh")


def short_percent(share: Fraction) -> str:
    least, most = Fraction(1, 100), Fraction(99, 100)
    sign = "<" * (0 < share < least) + ">" * (most < share < 1)
    return sign + percent(min(max(share, least), most) if sign else share)


def label(city: City, style: Style) -> Sprite:
    return _label(short_name(city), style)


@lru_cache(512)
def _label(name: str, style: Style) -> Sprite:
    if style == "station":
        return station(name)
    if style != "plain":
        width = text_width(name, LABEL_SIZE) + 18
        sketch = Sketch(width, 38)
        sketch.plate(width, 38, 9, WHITE if style == "epidemic" else ALARM)
        sketch.plate(width - 4, 34, 7, VIOLET if style == "epidemic" else WHITE)
        sketch.text((0, -1.5), name, LABEL_SIZE, WHITE if style == "epidemic" else INK)
        return sketch.sprite()
    sketch = Sketch(text_width(name, LABEL_SIZE) + 8, 36)
    sketch.text((0, -2), name, LABEL_SIZE, INK, halo=3.5)
    return sketch.sprite()


@lru_cache(512)
def text(words: str, size: int, color: Rgb, ground: Rgb) -> Sprite:
    """For a panel whose color is `ground`."""
    sketch = Sketch(text_width(words, size) + 4, size * 1.25, ground)
    sketch.text((0, 0), words, size, color)
    return sketch.sprite().solid()


@lru_cache(512)
def tag(words: str, size: int, color: Rgb, fill: Rgb, rim: Rgb = WHITE) -> Sprite:
    width, height = text_width(words, size) + size * 0.6, size + 5
    sketch = Sketch(width, height)
    sketch.plate(width, height, height / 2 - 1, rim)
    sketch.plate(width - 4, height - 4, height / 2 - 3, fill)
    sketch.text((0, 0), words, size, color)
    return sketch.sprite()


def signpost(city: City) -> Sprite:
    """Names the far end of a route that leaves the picture."""
    return tag(city_name(city), 26, SLATE, WHITE, SLATE)


def new_cubes(count: int) -> Sprite:
    return tag(f"+{count}", 28, INK, ALARM)


def chance(figure: str, is_high: bool) -> Sprite:
    return tag(figure, 28, WHITE, VIOLET) if is_high else tag(figure, 28, VIOLET, WHITE, VIOLET)


def initials(role: Role) -> str:
    """The capitals of its name, unless a catalog gives the role the form `initials`."""
    return "".join(filter(str.isupper, f"{role_name(role):initials}"))[:2]


def _figure(role: Role, is_active: bool, scale: float, ground: Rgb) -> Sprite:
    rim = 6.5 * scale if is_active else 2 * scale + 2
    sketch = Sketch(38 * scale + 2 * rim + 1, 54 * scale + 2 * rim + 1, ground)
    body = [(x * scale, y * scale) for x, y in ((-9, 1), (9, 1), (12, 20), (-12, 20))]
    outlines = [(rim, INK), (rim * 0.65, GOLD), (1.5, INK)] if is_active else [(rim, WHITE), (2 * scale, INK)]
    for grow, paint in (*outlines, (-0.7, ROLE[role])):
        sketch.disc((0, -16.5 * scale), 10.5 * scale + grow, paint)
        sketch.polygon(body, paint, 7 * scale + grow)
    size = round((7 + 20.5 * scale) * (1.2 if len(initials(role)) == 1 else 1))
    sketch.text((0, 11.5 * scale), initials(role), size, WHITE if sum(ROLE[role]) < 384 else INK)
    return sketch.sprite()


@kept_by_language(256)
def pawn(role: Role, is_active: bool, scale: float) -> Sprite:
    """A figure with its role's initials. The active one has a thick double outline."""
    return _figure(role, is_active, scale, LAND)


@kept_by_language(64)
def header_pawn(role: Role) -> Sprite:
    return _figure(role, True, 1.3, INK)


@cache
def dot(radius: float, color: Rgb, rim: Rgb, ground: Rgb = LAND) -> Sprite:
    sketch = Sketch(2 * radius + 1, 2 * radius + 1, ground)
    sketch.disc((0, 0), radius, rim)
    sketch.disc((0, 0), radius - 1.8, color)
    return sketch.sprite()


@cache
def burst(radius: int, color: Rgb = ALARM, ground: Rgb = LAND) -> Sprite:
    """An outbreak."""
    sketch = Sketch(2 * radius + 2, 2 * radius + 2, ground)
    points = 12 if radius > 30 else 8
    corners = star(points, radius - 2, radius * 0.66)
    if radius > 30:
        sketch.polygon(corners, INK, 2.5)
    sketch.polygon(corners, color, 1)
    return sketch.sprite()


@cache
def ripples(radius: int) -> Sprite:
    """An Epidemic."""
    sketch = Sketch(2 * radius + 2, 2 * radius + 2)
    for reach, width in ((1, 0.045), (0.82, 0.08), (0.6, 0.12)):
        sketch.ring(radius * reach, max(radius * width, 2.2), VIOLET)
    return sketch.sprite()


@cache
def brackets(reach: int, ground: Rgb = LAND) -> Sprite:
    """Four corners around a city that can be drawn."""
    width, arm = 3 + reach / 14, reach * 0.42
    sketch = Sketch(2 * reach + width + 1, 2 * reach + width + 1, ground)
    for x, y in product((-1, 1), repeat=2):
        corner = [(reach - arm, reach), (reach, reach), (reach, reach - arm)]
        sketch.line([(x * east, y * south) for east, south in corner], width, VIOLET)
    return sketch.sprite()


@cache
def hazard(radius: int, ground: Rgb = LAND) -> Sprite:
    """A striped ring around a city that breaks out if it is drawn."""
    sketch = Sketch(2 * radius + 2, 2 * radius + 2, ground)
    width, rim, stripes = radius * 0.36, radius / 22, 8 if radius > 30 else 6
    sketch.ring(radius, width, INK)
    for start in range(0, 360, 360 // stripes):
        sketch.arc(radius - rim, width - 2 * rim, start, start + 180 / stripes, GOLD)
    return sketch.sprite()


@cache
def fence(radius: int) -> Sprite:
    """Quarantine."""
    sketch = Sketch(2 * radius + 6, 2 * radius + 6)
    corners = star(3, radius, radius)
    sketch.polygon(corners, SAFE, 2.5)
    sketch.polygon(corners, MINT)
    return sketch.sprite()


@cache
def chevron(degrees: int) -> Sprite:
    """One step of an outbreak's spread, heading clockwise from east."""
    east, south = cos(radians(degrees)), sin(radians(degrees))
    corners: list[Spot] = [
        (x * east - y * south, x * south + y * east) for x, y in ((9, 0), (-7, 10), (-3, 0), (-7, -10))
    ]
    sketch = Sketch(30, 30)
    sketch.polygon(corners, INK, 2.2)
    sketch.polygon(corners, ALARM, 0.6)
    return sketch.sprite()


@kept_by_language(8)
def quiet_night() -> Sprite:
    sketch = Sketch(310, 56)
    sketch.plate(310, 56, 27, INK)
    sketch.disc((-122, 0), 17, GOLD)
    sketch.disc((-113, -6), 14, INK)
    name = card_name(ONE_QUIET_NIGHT)
    sketch.text((20, 0), name, fitting(name, 34, 240), WHITE)
    return sketch.sprite()


@cache
def gauge(full: int, of: int, color: Rgb, empty: Rgb, ground: Rgb) -> Sprite:
    """A row of cells."""
    pixels = blank((12 * of, 14), ground)
    for cell in range(of):
        pixels.paste(COLORS.index(color if cell < full else empty), (12 * cell, 0, 12 * cell + 9, 14))
    return Sprite(pixels, Image.new("1", pixels.size, 1))


@cache
def check(ground: Rgb) -> Sprite:
    sketch = Sketch(36, 32, ground)
    sketch.line([(-13, 1), (-4, 10), (13, -10)], 7, WHITE)
    return sketch.sprite()


@cache
def trail(color: Rgb) -> Sprite:
    sketch = Sketch(44, 14, WHITE)
    for x in (-15, 0, 15):
        sketch.disc((x, 0), 6, INK)
        sketch.disc((x, 0), 4.4, color)
    return sketch.sprite()
