"""How many actions apart cities are."""

from functools import lru_cache

from engine.world import CITIES, DISTANCE, Bits, City, members


class Routes:
    """The map with one set of stations."""

    def __init__(self, stations: Bits) -> None:
        self.to_station = [min(DISTANCE[city][station] for station in members(stations)) for city in CITIES]
        self._rows: dict[City, list[int]] = {}

    def free(self, city: City) -> list[int]:
        """To every city without spending a card: by driving, and at most one shuttle flight."""
        if city not in self._rows:
            shuttles = (self.to_station[city] + 1 + onward for onward in self.to_station)
            self._rows[city] = list(map(min, DISTANCE[city], shuttles))
        return self._rows[city]


@lru_cache(maxsize=1024)
def routes_with(stations: Bits) -> Routes:
    return Routes(stations)
