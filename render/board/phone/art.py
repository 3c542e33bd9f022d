"""A city and its label, at a size that a phone shows."""

from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from PIL import Image

from engine.pieces import Role
from engine.world import COLOR_OF, COLORS, City, Color
from render.board import sprites
from render.board.layout import Box, Point
from render.board.palette import ALARM, GOLD, INK, LAND, VIOLET, WHITE, Rgb, blank
from render.board.phone.room import cells
from render.board.phone.towns import Rank, Town
from render.board.pieces import percent
from render.board.sketch import Sketch, Sprite, star, text_width

NAME_SIZE = 58
"""Its capitals are 10 pixels high on a phone."""
_CHANCE_SIZE = 42
_NAME_HEIGHT, _CORNER, _RIM = 60, 14, 3
_END, _SPARE = 12, 30
"""Of a plate: the margin beside its name, and what is drawn beyond a strip and cut off."""
_RADIUS = (11, 24, 27, 31)
"""Of a city's shape, by the number of cubes."""
_BUBBLE_RADIUS = (28, 38, 40, 46)
_RISK_RADIUS = 60
_FILLS = {Rank.ACTIVE: GOLD, Rank.NEAR: INK}


class Figure(NamedTuple):
    """Sprites that move together, lowest first."""

    parts: tuple[tuple[Sprite, Box], ...]

    @classmethod
    def of(cls, *centered: tuple[Sprite, Point]) -> "Figure":
        return cls(tuple((sprite, Box.around(center, sprite.size)) for sprite, center in centered))

    @property
    def box(self) -> Box:
        lefts, tops, rights, bottoms = zip(*(box for _, box in self.parts), strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))

    def stamp(self, picture: Image.Image, at: Point) -> None:
        for sprite, box in self.parts:
            sprite.paste(picture, at[0] + box.left, at[1] + box.top)


class Body(NamedTuple):
    """A city without its label. All of it counts from the middle of its shape."""

    bubble: Figure
    pieces: Figure
    core: Box
    """What the label touches."""
    pawns: Box | None
    cells: int
    elbows: int
    """The cells around it, where another city's label could be taken for its own."""


class Label(NamedTuple):
    figure: Figure
    """Counts from its upper left corner."""
    size: Point
    fill: Rgb


@cache
def _bubble(width: int, height: int, fill: Rgb) -> Sprite:
    sketch = Sketch(width, height)
    sketch.plate(width, height, height / 2 - 1, INK)
    sketch.plate(width - 2 * _RIM, height - 2 * _RIM, height / 2 - 1 - _RIM, fill)
    return sketch.sprite()


@cache
def _risk() -> Sprite:
    sketch = Sketch(2 * _RISK_RADIUS, 2 * _RISK_RADIUS)
    sketch.disc((0, 0), _RISK_RADIUS, INK)
    for start in range(10, 360, 45):
        sketch.arc(_RISK_RADIUS - 2, 13, start, start + 25, GOLD)
    return sketch.sprite()


def dot(city: City) -> Sprite:
    """A quiet city."""
    return sprites.badge(COLOR_OF[city], 0, _RADIUS[0])


def _in_a_row(row: tuple[Sprite, ...], x: int, feet: int) -> list[tuple[Sprite, Point]]:
    """Shoulder to shoulder, around `x`."""
    x -= sum(sprite.size[0] for sprite in row) // 2
    placed = []
    for sprite in row:
        width, height = sprite.size
        placed.append((sprite, (x + width // 2, feet - (height + 1) // 2)))
        x += width
    return placed


def body(town: Town, side: int) -> Body:
    """Other colors and a station share the city's bubble, on `side`: 1 for right, -1 for left."""
    rank, city, cubes, roles, has_station, is_at_risk = town[:6]
    return _body(
        COLOR_OF[city], rank, cubes, _pawns(roles, rank) if roles else (), has_station, is_at_risk, side
    )


def _pawns(roles: tuple[Role, ...], rank: Rank) -> tuple[Sprite, ...]:
    scale = 1.6 if len(roles) < 3 else 1.4
    return tuple(sprites.pawn(role, rank == Rank.ACTIVE and not n, scale) for n, role in enumerate(roles))


@lru_cache(1024)
def _body(
    own: Color,
    rank: Rank,
    by_color: bytes,
    standing: tuple[Sprite, ...],
    has_station: bool,
    is_at_risk: bool,
    side: int,
) -> Body:
    fill, cubes = _FILLS.get(rank, WHITE), by_color[own]
    strays = [color for color in COLORS if by_color[color] and color != own]
    chips = [sprites.badge(color, by_color[color], _RADIUS[1], fill) for color in strays]
    chips += [sprites.station_mark()] * has_station
    has_bubble = rank <= Rank.NAMED or bool(chips)
    size = 15 if has_bubble and not cubes else _RADIUS[cubes]
    shape = sprites.badge(own, cubes, size, fill if has_bubble else LAND)
    inside, reach = [(shape, (0, 0))], shape.size[0] // 2 - 2
    for chip in chips:
        inside.append((chip, (side * (reach + chip.size[0] // 2), 0)))
        reach += chip.size[0] - 2
    bubble = [(_risk(), (0, 0))] if is_at_risk else []
    if has_bubble:
        radius = _BUBBLE_RADIUS[max(cubes, bool(chips))]
        length = reach + 14 - radius if chips else 0
        bubble.append((_bubble(2 * radius + length, 2 * radius, fill), (side * length // 2, 0)))
    core = Figure.of(*bubble, *inside).box
    row = _in_a_row(standing, core.center[0], core.top + 10)
    pawns = Figure.of(*row).box if row else None
    covered = cells(core) | (cells(pawns) if pawns else 0)
    elbows = cells(Box.around(core.center, (core.size[0] + 50, core.size[1] + 50)))
    return Body(Figure.of(*bubble), Figure.of(*inside, *row), core, pawns, covered, elbows)


def _plate(width: int, fill: Rgb) -> Sketch:
    sketch = Sketch(width, _NAME_HEIGHT)
    sketch.plate(width, _NAME_HEIGHT, _CORNER, INK)
    sketch.plate(width - 2 * _RIM, _NAME_HEIGHT - 2 * _RIM, _CORNER - _RIM, fill)
    return sketch


def _strip(sketch: Sketch, left: int, right: int) -> Sprite:
    whole, box = sketch.sprite(), (left, 0, right, _NAME_HEIGHT)
    return Sprite(whole.pixels.crop(box), whole.mask and whole.mask.crop(box))


@cache
def _head(fill: Rgb, is_held: bool) -> Sprite:
    """A plate's left end."""
    width = _END + 40 * is_held
    sketch, x = _plate(width + _SPARE, fill), -(width + _SPARE) / 2
    if is_held:
        card = [(x + 29 + east, south) for east, south in ((-7, -18), (13, -15), (7, 18), (-13, 15))]
        sketch.polygon(card, INK, 5)
        sketch.polygon(card, GOLD, 1.5)
    return _strip(sketch, 0, width)


@lru_cache(512)
def _name(name: str, fill: Rgb) -> Sprite:
    """A plate's middle, which needs no mask."""
    width = text_width(name, NAME_SIZE)
    sketch = _plate(width + 2 * _SPARE, fill)
    sketch.text((0, -2), name, NAME_SIZE, WHITE if fill == INK else INK)
    return Sprite(_strip(sketch, _SPARE, _SPARE + width).pixels)


@lru_cache(64)
def _tail(fill: Rgb, broke_out: bool, chance: str) -> Sprite:
    """A plate's right end."""
    figure = text_width(chance, _CHANCE_SIZE) + 26 if chance else 0
    width = _SPARE + 52 * broke_out + figure + _END
    sketch, x = _plate(width, fill), -width / 2
    if broke_out:
        corners = [(x + _SPARE + 29 + east, south) for east, south in star(8, 24, 13)]
        sketch.polygon(corners, INK, 2.5)
        sketch.polygon(corners, ALARM, 0.5)
    if chance:
        sketch.line([(-x - figure + 18, 0), (-x - 30, 0)], 46, VIOLET)
        sketch.text((-x - figure / 2 - 6, 0), chance, _CHANCE_SIZE, WHITE)
    return _strip(sketch, _SPARE, width)


def label(town: Town) -> Label:
    """For a city that shows its name, its chance of being drawn, or both."""
    chance = percent(town.chance) if town.chance else ""
    return _label(sprites.short_name(town.city), town.rank, town.is_held, town.broke_out, chance)


@lru_cache(1024)
def _label(name: str, rank: Rank, is_held: bool, broke_out: bool, chance: str) -> Label:
    fill = _FILLS.get(rank, WHITE)
    if rank <= Rank.NAMED:
        strips = [_head(fill, is_held), _name(name, fill), _tail(fill, broke_out, chance)]
    else:
        strips = [sprites.tag(chance, _CHANCE_SIZE, WHITE, VIOLET)]
    lefts = accumulate((strip.size[0] for strip in strips), initial=0)
    figure = Figure(tuple((s, Box(0, 0, *s.size).moved((x, 0))) for s, x in zip(strips, lefts, strict=False)))
    return Label(figure, figure.box.size, fill)


@cache
def neck(box: Box, fill: Rgb) -> tuple[Figure, Figure]:
    """Joins a bubble and its label: an outline that goes under both, and a filling that goes over them."""
    outline = Box(box.left - _RIM, box.top - _RIM, box.right + _RIM, box.bottom + _RIM)
    return _block(outline, INK), _block(box, fill)


def _block(box: Box, color: Rgb) -> Figure:
    return Figure(((Sprite(blank(box.size, color)), box),))
