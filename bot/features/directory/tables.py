"""A server's list of tables, and taking a seat at one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from bot.features.directory.cards import kind_of, lock_text, state_of, way_there
from bot.host import requests
from bot.host.notices import CARD
from bot.host.pings import place
from bot.host.table import Table
from bot.service import NoGame
from bot.ui.arguments import Flag, Number
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import PRIMARY, Button, Page, in_rows
from bot.ui.words import mention, name_of, player_of
from engine.language import _, capital, pgettext
from engine.refusal import Refusal


@control("tables")
async def list_tables(
    ctx: Context, only_open: Flag = False, page: Annotated[int, Number(range(62))] = 0, *, preface: str = ""
) -> Page:
    """Lobbies with room come first, then games with a vacant seat, then the rest."""
    listed = await ctx.service.directory.live(ctx.place()[0])
    listed = [each for each in listed if each.free_seats or not only_open]
    listed.sort(key=lambda each: (not each.free_seats, each.status != "lobby"))
    if not (listed := await ctx.front_end.in_sight(listed)):
        nothing = (
            _("No table has a free seat in the channels that you can see. `/pandemic start` opens one.")
            if only_open
            else _("No game is going on in the channels that you can see. `/pandemic start` opens one.")
        )
        return Page(preface + nothing)
    page, shown = min(page, (len(listed) - 1) // PER_PAGE), []
    for each in listed[page * PER_PAGE :][:PER_PAGE]:
        with suppress(Refusal):
            shown.append(await ctx.service.load(each.id))
    heading = preface + (_("**Tables with a free seat**") if only_open else _("**This server's tables**"))
    return _page(heading, shown, only_open, page, len(listed))


async def join_or_list(ctx: Context) -> Outcome:
    """This channel's game, or else a list of those that have room."""
    with suppress(NoGame):
        table = await ctx.table()
        if table.holds_channel or (table.status == "shelved" and ctx.user in table.known):
            return requests.Join()
    ctx.loaded = None
    return await list_tables(ctx, only_open=True, preface=_("No game is going on here.") + " ")


@control("join")
async def join_here(ctx: Context) -> Outcome:
    """The table's own button."""
    ctx.front_end.check_can_play(await ctx.table())
    return requests.Join()


async def _from_afar(ctx: Context) -> Table:
    """The table of a control on a card or a list, outside the table's channel."""
    assert ctx.control
    table = await ctx.service.games.load(ctx.control.game)
    if not (table and table.guild == ctx.place()[0] and await ctx.front_end.in_sight([table])):
        raise Refusal(
            _("That table is gone, or in a channel that you cannot see. `/pandemic tables` lists others.")
        )
    return table


@control("enter")
async def join_from_afar(ctx: Context) -> Outcome:
    assert ctx.control
    table = await _from_afar(ctx)
    if table.is_playing(ctx.user):
        raise Refusal(_("You already have a seat in {channel}.", channel=f"<#{table.channel}>"))
    if not (table.free_seats or table.offered_to(ctx.user)):
        raise Refusal(_("That table has no free seat any more. `/pandemic tables` lists others."))
    if table.locked:
        raise Refusal(lock_text(table))
    ctx.front_end.check_can_play(table)
    # A card or a list does not follow each move, and its Join means any free seat.
    ctx.loaded, ctx.control = table, ctx.control._replace(number=table.decision)
    return requests.Join()


@control("decline")
async def decline_from_afar(ctx: Context) -> Outcome:
    ctx.loaded = await _from_afar(ctx)
    return requests.AnswerSeatOffer(yes=False)


PER_PAGE = 10


def card_page(table: Table) -> Page:
    """It stands in the channel that the table's thread belongs to."""
    deal = [name_of(table.deal)] if table.deal and table.deal.name else [_("the daily deal")] * table.daily
    lines = [
        " · ".join([_("**Pandemic** in {channel}", channel=f"<#{table.channel}>"), kind_of(table), *deal]),
        f"**{capital(state_of(table))}**",
    ]
    lines += [" · ".join(player_of(table, seat) for seat in range(len(table.players)))]
    if table.on_hold and table.locked:
        lines.append(lock_text(table))
    elif table.private:
        lines.append(_("-# Its thread is private, so it opens only for its players."))
    guests = [
        user for wait in table.open_waits if place(table, wait) == CARD and (user := table.person(wait))
    ]
    lines += [
        _("🪑 {player}, will you take a seat? **Join** lets you in.", player=mention(guest))
        for guest in guests
    ]
    has_room = bool(table.free_seats or guests) and not table.locked
    join = [Button(_("Join"), join_from_afar.press(), PRIMARY)] * has_room
    decline = [Button(_("No, thanks"), decline_from_afar.press())] * bool(guests)
    return Page("\n".join(lines).strip(), [[*join, *decline, way_there(table)]], table)


def _page(heading: str, tables: Sequence[Table], only_open: bool, page: int, total: int) -> Page:
    """`tables` are those of the page that was asked for."""
    lines, joins, turns = [heading], [], []
    for number, table in enumerate(tables, page * PER_PAGE + 1):
        people = dict.fromkeys(mention(user) for p in table.players if (user := p.deputy or p.user))
        lines.append(
            f"{number}. <#{table.channel}> **{state_of(table)}** · {kind_of(table)} · {' '.join(people)}"
        )
        if table.free_seats and not table.locked:
            joins.append(
                Button(_("Join {number}", number=number), join_from_afar.press(), PRIMARY, game=table.id)
            )
    if total > PER_PAGE:
        lines.append(_("-# Page {page} of {pages}", page=page + 1, pages=(total - 1) // PER_PAGE + 1))
    if page:
        turns.append(
            Button(pgettext("button: a page of a list", "Previous"), list_tables.press(only_open, page - 1))
        )
    if (page + 1) * PER_PAGE < total:
        turns.append(
            Button(pgettext("button: a page of a list", "Next"), list_tables.press(only_open, page + 1))
        )
    return Page("\n".join(lines), [*in_rows(joins), *in_rows(turns)])
