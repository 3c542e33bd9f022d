from importlib.resources import files

import numpy as np
import pytest

from engine.advisor.player.network.layers import ONE, WEIGHT
from engine.advisor.player.network.weights import Experience, read_weights
from tools.training import native, trainer
from tools.training.learning import Learner, stored
from tools.training.native.constants import TERMS

SHIPPED = files("engine.advisor.player.network") / "weights.json"


def test_a_stopped_run_goes_on_to_the_same_weights_and_another_seed_gives_others(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "PARTS", 1)
    monkeypatch.setattr(trainer, "QUICK", native.Search(1, 1))
    monkeypatch.setattr(trainer, "CAREFUL", native.Search(1, 2))
    monkeypatch.setattr(trainer, "QUICK_ROUNDS", 3)
    whole = trainer.train(tmp_path / "whole", rounds=4, games=1, seed=0, jobs=2).read_bytes()
    other = trainer.train(tmp_path / "other", rounds=4, games=1, seed=1, jobs=2).read_bytes()
    assert other != whole
    assert len(read_weights(whole).first) == TERMS

    play, played = native.play, []

    def stopped_once(layers, search, hunches, seed, tables):
        played.append(seed)
        if played == [0, 1, 2]:
            raise KeyboardInterrupt
        return play(layers, search, hunches, seed, tables)

    monkeypatch.setattr(native, "play", stopped_once)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(tmp_path / "stopped", rounds=4, games=1, seed=0, jobs=1)
    assert trainer.train(tmp_path / "stopped", rounds=4, games=1, seed=0, jobs=1).read_bytes() == whole
    assert played == [0, 1, 2, 2, 3]


def game(term, lost, luck=0.0):
    rows = np.zeros(3, native.ROW)
    rows["terms"][:, 0] = rows["terms"][0, term] = ONE
    rows["terms"][1:, term + 10] = ONE
    rows["last"][-1], rows["known"][-1, 1] = True, lost
    rows["known"][0, 1] = -luck
    return rows


def test_it_learns_how_games_end_with_their_luck_taken_off():
    rows = np.concatenate([game(1, lost=0), game(2, lost=1), game(3, lost=1, luck=0.5)] * 10)
    learner = Learner(0)
    for _ in range(300):
        learner.learn(rows, 0.003, 1e-5)
    network = Experience(stored(learner.layers)).network
    terms = list(network.rows())
    odds = np.array([network.log_odds((terms[0] + terms[term]) * ONE) for term in (1, 2, 3)])
    assert 1 / (1 + np.exp(-odds)) == pytest.approx([1, 0, 0.5], abs=0.05)


def losses(search, games):
    weights = read_weights(SHIPPED.read_bytes())
    layers = [np.array(layer) / WEIGHT for layer in (weights.first, weights.second, weights.outputs)]
    rows = native.play(layers, search, 0, 0, [(4, 6)] * games)
    return np.add.reduceat(rows["known"].sum(axis=1), [0, *np.flatnonzero(rows["last"])[:-1] + 1])


def test_results_with_their_luck_taken_off_spread_less_than_wins_and_losses():
    lost = losses(native.Search(2, 1), 300)
    assert len(lost) == 300
    assert lost.std() < 0.9 * np.sqrt(lost.mean() * (1 - lost.mean()))
