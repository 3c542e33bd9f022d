"""Positions that people bring: a game record, or a cardboard game in words."""

from random import Random

from bot.host.deals import Deal
from bot.host.scenario import Scenario
from engine.language import _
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
    moves = tuple(move for move, _state, _facts in game.steps)
    if turn is None:
        return Scenario("record", game.start, moves, shows=deal)
    return Scenario("second-try", *second_try(game.start, moves, turn, rng), turn, deal)


def replayed(text: str, must_go_on: bool) -> Replay:
    try:
        game = replay(text.encode(errors="replace"))
    except BadRecord as error:
        mistake = quoted(str(error)[:MOST_QUOTED])
        if error.field:
            raise Refusal(
                _(
                    "That record has a mistake in line {line}: {mistake}",
                    line=line_of(text, error.field),
                    mistake=mistake,
                )
            ) from None
        raise Refusal(_("That record has a mistake: {mistake}", mistake=mistake)) from None
    last = len(game.steps)
    if game.refusal:
        line = line_of(text, f"move {last + 1}")
        raise Refusal(
            _(
                "The rules refuse move {number} of that record, in line {line}. {reason}",
                number=last + 1,
                line=line,
                reason=game.refusal,
            )
        )
    if must_go_on and game.final.ending:
        line = line_of(text, f"move {last}")
        result = (
            _("That game is over: it was won with move {number}, in line {line}.", number=last, line=line)
            if game.final.ending == "won"
            else _(
                "That game is over: it was lost with move {number}, in line {line}.", number=last, line=line
            )
        )
        remedy = _(
            "To play it again from a turn, give `/pandemic start` the file and a `turn:` from 1 to "
            "{last_turn}.",
            last_turn=game.turns,
        )
        raise Refusal(" ".join((result, remedy)))
    return game
