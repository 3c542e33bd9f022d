"""A Page's text as HTML. It is Discord's Markdown, in which nothing is HTML and code is only text."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup, escape

from bot.host.player import User
from engine.language import _
from render.words import SHAPES

MENTION = re.compile(r"<@(\d{1,20})>")
_PART = re.compile(r"<(@|#|t:)(\d{1,20})(?::([a-zA-Z]))?>")
_LEFT_PART = re.compile(r"<([@#])(\d+)>")
_SHAPE = re.compile(f"({'|'.join(SHAPES)})( ?)")


def _part(state: StateInline, silent: bool) -> bool:
    """People and channels stay as they are, unescaped, for `as_html` to name."""
    if not (match := _PART.match(state.src, state.pos)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = (
            _time(int(match[2]), match[3]) if match[1] == "t:" else match[0]
        )
    state.pos = match.end()
    return True


def _time(unix_time: int, style: str | None) -> str:
    """The browser says it in its own time zone."""
    moment = datetime.fromtimestamp(unix_time, UTC)
    return f'<time datetime="{moment.isoformat()}" data-style="{style}">{moment:%Y-%m-%d %H:%M} UTC</time>'


_markdown = MarkdownIt("zero").enable(["emphasis", "backticks", "escape", "link"])
_markdown.inline.ruler.before("link", "part", _part)


def _shape(found: re.Match[str]) -> str:
    """It stays on one line with the name that follows it."""
    drawn = f'<svg class="shape" aria-hidden="true"><use href="#s{SHAPES.index(found[1])}"/></svg>'
    return f'<span class="marked">{drawn}&nbsp;</span>' if found[2] else drawn


def label(text: str) -> Markup:
    """Plain text, with the board's own shapes in place of the emoji that stand for them."""
    return Markup(_SHAPE.sub(_shape, escape(text)))


@lru_cache(512)
def _line(line: str) -> str:
    opening = '<p class="small">' if line.startswith("-# ") else "<p>"
    line = f"• {line[2:]}" if line.startswith("- ") else line
    return f"{opening}{_SHAPE.sub(_shape, _markdown.renderInline(line.removeprefix('-# ')))}</p>"


def as_html(text: str, names: Mapping[User, str], guild: int) -> Markup:
    def named(part: re.Match[str]) -> str:
        if part[1] == "@":
            return Markup('<bdi class="person">{}</bdi>').format(names[int(part[2])])
        link = Markup('<a href="https://discord.com/channels/{}/{}">{}</a>')
        return link.format(guild, part[2], _("its channel"))

    return Markup(_LEFT_PART.sub(named, "".join(_line(str(line)) for line in text.splitlines() if line)))
