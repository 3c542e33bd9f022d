"""How many actions apart cities are."""

from functools import lru_cache
from typing import Final

from engine.world import CITIES, CITIES_OF, CITY_COUNT, DISTANCE, Bits, City, members

FARTHEST: Final = max(map(max, DISTANCE))


class Routes:
    """The map with one set of stations."""

    def __init__(self, stations: Bits) -> None:
        self.to_station: list[int] = [
            min(drives) for drives in zip(*[DISTANCE[city] for city in members(stations)], strict=True)
        ]
        self._rows: list[list[int] | None] = [None] * CITY_COUNT
        sample = CITIES[::4]
        self.remoteness: float = sum([sum(self.free(city)) for city in sample]) / len(sample) / CITY_COUNT
        """The usual length of a journey."""
        self.color_to_station: list[float] = [
            sum([self.to_station[city] for city in members(cities)]) / cities.bit_count()
            for cities in CITIES_OF
        ]

    def free(self, city: City) -> list[int]:
        """To every city without spending a card: by driving, and at most one shuttle flight."""
        row = self._rows[city]
        if row is None:
            row = self._rows[city] = _shorter(
                list(DISTANCE[city]), self.to_station, self.to_station[city] + 1
            )
        return row

    def direct(self, fares: Bits) -> list[int]:
        """To every city, beginning with a direct flight on one of these cards."""
        row = [CITY_COUNT] * CITY_COUNT
        for card in members(fares):
            row = _shorter(row, self.free(card), 1)
        return row


def _shorter(row: list[int], other: list[int], extra: int) -> list[int]:
    return [one if one < two + extra else two + extra for one, two in zip(row, other, strict=True)]


class Reach:
    """How soon one pawn can get anywhere."""

    def __init__(self, routes: Routes, city: City, fares: Bits, direct: list[int], expert: bool) -> None:
        """`direct` is `routes.direct(fares)`, and `expert` says that this is the Operations Expert."""
        self.city = city
        self.free: list[int] = routes.free(city)
        self._direct = direct
        self.anywhere: int = CITY_COUNT
        """To any city at all, by a flight that may go anywhere."""
        self.station: int = routes.to_station[city]
        """To stand at a station, if need be a new one."""
        if expert:
            self.station = min(self.station, 1)
            if fares:
                self.anywhere = self.station + 1
        for card in members(fares):
            self.anywhere = min(self.anywhere, self.free[card] + 1)
            self.station = min(self.station, self.free[card] + 1, routes.to_station[card] + 1)

    def to(self, city: City) -> int:
        """With a flight, where that is faster."""
        free, direct = self.free[city], self._direct[city]
        actions = free if free < direct else direct
        return actions if actions < self.anywhere else self.anywhere


@lru_cache(maxsize=1024)
def routes_with(stations: Bits) -> Routes:
    return Routes(stations)


@lru_cache(maxsize=64)
def spare_station(stations: Bits, occupied: Bits) -> City:
    """The station to move when all six stand: one without a pawn, and nearest to the others."""
    standing = members(stations)
    return min(members(stations & ~occupied), key=lambda city: sorted(DISTANCE[city][to] for to in standing))
