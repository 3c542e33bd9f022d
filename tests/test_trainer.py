from itertools import combinations

import numpy as np
import pytest

from engine.advisor.player.core import terms
from engine.advisor.player.core.network import ONE, log_odds, network
from engine.advisor.player.core.records import blank
from engine.advisor.player.skill import Skill
from tools.training import trainer
from tools.training.learning import Learner, Pace, learn, stored
from tools.training.lessons import ROW, Lesson
from tools.training.selfplay import dealt


def members_of(path):
    with np.load(path) as layers:
        return [member.tobytes() for member in layers["first"]]


def test_a_stopped_run_goes_on_to_the_same_weights_and_another_seed_gives_others(tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "PARTS", 1)
    sizes = {"rounds": 3, "games": 1, "members": 2, "jobs": 1}
    whole, other = (members_of(trainer.train(tmp_path / str(seed), seed=seed, **sizes)) for seed in (0, 1))
    assert len(whole) == 2
    assert all(one != another for one, another in combinations(whole + other, 2))

    rounds = []

    def stopped_once(*arguments):
        learn(*arguments)
        rounds.append(arguments[-1].rate)
        if len(rounds) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "learn", stopped_once)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(tmp_path / "stopped", seed=0, **sizes)
    assert members_of(trainer.train(tmp_path / "stopped", seed=0, **sizes)) == whole
    assert rounds[0] > rounds[1] == rounds[2] > rounds[3]


def game(term, lost, luck=0.0):
    rows = np.zeros(3, ROW)
    rows["terms"][:, 0] = rows["terms"][0, term] = ONE
    rows["terms"][1:, term + 10] = ONE
    rows["last"][-1], rows["known"][-1, 1] = True, lost
    rows["known"][0, 1] = -luck
    return rows


def odds_of(team, amounts):
    sheet, made = blank(terms.Appraisal)[0], network(stored(team))
    found = []
    for sheet["terms"] in amounts:
        found.append(log_odds(sheet, made))
    return np.array(found)


@pytest.mark.parametrize("members", [1, 2])
def test_it_learns_how_games_end_with_their_luck_taken_off(members):
    games = [game(1, lost=0), game(2, lost=1), game(3, lost=1, luck=0.5)]
    team = [Learner([seed]) for seed in range(members)]
    for _ in range(300):
        learn(team, np.concatenate(games * 10), Pace(rate=0.003, decay=1e-5, batch=1024, averaged=300))
    odds = odds_of(team, [rows["terms"][0] / ONE for rows in games])
    assert 1 / (1 + np.exp(-odds)) == pytest.approx([1, 0, 0.5], abs=0.05)


def test_the_network_averages_its_members_log_odds():
    team = [Learner([seed]) for seed in range(3)]
    for learner in team:
        learner.layers = [layer * 3 for layer in learner.layers]
    amounts = np.random.default_rng(0).random((20, terms.COUNT)) < 0.2
    members = (learner.layers for learner in team)
    each = [(amounts @ first).clip(0).dot(second).clip(0) @ outputs for first, second, outputs in members]
    assert odds_of(team, amounts) == pytest.approx(-np.logaddexp(*np.mean(each, axis=0).T), abs=0.01)


def test_results_with_their_luck_taken_off_spread_less_than_wins_and_losses():
    skill = Skill(width=1, finalists=1, samples=2, turns=0, guesses=1)
    games = [Lesson(dealt(number, 6, "tests", players=4), skill).play(credit=0) for number in range(30)]
    lost = np.array([rows["known"].sum() for rows in games])
    assert all(rows["last"].tolist() == [0] * (len(rows) - 1) + [1] for rows in games)
    assert lost.std() < 0.9 * np.sqrt(lost.mean() * (1 - lost.mean()))
