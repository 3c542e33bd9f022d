"""Controls: the handlers that buttons, menus and forms lead to.

Posted controls must keep working, so a tag and its parameters never change. A handler may gain parameters at
its end, with defaults. One that is left at None is asked for next.
"""

from collections.abc import Awaitable, Callable, Sequence
from inspect import Parameter, signature
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from bot.ui.arguments import SEAT, Field
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Argument, Press, UnknownControl

P = ParamSpec("P")
R = TypeVar("R", bound=Outcome)
CONTROLS: dict[str, "Control[Any, Any]"] = {}
"""By tag."""


class Control(Generic[P, R]):
    """Called like its handler. Each parameter is `Annotated` with how an id spells it.

    Keyword-only parameters are for commands, and no id holds them.
    """

    def __init__(self, tag: str, handler: Callable[Concatenate[Context, P], Awaitable[R]]) -> None:
        assert tag not in CONTROLS, f"two controls have the tag {tag}"
        self.tag, self._handler, CONTROLS[tag] = tag, handler, self
        _, *parameters = signature(handler).parameters.values()
        self._parameters = [each for each in parameters if each.kind is not Parameter.KEYWORD_ONLY]
        self._fields: list[Field] = [each.annotation.__metadata__[0] for each in self._parameters]

    async def __call__(self, ctx: Context, /, *values: P.args, **named: P.kwargs) -> R:
        return await self._handler(ctx, *values, **named)

    def press(self, *values: P.args, **named: P.kwargs) -> Press:
        """What a button carries, to run the handler with these values. Defaults at the end are left out."""
        given = [*values, *(named.get(each.name, each.default) for each in self._parameters[len(values) :])]
        while given and given[-1] == self._parameters[len(given) - 1].default:
            given.pop()
        written = (field.write(value) for field, value in zip(self._fields, given, strict=False))
        return Press(self.tag, tuple(argument for arguments in written for argument in arguments))

    def read(self, arguments: Sequence[Argument]) -> list[object]:
        """Raises UnknownControl. Nothing in a control's id or values is trusted."""
        rest = iter(arguments)
        values = [field.read(first, rest) for field, first in zip(self._fields, rest, strict=False)]
        if list(rest) or any(each.default is Parameter.empty for each in self._parameters[len(values) :]):
            raise UnknownControl
        return values

    async def run(self, ctx: Context, arguments: Sequence[Argument]) -> R:
        values = self.read(arguments)
        for field, seat in zip(self._fields, values, strict=False):
            if field is SEAT and seat not in (await ctx.table()).position.seats:
                raise UnknownControl
        return await self._handler(ctx, *values)  # type: ignore[call-arg, arg-type]


def control(tag: str) -> Callable[[Callable[Concatenate[Context, P], Awaitable[R]]], Control[P, R]]:
    return lambda handler: Control(tag, handler)


def fixed_control(tag: str, outcome: R) -> Control[[], R]:
    """One that always asks for the same."""

    async def handler(_: Context) -> R:
        return outcome

    return Control(tag, handler)


async def run_press(ctx: Context, press: Press) -> Outcome:
    if press.tag not in CONTROLS:
        raise UnknownControl
    outcome: Outcome = await CONTROLS[press.tag].run(ctx, press.arguments)
    return outcome
