"""Prepared turns: drafted while others play, and then played with one tap, or at once by order."""

from collections.abc import Iterator, Sequence
from zlib import crc32

import msgspec

from bot.host import consent, requests
from bot.host.change import Change, Stale
from bot.host.computer_talk import think_again
from bot.host.log import Note
from bot.host.moves import make, mover
from bot.host.play import end_warnings
from bot.host.player import Cause, Prepared, User, Watched
from bot.host.suggestions import meaning
from bot.host.table import Table
from engine import facts, moves
from engine.advisor.danger import could_lose_this_turn
from engine.advisor.plan import coming_turn, rehearse
from engine.advisor.spending import lost_cure
from engine.language import _
from engine.moves import Move
from engine.pieces import ACTIONS, Seat
from engine.refusal import Refusal
from engine.state import Position
from engine.state_edits import shown
from engine.view import View
from engine.world import COLORS, Bits, City, members

_TALK = ("told", "offer", "claim", "claim-dropped", "goal", "shows-cards")


def is_up(table: Table, seat: Seat) -> bool:
    return seat == table.state.active and not table.this_turn.ended


def may_prepare(table: Table, user: User) -> list[Seat]:
    """This person's seats whose turn is still to come, the next one first."""
    if table.status != "playing" or table.guided:
        return []
    seats = (seat for seat in table.played_by(user) if not is_up(table, seat))
    return sorted(seats, key=lambda seat: (seat - table.state.active - 1) % len(table.players))


def check_may_prepare(table: Table, user: User, seat: Seat) -> None:
    if table.guided:
        raise Refusal(_("The guided game goes one turn at a time. In a full game you can prepare yours."))
    if seat not in table.played_by(user):
        raise Refusal(_("You can prepare a turn only for a seat that you play."))
    if is_up(table, seat):
        raise Refusal(_("That turn has begun, so there is nothing to prepare. **My hand** has its controls."))


def may_order(table: Table) -> bool:
    """With advice by invitation, every turn begins with its player's goal."""
    return table.options.advice == "free"


def _seen(table: Table, seat: Seat) -> View:
    """The board as this seat's player knows it, as if their turn were beginning."""
    return coming_turn(table.view_for(table.players[seat].acting or 0, seat))


def _contents(position: Position, city: City) -> tuple[int, ...]:
    return (*(position.count(city, color) for color in COLORS), int(position.has_station(city)))


def _watched(table: Table, seat: Seat, steps: Sequence[Move]) -> Watched:
    seen = _seen(table, seat)
    cities = {seen.pawns[seat]}
    for fact in (fact for step in rehearse(seen, steps).steps for fact in step.facts):
        if isinstance(fact, facts.Moved):
            cities |= {fact.origin, fact.to}
        elif isinstance(fact, facts.Built):
            cities |= {fact.city, fact.city if fact.moved is None else fact.moved}
        elif isinstance(fact, facts.Removed):
            cities.add(fact.city)
    return Watched(
        meaning(seen, steps),
        seen.epidemics,
        seen.outbreaks,
        seen.cured,
        seen.hands[seat] | seen.events(seat),
        {city: _contents(seen, city) for city in sorted(cities)},
        tuple(city if city in cities else None for city in seen.pawns),
        table.players[seat].heard,
        tuple(each for player in table.players for each in player.intentions if each.seat == seat),
    )


def mark(table: Table, seat: Seat, steps: Sequence[Move]) -> int:
    """Stands for what a page showed, so that nobody vouches for a change that they have not seen."""
    return crc32(msgspec.msgpack.encode(_watched(table, seat, steps)))


def cards_shown(table: Table, seat: Seat, steps: Sequence[Move]) -> Bits:
    """The private cards that the table learns of, if these steps are shown to it."""
    seen = _seen(table, seat)
    own, after = (seat, *seen.also), rehearse(seen, steps).after
    spent = sum(seen.hands[each] & ~after.hands[each] for each in own)
    return spent & ~sum(table.view().hands) | consent.cards_shown(table, own, steps)


def prepare(change: Change, request: requests.Prepare) -> None:
    table, seat, steps = change.table, request.seat, request.moves
    change.check_seated()
    check_may_prepare(table, change.asker.user or 0, seat)
    player, seen = table.players[seat], _seen(table, seat)
    earlier = player.intention
    if not steps:
        player.prepared = None
        return
    kinds = moves.Action | moves.Discard | moves.EventMove
    if not all(isinstance(move, kinds) and mover(seen, move) == seat for move in steps):
        raise Refusal(_("A prepared turn holds only that seat's own moves."))
    if request.mark not in (None, mark(table, seat, steps)):
        raise Stale
    if failure := rehearse(seen, steps).failure:
        raise Refusal(failure)
    if request.ordered and not may_order(table):
        raise Refusal(_("This table has each player state a goal first, so no turn can be played for you."))
    player.prepared = Prepared(list(steps), _watched(table, seat, steps), request.shown, request.ordered)
    if request.shown and (cards := cards_shown(table, seat, steps)):
        table.current = shown(table.state, cards)
        think_again(table)
        for holder in change.seats:
            if held := cards & table.state.hands[holder]:
                change.note(Note("told", holder, cards=tuple(members(held))), change.asker.user)
    change.talked = player.intention not in (None, earlier)


def hear(change: Change) -> None:
    """Table talk is news to everybody but its speaker."""
    if change.talked or any(entry.note and entry.note.remark in _TALK for entry in change.entries):
        for player in change.table.players:
            player.heard += player.acting not in (None, change.asker.user)


def means_the_same(table: Table, seat: Seat) -> bool:
    prepared = table.players[seat].prepared
    return prepared is not None and meaning(_seen(table, seat), prepared.moves) == prepared.watched.means


def is_waiting(table: Table, seat: Seat) -> bool:
    """Whether this seat has a prepared turn, and has not begun to play otherwise."""
    begun = is_up(table, seat) and (table.state.actions_left < ACTIONS or table.is_asking(seat))
    return table.status == "playing" and table.players[seat].prepared is not None and not begun


def changes(table: Table, seat: Seat) -> Iterator[Cause]:
    """What its player has not seen since they prepared this seat's turn, and would want to."""
    prepared = table.players[seat].prepared
    assert prepared
    then, now = prepared.watched, _watched(table, seat, prepared.moves)
    pawns = zip(now.pawns, then.pawns, strict=True)
    found: dict[Cause, bool] = {
        "meaning": now.means != then.means,
        "epidemic": now.epidemics != then.epidemics,
        "outbreak": now.outbreaks != then.outbreaks,
        "cure": now.cured != then.cured,
        "hand": now.hand != then.hand,
        "city": any(_contents(table.state, city) != was for city, was in then.cities.items())
        or any(city in then.cities and city != was for city, was in pawns),
        "talk": now.heard != then.heard or not set(now.intentions) <= set(then.intentions),
    }
    return (cause for cause, changed in found.items() if changed)


def _doubts(table: Table, seat: Seat, own: Sequence[Seat], steps: Sequence[Move]) -> Iterator[Cause]:
    if not may_order(table):
        yield "goal"
    seen = _seen(table, seat)
    if lost_cure(seen, steps):
        yield "card"
    if could_lose_this_turn(rehearse(seen, steps).after):
        yield "danger"
    if end_warnings(table, own, steps):
        yield "warning"


def obey(change: Change) -> bool:
    """Play the turn that has just begun, if it was ordered. Either way, the order is used up."""
    table, seat = change.table, change.table.state.active
    prepared, user = table.players[seat].prepared, table.players[seat].acting
    if not (prepared and prepared.ordered and is_up(table, seat)):
        return False
    own, steps = table.seats_of(user), prepared.moves
    prepared.ordered = False
    prepared.held_by = [*changes(table, seat)] or [*_doubts(table, seat, own, steps)]
    if prepared.held_by:
        return False
    change.note(Note("prepared", seat))
    if awaited := consent.to_ask(table, change.surroundings.preferences, own, steps):
        request = consent.ask(change, seat, awaited, steps)
        request.user, request.then_end = user, "window"
    else:
        make(change, steps, user)
        table.this_turn.ends = "window"
    return True


def intentions(table: Table) -> list[tuple[View, list[Move]]]:
    """The prepared turns that are shown, each with the onlooker's View of its start."""
    found = []
    for seat, player in enumerate(table.players):
        if player.prepared and player.prepared.shown and is_waiting(table, seat):
            seen = coming_turn(table.view(), seat)
            if meaning(seen, player.prepared.moves) == player.prepared.watched.means:
                found.append((seen, player.prepared.moves))
    return found
