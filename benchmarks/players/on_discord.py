"""The people at one table. They move at random, and only when a message calls on them.

They never ask for the board or a hand, so a message that fails to come stops their game.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from benchmarks.loopback.interactions import Interaction
from benchmarks.loopback.model import SILENT, Channel, Message, User
from benchmarks.loopback.server import Loopback
from benchmarks.players.attempt import Attempt, Kind, Question
from benchmarks.players.read_messages import control, controls, decision, is_closing, offered, tables
from bot.ui.control_ids import ControlId
from engine.moves import Discard, Drive, Move, OneQuietNight, Treat
from engine.pieces import CARD_NAMES, ONE_QUIET_NIGHT
from engine.world import CITY_NAMES, COLOR_NAMES

_VERBS: dict[Kind, str] = {
    "turn": "end",
    "confirm": "end",
    "window": "pass",
    "consent": "answer",
}


@dataclass(eq=False)
class Party:
    discord: Loopback
    channel: Channel
    users: list[User]
    """By seat. Any further seat is the computer's."""
    private: bool
    typing: float
    """The chance that somebody types a command rather than pressing a control."""
    rng: Random
    haste: float = 0
    """The chance that somebody ends their turn rather than acting."""
    with_computer: bool = False
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def table(self) -> Message | None:
        return next((m for m in reversed(self.channel.history()) if decision(m.now) is not None), None)

    @property
    def decision(self) -> int:
        return (decision(table.now) or 0) if (table := self.table) else 0

    @property
    def over(self) -> bool:
        return (table := self.table) is not None and is_closing(table.now)

    def asked(self) -> list[tuple[Question, Message]]:
        """The open questions; none while an earlier answer is under way."""
        if (self.attempts and self.attempts[-1].outcome == "pending") or not (table := self.table):
            return []
        settled = {each.question for each in self.attempts if each.outcome in ("confirmed", "refused")}
        return [pair for pair in self._questions(table, self.decision) if pair[0] not in settled]

    def act(self) -> Attempt | None:
        """Answers one open question, if there is one."""
        if not (questions := self.asked()):
            return None
        shown = self.decision
        question, message = self.rng.choice(questions)
        shown = shown if question.kind == "consent" else question.number  # A DM may be ahead of the table.
        self.attempts.append(Attempt(question, shown, *self._answer(question, message, shown)))
        return self.attempts[-1]

    def has_heard(self, user: User, since: int) -> bool:
        """A message has called them at this decision or later, or their own answered tap has led there."""
        for channel in (self.channel, self.discord.world.dm(user)):
            for message in channel.messages:
                loud = user.id in message.pinged or (
                    channel.recipient and not message.versions[0].flags & SILENT
                )
                numbers = (
                    ControlId.read(c["custom_id"]).number for v in message.versions for c in v.controls
                )
                if loud and max(numbers, default=0) >= since:
                    return True
        answered = [each for each in self.attempts if each.interaction.callback]
        if not answered and user is self.users[0]:
            return True  # Begin was their tap.
        latest = max((each.decision for each in self.attempts if each.decision < since), default=0)
        return any(each.question.user is user and each.decision >= latest for each in answered)

    def transcript(self) -> str:
        """What was asked for and what was shown, for finding the cause of a finding."""
        lines = [
            (each.interaction.sent_at, f"{each.question} {each.move} typed={each.typed}: {each.outcome}")
            for each in self.attempts
        ]
        for channel in (self.channel, *map(self.discord.world.dm, self.users)):
            for message in channel.messages:
                reader = message.only_for or channel.recipient
                about = f"{message.id} to {reader.name if reader else 'all'}, pinging {set(message.pinged)}"
                lines += [
                    (v.at, f"{about}, at {decision(v)}: {v.content[-200:]!r}") for v in message.versions
                ]
        return "\n".join(f"{at:.2f} {line}" for at, line in sorted(lines))

    def _questions(self, table: Message, shown: int) -> Iterator[tuple[Question, Message]]:
        turn = self._called_to_the_turn()
        for user in self.users:
            places: list[tuple[Message, tuple[Kind, ...]]] = [(table, ("turn",))] * (user.id in turn)
            if self._is_watching(user, shown):
                places.append((table, ("hand", "discard", "window", "consent")))
            for message in (*self.channel.history(user), *self.discord.world.dm(user).history()):
                if message.only_for:
                    places.append((message, ("confirm", "discard", "window")))
                elif user.id in message.pinged or message.channel.recipient:
                    places.append((message, ("discard", "window", "consent")))
            for message, kinds in places:
                for kind in kinds:
                    name = _control_for(kind, message)
                    if name and ((number := ControlId.read(name).number) >= shown or kind == "consent"):
                        yield Question(user, kind, number), message

    def _called_to_the_turn(self) -> frozenset[int | str]:
        """A turn's table pings its player, unless their own tap has led to it."""
        turns = [m for m in tables(self.channel) if control(m.versions[0], "end")]
        if not turns or turns[-1].pinged:
            return turns[-1].pinged if turns else frozenset()
        return frozenset([self.last_to_tap(turns[-1]).id])

    def last_to_tap(self, message: Message) -> User:
        """Whose answered request came last before this message. The first player begins the game."""
        earlier = (
            each for each in reversed(self.attempts) if each.interaction.sent_at < message.versions[0].at
        )
        return next((each.question.user for each in earlier if each.outcome != "refused"), self.users[0])

    def _is_watching(self, user: User, shown: int) -> bool:
        """They have only just tapped, or have been pinged since they last did."""
        own = [attempt for attempt in self.attempts if attempt.question.user is user]
        before = max((each.decision for each in self.attempts if each.decision < shown), default=0)
        if own and own[-1].decision >= before:
            return True
        since = own[-1].interaction.sent_at if own else 0
        return any(user.id in m.pinged and m.versions[0].at > since for m in self.channel.messages)

    def _answer(self, question: Question, message: Message, shown: int) -> tuple[Interaction, Move | None]:
        user, kind, people = question.user, question.kind, self.discord.people
        ways = {m: way for m, way in offered(message.now).items() if isinstance(m, Drive | Treat | Discard)}
        acts = kind == "discard" or (kind == "turn" and ways and self.rng.random() >= self.haste)
        move = self.rng.choice(list(ways)) if acts else None
        # After an attempt with no answer the position is in doubt, and only a control names its decision.
        sure = all(each.outcome != "unknown" for each in self.attempts if each.decision == shown)
        if sure and (move or kind == "turn") and self.rng.random() < self.typing:
            return people.slash(user, self.channel, *_command(move)), move
        if move:
            name, *values = ways[move]
            return (people.choose if values else people.click)(user, message, name, *values), move
        quiet_night = control(message.now, "event", ONE_QUIET_NIGHT)
        if kind == "window" and quiet_night and (self.private or len(self.users) == 1):
            return people.click(user, message, quiet_night), OneQuietNight(self.users.index(user))
        return people.click(user, message, _control_for(kind, message) or ""), None


def _control_for(kind: Kind, message: Message) -> str | None:
    if kind == "discard":
        return next((way[0] for move, way in offered(message.now).items() if isinstance(move, Discard)), None)
    if kind == "hand":  # Discard… leads to the same page as My hand, and stands before it.
        both = controls(message.now, "hand")
        return str(both[0]["custom_id"]) if both[1:] else None
    # Consent is refused, since a yes may be impossible. A pass is for one window.
    arguments = {"consent": [0], "window": [0], "confirm": [0, 1]}
    return control(message.now, _VERBS[kind], *arguments.get(kind, []))


def _command(move: Move | None) -> tuple[str, dict[str, str]]:
    match move:
        case Drive(to=city):
            return "move", {"city": CITY_NAMES[city], "by": "drive"}
        case Treat(color=color):
            return "treat", {"color": COLOR_NAMES[color]}
        case Discard(card=card):
            return "discard", {"card": CARD_NAMES[card]}
    return "end", {}
