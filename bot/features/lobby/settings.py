"""A table's settings."""

from typing import Annotated, Any

from bot.host import requests
from bot.host.change import Change, Stale
from bot.host.options import ABOUT, CHOICES, QUICK
from bot.host.table import Table
from bot.ui.arguments import Language, Number
from bot.ui.context import Context, Outcome
from bot.ui.controls import control
from bot.ui.page import Menu, Option, Page
from bot.ui.receipts import Receipt, receipt
from bot.ui.times.durations import duration_text
from bot.ui.words import asker_of
from engine.language import LANGUAGES, _, language_name


async def check_lobby(ctx: Context) -> None:
    """For the lobby's controls whose requests would mean something else in a running game."""
    if (await ctx.table()).begun:
        raise Stale


_LANGUAGE = 61
"""In the menu of settings, it stands for the question which language."""


@control("set")
async def choose(ctx: Context, number: Annotated[int, Number({*CHOICES, _LANGUAGE})]) -> Outcome:
    await check_lobby(ctx)
    if number == _LANGUAGE:
        return await choose_language(ctx)
    name, choice = CHOICES[number]
    return requests.Configure({name: choice.value})


def language_option(table: Table) -> Option:
    return Option(_("🌐 Language…"), choose.press(_LANGUAGE), language_name(table.language))


@control("speak")
async def choose_language(ctx: Context, language: Language = "") -> Outcome:
    if language:
        return requests.Configure({"language": language})
    offered = [Option(language_name(each), choose_language.press(each)) for each in LANGUAGES]
    text = _("This is for what everybody sees. `/preferences` sets the language of what only you see.")
    return Page(text, [Menu(_("The table's language…"), offered)], await ctx.table())


@control("quick")
async def quick(ctx: Context) -> Outcome:
    await check_lobby(ctx)
    return requests.Configure(dict(QUICK))


async def change_settings(ctx: Context, changes: dict[str, Any]) -> Outcome:
    return requests.Configure(changes) if changes else Page(options_text(await ctx.table()))


def options_text(table: Table) -> str:
    relevant = ((name, each) for name, each in CHOICES.values() if name != "computers" or table.computers)
    chosen = [choice.label() for name, choice in relevant if table.option(name) == choice.value]
    chosen.append(language_name(table.language))
    times = []
    for name, about in ABOUT.items():
        if not about.choices:
            (on, off), seconds = about.summaries, table.option(name)
            times.append(
                on(duration=duration_text(seconds)) if isinstance(seconds, int) and seconds else off()
            )
    return f"{' · '.join(chosen)}\n{' '.join(times)}"


@receipt.register
def _changed(_request: requests.Configure, change: Change) -> Receipt:
    return Receipt(
        _(
            "{player} changed the settings: {settings}",
            player=asker_of(change),
            settings=options_text(change.table),
        )
    )
