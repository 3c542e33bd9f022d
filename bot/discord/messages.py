"""How a Page becomes discord.py's arguments. One text that is too long would have all of it refused."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import count, repeat
from typing import Any, TypeAlias

import discord

from bot.discord.command_mentions import CONTENT_LIMIT, tappable
from bot.ui.control_ids import Press, spell
from bot.ui.page import (
    DANGER,
    MOST_OPTIONS,
    MOST_ROWS,
    PLAIN,
    PRIMARY,
    SUCCESS,
    Button,
    Embed,
    Link,
    Menu,
    Page,
    Row,
    id_on,
    my_hand,
)
from bot.ui.pictures import File
from bot.ui.shortening import shortened
from bot.ui.words import mention
from engine.language import speaking
from render.position import ALT_TEXT_LIMIT

Component: TypeAlias = dict[str, Any]
EMBED_LIMIT = 6000
_TITLE_LIMIT, _DESCRIPTION_LIMIT, _FIELD_LIMIT, _LABEL_LIMIT, _OPTION_LIMIT = 256, 4096, 1024, 80, 100
ACCENT = 0x2A9D8F
_STYLES = {
    PLAIN: discord.ButtonStyle.secondary,
    PRIMARY: discord.ButtonStyle.primary,
    SUCCESS: discord.ButtonStyle.success,
    DANGER: discord.ButtonStyle.danger,
}
MARK = "~"
menu_marks: Iterator[str] = repeat("")
"""For the end of a menu's values, where nothing after a MARK is read. Only the demo has any."""


async def to_send(page: Page) -> dict[str, Any]:
    """The arguments for a new message."""
    arguments = await to_edit(page)
    arguments["files"] = arguments.pop("attachments")
    return {name: value for name, value in arguments.items() if value}


async def to_edit(page: Page) -> dict[str, Any]:
    """The arguments that turn an existing message into this page."""
    unnamed = [mention(user) for user in page.ping if mention(user) not in page.text]
    text = "\n".join(filter(None, [" ".join(unnamed), page.text]))
    with speaking(page.language):  # str() makes a message say itself again, and discord.py calls it.
        embed, view = page.embed and as_embed(page.embed), _view(page) if page.rows else None
    return {
        "content": tappable(shortened(text, CONTENT_LIMIT)) or None,
        "embed": embed,
        "view": view,
        "attachments": [await _made(page.file)] if page.file else [],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in page.ping]
        ),
    }


def as_embed(box: Embed) -> discord.Embed:
    title = box.title and shortened(box.title, _TITLE_LIMIT)
    card = discord.Embed(
        title=title, description=shortened(box.text, _DESCRIPTION_LIMIT) or None, color=ACCENT
    )
    if box.footer:
        card.set_footer(text=box.footer)
    for each in box.sections:
        name = shortened(each.heading, _TITLE_LIMIT)
        if (room := min(_FIELD_LIMIT, EMBED_LIMIT - len(card) - len(name))) > 0:
            card.add_field(name=name, value=shortened(each.text, room), inline=each.inline)
    return card


def rewind(arguments: dict[str, Any]) -> dict[str, Any]:
    """Makes these arguments fit for another attempt, which would otherwise upload an empty file."""
    for file in (*arguments.get("files", ()), *arguments.get("attachments", ())):
        file.reset()
    return arguments


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py's would tie the bytes into a cycle, which stays in memory until a full collection."""


async def _made(file: File) -> discord.File:
    description = file.description and shortened(file.description, ALT_TEXT_LIMIT)
    return _Upload(BytesIO(await file.make()), file.name, description=description)


class _Rows(discord.ui.View):
    """Controls as Discord takes them. Their ids say everything, so discord.py needs no object for each."""

    def __init__(self, rows: list[list[Component]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # A stopped view is not stored.

    def to_components(self) -> list[Component]:
        return [{"type": discord.ComponentType.action_row.value, "components": row} for row in self._rows]


def _view(page: Page) -> discord.ui.View:
    places = count()

    def component(control: Menu | Button | Link) -> Component:
        place = next(places)
        if isinstance(control, Link):
            return _button(control.label, discord.ButtonStyle.link, url=control.url)
        if isinstance(control, Button):
            name = id_on(page, control.press, control.number, control.game, place)
            return _button(control.label, _STYLES[control.style], custom_id=name)
        tag, arguments = control.options[0].press
        return _select(control, id_on(page, Press(tag, arguments[: control.shared]), place=place))

    return _Rows([[*map(component, _controls(row))] for row in _with_buttons_last(page) if row])


def _with_buttons_last(page: Page) -> list[Row]:
    """On a phone, a menu at the very bottom of the screen has no room to open."""
    rows = page.rows
    if page.file or not isinstance(rows[-1], Menu):
        return rows
    buttons: list[Row] = [row for row in rows if not isinstance(row, Menu)]
    if not buttons and page.table and page.table.begun and len(rows) < MOST_ROWS:
        buttons = [[my_hand()]]
    return [*(row for row in rows if isinstance(row, Menu)), *buttons]


def _controls(row: Row) -> Sequence[Menu | Button | Link]:
    return [row] if isinstance(row, Menu) else row


def _button(label: str, style: discord.ButtonStyle, **target: str) -> Component:
    kind = discord.ComponentType.button
    return {"type": kind.value, "style": style.value, "label": shortened(str(label), _LABEL_LIMIT), **target}


def _select(menu: Menu, name: str) -> Component:
    mark, options = next(menu_marks), []
    for label, press, detail in menu.options[:MOST_OPTIONS]:
        value = (spell(press.arguments[menu.shared :]) + mark)[:_OPTION_LIMIT]
        options.append({"label": shortened(label, _OPTION_LIMIT), "value": value})
        if detail:
            options[-1]["description"] = shortened(detail, _OPTION_LIMIT)
    return {
        "type": discord.ComponentType.select.value,
        "custom_id": name,
        "placeholder": menu.placeholder,
        "options": options,
        "min_values": menu.fewest,
        "max_values": min(menu.most, len(options)),
    }
