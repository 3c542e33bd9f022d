"""Bringing a position: a record, or a cardboard game's text, as a file or in a form."""

import asyncio
from typing import Any

import discord
import msgspec
from msgspec.structs import replace

from bot.chat import forms
from bot.chat.controls import verbs
from bot.chat.controls.ids import ControlId
from bot.chat.failures import UNDELIVERED
from bot.chat.inbound.context import Context, NewLobby, Outcome
from bot.chat.page import Page
from bot.chat.pages import cardboard as pages
from bot.chat.pages.log import quoted
from bot.chat.steps import threads
from bot.host.options import Options
from bot.host.player import Player
from bot.host.scenario import Scenario
from engine.parsing.cardboard import TEXT_LIMIT, has_a_player, read_position
from engine.record import SIZE_LIMIT, BadRecord, Replay, line_of, replay, text_of, unfenced
from engine.refusal import Refusal
from engine.second_try import second_try

DOWNLOAD_PATIENCE = 20
MOST_QUOTED = 600


async def from_file(
    ctx: Context, file: discord.Attachment, turn: int | None, chosen: dict[str, Any], thread: bool | None
) -> Outcome:
    ctx.place()
    for name in ("difficulty", "roles"):
        if name in chosen and chosen[name] != "chosen":
            raise Refusal(f"The position decides the {name}, so leave `{name}:` out.")
    text, options = await _download(file), msgspec.convert(chosen, Options)
    if _is_record(text):
        lobby = NewLobby(options, [Player(ctx.user)], scenario=await _from_record(ctx, text, turn))
        return await threads.place(ctx, lobby, thread, None)
    if len(text) > TEXT_LIMIT or not has_a_player(text):
        raise Refusal(
            "That file is neither a game record, which `/pandemic export` gives, nor a position such as "
            "`/pandemic cardboard` takes."
        )
    if turn is not None:
        raise Refusal("That file is a single position, so leave `turn:` out.")
    return await _checked(
        ctx, text, verbs.Cardboard("form", bool(thread), threads.asking_for(options).choices)
    )


async def cardboard(ctx: Context, verb: verbs.Cardboard) -> Outcome:
    """The text is kept in the private message that these controls stand on, and nowhere else."""
    ctx.place()
    if ctx.interaction.type is discord.InteractionType.modal_submit:
        return await _checked(ctx, unfenced(forms.written(ctx.interaction.data)), verb)
    text = pages.kept_text(ctx.interaction.message)
    if verb.step == "form" or not text:
        name = ControlId(0, 0, verb.name, verb.arguments).write(0)
        return forms.form(name, "A cardboard game", "The table as a turn begins", pages.text_box(text))
    scenario, _ = await _read(ctx, text)
    lobby = NewLobby(
        threads.options_of(verbs.StartInThread(verb.choices)), [Player(ctx.user)], scenario=scenario
    )
    outcome = await threads.place(ctx, lobby, verb.in_thread or None, replace(verb, in_thread=True))
    return pages.keeping(outcome, text, verb) if isinstance(outcome, Page) else outcome


async def _download(file: discord.Attachment) -> str:
    if file.size > SIZE_LIMIT:
        raise Refusal(f"That file has {file.size:,} bytes, and a record has at most {SIZE_LIMIT:,}.")
    try:
        async with asyncio.timeout(DOWNLOAD_PATIENCE):
            data = await file.read()
    except UNDELIVERED:
        raise Refusal("Discord would not hand over that file just now. Please try again.") from None
    try:
        return await asyncio.to_thread(text_of, data)
    except BadRecord as error:
        raise Refusal(f"That is no game record: {error}. `/pandemic export` gives one.") from None


def _is_record(text: str) -> bool:
    return text.lstrip().startswith("{") or '"format"' in text


async def _checked(ctx: Context, text: str, verb: verbs.Cardboard) -> Page:
    try:
        scenario, doubts = await _read(ctx, text)
    except Refusal as refusal:
        return pages.problems_page(str(refusal), text, verb)
    return pages.check_page(scenario.seen, doubts, text, verb)


async def _read(ctx: Context, text: str) -> tuple[Scenario, list[str]]:
    if _is_record(text):
        return await _from_record(ctx, text), []
    state, doubts = await asyncio.to_thread(read_position, text, ctx.service.rng)
    return Scenario("cardboard", state), doubts


async def _from_record(ctx: Context, text: str, turn: int | None = None) -> Scenario:
    service, (guild, _) = ctx.service, ctx.place()
    game = await asyncio.to_thread(_replayed, text, turn is None)
    moves = tuple(move for move, _, _ in game.steps)
    if deal := await service.deals.opening_with(guild, game.start):
        await service.show_deal(guild, deal, ctx.user, None, anyway=True)  # They have the file already.
    if turn is None:
        return Scenario("record", game.start, moves, shows=deal)
    return Scenario("second-try", *second_try(game.start, moves, turn, service.rng), turn, deal)


def _replayed(text: str, must_go_on: bool) -> Replay:
    try:
        game = replay(text.encode(errors="replace"))
    except BadRecord as error:
        where = f" in line {line_of(text, error.field)}" if error.field else ""
        raise Refusal(f"That record has a mistake{where}: {quoted(str(error)[:MOST_QUOTED])}") from None
    last = len(game.steps)
    if game.refusal:
        line = line_of(text, f"move {last + 1}")
        raise Refusal(f"The rules refuse move {last + 1} of that record, in line {line}. {game.refusal}")
    if must_go_on and game.final.ending:
        result, line = "won" if game.final.ending == "won" else "lost", line_of(text, f"move {last}")
        raise Refusal(
            f"That game is over: it was {result} with move {last}, in line {line}. To play it again from "
            f"a turn, give `/pandemic start` the file and a `turn:` from 1 to {game.turns}."
        )
    return game
