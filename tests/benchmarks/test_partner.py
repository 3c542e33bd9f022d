from argparse import Namespace

from benchmarks import partner
from benchmarks.players import novice
from engine import moves
from engine.advisor.player.skill import QUICK
from engine.advisor.talk import Errand, Need
from engine.view import view
from engine.world import YELLOW
from tests.positions import c, player, position


def test_the_novice_chases_cubes_unless_the_line_asks_for_something_else():
    state = position(
        player("Medic"), player("Scientist", "Chicago", ["Chicago"]), cubes={"Atlanta": {"yellow": 1}}
    )
    assert novice.action(view(state, 0)) == moves.Treat(YELLOW)
    need = Need((Errand("take", c("Chicago"), 1, (c("Chicago"),)),))
    assert novice.action(view(state, 0), need) == moves.Drive(0, c("Chicago"))


def test_a_run_reports_both_ways_as_fractions():
    report = partner.run(Namespace(games=2, seed=1, jobs=1), QUICK)
    assert {report["ignoring"], report["following"]} <= {0, 0.5, 1}
    assert 0 < report["turns_with_a_line"] < 1
