"""The guide's word on a private page that a move leads through, where the table's advice is out of sight."""

from collections.abc import Collection

from bot.chat.controls import verbs
from bot.chat.page import Link, Menu, Page
from engine import moves
from engine.advisor.guide.lessons import Lesson
from engine.advisor.guide.opening import LEARNER
from engine.advisor.guide.tips import tip
from engine.view import View


def pointer(seen: View, page: Page, done: Collection[Lesson]) -> str | None:
    """None if the advised move is not on this page."""
    if seen.phase != "actions" or seen.active != LEARNER or not (move := tip(seen, LEARNER, done).move):
        return None

    def leads_on(verb: verbs.Verb) -> bool:
        if isinstance(verb, verbs.Go):
            return isinstance(move, moves.Travel) and verb.city == move.to
        return verb == verbs.Do((move,))

    for row in page.rows:
        for control in row.options if isinstance(row, Menu) else row:
            if not isinstance(control, Link) and leads_on(control.verb):
                how = f"Open **{row.placeholder}** and choose" if isinstance(row, Menu) else "Press"
                return f"{how} **{control.label}**."
    return None
