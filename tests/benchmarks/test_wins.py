from argparse import ArgumentParser

import pytest

from benchmarks import wins
from engine.advisor.player.skill import Skill
from engine.pieces import DIFFICULTIES, EPIDEMIC
from engine.record import replay


def run(*words):
    parser = ArgumentParser()
    wins.add_options(parser)
    return wins.run(parser.parse_args(words))


def test_a_run_resumes_from_its_records(tmp_path, monkeypatch):
    monkeypatch.setattr(wins, "EXPERT", Skill(width=1, finalists=1, turns=0, guesses=1))
    words = "--games", "1", "--jobs", "1", "--records", str(tmp_path)
    first = run(*words)
    records = {path: path.read_bytes() for path in sorted(tmp_path.glob("*.json"))}
    for difficulty, epidemics in DIFFICULTIES.items():
        game = replay(records[tmp_path / f"{difficulty}-0-0.json"])
        assert game.refusal is None
        assert game.start.player_deck.count(EPIDEMIC) == epidemics
        assert first[difficulty]["wins"] == (game.final.ending == "won")
    assert run(*words) == first

    cut_short = tmp_path / "heroic-0-0.json"
    cut_short.write_bytes(records[cut_short][:500])
    run(*words)
    assert {path: path.read_bytes() for path in records} == records
    games_played = [line.split()[0] for line in (tmp_path / wins.TIMES).read_text().splitlines()]
    assert games_played[3:] == [cut_short.name]


def test_an_idea_is_measured_on_the_same_deals_of_one_kind_of_table(tmp_path, monkeypatch):
    monkeypatch.setattr(wins, "EXPERT", Skill(width=1, finalists=4, turns=1, guesses=1))
    table = "--difficulty", "heroic", "--players", "4"
    figures = run("--games", "1", "--jobs", "1", "--records", str(tmp_path), *table, "--without", "lookahead")
    whole, less = (replay(path.read_bytes()) for path in sorted(tmp_path.glob("*.json")))
    assert whole.start == less.start
    assert (len(whole.start.roles), whole.start.player_deck.count(EPIDEMIC)) == (4, 6)
    assert whole.steps != less.steps
    assert figures["gain"]["points"] == 100 * ((whole.final.ending == "won") - (less.final.ending == "won"))


def test_a_gain_counts_the_games_that_end_differently():
    gain = wins.gain([1] * 58 + [-1] * 41 + [0] * 504)
    assert gain == {"won_only_with": 58, "won_only_without": 41, "points": 2.8, "margin_95": 3.2}


def test_the_interval_is_wilsons():
    assert wins.wilson(81, 263) == (0.2553, 0.3662)
    assert wins.wilson(0, 20) == (0.0, 0.1611)


def test_no_games_is_refused_by_name(capsys):
    with pytest.raises(SystemExit):
        run("--games", "0")
    assert "--games: '0' is not a whole number above 0" in capsys.readouterr().err
