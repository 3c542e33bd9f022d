"""The lobby: its page, its seats and its beginning."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec

from bot.features.consent.standing import QUICK_TERMS, opt_out_button
from bot.features.deals.lines import deal_lines, ranking_lines
from bot.features.deals.spoilers import anyway
from bot.features.directory.cards import audience, seated_page
from bot.features.directory.tables import join_from_afar, join_here
from bot.features.guide.starting import learn_button, new_here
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
from bot.host.player import Player, User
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
from engine.language import _, listed, ngettext, pgettext, role_name
from engine.pieces import Role
from render.rulebook import power_of


async def start_lobby(ctx: Context, chosen: dict[str, Any], thread: bool | None = None) -> Outcome:
    options = msgspec.convert(chosen, Options)
    return await place(
        ctx, NewLobby(options, [Player(ctx.user)]), thread, start_in_thread.press(settings_of(options))
    )


begin = fixed_control("begin", requests.Begin())
keep_open = fixed_control("keep", requests.KeepOpen())
remove_computer = fixed_control("unseat", requests.RemoveComputer())


@control("seat")
async def add_seat(_ctx: Context, computer: Flag) -> Outcome:
    return requests.AddSeat(computer)


@control("role")
async def take_role(_ctx: Context, role: Annotated[Role, OneOf.in_order(*Role)]) -> Outcome:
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
    if _is_quick(table):
        return _(
            "⏩ **A quick table:** open hands, Events asked only when it matters, and no waiting for a yes "
            "to move a pawn or share a card. Joining is agreeing, and you can opt out."
        )
    if table.options.consent == "standing":
        return f"⏩ {QUICK_TERMS} " + _("Joining is agreeing.")
    return _(
        "-# **Quick table** spares days: open hands, Events asked only when it matters, and no waiting "
        "for a yes."
    )


def _rows(table: Table, newcomer: bool) -> list[Row]:
    first = [
        *[learn_button(PRIMARY)] * newcomer,
        Button(_("Join"), join_here.press(), style=PRIMARY),
        Button(_("Leave"), leave_lobby.press()),
        Button(_("Begin"), begin.press(), style=SUCCESS),
        *[Button(_("No, thanks"), answer_offer.press(yes=False))] * bool(table.invited),
        *[Button(pgettext("button: a lobby", "Keep it open"), keep_open.press())] * table.closing,
    ]
    rows, seats = in_rows(first[:MOST_IN_A_ROW]), first[MOST_IN_A_ROW:]
    seats += [] if _is_quick(table) else [Button(_("Quick table"), quick.press())]
    seats += [opt_out_button()] * (table.options.consent == "standing")
    if len(table.players) < table.most_seats:
        seats += [
            Button(_("Add computer"), add_seat.press(computer=True)),
            Button(
                pgettext("button: play one more seat yourself", "Extra seat"), add_seat.press(computer=False)
            ),
        ]
    if any(player.computer for player in table.players):
        seats.append(Button(_("Remove computer"), remove_computer.press()))
    if not table.fixed:
        seats.append(
            Button(_("Fresh deal") if table.daily else _("Daily deal"), choose_deal.press(not table.daily))
        )
    rows += in_rows(seats + [learn_button()] * (not newcomer and not table.fixed))
    if table.options.roles == "chosen":
        roles = [Option(role_name(role), take_role.press(role), power_of(role)) for role in table.free_roles]
        rows += [Menu(_("Choose your role…"), roles)] * bool(roles)
    others = [
        Option(choice.label(), choose.press(choice.number), choice.meaning())
        for name, choice in CHOICES.values()
        if table.option(name) != choice.value and name not in fixed_by_the_deal(table)
    ]
    return [*rows, Menu(_("Change a setting…"), [*others, language_option(table)])]


def _heading(table: Table) -> str:
    forming = _("**A game of Pandemic is forming.**")
    if len(table.players) >= table.most_seats:
        return forming
    if table.fixed:
        seating = ngettext(
            "Anyone else can **Join**. **Begin** takes {n} seat; alone, **Add computer**.",
            "Anyone else can **Join**. **Begin** takes {n} seats; alone, **Add computer**.",
            table.most_seats,
        )
    else:
        seating = _("Anyone else can **Join**. **Begin** takes two to four seats; alone, **Add computer**.")
    return f"{forming} {seating}"


def _declined(people: Sequence[User]) -> list[str]:
    players = listed(map(mention, people))
    line = ngettext("{players} said no, thanks.", "{players} said no, thanks.", len(people), players=players)
    return [line] if people else []


def lobby_page(scene: Scene) -> Page:
    table = scene.table
    if table.status != "lobby":
        return Page(_("This lobby has closed. `/pandemic start` opens a new one."))
    newcomer = scene.opened_by_a_newcomer and not table.fixed
    lines = [
        _heading(table),
        *[new_here()] * newcomer,
        *deal_lines(table),
        *ranking_lines(scene),
        *audience(table, table.touched + scene.clock_offset),
        *roster(table),
        *waiting_for(scene),
        *_declined(table.declined),
        _terms(table),
    ]
    if not table.closing:
        # Translators: {when} is such as "in 2 days".
        lines.append(_("-# If nobody begins, the lobby closes {when}.", when=scene.when(closing_time(table))))
    return Page("\n".join(lines), _rows(table, newcomer), table, Embed(options_text(table), _("Settings")))


@receipt.register
def _joined(_request: requests.Join, change: Change) -> Receipt:
    return Receipt("" if change.table.begun else _("{player} joined the lobby.", player=asker_of(change)))


@receipt.register
def _began(_request: requests.Begin, change: Change) -> Receipt:
    return Receipt(_("{player} began the game.", player=asker_of(change)))


@receipt.register
def _chose_deal(request: requests.ChooseDeal, change: Change) -> Receipt:
    if request.thread:
        return Receipt(_("The lobby has moved to a private thread."), True, seated_page(change.table))
    return Receipt()


@refusal_page.register
def _costs_ranking(question: CostsRanking, request: object, ctx: Context) -> Page:
    if isinstance(request, requests.Replace):
        how = _("To take it all the same, have a player offer it, or **Join** once it is vacant.")
        return Page(f"{question} {how}")
    if isinstance(request, requests.Begin):
        return Page(str(question), [[Button(_("Begin anyway"), anyway.press(begin.press()), DANGER)]])
    join = join_from_afar if ctx.loaded and ctx.loaded.channel != ctx.channel else join_here
    return Page(str(question), [[Button(_("Take the seat anyway"), anyway.press(join.press()), DANGER)]])
