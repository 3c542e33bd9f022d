"""Which of a destination's notices goes next, and which others it makes needless."""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from bot.host.notices import Notice

POSTS: Final = ("table", "prompt", "call")
"""The kinds that may post the live message anew."""
_EDITS = ("refresh", "bump")


class Job(NamedTuple):
    number: int
    """Of the notice to write."""
    covers: list[int]
    """The others that are done when it is."""
    superseded: bool = False
    """A later notice says it better, and pings the same people."""


def _is_superseded(notice: Notice, later: Iterable[Notice]) -> bool:
    better = POSTS if notice.kind == "call" else (notice.kind,)
    return any(
        other.kind in better and other.call >= notice.call and set(other.ping) >= set(notice.ping)
        for other in later
    )


def next_job(owed: Mapping[int, Notice], has_hand: bool) -> Job:
    """New messages go in order, each under its own notice's nonce, so a repeat finds what got through."""

    def of(*kinds: str) -> list[int]:
        return [number for number, notice in owed.items() if notice.kind in kinds]

    for number in of(*POSTS, "welcome", "replay", "hand", "member"):
        notice = owed[number]
        if notice.kind in POSTS:
            later = (owed[other] for other in owed if other > number)
            return Job(number, of(*_EDITS), _is_superseded(notice, later))
        return Job(number, of("hand") if notice.kind == "hand" and has_hand else [])
    edits = of("bump") + of("refresh")
    return Job(edits[0], edits) if edits else Job(of("retire")[0], [])
