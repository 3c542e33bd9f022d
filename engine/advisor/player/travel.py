"""How many actions apart cities are, without spending a card."""

from functools import lru_cache

from engine.world import CITIES, CITY_COUNT, DISTANCE, Bits, City, members

FARTHEST = max(map(max, DISTANCE))


class Network:
    """The map with one set of stations."""

    def __init__(self, stations: Bits) -> None:
        self.stations: int = stations.bit_count()
        self.to_station: list[int] = [
            min(drives) for drives in zip(*(DISTANCE[city] for city in members(stations)), strict=True)
        ]
        self._rows: list[list[int] | None] = [None] * CITY_COUNT
        sample = CITIES[::4]
        self.remoteness: float = (
            sum([sum(self.actions_to(city)) for city in sample]) / len(sample) / CITY_COUNT
        )
        """The usual length of a journey."""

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


@lru_cache(maxsize=1024)
def network(stations: Bits) -> Network:
    return Network(stations)


@lru_cache(maxsize=64)
def spare_station(stations: Bits, occupied: Bits) -> City:
    """The station to move when all six stand: one without a pawn, and nearest to the others."""
    standing = members(stations)
    return min(members(stations & ~occupied), key=lambda city: sorted(DISTANCE[city][to] for to in standing))
