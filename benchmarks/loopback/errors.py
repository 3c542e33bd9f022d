"""Discord's error answers."""

from typing import Literal, TypeAlias

Limit: TypeAlias = Literal["size", "rate", "deadline", "token", "acknowledgment", "route"]


class ApiError(Exception):
    """`limit` is set when the bot broke a rule, as opposed to meeting a changed world."""

    def __init__(self, status: int, code: int, message: str, limit: Limit | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.limit = limit
        self.code = code


class RateLimited(ApiError):
    def __init__(self, retry_after: float, *, is_global: bool = False, limit: Limit | None = "rate") -> None:
        super().__init__(429, 0, "You are being rate limited.", limit)
        self.retry_after = retry_after
        self.is_global = is_global
