"""Pausing, resuming and abandoning a game, also one that is shelved or cannot be reached."""

from collections.abc import Sequence

from bot.features.threads.placement import resume_here
from bot.host import requests
from bot.host.change import Change
from bot.host.status import may_move, votes_needed
from bot.host.table import Table
from bot.ui.arguments import Flag
from bot.ui.context import Context, Outcome
from bot.ui.control_ids import Press
from bot.ui.controls import control
from bot.ui.page import Button, Page, in_rows
from bot.ui.receipts import Receipt, receipt
from bot.ui.words import asker_of
from engine.language import _, ngettext
from engine.refusal import Refusal


@control("abandon")
async def abandon(ctx: Context, confirmed: Flag = False, only_vote: Flag = False) -> Outcome:
    if ctx.typed and (tables := await shelved_elsewhere(ctx, moderating=ctx.asker.moderator)):
        return which_game(_("Which game do you vote to abandon?"), _("Abandon"), abandon.press(), tables)
    # A moderator of this channel need not be one of the game's.
    elsewhere = (await ctx.table()).channel != ctx.channel
    return requests.Abandon(ask_first=not confirmed, only_vote=only_vote or elsewhere)


async def _shelved(ctx: Context) -> list[Table]:
    """The asker's games in this server that are shelved, or cannot be played where they are."""
    guild, here = ctx.place()
    elsewhere = [each for each in await ctx.service.games.channels(guild, ctx.user) if each != here]
    await ctx.front_end.look_for(elsewhere[:25])
    games = await ctx.service.games.of_user(ctx.user, "shelved", "playing")
    tables = [await ctx.service.load(game) for game in games[:200]]
    return [table for table in tables if table.guild == guild and may_move(table)]


async def shelved_elsewhere(ctx: Context, moderating: bool = False) -> list[Table]:
    """Nothing if this channel has an unfinished game of theirs, since a command means that one."""
    if await ctx.service.games.in_channel(ctx.place()[1]):
        here = await ctx.table()
        if (here.holds_channel or here.status == "shelved") and (moderating or ctx.user in here.known):
            return []
    return await _shelved(ctx)


def which_game(question: str, label: str, press: Press, tables: Sequence[Table]) -> Page:
    numbered = list(enumerate(tables[:10], 1))
    lines = [
        f"{n}. <#{table.channel}>, " + ngettext("after {n} turn", "after {n} turns", table.turn)
        for n, table in numbered
    ]
    buttons = [Button(f"{label} {n}", press, game=table.id) for n, table in numbered]
    return Page("\n".join([question, *lines]), in_rows(buttons))


@control("resume")
async def resume(ctx: Context, in_the_open: Flag = False) -> Outcome:
    """This channel's paused or shelved game, or else one of the asker's shelved games in this server."""
    games, (_guild, channel) = ctx.service.games, ctx.place()
    if ctx.typed:
        here = await games.in_channel(channel, "playing") or await games.in_channel(channel, "shelved")
        tables = [await ctx.service.load(here)] if here else await _shelved(ctx)
        if not tables:
            raise Refusal(
                _("No game here is paused or shelved, and you have no shelved game in this server.")
            )
        if len(tables) > 1:
            return which_game(_("Which game goes on here?"), _("Resume"), resume.press(), tables)
        ctx.loaded = tables[0]
    return await resume_here(ctx, None if in_the_open else resume.press(in_the_open=True))


def votes_text(table: Table) -> str:
    return ngettext("🏳️ {n} vote to abandon.", "🏳️ {n} votes to abandon.", len(table.abandon_votes))


@receipt.register
def _voted(_request: requests.Abandon, change: Change) -> Receipt:
    table = change.table
    if table.status == "abandoned":
        return Receipt(_("{player} closed the table. No result is recorded.", player=asker_of(change)))
    return Receipt(
        _(
            "{player} voted to abandon the game ({votes} of the {needed} needed).",
            player=asker_of(change),
            votes=len(table.abandon_votes),
            needed=votes_needed(table, table.abandon_votes, change.now),
        )
    )
