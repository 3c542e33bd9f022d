"""A review's picture: the team's chance to win, turn by turn."""

from bisect import bisect
from math import dist, log

from PIL import Image

from engine.advisor.review import Review, TurnReview
from engine.language import _, pgettext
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
from render.board.sketch import Sketch, Spot, Sprite, text_width
from render.review import exact_percent, likelihood, points, result

WIDTH, HEIGHT = 1200, 1000
HEADER, FOOTER = 112, 850
PLOT = Box(160, 250, 1160, 690)
MARGIN = 40
"""Around the plot, for the marks on its edges."""
MARK = 31
"""The radius of a turn's numbered mark."""
EPIDEMIC_LANE, CURE_LANE, TURN_LANE, KEY_LANE = 146, 196, 744, 808
RUNGS = (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999, 0.9999)
"""Each has about ten times the odds of the last, so that the swings of an easy game show too."""


def draw_review(review: Review) -> bytes:
    picture = blank((WIDTH, HEIGHT), LAND)
    ground = SAFE if review.won else WINE
    fill(picture, Box(0, 0, WIDTH, HEADER), ground)
    title = _("CHANCE TO WIN")
    x = write(picture, 28, 56, title, _fitting(title, 76, 700), WHITE, ground)
    write(picture, x + 36, 60, result(review), _fitting(result(review), 52, WIDTH - x - 56), WHITE, ground)
    _plot(review).stamp(picture, PLOT.center)
    _axes(picture, review)
    _key(picture)
    _footer(picture, review)
    return Canvas.of(picture).as_png()


def scale(review: Review) -> list[float]:
    """The chances that are drawn evenly apart: 0, the rungs that span this game, and 1."""
    open_ = [each for turn in review.turns for each in (turn.before, turn.left) if 0 < each < 1] or [0.5]
    first, last = bisect(RUNGS, min(open_)) - 1, bisect(RUNGS, max(open_))
    return [0, *RUNGS[max(first, 0) : last + 1], 1]


def level_of(review: Review, chance: float) -> float:
    """How high a chance is drawn, from 0 to 1."""
    rungs = scale(review)
    below = min(bisect(rungs, chance), len(rungs) - 1) - 1
    low, high = rungs[below : below + 2]
    if low > 0 and high < 1:
        low, chance, high = (log(each / (1 - each)) for each in (low, chance, high))
    return (below + (chance - low) / (high - low)) / (len(rungs) - 1)


def _spot(review: Review, turns: float, level: float) -> Spot:
    """After this many turns, counted from the plot's middle. A turn is half play, and then half cards."""
    width, height = PLOT.size
    return width * (turns / len(review.turns) - 0.5), height * (0.5 - level)


def _plot(review: Review) -> Sprite:
    (width, height), count = PLOT.size, len(review.turns)
    sketch, line = Sketch(width + 2 * MARGIN, height + 2 * MARGIN), []
    for done, turn in enumerate(review.turns):
        before, left = level_of(review, turn.before), level_of(review, turn.left)
        line += [_spot(review, done, before), _spot(review, done + 0.5, left)]
    line.append(_spot(review, count, review.won))
    sketch.polygon([*line, _spot(review, count, 0), _spot(review, 0, 0)], SHELF)
    for level in (level_of(review, rung) for rung in scale(review)):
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
    spots = mark_spots(review, [turn for turn, _color, _ink in marks])
    for spot, (turn, color, ink) in zip(spots, marks, strict=True):
        _numbered(sketch, spot, str(turn.number), color, ink)
    return sketch.sprite()


def mark_spots(review: Review, turns: list[TurnReview]) -> list[Spot]:
    """Under each turn's stretch of the line, or else over it, and as near as the other marks allow."""
    spots: list[Spot] = []
    for turn in turns:
        left, top = level_of(review, turn.left), level_of(review, max(turn.before, turn.left))
        levels = [level for away in range(13, 100) for level in (left - away / 100, top + away / 100)]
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
    for rung in scale(review):
        figure = sprites.text(exact_percent(rung, len(f"{100 * rung:g}".partition(".")[2])), 38, SLATE, LAND)
        y = PLOT.bottom - round(PLOT.size[1] * level_of(review, rung))
        figure.stamp(picture, (PLOT.left - 22 - figure.size[0] // 2, y))
    write(picture, 28, TURN_LANE, pgettext("an axis of the review", "Turn"), 40, SLATE, LAND)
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
    entries = (
        ([sprites.ripples(25)], _("Epidemic")),
        ([sprites.badge(color, 0, 14) for color in COLORS], _("Cures")),
        ([sprites.dot(22, ALARM, INK)], _("Turning point")),
        ([sprites.dot(22, SAFE, INK)], _("Best turn")),
    )
    room = WIDTH - sum(mark.size[0] - 4 for marks, _meaning in entries for mark in marks) - 52 * len(entries)
    x, size = 20, _fitting("".join(meaning for _marks, meaning in entries), 42, room)
    for marks, meaning in entries:
        for mark in marks:
            mark.stamp(picture, (x + mark.size[0] // 2, KEY_LANE))
            x += mark.size[0] - 4
        x = write(picture, x + 12, KEY_LANE, meaning, size, INK, LAND) + 40


def _footer(picture: Image.Image, review: Review) -> None:
    play, cards = points(review)
    fill(picture, Box(0, FOOTER, WIDTH, HEIGHT), INK)
    tiles = {
        _("At the start"): likelihood(review.opening),
        _("The cards"): _signed(cards),
        pgettext("how well the team played", "The play"): _signed(play),
    }
    for place, (caption, figure) in enumerate(tiles.items()):
        left = place * WIDTH // len(tiles)
        middle = left + WIDTH // len(tiles) // 2
        sprites.text(caption, _fitting(caption, 42, 370), MIST, INK).stamp(picture, (middle, FOOTER + 36))
        sprites.text(figure, _fitting(figure, 76, 370), WHITE, INK).stamp(picture, (middle, FOOTER + 102))
        if place:
            fill(picture, Box(left - 1, FOOTER + 20, left + 1, HEIGHT - 20), SLATE)


def _fitting(words: str, size: int, room: int) -> int:
    """The largest size, up to this one, at which the words fit."""
    return min(size, int(size * room / text_width(words, size)))


def _signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"
