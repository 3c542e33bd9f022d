"""The picture for a phone: what it names, how large, and that nothing in it collides."""

from functools import cache
from io import BytesIO
from itertools import combinations
from math import dist
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from benchmarks.render import games
from engine.advisor.odds import odds
from engine.advisor.threats import threats
from engine.deal import deal
from engine.facts import Outbreak
from engine.pieces import Role
from engine.view import view
from engine.world import ALL_CITIES, BLACK, CITIES, CITY_COUNT, COLOR_OF, DISTANCE, NEIGHBORS, bits, members
from render.board import WHOLE_BOARD, draw_board, sprites
from render.board.layout import Box
from render.board.news import read_news
from render.board.palette import INK, WHITE
from render.board.phone import art, paint_phone
from render.board.phone.chart import HOMES
from render.board.phone.room import AREA, SIDE
from render.board.phone.scatter import scatter
from render.board.phone.towns import Rank, towns
from render.board.sketch import Sketch
from tests.positions import c, player, position
from tools import reading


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
    return seen, [Outbreak(there, COLOR_OF[there], 1, None) for there in rng.sample(around, 2)]


def overlap(one, other):
    return (
        one.left < other.right
        and other.left < one.right
        and one.top < other.bottom
        and other.top < one.bottom
    )


def labeled(seen, facts, heat=None):
    """The cities whose label is drawn, having checked that it touches them and that no two collide."""
    found = towns(seen, facts, heat)
    places, stamps = scatter(found, seen.pawns[seen.active])
    boxes = [
        (city, box.moved(at)) for city in stamps for figure, at in stamps[city] for _, box in figure.parts
    ]
    boxes += [(city, Box.around(HOMES[city], art.dot(city).size)) for city in CITIES if city not in stamps]
    assert all(AREA.holds(box) for _, box in boxes)
    assert not any(a != b and overlap(one, other) for (a, one), (b, other) in combinations(boxes, 2))
    cities = set()
    for town in found:
        if town.rank <= Rank.NAMED or town.chance:
            label = art.label(town).figure
            plates = [label.box.moved(at) for figure, at in stamps[town.city] if figure == label]
            body = next(
                b for b in (art.body(town, 1), art.body(town, -1)) if b.pieces == stamps[town.city][-1][0]
            )
            for plate in plates:
                assert overlap(plate, body.core.moved(places[town.city]))
                assert not (body.pawns and overlap(plate, body.pawns.moved(places[town.city])))
                cities.add(town.city)
    return cities


def that_matter(seen, facts):
    threes = (index % CITY_COUNT for index, cubes in enumerate(seen.cubes) if cubes == 3)
    held = members(seen.hands[seen.active] & ALL_CITIES)
    return {*seen.pawns, *NEIGHBORS[seen.pawns[seen.active]], *threes, *held, *read_news(facts).outbreaks}


def test_in_real_games_the_names_that_matter_are_there_and_no_others():
    for seen, facts in played():
        assert labeled(seen, facts) == that_matter(seen, facts)


def test_in_real_games_cities_stay_near_their_homes():
    moves = []
    for seen, facts in played():
        places, _ = scatter(towns(seen, facts, None), seen.pawns[seen.active])
        moves += [dist(places[city], HOMES[city]) for city in CITIES]
    assert sum(move > 60 for move in moves) < len(moves) / 100


def test_every_chance_is_shown():
    for seen, facts in played()[::4]:
        heat = {city: float(chance) for city, chance in odds(seen).cities.items() if chance}
        assert labeled(seen, facts, heat) == that_matter(seen, facts) | set(heat)


def test_nothing_collides_in_a_crowd_or_with_a_chance_on_every_city():
    for city in CITIES:
        seen, facts = crowded(city)
        heat = None if city % 4 else dict.fromkeys(CITIES, 0.08)
        assert labeled(seen, facts, heat) >= that_matter(seen, facts)


def test_high_chances_everywhere_push_out_no_name_that_matters():
    for city in CITIES[::8]:
        seen, facts = crowded(city)
        assert labeled(seen, facts, dict.fromkeys(CITIES, 0.3)) >= that_matter(seen, facts)


def test_with_every_cube_in_a_three_nothing_collides():
    seen, facts = crowded(c("Baghdad"))
    cubes = bytearray(4 * CITY_COUNT)
    for city in CITIES:
        cubes[COLOR_OF[city] * CITY_COUNT + city] = 3 * bool(city % 3)
    assert labeled(replace(seen, cubes=bytes(cubes)), facts) >= {*seen.pawns, *NEIGHBORS[c("Baghdad")]}


def test_longer_names_find_their_own_places(monkeypatch):
    short = sprites.short_name
    monkeypatch.setattr(sprites, "short_name", lambda city: f"Ville {short(city)}")
    for seen, facts in played()[::5]:
        assert labeled(seen, facts) == that_matter(seen, facts)


def test_pawns_stand_on_their_city_and_leave_every_number_clear():
    for seen, facts in map(crowded, CITIES):
        for town in towns(seen, facts, None):
            if town.pawns:
                body = art.body(town, 1)
                boxes = [box for _, box in body.pieces.parts]
                shapes, pawns = boxes[: -len(town.pawns)], boxes[-len(town.pawns) :]
                assert not any(overlap(*pair) for pair in combinations(pawns, 2))
                assert pawns[0].left < body.core.center[0] < pawns[-1].right
                assert all(overlap(pawn, body.core) for pawn in pawns[1:-1] or pawns)
                assert all(pawn.bottom <= shape.top + 10 for pawn in pawns for shape in shapes)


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


def test_hidden_cards_change_only_their_holders_picture():
    def picture(state, seat):
        return paint_phone(view(state, seat)).as_png()

    one, other = (with_hands(name, "Lima", open_hands=False) for name in ("Cairo", "Tokyo"))
    assert picture(one, None) == picture(other, None)
    assert picture(one, 1) == picture(other, 1)
    assert picture(one, 0) != picture(other, 0)


@pytest.mark.parametrize(("seat", "own"), [(None, "Cairo"), (1, "Lima")])
def test_the_viewers_cards_are_marked_or_for_an_onlooker_the_active_players(seat, own):
    found = towns(view(with_hands("Cairo", "Lima", open_hands=True), seat), (), None)
    assert [town.city for town in found if town.is_held] == [c(own)]


def test_each_state_of_a_city_shows_on_a_phone_without_color():
    start = view(position(), None)
    views = [
        start,
        *(view(position(cubes={"Cairo": cubes}), None) for cubes in (1, 2, 3)),
        replace(start, hands=(1 << c("Cairo"), 0)),
        replace(start, stations=start.stations | 1 << c("Cairo")),
        replace(start, pawns=(start.pawns[0], c("Cairo"))),
    ]
    canvases = [*map(paint_phone, views), paint_phone(views[3], [Outbreak(c("Cairo"), BLACK, 1, None)])]
    small = [canvas.picture.crop(AREA).convert("L").reduce(4) for canvas in canvases]
    for one, other in combinations(small, 2):
        assert sum(ImageChops.difference(one, other).histogram()[40:]) > 30


def test_a_reading_is_scored_exactly_but_not_for_spelling():
    key = {"01": [["near", "?", "São Paulo, Ho Chi Minh City"]] * 3 + [["held", "?", "none"]]}
    answers = {"01": ["ho chi minh,Sao Paulo", "São Paulo", "São Paulo, Ho Chi Minh, Lima"]}
    assert reading.score(answers, key)[-3:] == ["near: 1 of 3", "held: 0 of 1", "total: 1 of 4, 25.0%"]


def test_two_thirds_of_a_readings_positions_have_a_city_at_risk():
    frames = [reading.position(game, number) for number, game in enumerate(games())]
    assert sum(bool(threats(seen).outbreaks) for seen, _ in frames) >= 2 * len(frames) / 3
