"""Nothing hides anything: checked on the boxes of the very sprites that are pasted."""

from collections import Counter
from itertools import combinations
from math import dist

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from engine.facts import EpidemicStruck, Infected, Moved, Outbreak
from engine.pieces import Role
from engine.view import view
from engine.world import ALL_CITIES, CITIES, CITY_COUNT, CITY_NAMES, COLOR_OF, COLORS, NEIGHBORS, ROUTES, bits
from render.board import REGIONS, WHOLE_BOARD
from render.board.layout import CENTER, KEY_AREA, MAP_AREA, NOTICE_AREA, PACIFIC, legs
from render.board.news import News, read_news
from render.board.picture import paint_board, paint_zoom
from render.board.pieces import arrange
from render.board.sprites import LABEL_SIZE
from render.board.zoom import frame
from tests.positions import c, position

EMPTY = view(position(), None)
every_city = pytest.mark.parametrize("city", CITIES, ids=CITY_NAMES)


def crowded(city, others=()):
    """Four pawns in a city. It and the others have a station and three cubes of every color."""
    full = {city, *others}
    cubes = bytes(3 if place in full else 0 for _ in COLORS for place in CITIES)
    return replace(EMPTY, roles=tuple(Role)[1:5], pawns=(city,) * 4, cubes=cubes, stations=bits(full))


def overlap(one, other):
    across = one.left < other.right and other.left < one.right
    return across and one.top < other.bottom and other.top < one.bottom


def assert_nothing_is_hidden(pieces):
    for piece in pieces:
        assert piece.box.size == piece.sprite.size
        assert MAP_AREA.holds(piece.box)
        assert not overlap(piece.box, KEY_AREA) and not overlap(piece.box, NOTICE_AREA)
    clashes = [
        (CITY_NAMES[one.city], one.kind, CITY_NAMES[other.city], other.kind)
        for one, other in combinations(pieces, 2)
        if overlap(one.box, other.box)
    ]
    assert clashes == []


def kinds(pieces, city):
    return Counter(piece.kind for piece in pieces if piece.city == city and piece.kind != "signpost")


def farthest(pieces, *of_kinds):
    return max(dist(piece.box.center, CENTER[piece.city]) for piece in pieces if piece.kind in of_kinds)


def test_names_and_badges_clear_each_other_at_every_size():
    boards = [
        arrange(replace(EMPTY, cubes=own_cubes, stations=stations), news, None)
        for cubes in range(4)
        for own_cubes in [bytes(cubes * (COLOR_OF[city] == color) for color in COLORS for city in CITIES)]
        for stations, news in ((0, News()), (ALL_CITIES, News()), (0, News(outbreaks=list(CITIES))))
    ]
    fixed = {
        (piece.city, piece.kind, piece.box) for board in boards for piece in board if piece.kind != "pawn"
    }
    clashes = {
        (CITY_NAMES[city], kind, CITY_NAMES[other], other_kind)
        for (city, kind, box), (other, other_kind, other_box) in combinations(fixed, 2)
        if (city != other or "signpost" in (kind, other_kind)) and overlap(box, other_box)
    }
    assert clashes == set()
    for board in boards:
        assert_nothing_is_hidden(board)


def test_no_route_seems_to_stop_at_a_city_that_it_only_passes():
    for one, other in ROUTES:
        for (x, y), (end_x, end_y) in legs(one, other):
            way = [(x + (end_x - x) * step / 40, y + (end_y - y) * step / 40) for step in range(41)]
            for city in set(CITIES) - {one, other}:
                assert min(dist(spot, CENTER[city]) for spot in way) > 45, (one, other, CITY_NAMES[city])


@every_city
def test_a_city_holds_four_pawns_four_colors_and_a_station(city):
    pieces = arrange(crowded(city), News(new_cubes=Counter({city: 3})), None)
    assert_nothing_is_hidden(pieces)
    assert kinds(pieces, city) == {"badge": 1, "label": 1, "stray": 3, "pawn": 4, "tag": 1}
    assert farthest(pieces, "stray") < 85
    assert farthest(pieces, "pawn", "tag") < 140


@every_city
@pytest.mark.parametrize("heat", [None, dict.fromkeys(CITIES, 1.0)], ids=["news", "heat"])
def test_its_neighbors_can_be_as_full(city, heat):
    news = News(new_cubes=Counter(dict.fromkeys((city, *NEIGHBORS[city]), 3)))
    pieces = arrange(crowded(city, NEIGHBORS[city]), news, heat)
    assert_nothing_is_hidden(pieces)
    assert kinds(pieces, city) == {"badge": 1, "label": 1, "stray": 3, "pawn": 4, "tag": 1}
    for neighbor in NEIGHBORS[city]:
        assert kinds(pieces, neighbor) == {"badge": 1, "label": 1, "stray": 3, "tag": 1}
    assert farthest(pieces, "stray") < 125


def test_there_is_room_for_more_cubes_than_the_box_holds():
    pieces = arrange(crowded(c("Baghdad"), CITIES), News(), dict.fromkeys(CITIES, 1.0))
    assert_nothing_is_hidden(pieces)
    assert sum(piece.kind == "stray" for piece in pieces) == 3 * CITY_COUNT


def test_every_chance_stands_by_its_own_city():
    pieces = arrange(EMPTY, News(), dict.fromkeys(CITIES, 0.5))
    tags = [piece for piece in pieces if piece.kind == "tag"]
    assert [min(CITIES, key=lambda city: dist(CENTER[city], tag.box.center)) for tag in tags] == list(CITIES)


def test_marks_and_trails_pass_under_every_piece():
    city = c("Istanbul")
    facts = [EpidemicStruck(1, city), Outbreak(city, 2, 1, None)]
    facts += [Infected(other, 2, 1, 3, city) for other in NEIGHBORS[city]]
    facts += [Moved(0, 0, origin, city, "charter", origin) for origin in CITIES if origin != city]
    seen = replace(crowded(city, NEIGHBORS[city]), quiet_night=True)
    picture = paint_board(seen, facts).picture
    for piece in arrange(seen, read_news(facts), None):
        shown = picture.crop(piece.box)
        whole = Image.composite(piece.sprite.pixels, shown, piece.sprite.mask)
        assert ImageChops.difference(shown, whole).getbbox() is None


def assert_zoom_shows(zoom, cities, seen):
    pieces = arrange(seen, News(), dict.fromkeys(CITIES, 1.0))
    _, window, shown = frame(zoom, pieces)
    assert MAP_AREA.holds(window)
    assert all(window.holds(piece.box) for piece in shown)
    assert all(piece in shown for piece in pieces if piece.city in cities)
    assert all(kinds(shown, city) in (kinds(pieces, city), {}) for city in CITIES)
    assert LABEL_SIZE * 400 / window.size[0] >= 12, "too small to read on a phone"


@every_city
def test_a_zoom_shows_a_city_and_its_neighbors_whole(city):
    near = [other for other in NEIGHBORS[city] if (city, other) not in PACIFIC]
    assert_zoom_shows(city, [city, *near], crowded(city, near))


@pytest.mark.parametrize("region", [region for region in REGIONS if region != WHOLE_BOARD])
def test_a_zoom_shows_its_region_whole(region):
    cities = REGIONS[region]
    assert_zoom_shows(region, cities, crowded(cities[0], cities))
    assert paint_zoom(EMPTY, (), None, region).picture.width < 900


def test_every_city_is_in_a_region():
    assert {city for name in REGIONS if name != WHOLE_BOARD for city in REGIONS[name]} == set(CITIES)
