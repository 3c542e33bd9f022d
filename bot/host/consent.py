"""Whose yes a move needs, and their answers."""

from collections.abc import Mapping, Sequence

from bot.host import requests
from bot.host.change import Change
from bot.host.computer_talk import decline
from bot.host.moves import drop_the_rest, hand_back, lapse_consent, make
from bot.host.player import User
from bot.host.preferences import Preferences
from bot.host.table import Table
from bot.host.turn import Consent, Suggestion
from bot.host.undo import take_back
from engine import moves
from engine.advisor.spending import lost_cure
from engine.effects import check_card
from engine.language import _, role_name
from engine.moves import Move
from engine.pieces import AIRLIFT, Seat
from engine.refusal import IllegalMove, Refusal
from engine.state import Position
from engine.state_edits import shown
from engine.world import Bits, bits


def concerned(position: Position, move: Move) -> Seat | None:
    """The other player whose pawn or cards this move touches."""
    if isinstance(move, moves.Give | moves.Take):
        return move.other
    if isinstance(move, moves.Airlift):
        return None if move.pawn == move.seat else move.pawn
    pawn: Seat = getattr(move, "pawn", position.active)
    return None if pawn == position.active else pawn


def is_blind_take(table: Table, move: Move, seats: Sequence[Seat]) -> bool:
    """Whether this asks for a card that the asker cannot see in the other's hand."""
    if not isinstance(move, moves.Take) or move.other in seats or move.other not in table.state.seats:
        return False
    check_card(move.card)
    return not table.state.open_hands and not table.view().hands[move.other] >> move.card & 1


def agrees_to(table: Table, seat: Seat, preferences: Preferences) -> tuple[bool, bool]:
    """Whether this seat's pawn may be moved, and its cards shared, without a question."""
    player = table.players[seat]
    if player.agrees is not None:
        return player.agrees, player.agrees
    by_table = table.options.consent == "standing" and player.acting is not None
    return by_table or preferences.move_my_pawn, by_table or preferences.share_cards


def needed(change: Change, sequence: Sequence[Move], agreed: Sequence[Seat]) -> list[Seat]:
    return to_ask(change.table, change.surroundings.preferences, change.seats, sequence, agreed)


def to_ask(
    table: Table,
    preferences: Mapping[User, Preferences],
    own: Sequence[Seat],
    sequence: Sequence[Move],
    agreed: Sequence[Seat] = (),
) -> list[Seat]:
    """Whose yes these moves need, when the player of the `own` seats makes them."""
    seats = []
    for move in sequence:
        seat = concerned(table.state, move)
        if seat is None or seat in seats or seat in own:
            continue
        player = table.players[seat]
        moving, sharing = agrees_to(table, seat, preferences.get(player.acting or 0, Preferences()))
        if is_blind_take(table, move, own):
            # Any automatic answer would show whether the card is there.
            granted = False
        elif isinstance(move, moves.Give | moves.Take):
            offered = isinstance(move, moves.Take) and player.offers.get(move.card) == table.state.active
            granted = offered or sharing or seat in agreed
        else:
            granted = moving or seat in agreed
        if not granted:
            seats.append(seat)
    return seats


def given_with(table: Table, suggestion: Suggestion) -> list[Seat]:
    """Whoever suggests a plan agrees to their own part in it."""
    author = table.players[suggestion.seat].acting
    return table.played_by(author) if author and suggestion.agreed else []


def take_back_yes(table: Table, seat: Seat) -> None:
    """Whatever this seat has agreed to, and is not yet made, needs a new yes."""
    turn, plan = table.this_turn, table.this_window.plan
    turn.rest_agreed = [each for each in turn.rest_agreed if each != seat]
    if table.consent:
        table.consent.agreed = [each for each in table.consent.agreed if each != seat]
    for suggestion in [*turn.suggestions, plan.suggestion if plan else None]:
        if suggestion and suggestion.seat == seat:
            suggestion.agreed = False


def _lacking(change: Change, asker: Seat, sequence: Sequence[Move], agreed: Sequence[Seat]) -> list[Seat]:
    """Whose yes these moves lack now, whatever they had when they were sent."""
    table = change.table
    own = table.seats_of(table.players[asker].acting) or [asker]
    asked = to_ask(table, change.surroundings.preferences, own, sequence)
    return [seat for seat in asked if seat not in agreed]


def recheck(change: Change) -> None:
    """A pending request also waits for whoever has since taken back a yes that it counted on."""
    if consent := change.table.consent:
        lacking = _lacking(change, consent.asker, consent.moves, consent.agreed)
        consent.awaited = list(dict.fromkeys([*consent.awaited, *lacking]))


def go_on_with_the_rest(change: Change) -> None:
    """The discard that a plan was waiting for is done."""
    table, turn, active = change.table, change.table.this_turn, change.table.state.active
    if not table.players[active].computer and lost_cure(table.view(), turn.rest):
        drop_the_rest(change)  # That discard may be what has made the plan's cards precious.
        return
    rest, turn.rest, user = turn.rest, [], table.players[active].acting
    if lacking := _lacking(change, active, rest, turn.rest_agreed):
        request = ask(change, active, lacking, rest, turn.rest_agreed)
        request.user, request.then_end, turn.ends = user, turn.ends, None
    else:
        make(change, rest, user, agreed=turn.rest_agreed)


def cards_shown(table: Table, own: Sequence[Seat], sequence: Sequence[Move]) -> Bits:
    """The private cards of the `own` seats that a request for these moves, or their suggestion, names."""
    named = [move.card for move in sequence if isinstance(move, moves.Give | moves.Take)]
    if any(isinstance(move, moves.Airlift) and move.pawn != move.seat for move in sequence):
        named.append(AIRLIFT)
    return bits(named) & sum(table.state.hands[seat] & ~table.view().hands[seat] for seat in own)


def ask(
    change: Change, asker: Seat, awaited: list[Seat], sequence: Sequence[Move], agreed: Sequence[Seat] = ()
) -> Consent:
    table = change.table
    if earlier := table.consent:
        if earlier.asker not in change.seats:
            role = table.state.roles[earlier.asker]
            raise Refusal(
                _(
                    "The {role}'s request is still waiting for an answer. A table has one at a time.",
                    role=role_name(role),
                )
            )
        if earlier.moves == list(sequence):
            raise Refusal(_("You have already asked. The game goes on when they answer."))
    table.serial += 1
    table.consent = Consent(table.serial, asker, awaited, list(sequence), change.asker.user)
    table.consent.agreed = [seat for seat in agreed if seat not in awaited]
    table.waits = [wait for wait in table.waits if wait.duty != "consent"]
    if sequence and asker in table.this_window.passed:
        table.this_window.passed.remove(asker)
    table.this_window.insisting.append(asker)
    table.current = shown(table.state, cards_shown(table, [asker], sequence))
    return table.consent


def pending(table: Table, number: int) -> Consent:
    if table.consent is None or table.consent.number != number:
        raise Refusal(
            _("That request has already been answered, withdrawn or overtaken. Nothing was changed.")
        )
    return table.consent


def _check_holds(seat: Seat, hand: Bits, sequence: Sequence[Move]) -> None:
    """Only the supposed holder may learn that a request fails for want of their card."""
    for move in sequence:
        if isinstance(move, moves.Give | moves.Take) and move.other == seat:
            if isinstance(move, moves.Take) and not hand >> move.card & 1:
                raise IllegalMove(_("You do not hold that card. Press **No**; nobody is told why."))
            hand ^= 1 << move.card


def answer(change: Change, request: requests.Answer) -> None:
    table = change.table
    consent = pending(table, request.number)
    # Until the moves are made, a no outweighs a yes of any kind.
    involved = [] if request.yes else [concerned(table.state, move) for move in consent.moves]
    seats = [
        s for s in change.own_seats() if s in consent.awaited or (s in involved and not table.is_asking(s))
    ]
    if not seats:
        raise Refusal(
            _("That question is for the {role}.", role=role_name(table.state.roles[consent.awaited[0]]))
        )
    if not request.yes:
        table.consent = None
        hand_back(table, consent)
        decline(change, seats, consent.asker, consent.moves, request.why)
        return
    for seat in seats:
        _check_holds(seat, table.state.hands[seat], consent.moves)
    for seat in change.seats if request.standing else ():
        table.players[seat].agrees = True
    consent.agreed += seats
    consent.awaited = [seat for seat in consent.awaited if seat not in seats]
    recheck(change)
    if not consent.awaited:
        table.consent = None
        if consent.moves:
            make(change, consent.moves, consent.user, consent.why, consent.agreed)
            table.players[consent.asker].intentions = consent.intentions
            table.this_turn.ends = consent.then_end or table.this_turn.ends
        else:
            take_back(change, consent.user)


def withdraw(change: Change, request: requests.Withdraw) -> None:
    consent = pending(change.table, request.number)
    if consent.asker not in change.own_seats():
        raise Refusal(
            _(
                "Only the {role} can withdraw that request.",
                role=role_name(change.table.state.roles[consent.asker]),
            )
        )
    lapse_consent(change, "withdrawn")


def request_undo(change: Change, _request: requests.Undo) -> None:
    table, seats = change.table, change.own_seats()
    change.check_fresh()
    if not table.this_turn.checkpoints:
        raise Refusal(
            _(
                "There is nothing to undo. End turn, a draw, an infection, a Forecast and a private card "
                "changing hands are final."
            )
        )
    owner = table.this_turn.checkpoints[-1].seat
    if owner in seats:
        take_back(change, change.asker.user)
    elif table.players[owner].computer:
        raise Refusal(_("The latest move was a computer's, and it would only make it again."))
    else:
        ask(change, seats[0], [owner], ())
