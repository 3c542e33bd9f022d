"""Finding a table, and taking a seat at one from outside its channel."""

from contextlib import suppress

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import Page
from bot.chat.pages.directory import PER_PAGE, lock_text, tables_page
from bot.chat.sight import check_can_play, in_sight
from bot.host import requests
from bot.service import NoGame
from engine.refusal import Refusal


async def tables(ctx: Context, asked: verbs.Tables, preface: str = "") -> Page:
    """Lobbies with room come first, then games with a vacant seat, then the rest."""
    listed = await ctx.service.directory.live(ctx.place()[0])
    listed = [each for each in listed if each.free_seats or not asked.only_open]
    listed.sort(key=lambda each: (not each.free_seats, each.status != "lobby"))
    if not (listed := await in_sight(ctx.interaction, listed)):
        nothing = "No table has a free seat" if asked.only_open else "No game is going on"
        return Page(f"{preface}{nothing} in the channels that you can see. `/pandemic start` opens one.")
    page, shown = min(asked.page, (len(listed) - 1) // PER_PAGE), []
    for each in listed[page * PER_PAGE :][:PER_PAGE]:
        with suppress(Refusal):
            shown.append(await ctx.service.load(each.id))
    heading = preface + ("**Tables with a free seat**" if asked.only_open else "**This server's tables**")
    return tables_page(heading, shown, verbs.Tables(asked.only_open, page), len(listed))


async def join(ctx: Context) -> Outcome:
    """This channel's game, or else a list of those that have room."""
    with suppress(NoGame):
        table = await ctx.table()
        if table.holds_channel or (table.status == "shelved" and ctx.user in table.known):
            return requests.Join()
    ctx.loaded = None
    return await tables(ctx, verbs.Tables(only_open=True), "No game is going on here. ")


async def join_here(ctx: Context) -> Outcome:
    """The table's own button."""
    check_can_play(ctx.interaction, await ctx.table())
    return requests.Join()


async def join_from_afar(ctx: Context) -> Outcome:
    assert ctx.control
    table = await ctx.service.games.load(ctx.control.game)
    if not (table and table.guild == ctx.place()[0] and await in_sight(ctx.interaction, [table])):
        raise Refusal(
            "That table is gone, or in a channel that you cannot see. `/pandemic tables` lists others."
        )
    if table.is_playing(ctx.user):
        raise Refusal(f"You already have a seat in <#{table.channel}>.")
    if not table.free_seats:
        raise Refusal("That table has no free seat any more. `/pandemic tables` lists others.")
    if table.locked:
        raise Refusal(lock_text(table))
    check_can_play(ctx.interaction, table)
    # A card or a list does not follow each move, and its Join means any free seat.
    ctx.loaded, ctx.control = table, ctx.control._replace(number=table.decision)
    return requests.Join()
