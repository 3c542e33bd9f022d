"""The way in to the bot's pages: today's, and that of commit 57ed1e8. All else is the same for both."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from types import SimpleNamespace
from typing import Any, Literal, TypeAlias

import discord
from msgspec.structs import astuple

import bot
from bot.service import Service

Place: TypeAlias = Literal["table", "private", "dm"]
GAME = GUILD = CHANNEL = 100


class _Silent:
    """Stands for whatever talks to Discord, and keeps the last page that it is given to show."""

    page: Any = None
    on_menu = False

    async def show(self, page: Any) -> None:
        self.page = page

    async def look_up(self, users: Iterable[int]) -> dict[int, bool]:
        return dict.fromkeys(users, True)

    async def _nothing(self, *_: object, **__: object) -> None: ...

    def _no_wait(self, *_: object, **__: object) -> nullcontext[None]:
        return nullcontext()

    add = show
    acknowledge = check_in_time = expect_a_wait = open_form = refresh = _nothing
    holding = warn_of_trouble = lend = answered = _no_wait


class Present:
    def __init__(self) -> None:
        self.scene = resolve_name("bot.ui.scene:Scene.of")
        self.live_page = resolve_name("bot.features.table.live:live_page")
        self.to_edit = resolve_name("bot.discord.messages:to_edit")
        self._dispatch, self._ui = import_module("bot.features.dispatch"), import_module("bot.ui.context")
        self._controls, self._ids = import_module("bot.ui.controls"), import_module("bot.ui.control_ids")

    def press_of(self, name: str) -> Any:
        return self._ids.ControlId.read(name).press

    def meaning(self, press: Any) -> tuple[str, list[Any]]:
        """The tag and the values of a press, or of the one that it carries."""
        values = self._controls.CONTROLS[press.tag].read(press.arguments)
        carried = [value for value in values if isinstance(value, self._ids.Press)]
        return self.meaning(carried[0]) if carried else (press.tag, values)

    def context(self, service: Service, user: int, where: tuple[int | None, int]) -> Any:
        return self._ui.Context(service, None, None, _Silent(), 1, user, *where)

    async def answer(
        self, service: Service, user: int, place: Place, name: str, values: Sequence[str]
    ) -> Any:
        where = (None, user) if place == "dm" else (GUILD, CHANNEL)
        ctx = self.context(service, user, where)
        ctx.source = self._ui.Source(1, place == "private")
        async with ctx.held:
            step = self._dispatch.pressing(name, values)
            return (await self._dispatch.respond(ctx, step, lambda request, _: ctx.submit(request))).page


class Earlier:
    def __init__(self) -> None:
        self.scene = resolve_name("bot.chat.scene:Scene.of")
        self.live_page = resolve_name("bot.chat.pages.live:live_page")
        self.to_edit = resolve_name("bot.chat.page:to_edit")
        self._handler = import_module("bot.chat.inbound.handler")
        self._router = import_module("bot.chat.inbound.router")

    def press_of(self, name: str) -> Any:
        control = self._router.ControlId.read(name)
        return self._router.v.read(control.verb, control.arguments)

    def meaning(self, press: Any) -> tuple[str, list[Any]]:
        return self.meaning(press.entry) if press.name == "more" else (press.name, [*astuple(press)])

    async def answer(
        self, service: Service, user: int, place: Place, name: str, values: Sequence[str]
    ) -> Any:
        interaction = SimpleNamespace(id=1, user=discord.Object(user), message=True, guild=None)
        interaction.guild_id, interaction.channel_id = (None, user) if place == "dm" else (GUILD, CHANNEL)
        interaction.data = {"custom_id": name, "values": list(values)}
        interaction.permissions = discord.Permissions.none()
        silent, ctx = _Silent(), self._handler.Context(interaction, service, None)
        silent.on_menu = place == "private"
        await self._handler.Handler(ctx, silent, silent).run(self._router.tap)
        return silent.page


def adapter() -> Present | Earlier:
    return Present() if (Path(bot.__file__).parent / "features").is_dir() else Earlier()
