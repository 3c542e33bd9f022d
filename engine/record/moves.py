"""Moves as a record spells them: names for numbers, and seats counted from 1."""

from typing import Any, get_args

from msgspec.structs import asdict

from engine import names
from engine.moves import Action, Move
from engine.pieces import CARD_NAMES, Seat
from engine.record.fields import ANY_CARD, BadRecord, all_named, named, quoted, require, spelled
from engine.world import COLOR_NAMES

_KINDS: dict[str, type[Move]] = {str(kind.__struct_config__.tag): kind for kind in get_args(Move)}
_MOVE = names.Names("move", _KINDS)
_SEAT_FIELDS = ("seat", "pawn", "other")
_NAMED_FIELDS = {"color": names.COLOR, "card": ANY_CARD}


def _key(field: str) -> str:
    return "from" if field == "moved" else field


def read_move(entry: dict[str, Any], place: str, active: Seat) -> Move:
    require("do" in entry, f"{place}.do", "missing")
    kind = named(_MOVE, entry["do"], f"{place}.do")
    do = kind.__struct_config__.tag
    if strangers := entry.keys() - {"do", *map(_key, kind.__struct_fields__)}:
        raise BadRecord(f"{place}: {do} has no field {quoted(min(strangers))}", place)
    values: dict[str, Any] = {}
    for field in kind.__struct_fields__:
        value, where = entry.get(_key(field)), f"{place}.{_key(field)}"
        if value is None and field == "pawn" and kind in get_args(Action):
            values[field] = active
        elif value is None:
            require(field == "moved", where, f"missing from {do}")
        elif field in _SEAT_FIELDS:
            require(type(value) is int, where, "expected a seat number")
            values[field] = value - 1
        elif field in ("cards", "order"):
            values[field] = tuple(all_named(ANY_CARD, value, where))
        else:
            values[field] = named(_NAMED_FIELDS.get(field, names.CITY), value, where)
    return kind(**values)


def write_move(move: Move) -> dict[str, Any]:
    entry: dict[str, Any] = {"do": move.__struct_config__.tag}
    for field, value in asdict(move).items():
        if field in _SEAT_FIELDS:
            entry[field] = value + 1
        elif isinstance(value, tuple):
            entry[field] = spelled(value)
        elif value is not None:
            entry[_key(field)] = (COLOR_NAMES if field == "color" else CARD_NAMES)[value]
    return entry
