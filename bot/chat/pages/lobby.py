"""The lobby, and a table's options in words."""

from textwrap import shorten

from bot.chat.controls import verbs
from bot.chat.page import PRIMARY, SUCCESS, Button, Menu, Option, Page, Row, embed, in_rows, mention
from bot.chat.pages.deals import deal_lines, ranking_lines
from bot.chat.pages.directory import audience
from bot.chat.pages.guide import LEARN
from bot.chat.pages.waiting import waiting_for
from bot.chat.scene import Scene, roster
from bot.chat.typed import duration_text
from bot.host.clocks import closing_time
from bot.host.lobby import fixed_by_the_deal
from bot.host.options import ABOUT, CHOICES, QUICK
from bot.host.table import Table
from render.rulebook import POWERS
from render.words import listed

OPT_OUT = Button("Ask me everything", verbs.Treatment(verbs.Manner.ASK_EVERYTHING))
QUICK_TERMS = "Teammates may move your pawn and share cards without waiting for your yes, unless you opt out."


def options_text(table: Table) -> str:
    relevant = ((name, each) for name, each in CHOICES.values() if name != "computers" or table.computers)
    chosen = (choice.label for name, choice in relevant if table.option(name) == choice.value)
    times = []
    for name, about in ABOUT.items():
        if not about.choices:
            (on, off), seconds = about.summaries, table.option(name)
            times.append(on.format(duration_text(seconds)) if isinstance(seconds, int) and seconds else off)
    return f"{' · '.join(chosen)}\n{' '.join(times)}"


def _is_quick(table: Table) -> bool:
    return all(table.option(name) == value for name, value in QUICK.items())


def _terms(table: Table) -> str:
    spares = "open hands, Events asked only when it matters, and no waiting for a yes"
    if _is_quick(table):
        terms = "Joining is agreeing, and you can opt out."
        return f"⏩ **A quick table:** {spares} to move a pawn or share a card. {terms}"
    if table.options.consent == "standing":
        return f"⏩ {QUICK_TERMS} Joining is agreeing."
    return f"-# **Quick table** spares days: {spares}."


def _rows(table: Table) -> list[Row]:
    rows: list[Row] = [
        [
            Button("Join", verbs.Join(), style=PRIMARY),
            Button("Leave", verbs.Leave()),
            Button("Begin", verbs.Begin(), style=SUCCESS),
            *[Button("No, thanks", verbs.AnswerSeatOffer(yes=False))] * bool(table.invited),
            *[Button("Keep it open", verbs.KeepOpen())] * table.closing,
        ]
    ]
    seats = [] if table.fixed else [LEARN]
    seats += [] if _is_quick(table) else [Button("Quick table", verbs.Quick())]
    seats += [OPT_OUT] * (table.options.consent == "standing")
    if len(table.players) < table.most_seats:
        seats += [
            Button("Add computer", verbs.AddSeat(computer=True)),
            Button("Extra seat", verbs.AddSeat(computer=False)),
        ]
    if any(player.computer for player in table.players):
        seats.append(Button("Remove computer", verbs.RemoveComputer()))
    if not table.fixed:
        seats.append(Button("Fresh deal" if table.daily else "Daily deal", verbs.ChooseDeal(not table.daily)))
    rows += in_rows(seats)
    if table.options.roles == "chosen":
        roles = [
            Option(role, verbs.TakeRole(role), shorten(POWERS[role], 100, placeholder="…"))
            for role in table.free_roles
        ]
        rows += [Menu("Choose your role…", roles)] * bool(roles)
    others = [
        Option(choice.label, verbs.Choose(choice.number), choice.meaning)
        for name, choice in CHOICES.values()
        if table.option(name) != choice.value and name not in fixed_by_the_deal(table)
    ]
    return [*rows, Menu("Change a setting…", others)]


def lobby_page(scene: Scene) -> Page:
    table = scene.table
    if table.status != "lobby":
        return Page("This lobby has closed. `/pandemic start` opens a new one.")
    seats = table.most_seats if table.fixed else "two to four"
    seating = f" Anyone else can **Join**. **Begin** takes {seats} seats; alone, **Add computer**."
    lines = [
        "**A game of Pandemic is forming.**" + seating * (len(table.players) < table.most_seats),
        *deal_lines(table),
        *ranking_lines(scene),
        *audience(table, table.touched + scene.clock_offset),
        *roster(table),
        *waiting_for(scene),
        *([f"{listed(map(mention, table.declined))} said no, thanks."] if table.declined else []),
        _terms(table),
    ]
    if not table.closing:
        lines.append(f"-# If nobody begins, the lobby closes {scene.when(closing_time(table))}.")
    return Page("\n".join(lines), _rows(table), table, embed(options_text(table), "Settings"))
