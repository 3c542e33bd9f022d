"""Answers that need no further question."""

from bot.chat.inbound.context import Context, Outcome, Step
from bot.host import requests
from bot.host.table import UNTIL
from engine.pieces import Card


def plain(outcome: Outcome) -> Step:
    async def step(_: Context) -> Outcome:
        return outcome

    return step


async def pass_(ctx: Context, until: int) -> Outcome:
    return requests.Pass(UNTIL[until])


async def order(ctx: Context, card: Card, standing: int) -> Outcome:
    return requests.Order(card, bool(standing))


async def answer(ctx: Context, yes: int) -> Outcome:
    return requests.Answer(ctx.number, bool(yes))


async def withdraw(ctx: Context) -> Outcome:
    return requests.Withdraw(ctx.number)
