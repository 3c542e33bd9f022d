"""The shapes that a question about a move takes, and the control that makes the move."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from bot.host.choices import Choices
from bot.host.requests import Play
from bot.host.table import Table
from bot.ui.arguments import Steps
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.page import MOST_OPTIONS, PRIMARY, Aim, Button, Menu, OnAMap, Option, Page, Row, Style, in_rows
from engine.language import _, capital, city_name, role_name
from engine.moves import Move
from engine.pieces import Card, Seat
from engine.view import View
from engine.world import COLOR_OF, COLORS, City, members
from render.steps import steps
from render.words import disease, in_order, marked


@control("do")
async def make(_ctx: Context, sequence: Steps = ()) -> Outcome:
    return Play(sequence)


def do(label: str, *sequence: Move, style: Style = PRIMARY) -> Button:
    """A button that makes these moves."""
    return Button(label, make.press(sequence), style)


def by_color(
    text: str,
    table: Table,
    cities: Iterable[City],
    press: Callable[[City], Press],
    detail: Callable[[City], str],
) -> Page:
    """A menu for each color. `cities` may give the route to each."""
    options = {city: Option(marked(city), press(city), detail(city)) for city in in_order(cities)}
    groups = {color: [options[city] for city in options if COLOR_OF[city] == color] for color in COLORS}
    menus = [
        # Translators: a menu of the cities of one color.
        Menu(_("{color} cities…", color=disease(color)), group)
        for color, group in groups.items()
        if group
    ]
    routes = cities if isinstance(cities, Mapping) else {}
    aims = {city: Aim(option.press, routes.get(city)) for city, option in options.items()}
    return Page(text, [*menus], table, on_a_map=OnAMap(lambda: aims))


def label_of(seen: View, move: Move) -> str:
    return capital(steps(seen, [move])[0])


def one_of(ctx: Context, text: str, seen: View, choices: Sequence[Move]) -> Outcome:
    """Play the only choice, or ask."""
    if len(choices) == 1:
        return Play((choices[0],))
    return Page(text, in_rows(do(label_of(seen, move), move) for move in choices), ctx.loaded)


def which_station(can: Choices, moving: Callable[[City], Move]) -> Page:
    """For a seventh station. `moving` gives the move that takes it from a city."""
    standing = in_order(members(can.seen.stations))
    can.check(moving(standing[0]))
    buttons = {city: do(marked(city), moving(city)) for city in standing}
    aims = {city: Aim(button.press) for city, button in buttons.items()}
    text = _("All six stations stand. Which city gives up its own?")
    return Page(text, in_rows(buttons.values()), can.table, on_a_map=OnAMap(lambda: aims))


def pawn_button(seen: View, seat: Seat, press: Press) -> Button:
    return Button(
        _("{role}, in {city}", role=role_name(seen.roles[seat]), city=city_name(seen.pawns[seat])), press
    )


def move_menu(placeholder: str, seen: View, choices: Iterable[Move], most: int = 1) -> Menu:
    return Menu(
        placeholder, [Option(label_of(seen, move), make.press((move,))) for move in choices], most=most
    )


def card_menus(
    placeholder: str, press: Callable[[Card], Press], held: Sequence[Card], *, several: bool = False
) -> list[Row]:
    """Four hands can be more than one menu holds."""
    menus: list[Row] = []
    for first in range(0, len(held), MOST_OPTIONS):
        options = [Option(marked(card), press(card)) for card in held[first : first + MOST_OPTIONS]]
        # Translators: {menu} is the title of a menu that goes on in a second one.
        title = _("{menu} (the rest)", menu=placeholder) if first else placeholder
        menus.append(Menu(title, options, most=len(options) if several else 1))
    return menus
