"""Where things stand on the board, in pixels: the cities, the routes and the windows of the zooms."""

from importlib.resources import files
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from engine.language import lazy
from engine.world import CITIES, CITY_NAMES, City

ASSETS = files("render.board") / "assets"
WIDTH, HEIGHT = 1920, 1308

Point: TypeAlias = tuple[int, int]


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, center: Point, size: tuple[int, int]) -> "Box":
        left, top = center[0] - size[0] // 2, center[1] - size[1] // 2
        return cls(left, top, left + size[0], top + size[1])

    @property
    def center(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def moved(self, by: Point) -> "Box":
        return Box(self.left + by[0], self.top + by[1], self.right + by[0], self.bottom + by[1])

    def holds(self, other: "Box") -> bool:
        left, top, right, bottom = other
        return self.left <= left and right <= self.right and self.top <= top and bottom <= self.bottom


MAP_AREA = Box(0, 112, WIDTH, 1136)
"""Between the header and the banner."""
BANNER_AREA = Box(0, MAP_AREA.bottom, WIDTH, 1224)
"""Between the map and the footer."""
KEY_AREA = Box(14, 814, 224, 1122)
"""Empty sea, where the marks in use are explained."""
NOTICE_AREA = Box(1310, 132, 1620, 188)
"""Empty land, where a waiting One Quiet Night is shown."""


class _Place(msgspec.Struct):
    x: int
    y: int
    label: Literal["above", "below", "left", "right"]


_PLACES = msgspec.json.decode((ASSETS / "layout.json").read_bytes(), type=dict[str, _Place])
CENTER: tuple[Point, ...] = tuple((_PLACES[name].x, _PLACES[name].y) for name in CITY_NAMES)
LABEL_SIDE = tuple(_PLACES[name].label for name in CITY_NAMES)

PACIFIC: dict[tuple[City, City], Point] = {
    (CITY_NAMES.index(origin), CITY_NAMES.index(to)): edge
    for origin, to, edge in (
        ("San Francisco", "Tokyo", (0, 240)),
        ("San Francisco", "Manila", (0, 445)),
        ("Los Angeles", "Sydney", (0, 660)),
        ("Tokyo", "San Francisco", (WIDTH, 175)),
        ("Manila", "San Francisco", (WIDTH, 735)),
        ("Sydney", "Los Angeles", (WIDTH, 975)),
    )
}
"""Where each Pacific route leaves the board."""


def legs(origin: City, to: City) -> list[tuple[Point, Point]]:
    """The straight stretches of a route: two if it crosses the Pacific."""
    if (origin, to) in PACIFIC:
        return [(CENTER[origin], PACIFIC[origin, to]), (PACIFIC[to, origin], CENTER[to])]
    return [(CENTER[origin], CENTER[to])]


WHOLE_BOARD = "Whole board"
REGIONS: dict[str, tuple[City, ...]] = {
    region: tuple(CITY_NAMES.index(name) for name in names.split(", "))
    for region, names in {
        "North America": "San Francisco, Chicago, Montréal, New York, Washington, Atlanta, Los Angeles, "
        "Mexico City, Miami",
        "South America": "Bogotá, Lima, Santiago, Buenos Aires, São Paulo",
        "Europe": "London, Essen, St. Petersburg, Paris, Milan, Madrid, Istanbul, Moscow",
        "Africa": "Algiers, Cairo, Lagos, Khartoum, Kinshasa, Johannesburg",
        "Middle East": "Istanbul, Cairo, Baghdad, Tehran, Riyadh, Karachi",
        "South Asia": "Karachi, Delhi, Mumbai, Chennai, Kolkata",
        "East Asia": "Beijing, Seoul, Tokyo, Shanghai, Osaka, Taipei, Hong Kong",
        "Southeast Asia and Australia": "Hong Kong, Bangkok, Manila, Ho Chi Minh City, Jakarta, Sydney",
    }.items()
} | {WHOLE_BOARD: tuple(CITIES)}
"""What a zoom can show. Posted menus know each by its place, so new ones go last."""
_REGION_NAMES = {
    "North America": lazy("North America"),
    "South America": lazy("South America"),
    "Europe": lazy("Europe"),
    "Africa": lazy("Africa"),
    "Middle East": lazy("Middle East"),
    "South Asia": lazy("South Asia"),
    "East Asia": lazy("East Asia"),
    "Southeast Asia and Australia": lazy("Southeast Asia and Australia"),
    WHOLE_BOARD: lazy("Whole board"),
}


def region_name(region: str) -> str:
    return _REGION_NAMES[region]()
