"""The host's one entrance: a table, a request and the time in; a Change out."""

from collections.abc import Callable
from typing import Any

import msgspec

from bot.host import (
    claims,
    computer_plans,
    computer_talk,
    concede,
    consent,
    departures,
    hints,
    invitations,
    lesson,
    lobby,
    pings,
    play,
    prepared,
    requests,
    restored,
    seat_offers,
    seats,
    status,
    suggestions,
    talk,
    waits,
    windows,
)
from bot.host.announce import announce, thread_members
from bot.host.change import Change, Surroundings
from bot.host.clocks import freeze_or_thaw
from bot.host.moves import drop_the_rest
from bot.host.notices import CARD, Notice
from bot.host.player import User
from bot.host.requests import Asker, Request
from bot.host.table import NotBegun, Table
from bot.host.turn import Turn
from engine.language import _
from engine.refusal import Refusal

Handler = Callable[[Change, Any], None]


def _repost(change: Change, _request: requests.Repost) -> None:
    change.repost = True


def _redraw(change: Change, _request: requests.Redraw) -> None:
    change.redraw = True


def _prepare(change: Change, request: requests.Prepare) -> None:
    check_playing(change.table)
    prepared.prepare(change, request)


_OF_PLAY: dict[type, Handler] = {
    requests.Play: play.play,
    requests.EndTurn: play.end_turn,
    requests.EndAfter: play.end_after,
    requests.YieldStart: play.yield_start,
    requests.Undo: consent.request_undo,
    requests.Answer: consent.answer,
    requests.Withdraw: consent.withdraw,
    requests.Pass: windows.pass_,
    requests.CancelPass: windows.cancel_pass,
    requests.Consider: windows.consider,
    requests.Order: windows.order,
    requests.Offer: talk.offer,
    requests.Tell: talk.tell,
    requests.MakeClaim: claims.make_claim,
    requests.DropClaim: claims.drop_claim,
    requests.SayNeed: computer_talk.say_need,
    requests.AnswerPlan: computer_plans.answer,
    requests.Weighed: computer_plans.weighed,
    requests.StateGoal: talk.state_goal,
    requests.InviteAdvice: talk.invite_advice,
    requests.Suggest: talk.suggest,
    requests.Adopt: talk.adopt,
    requests.Pause: status.pause,
}
_OF_A_LIVE_TABLE: dict[type, Handler] = {
    requests.Join: seats.join,
    requests.AnswerSeatOffer: seat_offers.answer,
    requests.TakeBackSeatOffer: seat_offers.take_back,
    requests.Departures: departures.report,
    requests.Replace: seats.replace,
    requests.AddSeat: lobby.add_seat,
    requests.RemoveComputer: lobby.remove_computer,
    requests.ChooseRole: lobby.choose_role,
    requests.ChooseDeal: lobby.choose_deal,
    requests.Configure: lobby.configure,
    requests.Invite: invitations.invite,
    requests.Drop: lobby.drop,
    requests.KeepOpen: lobby.keep_open,
    requests.Begin: lobby.begin,
    requests.Learn: lesson.take_over,
    requests.Prepare: _prepare,
    requests.ForThisGame: talk.for_this_game,
    requests.Appear: waits.appear,
    requests.TakeHint: hints.take_hint,
    requests.Concede: concede.concede,
    requests.Tick: waits.tick,
}
_OF_AN_UNFINISHED_TABLE: dict[type, Handler] = {requests.Leave: seats.leave, requests.Abandon: status.abandon}
_OF_ANY_TABLE: dict[type, Handler] = {
    requests.Resume: status.resume,
    requests.Reach: status.reach,
    requests.ThreadLock: status.thread_lock,
    requests.Forget: seats.forget,
    requests.Repost: _repost,
    requests.Redraw: _redraw,
    requests.Restored: restored.catch_up,
    requests.Told: pings.told,
    requests.DmFailed: pings.dm_failed,
}
_HANDLERS = _OF_PLAY | _OF_A_LIVE_TABLE | _OF_AN_UNFINISHED_TABLE | _OF_ANY_TABLE
_SECRET = (
    requests.Pass,
    requests.CancelPass,
    requests.Consider,
    requests.Order,
    requests.Appear,
    requests.TakeHint,
    requests.ForThisGame,
)


def check_live(table: Table) -> None:
    if table.status == "shelved":
        raise Refusal(_("This game is shelved. `/pandemic resume` brings it back."))
    if not table.holds_channel:
        raise Refusal(_("That game is over. `/pandemic rematch` or `/pandemic start` opens a new one."))


def check_playing(table: Table) -> None:
    check_live(table)
    if table.status == "lobby":
        raise NotBegun
    if table.paused:
        raise Refusal(_("The game is paused. `/pandemic resume` goes on with it."))


def open_lobby(table: Table, asker: Asker, surroundings: Surroundings) -> Change:
    change = Change(table, asker, surroundings, reseated=True)
    table.changes += 1
    table.opener = asker.user
    before = msgspec.structs.replace(table)
    if table.guided:  # It has nobody to wait for, and nothing to choose.
        lobby.begin(change, requests.Begin())
        lobby.tidy(change)
    waits.renew(change, before)
    others = tuple(user for user in pings.awake(change) if user != asker.user)
    # A ping is what adds the opener to a new thread.
    opener = (asker.user,) if table.parent and asker.user else ()
    change.notices += thread_members(table, [])
    change.notices.append(Notice("table", ping=(*opener, *others), call=table.changes))
    if table.parent:
        change.notices.append(Notice("refresh", CARD))
    return change


def decide(before: Table, asker: Asker, request: Request, surroundings: Surroundings) -> Change:
    """Raises a Refusal, or returns the change. The given table is never touched."""
    table = msgspec.msgpack.decode(msgspec.msgpack.encode(before), type=Table)
    change, kind = Change(table, asker, surroundings), type(request)
    table.changes += 1
    change.secret = kind in _SECRET and not table.options.open_hands
    departures.note(change)
    newcomer = False
    if kind in _OF_PLAY:
        check_playing(table)
        if asker.computer is not None and not table.players[asker.computer].computer:
            raise Refusal(_("A person has taken this seat back."))
        newcomer = seats.sit_down(change, request)
    elif kind in _OF_A_LIVE_TABLE or (kind in _OF_AN_UNFINISHED_TABLE and table.status != "shelved"):
        check_live(table)
    try:
        _HANDLERS[kind](change, request)
    except Refusal:
        if newcomer and not table.options.open_hands:
            raise seat_offers.NotYetSeated from None
        raise
    # A turn that is prepared in private must not even move a deadline.
    unseen = kind is requests.Prepare and not change.talked
    if asker.user is not None and (before.holds_channel or table.holds_channel) and not unseen:
        _note_presence(change, request)
    table.abandon_votes = [voter for voter in table.abandon_votes if voter in table.people]
    table.departed = [user for user in table.departed if user in table.people]
    table.dms_closed = {user: turn for user, turn in table.dms_closed.items() if user in table.people}
    freeze_or_thaw(change)
    if (table.this_turn.rest or table.this_turn.returned) and _acting(table) != _acting(before):
        drop_the_rest(change)
        table.this_turn.returned = []
    prepared.hear(change)
    windows.advance(change)
    if table.status == "playing":
        consent.recheck(change)
        talk.computers_tell(table)
        suggestions.mark_outdated(table)
        claims.lapse(change)
        computer_talk.forget_old_noes(table)
    elif table.status != "shelved":
        table.consent, table.this_turn = None, Turn()
        for player in table.players:
            player.prepared = None
    concede.lapse(table)
    computer_plans.lapse(table)
    seat_offers.lapse(change, before)
    invitations.lapse(change)
    lobby.tidy(change)
    change.reseated = _seating(table) != _seating(before)
    for checkpoint in table.this_turn.checkpoints if change.reseated else ():
        checkpoint.orders, checkpoint.offers, checkpoint.claims = (
            {},
            {},
            [],
        )  # They were somebody else's word.
    waits.renew(change, before)
    announce(change, before)
    return change


def _acting(table: Table) -> User | None:
    return table.players[table.state.active].acting


def _seating(table: Table) -> object:
    return (
        table.current is None,
        table.invited,
        [(player.user, player.deputy, player.seat_offer) for player in table.players],
    )


def _note_presence(change: Change, request: Request) -> None:
    table = change.table
    # Whoever else can change a table is a moderator, or has just left it. Onlookers keep no game alive.
    if change.seats or not isinstance(request, requests.Repost | requests.Appear | requests.Forget):
        table.touched = change.now
    for seat in change.seats:
        table.players[seat].missed_window = False
    playing_on = isinstance(request, requests.Play | requests.Adopt | requests.EndTurn)
    for votes in (table.abandon_votes, table.concede_votes):
        if playing_on and change.asker.user in votes:
            votes.remove(change.asker.user)
