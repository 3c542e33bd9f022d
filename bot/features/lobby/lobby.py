"""The lobby: its page, its seats and its beginning."""

from textwrap import shorten
from typing import Annotated, Any

import msgspec

from bot.features.consent.standing import OPT_OUT, QUICK_TERMS
from bot.features.deals.lines import deal_lines, ranking_lines
from bot.features.deals.spoilers import anyway
from bot.features.directory.cards import audience, seated_page
from bot.features.directory.tables import join_from_afar, join_here
from bot.features.guide.starting import LEARN, NEW_HERE
from bot.features.lobby.settings import check_lobby, choose, language_option, options_text, quick
from bot.features.prompts.waiting import waiting_for
from bot.features.seats.leaving import answer_offer
from bot.features.threads.placement import place, settings_of, start_in_thread, to_the_daily_deal
from bot.host import requests
from bot.host.change import Change
from bot.host.clocks import closing_time
from bot.host.lobby import NewLobby, fixed_by_the_deal
from bot.host.newcomers import CostsRanking
from bot.host.options import CHOICES, QUICK, Options
from bot.host.player import Player
from bot.host.table import Table
from bot.ui.arguments import Flag, OneOf
from bot.ui.context import Context, Outcome
from bot.ui.controls import control, fixed_control
from bot.ui.page import (
    DANGER,
    MOST_IN_A_ROW,
    PRIMARY,
    SUCCESS,
    Button,
    Embed,
    Menu,
    Option,
    Page,
    Row,
    in_rows,
)
from bot.ui.receipts import Receipt, receipt, refusal_page
from bot.ui.scene import Scene
from bot.ui.words import asker_of, mention, roster
from engine.pieces import Role
from render.rulebook import POWERS
from render.words import listed


async def start_lobby(ctx: Context, chosen: dict[str, Any], thread: bool | None = None) -> Outcome:
    options = msgspec.convert(chosen, Options)
    return await place(
        ctx, NewLobby(options, [Player(ctx.user)]), thread, start_in_thread.press(settings_of(options))
    )


begin = fixed_control("begin", requests.Begin())
keep_open = fixed_control("keep", requests.KeepOpen())
remove_computer = fixed_control("unseat", requests.RemoveComputer())


@control("seat")
async def add_seat(_: Context, computer: Flag) -> Outcome:
    return requests.AddSeat(computer)


@control("role")
async def take_role(_: Context, role: Annotated[Role, OneOf.in_order(*Role)]) -> Outcome:
    return requests.ChooseRole(role)


@control("daily")
async def choose_deal(ctx: Context, daily: Flag) -> Outcome:
    return await to_the_daily_deal(ctx) if daily else requests.ChooseDeal(daily=False)


@control("leave")
async def leave_lobby(ctx: Context) -> Outcome:
    await check_lobby(ctx)
    return requests.Leave()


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


def _rows(table: Table, newcomer: bool) -> list[Row]:
    first = [
        *[LEARN._replace(style=PRIMARY)] * newcomer,
        Button("Join", join_here.press(), style=PRIMARY),
        Button("Leave", leave_lobby.press()),
        Button("Begin", begin.press(), style=SUCCESS),
        *[Button("No, thanks", answer_offer.press(yes=False))] * bool(table.invited),
        *[Button("Keep it open", keep_open.press())] * table.closing,
    ]
    rows, seats = in_rows(first[:MOST_IN_A_ROW]), first[MOST_IN_A_ROW:]
    seats += [] if _is_quick(table) else [Button("Quick table", quick.press())]
    seats += [OPT_OUT] * (table.options.consent == "standing")
    if len(table.players) < table.most_seats:
        seats += [
            Button("Add computer", add_seat.press(computer=True)),
            Button("Extra seat", add_seat.press(computer=False)),
        ]
    if any(player.computer for player in table.players):
        seats.append(Button("Remove computer", remove_computer.press()))
    if not table.fixed:
        seats.append(
            Button("Fresh deal" if table.daily else "Daily deal", choose_deal.press(not table.daily))
        )
    rows += in_rows(seats + [LEARN] * (not newcomer and not table.fixed))
    if table.options.roles == "chosen":
        roles = [
            Option(role, take_role.press(role), shorten(POWERS[role], 100, placeholder="…"))
            for role in table.free_roles
        ]
        rows += [Menu("Choose your role…", roles)] * bool(roles)
    others = [
        Option(choice.label, choose.press(choice.number), choice.meaning)
        for name, choice in CHOICES.values()
        if table.option(name) != choice.value and name not in fixed_by_the_deal(table)
    ]
    return [*rows, Menu("Change a setting…", [*others, language_option(table)])]


def lobby_page(scene: Scene) -> Page:
    table = scene.table
    if table.status != "lobby":
        return Page("This lobby has closed. `/pandemic start` opens a new one.")
    seats = table.most_seats if table.fixed else "two to four"
    seating = f" Anyone else can **Join**. **Begin** takes {seats} seats; alone, **Add computer**."
    newcomer = scene.opened_by_a_newcomer and not table.fixed
    lines = [
        "**A game of Pandemic is forming.**" + seating * (len(table.players) < table.most_seats),
        *[NEW_HERE] * newcomer,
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
    return Page("\n".join(lines), _rows(table, newcomer), table, Embed(options_text(table), "Settings"))


@receipt.register
def _joined(_: requests.Join, change: Change) -> Receipt:
    return Receipt("" if change.table.begun else f"{asker_of(change)} joined the lobby.")


@receipt.register
def _began(_: requests.Begin, change: Change) -> Receipt:
    return Receipt(f"{asker_of(change)} began the game.")


@receipt.register
def _chose_deal(request: requests.ChooseDeal, change: Change) -> Receipt:
    if request.thread:
        return Receipt("The lobby has moved to a private thread.", True, seated_page(change.table))
    return Receipt()


@refusal_page.register
def _costs_ranking(question: CostsRanking, request: object, ctx: Context) -> Page:
    if isinstance(request, requests.Replace):
        return Page(
            f"{question} To take it all the same, have a player offer it, or **Join** once it is vacant."
        )
    if isinstance(request, requests.Begin):
        return Page(str(question), [[Button("Begin anyway", anyway.press(begin.press()), DANGER)]])
    join = join_from_afar if ctx.loaded and ctx.loaded.channel != ctx.channel else join_here
    return Page(str(question), [[Button("Take the seat anyway", anyway.press(join.press()), DANGER)]])
