"""The picture for a phone: what it names, how large, and that nothing in it collides."""

from functools import cache
from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from benchmarks.render import games
from engine.deal import deal
from engine.facts import Infected, Outbreak
from engine.pieces import Role
from engine.view import view
from engine.world import ALL_CITIES, CITIES, CITY_COUNT, COLOR_OF, DISTANCE, NEIGHBORS, bits, members
from render.board import WHOLE_BOARD, draw_board, sprites
from render.board.news import read_news
from render.board.palette import INK, WHITE
from render.board.phone import LAYOUTS, art, paint_phone
from render.board.phone.room import AREA, SIDE, Figure
from render.board.phone.towns import towns
from render.board.sketch import Sketch
from tests.positions import c, player, position
from tools import reading

every_layout = pytest.mark.parametrize("layout", LAYOUTS)


@cache
def played():
    return [frame for game in games() for frame in game[1::4] if not frame[0].ending]


def crowded(city):
    """Pawns, seven cards, threes, other colors, stations and outbreaks, all around one city."""
    rng = Random(city)
    around = sorted(CITIES, key=DISTANCE[city].__getitem__)[:12]
    cubes = bytearray(4 * CITY_COUNT)
    for there in around:
        cubes[COLOR_OF[there] * CITY_COUNT + there] = rng.randint(1, 3)
        cubes[rng.randrange(4) * CITY_COUNT + there] = rng.randint(1, 3)
    seen = replace(
        view(deal(rng.sample(list(Role), 4), 5, rng), None),
        pawns=(city, *rng.choices(around[: rng.choice((1, 6))], k=3)),
        active=0,
        cubes=bytes(cubes),
        stations=bits(rng.sample(around, 3)),
        hands=(bits(around[5:]), bits(around[:5]), 0, 0),
        layers=(bits(around[::2]), ALL_CITIES ^ bits(around[::2])),
    )
    facts = [Outbreak(there, COLOR_OF[there], 1, None) for there in rng.sample(around, 2)]
    return seen, facts + [Infected(there, COLOR_OF[there], 1, 1, None) for there in around[:6]]


@pytest.fixture
def stamped(monkeypatch):
    """Paints a picture, and gives each figure's sprites with their boxes."""
    figures, stamp = [], Figure.stamp

    def noting(figure, picture, at):
        figures.append([(sprite, box.moved(at)) for sprite, box in figure.parts])
        stamp(figure, picture, at)

    def paint(*what):
        figures.clear()
        paint_phone(*what)
        return figures

    monkeypatch.setattr(Figure, "stamp", noting)
    return paint


def overlap(one, other):
    return (
        one.left < other.right
        and other.left < one.right
        and one.top < other.bottom
        and other.top < one.bottom
    )


def assert_apart(figures):
    boxes = [(number, box) for number, figure in enumerate(figures) for _, box in figure]
    assert all(AREA.holds(box) for _, box in boxes)
    assert not any(a != b and overlap(one, other) for (a, one), (b, other) in combinations(boxes, 2))


def named(figures, seen, facts):
    drawn = {sprite for figure in figures for sprite, _ in figure}
    return {town.city for town in towns(seen, read_news(facts), None) if art.name(town).parts[0][0] in drawn}


def that_matter(seen, facts):
    threes = (index % CITY_COUNT for index, cubes in enumerate(seen.cubes) if cubes == 3)
    held = members(seen.hands[seen.active] & ALL_CITIES)
    return {*seen.pawns, *NEIGHBORS[seen.pawns[seen.active]], *threes, *held, *read_news(facts).outbreaks}


@every_layout
def test_in_real_games_every_name_that_matters_is_there_and_nothing_collides(stamped, layout):
    for seen, facts in played():
        figures = stamped(seen, facts, None, layout)
        assert_apart(figures)
        assert named(figures, seen, facts) >= that_matter(seen, facts)


@every_layout
def test_nothing_collides_in_a_crowd_or_with_a_chance_on_every_city(stamped, layout):
    for city in CITIES:
        seen, facts = crowded(city)
        figures = stamped(seen, facts, None if city % 4 else dict.fromkeys(CITIES, 0.3), layout)
        assert_apart(figures)
        assert named(figures, seen, facts) >= {*seen.pawns, *NEIGHBORS[city]}


def test_longer_names_find_their_own_places(stamped, monkeypatch):
    short = sprites.short_name
    monkeypatch.setattr(sprites, "short_name", lambda city: f"Ville {short(city)}")
    monkeypatch.setattr(art, "_name", cache(art._name.__wrapped__))
    for seen, facts in played()[::5]:
        figures = stamped(seen, facts)
        assert_apart(figures)
        assert named(figures, seen, facts) >= that_matter(seen, facts)


def test_pawns_stand_on_their_city_and_leave_every_number_clear():
    for seen, facts in map(crowded, CITIES):
        for town in towns(seen, read_news(facts), None):
            if town.pawns:
                parts = art.body(town, 1).parts[len(art.shape(town)) - 1 :]
                below, pawns = parts[: -len(town.pawns)], [box for _, box in parts[-len(town.pawns) :]]
                assert not any(overlap(*pair) for pair in combinations(pawns, 2))
                assert pawns[0].left < 0 < pawns[-1].right
                assert abs(pawns[0].bottom - below[0][1].top) <= 12
                assert all(pawn.bottom <= box.top + 10 for pawn in pawns for _, box in below)


def test_capitals_are_ten_pixels_high_on_a_phone():
    sketch = Sketch(100, 100, WHITE)
    sketch.text((0, 0), "H", art.NAME_SIZE, INK)
    _, top, _, bottom = sketch.sprite().pixels.convert("L").point(lambda gray: 255 * (gray < 128)).getbbox()
    assert (bottom - top) * reading.PHONE_WIDTH / SIDE >= 10


def test_it_is_the_default_and_square_and_small():
    pngs = [draw_board(*frame) for frame in (*played()[::3], *map(crowded, CITIES[::6]))]
    pngs.append(draw_board(*played()[3], heat=dict.fromkeys(CITIES, 0.3)))
    assert {Image.open(BytesIO(png)).size for png in pngs} == {(SIDE, SIDE)}
    assert max(map(len, pngs)) <= 250_000
    assert Image.open(BytesIO(draw_board(*played()[0], zoom=WHOLE_BOARD))).width > SIDE


def with_hands(first, second, **options):
    return position(player("Medic", hand=[first]), player("Scientist", hand=[second]), **options)


@every_layout
def test_hidden_cards_change_only_their_holders_picture(layout):
    def picture(state, seat):
        return paint_phone(view(state, seat), layout=layout).as_png()

    one, other = (with_hands(name, "Lima", open_hands=False) for name in ("Cairo", "Tokyo"))
    assert picture(one, None) == picture(other, None)
    assert picture(one, 1) == picture(other, 1)
    assert picture(one, 0) != picture(other, 0)


@pytest.mark.parametrize(("seat", "own", "other"), [(None, "Cairo", "Lima"), (1, "Lima", "Cairo")])
def test_the_viewers_cards_are_named_and_other_known_cards_are_marked(seat, own, other):
    found = towns(view(with_hands("Cairo", "Lima", open_hands=True), seat), read_news(()), None)
    assert [town.city for town in found if town.is_held] == [c(own)]
    assert [town.city for town in found if art.notes(town)] == [c(other)]


def test_each_state_of_a_city_shows_on_a_phone_without_color():
    start = view(position(), None)
    views = [
        start,
        *(view(position(cubes={"Cairo": cubes}), None) for cubes in (1, 2, 3)),
        replace(start, hands=(1 << c("Cairo"), 0)),
        replace(start, hands=(0, 1 << c("Cairo"))),
        replace(start, stations=start.stations | 1 << c("Cairo")),
        replace(start, pawns=(start.pawns[0], c("Cairo"))),
    ]
    small = [paint_phone(seen).picture.crop(AREA).convert("L").reduce(4) for seen in views]
    for one, other in combinations(small, 2):
        assert sum(ImageChops.difference(one, other).histogram()[40:]) > 30


def test_a_reading_is_scored_exactly_but_not_for_spelling():
    key = {"01": [["near", "?", "São Paulo, Ho Chi Minh City"]] * 3 + [["held", "?", "none"]]}
    answers = {"01": ["ho chi minh,Sao Paulo", "São Paulo", "São Paulo, Ho Chi Minh, Lima"]}
    assert reading.score(answers, key)[-3:] == ["near: 1 of 3", "held: 0 of 1", "total: 1 of 4, 25.0%"]
