from argparse import Namespace

from benchmarks import tight


def test_it_names_the_slowest_of_the_turns_that_it_was_asked_for():
    figures = tight.run(Namespace(turns=6, seed=40))
    assert figures["slowest_seed"] in range(40, 46)
    assert 0 < figures["median_milliseconds"] <= figures["p99_milliseconds"]
