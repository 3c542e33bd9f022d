from typing import get_args

import pytest

from engine.advisor.why import Aim, Reason
from engine.pieces import Role
from engine.world import BLUE
from render.reasons import purpose
from tests.positions import c


def said(*reasons):
    return purpose(reasons)


def test_two_reasons_make_one_clause():
    reasons = Reason("cure", BLUE), Reason("prevent outbreak", card=c("Lagos"))
    assert said(*reasons) == "to cure 🔵 blue and keep Lagos from breaking out"


def test_two_reasons_of_a_kind_share_their_words():
    reasons = Reason("prevent outbreak", card=c("Lagos")), Reason("prevent outbreak", card=c("Lima"))
    assert said(*reasons) == "to keep Lagos and Lima from breaking out"


@pytest.mark.parametrize(("turns", "when"), [(None, ""), (1, " next turn"), (2, " in 2 turns")])
def test_a_hand_over_says_when_it_is_planned(turns, when):
    reason = Reason("hand over", card=c("Paris"), role=Role.SCIENTIST, turns=turns)
    assert said(reason) == f"to get the Paris card to the Scientist{when}"


def test_no_reason_says_nothing():
    assert said() == ""


def test_every_aim_has_words_of_its_own():
    clauses = {said(Reason(aim, BLUE, c("Paris"), Role.MEDIC)) for aim in get_args(Aim)}
    assert len(clauses) == len(get_args(Aim))
