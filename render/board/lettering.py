"""Words on the board: long ones are set smaller."""

from functools import lru_cache

from render.board.sketch import text_width


@lru_cache(1024)
def fitting(words: str, size: int, room: int) -> int:
    """The size at which they are no wider than `room`. Sizes go in fours, since each needs a font."""
    while size > 16 and text_width(words, size) > room:
        size = (size - 1) // 4 * 4
    return size
