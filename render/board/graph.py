"""A review's picture: the team's chance to win, turn by turn."""

from math import dist

from PIL import Image

from engine.advisor.review import Review, TurnReview
from engine.world import COLORS
from render.board import sprites
from render.board.layout import Box
from render.board.palette import (
    ALARM,
    COAST,
    INK,
    LAND,
    MIST,
    SAFE,
    SHELF,
    SLATE,
    VIOLET,
    WHITE,
    WINE,
    Rgb,
    blank,
)
from render.board.panels import fill, write
from render.board.png import Canvas
from render.board.sketch import Sketch, Spot, Sprite
from render.review import points, result

WIDTH, HEIGHT = 1200, 1000
HEADER, FOOTER = 112, 850
PLOT = Box(130, 250, 1160, 690)
MARGIN = 40
"""Around the plot, for the marks on its edges."""
MARK = 31
"""The radius of a turn's numbered mark."""
EPIDEMIC_LANE, CURE_LANE, TURN_LANE, KEY_LANE = 146, 196, 744, 808


def draw_review(review: Review) -> bytes:
    picture = blank((WIDTH, HEIGHT), LAND)
    ground = SAFE if review.won else WINE
    fill(picture, Box(0, 0, WIDTH, HEADER), ground)
    x = write(picture, 28, 56, "CHANCE TO WIN", 76, WHITE, ground)
    write(picture, x + 36, 60, result(review), 52, WHITE, ground)
    _plot(review).stamp(picture, PLOT.center)
    _axes(picture, review)
    _key(picture)
    _footer(picture, review)
    return Canvas.of(picture).as_png()


def _spot(review: Review, turns: float, chance: float) -> Spot:
    """After this many turns, counted from the plot's middle. A turn is half play, and then half cards."""
    width, height = PLOT.size
    return width * (turns / len(review.turns) - 0.5), height * (0.5 - chance)


def _plot(review: Review) -> Sprite:
    (width, height), count = PLOT.size, len(review.turns)
    sketch, line = Sketch(width + 2 * MARGIN, height + 2 * MARGIN), []
    for done, turn in enumerate(review.turns):
        line += [_spot(review, done, turn.before), _spot(review, done + 0.5, turn.left)]
    line.append(_spot(review, count, review.won))
    sketch.polygon([*line, _spot(review, count, 0), _spot(review, 0, 0)], SHELF)
    for level in (0, 0.25, 0.5, 0.75, 1):
        sketch.line([_spot(review, 0, level), _spot(review, count, level)], 2, COAST)
    for turn in review.turns:
        for dash in range(0, 20, 2) if turn.epidemics else ():
            ends = (_spot(review, turn.number - 0.5, share / 19) for share in (dash, dash + 1))
            sketch.line(list(ends), 4, VIOLET)
    sketch.line(line, 9, INK)
    for turn in review.turning_points:
        drop = line[2 * turn.number - 2 : 2 * turn.number]
        sketch.line(drop, 17, INK)
        sketch.line(drop, 11, ALARM)
    marks = [(turn, ALARM, INK) for turn in review.turning_points]
    marks += [(best, SAFE, WHITE) for best in [review.best_turn] if best]
    spots = mark_spots(review, [turn for turn, _, _ in marks])
    for spot, (turn, color, ink) in zip(spots, marks, strict=True):
        _numbered(sketch, spot, str(turn.number), color, ink)
    return sketch.sprite()


def mark_spots(review: Review, turns: list[TurnReview]) -> list[Spot]:
    """Under each turn's stretch of the line, or else over it, and as near as the other marks allow."""
    spots: list[Spot] = []
    for turn in turns:
        top = max(turn.before, turn.left)
        levels = [level for away in range(13, 100) for level in (turn.left - away / 100, top + away / 100)]
        # Within a drop, or on the line, is the last resort.
        levels = [level for level in levels if 0.07 <= level <= 1] + [level / 100 for level in range(7, 101)]
        places = (_spot(review, turn.number - 0.5, level) for level in levels)
        spots.append(next(at for at in places if all(dist(at, other) >= 2 * MARK for other in spots)))
    return spots


def _numbered(sketch: Sketch, at: Spot, number: str, color: Rgb, ink: Rgb) -> None:
    sketch.disc(at, MARK, INK)
    sketch.disc(at, MARK - 4, color)
    sketch.text(at, number, 40, ink)


def _axes(picture: Image.Image, review: Review) -> None:
    for level in (0, 50, 100):
        figure, y = sprites.text(f"{level}%", 40, SLATE, LAND), PLOT.bottom - PLOT.size[1] * level // 100
        figure.stamp(picture, (PLOT.left - 22 - figure.size[0] // 2, y))
    write(picture, 28, TURN_LANE, "Turn", 40, SLATE, LAND)
    every = 1 if len(review.turns) <= 14 else 2
    for turn in review.turns:
        x = PLOT.center[0] + round(_spot(review, turn.number - 0.5, 0)[0])
        if (turn.number - 1) % every == 0:
            sprites.text(str(turn.number), 40, INK, LAND).stamp(picture, (x, TURN_LANE))
        for place in range(turn.epidemics):
            sprites.ripples(25).stamp(picture, (x + 24 * place - 12 * (turn.epidemics - 1), EPIDEMIC_LANE))
        for place, color in enumerate(turn.cures):
            sprites.badge(color, 0, 18).stamp(
                picture, (x + 30 * place - 15 * (len(turn.cures) - 1), CURE_LANE)
            )


def _key(picture: Image.Image) -> None:
    x = 20
    for marks, meaning in (
        ([sprites.ripples(25)], "Epidemic"),
        ([sprites.badge(color, 0, 14) for color in COLORS], "Cures"),
        ([sprites.dot(22, ALARM, INK)], "Turning point"),
        ([sprites.dot(22, SAFE, INK)], "Best turn"),
    ):
        for mark in marks:
            mark.stamp(picture, (x + mark.size[0] // 2, KEY_LANE))
            x += mark.size[0] - 4
        x = write(picture, x + 12, KEY_LANE, meaning, 42, INK, LAND) + 40


def _footer(picture: Image.Image, review: Review) -> None:
    opening, play, cards = points(review)
    fill(picture, Box(0, FOOTER, WIDTH, HEIGHT), INK)
    tiles = {"At the start": f"{opening}%", "The cards": _signed(cards), "The play": _signed(play)}
    for place, (caption, figure) in enumerate(tiles.items()):
        left = place * WIDTH // len(tiles)
        middle = left + WIDTH // len(tiles) // 2
        sprites.text(caption, 42, MIST, INK).stamp(picture, (middle, FOOTER + 36))
        sprites.text(figure, 76, WHITE, INK).stamp(picture, (middle, FOOTER + 102))
        if place:
            fill(picture, Box(left - 1, FOOTER + 20, left + 1, HEIGHT - 20), SLATE)


def _signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"
