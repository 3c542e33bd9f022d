"""`pandemic-bot doctor --live`. It opens no gateway and syncs nothing, so it can run beside the bot."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import aiohttp
import discord

from bot.cli.finding import Finding
from bot.cli.live_channel import examine_channel
from bot.cli.run import why_not_connected
from bot.config import Settings
from bot.discord.commands import COMMANDS
from bot.discord.permissions import INVITED_WITH

PATIENCE = 45
"""Seconds for everything but deleting the test board."""
_USER_INSTALL = 1
_Json: TypeAlias = Mapping[str, Any]
_PORTAL = "In the Developer Portal"


async def examine_live(settings: Settings, channel: int | None) -> list[Finding]:
    findings = []
    try:
        async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(PATIENCE):
            await client.login(settings.discord_token.get_secret_value())
            async for finding in _examine(client, channel):
                findings.append(finding)
    except TimeoutError:
        findings.append(
            Finding("FIX", f"Discord did not answer within {PATIENCE} seconds. Check the network.")
        )
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        findings.append(Finding("FIX", why_not_connected(error, settings)))
    return findings


async def _examine(client: discord.Client, channel: int | None) -> AsyncIterator[Finding]:
    assert client.application
    yield Finding("ok", f"Discord accepts the token, as {client.user}.")
    tree = discord.app_commands.CommandTree(client)
    # As JSON, since discord.py misreads the integration types of a fetched command.
    synced = await client.http.get_global_commands(client.application.id)
    for finding in (*_application(client.application, synced), _commands(tree, synced)):
        yield finding
    if not [guild async for guild in client.fetch_guilds(limit=1)]:
        invite = discord.utils.oauth_url(client.application.id, permissions=INVITED_WITH)
        yield Finding("FIX", f"The bot is in no server. Invite it: {invite}")
    elif channel is None:
        yield Finding("?", "No channel was tried. Add --channel, with a channel's ID or link.")
    else:
        async for finding in examine_channel(client, channel):
            yield finding


def _application(app: discord.AppInfo, synced: Sequence[_Json]) -> Iterator[Finding]:
    if app.interactions_endpoint_url:
        yield Finding(
            "FIX",
            "An Interactions Endpoint URL is set, so Discord sends every command there and none to the bot. "
            f"{_PORTAL}, clear it on the General Information page.",
        )
    else:
        yield Finding("ok", "No Interactions Endpoint URL is set, so commands reach the bot.")
    if app.bot_require_code_grant:
        yield Finding(
            "FIX",
            f"The invite link cannot work. {_PORTAL}, turn off Requires OAuth2 Code Grant on the Bot page.",
        )
    if not app.user_integration_config:
        yield Finding("ok", "The application is installed in servers only.")
    elif not app.guild_integration_config:
        yield Finding(
            "FIX", f"No server can add the bot. {_PORTAL}, check Guild Install on the Installation page."
        )
    else:
        reaches_users = any(
            _USER_INSTALL in (each.get("integration_types") or [_USER_INSTALL]) for each in synced
        )
        yield Finding(
            "FIX" if reaches_users else "?",
            "People can add the application to their accounts, where it cannot host a game. "
            f"{_PORTAL}, uncheck User Install on the Installation page.",
        )


def _outline(command: _Json) -> tuple[object, ...]:
    """Its name, and those of its subcommands and options. Discord fills in defaults for the rest."""
    return command["name"], *map(_outline, command.get("options") or ())


def _commands(tree: discord.app_commands.CommandTree[Any], synced: Sequence[_Json]) -> Finding:
    if not synced:
        return Finding("FIX", "Discord has no commands yet. Start the bot once, which syncs them.")
    ours, theirs = {_outline(each.to_dict(tree)) for each in COMMANDS}, set(map(_outline, synced))
    if different := sorted({f"/{name}" for name, *_ in ours ^ theirs}):
        return Finding(
            "FIX",
            f"Discord's commands differ from this release's: {', '.join(different)}. Start the bot, which "
            "syncs them, and make sure that no other program uses this token.",
        )
    return Finding("ok", f"Discord has this release's {len(synced)} commands.")
