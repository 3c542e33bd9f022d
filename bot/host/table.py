"""A table, as it is stored. A change to its fields is a change of the database's format.

Times are read from the game clock, which stands still while the bot is down.
"""

from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct, field

from bot.host.deals import Deal
from bot.host.duties import KINDS, MOST_SEATS, Kind
from bot.host.duties import Duty as Duty
from bot.host.options import DAY, Options, Prompts
from bot.host.scenario import Scenario
from engine.advisor.talk import Claim, Intention, Need, No
from engine.facts import Fact
from engine.moves import Move
from engine.pieces import Card, Role, Seat
from engine.refusal import Refusal
from engine.state import Position, State
from engine.view import View, view, with_hands_shown
from engine.world import Bits, City

User: TypeAlias = int
Status: TypeAlias = Literal["lobby", "playing", "shelved", "finished", "abandoned"]
Until: TypeAlias = Literal["window", "turn", "my-turn", "matters"]
AutomaticPass: TypeAlias = Literal["standing-pass", "missed", "still-away"]

UNTIL: tuple[Until, ...] = ("window", "turn", "my-turn", "matters")
CHANNEL = 0
"""Stands for the table's channel where a user would mean their DMs."""
CARD = -1
"""Likewise for the channel that the table's thread belongs to, where its card stands."""
ABSENT_AFTER = 3 * DAY
_recent_view = lru_cache(32)(view)
"""Every part of a page asks for it again."""


class NoSeat(Refusal):
    def __init__(self) -> None:
        super().__init__("You have no seat in this game. `/pandemic join` takes one if any is free.")


class NotBegun(Refusal):
    def __init__(self) -> None:
        super().__init__("The game has not begun. Press **Begin** once everyone has joined.")


class SeatOffer(Struct, omit_defaults=True):
    """Somebody is asked to play a seat. Until their yes, it stays as it is."""

    to: User
    stand_in: bool = False
    """The seat's owner keeps it."""
    replacing: bool = False
    """It was not the seat's own people who asked, so it stands only while they are absent."""


class Player(Struct, omit_defaults=True):
    """One seat."""

    user: User | None = None
    deputy: User | None = None
    computer: bool = False
    """With a user, the computer only stands in until they return."""
    role: Role | None = None
    """As chosen in the lobby."""
    standing_pass: Until | None = None
    missed_window: bool = False
    saw_the_stakes: bool = False
    """They were asked about the coming step, and what it may bring has not grown since."""
    orders: dict[Card, int] = {}
    """Events to play at the next Epidemic, with the number of Epidemics when that was ordered."""
    offers: dict[Card, Seat] = {}
    """Cards that a teammate may take without asking."""
    agrees: bool | None = None
    """Standing consent, or its refusal, for this game. None follows the table and their preferences."""
    prompts: Prompts | None = None
    """For this game."""
    shows_cards: bool = False
    away: bool = False
    """The owner has not come back, though their stand-in has left."""
    seat_offer: SeatOffer | None = None
    claims: list[Claim] = []
    """What its person has told the table. One of each kind at most."""
    noes: list[No] = []
    """What its person has refused the computers."""
    intentions: tuple[Intention, ...] = ()
    """What its computer has said it is after."""

    @property
    def acting(self) -> User | None:
        """The person the game turns to for this seat."""
        return None if self.computer else self.deputy or self.user

    @property
    def vacant(self) -> bool:
        return self.user is None and not self.computer

    @property
    def lent(self) -> bool:
        """Its owner does not play it now, and can take it back."""
        return self.user is not None and (self.deputy is not None or self.computer or self.away)

    def controls_offer(self, user: User | None) -> bool:
        """Whether the seat is on offer, and it is this person's part in it that would go."""
        if self.seat_offer is None or user is None:
            return False
        return user == self.user or (user == self.deputy and self.seat_offer.stand_in)


def free_seats(status: Status, players: list[Player], fixed: Deal | Scenario | None) -> int:
    """How many more people could join."""
    if status == "lobby":
        return max((fixed.seats if fixed else MOST_SEATS) - len(players), 0)
    return sum(player.vacant for player in players) if status == "playing" else 0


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
    extensions: int = 0
    guest: User | None = None
    """Whom it asks, if they have no seat and none is held for them. Its `seat` then means nothing."""

    @property
    def kind(self) -> Kind:
        return KINDS[self.duty]


class Consent(Struct):
    number: int
    asker: Seat
    awaited: list[Seat]
    moves: list[Move]
    """Empty for a request to undo."""
    user: User | None
    why: str = ""
    then_end: Until | None = None
    """The yes also ends the asker's turn, with this pass."""
    intentions: tuple[Intention, ...] = ()
    """A computer's, once the moves are made."""
    agreed: list[Seat] = []
    """Who has said yes to this very request. A standing yes is looked up anew until the moves are made."""


class Checkpoint(Struct):
    """The game before a move that can still be taken back."""

    state: State
    entries: int
    seat: Seat
    facts: list[Fact] = []
    """What the move did."""
    orders: dict[Card, int] = {}
    offers: dict[Card, Seat] = {}
    """The standing orders and offers that it used up."""
    claims: list[Claim] = []
    """Those that lapsed with it."""


class Suggestion(Struct):
    number: int
    seat: Seat
    moves: list[Move]
    spared: list[Card] = []
    """Cards that its cures must not spend."""
    means: list[str] = []
    """The cities and cards that it was about when it was made."""
    outdated: bool = False
    """It would mean others now. An undo may bring it back."""
    agreed: bool = True
    """It carries its author's yes to their own part in it."""


class ShownPlan(Struct):
    """A computer's turn, which waits for a tap."""

    number: int
    moves: list[Move]
    """Without any, it ends the turn."""
    why: str
    intentions: tuple[Intention, ...]
    concerns: list[Seat]
    """The people whose yes it needs."""
    outdated: bool = False
    """The table has been told something since, so the computer thinks again."""
    suggestion: Suggestion | None = None
    """The computer is weighing it."""

    @property
    def may_change(self) -> bool:
        return self.outdated or self.suggestion is not None


class Turn(Struct):
    """What lasts until the next player is up."""

    ended: bool = False
    ends: Until | None = None
    """It ends, with this pass, as soon as the discard or Forecast under way is done."""
    rest: list[Move] = []
    """The steps of a plan that follow a teammate's discard."""
    rest_agreed: list[Seat] = []
    """Who has said yes to that plan."""
    struck: City | None = None
    """The city of this turn's latest Epidemic."""
    refused: list[Seat] = []
    """Who has said no, so that computers do not ask again."""
    checkpoints: list[Checkpoint] = []
    goal: str | None = None
    advice_invited: bool = False
    suggestions: list[Suggestion] = []
    need: Need | None = None
    """What the computers need of a person's turn."""
    need_known: bool = False
    known: Bits = 0
    """For the log, if it ended without an action: the teammates' cards that its player knew of then."""


class Window(Struct):
    """What lasts until the position changes."""

    passed: list[Seat] = []
    insisting: list[Seat] = []
    """They have made a request or canceled a pass, so nothing passes for them unasked."""
    unlogged: list[AutomaticPass] = []
    """With private hands, the automatic passes. They are logged when the window closes."""
    roll_call: bool = False
    """The channel calls everyone, since a call to the holders alone would name them."""
    plan: ShownPlan | None = None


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
    ended_at: float | None = None
    """The Unix time at which it was won or lost."""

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
    def hints_allowed(self) -> bool:
        return len(self.people) == 1 if self.options.hints is None else self.options.hints

    def option(self, name: str) -> object:
        """An option's value, with its default worked out."""
        options = self.options
        worked_out = {
            "hands": "open" if options.open_hands else "private",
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
