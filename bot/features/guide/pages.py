"""The guide as it stands on a page: below everything else, and just above the controls."""

from collections.abc import Collection, Sequence

from bot.features.ending.closing import rematch
from bot.features.guide.advice import advice, choose, press
from bot.features.guide.news import facts_of, farewell, just_begun, news
from bot.features.guide.starting import learn
from bot.features.turn.sharing import share
from bot.features.turn.travel import go
from bot.ui.context import Context, Outcome
from bot.ui.page import PLAIN, SUCCESS, Button, Embed, Link, Menu, Page, Section
from bot.ui.questions import make
from bot.ui.scene import Scene
from engine import moves
from engine.advisor.guide.lessons import LESSONS, Lesson, learned
from engine.advisor.guide.opening import LEARNER
from engine.advisor.guide.tips import tip
from engine.language import _
from engine.view import View


def with_guide(scene: Scene, page: Page) -> Page:
    """Any other game's page stays as it is."""
    table = scene.table
    if not table.guided or table.status not in ("playing", "finished"):
        return page
    done = learned(facts_of(scene.whole_log))
    if table.status == "finished":
        lines = [farewell(table.view(), done)]
        onward = [
            Button(_("Play a full game"), rematch.press(), SUCCESS),
            Button(_("Learn again"), learn.press()),
        ]
        page.rows = [[*onward]]
    else:
        told = advice(table, done)
        lines = [*news(table, scene.whole_log, done), f"👉 {told}"]
        _color(page, told)
    _say(page, lines, done)
    if page.embed and table.status == "playing" and just_begun(table, scene.whole_log):
        page.embed.footer = _(
            "Any legal move is fine. This game counts in no statistics, and /pandemic abandon ends it."
        )
    return page


async def pointed(ctx: Context, outcome: Outcome) -> Outcome:
    """The pages that a guided move leads through point to its next tap."""
    leads_on = ctx.control and ctx.control.press.tag in (go.tag, share.tag)
    if leads_on and isinstance(outcome, Page) and outcome.table and outcome.table.guided:
        return with_pointer(await Scene.of(ctx.service, outcome.table), outcome)
    return outcome


def with_pointer(scene: Scene, page: Page) -> Page:
    """For a page that asks for more of a move, such as where to fly."""
    done = learned(facts_of(scene.whole_log))
    if told := pointer(scene.table.view(), page, done):
        _color(page, told)
        _say(page, [f"👉 {told}"], done)
    return page


def _say(page: Page, lines: Sequence[str], done: Collection[Lesson]) -> None:
    page.embed = page.embed or Embed()
    heading = _("🎓 Guide · {done} of {lessons} learned", done=len(done), lessons=len(LESSONS))
    page.embed.sections.append(Section(heading if done else _("🎓 Guide"), "\n".join(lines)))


def _color(page: Page, told: str) -> None:
    """Only the button to press has a color."""

    def colored(button: Button | Link) -> Button | Link:
        if isinstance(button, Link):
            return button
        return button._replace(style=SUCCESS if f"**{button.label}**" in told else PLAIN)

    page.rows = [row if isinstance(row, Menu) else list(map(colored, row)) for row in page.rows]


def pointer(seen: View, page: Page, done: Collection[Lesson]) -> str | None:
    """None if the advised move is not on this page."""
    if seen.phase != "actions" or seen.active != LEARNER or not (move := tip(seen, LEARNER, done).move):
        return None
    leading_on = [make.press((move,)), go.press(LEARNER, move.to) if isinstance(move, moves.Travel) else None]
    for row in page.rows:
        for each in row.options if isinstance(row, Menu) else row:
            if not isinstance(each, Link) and each.press in leading_on:
                return choose(row.placeholder, each.label) if isinstance(row, Menu) else press(each.label)
    return None
