"""How many actions apart cities are, without spending a card."""

from functools import lru_cache

from engine.world import CITY_COUNT, DISTANCE, Bits, City, members

FARTHEST = max(map(max, DISTANCE))


class Network:
    """The map with one set of stations."""

    def __init__(self, stations: Bits) -> None:
        self.to_station: list[int] = [
            min(drives) for drives in zip(*(DISTANCE[city] for city in members(stations)), strict=True)
        ]
        self.remoteness: float = sum(self.to_station) / CITY_COUNT
        self._rows: list[list[int] | None] = [None] * CITY_COUNT

    def actions_to(self, city: City) -> list[int]:
        """From every city, by driving and at most one shuttle flight."""
        row = self._rows[city]
        if row is None:
            landing = self.to_station[city] + 1
            row = self._rows[city] = [
                drives if drives < boarding + landing else boarding + landing
                for drives, boarding in zip(DISTANCE[city], self.to_station, strict=True)
            ]
        return row


@lru_cache(maxsize=512)
def network(stations: Bits) -> Network:
    return Network(stations)
