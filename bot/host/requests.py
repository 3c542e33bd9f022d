"""Everything that can be asked of a table, whether by command, button, deadline or computer."""

from typing import Any, Literal

from msgspec import Struct

from bot.host.options import Prompts
from bot.host.player import Until, User
from bot.host.table import Within
from engine.advisor.talk import Claim, ClaimKind, Intention, Need
from engine.advisor.why import Why
from engine.moves import Move
from engine.pieces import Card, Role, Seat

NOBODY: User = 0


class Request(Struct, frozen=True):
    pass


class Asker(Struct, frozen=True):
    """Who asks, and how. With neither a user nor a computer, it is the bot itself."""

    user: User | None = None
    computer: Seat | None = None
    moderator: bool = False
    decision: int | None = None
    """The decision that a pressed control belongs to; None for a typed command."""
    in_server: dict[User, bool] = {}
    """For the people who have just been looked up, whether they are still there."""
    anyway: bool = False
    """They have been told what it costs in a deal's ranking, and want it all the same."""
    spends_anyway: bool = False
    """They have been told that their moves cost a cure, and want them all the same."""


class Join(Request, frozen=True):
    """Take a seat in the lobby, a vacant or offered seat, or one's own seat back."""


class AddSeat(Request, frozen=True):
    computer: bool


class RemoveComputer(Request, frozen=True):
    pass


class ChooseRole(Request, frozen=True):
    role: Role


class Configure(Request, frozen=True):
    changes: dict[str, Any]


class Invite(Request, frozen=True):
    user: User


class Drop(Request, frozen=True):
    """From a lobby, whether they are seated or only invited."""

    user: User


class KeepOpen(Request, frozen=True):
    """The lobby is still wanted."""


class ChooseDeal(Request, frozen=True):
    daily: bool
    thread: int | None = None
    """A private one that was made for the lobby to move into."""
    parent: int | None = None


class Begin(Request, frozen=True):
    pass


class Learn(Request, frozen=True):
    """The asker's own lobby becomes a guided game."""


class Leave(Request, frozen=True):
    to: User | Literal["computer"] | None = None
    until_back: bool = False
    seat: Seat | None = None
    """By default, all of the asker's."""
    ask_first: bool = False
    """If it would end the game, it is refused with a question."""


class Replace(Request, frozen=True):
    seat: Seat
    by: User | Literal["computer"]
    whom: User | None = None
    """Who played the seat when this was asked, or NOBODY. It is refused if that has changed."""


class AnswerSeatOffer(Request, frozen=True):
    yes: bool


class TakeBackSeatOffer(Request, frozen=True):
    pass


class Departures(Request, frozen=True):
    """It only brings word of who has left the server."""


class Forget(Request, frozen=True):
    pass


class Abandon(Request, frozen=True):
    ask_first: bool = False
    """If it would end the game on this one person's word, it is refused with a question."""
    only_vote: bool = False
    """A moderator counts as any player."""


class Concede(Request, frozen=True):
    confirmed: bool = False
    """They have been told that their vote ends the game."""


class Pause(Request, frozen=True):
    pass


class Resume(Request, frozen=True):
    channel: int
    parent: int | None = None
    """If the channel is a private thread that was made for it, the one that it belongs to."""
    within: Within | None = None
    """If it is any other thread."""


class Play(Request, frozen=True):
    """Moves to be made together or not at all."""

    moves: tuple[Move, ...]
    why: Why | None = None
    """A computer's reason."""
    then_end: Until | None = None
    """End the turn once they are made, with this pass."""
    confirmed: bool = False
    """End turn's warnings have been seen."""
    intentions: tuple[Intention, ...] = ()
    """A computer's, once they are made."""
    drafted: bool = False
    """They were previewed, and stand for as long as they mean the same."""


class Prepare(Request, frozen=True):
    """Keep these steps for a seat's next turn. Without any, nothing is kept."""

    seat: Seat
    moves: tuple[Move, ...] = ()
    shown: bool = False
    ordered: bool = False
    mark: int | None = None
    """Of what the asker had before them. It is refused if that has changed."""


class EndTurn(Request, frozen=True):
    confirmed: bool = False
    until: Until = "window"
    why: Why | None = None
    intentions: tuple[Intention, ...] = ()
    """Like the reason, only a computer has them."""


class YieldStart(Request, frozen=True):
    pass


class Undo(Request, frozen=True):
    pass


class Answer(Request, frozen=True):
    number: int
    yes: bool
    standing: bool = False
    """The yes holds for the rest of this game."""
    why: Why | None = None
    """A computer's reason."""


class EndAfter(Request, frozen=True):
    """Let the yes to one's own pending request end the turn too."""

    number: int
    confirmed: bool = False


class ForThisGame(Request, frozen=True):
    """Change how this table treats the asker. None leaves a thing as it is."""

    agrees: bool | None = None
    prompts: Prompts | None = None
    shows_cards: bool | None = None


class Withdraw(Request, frozen=True):
    number: int


class Pass(Request, frozen=True):
    until: Until = "window"
    ahead: bool = False
    """A single pass counts for a later window only if it says so. Otherwise it is a late or double one."""


class CancelPass(Request, frozen=True):
    pass


class Consider(Request, frozen=True):
    """A holder has started to play an Event, and needs more time."""


class Order(Request, frozen=True):
    card: Card
    standing: bool


class Offer(Request, frozen=True):
    card: Card
    taker: Seat | None
    """None takes the offer back."""


class Tell(Request, frozen=True):
    cards: tuple[Card, ...]


class MakeClaim(Request, frozen=True):
    claim: Claim


class DropClaim(Request, frozen=True):
    seat: Seat
    kind: ClaimKind


class SayNeed(Request, frozen=True):
    """The computers have worked out what they need of this turn, if anything."""

    need: Need | None


class AnswerPlan(Request, frozen=True):
    """Let a computer's plan go ahead, or refuse one's own part in it."""

    number: int
    yes: bool


class Weighed(Request, frozen=True):
    """A computer's answer to a suggestion."""

    number: int
    taken: bool
    why: Why
    intentions: tuple[Intention, ...] = ()


class StateGoal(Request, frozen=True):
    text: str


class InviteAdvice(Request, frozen=True):
    pass


class Suggest(Request, frozen=True):
    moves: tuple[Move, ...]
    spared: tuple[Card, ...] = ()
    """Cards that its cures must not spend."""


class Adopt(Request, frozen=True):
    number: int
    then_end: Until | None = None
    confirmed: bool = False
    cards: tuple[Card, ...] = ()
    """Those that its cures spend, where the holder has a choice."""


class TakeHint(Request, frozen=True):
    """A player is about to be shown one, which sets the game apart in the standings."""


class Repost(Request, frozen=True):
    pass


class Appear(Request, frozen=True):
    """A player has looked at the game, or changed their preferences."""

    new_quiet_hours: bool = False
    new_preferences: bool = False


class Tick(Request, frozen=True):
    """A deadline has come."""


class Redraw(Request, frozen=True):
    """Something outside the table has changed what its messages say, such as the time of a deadline."""


class Restored(Request, frozen=True):
    """The table has come back from a backup."""


class Told(Request, frozen=True):
    """This destination has had its calls, up to those of this change."""

    to: User
    call: int
    arrived: bool = True
    """False if no message went there, because its person had the answer to their own tap."""


class DmFailed(Request, frozen=True):
    user: User


class Reach(Request, frozen=True):
    """What the latest attempt to post in the channel found."""

    channel: Literal["open", "blocked", "gone"]
    where: int | None = None
    """The channel that was tried, since the game may have moved meanwhile."""


class ThreadLock(Request, frozen=True):
    """What Discord last said of the thread that the table is in, or was until a moment ago."""

    thread: int
    locked: bool
