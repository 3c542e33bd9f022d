"""Rate limits. Discord publishes only the global one; the others are our own assumptions."""

from dataclasses import dataclass
from time import monotonic, time
from zlib import crc32

from benchmarks.loopback.errors import RateLimited


@dataclass
class _Window:
    ends: float = 0
    used: int = 0

    def take(self, most: int, seconds: float) -> bool:
        if (now := monotonic()) >= self.ends:
            self.ends, self.used = now + seconds, 0
        self.used += 1
        return self.used <= most

    @property
    def left(self) -> float:
        # Rounded up, so that a client which waits this long is never early.
        return round(max(self.ends - monotonic(), 0) + 0.001, 3)


class Rates:
    def __init__(self) -> None:
        self.global_limit = 50
        self.buckets = {
            "POST /channels/{channel}/messages": (5, 5.0),
            "PATCH /channels/{channel}/messages/{message}": (5, 5.0),
            "DELETE /channels/{channel}/messages/{message}": (5, 1.0),
            "POST /webhooks/{application}/{token}": (5, 2.0),
            "PATCH /webhooks/{application}/{token}/messages/{message}": (5, 2.0),
        }
        """For a route: so many requests in so many seconds, in each channel or interaction."""
        self._global = _Window()
        self._windows: dict[tuple[str, str], _Window] = {}

    def take_global(self) -> None:
        if not self._global.take(self.global_limit, 1):
            raise RateLimited(self._global.left, is_global=True)

    def take(self, route: str, scope: str, headers: dict[str, str]) -> None:
        """Counts a request in its bucket, and adds the headers that describe the bucket."""
        most, seconds = self.buckets.get(route, (50, 1.0))
        window = self._windows.setdefault((route, scope), _Window())
        allowed = window.take(most, seconds)
        headers |= {
            "X-RateLimit-Bucket": f"{crc32(route.encode()):08x}",
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(max(most - window.used, 0)),
            "X-RateLimit-Reset": f"{time() + window.left:.3f}",
            "X-RateLimit-Reset-After": str(window.left),
        }
        if not allowed:
            raise RateLimited(window.left)
