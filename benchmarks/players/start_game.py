"""Getting a game going, from a bot that may die at any moment."""

import asyncio
from collections.abc import Callable

from benchmarks.loopback.interactions import Interaction
from benchmarks.loopback.model import Message
from benchmarks.loopback.server import Loopback, until
from benchmarks.players.on_discord import Party
from benchmarks.players.read_messages import control


async def insist(
    discord: Loopback, ask: Callable[[], Interaction], done: Callable[[Interaction], object]
) -> Interaction:
    """Asks again until the bot has answered so. The caller sets the time limit."""
    while True:
        await until(lambda: discord.gateway.connected, None)
        asked = ask()
        if await asked.acknowledged():
            for _ in range(100):
                if done(asked):
                    return asked
                await asyncio.sleep(0.02)


async def begin(party: Party, computer: bool) -> None:
    """Every request here is one that the bot refuses when it is repeated."""
    discord, channel, (opener, *others) = party.discord, party.channel, party.users
    people, options = (
        discord.people,
        {"difficulty": "heroic", "hands": "private" if party.private else "open"},
    )

    def lobby() -> Message | None:
        return next((m for m in reversed(channel.history()) if control(m.versions[0], "begin")), None)

    async def type_in(user_number: int, command: str) -> None:
        await insist(
            discord,
            lambda: people.slash(
                party.users[user_number], channel, command, options if "start" in command else {}
            ),
            lambda asked: asked.answers,
        )

    await type_in(0, "pandemic start")
    message = await until(lobby, None)
    for number, _ in enumerate(others, 1):
        await type_in(number, "pandemic join")
    if computer:
        seen = message.now
        await insist(
            discord,
            lambda: people.click(opener, message, control(seen, "seat", 1) or "", seen=seen),
            lambda _: (latest := lobby()) and control(latest.now, "unseat"),
        )
    await type_in(0, "pandemic begin")
