"""Draws the pictures in `docs/`, from games that the computer plays: `python -m tools.make_pictures`."""

from pathlib import Path

from engine.advisor.odds import odds
from engine.advisor.review import Review, review_turn
from engine.advisor.review.turns import turns_of
from engine.advisor.threats import threats
from engine.record import replay
from render.board import WHOLE_BOARD, draw_board
from render.board.frames import Frame, frames_of
from render.board.graph import draw_review
from render.board.news import read_news
from tools.training.selfplay import dealt, self_play

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs" / "players"
LOST = ROOT / "tests/games/recorded/three-players-lose.json"


def _variety(frame: Frame) -> int:
    """How many of the rarer marks a board shows."""
    news = read_news(frame[1])
    return sum(map(bool, (news.epidemics, news.outbreaks, threats(frame[0]).outbreaks)))


def main() -> None:
    start = dealt(5, 5, "pictures")
    frames = frames_of(start, (move for move, _ in self_play(start)))
    assert frames[-1][0].ending == "won", "The closing picture needs a deal that the computer wins."
    view, facts = max(frames, key=_variety)
    heat = {city: float(chance) for city, chance in odds(view).cities.items()}
    (DOCS / "board.png").write_bytes(draw_board(view, facts))
    (DOCS / "board-whole.png").write_bytes(draw_board(view, facts, zoom=WHOLE_BOARD))
    (DOCS / "board-zoom.png").write_bytes(draw_board(view, zoom="Europe", heat=heat))
    (DOCS / "board-won.png").write_bytes(draw_board(*frames[-1]))
    lost = replay(LOST.read_bytes())
    turns = turns_of(lost.start, (move for move, _, _ in lost.steps))
    (DOCS / "review.png").write_bytes(draw_review(Review(tuple(map(review_turn, turns)))))


if __name__ == "__main__":
    main()
