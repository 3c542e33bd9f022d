"""A table's settings."""

from typing import Annotated, Any

from bot.host import requests
from bot.host.change import Change, Stale
from bot.host.options import ABOUT, CHOICES, QUICK
from bot.host.table import Table
from bot.ui.arguments import Number
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Page
from bot.ui.receipts import Receipt, receipt
from bot.ui.times.durations import duration_text
from bot.ui.words import asker_of


async def check_lobby(ctx: Context) -> None:
    """For the lobby's controls whose requests would mean something else in a running game."""
    if (await ctx.table()).begun:
        raise Stale


@control("set")
async def choose(ctx: Context, number: Annotated[int, Number(CHOICES)]) -> Outcome:
    await check_lobby(ctx)
    name, choice = CHOICES[number]
    return requests.Configure({name: choice.value})


@control("quick")
async def quick(ctx: Context) -> Outcome:
    await check_lobby(ctx)
    return requests.Configure(dict(QUICK))


async def change_settings(ctx: Context, changes: dict[str, Any]) -> Outcome:
    return requests.Configure(changes) if changes else Page(options_text(await ctx.table()))


def options_text(table: Table) -> str:
    relevant = ((name, each) for name, each in CHOICES.values() if name != "computers" or table.computers)
    chosen = (choice.label for name, choice in relevant if table.option(name) == choice.value)
    times = []
    for name, about in ABOUT.items():
        if not about.choices:
            (on, off), seconds = about.summaries, table.option(name)
            times.append(on.format(duration_text(seconds)) if isinstance(seconds, int) and seconds else off)
    return f"{' · '.join(chosen)}\n{' '.join(times)}"


@receipt.register
def _changed(_: requests.Configure, change: Change) -> Receipt:
    return Receipt(f"{asker_of(change)} changed the settings: {options_text(change.table)}")
