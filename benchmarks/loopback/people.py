"""What people do in their Discord clients. Whatever a client would not let them do raises CannotDo."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from secrets import token_hex

from benchmarks.loopback import payloads, sizes
from benchmarks.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, Interaction
from benchmarks.loopback.model import BUTTON, MENU, Channel, Json, Message, User, Version
from benchmarks.loopback.world import World

Options = Mapping[str, str | int | bool | User]
_SUBCOMMAND_TYPES = (1, 2)
_IN_GUILD, _IN_DM = 0, 1


class CannotDo(Exception):
    pass


class People:
    def __init__(self, world: World, by_token: dict[str, Interaction]) -> None:
        self._world = world
        self._by_token = by_token
        self._late = 0

    @contextmanager
    def delayed(self, seconds: int) -> Iterator[None]:
        """What people do in this block, they did so long ago, and the gateway delivers it only now."""
        self._late = seconds
        try:
            yield
        finally:
            self._late = 0

    def slash(
        self, user: User, channel: Channel, command: str, options: Options | None = None
    ) -> Interaction:
        """`command` is the whole name, such as "pandemic start"."""
        return self._send(user, channel, COMMAND, self._command(channel, command, options or {}, None))

    def autocomplete(
        self,
        user: User,
        channel: Channel,
        command: str,
        focused: str,
        typed: str,
        options: Options | None = None,
    ) -> Interaction:
        data = self._command(channel, command, {**(options or {}), focused: typed}, focused)
        return self._send(user, channel, AUTOCOMPLETE, data)

    def click(self, user: User, message: Message, button: str, *, seen: Version | None = None) -> Interaction:
        """`button` is a custom id or a label. `seen` is an old version still on the user's screen."""
        return self._use(user, message, BUTTON, button, {}, seen)

    def choose(
        self, user: User, message: Message, menu: str, *values: str, seen: Version | None = None
    ) -> Interaction:
        """`menu` is a custom id or a placeholder. Values go unchecked, so forged ones can be tried."""
        return self._use(user, message, MENU, menu, {"values": values}, seen)

    def redeliver(self, interaction: Interaction) -> None:
        self._world.gateway.dispatch("INTERACTION_CREATE", interaction.payload, interaction.channel.guild)

    def _use(
        self, user: User, message: Message, kind: int, name: str, data: Json, seen: Version | None
    ) -> Interaction:
        if message.only_for not in (None, user) or (message.deleted and seen is None):
            raise CannotDo(f"{user.name} does not see this message")
        version = seen or message.now
        for control in version.controls:
            names = (control["custom_id"], control.get("label"), control.get("placeholder"))
            if control["type"] == kind and name in names and not control.get("disabled"):
                data |= {"custom_id": control["custom_id"], "component_type": kind}
                return self._send(user, message.channel, COMPONENT, data, message, version)
        raise CannotDo(f"no enabled control {name!r} among {version.controls}")

    def _command(self, channel: Channel, command: str, options: Options, focused: str | None) -> Json:
        if channel.archived:
            raise CannotDo("an archived thread takes no commands")
        name, *path = command.split()
        spec = self._world.commands.get(name)
        if spec is None or (_IN_GUILD if channel.guild else _IN_DM) not in (spec.get("contexts") or (0, 1)):
            raise CannotDo(f"/{name} is not offered here")
        data: Json = {"id": spec["id"], "name": name, "type": 1}
        level = data
        for word in path:
            spec = _option(spec, word)
            level["options"] = [{"name": word, "type": spec["type"]}]
            level = level["options"][0]
        for option in spec.get("options", ()):
            needed = option["type"] in _SUBCOMMAND_TYPES or (option.get("required") and focused is None)
            if needed and option["name"] not in options:
                raise CannotDo(f"/{command} is incomplete without {option['name']}")
        level["options"] = [
            _filled(_option(spec, key), value, key == focused) for key, value in options.items()
        ]
        users = [value for value in options.values() if isinstance(value, User)]
        guild = channel.guild
        members = [(user, user.guilds[guild]) for user in users if guild and guild in user.guilds]
        data["resolved"] = {
            "users": {str(user.id): payloads.user(user) for user in users},
            "members": {str(user.id): payloads.member(user, allowed) for user, allowed in members},
        }
        return data

    def _send(
        self,
        user: User,
        channel: Channel,
        kind: int,
        data: Json,
        clicked: Message | None = None,
        seen: Version | None = None,
    ) -> Interaction:
        guild, bot = channel.guild, self._world.bot
        present = guild.has_bot and guild in user.guilds if guild else channel.recipient is user
        if channel.deleted or not present:
            raise CannotDo(f"{user.name} and the bot do not share this channel")
        payload: Json = {
            "id": str(self._world.new_id() - (self._late * 1000 << 22)),
            "application_id": str(bot.id),
            "token": token_hex(),
            "version": 1,
            "type": kind,
            "data": data,
            "channel_id": str(channel.id),
            "channel": payloads.channel(channel, bot),
            "context": _IN_GUILD if guild else _IN_DM,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
            "app_permissions": str(channel.bot_permissions.value),
            "attachment_size_limit": sizes.FILE_BYTES,
            "locale": user.locale,
        }
        if guild:
            payload |= {"guild_id": str(guild.id), "member": payloads.member(user, user.guilds[guild])}
        else:
            payload["user"] = payloads.user(user)
        if clicked:
            payload["message"] = payloads.message(clicked, bot, seen)
        self._by_token[payload["token"]] = interaction = Interaction(user, channel, payload, clicked)
        interaction.backdate(self._late)
        self.redeliver(interaction)
        return interaction


def _option(spec: Json, name: str) -> Json:
    options: dict[str, Json] = {option["name"]: option for option in spec.get("options", ())}
    if name not in options:
        raise CannotDo(f"{spec['name']} has no {name}, only {list(options)}")
    return options[name]


def _filled(option: Json, value: str | int | bool | User, focused: bool) -> Json:
    choices = [choice["value"] for choice in option.get("choices", ())]
    if choices and value not in choices:
        raise CannotDo(f"{option['name']} takes only {choices}")
    if focused and not option.get("autocomplete"):
        raise CannotDo(f"{option['name']} has no autocomplete")
    sent = str(value.id) if isinstance(value, User) else value
    return {"name": option["name"], "type": option["type"], "value": sent, "focused": focused}
