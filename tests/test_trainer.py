import numpy as np

from engine.advisor.player.network.layers import ONE
from engine.advisor.player.network.weights import Experience, read_weights
from engine.advisor.player.skill import Skill
from tools.training import trainer
from tools.training.learning import learn, untrained
from tools.training.lessons import DISEASES, GOES_ON, TERMS, WON, Lesson, Path


def test_a_stopped_run_goes_on_to_the_same_weights_and_another_seed_gives_others(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "QUICK", Skill(width=1, shortlist=2, turns=0, guesses=1))
    whole = trainer.train(tmp_path / "whole", rounds=2, games=1, seed=0, jobs=1).read_bytes()
    first = trainer.train(tmp_path / "stopped", rounds=1, games=1, seed=0, jobs=1)
    made = first.stat().st_mtime_ns
    assert trainer.train(tmp_path / "stopped", rounds=2, games=1, seed=0, jobs=1).read_bytes() == whole
    assert first.stat().st_mtime_ns == made
    assert (
        trainer.train(tmp_path / "other", rounds=1, games=1, seed=1, jobs=1).read_bytes()
        != first.read_bytes()
    )
    assert len(read_weights(whole).hidden) == TERMS


def path(term, ending):
    rows = np.zeros((2, TERMS), np.int16)
    rows[:, [0, term]] = ONE
    return Path(rows, ending)


def test_it_learns_from_games_and_from_their_forks():
    lessons = [
        Lesson(path(1, WON), [(0, path(2, DISEASES)), (0, path(1, GOES_ON))]),
        Lesson(path(3, DISEASES), []),
    ]
    rng = np.random.default_rng(0)
    network = Experience(learn(untrained(rng), lessons, 300, rng)).network
    rows = list(network.rows())
    won, forked, lost = (network.log_odds((rows[0] + rows[term]) * ONE) for term in (1, 2, 3))
    assert won > 0 > max(forked, lost)
