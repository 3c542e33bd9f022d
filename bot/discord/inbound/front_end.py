"""From an interaction to a Context, and Discord's answers to what a feature may ask."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

import discord

from bot.discord import channels, forms, membership, permissions, visibility
from bot.discord.caller import Caller
from bot.discord.failures import UNDELIVERED
from bot.discord.inbound.responder import Responder
from bot.host.player import User
from bot.host.table import Table, Within
from bot.runtime.reviewer import Reviewer
from bot.runtime.servers import Servers
from bot.runtime.worker import Worker
from bot.service import Service
from bot.ui.context import Context, Source
from bot.ui.front_end import Listed, Person
from bot.ui.shortening import shortened
from engine.language import _
from engine.refusal import Refusal

_WEEK: Final = 10080
"""In minutes: the longest that Discord leaves a quiet thread unarchived."""


def context_of(
    interaction: discord.Interaction,
    responder: Responder,
    service: Service,
    worker: Worker,
    reviewer: Reviewer,
) -> Context:
    front_end, allowed = DiscordFrontEnd(interaction, responder, service), interaction.permissions
    who = interaction.id, interaction.user.id, interaction.guild_id, interaction.channel_id
    ctx = Context(service, worker, reviewer, front_end, *who)
    ctx.moderator = not ctx.in_dm and (
        allowed.manage_messages or allowed.manage_guild or allowed.administrator
    )
    if isinstance(thread := interaction.channel, discord.Thread):
        ctx.within = Within(thread.parent_id, thread.is_private())
    if message := interaction.message:
        quote = message.embeds[0].description if message.embeds else None
        ctx.source = Source(message.id, message.flags.ephemeral, quote or "")
    if interaction.type is discord.InteractionType.modal_submit:
        ctx.written = forms.written(interaction.data)
    return ctx


@dataclass
class DiscordFrontEnd:
    interaction: Caller
    responder: Responder | None
    """None on the web, where no answer has a time limit."""
    service: Service

    async def expect_a_wait(self, *, public: bool = False) -> None:
        with suppress(*UNDELIVERED):  # The answer tries again.
            if self.responder:
                await self.responder.acknowledge(public=public)

    async def check_in_time(self) -> None:
        try:
            if self.responder:
                await self.responder.check_in_time()
        except UNDELIVERED:
            raise Refusal(_("That reached the bot too late, and nothing was changed.")) from None

    async def look_up(self, users: Iterable[User]) -> dict[User, bool]:
        return await membership.look_up(self.interaction.guild, users)

    async def look_for(self, places: Iterable[int]) -> None:
        await channels.look_for(self.interaction.client, Servers(self.service), places)

    async def in_sight(self, tables: Sequence[Listed]) -> list[Listed]:
        return await visibility.in_sight(self.interaction, tables)

    def check_can_host(self) -> None:
        if lack := permissions.missing(self.interaction):
            raise Refusal(lack)

    def check_can_play(self, table: Table) -> None:
        visibility.check_can_play(self.interaction, table)

    def check_can_invite(self, person: Person, table: Table) -> None:
        visibility.check_can_invite(self.interaction, person, table)

    def check_can_use_threads(self, instead: str = "") -> None:
        permissions.check_threads_allowed(self.interaction.permissions, instead=instead)

    def why_no_thread(self, *, private: bool = False) -> str | None:
        return permissions.no_thread(self.interaction, private=private)

    async def make_thread(self, *, private: bool) -> int | None:
        channel, kinds = permissions.thread_home(self.interaction, private=private), discord.ChannelType
        assert isinstance(channel, discord.TextChannel)
        kind = (
            kinds.private_thread
            if private
            else kinds.news_thread
            if channel.is_news()
            else kinds.public_thread
        )
        # Translators: The name of a game's thread.
        name = shortened(_("Pandemic with {player}", player=self.interaction.user.display_name), 100)
        try:
            return (
                await channel.create_thread(
                    name=name, type=kind, auto_archive_duration=_WEEK, invitable=False
                )
            ).id
        except UNDELIVERED:
            # The request may have worked, and only its answer been lost. The gateway tells of the thread.
            for each in channel.threads:
                ours = (each.owner_id, each.name, each.type) == (channel.guild.me.id, name, kind)
                if (
                    ours
                    and each.id > self.interaction.id
                    and not await self.service.games.in_channel(each.id)
                ):
                    return each.id
            return None
