"""Requests, answers, lapses and second thoughts, at random and mostly inside Event windows.

The judge keeps its own account of who has heard and who has agreed, and believes no flag of the host's.
"""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.host import consent, pings, waits, windows
from bot.host import requests as r
from bot.host.awaited import undecided
from bot.host.clocks import next_deadline
from bot.host.notices import CHANNEL
from bot.host.player import UNTIL
from engine import moves
from engine.pieces import AIRLIFT, CARD_NAMES, EVENTS
from engine.refusal import Refusal
from engine.world import CITY_NAMES, NEIGHBORS, members
from tests.bot.host.random_requests import answer_to
from tests.bot.host.table_driver import NIGHT, A, B, C, D, sitting

GAMES, STEPS = 300, 60


class Evening:
    def __init__(self, seed):
        rng = self.rng = Random(seed)
        cities = iter(rng.sample(CITY_NAMES[1:], 20))
        hands = [[next(cities) for _ in range(size)] for size in (2, 2, rng.choice([2, 5]), 2)]
        for event in EVENTS:
            rng.choice(hands[:2] + hands[3:]).append(CARD_NAMES[event])
        hands[2] += [next(cities), next(cities)]
        hands[0].append("Atlanta")
        self.users = rng.choice([(A, B, C, D), (A, B, C, D), (A, B, C, A)])
        self.game = sitting(
            *(hand[-7:] for hand in hands),
            roles=("Dispatcher", "Researcher", "Medic", "Scientist"),
            users=self.users,
            open_hands=rng.random() < 0.3,
            options={"pace": rng.choice(["live", "by-post"]), "consent": rng.choice(["ask", "standing"])},
        )
        for user in rng.sample(self.users, 2):
            self.game.do(user, r.ForThisGame(agrees=rng.random() < 0.5))
        self.game.delivering = False
        self.closed = {user for user in self.users if rng.random() < 0.15}
        self.outbox, self.agreed, self.met = [], set(), Counter()
        self.heard = dict.fromkeys(self.questions(), True)

    def questions(self):
        table = self.game.table
        return {
            (table.person(wait), wait.seat, wait.duty, table.decision * (wait.duty == "window")): wait
            for wait in table.open_waits
            if table.person(wait)
        }

    def tell(self, users):
        self.heard = {key: heard or key[0] in users for key, heard in self.heard.items()}

    def submit(self, user, request):
        game, before = self.game, self.game.table
        change = game.do(user, request)
        self.outbox += change.notices
        self.heard = {key: self.heard.get(key, False) for key in self.questions()}
        self.tell([user])
        self.note_answers(before, user, request)
        self.check_yeses(before, change)
        if request == r.Tick():
            self.check_silence(before)
        for key, wait in self.questions().items():
            assert wait.due is None or self.heard[key], f"early: {wait}"

    def note_answers(self, before, user, request):
        asked = self.game.table.consent
        if isinstance(request, r.Answer) and request.yes:
            self.agreed.add(user)
        elif request == r.ForThisGame(agrees=False):
            self.agreed.discard(user)
        elif not (before.consent or before.this_turn.rest):
            self.agreed.clear()
        if before.consent and not asked and before.decision == self.game.table.decision:
            self.met["in a window" if before.window_open else "in a turn", type(request)] += 1

    def check_yeses(self, before, change):
        table = change.table
        for entry in change.entries:
            other = getattr(entry.move, "other", getattr(entry.move, "pawn", None))
            if other is None or (user := table.players[other].acting) == entry.user:
                continue
            liking, said = change.preferences(user), table.players[other].agrees
            always = liking.share_cards if hasattr(entry.move, "other") else liking.move_my_pawn
            standing = (always or table.options.consent == "standing") if said is None else said
            offered = getattr(entry.move, "card", None) in before.players[other].offers
            assert user in self.agreed or standing or offered, f"unasked: {entry.move}"

    def check_silence(self, before):
        table, now = self.game.table, self.game.now
        silent = {w.seat for w in before.waits if w.duty == "window" and w.due is not None and w.due <= now}
        still_asked = undecided(table) if table.decision == before.decision else ()
        for seat in undecided(before):
            assert seat in silent or seat in still_asked, f"passed for: {seat}"

    def deliver(self):
        while self.outbox:
            notice, table = self.outbox.pop(0), self.game.table
            called = pings.called(table, notice)
            if notice.to in self.closed and (called or notice.kind == "hand"):
                self.submit(None, r.DmFailed(notice.to))
                continue
            self.tell([*called, *notice.ping])
            if called or notice.to != CHANNEL:
                self.submit(None, r.Told(notice.to, notice.call))
        table = self.game.table
        asleep = {table.person(wait) for wait in table.waits if wait.ping_at is not None}
        for key, heard in self.heard.items():
            assert heard or key[0] in asleep, f"untold: {key}"

    def plan(self):
        """Steps of the active player's that need one yes or two, at times on both sides of a discard."""
        state, rng = self.game.state, self.rng
        steps = [moves.Give(state.pawns[0], 2)] * (rng.random() < 0.5)
        for pawn in rng.sample([1, 3], rng.choice([1, 2])):
            steps.append(moves.Drive(pawn, rng.choice(NEIGHBORS[state.pawns[pawn]])))
        return r.Play(tuple(steps), then_end=rng.choice([None, "window"]), confirmed=True)

    def choose(self):
        game, rng = self.game, self.rng
        table, user = game.table, rng.choice(self.users)
        number = table.consent.number if table.consent else 0
        lifter = next((s for s in game.state.seats if AIRLIFT in members(game.state.hands[s])), 0)
        awaited = rng.choice([wait for wait in table.waits if wait.kind.blocks])
        choices = {
            (table.person(awaited), answer_to(table, awaited, rng)): 4,
            (table.players[lifter].acting, r.Play((moves.Airlift(lifter, rng.randrange(4), 9),))): 3,
            (table.players[0].acting, self.plan()): 3 * (game.state.active == 0),
            (table.players[game.state.active].acting, r.EndTurn(True)): 1,
            (user, r.Answer(number, rng.random() < 0.6, rng.random() < 0.3)): 4,
            (user, r.ForThisGame(agrees=rng.random() < 0.3)): 3,
            (user, rng.choice([r.Withdraw(number), r.Undo(), r.CancelPass(), r.Pass(rng.choice(UNTIL))])): 4,
            (user, r.Leave(rng.choice(self.users), True)): 0.3,
            (user, r.Appear(new_preferences=True)): 1,
            (None, r.Tick()): 3,
        }
        if table.consent:
            asker = table.players[table.consent.asker].acting
            choices |= {(asker, r.Pass()): 2, (asker, r.Withdraw(number)): 1}
            choices |= {(each, r.ForThisGame(agrees=False)): 2 for each in self.users}
        return rng.choices(list(choices), list(choices.values()))[0]

    def step(self):
        game, rng = self.game, self.rng
        user, request = self.choose()
        if request == r.Tick():
            self.deliver()
            game.now = max(game.now, next_deadline(game.table))
        elif isinstance(request, r.Appear):
            game.prefer(user, move_my_pawn=rng.random() < 0.5, quiet=rng.choice([None, None, NIGHT]))
        with suppress(Refusal):
            self.submit(user, request)
        if rng.random() < 0.7:
            self.deliver()


def play_all():
    met = Counter()
    for seed in range(GAMES):
        evening = Evening(seed)
        for _ in range(STEPS):
            if evening.game.table.status == "playing":
                evening.step()
        met += evening.met
    return met


def test_the_awaited_are_told_and_neither_silence_nor_an_old_yes_answers_for_anyone():
    met = play_all()
    for ending in (r.Answer, r.Tick, r.Withdraw, r.Pass):
        assert met["in a window", ending] >= 3, "the games no longer reach what this is about"


def keep_the_roll_call(monkeypatch):
    renew = waits.renew

    def renew_all_but_looks(change, before):
        looks = [wait for wait in change.table.waits if wait.duty == "look"]
        renew(change, before)
        if change.table.consent:
            change.table.waits += [wait for wait in looks if wait not in change.table.waits]

    monkeypatch.setattr(waits, "renew", renew_all_but_looks)


def pass_for_the_asker(monkeypatch):
    expire = windows.expire_request

    def expire_both(change):
        change.table.this_window.passed += [change.table.consent.asker] if change.table.consent else []
        expire(change)

    monkeypatch.setattr(windows, "expire_request", expire_both)


def keep_every_yes(monkeypatch):
    monkeypatch.setattr(consent, "recheck", lambda _: None)


@pytest.mark.parametrize(
    ("flaw", "finding"),
    [(keep_the_roll_call, "early|untold"), (pass_for_the_asker, "passed for"), (keep_every_yes, "unasked")],
)
def test_each_broken_rule_is_found(monkeypatch, flaw, finding):
    flaw(monkeypatch)
    with pytest.raises(AssertionError, match=f"^({finding}):"):
        play_all()
