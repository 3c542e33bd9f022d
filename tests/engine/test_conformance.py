"""Records whose results come from a separate implementation of the rules."""

import json

import pytest

from engine.record import replay, write_record, write_result
from tests.engine.conformance_cases import CASES


def comparable(field, value):
    if field == "players":
        return [player | {"hand": sorted(player["hand"])} for player in value]
    return sorted(value) if field in ("stations", "cured", "player_discard", "infection_discard") else value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_record_replays_to_its_result_and_can_be_written_again(case):
    game = replay(json.dumps(case["record"]).encode())
    result = write_result(game)
    for field, expected in case["expect"].items():
        assert comparable(field, result[field]) == comparable(field, expected), field
    assert replay(write_record(game.start, [move for move, _, _ in game.steps])).steps == game.steps
