"""The shapes that questions take."""

from collections.abc import Callable, Iterable, Sequence

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Button, Menu, Option, Page, do, in_rows
from bot.host.requests import Play
from bot.host.table import Table
from engine.moves import Move
from engine.pieces import Seat
from engine.rules import apply
from engine.view import View, as_known
from engine.world import CITY_NAMES, COLOR_OF, COLORS, City, members
from render.steps import steps
from render.words import capital, disease, marked


def by_color(
    text: str,
    table: Table,
    cities: Iterable[City],
    verb: Callable[[City], verbs.Verb],
    detail: Callable[[City], str],
) -> Page:
    """A menu for each color."""
    options = {city: Option(marked(city), verb(city), detail(city)[:100]) for city in sorted(cities)}
    groups = {color: [options[city] for city in options if COLOR_OF[city] == color] for color in COLORS}
    menus = [Menu(f"{disease(color)} cities…", group) for color, group in groups.items() if group]
    return Page(text, [*menus], table)


def label_of(seen: View, move: Move) -> str:
    return capital(steps(seen, [move])[0])[:80]


def one_of(ctx: Context, text: str, seen: View, choices: Sequence[Move]) -> Outcome:
    """Play the only choice, or ask."""
    if len(choices) == 1:
        return Play((choices[0],))
    return Page(text, in_rows(do(label_of(seen, move), move) for move in choices), ctx.loaded)


def which_station(table: Table, seen: View, moving: Callable[[City], Move]) -> Page:
    """For a seventh station. `moving` gives the move that takes it from a city."""
    standing = members(seen.stations)
    check(seen, moving(standing[0]))
    buttons = (do(marked(city), moving(city)) for city in standing)
    return Page("All six stations stand. Which city gives up its own?", in_rows(buttons), table)


def pawn_button(seen: View, seat: Seat, verb: verbs.Verb) -> Button:
    return Button(f"{seen.roles[seat]}, in {CITY_NAMES[seen.pawns[seat]]}", verb)


def move_menu(placeholder: str, seen: View, choices: Iterable[Move], most: int = 1) -> Menu:
    return Menu(placeholder, [Option(label_of(seen, move), verbs.Do((move,))) for move in choices], most=most)


def check(seen: View, move: Move) -> None:
    """Raise the rules' own refusal before any more is asked."""
    apply(as_known(seen), move)
