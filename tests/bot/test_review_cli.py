"""`pandemic-bot review`."""

import json
from pathlib import Path

import pytest
from PIL import Image

from engine import moves
from engine.record import write_record
from tests.bot.command_line import cli
from tests.engine.advisor.near_a_cure import NIGHT, REDS, last_cure
from tests.positions import c, player, position

pytestmark = pytest.mark.usefixtures("folder")
THROWN_AWAY = [moves.DirectFlight(0, c("Tokyo")), *NIGHT, *NIGHT, moves.Draw()]


def record(played, start=None):
    Path("game.json").write_bytes(write_record(start or last_cure(), played))
    return "game.json"


def test_a_record_is_reviewed_in_words_and_as_a_picture():
    result = cli("review", record(THROWN_AWAY), "--png", "review.png")
    assert (result.exit_code, result.stderr) == (0, "")
    told = (
        "Lost in turn 3",
        "1: 100%",
        "Turn 1, Scientist",
        "Fly to Tokyo",
        "Stronger: Cure",
        "computer's level",
    )
    assert [part for part in told if part not in result.stdout] == []
    assert Image.open("review.png").size == (1200, 1000)


def test_json_gives_every_turn_and_moves_as_a_record_spells_them():
    review = json.loads(cli("review", "--json", record(THROWN_AWAY)).stdout)
    assert (review["result"], [turn["turn"] for turn in review["turns"]]) == ("lost", [1, 2, 3])
    assert review["opening"] + review["cards"] + review["play"] == pytest.approx(0, abs=1e-3)
    point = review["turning_points"][0]
    assert (point["turn"], point["played"][0]["to"], point["better"][0]["do"]) == (1, "Tokyo", "cure")


def test_with_private_hands_nobody_is_expected_to_know_a_teammates_card():
    seats = player("Scientist", hand=REDS[1:]), player("Researcher", hand=REDS[:1])
    game = record([moves.Draw()], position(*seats, cured=["blue", "yellow", "black"], deck_size=0))
    assert "Take ♦️ Tokyo" in cli("review", game).stdout
    assert "Nothing clear went wrong" in cli("review", game, "--private").stdout


@pytest.mark.parametrize(
    ("played", "arguments", "status", "cause"),
    [
        (NIGHT, ["game.json"], 1, "not over"),
        ([moves.Infect()], ["game.json"], 1, "move 1 is refused"),
        ([], ["missing.json"], 2, "missing.json: No such file"),
        (THROWN_AWAY, ["game.json", "--png", "nowhere/review.png"], 2, "review.png: No such file"),
    ],
)
def test_what_cannot_be_done_is_named(played, arguments, status, cause):
    record(played)
    result = cli("review", *arguments)
    assert (result.exit_code, cause in result.stderr) == (status, True)
