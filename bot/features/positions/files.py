"""Bringing a position as a file: a record, or a cardboard game's text."""

import asyncio
from typing import Any

import msgspec

from bot.features.positions.cardboard import checked
from bot.features.threads.placement import place, settings_of
from bot.host.lobby import NewLobby
from bot.host.options import Options
from bot.host.player import Player
from bot.host.positions import is_record
from bot.ui.context import Context, Outcome
from bot.ui.front_end import Upload
from engine.language import _, number
from engine.parsing.cardboard import TEXT_LIMIT, has_a_player
from engine.record import SIZE_LIMIT, BadRecord, text_of
from engine.refusal import Refusal


async def start_from_file(
    ctx: Context, file: Upload, turn: int | None, chosen: dict[str, Any], thread: bool | None
) -> Outcome:
    guild, _channel = ctx.place()
    if "difficulty" in chosen:
        raise Refusal(_("The position decides the difficulty, so leave `difficulty:` out."))
    if chosen.get("roles") == "dealt":
        raise Refusal(_("The position decides the roles, so leave `roles:` out."))
    text, options = await _text_of(file), msgspec.convert(chosen, Options)
    if is_record(text):
        scenario = await ctx.service.scenario_of_record(guild, ctx.user, text, turn)
        return await place(ctx, NewLobby(options, [Player(ctx.user)], scenario=scenario), thread, None)
    if len(text) > TEXT_LIMIT or not has_a_player(text):
        raise Refusal(
            _(
                "That file is neither a game record, which `/pandemic export` gives, nor a position such as "
                "`/pandemic cardboard` takes."
            )
        )
    if turn is not None:
        raise Refusal(_("That file is a single position, so leave `turn:` out."))
    return await checked(ctx, text, bool(thread), settings_of(options))


async def _text_of(file: Upload) -> str:
    if file.size > SIZE_LIMIT:
        raise Refusal(
            _(
                "That file has {size} bytes, and a record has at most {limit}.",
                size=number(file.size),
                limit=number(SIZE_LIMIT),
            )
        )
    try:
        return await asyncio.to_thread(text_of, await file.read())
    except BadRecord as error:
        raise Refusal(
            _("That is no game record: {reason}. `/pandemic export` gives one.", reason=str(error))
        ) from None
