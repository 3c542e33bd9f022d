"""Lets compiled code use the engine's sets of bits: `members(group)` in a loop, and `group.bit_count()`."""
# numba's low-level interface has no types.
# mypy: allow-untyped-calls, allow-untyped-decorators
# mypy: disable-error-code="misc,name-defined,call-arg,attr-defined"

from typing import Any

import numpy as np
from numba import extending, types
from numba.core import cgutils, imputils

from engine import world

members = world.members
NEIGHBORHOOD: Any = np.array([*world.NEIGHBORHOOD, 0])
"""The last is that of `NOWHERE`."""
CITIES_OF: Any = np.array(world.CITIES_OF)
COLOR_OF: Any = np.array(world.COLOR_OF)
DISTANCE: Any = np.array(world.DISTANCE, np.int8).ravel()
"""At `one * CITY_COUNT + other`."""


class _Members(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("members", types.int64)


@extending.register_model(_Members)
class _Model(extending.models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("rest", types.EphemeralPointer(types.int64))])


@extending.type_callable(members)
def _type_members(context: Any) -> Any:
    return lambda group: _Members()


@extending.lower_builtin(members, types.Integer)
def _begin(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    group = context.cast(builder, arguments[0], signature.args[0], types.int64)
    iterator.rest = cgutils.alloca_once_value(builder, group)
    return iterator._getvalue()


@extending.lower_builtin("iternext", _Members)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    pointer = context.make_helper(builder, signature.args[0], arguments[0]).rest
    rest = builder.load(pointer)
    result.set_valid(cgutils.is_not_null(builder, rest))
    result.yield_(builder.cttz(rest, cgutils.false_bit))
    builder.store(builder.and_(rest, builder.sub(rest, rest.type(1))), pointer)


@extending.intrinsic
def _ones(context: Any, group: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, arguments: builder.ctpop(*arguments)


@extending.overload_method(types.Integer, "bit_count", strict=False)
def _bit_count(group: Any) -> Any:
    return lambda group: _ones(group)
