"""A computer's turn may include another computer's Event."""

from bot.host import requests as r
from engine import moves
from engine.advisor.why import Reason, Why
from tests.bot.host.table_driver import COMPUTER, B, C, drive, sitting
from tests.positions import c

WHY = Why((Reason("win"),))
LIFT = moves.Airlift(1, 0, c("Tokyo"))


def test_the_turn_and_its_reason_stay_the_active_computers():
    game = sitting([], ["Airlift"], [], users=(COMPUTER, COMPUTER, C))
    game.do(None, r.Play((drive("Miami"), LIFT), WHY), computer=0)
    assert game.state.pawns[0] == c("Tokyo") and not game.holds(1, "Airlift")
    assert game.remarks == [("why", 0)]


def test_a_person_is_still_asked_for_their_pawn_and_by_the_active_computer():
    game = sitting([], ["Airlift"], [], users=(COMPUTER, COMPUTER, C))
    game.do(None, [moves.Airlift(1, 2, c("Tokyo")), drive("Miami")], computer=0)
    assert (game.table.consent.asker, game.table.consent.awaited) == (0, [2])
    game.answer(C)
    assert game.state.pawns == (c("Miami"), c("Atlanta"), c("Tokyo"))


def test_nobody_borrows_from_a_person_and_no_person_borrows():
    game = sitting([], ["Airlift"], users=(COMPUTER, B))
    game.refused(None, LIFT, "belongs to another player", computer=0)
    game = sitting([], ["Airlift"], users=(B, COMPUTER))
    game.refused(B, LIFT, "belongs to another player")


def test_any_event_is_lent_and_a_lent_forecast_is_ordered_by_its_holder():
    game = sitting([], ["One Quiet Night", "Forecast"], [], users=(COMPUTER, COMPUTER, C))
    game.do(None, [moves.OneQuietNight(1), drive("Miami"), moves.Forecast(1)], computer=0)
    assert game.state.quiet_night and game.state.pawns[0] == c("Miami")
    assert [(wait.seat, wait.duty) for wait in game.table.waits] == [(1, "forecast")]
