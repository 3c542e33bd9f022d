"""The help, and the rulebook's topics."""

from collections.abc import Sequence

from bot.chat.controls import verbs
from bot.chat.page import PRIMARY, Button, Page, embed, in_rows
from bot.chat.pages.guide import LEARN
from render import rulebook

_GUIDES = {
    rulebook.GUIDE: Button("First-game guide", verbs.Rules(guide=True)),
    rulebook.REFERENCE: Button("Reference card", verbs.Rules()),
}
GUIDES = list(_GUIDES.values())
HELP = """\
**Start:** `/pandemic start` opens a lobby. Press **Join**, then **Begin**. Alone? **Add computer**. \
**Quick table** spares most waits.
**Find players:** `/pandemic tables` lists this server's games, and `/pandemic invite` asks a person. \
With `thread: True`, a game gets a thread of its own; `/pandemic threads` makes that the default.
**Play:** use the buttons under the board, or type `/move`, `/treat`, `/build`, `/share`, `/cure` and \
`/retrieve`, then `/end`, and `/discard` over seven cards. \
`/undo` takes a move back, and **Draft…** or `/plan` tries a whole turn first.
**Talk:** **Table talk**, under **More…**, claims a color or a city, or asks for a meeting. Computers heed it.
**Events:** you are asked at every chance. `/event` plays one unasked, and `/pass` can answer in advance.
**Look:** `/board`, `/hand`, `/piles`, `/log`, `/odds`, `/hint` and `/rules`.
**Compare:** `/pandemic start deal:daily` gives every team the same cards. See `/pandemic standings` and \
`/pandemic history`. A moderator can open a `/pandemic challenge`.
**You:** `/games` lists your games. `/preferences` sets quiet hours, standing consent and fewer prompts.
**The table:** `/pandemic` with `status`, `configure`, `pause`, `resume`, `leave`, `replace`, `drop`, \
`abandon`, `rematch`, `cardboard`, `review`, `export`, `stats` or `forget-me`."""


def help_page() -> Page:
    """As text, where its commands are tappable."""
    return Page(
        f"## Playing Pandemic here\n{HELP}\n-# An unofficial fan project, with its own art and wording.",
        in_rows([LEARN._replace(style=PRIMARY), *GUIDES]),
    )


def topic_page(topic: rulebook.Topic, related: Sequence[rulebook.Topic] = ()) -> Page:
    card = embed(topic.text, topic.title)
    if related:
        card.set_footer(text="See also: " + " · ".join(other.title for other in related))
    return Page(rows=in_rows(button for guide, button in _GUIDES.items() if guide != topic), embed=card)
