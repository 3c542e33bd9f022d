"""The board's colors. Every picture shares one palette, so pieces are pasted without any blending."""

from functools import cache
from typing import TypeAlias

from PIL import Image

from engine.pieces import Role

Rgb: TypeAlias = tuple[int, ...]


def _rgb(code: str) -> Rgb:
    # Pillow matches colors in steps of four, so only such colors come back exactly.
    return tuple(channel & ~3 for channel in bytes.fromhex(code))


def mix(one: Rgb, other: Rgb, share: float) -> Rgb:
    return tuple(round(a + (b - a) * share) & ~3 for a, b in zip(one, other, strict=True))


INK = _rgb("202c3c")
SLATE = _rgb("485870")
MIST = _rgb("b4c4d4")
WHITE = _rgb("fcfcfc")
LAND = _rgb("fcf4e0")
COAST = _rgb("98c8c8")
SHALLOWS = _rgb("c8ece8")
SHELF = _rgb("b8e4e4")
DEEP = _rgb("a8dce0")
GROUNDS = DEEP, SHELF, SHALLOWS, COAST, LAND
"""What the levels of `land.png` stand for."""

SUNRISE = tuple(map(_rgb, ("fcd078", "fcd88c", "fce0a0", "e4b868", "fcf4e0")))
SUNBEAM = tuple(map(_rgb, ("fce098", "fce4a8", "fcecb8", "e4b868", "fcf4e0")))
DUSK = tuple(map(_rgb, ("ac8c98", "b898a0", "c4a8ac", "987884", "f4e4d8")))
"""The same levels, once the game is won or lost."""

DISEASE = tuple(map(_rgb, ("1468dc", "fcc818", "101010", "dc2430")))
NUMERAL = (WHITE, INK, WHITE, WHITE)
ROUTE = tuple(map(_rgb, ("6498dc", "d4a434", "74747c", "e07c78")))
BORDER_ROUTE = _rgb("8498a0")

SAFE = _rgb("087858")
MINT = _rgb("84e4b4")
ALARM = _rgb("fc7c20")
VIOLET = _rgb("7828c0")
WINE = _rgb("701428")
GOLD = DISEASE[1]

ROLE = {
    Role.CONTINGENCY_PLANNER: _rgb("68d0fc"),
    Role.DISPATCHER: _rgb("fc88cc"),
    Role.MEDIC: _rgb("fc9430"),
    Role.OPERATIONS_EXPERT: _rgb("a0e058"),
    Role.QUARANTINE_SPECIALIST: SAFE,
    Role.RESEARCHER: _rgb("8c5428"),
    Role.SCIENTIST: WHITE,
}

Wash: TypeAlias = tuple[Rgb, float]
"""A see-through color, and how strong it is."""

STAINS: tuple[Wash, ...] = ((DISEASE[0], 0.26), (GOLD, 0.42), (DISEASE[2], 0.22), (DISEASE[3], 0.26))
HEATS: tuple[Wash, ...] = ((VIOLET, 0.16), (VIOLET, 0.32), (VIOLET, 0.5))


def _under(wash: Wash, color: Rgb) -> Rgb:
    # The sea is bleached first, or it would turn yellow into green and red into gray.
    return mix(mix(color, LAND, 0.7) if color in GROUNDS else color, *wash)


def _colors() -> list[Rgb]:
    """The flat colors, the ground under each wash, and the shades that smooth the commonest edges.

    More shades would make every PNG larger and slower, for no gain that shows on a screen.
    """
    edges = [(INK, WHITE, 5), (INK, LAND, 4), (INK, MIST, 3), (INK, SLATE, 1), (SAFE, MINT, 2)]
    edges += [(color, WHITE, 3) for color in (*DISEASE, SAFE, VIOLET, WINE, ALARM)]
    edges += [(color, INK, 2) for color in (*DISEASE, *ROLE.values(), ALARM)]
    edges += [(color, ground, 2) for color in (*ROUTE, BORDER_ROUTE) for ground in (LAND, SHELF)]
    colors = [mix(one, other, step / steps) for one, other, steps in edges for step in range(steps + 1)]
    colors += GROUNDS + SUNRISE + SUNBEAM + DUSK
    for wash in (*STAINS, *HEATS):
        colors += [_under(wash, ground) for ground in GROUNDS]
    for wash, route in zip(STAINS, ROUTE, strict=True):
        colors += [mix(route, *wash), mix(mix(route, LAND, 0.5), *wash)]
    return list(dict.fromkeys(colors))


COLORS = _colors()
PALETTE = bytes(channel for color in COLORS for channel in color)


def blank(size: tuple[int, int], color: Rgb) -> Image.Image:
    picture = Image.new("P", size, COLORS.index(color))
    picture.putpalette(PALETTE)
    return picture


def indexed(picture: Image.Image) -> Image.Image:
    """An RGB picture in the nearest colors of the palette."""
    return picture.quantize(palette=blank((1, 1), INK), dither=Image.Dither.NONE)


@cache
def washed(wash: Wash) -> bytes:
    """For each palette entry, the entry that it becomes under a wash."""
    strip = Image.frombytes("RGB", (len(COLORS), 1), b"".join(bytes(_under(wash, color)) for color in COLORS))
    return indexed(strip).tobytes().ljust(256, b"\0")
