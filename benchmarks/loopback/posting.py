"""Writing and editing a message, by whichever route it came."""

import re
from dataclasses import replace
from time import monotonic

from benchmarks.loopback import sizes
from benchmarks.loopback.errors import ApiError
from benchmarks.loopback.http_request import Upload
from benchmarks.loopback.model import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    SILENT,
    Attachment,
    Channel,
    Json,
    Message,
    User,
    Version,
)
from benchmarks.loopback.world import World

Uploads = list[Upload]


def compose(world: World, body: Json, uploads: Uploads, old: Version | None = None) -> Version:
    """A checked version with the fields of `body`, and those of `old` where it is silent."""
    sizes.check_uploads([upload.size for upload in uploads])
    before = old or Version(0)
    listed = {str(entry["id"]): entry for entry in body.get("attachments") or ()}
    files = [file for file in before.attachments if "attachments" not in body or str(file.id) in listed]
    for index, (name, size, text) in enumerate(uploads):
        description = listed.get(str(index), {}).get("description")
        files.append(Attachment(world.new_id(), name, size, description, text))
    flags = body.get("flags") or 0
    version = Version(
        at=monotonic(),
        content=body.get("content", before.content) or "",
        embeds=tuple(body.get("embeds", before.embeds) or ()),
        components=tuple(body.get("components", before.components) or ()),
        attachments=tuple(files),
        flags=old.flags & ~LOADING | flags & COMPONENTS_V2 if old else flags,
        allowed_mentions=body.get("allowed_mentions"),
    )
    sizes.check_message(version)
    return version


def post(world: World, channel: Channel, version: Version, answering: User | None = None) -> Message:
    """`answering` is the user whose interaction this answers, if any. Only answers can be ephemeral."""
    if answering is None:
        version = replace(version, flags=version.flags & ~EPHEMERAL)
    only_for = answering if version.flags & EPHEMERAL else None
    if channel.deleted:
        raise ApiError(404, 10003, "Unknown Channel")
    _check_uploads(channel, version)
    if only_for is None:
        check_unlocked(channel)
        if channel.archived:
            world.set_thread(channel, archived=False, locked=channel.locked)
    pinged = _pinged(version, ["users"] if answering else ["users", "everyone"])
    message = Message(
        world.new_id(), channel, [version], pinged & {only_for.id} if only_for else pinged, only_for
    )
    world.messages[message.id] = message
    channel.messages.append(message)
    return message


def edit(world: World, message: Message, body: Json, uploads: Uploads) -> None:
    check_editable(message)
    version = compose(world, body, uploads, message.now)
    if uploads:
        _check_uploads(message.channel, version)
    if message.now.flags & LOADING:  # "Thinking" is Discord's own text, and no version of the bot's.
        message.versions.clear()
    message.versions.append(version)


def _check_uploads(channel: Channel, version: Version) -> None:
    if version.attachments and channel.guild and channel.guild.uploads_restricted:
        raise ApiError(403, 400001, "Access to file uploads has been limited for this guild")


def check_unlocked(channel: Channel) -> None:
    if channel.locked and not channel.bot_permissions.manage_threads:
        raise ApiError(403, 160005, "Thread is locked")


def check_editable(message: Message) -> None:
    if message.deleted or message.channel.deleted:
        raise ApiError(404, 10008, "Unknown Message")
    if message.only_for is None and message.channel.archived:
        raise ApiError(400, 50083, "Thread is archived")


def _pinged(version: Version, parsed_by_default: list[str]) -> frozenset[int | str]:
    if version.flags & SILENT:
        return frozenset()
    allowed = {"parse": parsed_by_default} if version.allowed_mentions is None else version.allowed_mentions
    parsed, named = allowed.get("parse", ()), set(map(int, allowed.get("users", ())))
    # Embeds never ping.
    text = "\n".join([version.content, *version.displayed])
    users = [user for user in map(int, re.findall(r"<@!?(\d+)>", text)) if "users" in parsed or user in named]
    crowds = re.findall(r"@(everyone|here)", text) if "everyone" in parsed else []
    return frozenset([*users, *crowds])
