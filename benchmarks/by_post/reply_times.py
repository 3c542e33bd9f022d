"""When a person who has been called comes to the table."""

from random import Random

from bot.host.options import DAY, HOUR, MINUTE

ZONES = (0, -6, 1, -8)
BEDTIME, MORNING = 23 * HOUR, 7 * HOUR
STILL_THERE = 6 * MINUTE


class Person:
    def __init__(self, seed: int, seat: int) -> None:
        self._seed, self._seat = seed, seat
        self.last_act = -DAY * 1.0
        self._planned: dict[object, float] = {}

    def comes(self, now: float, occasion: object) -> float:
        """One occasion always has the same delay, so that games and their floors are compared in pairs."""
        if now - self.last_act <= STILL_THERE:
            return now
        if (
            occasion in self._planned and self._planned[occasion] > self.last_act
        ):  # Asked again, they do not put it off again.
            return max(now, self._planned[occasion])
        at = now + HOUR * Random(f"{self._seed} {self._seat} {occasion}").lognormvariate(0.4, 1)
        local = (at + ZONES[self._seat] * HOUR) % DAY
        self._planned[occasion] = at + (MORNING - local) % DAY if local >= BEDTIME or local < MORNING else at
        return self._planned[occasion]
