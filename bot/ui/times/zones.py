"""Time zones by city, state, country, abbreviation or offset. `tools/make_places.py` makes the table."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from functools import cache
from importlib.resources import files
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from bot.ui.times.text import tidy
from engine.language import _, listed
from engine.names import fold
from engine.refusal import Refusal

MOST_CHOICES, MOST_OFFERS = 8, 25
_RIVAL = {"town": 1 / 5, "region": 1 / 20}
"""Another clock is worth asking about from this share of the people of the largest place of that name."""
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(0?[0-9]|1[0-4])(?:[:.,h]?([0-5][0-9])|[.,](0|5|75))?(?: ?h)?")
_NO_DAYLIGHT_SAVING = ("EST", "MST")
"""Zones of these names exist, but whoever types them lives in New York or Denver."""


class _Place(NamedTuple):
    zone: str
    kind: str
    thousands: int
    name: str


def place_key(text: str) -> str:
    text = re.sub(r"\b(time ?zone|time|zone|standard|daylight|summer|the)\b", "", text.lower())
    return fold(re.sub(r"\bsaint\b", "st", text))


def offset_key(minutes: int) -> str:
    return f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60}:{abs(minutes) % 60:02}"


@cache
def clock(zone: str) -> tuple[int, ...]:
    """Its offsets through next year, in minutes. Zones that agree in these need no telling apart."""
    first = datetime(date.today().year + 1, 1, 1, 12, tzinfo=ZoneInfo(zone))
    offsets = ((first + timedelta(weeks=week)).utcoffset() or timedelta() for week in range(52))
    return tuple(offset // timedelta(minutes=1) for offset in offsets)


@cache
def _table() -> list[str]:
    """A `_Place` and its |keys| in each, largest first. They stay lines, which take little memory."""
    return files("bot.ui.times").joinpath("places.tsv").read_text("utf-8").splitlines()


def _places(keys: str) -> Iterator[_Place]:
    for line in _table():
        if keys in line:
            zone, kind, thousands, name, _rest = line.split("\t")
            yield _Place(zone, kind, int(thousands), name)


def _called(key: str) -> list[_Place]:
    return list(_places(f"|{key}|")) if key else []


@cache
def _zone_names() -> dict[str, str]:
    """By their whole names. A folded name has no sign, so offsets are left out."""
    names = sorted(available_timezones() - {*_NO_DAYLIGHT_SAVING, "localtime", "Factory"})
    return {fold(name): name for name in names if not re.search(r"[+-]\d", name)}


@cache
def _zone_cities() -> dict[str, str]:
    """By the last part of their names. Pacific is US/Pacific before it is Canada/Pacific."""
    names = sorted(_zone_names().values(), key=lambda name: (not name.startswith("US/"), name))
    return {fold(name.rsplit("/")[-1]): name for name in reversed(names)}


def _distinct(zones: Iterable[str]) -> list[str]:
    first: dict[tuple[int, ...], str] = {}
    for zone in zones:
        first.setdefault(clock(zone), zone)
    return list(first.values())


def _likely(places: list[_Place]) -> list[str]:
    """The largest one's zone if it has no rival, or else all of them."""
    large = (place for place in places if place.thousands >= places[0].thousands * _RIVAL[places[0].kind])
    zones = _distinct(place.zone for place in large)
    return zones if len(zones) == 1 else _distinct(place.zone for place in places)


def _by_offset(sign: str, hours: str, minutes: str | None, fraction: str | None) -> list[str]:
    total = int(hours) * 60 + (int(minutes) if minutes else round(float(f"0.{fraction or 0}") * 60))
    total *= -1 if sign == "-" else 1
    if total % 60:
        return _likely(_called(offset_key(total)))
    # These zones count the other way round.
    return [f"Etc/GMT{'-' if sign == '+' else '+'}{int(hours)}"] if total >= -12 * 60 else []


def _by_name(text: str) -> list[str]:
    key = place_key(text)
    if zone := _zone_names().get(fold(text)) or _zone_names().get(key):
        return [zone]
    zones, own = _likely(_called(key)), _zone_cities().get(key)
    if own is None:
        return zones
    # A zone's own city yields only to a larger namesake.
    return [own] if not zones or clock(own) == clock(zones[0]) else _distinct([*zones, own])


def _by_town_and_region(text: str) -> list[str]:
    """`Portland, Maine`. The table does not say where a town lies, so their clocks must agree."""
    words = text.split()
    cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, min(len(words), 4))]
    for town, region in [text.split(",")[:2]] if "," in text else cuts:
        towns, regions = _called(place_key(town)), _called(place_key(region))
        clocks = {clock(place.zone) for place in regions}
        if inside := [place for place in towns if clock(place.zone) in clocks]:
            return _likely(inside)
        if "," in text:
            return _distinct([*(place.zone for place in towns), *_likely(regions)])
    return []


def _choices(text: str) -> list[str]:
    """The zones that the whole text may mean, likeliest first."""
    if offset := _OFFSET.fullmatch(text):
        return _by_offset(*offset.groups())
    return _by_name(text) or _by_town_and_region(text)


def time_zone(text: str) -> str:
    zones = _choices(tidy(text))
    if not zones:
        raise Refusal(
            _("I know no such time zone. Type a large city near you and pick from the list, or `UTC+2`.")
        )
    if len(zones) > 1:
        choices = listed((f"`{zone}`" for zone in zones[:MOST_CHOICES]), "or")
        raise Refusal(
            _("That could be {choices}. Type one of these, or a large city near you.", choices=choices)
        )
    return zones[0]


def zone_offers(text: str) -> list[tuple[str, str]]:
    """For autocomplete: the zones that `text` may be on its way to, each with the place that it matched."""
    text = tidy(text)
    if _OFFSET.fullmatch(text):
        return [(zone_text(zone), "") for zone in _choices(text)]
    key = place_key(text)
    offers = dict.fromkeys(_choices(text), "")
    begun = islice((place for place in _places(f"|{key}") if key or place.kind == "town"), 4 * MOST_OFFERS)
    for place in (*_called(key), *sorted(begun, key=lambda place: not fold(place.name).startswith(key))):
        offers[place.zone] = offers.get(place.zone) or place.name
    for spelling, zone in _zone_names().items():
        if fold(text) in spelling:
            offers.setdefault(zone, "")
    return list(offers.items())[:MOST_OFFERS]


def zone_text(name: str) -> str:
    """An offset with the sign that people give it."""
    offset = re.fullmatch(r"Etc/GMT([+-])([0-9]+)", name)
    return f"UTC{'-' if offset[1] == '+' else '+'}{offset[2]}" if offset else name
