"""The part of the computer player that numba compiles. Importing any of its modules loads numba.

So the rest of the player imports them only when it is asked a question. The bot's main process asks none.
"""


def is_compiled() -> bool:
    """Whether the machine code is on the disk, so that the first question will be answered at once."""
    from engine.advisor.player.core import compiling

    return compiling.is_done()


def load() -> None:
    """Make the machine code ready ahead of the first question, compiling it if need be."""
    from engine.advisor.player.core import rater  # noqa: F401
