from argparse import ArgumentParser

import pytest

from benchmarks import computer


def run(*words):
    parser = ArgumentParser()
    computer.add_options(parser)
    return computer.run(parser.parse_args(words))


def test_a_checkout_wins_the_same_deals_as_itself(tmp_path):
    words = "--code", str(computer.HERE), "--games", "0", "--deals", "1", "--records", str(tmp_path)
    wins = run(*words)["wins"]
    assert wins["gain"] == {"won_only_with": 0, "won_only_without": 0, "points": 0, "margin_95": 0}
    other, this = (
        [path.read_bytes() for path in sorted(tmp_path.glob(f"{name}/*.json"))] for name in ("other", "this")
    )
    assert len(this) == 3 and other == this


def test_a_folder_that_is_no_checkout_is_refused_by_name(tmp_path):
    with pytest.raises(SystemExit, match="is not a checkout"):
        run("--code", str(tmp_path))
