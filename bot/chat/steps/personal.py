"""What belongs to a person rather than to one table."""

from contextlib import suppress
from typing import Any

import discord
from msgspec.structs import replace

from bot.chat.controls import verbs
from bot.chat.inbound.context import Context, Outcome
from bot.chat.page import DANGER, Button, Page
from bot.chat.pages.games import games_page
from bot.chat.pages.preferences import MODES, preferences_page
from bot.chat.pages.prompts import own_prompt
from bot.chat.pages.stats import BEST_TEAMS, stats_page
from bot.host.requests import Appear, Asker
from bot.host.scores import RANKED
from bot.store.games import Damaged
from engine.refusal import Refusal

MOST_GAMES_READ = 200


async def games(ctx: Context) -> Outcome:
    unfinished = await ctx.service.games.of_user(ctx.user, "lobby", "playing", "shelved")
    tables = []
    for game in unfinished[:MOST_GAMES_READ]:
        with suppress(Damaged):
            tables.append(await ctx.service.load(game))
    return games_page(tables, ctx.user)


async def preferences(ctx: Context, **changes: Any) -> Page:
    service, user = ctx.service, ctx.user
    old = (await service.people.preferences([user]))[user]
    new = replace(old, **changes)
    if new != old:
        await service.people.set_preferences(user, new)
        # An open window or a running clock follows the change at once.
        appear = Appear((new.quiet, new.time_zone) != (old.quiet, old.time_zone), new_preferences=True)
        for game in await service.games.of_user(user, "lobby", "playing"):
            with suppress(Refusal):
                await service.submit(game, Asker(user), appear)
    return preferences_page(new)


async def prefer(ctx: Context, preference: verbs.Preference) -> Outcome:
    name, value = preference.value
    page = await preferences(ctx, **{name: value})
    if name != "prompts" or not (ctx.control and ctx.control.game):
        return page
    # The button stood on an Event prompt, whose question may still be open.
    page = own_prompt(await ctx.scene(), ctx.user) or Page()
    page.text = f"Event windows, in all your games: {MODES[value]}.\n{page.text}".strip()
    return page


async def stats(ctx: Context, player: discord.User | None) -> Outcome:
    results, (guild, _) = ctx.service.games.results, ctx.place()
    user = player.id if player else ctx.user
    await ctx.expect_a_wait(public=ctx.typed)
    server = await results(guild), await results(guild, by_role=True)
    own = await results(guild, user), await results(guild, user, by_role=True)
    standings = ctx.service.standings
    best = {league: await standings.best_teams(guild, league, BEST_TEAMS) for league in RANKED}
    page = stats_page(user, server, own, await standings.streak(guild, user), best)
    page.public = ctx.typed
    return page


async def forget(ctx: Context, confirmed: bool = False) -> Outcome:
    if confirmed:
        await ctx.service.forget(ctx.user)
        return Page("You are forgotten. Messages that were already posted stay in Discord.")
    text = (
        "This removes your id and preferences from every game on every server. Your seats become vacant, "
        "a game with nobody else in it ends, and your results no longer count as yours. It cannot be undone."
    )
    return Page(text, [[Button("Forget me", verbs.Forget(confirmed=True), DANGER)]])
