"""Positions that people bring: a game record, or a cardboard game in words."""

from random import Random

from bot.host.deals import Deal
from bot.host.scenario import Scenario
from engine.parsing.cardboard import read_position
from engine.record import BadRecord, Replay, line_of, replay
from engine.refusal import Refusal
from engine.second_try import second_try
from render.words import quoted

MOST_QUOTED = 600


def is_record(text: str) -> bool:
    return text.lstrip().startswith("{") or '"format"' in text


def from_cardboard(text: str, rng: Random) -> tuple[Scenario, list[str]]:
    """With what is doubtful about it."""
    state, doubts = read_position(text, rng)
    return Scenario("cardboard", state), doubts


def from_record(game: Replay, turn: int | None, deal: Deal | None, rng: Random) -> Scenario:
    """From its end, or from a turn with other luck."""
    moves = tuple(move for move, _, _ in game.steps)
    if turn is None:
        return Scenario("record", game.start, moves, shows=deal)
    return Scenario("second-try", *second_try(game.start, moves, turn, rng), turn, deal)


def replayed(text: str, must_go_on: bool) -> Replay:
    try:
        game = replay(text.encode(errors="replace"))
    except BadRecord as error:
        where = f" in line {line_of(text, error.field)}" if error.field else ""
        raise Refusal(f"That record has a mistake{where}: {quoted(str(error)[:MOST_QUOTED])}") from None
    last = len(game.steps)
    if game.refusal:
        line = line_of(text, f"move {last + 1}")
        raise Refusal(f"The rules refuse move {last + 1} of that record, in line {line}. {game.refusal}")
    if must_go_on and game.final.ending:
        result, line = "won" if game.final.ending == "won" else "lost", line_of(text, f"move {last}")
        raise Refusal(
            f"That game is over: it was {result} with move {last}, in line {line}. To play it again from "
            f"a turn, give `/pandemic start` the file and a `turn:` from 1 to {game.turns}."
        )
    return game
