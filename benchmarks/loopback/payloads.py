"""The model as Discord's JSON, with the fields that discord.py reads."""

from discord import Permissions
from discord.utils import snowflake_time

from benchmarks.loopback.model import BOT, Channel, Guild, Json, Message, User, Version


def _created(snowflake: int) -> str:
    return snowflake_time(snowflake).isoformat()


def user(person: User) -> Json:
    return {
        "id": str(person.id),
        "username": person.name,
        "discriminator": "0",
        "avatar": None,
        "bot": person.bot,
    }


def member(person: User, permissions: Permissions) -> Json:
    return {
        "user": user(person),
        "roles": [],
        "joined_at": _created(person.id),
        "flags": 0,
        "permissions": str(permissions.value),
    }


def application(bot: User) -> Json:
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(bot),
        "verify_key": "",
        "flags": 0,
        "interactions_endpoint_url": None,
        "integration_types_config": {"0": {}},
    }


def channel(place: Channel, bot: User) -> Json:
    if place.guild is None:
        assert place.recipient
        return {"id": str(place.id), "type": 1, "recipients": [user(place.recipient)]}
    name = place.name or f"table-{place.id % 10_000}"
    shared = {"id": str(place.id), "guild_id": str(place.guild.id), "name": name}
    if place.parent is None:
        allow, deny = place.granted.value & ~BOT.value, BOT.value & ~place.granted.value
        own = {"id": str(bot.id), "type": 1, "allow": str(allow), "deny": str(deny)}
        return shared | {"type": 0, "position": 0, "permission_overwrites": [own] if allow or deny else []}
    return shared | {
        "type": 12 if place.private else 11,
        "parent_id": str(place.parent.id),
        "owner_id": str(bot.id) if place.made_by_bot else "1",
        "message_count": len(place.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": _created(place.id),
        },
    }


def guild(server: Guild, bot: User) -> Json:
    active = [place for place in server.channels if place.has_bot and not (place.deleted or place.archived)]
    return {
        "id": str(server.id),
        "name": f"server-{server.id % 10_000}",
        "owner_id": "1",
        "member_count": 1,
        "roles": [{"id": str(server.id), "name": "@everyone", "permissions": str(BOT.value)}],
        "members": [member(bot, BOT)],
        "channels": [channel(place, bot) for place in active if not place.parent],
        "threads": [channel(place, bot) for place in active if place.parent],
    }


def message(sent: Message, bot: User, version: Version | None = None) -> Json:
    version = version or sent.now
    # No picture is kept, so a link must lead nowhere.
    links = {"url": "about:blank", "proxy_url": "about:blank"}
    return {
        "id": str(sent.id),
        "channel_id": str(sent.channel.id),
        "type": 0,
        "author": user(bot),
        "timestamp": _created(sent.id),
        "content": version.content,
        "embeds": version.embeds,
        "components": version.components,
        "attachments": [
            {
                "id": str(file.id),
                "filename": file.filename,
                "size": file.size,
                "description": file.description,
            }
            | links
            for file in version.attachments
        ],
        "flags": version.flags,
        "nonce": sent.nonce,
        "mentions": [],
        "mention_roles": [],
    }
