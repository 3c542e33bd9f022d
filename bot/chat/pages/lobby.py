"""The lobby, and a table's settings in words."""

from textwrap import shorten

from bot.chat.page import PRIMARY, SUCCESS, Button, Menu, Option, Page, Row, embed, in_rows
from bot.chat.scene import Scene, roster
from bot.chat.typed import duration_text
from bot.host.clocks import closing_time
from bot.host.lobby import MOST_SEATS
from bot.host.table import Table
from engine.pieces import Role
from render.rulebook import POWERS

SETTINGS: tuple[tuple[str, str | bool, str, str], ...] = (
    ("difficulty", "introductory", "Introductory", "Four Epidemics"),
    ("difficulty", "standard", "Standard", "Five Epidemics"),
    ("difficulty", "heroic", "Heroic", "Six Epidemics"),
    ("hands", "open", "Open hands", "Everyone sees every card"),
    ("hands", "private", "Private hands", "Your cards come by DM"),
    ("roles", "dealt", "Dealt roles", "Roles are dealt at random"),
    ("roles", "chosen", "Chosen roles", "Pick your role in the lobby"),
    ("pace", "by-post", "By post", "Hours to answer, over days or weeks"),
    ("pace", "live", "Live", "Everyone is here now"),
    ("prompts", "every", "Ask at every window", "Event holders never miss a chance"),
    ("prompts", "when-it-matters", "Ask only when it matters", "Far fewer waits"),
    ("advice", "free", "Free advice", "Anyone may suggest a plan at any time"),
    (
        "advice",
        "by-invitation",
        "Advice by invitation",
        "State a goal first; suggestions wait until asked for",
    ),
    ("hints", True, "Hints on", "The computer suggests moves when asked"),
    ("hints", False, "Hints off", "No suggestions from the computer"),
)
"""Name, value, label and meaning. Controls name a setting by its place here, so new ones go last."""


def _is_set(table: Table, name: str, value: str | bool) -> bool:
    derived = {"hands": "open" if table.options.open_hands else "private", "hints": table.hints_allowed}
    return value == derived.get(name, getattr(table.options, name))


def settings_text(table: Table) -> str:
    window, reminder = table.options.window_seconds, table.options.reminder_seconds
    times = (
        f"An Event window passes after {duration_text(window)}." if window else "Event windows never expire.",
        f"A reminder comes after {duration_text(reminder)}." if reminder else "No reminders are sent.",
    )
    chosen = (label for name, value, label, _ in SETTINGS if _is_set(table, name, value))
    return f"{' · '.join(chosen)}\n{' '.join(times)}"


def _rows(table: Table) -> list[Row]:
    rows: list[Row] = [
        [
            Button("Join", "join", style=PRIMARY),
            Button("Leave", "leave"),
            Button("Begin", "begin", style=SUCCESS),
        ]
    ]
    seats = []
    if len(table.players) < MOST_SEATS:
        seats += [Button("Add computer", "seat", (1,)), Button("Extra seat", "seat", (0,))]
    if any(player.computer for player in table.players):
        seats.append(Button("Remove computer", "unseat"))
    rows += in_rows(seats)
    if table.options.roles == "chosen":
        taken = {player.role for player in table.players}
        roles = [
            Option(role, (n,), shorten(POWERS[role], 100, placeholder="…"))
            for n, role in enumerate(Role)
            if role not in taken
        ]
        rows.append(Menu("Choose your role…", "role", roles))
    others = [
        Option(label, (n,), meaning)
        for n, (name, value, label, meaning) in enumerate(SETTINGS)
        if not _is_set(table, name, value)
    ]
    return [*rows, Menu("Change a setting…", "set", others)]


def lobby_page(scene: Scene) -> Page:
    table = scene.table
    if table.status != "lobby":
        return Page("This lobby has closed. `/pandemic start` opens a new one.")
    lines = [
        "**A game of Pandemic is forming.** Press **Join**, then **Begin** with two to four seats. "
        "Alone? **Add computer**.",
        *roster(table),
        f"-# If nobody begins, the lobby closes {scene.when(closing_time(table))}.",
    ]
    return Page("\n".join(lines), _rows(table), table, embed(settings_text(table), "Settings"))
