"""Advice as a person gets it. The positions are so plain that any sensible weights agree."""

import pytest

from engine import moves
from engine.advisor.plan import rehearse
from engine.advisor.player import advise
from engine.advisor.player.decisions import whole_turn
from engine.advisor.player.search import Plan
from engine.pieces import ALL_EVENTS
from engine.rules import apply_all
from engine.view import as_known, view
from tests.engine.advisor.near_a_cure import BLUES, SPARE, a_card_from_the_cure
from tests.positions import c, player, position


@pytest.mark.parametrize("cured", [[], ["yellow", "black", "red"]])
def test_a_turn_that_takes_an_eighth_card_goes_on_with_its_discard(cured):
    state = a_card_from_the_cure(cured=cured, deck_size=12)
    found = advise(view(state, 0), 3, whole_turns=True)
    assert any(isinstance(move, moves.Discard) for move in found[0].moves)
    assert apply_all(state, found[0].moves).is_cured(0)
    assert found[0].reasons[0].aim in ("cure", "win")
    assert all(apply_all(state, each.moves).phase != "discard" for each in found)


@pytest.mark.parametrize("open_hands", [True, False])
def test_a_turn_goes_on_after_it_has_filled_a_teammates_hand(open_hands):
    seats = (
        player("Medic", "Chicago", ["Chicago"]),
        player("Scientist", "Chicago", BLUES[:3] + SPARE + ["Osaka"]),
    )
    state = position(*seats, cubes={"Montréal": 3}, open_hands=open_hands)
    turn = (moves.Give(c("Chicago"), 1), moves.Drive(0, c("Montréal")), moves.Treat(0))
    after = as_known(rehearse(view(state, 0), turn).after)
    searched = (turn[0], moves.Discard(1, c("Osaka")), *turn[1:])
    assert whole_turn(view(state, 0), Plan(after, searched, 0)).moves == turn


@pytest.mark.parametrize("event", ["Forecast", "One Quiet Night", "Resilient Population", "Government Grant"])
def test_an_event_is_played_rather_than_discarded(event):
    hand = [*BLUES[:3], "Lima", "Lagos", event]
    seats = player("Medic", hand=hand), player("Scientist")
    state = apply_all(position(*seats, draws=["Miami", "Paris"], infection_discard=["Seoul"]), [moves.Draw()])
    choices = [each.moves[0] for each in advise(view(state, 0), 20)]
    assert any(isinstance(move, moves.EventMove) for move in choices)
    assert not any(isinstance(move, moves.Discard) and ALL_EVENTS >> move.card & 1 for move in choices)
