"""What holds after any run of requests, sensible or not."""

from contextlib import suppress
from itertools import chain
from random import Random

import msgspec
from msgspec.structs import replace

from bot.host import pings
from bot.host import requests as r
from bot.host.clocks import is_thinking, next_deadline
from bot.host.moves import STEPS
from bot.host.table import Table
from engine import moves
from engine.pieces import HAND_LIMIT
from engine.refusal import Refusal
from engine.rules import apply
from engine.world import CITY_NAMES
from tests.bot.host.random_requests import SETTINGS, visit
from tests.bot.host.table_driver import COMPUTER, NIGHT, STRANGER, A, B, C, D, lobby, sitting

GAMES = 80


def play(seed):
    """Each accepted request of a random game: the table before it, who asked what, the change, the game."""
    rng = Random(seed)
    users = rng.choice([(A, B), (A, B, C), (A, B, C, D), (A, A, B), (A, COMPUTER, B), (A, COMPUTER)])
    options = {name: rng.choice(SETTINGS[name]) for name in ("hands", "pace", "advice", "computers")}
    game = lobby(*users, seed=seed, roles="chosen", **options)
    for user in (A, B, C, D):
        game.prefer(user, quiet=rng.choice([None, NIGHT]), share_cards=rng.random() < 0.3)
    for number in range(600):
        asker, request = (r.Asker(A), r.Begin()) if number == seed % 8 else visit(game, rng)
        before, stored = game.table, msgspec.json.encode(game.table)
        try:
            change = game.submit(asker, request)
        except Refusal as refusal:  # Any other error fails the test.
            assert str(refusal)
            change = None
        assert msgspec.json.encode(before) == stored, "the given table was touched"
        if change:
            yield before, asker, request, change, game
        if game.table.status in ("finished", "abandoned"):
            return


def check_waits(table, now):
    """An unfinished game names who it waits for, and will wake up by itself."""
    if table.holds_channel:
        assert now <= next_deadline(table) < float("inf")
    if table.status != "playing":
        assert table.status == "shelved" or not any(wait.kind.blocks for wait in table.waits)
        return
    state, consent = table.state, table.consent
    assert table.waits
    for wait in (wait for wait in table.waits if wait.kind.blocks):
        owed = {
            "turn": wait.seat == state.active and state.phase == "actions" and not table.this_turn.ended,
            "discard": state.hands[wait.seat].bit_count() > HAND_LIMIT,
            "forecast": wait.seat == state.forecaster,
            "consent": consent and wait.seat in consent.awaited,
            "go-ahead": table.this_window.plan and table.players[wait.seat].acting,
            "window": state.events_in(wait.seat, state.hands[wait.seat]),
        }
        assert owed[wait.duty], wait
        person = table.players[wait.seat].acting
        if is_thinking(table, wait) or (
            person and wait.told and wait.duty == "window" and table.options.window_seconds
        ):
            assert wait.due is not None
    if table.frozen_at is None:
        assert any(is_thinking(table, wait) or not table.players[wait.seat].computer for wait in table.waits)


def check_everyone_is_called(change):
    """Whoever the table waits on has been told or is owed a call, and until then no clock runs."""
    table = change.table
    looking = {table.person(wait) for wait in table.waits if wait.duty == "look"}
    for wait in (wait for wait in table.open_waits if not wait.told):
        user = table.person(wait)
        assert wait.due is None
        if wait.call:
            assert any(user in pings.called(table, notice) for notice in change.notices), wait
        else:
            assert wait.ping_at is not None or (table.is_secret(wait) and user in looking), wait


def check_silence(before, change):
    """Time alone turns cards and obeys standing orders, and nothing else."""
    ordered = {(seat, card) for seat, player in enumerate(before.players) for card in player.orders}
    turns = [p.prepared.moves for p in before.players if p.prepared and p.prepared.ordered]
    played = [entry.turn for entry in change.entries if entry.note and entry.note.remark == "prepared"]
    for entry in change.entries:
        if entry.turn in played and any(entry.move in steps for steps in turns):
            continue
        if entry.move and not isinstance(entry.move, STEPS):
            assert (entry.facts[0].seat, entry.facts[0].card) in ordered
    if any(isinstance(entry.move, moves.Draw) and entry.turn not in played for entry in change.entries):
        assert before.this_turn.ended


def check_replay(game):
    table = game.table
    state = table.start
    for entry in game.log:
        if entry.move and not entry.undone:
            state, facts = apply(state, entry.move)
            assert facts == entry.facts
    # Telling a card and End turn are etiquette, not moves.
    left = 0 if table.this_turn.ended else state.actions_left
    assert replace(state, told=table.state.told, actions_left=left) == table.state


def check_change(before, asker, request, change, game):
    table = change.table
    check_waits(game.table, game.now)
    check_everyone_is_called(change)
    assert msgspec.json.decode(msgspec.json.encode(table), type=Table) == table
    assert table.entries == len(game.log)
    assert table.decision >= before.decision
    assert table.serial >= before.serial
    if before.current and replace(before.state, told=0) != replace(table.state, told=0):
        assert table.decision > before.decision
        check_replay(game)
    if asker == r.Asker() or isinstance(request, r.Appear | r.Repost):
        check_silence(before, change)


def gather(seed):
    """Like `play`, for a lobby that nobody begins."""
    rng = Random(seed)
    game = lobby(A, seed=seed, pace=rng.choice(SETTINGS["pace"]))
    game.prefer(B, quiet=NIGHT)
    for _ in range(60):
        user, other = rng.choices((A, B, C, D, STRANGER), k=2)
        asking = [r.Invite(other)] * 3 + [r.Drop(other), r.AnswerSeatOffer(rng.random() < 0.5), r.Join()]
        request = rng.choice([*asking, r.Leave(), r.Forget(), r.KeepOpen(), r.AddSeat(True), r.Tick()])
        if request == r.Tick():
            user, game.now = None, next_deadline(game.table)
        before, asker = game.table, r.Asker(user)
        with suppress(Refusal):
            yield before, asker, request, game.submit(asker, request), game
        if not game.table.holds_channel:
            return


def give_up(seed):
    """Like `play`, for a game with too few blue cards, in which people now and then concede."""
    rng = Random(seed)
    hands, lost = (["Forecast"], ["Airlift"], ["One Quiet Night"]), CITY_NAMES[:9]
    game = sitting(*hands, player_discard=lost, open_hands=seed % 2 == 0, options={"hints": True})
    for _ in range(100):
        voting = r.Asker(rng.choice((A, B, C))), rng.choice([r.Concede(True), r.TakeHint()])
        before, (asker, request) = game.table, voting if rng.random() < 0.15 else visit(game, rng)
        with suppress(Refusal):
            yield before, asker, request, game.submit(asker, request), game
        if game.table.status in ("finished", "abandoned"):
            return


def check_lobby(before, asker, request, change):
    table = change.table
    assert set(table.people) - set(before.people) <= {asker.user}, "somebody was seated unasked"
    assert [wait.guest for wait in table.waits if wait.guest] == table.invited
    if table.status == "lobby":
        assert table.opener in table.people
        assert not table.invited or (table.free_seats and set(table.invited).isdisjoint(table.people))
    elif request == r.Tick():
        assert before.closing, "it closed without a warning"


def test_any_run_of_requests_keeps_the_table_sound():
    accepted = set()
    for seed in range(GAMES):
        for before, asker, request, change, game in chain(play(seed), give_up(seed)):
            check_change(before, asker, request, change, game)
            accepted.add(type(request))
        for before, asker, request, change, game in gather(seed):
            check_change(before, asker, request, change, game)
            check_lobby(before, asker, request, change)
            accepted.add(type(request))
    # Only one deal in hundreds allows the first, and the sitting makes the second by itself.
    assert set(r.Request.__subclasses__()) - accepted <= {r.YieldStart, r.Told}
