"""Whose yes a move needs."""

import pytest

from bot.host import requests as r
from bot.host.notices import CHANNEL
from engine import moves
from tests.bot.host.table_driver import A, B, C, drive, sitting
from tests.positions import c

DISPATCHER_FIRST = ("Dispatcher", "Researcher", "Medic")
GIVE, TAKE = moves.Give(c("Atlanta"), 1), moves.Take(c("Paris"), 1)


@pytest.mark.parametrize("move", [GIVE, TAKE, drive("Miami", 1), moves.Airlift(0, 1, c("Lima"))])
def test_a_teammates_cards_and_pawn_wait_for_their_yes(move):
    game = sitting(["Atlanta", "Airlift"], ["Paris"], roles=DISPATCHER_FIRST)
    game.do(A, move)
    assert (game.log, game.waits) == ([], [(1, "consent")])
    assert game.told == [("refresh", CHANNEL, ()), ("call", CHANNEL, (B,))]
    number = game.table.consent.number
    game.refused(A, r.Answer(number, True), "for the Researcher")
    game.refused(A, move, "already asked")
    game.answer(B)
    assert [(entry.move, entry.user) for entry in game.log] == [(move, A)]
    assert (game.waits, game.pinged) == ([(0, "turn")], {A})
    game.refused(B, r.Answer(number, True), "already been answered")


def test_an_illegal_move_is_refused_before_anyone_is_asked():
    sitting([], [], roles=DISPATCHER_FIRST).refused(A, drive("Tokyo", 1), "Tokyo")


def test_one_request_covers_a_plan_and_needs_everyone_it_touches():
    game = sitting([], ["Paris"], [], roles=DISPATCHER_FIRST)
    game.do(A, [TAKE, drive("Miami", 1), drive("Bogota", 1), drive("Miami", 2)])
    assert game.pinged == {B, C}
    game.answer(C)
    assert (game.log, game.pinged) == ([], set())
    game.answer(B)
    assert game.state.actions_left == 0


def test_one_persons_seats_never_ask_each_other():
    game = sitting([], ["Paris"], users=(A, A), roles=DISPATCHER_FIRST, open_hands=False)
    game.do(A, [TAKE, drive("Miami", 1)])
    assert game.state.actions_left == 2


@pytest.mark.parametrize("end", ["no", "withdraw", "move", "event", "end turn"])
def test_a_request_ends_with_nothing_spent(end):
    game = sitting(["Atlanta"], [], ["One Quiet Night"])
    game.do(A, GIVE)
    number = game.table.consent.number
    game.refused(B, r.Withdraw(number), "Only the Scientist")
    game.do(
        *{
            "no": (B, r.Answer(number, False)),
            "withdraw": (A, r.Withdraw(number)),
            "move": (A, drive("Miami")),
            "event": (C, moves.OneQuietNight(2)),
            "end turn": (A, r.EndTurn(True)),
        }[end]
    )
    assert game.holds(0, "Atlanta")
    assert game.remarks == [{"no": ("declined", 1), "withdraw": ("withdrawn", 0)}.get(end, ("lapsed", 0))]
    game.refused(B, r.Answer(number, True), "already been answered")


def test_a_table_has_one_request_at_a_time():
    game = sitting(["Atlanta"], [], ["Airlift"])
    game.do(A, GIVE)
    game.refused(C, moves.Airlift(2, 1, c("Lima")), "one at a time")


def test_a_request_holds_a_window_open_and_its_asker_hears_a_no():
    game = sitting([], ["Airlift"], ["Government Grant"])
    game.end_turn()
    game.do(B, r.Pass("turn"))
    game.do(B, moves.Airlift(1, 0, c("Lima")))
    game.do(C, r.Pass())
    assert (game.state.phase, game.waits) == ("actions", [(0, "consent")])
    game.do(B, r.CancelPass())
    game.answer(A, False)
    assert (game.asked, game.pinged) == ([1], {B})


@pytest.mark.parametrize(
    ("preference", "spared", "asked"),
    [("move_my_pawn", drive("Miami", 1), TAKE), ("share_cards", TAKE, drive("Miami", 1))],
)
def test_standing_consent_is_separate_for_pawn_and_cards(preference, spared, asked):
    for move, waits in ((spared, [(0, "turn")]), (asked, [(1, "consent")])):
        game = sitting([], ["Paris"], roles=DISPATCHER_FIRST)
        game.prefer(B, **{preference: True})
        game.do(A, move)
        assert game.waits == waits


def test_an_offer_spares_the_wait_once_for_that_card_and_taker():
    game = sitting([], ["Atlanta", "Paris"], open_hands=False)
    take = moves.Take(c("Atlanta"), 1)
    game.do(B, r.Offer(c("Atlanta"), 0))
    game.do(A, take)
    assert game.holds(0, "Atlanta")
    game.do(A, GIVE)
    game.answer(B)
    game.do(A, take)
    assert game.waits == [(1, "consent")]


def test_an_offer_to_somebody_else_or_one_taken_back_spares_nothing():
    for takers in ([2], [0, None]):
        game = sitting([], ["Paris"], [])
        for taker in takers:
            game.do(B, r.Offer(c("Paris"), taker))
        game.do(A, TAKE)
        assert game.waits == [(1, "consent")]


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        (r.Offer(c("Lima"), 1), "do not hold"),
        (r.Offer(c("Airlift"), 1), "Only City cards"),
        (r.Offer(c("Paris"), 0), "to a teammate"),
        (r.Offer(c("Paris"), None), "not offered"),
        (r.Offer(99, 1), "no such card"),
        (r.Tell((-1,)), "no such card"),
        (moves.Take(-1, 1), "no such card"),
        (r.Suggest((moves.Take(-1, 1),)), "no such card"),
    ],
)
def test_a_senseless_offer_is_refused(request_, why):
    sitting(["Paris", "Airlift"], [], open_hands=False).refused(A, request_, why)


def asking_two(**options):
    """The Dispatcher's request moves B, whose yes is not a new one, and C, who is asked."""
    game = sitting([], [], [], roles=("Dispatcher", "Medic", "Scientist"), options=options)
    game.do(C, r.ForThisGame(agrees=False))
    return game, [drive("Miami", 1), drive("Chicago", 2)]


@pytest.mark.parametrize("yes", ["for this game", "in preferences", "by the table", "to this request"])
def test_a_yes_that_is_taken_back_before_the_moves_is_asked_for_again(yes):
    game, plan = asking_two(consent="standing" if yes == "by the table" else "ask")
    if yes == "for this game":
        game.do(B, r.ForThisGame(agrees=True))
    game.prefer(B, move_my_pawn=yes == "in preferences")
    game.do(A, plan)
    if yes == "to this request":
        game.answer(B)
    assert game.waits == [(2, "consent")]
    game.prefer(B)
    game.do(B, r.Appear(new_preferences=True) if yes == "in preferences" else r.ForThisGame(agrees=False))
    game.answer(C)
    assert (game.waits, game.state.actions_left) == ([(1, "consent")], 4)
    game.answer(B)
    assert game.state.pawns[1:] == (c("Miami"), c("Chicago"))


def test_a_no_after_a_yes_ends_the_request():
    game, plan = asking_two()
    game.do(A, plan)
    game.answer(B)
    game.answer(B, yes=False)
    assert (game.waits, game.state.actions_left) == ([(0, "turn")], 4)


def test_whoever_takes_over_a_seat_is_asked_for_their_own_yes():
    game, plan = asking_two()
    game.do(A, plan)
    game.answer(B)
    game.do(B, r.Leave(C))
    assert sorted(game.waits) == [(1, "consent"), (2, "consent")]


def test_an_offer_that_is_taken_back_leaves_its_card_to_be_asked_for():
    game = sitting([], ["Atlanta"], [], roles=("Dispatcher", "Medic", "Scientist"))
    game.do(B, r.Offer(c("Atlanta"), 0))
    game.do(A, [moves.Take(c("Atlanta"), 1), drive("Miami", 2)])
    game.do(B, r.Offer(c("Atlanta"), None))
    game.answer(C)
    assert (game.waits, game.holds(1, "Atlanta")) == ([(1, "consent")], True)


def test_the_steps_after_a_discard_wait_for_a_yes_that_was_taken_back_meanwhile():
    seven = ["Cairo", "Delhi", "Tokyo", "Osaka", "Seoul", "Essen", "Milan"]
    game = sitting(
        ["Atlanta"], seven, [], roles=("Dispatcher", "Medic", "Scientist"), options={"consent": "standing"}
    )
    game.do(A, r.Play((moves.Give(c("Atlanta"), 1), drive("Miami", 2)), then_end="window", confirmed=True))
    game.do(C, r.ForThisGame(agrees=False))
    game.do(B, moves.Discard(1, c("Cairo")))
    assert (game.waits, game.state.pawns[2]) == ([(2, "consent")], c("Atlanta"))
    game.answer(C)
    assert (game.state.pawns[2], game.table.turn) == (c("Miami"), 2)


def test_a_suggestion_no_longer_carries_a_yes_that_its_author_took_back():
    game, plan = asking_two()
    game.do(B, r.Suggest(tuple(plan[:1])))
    game.do(B, r.ForThisGame(agrees=False))
    game.do(A, r.Adopt(game.table.serial))
    assert game.waits == [(1, "consent")]
