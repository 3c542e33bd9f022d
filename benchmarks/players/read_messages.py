"""Reading messages by their control ids, which are a stored format, and never by their wording."""

from functools import lru_cache

from benchmarks.loopback.model import Channel, Json, Message, Version
from bot.ui.control_ids import ControlId, unpack
from engine.moves import Move

# Remembered, because the players share their processors with the bot that is being timed.
_read = lru_cache(20_000)(ControlId.read)


@lru_cache(100_000)
def _moves(name: str, *values: str) -> tuple[Move, ...]:
    return unpack(ControlId.read(name, values).press.arguments)


def controls(version: Version, verb: str) -> list[Json]:
    return [control for control in version.controls if _read(control["custom_id"]).press.tag == verb]


def control(version: Version, verb: str, *arguments: int) -> str | None:
    """The id of the first control with this verb whose arguments begin so."""
    ids = (each["custom_id"] for each in controls(version, verb))
    return next((each for each in ids if _read(each).press.arguments[: len(arguments)] == arguments), None)


def offered(version: Version) -> dict[Move, tuple[str, ...]]:
    """The single moves on offer, each with its control's id, and its value if that is a menu."""
    ways = [
        (each["custom_id"], *values)
        for each in controls(version, "do")
        for values in [[option["value"]] for option in each.get("options", ())] or [[]]
    ]
    return {moves[0]: way for way in ways if len(moves := _moves(*way)) == 1}


def is_closing(version: Version) -> bool:
    return control(version, "rematch") is not None


def decision(version: Version) -> int | None:
    """Of a table message, or a closing one. None for any other, and for one that has lost its controls."""
    name = control(version, "more") or control(version, "rematch")
    return _read(name).number if name else None


def tables(channel: Channel) -> list[Message]:
    """Those that were posted as a table, oldest first, with those that have been deleted since."""
    public = (message for message in channel.messages if message.only_for is None)
    return [message for message in public if decision(message.versions[0]) is not None]


def files(channel: Channel, suffix: str) -> list[Message]:
    return [m for m in channel.messages if any(file.filename.endswith(suffix) for file in m.now.attachments)]
