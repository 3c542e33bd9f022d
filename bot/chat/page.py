"""A message before it is sent, and how it becomes discord.py's arguments."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias

import discord
from discord import ButtonStyle

from bot.chat.command_mentions import CONTENT_LIMIT, tappable
from bot.chat.controls.ids import ControlId, spell
from bot.chat.controls.verbs import Do, Hand, Verb
from bot.chat.files import File
from bot.host.player import User
from bot.host.table import Table
from engine.moves import Move

MOST_ROWS = 5
MOST_IN_A_ROW = 5
MOST_OPTIONS = 25
EMBED_LIMIT = 6000
_TITLE_LIMIT, _DESCRIPTION_LIMIT, _FIELD_LIMIT, _LABEL_LIMIT, _OPTION_LIMIT = 256, 4096, 1024, 80, 100
_PHONE_LINE, _BUTTON_MARGIN = 39, 5
"""In letters, at 390 pixels."""
ACCENT = 0x2A9D8F
PRIMARY, SUCCESS, DANGER = ButtonStyle.primary, ButtonStyle.success, ButtonStyle.danger


class Button(NamedTuple):
    label: str
    verb: Verb
    style: ButtonStyle = ButtonStyle.secondary
    number: int | None = None
    """In place of the table's decision."""
    game: int | None = None
    """In place of the page's table."""


class Link(NamedTuple):
    label: str
    url: str


class Option(NamedTuple):
    label: str
    verb: Verb
    detail: str = ""


class Menu(NamedTuple):
    """Its options have one kind of verb. Where several are chosen, their arguments follow each other."""

    placeholder: str
    options: Sequence[Option]
    fewest: int = 1
    most: int = 1
    shared: int = 0
    """How many of the first arguments are given once for all of them."""


Row: TypeAlias = Menu | list[Button | Link]
MY_HAND = Button("My hand", Hand())


@dataclass
class Page:
    text: str = ""
    rows: list[Row] = field(default_factory=list)
    table: Table | None = None
    """Whose controls these are."""
    embed: discord.Embed | None = None
    file: File | None = None
    ping: tuple[User, ...] = ()
    public: bool = False
    """As an answer, it is shown to the whole channel."""
    successor: "Callable[[], Awaitable[Page | None]] | None" = None
    """For an answer that says that work is under way: what takes its place, once that is done."""


def do(label: str, *sequence: Move, style: ButtonStyle = PRIMARY) -> Button:
    """A button that makes these moves."""
    return Button(label, Do(sequence), style)


def in_rows(buttons: Iterable[Button | Link]) -> list[Row]:
    every = list(buttons)
    return [every[first : first + MOST_IN_A_ROW] for first in range(0, len(every), MOST_IN_A_ROW)]


def in_lines(buttons: Sequence[Button], most: int) -> list[Row]:
    """In rows that a phone need not wrap, if so many will do."""
    rows: list[list[Button | Link]] = []
    for button in buttons:
        if not rows or sum(len(each.label) + _BUTTON_MARGIN for each in (*rows[-1], button)) > _PHONE_LINE:
            rows.append([])
        rows[-1].append(button)
    return [*rows] if len(rows) <= most else in_rows(buttons)


def embed(description: str = "", title: str | None = None) -> discord.Embed:
    # Inside an embed, a mention can show as a bare number.
    description = re.sub(r"<@\d+>", "a player", description)
    return discord.Embed(title=title, description=description or None, color=ACCENT)


def mention(user: User) -> str:
    return f"<@{user}>"


async def to_send(page: Page) -> dict[str, Any]:
    """The arguments for a new message."""
    arguments = await to_edit(page)
    arguments["files"] = arguments.pop("attachments")
    return {name: value for name, value in arguments.items() if value}


async def to_edit(page: Page) -> dict[str, Any]:
    """The arguments that turn an existing message into this page."""
    unnamed = [mention(user) for user in page.ping if mention(user) not in page.text]
    text = "\n".join(filter(None, [" ".join(unnamed), page.text]))
    return {
        "content": tappable(_fitted(text, CONTENT_LIMIT)) or None,
        "embed": page.embed and _fitted_embed(page.embed),
        "view": _view(page) if page.rows else None,
        "attachments": [await _made(page.file)] if page.file else [],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in page.ping]
        ),
    }


def _fitted(text: str, limit: int) -> str:
    """Discord refuses a whole message for one text that is too long. An endless word gives way first."""
    if len(text) > limit:
        text = re.sub(r"(\S{40})\S{200,}", r"\1…", text)
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def _fitted_embed(whole: discord.Embed) -> discord.Embed:
    card = deepcopy(whole).clear_fields()
    card.title = card.title and _fitted(card.title, _TITLE_LIMIT)
    card.description = card.description and _fitted(card.description, _DESCRIPTION_LIMIT)
    for each in whole.fields:
        name = _fitted(each.name or "", _TITLE_LIMIT)
        if (room := min(_FIELD_LIMIT, EMBED_LIMIT - len(card) - len(name))) > 0:
            card.add_field(name=name, value=_fitted(each.value or "", room), inline=each.inline)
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
    return _Upload(BytesIO(await file.make()), file.name, description=file.description)


def _view(page: Page) -> discord.ui.View:
    game, decision = (page.table.id, page.table.decision) if page.table else (0, 0)
    view = discord.ui.View(timeout=None)
    placed = [(n, control) for n, row in enumerate(_with_buttons_last(page)) for control in _controls(row)]
    for place, (row, control) in enumerate(placed):
        if isinstance(control, Link):
            view.add_item(discord.ui.Button(label=control.label, url=control.url, row=row))
        elif isinstance(control, Button):
            number = decision if control.number is None else control.number
            name = ControlId(control.game or game, number, control.verb.name, control.verb.arguments).write(
                place
            )
            label = _fitted(control.label, _LABEL_LIMIT)
            view.add_item(discord.ui.Button(label=label, style=control.style, custom_id=name, row=row))
        else:
            verb = control.options[0].verb
            name = ControlId(game, decision, verb.name, verb.arguments[: control.shared]).write(place)
            view.add_item(_select(control, name, row))
    # The id says everything, so discord.py need not remember the view, and a stopped one is not stored.
    view.stop()
    return view


def _with_buttons_last(page: Page) -> list[Row]:
    """On a phone, a menu at the very bottom of the screen has no room to open."""
    rows = page.rows
    if page.file or not isinstance(rows[-1], Menu):
        return rows
    buttons: list[Row] = [row for row in rows if not isinstance(row, Menu)]
    if not buttons and page.table and page.table.begun and len(rows) < MOST_ROWS:
        buttons = [[MY_HAND]]
    return [*(row for row in rows if isinstance(row, Menu)), *buttons]


def _controls(row: Row) -> Sequence[Menu | Button | Link]:
    return [row] if isinstance(row, Menu) else row


def _select(menu: Menu, name: str, row: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=_fitted(option.label, _OPTION_LIMIT),
            value=spell(option.verb.arguments[menu.shared :]),
            description=_fitted(option.detail, _OPTION_LIMIT) or None,
        )
        for option in menu.options[:MOST_OPTIONS]
    ]
    return discord.ui.Select(
        custom_id=name,
        placeholder=menu.placeholder,
        options=options,
        min_values=menu.fewest,
        max_values=min(menu.most, len(options)),
        row=row,
    )
