import pytest
from msgspec.structs import replace

from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.leanings import NEUTRAL
from engine.advisor.player.skill import EXPERT, QUICK
from engine.view import view
from tests.positions import player, position


def added(state, **leanings):
    """The points that these leanings add to the worth of a position."""
    seen = view(state, 0)
    with_them, without = (
        Evaluator(seen, replace(EXPERT, leanings=each)).worth(state)
        for each in (replace(NEUTRAL, **leanings), NEUTRAL)
    )
    return (with_them - without) / NEUTRAL.point


def table(hand=(), **start):
    return position(player("Scientist", hand=list(hand)), player("Medic"), **start)


@pytest.mark.parametrize(
    ("leaning", "more", "less"),
    [
        ("cube", table(cubes={"Lima": 1}), table(cubes={"Lima": 2})),
        ("cure", table(cured=["red"]), table()),
        ("station", table(stations=["Atlanta", "Lima"]), table(stations=["Atlanta"])),
        ("city_card", table(["Lima"]), table(["Airlift"])),
        ("travel_event", table(["Airlift"]), table(["Forecast"])),
        ("infection_event", table(["Forecast"]), table(["Government Grant"])),
        ("tonight", table(cubes={"Lima": 2}), table(cubes={"Lima": 3})),
    ],
)
def test_a_leaning_favors_what_it_names(leaning, more, less):
    assert added(more, **{leaning: 1.0}) > added(less, **{leaning: 1.0}) + 0.01


def test_an_event_is_held_less_dear_as_the_deck_runs_out():
    late, early = (added(table(["Airlift"], deck_size=cards), travel_event=4.0) for cards in (8, 32))
    assert (late, early) == pytest.approx((1.0, 4.0))


def test_training_plays_by_the_network_that_it_trains():
    state = table(["Airlift", "Lima"], cubes={"Lima": 3})
    evaluator = Evaluator(view(state, 0), QUICK)
    learned = evaluator.network.log_odds(evaluator.appraisal.vector(state))
    assert evaluator.worth(state) == learned + 0.01 * evaluator.rough(state)
