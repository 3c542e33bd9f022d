"""What a control can ask for. Posted controls must keep working, so a tag and its fields never change.

A verb may gain fields at its end, with defaults. A field that is left at None is asked for next.
"""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from typing import Annotated, Literal, TypeAlias, get_args, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import astuple, fields

from bot.chat.controls.fields import Counted, DealCode, Field, LargeNumber, Moves, Number, Numbers, OneOf
from bot.chat.controls.ids import Argument, UnknownControl
from bot.host.options import CHOICES
from bot.host.player import UNTIL, Until
from bot.host.requests import ForThisGame
from engine.advisor.talk import ClaimKind
from engine.moves import Move
from engine.pieces import EPIDEMIC, EVENTS, Card, Role, Seat
from engine.world import CITIES, COLORS, City, Color
from render.board import REGIONS


class Preference(Enum):
    """A preference and a value for it, as a button sets them."""

    ASK_EVERY = ("prompts", "every")
    ASK_WHEN_IT_MATTERS = ("prompts", "when-it-matters")
    ASK_AS_THE_TABLE = ("prompts", None)
    ASK_TO_MOVE = ("move_my_pawn", False)
    ALLOW_MOVING = ("move_my_pawn", True)
    ASK_TO_SHARE = ("share_cards", False)
    ALLOW_SHARING = ("share_cards", True)
    NO_TURN_DMS = ("dm_turns", False)
    TURN_DMS = ("dm_turns", True)


class Manner(Enum):
    """How one table treats a person, as a button sets it. New ones go last."""

    ASK_FIRST = ForThisGame(agrees=False)
    AGREE = ForThisGame(agrees=True)
    ASK_EVERYTHING = ForThisGame(agrees=False, prompts="every")
    SHOW_CARDS = ForThisGame(shows_cards=True)
    HIDE_CARDS = ForThisGame(shows_cards=False)


DraftPage: TypeAlias = Literal["steps", "far", "routes", "cure", "airlift", "grant", "remove"]
_SEAT = Number(range(4))
_CLAIM_KIND = OneOf.in_order(*get_args(ClaimKind))
_PREFERENCES = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1)]

Flag: TypeAlias = Annotated[bool, OneOf.in_order(False, True)]
HowLong: TypeAlias = Annotated[Until, OneOf.in_order(*UNTIL)]
AnySeat: TypeAlias = Annotated[Seat | None, _SEAT]
AnyCity: TypeAlias = Annotated[City | None, Number(CITIES)]
Large: TypeAlias = Annotated[int, LargeNumber()]
Steps: TypeAlias = Annotated[tuple[Move, ...], Moves()]


class Verb(Struct, frozen=True, tag_field="verb"):
    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def arguments(self) -> tuple[Argument, ...]:
        """Without the defaults at the end."""
        given = list(zip(_fields(type(self)), astuple(self), strict=True))
        while given and given[-1][1] == given[-1][0][1]:
            given.pop()
        return tuple(argument for (field, _), value in given for argument in field.write(value))

    @property
    def seats(self) -> list[Seat]:
        """Those that it names, which must be at the table."""
        given = zip(_fields(type(self)), astuple(self), strict=True)
        return [value for (field, _), value in given if field is _SEAT and value is not None]


@cache
def _fields(kind: type[Verb]) -> list[tuple[Field, object]]:
    """Each with its default."""
    hints = get_type_hints(kind, include_extras=True)
    return [(hints[field.name].__metadata__[0], field.default) for field in fields(kind)]


def read(name: str, arguments: Sequence[Argument]) -> Verb:
    """Raises UnknownControl. Nothing in a control's id or values is trusted."""
    if name not in VERBS:
        raise UnknownControl
    rest, declared = iter(arguments), _fields(VERBS[name])
    values = [field.read(first, rest) for (field, _), first in zip(declared, rest, strict=False)]
    if list(rest) or any(default is NODEFAULT for _, default in declared[len(values) :]):
        raise UnknownControl
    return VERBS[name](*values)


# The lobby, and the table itself


class Join(Verb, tag="join", frozen=True):
    pass


class Leave(Verb, tag="leave", frozen=True):
    pass


class Begin(Verb, tag="begin", frozen=True):
    pass


class Learn(Verb, tag="learn", frozen=True):
    pass


class RemoveComputer(Verb, tag="unseat", frozen=True):
    pass


class Resume(Verb, tag="resume", frozen=True):
    pass


class AddSeat(Verb, tag="seat", frozen=True):
    computer: Flag


class TakeRole(Verb, tag="role", frozen=True):
    role: Annotated[Role, OneOf.in_order(*Role)]


class Choose(Verb, tag="set", frozen=True):
    choice: Annotated[int, Number(CHOICES)]


class Quick(Verb, tag="quick", frozen=True):
    pass


class KeepOpen(Verb, tag="keep", frozen=True):
    pass


class Treatment(Verb, tag="manner", frozen=True):
    manner: Annotated[Manner, OneOf.in_order(*Manner)]


class Rematch(Verb, tag="rematch", frozen=True):
    same_roles: Flag = False


class AnswerSeatOffer(Verb, tag="sit", frozen=True):
    yes: Flag


class TakeBackSeatOffer(Verb, tag="unsit", frozen=True):
    pass


class Quit(Verb, tag="quit", frozen=True):
    """Leave a game that has begun."""

    confirmed: Flag = False
    seat: AnySeat = None


class Abandon(Verb, tag="abandon", frozen=True):
    confirmed: Flag = False
    only_vote: Flag = False


# A server's tables


class StartInThread(Verb, tag="thread", frozen=True):
    choices: Annotated[tuple[int, ...], Numbers(CHOICES)] = ()


class Tables(Verb, tag="tables", frozen=True):
    only_open: Flag = False
    page: Annotated[int, Number(range(62))] = 0


class JoinFromAfar(Verb, tag="enter", frozen=True):
    """On a card or a list, outside the table's channel."""


# A turn


class Do(Verb, tag="do", frozen=True):
    moves: Steps = ()


class Draft(Verb, tag="draft", frozen=True):
    """Moves that are not made yet, and the page on which the next is chosen."""

    page: Annotated[DraftPage, OneOf.in_order(*get_args(DraftPage))] = "steps"
    pawn: Annotated[Seat | None, Number((None, *range(4)))] = None
    subject: Annotated[int | None, Number((None, *CITIES))] = None
    """A city or a color, if the page is about one."""
    moves: Steps = ()


class Send(Verb, tag="send", frozen=True):
    """Moves that have been previewed, so that a request for consent goes out at once."""

    then_end: Flag
    confirmed: Flag
    moves: Steps


class EndAfter(Verb, tag="endafter", frozen=True):
    confirmed: Flag = False


class Go(Verb, tag="go", frozen=True):
    pawn: AnySeat = None
    city: AnyCity = None


class Cure(Verb, tag="cure", frozen=True):
    color: Annotated[Color | None, Number(COLORS)] = None
    cards: Annotated[tuple[Card, ...], Numbers(CITIES)] = ()


class End(Verb, tag="end", frozen=True):
    until: HowLong = "window"
    confirmed: Flag = False


class Dispatch(Verb, tag="dispatch", frozen=True):
    pass


class Build(Verb, tag="build", frozen=True):
    pass


class Retrieve(Verb, tag="retrieve", frozen=True):
    pass


class Discard(Verb, tag="discard", frozen=True):
    pass


class EndAndPass(Verb, tag="endpass", frozen=True):
    pass


class Undo(Verb, tag="undo", frozen=True):
    pass


class YieldStart(Verb, tag="yield", frozen=True):
    pass


# Deals, and finished games


class PlayDeal(Verb, tag="deal", frozen=True):
    code: Annotated[str, DealCode()]
    """Empty for the daily deal."""
    in_thread: Flag = False
    even_if_closed: Flag = False
    choices: Annotated[tuple[int, ...], Numbers(CHOICES)] = ()


class ChooseDeal(Verb, tag="daily", frozen=True):
    daily: Flag


class Retry(Verb, tag="retry", frozen=True):
    game: Large = 0
    """By default, the control's own."""


class Standings(Verb, tag="standings", frozen=True):
    code: Annotated[str, DealCode()]
    page: Large = 0


class History(Verb, tag="history", frozen=True):
    player: Large = 0
    """By default, everyone."""
    before: Large = 0
    """The last game of the page before."""


class PastLog(Verb, tag="pastlog", frozen=True):
    game: Large
    turn: Annotated[int, Number(range(64))] = 1
    part: Annotated[int, Number(range(64))] = 0


class PlayFrom(Verb, tag="playfrom", frozen=True):
    """Play from here: a lobby at the start of this turn of a finished game."""

    game: Large
    turn: Annotated[int, Number(range(64))]
    together: Annotated[bool | None, OneOf.in_order(None, False, True)] = None
    in_thread: Flag = False


class Cardboard(Verb, tag="cardboard", frozen=True):
    step: Annotated[Literal["form", "lobby"], OneOf.in_order("form", "lobby")]
    in_thread: Flag = False
    choices: Annotated[tuple[int, ...], Numbers(CHOICES)] = ()


class Review(Verb, tag="review", frozen=True):
    game: Large


class PastTurn(Verb, tag="pastturn", frozen=True):
    game: Large
    turn: Annotated[int, Number(range(64))]


class Stats(Verb, tag="stats", frozen=True):
    pass


class PastRecord(Verb, tag="record", frozen=True):
    game: Large


# Cards changing hands


class Share(Verb, tag="share", frozen=True):
    other: AnySeat = None
    card: AnyCity = None


class Wish(Verb, tag="wish", frozen=True):
    other: Annotated[Seat, _SEAT]


class Offer(Verb, tag="offer", frozen=True):
    card: AnyCity = None
    taker: AnySeat = None


class WithdrawOffer(Verb, tag="unoffer", frozen=True):
    card: Annotated[Card, Number(CITIES)]


class Tell(Verb, tag="tell", frozen=True):
    cards: Annotated[tuple[Card, ...], Numbers(range(EPIDEMIC))] = ()


# Events


class Event(Verb, tag="event", frozen=True):
    card: Annotated[Card | None, Number(EVENTS)] = None


class Airlift(Verb, tag="airlift", frozen=True):
    city: Annotated[City | None, Number((None, *CITIES))] = None
    pawn: AnySeat = None


class Grant(Verb, tag="grant", frozen=True):
    city: AnyCity = None


class Remove(Verb, tag="remove", frozen=True):
    city: AnyCity = None


class Arrange(Verb, tag="arrange", frozen=True):
    chosen: Annotated[tuple[City, ...], Numbers(CITIES)] = ()


class Pass(Verb, tag="pass", frozen=True):
    until: HowLong


class Order(Verb, tag="order", frozen=True):
    card: Annotated[Card, Number(EVENTS)]
    standing: Flag


class PassNext(Verb, tag="passnext", frozen=True):
    pass


class CancelPass(Verb, tag="unpass", frozen=True):
    pass


# Consent and advice


class Answer(Verb, tag="answer", frozen=True):
    yes: Flag
    standing: Flag = False


class Suggest(Verb, tag="suggest", frozen=True):
    moves: Steps = ()


class Withdraw(Verb, tag="withdraw", frozen=True):
    pass


class Goal(Verb, tag="goal", frozen=True):
    pass


class InviteAdvice(Verb, tag="advice", frozen=True):
    pass


class SuggestSparing(Verb, tag="spare", frozen=True):
    spared: Annotated[tuple[Card, ...], Counted(CITIES)]
    moves: Steps


class Adopt(Verb, tag="adopt", frozen=True):
    then_end: Flag = False
    confirmed: Flag = False
    cards: Annotated[tuple[Card, ...], Numbers(CITIES)] = ()


class AnswerPlan(Verb, tag="goahead", frozen=True):
    yes: Flag


class Talk(Verb, tag="talk", frozen=True):
    seat: AnySeat = None
    kind: Annotated[ClaimKind | None, _CLAIM_KIND] = None
    subject: Annotated[int | None, Number(range(EPIDEMIC))] = None
    other: AnySeat = None


class DropClaim(Verb, tag="untalk", frozen=True):
    seat: Annotated[Seat, _SEAT]
    kind: Annotated[ClaimKind, _CLAIM_KIND]


class Hint(Verb, tag="hint", frozen=True):
    pass


# Looking, and a person's own things


class Zoom(Verb, tag="zoom", frozen=True):
    region: Annotated[str | None, OneOf.in_order(*REGIONS)] = None


class Log(Verb, tag="log", frozen=True):
    turn: Annotated[int | None, Number(range(64))] = None
    part: Annotated[int, Number(range(64))] = 0


class Rules(Verb, tag="rules", frozen=True):
    guide: Flag = False


class Prefer(Verb, tag="prefer", frozen=True):
    preference: Annotated[Preference, OneOf(dict(zip(_PREFERENCES, Preference, strict=True)))]


class Forget(Verb, tag="forget", frozen=True):
    confirmed: Flag = False


class Hand(Verb, tag="hand", frozen=True):
    pass


class Ahead(Verb, tag="ahead", frozen=True):
    pass


class Text(Verb, tag="text", frozen=True):
    pass


class Piles(Verb, tag="piles", frozen=True):
    pass


class Odds(Verb, tag="odds", frozen=True):
    pass


class Preferences(Verb, tag="preferences", frozen=True):
    pass


class More(Verb, tag="more", frozen=True):
    """A menu has one verb, so this one carries the others."""

    entry: Annotated[
        Verb,
        OneOf.in_order(
            *(Odds(), Hint(), Zoom(), Log(), Piles(), Text(), Rules(), Ahead(), EndAndPass(), Preferences()),
            Talk(),
        ),
    ]


class _AnyOf:
    """A verb of one of these kinds, by its place, so new ones go last. It takes the remaining arguments."""

    def __init__(self, *kinds: type[Verb]) -> None:
        self._kinds = kinds

    def write(self, value: Verb) -> Sequence[Argument]:
        return (self._kinds.index(type(value)), *value.arguments)

    def read(self, first: Argument, rest: Iterator[Argument]) -> Verb:
        if first is None or first >= len(self._kinds):
            raise UnknownControl
        return read(str(self._kinds[first].__struct_config__.tag), list(rest))


class Anyway(Verb, tag="anyway", frozen=True):
    """The same again, from somebody who has been told what it costs in a deal's ranking."""

    entry: Annotated[
        Verb,
        _AnyOf(
            *(Begin, Join, JoinFromAfar, PastLog, PastRecord, Review, PastTurn, PlayFrom),
            *(Log, Piles, Text, Zoom, Odds),
        ),
    ]


VERBS = {str(kind.__struct_config__.tag): kind for kind in Verb.__subclasses__()}
