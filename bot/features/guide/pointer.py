"""The guide's word on a private page that a move leads through, where the table's advice is out of sight."""

from collections.abc import Collection

from bot.features.turn.travel import go
from bot.ui.page import Link, Menu, Page
from bot.ui.questions import make
from engine import moves
from engine.advisor.guide.lessons import Lesson
from engine.advisor.guide.opening import LEARNER
from engine.advisor.guide.tips import tip
from engine.view import View


def pointer(seen: View, page: Page, done: Collection[Lesson]) -> str | None:
    """None if the advised move is not on this page."""
    if seen.phase != "actions" or seen.active != LEARNER or not (move := tip(seen, LEARNER, done).move):
        return None
    leading_on = [make.press((move,)), go.press(LEARNER, move.to) if isinstance(move, moves.Travel) else None]
    for row in page.rows:
        for each in row.options if isinstance(row, Menu) else row:
            if not isinstance(each, Link) and each.press in leading_on:
                how = f"Open **{row.placeholder}** and choose" if isinstance(row, Menu) else "Press"
                return f"{how} **{each.label}**."
    return None
