"""The lobby, and a table's options in words."""

from textwrap import shorten

from bot.chat.controls import verbs
from bot.chat.page import PRIMARY, SUCCESS, Button, Menu, Option, Page, Row, embed, in_rows
from bot.chat.pages.waiting import waiting_for
from bot.chat.scene import Scene, roster
from bot.chat.typed import duration_text
from bot.host.clocks import closing_time
from bot.host.lobby import MOST_SEATS
from bot.host.options import ABOUT, CHOICES
from bot.host.table import Table
from engine.pieces import Role
from render.rulebook import POWERS


def options_text(table: Table) -> str:
    chosen = (choice.label for name, choice in CHOICES.values() if table.option(name) == choice.value)
    times = []
    for name, about in ABOUT.items():
        if not about.choices:
            (on, off), seconds = about.summaries, table.option(name)
            times.append(on.format(duration_text(seconds)) if isinstance(seconds, int) and seconds else off)
    return f"{' · '.join(chosen)}\n{' '.join(times)}"


def _rows(table: Table) -> list[Row]:
    rows: list[Row] = [
        [
            Button("Join", verbs.Join(), style=PRIMARY),
            Button("Leave", verbs.Leave()),
            Button("Begin", verbs.Begin(), style=SUCCESS),
        ]
    ]
    seats = []
    if len(table.players) < MOST_SEATS:
        seats += [
            Button("Add computer", verbs.AddSeat(computer=True)),
            Button("Extra seat", verbs.AddSeat(computer=False)),
        ]
    if any(player.computer for player in table.players):
        seats.append(Button("Remove computer", verbs.RemoveComputer()))
    rows += in_rows(seats)
    if table.options.roles == "chosen":
        taken = {player.role for player in table.players}
        roles = [
            Option(role, verbs.TakeRole(role), shorten(POWERS[role], 100, placeholder="…"))
            for role in Role
            if role not in taken
        ]
        rows.append(Menu("Choose your role…", roles))
    others = [
        Option(choice.label, verbs.Choose(choice.number), choice.meaning)
        for name, choice in CHOICES.values()
        if table.option(name) != choice.value
    ]
    return [*rows, Menu("Change a setting…", others)]


def lobby_page(scene: Scene) -> Page:
    table = scene.table
    if table.status != "lobby":
        return Page("This lobby has closed. `/pandemic start` opens a new one.")
    lines = [
        "**A game of Pandemic is forming.** Press **Join**, then **Begin** with two to four seats. "
        "Alone? **Add computer**.",
        *roster(table),
        *waiting_for(scene),
        f"-# If nobody begins, the lobby closes {scene.when(closing_time(table))}.",
    ]
    return Page("\n".join(lines), _rows(table), table, embed(options_text(table), "Settings"))
