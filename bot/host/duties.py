"""The kinds of wait. Whatever branches on a kind is exhaustive, so mypy names what a new one needs."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias, assert_never, get_args

from msgspec import Struct

from bot.host.player import Player, User
from engine.pieces import Seat

Duty: TypeAlias = Literal[
    "turn",
    "discard",
    "forecast",
    "window",
    "consent",
    "go-ahead",
    "vote",
    "away-vote",
    "seat-offer",
    "begin",
    "invitation",
    "last-call",
    "look",
]
"""Stored, so a name never changes. `look` is the roll call: everyone is asked to press My hand."""
Silence: TypeAlias = Literal["passes", "lapses", "reminds", "nothing"]
"""What follows at the deadline. The first two take a window's time, and the third a reminder's."""


class Kind(NamedTuple):
    silence: Silence = "reminds"
    in_a_timed_window: Silence | None = None
    """What silence does there instead."""
    computer: Literal["advises", "agrees"] | None = None
    """How a computer answers. None if only people are asked."""
    blocks: bool = True
    """Play stands still until it is answered."""
    private: bool = False
    """With private hands, the question is for its person's eyes only."""
    secret: bool = False
    """With private hands, so is the fact that they are asked."""
    whom: Callable[[Player], User | None] = lambda player: player.acting
    """Which of a seat's people is asked."""
    while_paused: bool = False


def _declared(duty: Duty) -> Kind:
    aside = Kind("nothing", blocks=False)
    match duty:
        case "turn" | "discard":
            return Kind(computer="advises")
        case "forecast":
            return Kind(computer="advises", private=True)
        case "window":
            return Kind(in_a_timed_window="passes", computer="advises", private=True, secret=True)
        case "consent":
            return Kind(in_a_timed_window="lapses", computer="agrees")
        case "go-ahead":
            return Kind()
        case "vote":
            return aside._replace(while_paused=True)
        case "away-vote":
            return aside._replace(while_paused=True, whom=lambda player: player.user)
        case "seat-offer":
            return aside._replace(while_paused=True, whom=lambda p: p.seat_offer.to if p.seat_offer else None)
        case "begin" | "invitation" | "last-call":
            return aside
        case "look":
            return Kind(in_a_timed_window="nothing", blocks=False)
        case _:
            assert_never(duty)


KINDS: dict[Duty, Kind] = {duty: _declared(duty) for duty in get_args(Duty)}


class Wait(Struct, omit_defaults=True):
    """Something that the table needs from one seat. Its clock runs only while it is `told`."""

    seat: Seat
    duty: Duty
    since: float | None = None
    """When its person was first told."""
    told: bool = False
    call: int | None = None
    """The change whose notice calls its person, until that is delivered."""
    ping_at: float | None = None
    """When a call that quiet hours hold back is owed."""
    by_dm: bool = False
    copied: bool = False
    """It is asked in the channel, and its person wants word of it by DM too."""
    due: float | None = None
    """When silence has its effect, or a computer's thought is repeated."""
    closes: float | None = None
    """The deadline that messages name. They are worded before the clock starts, so it may be a bit early."""
    left: float | None = None
    """The seconds that its clock starts with, if not a whole term."""
    reminders: int = 0
    overdue: bool = False
    """The table says that its person may be replaced. It never does of a secret wait."""
    extensions: int = 0
    guest: User | None = None
    """Whom it asks, if they have no seat and none is held for them. Its `seat` then means nothing."""

    @property
    def kind(self) -> Kind:
        return KINDS[self.duty]
