"""What a person is shown, as plain data.

Its text is Markdown with four kinds of part, which a front end draws in its own way: `<@person>`,
`<#channel>`, `<t:unix-time:style>`, and a command in backticks.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, TypeAlias

from bot.host.player import User
from bot.host.table import Table
from bot.ui.control_ids import ControlId, Press
from bot.ui.pictures import File
from engine.advisor.routes import Route
from engine.language import _, spoken
from engine.moves import Move
from engine.view import View
from engine.world import City

MOST_ROWS = 5
MOST_IN_A_ROW = 5
MOST_OPTIONS = 25
_PHONE_LINE, _BUTTON_MARGIN = 39, 5
"""In letters, at 390 pixels."""


class Style(Enum):
    PLAIN, PRIMARY, SUCCESS, DANGER = range(4)


PLAIN, PRIMARY, SUCCESS, DANGER = Style


class Button(NamedTuple):
    label: str
    press: Press
    style: Style = PLAIN
    number: int | None = None
    """In place of the table's decision."""
    game: int | None = None
    """In place of the page's table."""


class Link(NamedTuple):
    label: str
    url: str


class Option(NamedTuple):
    label: str
    press: Press
    detail: str = ""


class Menu(NamedTuple):
    """Its options have one control. Where several are chosen, their arguments follow each other."""

    placeholder: str
    options: Sequence[Option]
    fewest: int = 1
    most: int = 1
    shared: int = 0
    """How many of the first arguments are given once for all of them."""


Row: TypeAlias = Menu | list[Button | Link]
HAND = Press("hand")


def my_hand(style: Style = PLAIN) -> Button:
    return Button(_("My hand"), HAND, style)


class Section(NamedTuple):
    heading: str
    text: str
    inline: bool = False


@dataclass
class Embed:
    """A box below the text and the picture."""

    text: str = ""
    title: str | None = None
    sections: list[Section] = field(default_factory=list)
    footer: str | None = None


class Form(NamedTuple):
    """It has one box for text. Sending it runs its control, with the text in `Context.written`."""

    title: str
    question: str
    name: str
    press: Press
    limit: int
    draft: str | None = None
    """What the box begins with. Such a box has many lines."""
    table: Table | None = None


class Aim(NamedTuple):
    """What a tap on a city asks for."""

    press: Press
    route: Route | None = None
    """The way there, if it is a journey."""


class Plan(NamedTuple):
    """Steps that have not been made, from the position in which they begin."""

    start: View
    moves: Sequence[Move]
    mark: str
    """The number or emoji with which its line of the text begins."""


class Slider(NamedTuple):
    """Pages that follow each other."""

    stops: Sequence[Option]
    at: int


class Ordering(NamedTuple):
    """Cities to be put in order. They follow the arguments of the button's press."""

    cities: Mapping[City, str]
    done: Button


@dataclass
class OnAMap:
    """What a front end with a live map offers as well. The page's rows can do all of it."""

    aims: Callable[[], Mapping[City, Aim]] = dict
    plans: Sequence[Plan] = ()
    slider: Slider | None = None
    ordering: Ordering | None = None
    spot: City | None = None
    """The city that the page is about."""
    drafting: bool = False
    """No tap on a city may make a real move."""


@dataclass
class Page:
    text: str = ""
    rows: list[Row] = field(default_factory=list)
    table: Table | None = None
    """Whose controls these are."""
    embed: Embed | None = None
    file: File | None = None
    ping: tuple[User, ...] = ()
    public: bool = False
    """As an answer, it is shown to the whole channel."""
    successor: "Callable[[], Awaitable[Page | None]] | None" = None
    """For an answer that says that work is under way: what takes its place, once that is done."""
    on_posted: Callable[[int], Awaitable[None]] | None = None
    """Told the id of its message."""
    seat_of: User | None = None
    """It is this person's seat page, which a front end keeps up to date."""
    note: str = ""
    """The start of a seat page's text, if that is about their tap and not about the game."""
    language: str = field(default_factory=spoken)
    """The one that it was made in."""
    on_a_map: OnAMap = field(default_factory=OnAMap)


def id_on(
    page: Page | Form, press: Press, number: int | None = None, game: int | None = None, place: int = 0
) -> str:
    """A control's id. Unless it names others, its game and its decision are those of the page's table."""
    own_game, decision = (page.table.id, page.table.decision) if page.table else (0, 0)
    return ControlId(game or own_game, decision if number is None else number, press).write(place)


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
    if len(rows) <= most:
        return [*rows]
    odd = len(buttons) % MOST_IN_A_ROW  # The long labels come first, so the short row does too.
    return [*in_rows(buttons[:odd]), *in_rows(buttons[odd:])]
