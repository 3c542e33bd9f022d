"""A table, as it is stored. A change to its fields is a change of the database's format.

Times are read from the game clock, which stands still while the bot is down.
"""

from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct, field

from bot.host.deals import Deal
from bot.host.duties import Silence, Wait
from bot.host.options import DAY, Options
from bot.host.player import MOST_SEATS, Player, User
from bot.host.scenario import Scenario
from bot.host.turn import Consent, Suggestion, Turn, Window
from engine.advisor.talk import Claim, Need
from engine.language import ENGLISH, _
from engine.pieces import Role, Seat
from engine.refusal import Refusal
from engine.state import Position, State
from engine.view import View, view, with_hands_shown

Status: TypeAlias = Literal["lobby", "playing", "shelved", "finished", "abandoned"]
ABSENT_AFTER = 3 * DAY
_recent_view = lru_cache(32)(view)
"""Every part of a page asks for it again."""


class NoSeat(Refusal):
    def __init__(self) -> None:
        super().__init__(_("You have no seat in this game. `/pandemic join` takes one if any is free."))


class NotBegun(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The game has not begun. Press **Begin** once everyone has joined."))


def free_seats(status: Status, players: list[Player], fixed: Deal | Scenario | None) -> int:
    """How many more people could join."""
    if status == "lobby":
        return max((fixed.seats if fixed else MOST_SEATS) - len(players), 0)
    return sum(player.vacant for player in players) if status == "playing" else 0


class Within(Struct, frozen=True):
    """What never changes about a thread. Discord does not volunteer it once the thread is archived."""

    parent: int
    private: bool


class Table(Struct):
    id: int
    guild: int
    channel: int
    options: Options
    players: list[Player]
    touched: float
    status: Status = "lobby"
    start: State | None = None
    current: State | None = None
    turn: int = 0
    entries: int = 0
    """The length of the log."""
    decision: int = 0
    """Rises with every change of the position, so that older controls are known to be stale."""
    step_began: int = 0
    """The decision at which the present window or action phase opened."""
    serial: int = 0
    """Numbers consents and suggestions."""
    changes: int = 0
    """Numbers calls. It counts secret changes too, so no message may show it."""
    this_turn: Turn = field(default_factory=Turn)
    this_window: Window = field(default_factory=Window)
    waits: list[Wait] = []
    """Those that block play come first."""
    consent: Consent | None = None
    abandon_votes: list[User] = []
    departed: list[User] = []
    """Those of its people who were found to have left the server."""
    dms_closed: dict[User, int] = {}
    """Whose latest DM failed, and in which turn."""
    paused: bool = False
    unreachable: bool = False
    """The bot cannot post in the channel, so nobody can be expected to answer."""
    locked: bool = False
    """Its thread is locked, so its people cannot answer, even if the bot can post."""
    frozen_at: float | None = None
    had_computer: bool = False
    parent: int | None = None
    """The channel in which the bot made this table's thread."""
    private: bool = False
    """That thread is a private one, whose members the bot keeps to the table's people."""
    opener: User | None = None
    """Who runs the lobby: whoever opened it, and after they leave, whoever has sat there longest."""
    invited: list[User] = []
    """Asked to the lobby, and yet to answer."""
    closing: bool = False
    """The lobby has been silent for so long that it soon closes."""
    had_hint: bool = False
    deal: Deal | None = None
    """A lobby has one only if it was opened for it. A game of the first release has none."""
    daily: bool = False
    """It plays the daily deal for the difficulty and the seats that it begins with."""
    began_late: bool = False
    """Its deal had closed when it began, or in a lobby, when that was opened."""
    scenario: Scenario | None = None
    """A table that has one has no deal."""
    invited_as: dict[User, list[Role | None]] = {}
    """The roles that these guests keep from the game before, one for each of their seats."""
    invited_to: dict[User, list[Seat]] = {}
    """Which seats those were."""
    declined: list[User] = []
    """Who has said no to an invitation to this lobby."""
    own_roles: Literal["dealt", "chosen"] | None = None
    """Its people's setting, if a position or the last game's roles have taken its place."""
    opened_hands: bool = False
    """Nobody chose its open hands: it began with one person."""
    ended_at: float | None = None
    """The Unix time at which it was won or lost."""
    window_overdue_at: float | None = None
    """With private hands: when anybody whom the open window still asks has been awaited for three days."""
    window_overdue: bool = False
    """That time has come."""
    concede_votes: list[User] = []
    conceded: bool = False
    """Its last turns were played out with no actions."""
    within: Within | None = None
    """If its channel is a thread that was not made for it."""
    threadless: bool = False
    """It was opened with `thread: False`."""
    language: str = ENGLISH
    """Of what everybody sees."""

    @property
    def state(self) -> State:
        if self.current is None:
            raise NotBegun
        return self.current

    @property
    def begun(self) -> bool:
        return self.current is not None

    @property
    def position(self) -> Position:
        """What everyone can see. Outside the host, this and the Views are all that is read of a game."""
        return self.state

    @property
    def opening(self) -> Position:
        if self.start is None:
            raise NotBegun
        return self.start

    @property
    def holds_channel(self) -> bool:
        return self.status in ("lobby", "playing")

    @property
    def on_hold(self) -> bool:
        """Whether it cannot be played where it is."""
        return self.holds_channel and (self.unreachable or self.locked)

    @property
    def fixed(self) -> Deal | Scenario | None:
        """What decides its roles and its number of seats."""
        return self.deal or self.scenario

    @property
    def shown_deal(self) -> Deal | None:
        """The deal that its cards tell of."""
        return self.scenario.shows if self.scenario else self.deal

    @property
    def guided(self) -> bool:
        return self.scenario is not None and self.scenario.kind == "lesson"

    @property
    def most_seats(self) -> int:
        return self.fixed.seats if self.fixed else MOST_SEATS

    @property
    def free_roles(self) -> list[Role]:
        """Those that a lobby still has to choose from."""
        taken = {player.role for player in self.players}
        return [role for role in (self.scenario.roles if self.scenario else Role) if role not in taken]

    @property
    def people(self) -> list[User]:
        return list(dict.fromkeys(user for p in self.players for user in (p.user, p.deputy) if user))

    @property
    def known(self) -> list[User]:
        """Its people, and those who are invited or offered a seat."""
        offered = (player.seat_offer.to for player in self.players if player.seat_offer)
        return list(dict.fromkeys([*self.people, *offered, *self.invited]))

    @property
    def vacant_seats(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player.vacant]

    @property
    def claims(self) -> list[Claim]:
        return [claim for player in self.players for claim in player.claims]

    @property
    def shows_plans(self) -> bool:
        """Whether a computer's turn waits for a tap."""
        somebody = any(player.acting for player in self.players)
        return self.options.computers == "show-plan" and somebody and not self.guided

    @property
    def free_seats(self) -> int:
        return free_seats(self.status, self.players, self.fixed)

    @property
    def window_open(self) -> bool:
        phase = self.state.phase
        return self.this_turn.ended if phase == "actions" else phase in ("intensify", "epidemic", "infect")

    @property
    def may_end_early(self) -> bool:
        """A teammate's discard is holding up the actions. The turn can be set to end when it is done."""
        state, turn = self.state, self.this_turn
        waiting = (
            state.phase == "discard" and state.step == "actions" and state.active not in state.over_limit
        )
        return waiting and not (turn.ended or turn.ends or turn.rest)

    @property
    def opens_hands(self) -> bool:
        """Alone with computers there is nobody to hide a card from, so by default hands are open."""
        return (
            not self.begun and self.options.hands is None and len(self.people) == 1 and bool(self.computers)
        )

    @property
    def hints_allowed(self) -> bool:
        return len(self.people) == 1 if self.options.hints is None else self.options.hints

    def option(self, name: str) -> object:
        """An option's value, with its default worked out."""
        options = self.options
        worked_out = {
            "hands": "open" if options.open_hands or self.opens_hands else "private",
            "hints": self.hints_allowed,
            "window": options.window_seconds,
            "reminder": options.reminder_seconds,
        }
        return worked_out.get(name, getattr(options, name))

    @property
    def computers(self) -> frozenset[Seat]:
        return frozenset(seat for seat, player in enumerate(self.players) if player.computer)

    @property
    def needs_goal(self) -> bool:
        by_person = not self.players[self.state.active].computer
        return self.options.advice == "by-invitation" and self.this_turn.goal is None and by_person

    @property
    def advice_welcome(self) -> bool:
        return self.options.advice == "free" or self.this_turn.advice_invited

    @property
    def shown_suggestions(self) -> list[Suggestion]:
        return [each for each in self.this_turn.suggestions if self.advice_welcome and not each.outdated]

    @property
    def shown_need(self) -> Need | None:
        return self.this_turn.need if self.advice_welcome and self.computers else None

    def answers_to(self, user: User, guild: int | None, channel: int | None) -> bool:
        """Away from its channel, a game's controls work only for its players, and never in another server."""
        return channel == self.channel or (bool(self.seats_of(user)) and guild in (None, self.guild))

    def seats_of(self, user: User | None) -> list[Seat]:
        return [seat for seat, p in enumerate(self.players) if user and user in (p.user, p.deputy)]

    def played_by(self, user: User) -> list[Seat]:
        """Without the seats that they have lent to somebody."""
        return [seat for seat, player in enumerate(self.players) if player.acting == user]

    def offered_to(self, user: User | None) -> list[Seat]:
        return [seat for seat, p in enumerate(self.players) if p.seat_offer and p.seat_offer.to == user]

    def is_playing(self, user: User) -> bool:
        """Whether they have a seat that they are not away from."""
        return any(player.acting == user and not player.away for player in self.players)

    def person(self, wait: Wait) -> User | None:
        return wait.guest or wait.kind.whom(self.players[wait.seat])

    def waits_on(self, user: User) -> list[Wait]:
        """What play needs from this person."""
        return [wait for wait in self.waits if self.person(wait) == user and wait.kind.blocks]

    def silence(self, wait: Wait) -> Silence:
        timed = wait.kind.in_a_timed_window
        return timed if timed and self.window_open and self.options.window_seconds else wait.kind.silence

    def is_open(self, wait: Wait) -> bool:
        """Whether it can be answered now."""
        return self.holds_channel and (not self.paused or wait.kind.while_paused)

    @property
    def open_waits(self) -> list[Wait]:
        return [wait for wait in self.waits if self.is_open(wait)]

    def is_secret(self, wait: Wait) -> bool:
        """Whether naming this wait's seat would give away that it holds an Event."""
        return wait.kind.secret and not self.options.open_hands

    def is_asking(self, seat: Seat) -> bool:
        """Whether this seat's player is waiting for a teammate's yes, in any seat of theirs."""
        if (consent := self.consent) is None or seat in consent.awaited:
            return False
        person = self.players[seat].acting
        return seat == consent.asker or (person is not None and person == self.players[consent.asker].acting)

    def is_overdue(self, seat: Seat, now: float) -> bool:
        """Whether the game has waited three days on this seat's person, in any seat of theirs."""
        user = self.players[seat].acting
        return user is not None and any(self.is_ignored(wait, now) for wait in self.waits_on(user))

    def is_ignored(self, wait: Wait, now: float) -> bool:
        now = now if self.frozen_at is None else self.frozen_at
        return wait.since is not None and now - wait.since >= ABSENT_AFTER

    def is_absent(self, seat: Seat, now: float) -> bool:
        """Whether the person whom the game turns to for this seat cannot be expected to come."""
        player = self.players[seat]
        return player.away or player.acting in self.departed or self.is_overdue(seat, now)

    def is_replaceable(self, seat: Seat, now: float) -> bool:
        """Whether the others may give this seat away."""
        return self.players[seat].acting is None or self.is_absent(seat, now)

    def view(self, seat: Seat | None = None) -> View:
        return _recent_view(self.state, seat)

    def final_view(self) -> View:
        """Every hand shows once the game is won or lost."""
        return with_hands_shown(self.state) if self.status == "finished" else self.view()

    def view_for(self, user: User, seat: Seat | None = None) -> View:
        """With all of this person's hands: the View of one of their seats, by default the one that is up."""
        seats, state = self.seats_of(user), self.state
        if seat is None:
            awaited = [wait.seat for wait in self.waits if wait.seat in seats and wait.kind.blocks]
            seat = min(awaited or seats, key=lambda s: (s - state.active) % len(self.players), default=None)
        return view(state, seat, seats)
