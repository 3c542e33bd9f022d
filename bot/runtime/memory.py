"""glibc gives each thread a heap of its own, and each then keeps the largest picture that it ever held."""

import ctypes
import platform

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Saves about 25 MB. Call it before any thread starts."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
