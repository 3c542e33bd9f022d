"""Makes slash commands of handlers. Each takes a Context in the place of discord.py's Interaction."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, Protocol, cast

from discord import Interaction
from discord.app_commands import AppCommandContext, AppInstallationType, Command, Group

from bot.discord.inbound.admission import Admission
from bot.ui.context import Context, Outcome, Step

Handler = Callable[..., Awaitable[Outcome]]


def _reach(*, dms: bool) -> dict[str, Any]:
    """Left unsaid, a person could install them for themselves, and use them where the bot is absent."""
    contexts = AppCommandContext(guild=True, dm_channel=dms, private_channel=False)
    return {"allowed_contexts": contexts, "allowed_installs": AppInstallationType(guild=True, user=False)}


PANDEMIC = Group(name="pandemic", description="Open, run and close a game of Pandemic.", **_reach(dms=True))
EVENT = Group(name="event", description="Play an Event card. It costs no action.", **_reach(dms=False))
COMMANDS: list[Command[Any, ..., None] | Group] = [PANDEMIC, EVENT]


class _HasAdmission(Protocol):
    admission: Admission


def admission_of(interaction: Interaction) -> Admission:
    return cast(_HasAdmission, interaction.client).admission


def command(name: str, description: str, *, dms: bool = False) -> Callable[[Handler], None]:
    """The name of a subcommand begins with its group's."""

    def declare(handler: Handler) -> None:
        @wraps(handler)
        async def callback(interaction: Interaction, **options: object) -> None:
            await admission_of(interaction).serve(interaction, partial(handler, **options))

        group, _, own = name.rpartition(" ")
        made: Command[Any, ..., None] = Command(
            name=own, description=description, callback=callback, **{} if group else _reach(dms=dms)
        )
        if group:
            (PANDEMIC if group == PANDEMIC.name else EVENT).add_command(made)
        else:
            COMMANDS.append(made)

    return declare


def plain_command(name: str, description: str, does: Step | Outcome, *, dms: bool = False) -> None:
    """One without options."""

    async def handler(ctx: Context) -> Outcome:
        return await does(ctx) if callable(does) else does

    command(name, description, dms=dms)(handler)
