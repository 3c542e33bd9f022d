"""The pieces at a size that a phone shows."""

from functools import cache, lru_cache

from engine.pieces import Role
from engine.world import COLOR_OF, COLORS, City
from render.board import sprites
from render.board.layout import Point
from render.board.palette import ALARM, GOLD, INK, ROLE, VIOLET, WHITE, Rgb
from render.board.phone.room import Figure
from render.board.phone.towns import Rank, Town
from render.board.pieces import HIGH_CHANCE, percent
from render.board.sketch import Sketch, Sprite, text_width

NAME_SIZE = 58
"""Its capitals are 10 pixels high on a phone."""
_RADIUS = (13, 26, 31, 36)
"""By the number of cubes."""
_NAME_HEIGHT = 60


def _card(sketch: Sketch, x: float, width: float, height: float, fill: Rgb) -> None:
    """A card that leans to the right."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    spots = [(east * width / 2, south * height / 2) for east, south in corners]
    leaning = [(x + east - south * 0.16, south + east * 0.16) for east, south in spots]
    sketch.polygon(leaning, INK, 6)
    sketch.polygon(leaning, fill, 2)


@cache
def own_card(ground: Rgb) -> Sprite:
    sketch = Sketch(48, 58, ground)
    _card(sketch, 0, 26, 40, GOLD)
    sketch.disc((0, 0), 7, INK)
    return sketch.sprite()


@cache
def _other_card(role: Role) -> Sprite:
    sketch = Sketch(38, 46)
    _card(sketch, 0, 20, 29, ROLE[role])
    sprites.initials(sketch, (0, 0), role, 21)
    return sketch.sprite()


def name(town: Town) -> Figure:
    """The plate is gold under the active pawn and dark next to it, and has a card if that is held."""
    return _name(
        town.city, GOLD if town.rank == Rank.ACTIVE else INK if town.is_near else WHITE, town.is_held
    )


@cache
def _name(city: City, fill: Rgb, is_held: bool) -> Figure:
    words, card = sprites.short_name(city), 44 * is_held
    width = text_width(words, NAME_SIZE) + 20 + card
    sketch = Sketch(width, _NAME_HEIGHT)
    sketch.plate(width, _NAME_HEIGHT, 14, INK)
    sketch.plate(width - 5, _NAME_HEIGHT - 5, 12, fill)
    sketch.text((card / 2, -3), words, NAME_SIZE, WHITE if fill == INK else INK)
    plate = sketch.sprite(), (0, 0)
    return Figure.of(plate, (own_card(fill), (27 - width // 2, 0))) if is_held else Figure.of(plate)


def dot(city: City) -> Sprite:
    """A quiet city."""
    return sprites.badge(COLOR_OF[city], 0, _RADIUS[0])


def shape(town: Town) -> list[Sprite]:
    """The city itself, on whatever surrounds it."""
    color = COLOR_OF[town.city]
    cubes = town.cubes[color]
    layers = [sprites.ripples(68)] if town.had_epidemic else []
    if town.broke_out:
        layers.append(sprites.burst(78 if town.is_at_risk else 68))
    if town.is_at_risk:
        layers.append(sprites.hazard(58))
    radius = 18 if not cubes and town.rank <= Rank.HELD else _RADIUS[cubes]
    return [*layers, sprites.badge(color, cubes, radius)]


def chips(town: Town) -> list[Sprite]:
    """What lies beside the city."""
    strays = (color for color in COLORS if town.cubes[color] and color != COLOR_OF[town.city])
    found = [sprites.badge(color, town.cubes[color], 25) for color in strays]
    if town.has_station:
        found.append(sprites.station_mark())
    return found


def notes(town: Town) -> list[Figure]:
    """What lies near the city, once the names have their places."""
    found = []
    if town.other_holder:
        found.append(_other_card(town.other_holder))
    if town.new_cubes:
        found.append(sprites.tag(f"+{town.new_cubes}", 30, INK, ALARM))
    if town.chance:
        colors = (WHITE, VIOLET, WHITE) if town.chance >= HIGH_CHANCE else (VIOLET, WHITE, VIOLET)
        found.append(sprites.tag(percent(town.chance), 42, *colors))
    return [_alone(sprite) for sprite in found]


@cache
def _alone(sprite: Sprite) -> Figure:
    return Figure.of((sprite, (0, 0)))


def pawns(town: Town, x: int, feet: int) -> list[tuple[Sprite, Point]]:
    """Shoulder to shoulder, around `x`."""
    scale = 1.9 if len(town.pawns) < 3 else 1.6
    row = [sprites.pawn(role, town.rank == Rank.ACTIVE and not n, scale) for n, role in enumerate(town.pawns)]
    x -= sum(sprite.size[0] for sprite in row) // 2
    placed = []
    for sprite in row:
        width, height = sprite.size
        placed.append((sprite, (x + width // 2, feet - (height + 1) // 2)))
        x += width
    return placed


@lru_cache(4096)
def body(town: Town, side: int) -> Figure:
    """A city without its name and notes. The first chip goes on `side`: 1 for right, -1 for left."""
    layers = shape(town)
    width, height = layers[-1].size
    parts = [(layer, (0, 0)) for layer in layers]
    reach = dict.fromkeys((1, -1), max(width // 2, 54 * town.is_at_risk) - 3)
    for chip in chips(town):
        parts.append((chip, (side * (reach[side] + chip.size[0] // 2), 6 * bool(town.pawns))))
        reach[side] += chip.size[0]
        side = -side
    feet = min([10 - height // 2, *(y + 4 - chip.size[1] // 2 for chip, (_, y) in parts[len(layers) :])])
    return Figure.of(*parts, *pawns(town, 0, feet))
