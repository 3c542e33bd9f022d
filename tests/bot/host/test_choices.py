"""The host accepts every choice, and every legal move is among somebody's choices."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.host import consent
from bot.host import requests as r
from bot.host.change import Surroundings
from bot.host.choices import Choices, choices
from bot.host.decide import decide
from bot.host.moves import STEPS, mover
from engine import moves
from engine.legal import legal_moves
from engine.pieces import CARD_NAMES, EVENTS, Role
from engine.refusal import Refusal
from engine.world import CITY_NAMES
from tests.bot.host.random_requests import visit
from tests.bot.host.table_driver import A, B, C, sitting
from tests.positions import c


def offered(can):
    """Each as the steps that it adds."""
    found = [
        *can.events(moves.EventMove, can.own),
        *(each for seat in can.own for each in can.discards(seat)),
    ]
    routes = []
    if can.on_turn:
        # Pages take every share from `shares`, which knows of a discard that a draft has made due.
        found += [each for each in can.actions(moves.Action) if not isinstance(each, moves.Give | moves.Take)]
        found += can.shares
        if (giver := can.hidden_giver) is not None:
            found += [moves.Take(card, giver) for card in can.wishes(giver)]
        routes = [route.moves for pawn in can.pawns for route in can.destinations(pawn).values()]
    return [(move,) for move in found] + routes


def tables(seed):
    """Crowded positions, and where random requests take them."""
    rng = Random(seed)
    cards = [*CITY_NAMES[:12], *rng.sample(CITY_NAMES[12:], 4), *(CARD_NAMES[event] for event in EVENTS[1:])]
    first = [CARD_NAMES[EVENTS[0]]]
    if seed % 2:
        rng.shuffle(cards)
    game = sitting(
        cards[:7],
        cards[7:14],
        [*cards[14:], *first[: seed % 4]],
        roles=[role.value for role in rng.sample(list(Role), 3)],
        users=rng.choice([(A, B, C), (A, B, A)]),
        open_hands=seed % 3 == 0,
        cubes={"Atlanta": {"blue": 2, "red": 1}},
        stations=["Atlanta", *rng.sample(CITY_NAMES[1:], rng.choice([0, 5]))],
        player_discard=first[seed % 4 :],
        infection_discard=["Lima"],
    )
    for _ in range(60):
        if game.table.status != "playing":
            return
        yield game.table, rng
        for _ in range(4):
            with suppress(Refusal):
                game.submit(*visit(game, rng))


def check_accepted(table, user, sequence):
    """A table takes one request for a yes at a time, so another must wait."""
    if not (table.consent and consent.to_ask(table, {}, table.played_by(user), sequence)):
        decide(
            table,
            r.Asker(user, spends_anyway=True),
            r.Play(sequence),
            Surroundings(table.touched, 0, Random(0), {}),
        )


def check_all():
    met = Counter()
    for table, rng in (each for seed in (*range(23), 64) for each in tables(seed)):
        for user in filter(table.is_playing, table.people):
            can = choices(table, user)
            if can.goal_first:
                continue
            found, by_kind = offered(can), {}
            for sequence in found:
                by_kind.setdefault(type(sequence[-1]), []).append(sequence)
            for sequence in map(rng.choice, by_kind.values()):
                check_accepted(table, user, sequence)
                met[type(sequence[-1])] += 1
            actions = [each for each in found if isinstance(each[0], moves.Action)]
            if actions:
                draft = rng.choice(actions)
                further = [
                    each for each in offered(choices(table, user, draft)) if isinstance(each[0], moves.Action)
                ]
                check_accepted(table, user, draft + rng.choice(further or [()]))
            legal = [] if table.paused else legal_moves(table.state)
            own = {
                (m,)
                for m in legal
                if mover(table.state, m) in can.own and not isinstance(m, (*STEPS, moves.Arrange))
            }
            assert own <= set(found), f"not offered: {own - set(found)}"
    return met


def test_the_host_accepts_every_choice_and_every_legal_move_is_one():
    kinds = {*moves.Action.__args__, *moves.EventMove.__args__, moves.Discard}
    assert set(check_all()) == kinds


def test_a_missing_choice_is_found(monkeypatch):
    monkeypatch.setattr(Choices, "hidden_giver", None)
    with pytest.raises(AssertionError, match="not offered"):
        check_all()


@pytest.mark.parametrize("held", [["Atlanta"], ["Lima"]])
def test_a_hidden_card_can_be_asked_for_whether_or_not_it_is_there(held):
    game = sitting([], held, roles=("Medic", "Scientist"), open_hands=False)
    assert choices(game.table, A).shares == [moves.Take(c("Atlanta"), 1)]
