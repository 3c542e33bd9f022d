import pytest

from engine import moves as m
from render.steps import steps
from tests.positions import c, player, position

START = position(player("Dispatcher"), player("Medic", "Cairo"))
LIMA, PARIS = c("Lima"), c("Paris")


@pytest.mark.parametrize(
    ("move", "clause"),
    [
        (m.Drive(1, c("Algiers")), "drive the Medic to Algiers"),
        (m.ShuttleFlight(0, LIMA), "shuttle to Lima"),
        (m.Dispatch(0, c("Cairo")), "join a pawn in Cairo"),
        (m.Dispatch(1, c("Atlanta")), "send the Medic to Atlanta"),
        (m.DirectFlight(0, LIMA), "fly to Lima (direct flight, spends ⭐ Lima)"),
        (m.CharterFlight(1, LIMA), "fly the Medic to Lima (charter flight, spends 🔳 Cairo)"),
        (m.OperationsFlight(LIMA, PARIS), "fly to Lima (Operations flight, spends 🔵 Paris)"),
        (m.Build(LIMA), "build a station in Atlanta, moving the one in Lima"),
        (m.Give(LIMA, 1), "give ⭐ Lima to the Medic"),
        (m.Take(LIMA, 1), "take ⭐ Lima from the Medic"),
        (m.Retrieve(c("Airlift")), "store ⚡ Airlift"),
        (m.Discard(1, PARIS), "discard 🔵 Paris"),
        (m.GovernmentGrant(0, LIMA), "play Government Grant for a station in Lima"),
        (m.ResilientPopulation(0, LIMA), "play Resilient Population on ⭐ Lima"),
        (m.Arrange((LIMA, PARIS)), "put the cards back as ⭐ Lima → 🔵 Paris"),
    ],
)
def test_a_move_reads_as_something_one_may_do(move, clause):
    assert steps(START, [move]) == [clause]


def test_later_steps_know_where_the_pawns_have_gone():
    assert steps(START, [m.Airlift(1, 0, LIMA), m.Treat(1), m.CharterFlight(0, PARIS), m.Build()]) == [
        "Airlift the Dispatcher to Lima",
        "treat ⭐ yellow in Lima",
        "fly to Paris (charter flight, spends ⭐ Lima)",
        "build a station in Paris",
    ]


def test_the_cards_of_a_cure_can_stay_unsaid():
    cure = m.Cure(tuple(map(c, ["Essen", "Milan", "Paris"])))
    assert steps(START, [cure]) == ["cure 🔵 blue with Essen, Milan and Paris"]
    assert steps(START, [cure], name_cures=False) == ["cure 🔵 blue"]
