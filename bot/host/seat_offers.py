"""How the offer of a seat ends: with a yes, a no, by being taken back, or by losing its reason."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.host import invitations, requests
from bot.host.change import Change
from bot.host.log import Note, Remark
from bot.host.player import Player, User
from bot.host.reseating import give
from bot.host.table import Table
from engine.language import _, role_name
from engine.pieces import Seat
from engine.refusal import Refusal


class NotYetSeated(Refusal):
    """In place of any answer that could show a private card."""

    def __init__(self) -> None:
        super().__init__(_("You are offered a seat here, and its cards stay private until you take it."))


def as_if_seated(table: Table, user: User) -> Table:
    """The table in which a newcomer puts their first move together, since that move is their yes."""
    offered = table.offered_to(user)
    return replace(table, players=[Player(user) if s in offered else p for s, p in enumerate(table.players)])


def check_may_see_first(table: Table) -> None:
    """Nothing short of a move may show a newcomer a private card: no page, and no refusal's reason."""
    if not table.options.open_hands:
        raise NotYetSeated


def accept(change: Change) -> bool:
    """Seat the asker wherever they are offered a seat."""
    seats = change.table.offered_to(change.asker.user)
    for seat in seats:
        offer = change.table.players[seat].seat_offer
        assert offer
        give(change, seat, offer.to, stand_in=offer.stand_in)
    return bool(seats)


def end(change: Change, seats: Iterable[Seat], remark: Remark) -> None:
    for seat in seats:
        change.table.players[seat].seat_offer = None
        change.note(Note(remark, seat))


def answer(change: Change, request: requests.AnswerSeatOffer) -> None:
    if change.asker.user in change.table.invited:
        invitations.answer(change, change.asker.user, request.yes)
        return
    seats = change.table.offered_to(change.asker.user)
    if not seats:
        raise Refusal(_("No seat is on offer to you. `/pandemic join` takes one if any is free."))
    if request.yes:
        accept(change)
    else:
        end(change, seats, "seat-declined")


def of_own_seats(change: Change) -> list[Seat]:
    user = change.asker.user
    return [seat for seat, player in enumerate(change.table.players) if player.controls_offer(user)]


def take_back(change: Change, _request: requests.TakeBackSeatOffer) -> None:
    """Of one's own seats, or else of those that anyone at the table may give away."""
    table = change.table
    change.check_seated_or_moderator()
    offered = [seat for seat, player in enumerate(table.players) if player.seat_offer]
    if not offered:
        raise Refusal(_("No seat is on offer any more. Nothing was changed."))
    seats = of_own_seats(change) or [seat for seat in offered if table.is_replaceable(seat, change.now)]
    if not seats:
        raise Refusal(
            _(
                "Only the {role}'s player can take that offer back.",
                role=role_name(table.state.roles[offered[0]]),
            )
        )
    end(change, seats, "seat-kept")


def lapse(change: Change, before: Table) -> None:
    """End the offers that a yes could no longer honor."""
    table, user = change.table, change.asker.user
    for seat, player in enumerate(table.players):
        if (offer := player.seat_offer) is None:
            continue
        is_back = user is not None and user == player.acting and offer == before.players[seat].seat_offer
        needless = offer.replacing and (is_back or not table.is_replaceable(seat, change.now))
        if table.status != "playing":
            player.seat_offer = None
        elif needless or change.asker.in_server.get(offer.to) is False:
            end(change, [seat], "seat-kept")
