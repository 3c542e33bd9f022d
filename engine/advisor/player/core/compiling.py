"""Compiles the core once, and keeps the machine code for later starts.

Compiled functions allocate nothing. They work on the records of `records.py`, which Python hands them.
"""

import os
import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import Any, TypeVar, cast, get_args, get_origin

import numba
from filelock import FileLock
from numba.core import caching, config, registry
from numba.extending import register_jitable

from engine.advisor.player.core.records import dtype_of

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CORE = Path(__file__).parent
_CONSTANTS = [_CORE.parents[2] / name for name in ("cities.json", "world.py", "pieces.py", "infection.py")]
_DONE = "done"
_entries: list[Any] = []


def jit(function: F) -> F:
    """For a function that only compiled code calls."""
    return register_jitable(**_OPTIONS)(function)


def entry(function: Callable[..., T]) -> Callable[..., T]:
    """For one that Python calls too. Its annotations are its signature, in which a list is an array."""
    usual, config.CACHE_LOCATOR_CLASSES = config.CACHE_LOCATOR_CLASSES, f"{__name__}.Locator"  # type: ignore[attr-defined]
    _entries.append(numba.njit(cache=True, **_OPTIONS)(function))
    config.CACHE_LOCATOR_CLASSES = usual  # type: ignore[attr-defined]
    return cast(Callable[..., T], _entries[-1])


def is_done() -> bool:
    return (folder() / _DONE).exists()


def load() -> None:
    """Make every entry ready. Of several processes that start together, one compiles and the others wait."""
    with nullcontext() if is_done() else FileLock(folder() / "lock"):
        for each in _entries:
            hints = [hint for name, hint in each.py_func.__annotations__.items() if name != "return"]
            each.compile(tuple(map(_numba_type, hints)))
            each.disable_compile()
        if not is_done():
            (folder() / _DONE).touch()


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is list:
        return _numba_type(get_args(hint)[0])[::1]
    return numba.from_dtype(dtype_of(hint))


@cache
def folder() -> Path:
    """The first place that has this very code compiled, or else the first that can be written."""
    user = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))  # noqa: PTH111 - never fails
    roots = [root for root in (user, Path(sys.prefix, ".cache")) if root.is_absolute()]
    places = [root / "pandemic-bot" / _key() for root in roots]
    for place in places:
        if os.access(place / _DONE, os.R_OK):
            return place
    for place in places:
        with suppress(OSError):
            place.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=place).close()
            return place
    (place := _own_temporary_folder() / _key()).mkdir(exist_ok=True)
    return place


def _own_temporary_folder() -> Path:
    """Its files are run as code, so nobody else may have made it."""
    user = os.getuid() if hasattr(os, "getuid") else 0
    place = Path(gettempdir(), f"pandemic-bot-{user}")
    place.mkdir(0o700, exist_ok=True)
    if place.is_symlink() or place.stat().st_uid != user:
        raise PermissionError(
            f"{place} is another user's. Set XDG_CACHE_HOME to a folder that can be written."
        )
    return place


def _key() -> str:
    """numba by itself would miss a change in a function or a constant of another file."""
    machine = sys.version, numba.__version__, registry.cpu_target.target_context.codegen().magic_tuple()
    sources = [file.read_bytes() for file in [*sorted(_CORE.glob("*.py")), *_CONSTANTS]]
    return sha256(repr((machine, sources)).encode()).hexdigest()[:16]


class Locator(caching._CacheLocator):
    """Unlike numba's own, it also reads from a folder that cannot be written."""

    def get_cache_path(self) -> str:
        return str(folder())

    def get_source_stamp(self) -> str:
        return folder().name

    def get_disambiguator(self) -> str:
        return "core"

    @classmethod
    def from_function(cls, py_func: object, py_file: str) -> "Locator":
        return cls()
