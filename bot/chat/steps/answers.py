"""Answers that need no further question."""

from bot.chat.call import Call, Outcome, Step
from bot.host import requests
from bot.host.table import UNTIL
from engine.pieces import Card


def plain(outcome: Outcome) -> Step:
    async def step(_: Call) -> Outcome:
        return outcome

    return step


async def pass_(call: Call, until: int) -> Outcome:
    return requests.Pass(UNTIL[until])


async def order(call: Call, card: Card, standing: int) -> Outcome:
    return requests.Order(card, bool(standing))


async def answer(call: Call, yes: int) -> Outcome:
    return requests.Answer(call.number, bool(yes))


async def withdraw(call: Call) -> Outcome:
    return requests.Withdraw(call.number)
