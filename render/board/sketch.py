"""Smooth little drawings, turned once into sprites in the board's palette."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from math import ceil, cos, sin, tau
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

from render.board.layout import ASSETS, Point
from render.board.palette import LAND, Rgb, indexed

FINE = 3
"""Drawings are made this many times too large, and shrunk to smooth their edges."""

Spot: TypeAlias = tuple[float, float]
_COVERED = [255 * (alpha > 40) for alpha in range(256)]


class Sprite:
    def __init__(self, pixels: Image.Image, mask: Image.Image | None = None) -> None:
        """Without a mask, all of it shows."""
        self.pixels, self.mask, self.size = pixels, mask, pixels.size
        # Pasting is most of the drawing time. So wide empty margins are cut off, a mask that hides nothing is
        # dropped, and the rest goes straight to Pillow's core, past the checks in `Image.paste`.
        self._inked = left, top, right, bottom = (mask and mask.getbbox()) or (0, 0, *self.size)
        self._box = 0, 0, *self.size
        if mask and (right - left) * (bottom - top) < 0.75 * pixels.width * pixels.height:
            self._box, pixels, mask = self._inked, pixels.crop(self._inked), mask.crop(self._inked)
        self._pixels, self._mask = pixels.im, mask.im if mask and not mask.getextrema()[0] else None

    def stamp(self, picture: Image.Image, center: Point) -> None:
        width, height = self.size
        self.paste(picture, center[0] - width // 2, center[1] - height // 2)

    def paste(self, picture: Image.Image, x: int, y: int) -> None:
        """Stamp it by its upper left corner."""
        left, top, right, bottom = self._box
        box = x + left, y + top, x + right, y + bottom
        if self._mask is None:
            picture.im.paste(self._pixels, box)
        else:
            picture.im.paste(self._pixels, box, self._mask)

    def solid(self) -> "Sprite":
        """With its ground, for a place that has the same one, and cut low so as to cover no other line."""
        (width, height), (_, top, _, bottom) = self.size, self._inked
        margin = min(top, height - bottom)
        return Sprite(self.pixels.crop((0, margin, width, height - margin)))


@lru_cache(8)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the only one that every Pillow has, so text is as wide on every machine.
    data = BytesIO((ASSETS / "BarlowSemiCondensed-Bold.ttf").read_bytes())
    return ImageFont.truetype(data, size * FINE, layout_engine=ImageFont.Layout.BASIC)


def _lettered(words: str) -> str:
    return words.replace("\N{NARROW NO-BREAK SPACE}", " ")  # The font lacks it, and French is full of it.


def text_width(words: str, size: int) -> int:
    return ceil(_font(size).getlength(_lettered(words)) / FINE)


def has_letter(letter: str) -> bool:
    """The font draws one and the same sign for all that it lacks."""
    return bytes(_font(16).getmask(_lettered(letter))) != bytes(_font(16).getmask("\uffff"))


def star(points: int, outer: float, inner: float) -> list[Spot]:
    """The corners of a star that points up. With equal radii, it is a regular polygon."""
    corners = ((step * tau / points / 2, inner if step % 2 else outer) for step in range(2 * points))
    return [(radius * sin(angle), -radius * cos(angle)) for angle, radius in corners]


class Sketch:
    """A drawing whose coordinates count from its middle. Edges fade into `ground`."""

    def __init__(self, width: float, height: float, ground: Rgb = LAND) -> None:
        size = ceil(width) * FINE, ceil(height) * FINE
        self._picture = Image.new("RGBA", size, (*ground, 0))
        self._pen = ImageDraw.Draw(self._picture)
        self._ground = ground

    def _fine(self, x: float, y: float) -> Spot:
        return self._picture.width / 2 + x * FINE - 0.5, self._picture.height / 2 + y * FINE - 0.5

    def disc(self, at: Spot, radius: float, color: Rgb) -> None:
        self._pen.circle(self._fine(*at), radius * FINE, color)

    def ring(self, radius: float, width: float, color: Rgb) -> None:
        self._pen.circle(self._fine(0, 0), radius * FINE, outline=color, width=round(width * FINE))

    def arc(self, radius: float, width: float, start: float, end: float, color: Rgb) -> None:
        """Part of a ring, in degrees clockwise from east."""
        corners = self._fine(-radius, -radius), self._fine(radius, radius)
        self._pen.arc(corners, start, end, color, round(width * FINE))

    def line(self, spots: Sequence[Spot], width: float, color: Rgb) -> None:
        self._pen.line([self._fine(*spot) for spot in spots], color, round(width * FINE))
        for spot in spots:
            self.disc(spot, width / 2 - 0.2, color)

    def polygon(self, corners: Sequence[Spot], color: Rgb, grow: float = 0) -> None:
        """Growing a polygon also rounds its corners."""
        self._pen.polygon([self._fine(*corner) for corner in corners], color)
        if grow:
            self.line([*corners, corners[0]], 2 * grow, color)

    def plate(self, width: float, height: float, radius: float, color: Rgb) -> None:
        corners = self._fine(-width / 2, -height / 2), self._fine(width / 2, height / 2)
        self._pen.rounded_rectangle(corners, radius * FINE, color)

    def text(self, at: Spot, words: str, size: int, color: Rgb, halo: float = 0) -> None:
        """Text whose capitals are centered on `at`."""
        baseline = self._fine(at[0], at[1] + size * 0.355)
        self._pen.text(
            baseline,
            _lettered(words),
            color,
            _font(size),
            "ms",
            stroke_width=halo * FINE,
            stroke_fill=self._ground,
        )

    def sprite(self) -> Sprite:
        small = self._picture.reduce(FINE)
        flat = Image.new("RGB", small.size, self._ground)
        flat.paste(small, mask=small)
        return Sprite(indexed(flat), small.getchannel("A").point(_COVERED, "1"))
