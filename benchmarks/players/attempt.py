"""One thing that a player asked for, and what the bot's answer told them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from benchmarks.loopback.interactions import ACK_SECONDS, DEFER_UPDATE, REPLY, UPDATE, Interaction
from benchmarks.loopback.model import User
from bot.discord.inbound.admission import BUSY
from bot.discord.inbound.responder import DEFER_AFTER
from bot.host.change import Stale
from engine.language import LANGUAGES, speaking
from engine.moves import Move

Kind: TypeAlias = Literal["turn", "confirm", "hand", "discard", "window", "consent"]
"""`confirm` is for End turn with something unused, and `hand` opens a private hand to discard from."""
Outcome: TypeAlias = Literal["pending", "confirmed", "refused", "busy", "unknown"]


@cache
def wordings(message: Callable[[], object]) -> set[str]:
    """In every language."""
    found = set()
    for language in LANGUAGES:
        with speaking(language):
            found.add(str(message()))
    return found


class Question(NamedTuple):
    user: User
    kind: Kind
    number: int


@dataclass
class Attempt:
    question: Question
    decision: int
    """The latest that the player had been shown."""
    interaction: Interaction
    move: Move | None

    @property
    def typed(self) -> bool:
        return self.interaction.clicked is None

    @property
    def moves_on(self) -> bool:
        """If it is confirmed, the table must come to a later decision."""
        return self.move is not None or self.question.kind in ("turn", "confirm")

    @property
    def outcome(self) -> Outcome:
        asked = self.interaction
        if asked.callback == REPLY and asked.answers[0].message.only_for:
            return "busy" if asked.answers[0].version.content in wordings(BUSY) else "refused"
        if any(stale in answer.version.content for answer in asked.answers for stale in wordings(Stale)):
            return "refused"  # On a private page, in its place.
        if self.typed:
            confirmed = any(answer.message.only_for is None for answer in asked.answers)
        elif self.question.kind == "hand":
            confirmed = bool(asked.answers)
        else:
            # A silent acknowledgment means "done", unless it came only because time was running out.
            prompt = (asked.ack_seconds or 0) < DEFER_AFTER
            confirmed = asked.callback == UPDATE or (asked.callback == DEFER_UPDATE and prompt)
        return "confirmed" if confirmed else "pending" if asked.age <= ACK_SECONDS else "unknown"
