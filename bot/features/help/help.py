"""Looking up the rules."""

from collections.abc import Sequence

from bot.features.guide.starting import learn_button, new_here
from bot.ui.arguments import Flag
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PRIMARY, Button, Embed, Page, in_rows
from engine.language import _, lazy
from render import rulebook


@control("rules")
async def rules_card(ctx: Context, guide: Flag = False) -> Outcome:
    return topic_page((rulebook.GUIDE if guide else rulebook.REFERENCE).translated())


async def look_up_rule(ctx: Context, words: str | None) -> Outcome:
    found = rulebook.search(words) if words else [rulebook.REFERENCE.translated()]
    if not found:
        return Page(_("No topic matches that. `/rules` lists topics as you type."), in_rows(guides()))
    return topic_page(found[0], found[1:6])


def guides(but: rulebook.Topic | None = None) -> list[Button]:
    buttons = {
        rulebook.GUIDE: Button(_("First-game guide"), rules_card.press(guide=True)),
        rulebook.REFERENCE: Button(_("Reference card"), rules_card.press()),
    }
    return [button for guide, button in buttons.items() if not but or guide.translated() != but]


_HELP = (
    lazy(
        "**Start:** `/pandemic start` opens a lobby. Press **Join**, then **Begin**. Alone? **Add "
        "computer**. **Quick table** spares most waits."
    ),
    lazy(
        "**Find players:** `/pandemic tables` lists this server's games, and `/pandemic invite` asks a "
        "person. With `thread: True`, a game gets a thread of its own; `/pandemic threads` makes that the "
        "default."
    ),
    lazy(
        "**Play:** use the buttons under the board, or type `/move`, `/treat`, `/build`, `/share`, `/cure` "
        "and `/retrieve`, then `/end`, and `/discard` over seven cards. `/undo` takes a move back, and "
        "**Draft this turn**, under **More…**, or `/plan` tries a whole turn first."
    ),
    lazy(
        "**Talk:** **Table talk**, under **More…**, claims a color or a city, or asks for a meeting. "
        "Computers heed it."
    ),
    lazy(
        "**Events:** you are asked at every chance. `/event` plays one unasked, and `/pass` can answer in "
        "advance."
    ),
    lazy("**Look:** `/board`, `/hand`, `/piles`, `/log`, `/odds`, `/hint` and `/rules`."),
    lazy(
        "**Compare:** `/pandemic start deal:daily` gives every team the same cards. See `/pandemic "
        "standings` and `/pandemic history`. A moderator can open a `/pandemic challenge`."
    ),
    lazy(
        "**You:** `/games` lists your games. `/preferences` sets quiet hours, standing consent and fewer "
        "prompts."
    ),
    lazy(
        "**The table:** `/pandemic` with `status`, `configure`, `pause`, `resume`, `leave`, `replace`, "
        "`drop`, `abandon`, `rematch`, `cardboard`, `review`, `export`, `stats` or `forget-me`."
    ),
)


async def show_help(ctx: Context) -> Outcome:
    return help_page(newcomer=not await ctx.service.directory.has_played(ctx.user))


def help_page(newcomer: bool = False) -> Page:
    """As text, where its commands are tappable."""
    lines = [
        "## " + _("Playing Pandemic here"),
        *[new_here()] * newcomer,
        *map(str, _HELP),
        "-# " + _("An unofficial fan project, with its own art and wording."),
    ]
    return Page(
        "\n".join(lines),
        in_rows([learn_button(PRIMARY), *guides()] if newcomer else [*guides(), learn_button()]),
    )


def topic_page(topic: rulebook.Topic, related: Sequence[rulebook.Topic] = ()) -> Page:
    card = Embed(topic.text, topic.title)
    if related:
        card.footer = _("See also: {topics}", topics=" · ".join(other.title for other in related))
    return Page(rows=in_rows(guides(but=topic)), embed=card)
