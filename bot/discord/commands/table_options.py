"""A table's options as a command's, made from their declaration in `bot/host/options.py`."""

from collections.abc import Callable, Mapping
from inspect import Parameter, signature
from typing import Any, Literal, TypeVar

from discord.app_commands import describe

from bot.host.options import ABOUT, About
from bot.ui.times.durations import duration

F = TypeVar("F", bound=Callable[..., Any])


def _annotation(about: About) -> Any:
    values = tuple(choice.value for choice in about.choices)
    if not values:
        return str
    return bool if isinstance(values[0], bool) else Literal.__getitem__(values)


def with_table_options(*, at_start: bool) -> Callable[[F], F]:
    """For a callback that ends in `**given`. discord.py reads a command's options from its signature."""
    offered = {name: about for name, about in ABOUT.items() if about.at_start or not at_start}

    def decorate(callback: F) -> F:
        *own, _ = signature(callback).parameters.values()
        more = [
            Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=_annotation(about) | None)
            for name, about in offered.items()
        ]
        callback.__signature__ = signature(callback).replace(parameters=[*own, *more])  # type: ignore[attr-defined]
        return describe(**{name: about.description for name, about in offered.items()})(callback)

    return decorate


def changes(given: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were filled in, as their values."""
    return {
        name: value if ABOUT[name].choices else duration(value)
        for name, value in given.items()
        if value is not None
    }
