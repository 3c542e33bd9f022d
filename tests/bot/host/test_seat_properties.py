"""What holds after any order of joins, leaves, hand-overs, returns and races.

The test keeps its own account of who is absent, of who was offered what, and of who wants the game over.
"""

from collections import Counter
from copy import copy
from random import Random

from bot.host import requests as r
from bot.host.options import DAY
from bot.host.player import Player
from engine.refusal import Refusal
from tests.bot.host.table_driver import COMPUTER, STRANGER, A, B, C, D, sitting

GAMES, STEPS = 150, 40
USERS = (A, B, C, D, STRANGER)
TABLES = [(A, B), (A, B, C), (A, B, C, D), (A, A, B), (A, COMPUTER, B), (A, COMPUTER)]
HANDS = (["Paris"], ["Lima"], ["Tokyo"], ["Cairo"])
YESES = (r.AnswerSeatOffer(True), r.Join(), r.EndTurn(True))


class World:
    def __init__(self, seed):
        self.rng = Random(seed)
        users = self.rng.choice(TABLES)
        self.game = sitting(*HANDS[: len(users)], users=users, open_hands=False, options={"reminder": 0})
        self.gone, self.away, self.voted = set(), set(), set()
        self.named = set()
        """Those whom somebody has named for a seat."""
        self.late = set()
        """Those who were asked something, and let three days go by."""

    def wish(self):
        """A request as the chat makes it, from the table and the server as they are now."""
        rng, table = self.rng, self.game.table
        user = rng.choice([user for user in (*table.known, *table.known, *USERS) if user not in self.gone])
        seat, to = rng.randrange(len(table.players)), rng.choice([*USERS, *table.people, COMPUTER])
        some, whom = rng.choice([None, None, seat]), table.players[seat].acting or r.NOBODY
        request = rng.choice(
            [
                *(
                    r.Leave(None, False, some, True),
                    r.Leave(to, False, some, True),
                    r.Leave(to, True, some, True),
                ),
                *(
                    r.Leave(to, True, None, True),
                    r.Replace(seat, to, whom=whom),
                    r.Replace(seat, user, whom=whom),
                ),
                *(*YESES, r.AnswerSeatOffer(False), r.TakeBackSeatOffer(), r.Abandon(ask_first=True)),
            ]
        )
        return r.Asker(user, in_server={each: each not in self.gone for each in USERS}), request

    def time_passes(self):
        table = self.game.table
        asked = (wait for wait in table.waits if wait.kind.blocks or wait.duty == "away-vote")
        self.late |= {table.person(wait) for wait in asked}
        self.game.idle(3 * DAY)

    def steps(self):
        """Each accepted request, with the table before it. In a race, all are worded before any is served."""
        for _ in range(STEPS):
            chance = self.rng.random()
            if chance < 0.04 and len(self.gone) < 3:
                self.gone.add(self.rng.choice(USERS))
            elif chance < 0.1:
                self.time_passes()
            for asker, request in [self.wish() for _ in range(self.rng.choice([1, 1, 2, 3]))]:
                before = self.game.table
                try:
                    change = self.game.submit(asker, request)
                except Refusal:
                    continue
                yield before, asker.user, request, change
                self._remember(before, asker.user, request)

    def _remember(self, before, user, request):
        table = self.game.table
        self.named.add(getattr(request, "to", None) or getattr(request, "by", None))
        if isinstance(request, r.Abandon):
            self.voted.add(user)
        elif isinstance(request, r.EndTurn):
            self.voted.discard(user)
        self.voted &= set(table.people)
        self.late &= {
            table.person(wait)
            for wait in table.waits
            if wait.since is not None and wait.since < self.game.now
        }
        # An owner is away from a seat that they have lent, until they are seen to play again.
        back = {user} | {
            p.acting for seat, p in enumerate(table.players) if (p.acting, seat) not in self.away
        }
        self.away = {
            (player.user, seat)
            for seat, player in enumerate(table.players)
            if player.user not in (None, player.acting)
            or ((player.user, seat) in self.away and (player.user not in back or player.away))
        }


def check_nobody_present_loses_a_seat(world, before, user, request, table):
    for seat, (old, new) in enumerate(zip(before.players, table.players, strict=True)):
        offer = old.seat_offer
        agreed = offer and offer.to == user and not offer.replacing
        absent = old.acting in world.gone | world.late
        if old.user not in (None, new.user, user):
            assert (agreed and not offer.stand_in) or (absent and old.acting == old.user)
            assert agreed or (old.user, seat) not in world.away
        if old.acting not in (None, new.acting, user):
            assert agreed or absent or user == old.user or (old.acting, seat) in world.away
            assert not isinstance(request, r.Replace) or request.whom == old.acting


def check_nobody_is_seated_or_shown_a_hand_unasked(world, before, user, request, change):
    table = change.table
    for person in USERS:
        if set(table.seats_of(person)) - set(before.seats_of(person)):
            assert person not in world.gone
            assert person == user or before.played_by(person)
        if person in table.people and person not in before.people:
            assert request in YESES or isinstance(request, r.Leave)
            assert person in world.named or (request == r.Join() and before.vacant_seats)
        for seat, hand in enumerate(table.view_for(person).hands):
            assert seat in table.seats_of(person) or hand == table.view().hands[seat]
    assert {notice.to for notice in change.notices} <= {0, *before.people, *table.people}


def check_there_is_a_way_back(world):
    for owner, seat in sorted(world.away):
        trial = copy(world.game)
        trial.log = []
        if trial.table.status == "shelved":
            trial.do(owner, r.Resume(3))
        trial.do(owner, r.Join())
        assert trial.table.players[seat] == Player(owner)


def check_the_people_ended_it(world, before, user, request):
    """Every request here asks first, so only a vote of several ends a game."""
    assert isinstance(request, r.Abandon)
    in_favor = (world.voted | {user}) - world.gone
    against = set(before.people) - in_favor - world.gone - world.late
    assert len(in_favor) > max(len(against), 1)


def test_any_order_of_comings_and_goings_is_fair_to_everyone():
    seen = Counter()
    for seed in range(GAMES):
        world = World(seed)
        for before, user, request, change in world.steps():
            check_nobody_present_loses_a_seat(world, before, user, request, change.table)
            check_nobody_is_seated_or_shown_a_hand_unasked(world, before, user, request, change)
            seen.update(entry.note.remark for entry in change.entries if entry.note)
            if change.table.status == "abandoned":
                check_the_people_ended_it(world, before, user, request)
                seen["abandoned"] += 1
            if change.table.status in ("abandoned", "finished"):
                break
        else:
            seen["came back"] += len(world.away)
            check_there_is_a_way_back(world)
    happenings = ("seat-taken", "seat-left", "deputy", "computer", "returned", "uncovered", "seat-offered")
    assert all(
        seen[each] >= 10 for each in (*happenings, "seat-declined", "seat-kept", "abandoned", "came back")
    ), seen
