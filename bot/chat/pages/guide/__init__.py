"""The guide of a guided game, as it stands on a page: below everything else, and just above the controls."""

from collections.abc import Collection, Sequence

from discord import ButtonStyle

from bot.chat.controls import verbs
from bot.chat.page import SUCCESS, Button, Link, Menu, Page, embed
from bot.chat.pages.guide.advice import advice
from bot.chat.pages.guide.news import INTRODUCTION, facts_of, farewell, news
from bot.chat.pages.guide.pointer import pointer
from bot.chat.scene import Scene
from engine.advisor.guide.lessons import LESSONS, Lesson, learned

LEARN = Button("Learn to play", verbs.Learn())
_TERMS = "Any legal move is fine. This game counts in no statistics, and /pandemic abandon ends it."


def with_guide(scene: Scene, page: Page) -> Page:
    """Any other game's page stays as it is."""
    table = scene.table
    if not table.guided or table.status not in ("playing", "finished"):
        return page
    done = learned(facts_of(scene.whole_log))
    if table.status == "finished":
        lines = [farewell(table.view(), done)]
        onward = [Button("Play a full game", verbs.Rematch(), SUCCESS), LEARN._replace(label="Learn again")]
        page.rows = [[*onward]]
    else:
        told = advice(table, done)
        lines = [*news(table, scene.whole_log, done), f"👉 {told}"]
        _color(page, told)
    _say(page, lines, done)
    return page


def with_pointer(scene: Scene, page: Page) -> Page:
    """For a page that asks for more of a move, such as where to fly."""
    done = learned(facts_of(scene.whole_log))
    if told := pointer(scene.table.view(), page, done):
        _color(page, told)
        _say(page, [f"👉 {told}"], done)
    return page


def _say(page: Page, lines: Sequence[str], done: Collection[Lesson]) -> None:
    page.embed = page.embed or embed()
    progress = f" · {len(done)} of {len(LESSONS)} learned" if done else ""
    page.embed.add_field(name=f"🎓 Guide{progress}", value="\n".join(lines), inline=False)
    if lines[0] == INTRODUCTION:
        page.embed.set_footer(text=_TERMS)


def _color(page: Page, told: str) -> None:
    """Only the button to press has a color."""

    def colored(button: Button | Link) -> Button | Link:
        if isinstance(button, Link):
            return button
        return button._replace(style=SUCCESS if f"**{button.label}**" in told else ButtonStyle.secondary)

    page.rows = [row if isinstance(row, Menu) else list(map(colored, row)) for row in page.rows]
