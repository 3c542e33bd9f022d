"""The messages that a table owes, as they are stored in the outbox."""

from typing import Literal, TypeAlias

from msgspec import Struct

from bot.host.player import User

CHANNEL = 0
"""Stands for the table's channel where a user would mean their DMs."""
CARD = -1
"""Likewise for the channel that the table's thread belongs to, where its card stands."""

NoticeKind: TypeAlias = Literal[
    "table", "prompt", "call", "refresh", "bump", "retire", "hand", "welcome", "replay", "member"
]
"""Each destination has one live message: the table in the channel, and a prompt in a DM.

`table` and `prompt` post it anew, and `call` does so if somebody is still to be told. `refresh` edits it, and
`bump` edits it unless it is old. `retire` tidies away one that has been replaced. `member` lets somebody into
the table's private thread, or removes them from it.
"""


class Leftover(Struct, frozen=True, omit_defaults=True):
    """A message that is no longer the live one."""

    channel: int
    message: int
    turns: tuple[int, int] | None = None
    """The first and last turn whose story it is to tell. Without any, it is deleted."""


class Notice(Struct, frozen=True, omit_defaults=True):
    """A message that is owed. It is worded when it is sent, from the table as it is then."""

    kind: NoticeKind
    to: User = CHANNEL
    ping: tuple[User, ...] = ()
    """Besides those whom it calls."""
    call: int = 0
    """It makes the calls that this destination is still owed, up to those of this change."""
    leftover: Leftover | None = None
    member: User | None = None
