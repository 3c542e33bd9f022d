"""The things that Discord keeps. All times are `time.monotonic()`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from discord import Permissions

Json: TypeAlias = dict[str, Any]

PATIENCE = 300
"""Seconds to wait for what must come. Only a hang takes that long, however busy the machine is."""
MEMBER = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
)
# What the least invitation grants, so that a bot which needs more is found out.
BOT = Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
EPHEMERAL, LOADING, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
ROW, BUTTON, MENU, TEXT_DISPLAY = 1, 2, 3, 10


@dataclass(eq=False)
class User:
    id: int
    name: str
    bot: bool = False
    dms_open: bool = True
    dm: "Channel | None" = field(default=None, repr=False)
    guilds: "dict[Guild, Permissions]" = field(default_factory=dict, repr=False)
    """Where the user is a member, and with what permissions."""
    locale: str = "en-US"


@dataclass(eq=False)
class Guild:
    id: int
    has_bot: bool = True
    uploads_restricted: bool = False
    channels: "list[Channel]" = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Channel:
    """A text channel, a thread (it has a `parent`) or a DM (it has a `recipient`)."""

    id: int
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    granted: Permissions = BOT
    archived: bool = False
    locked: bool = False
    private: bool = False
    has_bot: bool = True
    """False for a private thread that the bot has not been added to. Commands reach it all the same."""
    name: str = ""
    made_by_bot: bool = False
    invitable: bool = True
    members: set[int] = field(default_factory=set)
    """Of a thread, those whom the bot has added."""
    deleted: bool = False
    messages: "list[Message]" = field(default_factory=list, repr=False)
    """Oldest first, with the deleted and the ephemeral ones."""

    @property
    def bot_permissions(self) -> Permissions:
        return (self.parent or self).granted

    def history(self, viewer: User | None = None) -> "list[Message]":
        """What `viewer`, or an onlooker, sees here."""
        return [each for each in self.messages if not each.deleted and each.only_for in (None, viewer)]


@dataclass(frozen=True)
class Attachment:
    id: int
    filename: str
    size: int
    description: str | None
    text: bytes | None = field(default=None, repr=False)


def walk(components: Iterable[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        if "accessory" in component:
            yield component["accessory"]


@dataclass(frozen=True)
class Version:
    """A message as it stood after being sent or edited."""

    at: float
    content: str = ""
    embeds: tuple[Json, ...] = ()
    components: tuple[Json, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    flags: int = 0
    allowed_mentions: Json | None = None

    @cached_property
    def controls(self) -> list[Json]:
        return [component for component in walk(self.components) if "custom_id" in component]

    @property
    def displayed(self) -> list[str]:
        return [each["content"] for each in walk(self.components) if each["type"] == TEXT_DISPLAY]

    @property
    def text(self) -> str:
        """All the prose, wherever in the message it stands."""
        parts = [self.content, *self.displayed, *(text for each in self.embeds for text in embed_texts(each))]
        return "\n".join(filter(None, parts))


def embed_texts(embed: Json) -> list[str]:
    texts = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    texts += [each.get(part) for each in embed.get("fields", ()) for part in ("name", "value")]
    return [text for text in (*texts, embed.get("footer", {}).get("text")) if text]


@dataclass(eq=False)
class Message:
    """A message of the bot's."""

    id: int
    channel: Channel
    versions: list[Version]
    pinged: frozenset[int | str]
    """The ids of users who were notified, and "everyone" or "here". Edits never add to it."""
    only_for: User | None = None
    nonce: str | None = None
    deleted: bool = False

    @property
    def now(self) -> Version:
        return self.versions[-1]
