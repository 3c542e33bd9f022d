"""Answers that need no further question."""

from bot.chat.inbound.context import Context, Outcome, Step


def plain(outcome: Outcome) -> Step:
    async def step(_: Context) -> Outcome:
        return outcome

    return step
