from importlib.resources import files
from itertools import combinations

import numpy as np
import pytest
from engine.advisor.player.network.layers import ONE, WEIGHT
from engine.advisor.player.network.weights import Experience, read_weights
from tools.training.native.constants import TERMS

from tools.training import native, trainer
from tools.training.learning import Learner, Pace, learn, stored

SHIPPED = files("engine.advisor.player.network") / "weights.json"


def test_a_stopped_run_goes_on_to_the_same_weights_and_another_seed_gives_others(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "PARTS", 1)
    monkeypatch.setattr(trainer, "MEMBERS", 2)
    play, played = native.play, []

    def narrow(members, width, hunches, seed, tables):
        return play(members, 1, hunches, seed, tables[:24])

    monkeypatch.setattr(native, "play", narrow)
    whole = trainer.train(tmp_path / "whole", rounds=4, games=1, seed=0, jobs=2).read_bytes()
    other = trainer.train(tmp_path / "other", rounds=4, games=1, seed=1, jobs=2).read_bytes()
    members = read_weights(whole) + read_weights(other)
    assert [len(member.first) for member in members] == [TERMS] * 4
    assert all(one != another for one, another in combinations(members, 2))

    def stopped_twice(members, width, hunches, seed, tables):
        played.append((len(members), *divmod(seed, 1 << 32)))
        if len(played) in (7, 12):
            raise KeyboardInterrupt
        return narrow(members, width, hunches, seed, tables)

    monkeypatch.setattr(native, "play", stopped_twice)
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            trainer.train(tmp_path / "stopped", rounds=4, games=1, seed=0, jobs=1)
    assert trainer.train(tmp_path / "stopped", rounds=4, games=1, seed=0, jobs=1).read_bytes() == whole
    alone = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (1, 2), (1, 3)]
    assert played == [(1, *each) for each in alone] + [(2, 1 << 31, part) for part in (0, 1, 2, 2, 3)]


def game(term, lost, luck=0.0):
    rows = np.zeros(3, native.ROW)
    rows["terms"][:, 0] = rows["terms"][0, term] = ONE
    rows["terms"][1:, term + 10] = ONE
    rows["last"][-1], rows["known"][-1, 1] = True, lost
    rows["known"][0, 1] = -luck
    return rows


@pytest.mark.parametrize("members", [1, 2])
def test_it_learns_how_games_end_with_their_luck_taken_off(members):
    rows = np.concatenate([game(1, lost=0), game(2, lost=1), game(3, lost=1, luck=0.5)] * 10)
    team = [Learner(seed) for seed in range(members)]
    for _ in range(300):
        learn(team, rows, Pace(rate=0.003, decay=1e-5, batch=1024, averaged=300))
    network = Experience([stored(learner.layers) for learner in team]).network
    terms = network.rows
    odds = np.array([network.log_odds((terms[0] + terms[term]) * ONE) for term in (1, 2, 3)])
    assert 1 / (1 + np.exp(-odds)) == pytest.approx([1, 0, 0.5], abs=0.05)


def test_the_network_averages_its_members_log_odds():
    members = [[layer * 3 for layer in Learner(seed).layers] for seed in range(3)]
    network = Experience([stored(layers) for layers in members]).network
    rows = network.rows
    for terms in np.random.default_rng(0).random((20, TERMS)) < 0.2:
        each = [(terms @ first).clip(0).dot(second).clip(0) @ outputs for first, second, outputs in members]
        vector = sum(rows[term] for term in np.flatnonzero(terms)) * ONE
        assert network.log_odds(vector) == pytest.approx(-np.logaddexp(*np.mean(each, axis=0)), abs=0.01)


def test_results_with_their_luck_taken_off_spread_less_than_wins_and_losses():
    member = read_weights(SHIPPED.read_bytes())[0]
    layers = [np.array(layer) / WEIGHT for layer in (member.first, member.second, member.outputs)]
    rows = native.play([layers], 2, 0, 0, [(4, 6)] * 300)
    lost = np.add.reduceat(rows["known"].sum(axis=1), [0, *np.flatnonzero(rows["last"])[:-1] + 1])
    assert len(lost) == 300
    assert lost.std() < 0.9 * np.sqrt(lost.mean() * (1 - lost.mean()))
