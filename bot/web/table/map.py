"""What the map shows, as data for its template. It has the layout and the marks of the phone's picture."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from math import dist
from typing import NamedTuple

from bot.features.tabletop.taps import show_city
from bot.ui.control_ids import Press
from bot.ui.page import Aim, OnAMap, Plan
from bot.ui.pictures import Board
from bot.ui.words import cost
from engine import world
from engine.advisor.plan import rehearse
from engine.advisor.threats import threats
from engine.facts import Moved
from engine.language import _, city_name
from engine.pieces import Seat
from engine.view import View
from engine.world import COLOR_OF, COLORS, NEIGHBORS, City, Color
from render.board.layout import PACIFIC, Point
from render.board.news import News, read_news
from render.board.phone.chart import HOMES, legs
from render.board.phone.towns import Rank, Town, towns
from render.board.sprites import short_name, short_percent
from render.city import city_in_words

_PAWN_WIDTH = 15


class Pin(NamedTuple):
    city: City
    at: Point
    name: str
    spoken: str
    """For a screen reader."""
    town: Town
    strays: list[tuple[Color, int]]
    """Cubes of other colors."""
    rank: int
    """The lowest has the first claim to room for its name."""
    press: Press | None
    aim: Aim | None
    chance: str
    in_focus: bool
    """The map opens on these."""


class Pawn(NamedTuple):
    seat: Seat
    at: Point
    aside: float
    """From the middle of its city, where several stand."""
    raised: bool
    """It stands on cubes."""


class Line(NamedTuple):
    path: str
    end: Point
    mark: str
    beside: int = 0
    """How many other plans end in that city before it."""


class Map(NamedTuple):
    pins: list[Pin]
    pawns: list[Pawn]
    trails: list[tuple[Seat, str]]
    spread: str
    plans: list[Line]
    news: News


def _path(stretches: Iterable[tuple[Point, Point]]) -> str:
    return "".join(f"M{x} {y}L{to_x} {to_y}" for (x, y), (to_x, to_y) in stretches)


ROUTES = [
    (COLOR_OF[one] if COLOR_OF[one] == COLOR_OF[other] else "-between", _path(legs(one, other, HOMES)))
    for one, other in world.ROUTES
]
SIGNPOSTS = [(to, legs(origin, to, HOMES)[0][1]) for origin, to in PACIFIC]
"""Where each Pacific route leaves the map, and the city that it leads to."""


def _trip(trip: Moved) -> str:
    """A drive follows its route, and anything else is an arc."""
    if trip.way == "drive":
        return _path(legs(trip.origin, trip.to, HOMES))
    (x, y), (to_x, to_y) = start, end = HOMES[trip.origin], HOMES[trip.to]
    return f"M{x} {y}Q{(x + to_x) // 2} {(y + to_y) // 2 - round(dist(start, end) / 4)} {to_x} {to_y}"


def _planned(plan: Plan) -> tuple[Line, set[City]]:
    """A plan's line, and the cities on it."""
    trips = read_news(fact for step in rehearse(plan.start, plan.moves).steps for fact in step.facts).trips
    end = trips[-1].to if trips else plan.start.pawns[plan.start.active]
    cities = {end, *(city for trip in trips for city in (trip.origin, trip.to))}
    return Line("".join(map(_trip, trips)), HOMES[end], plan.mark), cities


def _focus(seen: View, aims: Mapping[City, Aim], news: News) -> set[City]:
    here = seen.pawns[seen.active]
    if seen.ending or (aims and not any(aim.route for aim in aims.values()) and here not in aims):
        return set(aims or HOMES)
    near = {here, *(city for city in NEIGHBORS[here] if (here, city) not in PACIFIC)}
    danger = {*threats(seen).outbreaks, *news.epidemics, *news.outbreaks}
    if not aims:
        return near | danger
    return near | {city for city in danger if city in aims and (way := aims[city].route) and not way.cards}


def _pawns(seen: View) -> Iterator[Pawn]:
    for seat, city in enumerate(seen.pawns):
        place = seen.pawns[:seat].count(city) - (seen.pawns.count(city) - 1) / 2
        yield Pawn(seat, HOMES[city], place * _PAWN_WIDTH, bool(seen.count(city, COLOR_OF[city])))


def _spoken(seen: View, town: Town, aim: Aim | None, chance: str) -> str:
    sentences = [f"{city_name(town.city)}.", city_in_words(seen, town.city)]
    if chance:
        sentences.append(_("Chance of being drawn: {chance}.", chance=chance))
    if aim and aim.route:
        sentences.append(_("Go there: {cost}.", cost=cost(aim.route)))
    return " ".join(sentences)


def lay_out(board: Board, shown: OnAMap, aims: Mapping[City, Aim], *, browsing: bool) -> Map:
    """While `browsing`, a city that is not aimed at leads to its own page."""
    seen, news = board.seen, read_news(board.facts)
    plans = [_planned(plan) for plan in shown.plans]
    planned = {city for _line, cities in plans for city in cities}
    focus = {shown.spot} if shown.spot is not None else _focus(seen, aims, news) | planned
    pins = []
    for town in sorted(towns(seen, board.facts, board.heat), key=lambda town: town.city):
        city, aim = town.city, aims.get(town.city)
        chance = short_percent(Fraction(town.chance)) if town.chance else ""
        strays = [(color, n) for color in COLORS if color != COLOR_OF[city] and (n := town.cubes[color])]
        rank = -1 if city == shown.spot else min(town.rank, Rank.NAMED if city in planned else Rank.QUIET)
        press = aim.press if aim else show_city.press(city) if browsing else None
        name, spoken = short_name(city), _spoken(seen, town, aim, chance)
        pins.append(
            Pin(city, HOMES[city], name, spoken, town, strays, int(rank), press, aim, chance, city in focus)
        )
    spread = _path(leg for source, city in news.spread for leg in legs(source, city, HOMES))
    trails = [(trip.pawn, _trip(trip)) for trip in news.trips]
    ends = [line.end for line, _cities in plans]
    lines = [line._replace(beside=ends[:n].count(line.end)) for n, (line, _cities) in enumerate(plans)]
    return Map(pins, list(_pawns(seen)), trails, spread, lines, news)
