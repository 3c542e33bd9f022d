"""The kinds of wait. Each is declared here once, and whatever else branches on a kind is exhaustive."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, assert_never, get_args

from engine import moves
from engine.legal import legal_events
from engine.pieces import Seat

if TYPE_CHECKING:
    from bot.host.table import Player, Table, User

MOST_SEATS = 4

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


def _acting(player: "Player") -> "User | None":
    return player.acting


def _owner(player: "Player") -> "User | None":
    return player.user


def _offered(player: "Player") -> "User | None":
    return player.seat_offer.to if player.seat_offer else None


class Kind(NamedTuple):
    asks: Callable[["Table"], Iterable[Seat]]
    silence: Callable[["Table"], Silence]
    computer: Literal["advises", "agrees"] | None = None
    """How a computer answers. None if only people are asked."""
    blocks: bool = True
    """Play stands still until it is answered."""
    private: bool = False
    """With private hands, the question is for its person's eyes only."""
    secret: bool = False
    """With private hands, so is the fact that they are asked."""
    whom: Callable[["Player"], "User | None"] = _acting
    """Which of a seat's people is asked."""
    while_paused: bool = False
    guests: Callable[["Table"], Iterable["User"]] = lambda _: ()
    """The people without a seat whom it asks."""


def holders(table: "Table") -> list[Seat]:
    """The seats with an Event that is worth a question in this window."""
    state = table.state
    if state.phase == "actions" and len(state.player_deck) < 2:
        return []  # The draw loses, whatever is played.
    playable = {seat: legal_events(state, seat) for seat in state.seats}
    if state.phase == "intensify":  # The other Events lose nothing by waiting for the next window.
        return [seat for seat in playable if moves.ResilientPopulation in map(type, playable[seat])]
    return [seat for seat in playable if playable[seat]]


def undecided(table: "Table") -> list[Seat]:
    if table.status != "playing" or not table.window_open:
        return []
    return [seat for seat in holders(table) if seat not in table.this_window.passed]


def _to_act(table: "Table") -> list[Seat]:
    if (plan := table.this_window.plan) and not plan.may_change:
        return []
    return [table.state.active] if table.state.phase == "actions" and not table.window_open else []


def _to_discard(table: "Table") -> list[Seat]:
    return table.state.over_limit if table.state.phase == "discard" else []


def _to_arrange(table: "Table") -> list[Seat]:
    return [] if table.state.forecaster is None else [table.state.forecaster]


def _to_agree(table: "Table") -> list[Seat]:
    return table.consent.awaited if table.consent else []


def _to_go_ahead(table: "Table") -> list[Seat]:
    """Anyone may answer, but one person is called: whose yes the plan needs, or else whoever is up next."""
    if (plan := table.this_window.plan) is None:
        return []

    def rank(seat: Seat) -> tuple[bool, bool, int]:
        player = table.players[seat]
        gone = player.away or player.acting in table.departed
        return seat not in plan.concerns, gone, (seat - table.state.active) % len(table.players)

    return sorted((seat for seat, player in enumerate(table.players) if player.acting), key=rank)[:1]


def _everyone(table: "Table") -> list[Seat]:
    """One seat for each person who is playing."""
    return [seats[0] for user in table.people if (seats := table.played_by(user))]


def _to_vote(table: "Table") -> list[Seat]:
    return [table.played_by(user)[0] for user in _yet_to_vote(table) if table.played_by(user)]


def _to_vote_from_afar(table: "Table") -> list[Seat]:
    return [table.seats_of(user)[0] for user in _yet_to_vote(table) if not table.played_by(user)]


def _yet_to_vote(table: "Table") -> list["User"]:
    votes = table.abandon_votes
    return [user for user in table.people if votes and user not in (*votes, *table.departed)]


def _to_take_a_seat(table: "Table") -> list[Seat]:
    return [seats[0] for user in table.known if (seats := table.offered_to(user))]


def _to_begin(table: "Table") -> list[Seat]:
    return _everyone(table) if table.status == "lobby" and len(table.players) == table.most_seats else []


def _to_keep_it_open(table: "Table") -> list[Seat]:
    return _everyone(table) if table.closing else []


def _to_look(table: "Table") -> list[Seat]:
    return _everyone(table) if table.this_window.roll_call and table.status == "playing" else []


def _reminds(_: "Table") -> Silence:
    return "reminds"


def _nothing(_: "Table") -> Silence:
    return "nothing"


def _in_a_timed_window(then: Silence) -> Callable[["Table"], Silence]:
    return lambda table: then if table.window_open and table.options.window_seconds else "reminds"


def _declared(duty: Duty) -> Kind:
    match duty:
        case "turn":
            return Kind(_to_act, _reminds, "advises")
        case "discard":
            return Kind(_to_discard, _reminds, "advises")
        case "forecast":
            return Kind(_to_arrange, _reminds, "advises", private=True)
        case "window":
            return Kind(undecided, _in_a_timed_window("passes"), "advises", private=True, secret=True)
        case "consent":
            return Kind(_to_agree, _in_a_timed_window("lapses"), "agrees")
        case "go-ahead":
            return Kind(_to_go_ahead, _reminds)
        case "vote":
            return Kind(_to_vote, _nothing, blocks=False, while_paused=True)
        case "away-vote":
            return Kind(_to_vote_from_afar, _nothing, blocks=False, whom=_owner, while_paused=True)
        case "seat-offer":
            return Kind(_to_take_a_seat, _nothing, blocks=False, whom=_offered, while_paused=True)
        case "begin":
            return Kind(_to_begin, _nothing, blocks=False)
        case "invitation":
            return Kind(lambda _: (), _nothing, blocks=False, guests=lambda table: table.invited)
        case "last-call":
            return Kind(_to_keep_it_open, _nothing, blocks=False)
        case "look":
            return Kind(_to_look, _in_a_timed_window("nothing"), blocks=False)
        case _:
            assert_never(duty)


KINDS: dict[Duty, Kind] = {duty: _declared(duty) for duty in get_args(Duty)}
