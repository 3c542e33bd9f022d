"""What the pictures show, and what they keep to themselves."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat

from benchmarks.render import games
from engine import moves
from engine.deal import deal
from engine.facts import Ended, EpidemicStruck, Infected, Moved, Outbreak
from engine.pieces import Role
from engine.rules import apply
from engine.view import view
from engine.world import ALL_CITIES, BLACK, BLUE, CITIES, CITY_NAMES, COLORS, RED, bits
from render.board import (
    REGIONS,
    WHOLE_BOARD,
    draw_board,
    draw_replay,
    painted_board,
    palette,
    sprites,
    warm_up,
)
from render.board.banner import BANNER_SIZE
from render.board.layout import (
    BANNER_AREA,
    CENTER,
    HEIGHT,
    KEY_AREA,
    MAP_AREA,
    NOTICE_AREA,
    PACIFIC,
    WIDTH,
    Box,
)
from render.board.news import News
from render.board.pieces import arrange
from tests.positions import c, player, position

START = view(position(cubes={"Paris": 2, "Cairo": 3}), None)
HEADER = Box(0, 0, WIDTH, MAP_AREA.top)
FOOTER = Box(0, BANNER_AREA.bottom, WIDTH, HEIGHT)


def board(seen, facts=(), heat=None):
    return painted_board(seen, facts, WHOLE_BOARD, heat).picture


def near(name, side=260):
    return Box.around(CENTER[c(name)], (side, side))


def differ(one, other, box):
    """Whether two pictures differ plainly within a box, even without color."""
    gap = ImageChops.difference(one.crop(box).convert("L"), other.crop(box).convert("L"))
    return sum(gap.histogram()[40:]) > 40


def test_the_board_is_a_small_png():
    warm_up()
    png = draw_board(START, zoom=WHOLE_BOARD)
    assert Image.open(BytesIO(png), formats=["PNG"]).size == (WIDTH, HEIGHT)
    assert len(png) <= 250_000


@pytest.mark.parametrize("zoom", [None, c("Paris"), c("Sydney"), *REGIONS])
def test_the_file_holds_exactly_what_was_painted(zoom):
    png = draw_board(START, zoom=zoom)
    Image.open(BytesIO(png), formats=["PNG"]).verify()  # Of the chunks' checksums.
    painted = painted_board(START, (), zoom, None).picture
    opened = Image.open(BytesIO(png))
    assert (opened.size, opened.convert("RGB").tobytes()) == (painted.size, painted.convert("RGB").tobytes())


def test_no_seat_sees_a_hand_on_the_whole_board():
    state = deal(tuple(Role)[:3], 5, Random(1), open_hands=False)
    swapped = replace(state, hands=state.hands[::-1], open_hands=True)
    views = (view(game, seat) for game in (state, swapped) for seat in (0, 1, None))
    assert len({draw_board(seen, zoom=WHOLE_BOARD) for seen in views}) == 1


@pytest.mark.parametrize(
    ("change", "box"),
    [
        ({"outbreaks": 1}, HEADER),
        ({"epidemics": 1}, HEADER),
        ({"piles": ((9, 0),)}, HEADER),
        ({"actions_left": 1}, HEADER),
        ({"phase": "discard"}, HEADER),
        ({"active": 1}, HEADER),
        ({"active": 1}, near("Atlanta")),
        ({"quiet_night": True}, NOTICE_AREA),
        ({"cured": 1 << BLUE}, FOOTER),
        ({"supply": (3, 24, 21, 24)}, FOOTER),
        ({"stations": 1 << c("Lima")}, near("Lima")),
        ({"pawns": (c("Lima"), c("Atlanta"))}, near("Lima")),
        ({"roles": (Role.QUARANTINE_SPECIALIST, Role.RESEARCHER)}, near("Chicago", 90)),
    ],
)
def test_each_part_of_the_position_shows_without_color(change, box):
    assert differ(board(START), board(replace(START, **change)), box)


def test_eradicated_is_not_merely_cured():
    cured = replace(START, cured=1 << RED, supply=(22, 24, 21, 23))
    between_the_numbers = Box(WIDTH - 300, BANNER_AREA.bottom, WIDTH, HEIGHT - 36)
    assert differ(board(cured), board(replace(cured, supply=START.supply)), between_the_numbers)


def test_every_count_of_every_color_looks_different():
    boards = [
        board(view(position(cubes={"Cairo": {color: cubes}}), None)).crop(near("Cairo"))
        for color in ("blue", "yellow", "black", "red")
        for cubes in (1, 2, 3)
    ]
    assert all(differ(one, other, (0, 0, 260, 260)) for one, other in combinations(boards, 2))


def test_each_disease_has_its_own_outline():
    outlines = []
    for color in COLORS:
        mask = sprites.badge(color, 0, 28).mask
        outlines.append(mask.crop(Box.around((mask.width // 2, mask.height // 2), (90, 90))))
    for one, other in combinations(outlines, 2):
        assert ImageStat.Stat(ImageChops.logical_xor(one, other)).sum[0] / 255 > 300


def test_black_is_black_and_stands_out_from_land_and_sea():
    assert max(board(START).convert("RGB").getpixel(CENTER[c("Moscow")])) < 32
    assert min(min(ground) for ground in palette.GROUNDS) > 140


@pytest.mark.parametrize(
    ("fact", "box"),
    [
        (Infected(c("Paris"), BLUE, 1, 2, None), near("Paris")),
        (EpidemicStruck(1, c("Cairo")), near("Cairo")),
        (Outbreak(c("Cairo"), BLACK, 1, None), near("Cairo")),
        (Outbreak(c("Khartoum"), BLACK, 2, c("Cairo")), Box(990, 650, 1050, 690)),
        (Moved(0, 0, c("Miami"), c("Atlanta"), "drive", None), Box(380, 510, 430, 570)),
        (Moved(0, 0, c("Lagos"), c("Atlanta"), "direct", c("Atlanta")), Box(560, 500, 660, 640)),
    ],
)
def test_what_changed_stands_out(fact, box):
    assert differ(board(START), board(START, [fact]), box)


def test_a_drive_over_the_pacific_leaves_by_the_edges():
    state = position(player("Medic", "Sydney"), player("Scientist"))
    state, facts = apply(state, moves.Drive(0, c("Los Angeles")))
    still, moved = board(view(state, None)), board(view(state, None), facts)
    assert differ(still, moved, Box.around(PACIFIC[c("Sydney"), c("Los Angeles")], (240, 200)))
    assert not differ(still, moved, Box(300, MAP_AREA.top, 1700, MAP_AREA.bottom))


def test_heat_marks_only_the_cities_that_can_be_drawn():
    cold = board(START, heat=dict.fromkeys(CITIES, 0.0))
    hot = board(START, heat={c("Lagos"): 0.4})
    assert differ(cold, hot, near("Lagos"))
    assert not differ(cold, hot, Box(1000, 0, WIDTH, HEIGHT))


@pytest.mark.parametrize(
    ("chance", "figure"), [(0.001, "<1%"), (1 / 8, "13%"), (29 / 200, "15%"), (0.999, ">99%"), (1.0, "100%")]
)
def test_a_chance_is_rounded_as_in_the_text_and_never_to_a_certainty(chance, figure):
    (tag,) = (piece for piece in arrange(START, News(), {c("Lagos"): chance}) if piece.kind == "tag")
    assert tag.sprite is sprites.chance(figure, chance > 0.5)


def test_a_finished_game_has_no_chances():
    over = replace(START, phase="over", ending="won")
    assert draw_board(over, heat={}) == draw_board(over)


def on_top(*names, cubes):
    """These cities are the top of the Infection deck, in any order."""
    top = bits(map(c, names))
    return replace(view(position(cubes=cubes), None), layers=(top, ALL_CITIES ^ top))


@pytest.mark.parametrize("cubes", [1, 2, 3])
def test_a_city_that_can_be_drawn_looks_different_without_color(cubes):
    safe, drawable = (board(on_top(name, "Lima", cubes={"Cairo": cubes})) for name in ("Tokyo", "Cairo"))
    assert differ(safe, drawable, near("Cairo"))
    assert differ(safe, drawable, BANNER_AREA) == differ(safe, drawable, KEY_AREA) == (cubes == 3)


def test_a_city_at_risk_stands_out_on_a_phone():
    safe, at_risk = (
        board(on_top(name, "Lima", cubes={"Cairo": 3})).convert("RGB").reduce(5)
        for name in ("Tokyo", "Cairo")
    )
    assert differ(safe, at_risk, [edge // 5 for edge in near("Cairo")])
    assert BANNER_SIZE * 390 / WIDTH >= 12


def test_no_list_of_cities_at_risk_covers_the_chance_of_an_epidemic():
    longest = sorted(CITY_NAMES, key=len, reverse=True)
    field = Box(WIDTH - 340, BANNER_AREA.top, WIDTH, BANNER_AREA.bottom)
    boards = [
        board(replace(on_top(*names, cubes=dict.fromkeys(names, 3)), piles=((2, 1),)))
        for names in (longest[:1], longest[:4], longest[:12])
    ]
    assert not any(differ(boards[0], board, field) for board in boards)


def test_the_marks_do_not_show_the_hidden_order_or_a_private_forecast():
    state = position(player("Medic", hand=["Forecast"]), player("Scientist"), open_hands=False)
    state, _ = apply(replace(state, cubes=START.cubes), moves.Forecast(0))
    top = tuple(state.infection_deck[:6])
    one, other = (apply(state, moves.Arrange(order))[0] for order in (top, top[::-1]))
    assert draw_board(view(one, None)) == draw_board(view(other, None))
    whole = partial(draw_board, zoom=WHOLE_BOARD)
    assert whole(view(one, None)) == whole(view(other, None))
    assert whole(view(one, 0)) != whole(view(other, 0))


def test_drawing_leaves_the_chart_and_the_tiles_as_they_were():
    before = draw_board(START)
    draw_board(replace(START, cured=1 << BLUE), [EpidemicStruck(1, c("Essen"))])
    assert draw_board(START) == before


def test_the_last_board_of_every_recorded_game_is_small():
    assert max(len(draw_board(*game[-1], zoom=WHOLE_BOARD)) for game in games()) <= 250_000


def test_each_ending_has_its_own_closing_picture():
    endings = [Ended("won"), Ended("outbreaks"), Ended("cards"), Ended("cubes", BLUE), Ended("cubes", RED)]
    boards = [board(replace(START, phase="over", ending=end.ending), [end]) for end in endings]
    assert all(differ(one, other, HEADER) for one, other in combinations([board(START), *boards], 2))


def test_the_exhausted_color_is_named_without_the_facts():
    lost = replace(START, phase="over", ending="cubes", supply=(9, 9, 9, 0))
    assert draw_board(lost) == draw_board(lost, [Ended("cubes", RED)])


def test_an_unknown_zoom_is_refused_by_name():
    with pytest.raises(ValueError, match=r"no region 'Atlantis'.*Europe"):
        draw_board(START, zoom="Atlantis")
    with pytest.raises(ValueError, match="no city 48"):
        draw_board(START, zoom=48)


def test_threads_draw_the_same_pictures():
    def draw(city):
        return draw_board(START, [EpidemicStruck(1, city)], zoom=city)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, CITIES[::4])) == [draw(city) for city in CITIES[::4]]


def test_a_replay_has_a_frame_a_turn_and_lingers_on_the_ending():
    frames = max((game for game in games() if game[-1][0].ending), key=len)
    gif = draw_replay(frames)
    replay = Image.open(BytesIO(gif), formats=["GIF"])
    turn = replay.info["duration"]
    assert replay.n_frames == len(frames)
    replay.seek(len(frames) - 1)
    assert replay.info["duration"] > 3 * turn
    assert replay.convert("RGB").getpixel((2, 2)) == palette.WINE
    # A deck lasts 27 turns at most, and Discord takes 10 MiB.
    assert len(gif) / len(frames) * 28 < 4 * 2**20


def test_a_replay_of_nothing_is_refused():
    with pytest.raises(ValueError, match="at least one frame"):
        draw_replay([])
