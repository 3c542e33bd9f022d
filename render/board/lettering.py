"""Words on the board: pictures are kept apart by language, and long words are set smaller."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from engine.language import spoken
from render.board.sketch import text_width

P = ParamSpec("P")
T = TypeVar("T")


def kept_by_language(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """An `lru_cache` for what has words on it. All languages share its room."""

    def decorate(draw: Callable[P, T]) -> Callable[P, T]:
        kept: Callable[..., T] = lru_cache(most)(lambda _language, *args, **named: draw(*args, **named))

        @wraps(draw)
        def in_language(*args: Any, **named: Any) -> T:
            return kept(spoken(), *args, **named)

        return in_language

    return decorate


@lru_cache(1024)
def fitting(words: str, size: int, room: int) -> int:
    """The size at which they are no wider than `room`. Sizes go in fours, since each needs a font."""
    while size > 16 and text_width(words, size) > room:
        size = (size - 1) // 4 * 4
    return size
