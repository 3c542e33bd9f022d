"""`pandemic-bot review`."""

import json
from pathlib import Path
from typing import Any

from bot.cli.replay import LEGAL, REFUSED, UNREADABLE, complain, read_record, refusal_of, write_picture
from engine.advisor.review import Review, TurnReview, review_turn
from engine.advisor.review.turns import PlayedTurn, turns_of
from engine.deal import with_hands
from engine.record.moves import write_move
from engine.world import COLOR_NAMES
from render import review as words


def review_file(file: Path, as_json: bool, png: Path | None, private: bool) -> int:
    """Returns the exit status."""
    if (game := read_record(file)) is None:
        return UNREADABLE
    if game.refusal:
        return refusal_of(file, game)
    if not game.final.ending:
        return complain(f"{file}: this game is not over, and only a finished one has a review.", REFUSED)
    turns = turns_of(with_hands(game.start, open_hands=not private), (move for move, _, _ in game.steps))
    review = Review(tuple(map(review_turn, turns)))
    print(json.dumps(_figures(review)) if as_json else _story(review, turns))
    if png:
        from render.board.graph import draw_review

        return write_picture(png, draw_review(review))
    return LEGAL


def _story(review: Review, turns: list[PlayedTurn]) -> str:
    parts = [[f"{words.result(review)}.", *words.luck(review)], [f"By turn, {words.course(review)}"]]
    if not review.turning_points:
        parts.append(words.turning_points(review))
    for turn in filter(None, [*review.turning_points, review.best_turn]):
        parts.append([words.turn_name(turn), *words.comment(review, turns[turn.number - 1])])
    return "\n\n".join(map("\n".join, [*parts, [words.LEVEL()]])).replace("**", "")


def _figures(review: Review) -> dict[str, Any]:
    return {
        "result": "won" if review.won else "lost",
        "opening": round(review.opening, 4),
        "cards": round(review.cards, 4),
        "play": round(review.play, 4),
        "turns": [
            {
                "turn": turn.number,
                "role": turn.role,
                "chance": round(turn.before, 4),
                "play": round(turn.play, 4),
                "cards": round(review.cards_in(turn), 4),
                "epidemics": turn.epidemics,
                "cures": [COLOR_NAMES[color] for color in turn.cures],
                "mistake": turn.mistake is not None,
            }
            for turn in review.turns
        ],
        "turning_points": [_choice(turn) for turn in review.turning_points],
        "best_turn": _choice(review.best_turn) if review.best_turn else None,
    }


def _choice(turn: TurnReview) -> dict[str, Any]:
    verdict = turn.mistake or turn.actions
    better = {"better": [write_move(move) for move in verdict.better]} if verdict.mistake else {}
    played = [write_move(move) for move in verdict.played]
    return {"turn": turn.number, "role": turn.role, "played": played, **better, "why": words.grounds(verdict)}
