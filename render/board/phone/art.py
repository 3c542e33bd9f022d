"""A city and its label, at a size that a phone shows."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from engine.world import COLOR_OF, COLORS, City
from render.board import sprites
from render.board.layout import Box, Point
from render.board.lettering import kept_by_language
from render.board.palette import ALARM, GOLD, INK, LAND, VIOLET, WHITE, Rgb, blank
from render.board.phone.room import cells
from render.board.phone.towns import Rank, Town
from render.board.pieces import percent
from render.board.sketch import Sketch, Sprite, star, text_width

NAME_SIZE = 58
"""Its capitals are 10 pixels high on a phone."""
_CHANCE_SIZE = 42
_NAME_HEIGHT, _CORNER, _RIM = 60, 14, 3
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


def _pawns(town: Town, x: int, feet: int) -> list[tuple[Sprite, Point]]:
    """Shoulder to shoulder, around `x`."""
    scale = 1.6 if len(town.pawns) < 3 else 1.4
    row = [sprites.pawn(role, town.rank == Rank.ACTIVE and not n, scale) for n, role in enumerate(town.pawns)]
    x -= sum(sprite.size[0] for sprite in row) // 2
    placed = []
    for sprite in row:
        width, height = sprite.size
        placed.append((sprite, (x + width // 2, feet - (height + 1) // 2)))
        x += width
    return placed


@kept_by_language(2048)
def body(town: Town, side: int) -> Body:
    """Other colors and a station share the city's bubble, on `side`: 1 for right, -1 for left."""
    own, fill = COLOR_OF[town.city], _FILLS.get(town.rank, WHITE)
    cubes, strays = town.cubes[own], [color for color in COLORS if town.cubes[color] and color != own]
    chips = [sprites.badge(color, town.cubes[color], _RADIUS[1], fill) for color in strays]
    chips += [sprites.station_mark()] * town.has_station
    has_bubble = town.rank <= Rank.NAMED or bool(chips)
    size = 15 if has_bubble and not cubes else _RADIUS[cubes]
    shape = sprites.badge(own, cubes, size, fill if has_bubble else LAND)
    inside, reach = [(shape, (0, 0))], shape.size[0] // 2 - 2
    for chip in chips:
        inside.append((chip, (side * (reach + chip.size[0] // 2), 0)))
        reach += chip.size[0] - 2
    bubble = [(_risk(), (0, 0))] if town.is_at_risk else []
    if has_bubble:
        radius = _BUBBLE_RADIUS[max(cubes, bool(chips))]
        length = reach + 14 - radius if chips else 0
        bubble.append((_bubble(2 * radius + length, 2 * radius, fill), (side * length // 2, 0)))
    core = Figure.of(*bubble, *inside).box
    row = _pawns(town, core.center[0], core.top + 10)
    pawns = Figure.of(*row).box if row else None
    covered = cells(core) | (cells(pawns) if pawns else 0)
    elbows = cells(Box.around(core.center, (core.size[0] + 50, core.size[1] + 50)))
    return Body(Figure.of(*bubble), Figure.of(*inside, *row), core, pawns, covered, elbows)


@lru_cache(512)
def _plate(name: str, chance: str, fill: Rgb, is_held: bool, broke_out: bool) -> Figure:
    """In three strips, because the middle one needs no mask and so is pasted much faster."""
    left = 12 + 40 * is_held
    right = left + text_width(name, NAME_SIZE)
    figure = text_width(chance, _CHANCE_SIZE) + 26 if chance else 0
    width = right + 52 * broke_out + figure + 12
    sketch, x = Sketch(width, _NAME_HEIGHT), -width / 2
    sketch.plate(width, _NAME_HEIGHT, _CORNER, INK)
    sketch.plate(width - 2 * _RIM, _NAME_HEIGHT - 2 * _RIM, _CORNER - _RIM, fill)
    sketch.text((x + (left + right) / 2, -2), name, NAME_SIZE, WHITE if fill == INK else INK)
    if is_held:
        card = [(x + 29 + east, south) for east, south in ((-7, -18), (13, -15), (7, 18), (-13, 15))]
        sketch.polygon(card, INK, 5)
        sketch.polygon(card, GOLD, 1.5)
    if broke_out:
        corners = [(x + right + 29 + east, south) for east, south in star(8, 24, 13)]
        sketch.polygon(corners, INK, 2.5)
        sketch.polygon(corners, ALARM, 0.5)
    if chance:
        sketch.line([(-x - figure + 18, 0), (-x - 30, 0)], 46, VIOLET)
        sketch.text((-x - figure / 2 - 6, 0), chance, _CHANCE_SIZE, WHITE)
    whole = sketch.sprite()
    strips = (
        Box(start, 0, end, _NAME_HEIGHT) for start, end in pairwise((0, _CORNER, width - _CORNER, width))
    )
    return Figure(tuple((Sprite(whole.pixels.crop(box), whole.mask.crop(box)), box) for box in strips))


@kept_by_language(2048)
def label(town: Town) -> Label:
    """For a city that shows its name, its chance of being drawn, or both."""
    fill, chance = _FILLS.get(town.rank, WHITE), percent(town.chance) if town.chance else ""
    if town.rank <= Rank.NAMED:
        figure = _plate(sprites.short_name(town.city), chance, fill, town.is_held, town.broke_out)
    else:
        tag = sprites.tag(chance, _CHANCE_SIZE, WHITE, VIOLET)
        figure = Figure(((tag, Box(0, 0, *tag.size)),))
    return Label(figure, figure.box.size, fill)


@cache
def neck(box: Box, fill: Rgb) -> tuple[Figure, Figure]:
    """Joins a bubble and its label: an outline that goes under both, and a filling that goes over them."""
    outline = Box(box.left - _RIM, box.top - _RIM, box.right + _RIM, box.bottom + _RIM)
    return _block(outline, INK), _block(box, fill)


def _block(box: Box, color: Rgb) -> Figure:
    return Figure(((Sprite(blank(box.size, color), Image.new("1", box.size, 1)), box),))
