"""What a computer seat makes of a table, as a request. The thinking itself is done by the worker."""

from functools import partial
from typing import assert_never

from bot.host import requests
from bot.host.computer_talk import heard
from bot.host.duties import Wait
from bot.host.table import Table
from bot.host.turn import ShownPlan, Suggestion
from bot.runtime.lesson_partner import by_the_plan
from bot.runtime.worker import Worker
from engine import moves
from engine.advisor.player import advise, objection
from engine.advisor.player.needs import need
from engine.advisor.player.weighing import weigh
from engine.advisor.why import Why
from engine.pieces import ACTIONS, FORECAST_DEPTH
from engine.world import members


async def answer(worker: Worker, table: Table, wait: Wait) -> requests.Request:
    if planned := by_the_plan(table, wait):
        return planned
    match wait.kind.computer:
        case "agrees":
            assert table.consent
            thought = partial(objection, table.view(wait.seat), table.consent.moves, talk=heard(table))
            against = await worker.run(thought)
            return requests.Answer(
                table.consent.number, not against, why=Why(no=against) if against else None
            )
        case "advises":
            if (plan := table.this_window.plan) and plan.suggestion:
                return await _verdict(worker, table, plan, plan.suggestion)
            return await _choice(worker, table, wait)
        case None:
            return plainest(table, wait)
        case _:
            assert_never(wait.kind.computer)


async def what_is_needed(worker: Worker, table: Table) -> requests.Request:
    seats = table.computers
    return requests.SayNeed(await worker.run(partial(need, table.view(), seats, talk=heard(table, seats))))


async def _choice(worker: Worker, table: Table, wait: Wait) -> requests.Request:
    seen, talk = table.view(wait.seat), heard(table, [wait.seat])
    refused = frozenset(table.this_turn.refused)
    advice, *_ = await worker.run(
        partial(advise, seen, refused=refused, talk=talk, computers=table.computers)
    )
    if wait.duty == "forecast":  # Its reason was given with the Event, so nothing can be withdrawn aloud.
        return requests.Play(advice.moves, intentions=talk.intentions)
    if advice.moves:
        return requests.Play(advice.moves, advice.why, intentions=advice.intentions)
    if wait.duty != "turn":
        return plainest(table, wait)
    unexplained = seen.actions_left == ACTIONS or advice.withdrawn
    why = advice.why if unexplained else None
    return requests.EndTurn(confirmed=True, why=why, intentions=advice.intentions)


async def _verdict(worker: Worker, table: Table, plan: ShownPlan, suggestion: Suggestion) -> requests.Request:
    seat = table.position.active
    seen, refused, talk = table.view(seat), frozenset(table.this_turn.refused), heard(table, [seat])
    taken, advice = await worker.run(partial(weigh, seen, plan.moves, suggestion.moves, refused, talk))
    why = advice.why if taken else Why(advice.reasons, no="own-plan")
    return requests.Weighed(suggestion.number, taken, why, advice.intentions)


def plainest(table: Table, wait: Wait) -> requests.Request:
    """An answer that the rules always take."""
    seen = table.view(wait.seat)
    match wait.duty:
        case "consent":
            assert table.consent
            return requests.Answer(table.consent.number, yes=False)
        case "turn":
            if (plan := table.this_window.plan) and plan.suggestion:
                return requests.Weighed(plan.suggestion.number, False, Why(no="unplayable"))
            return requests.EndTurn(confirmed=True)
        case "window":
            return requests.Pass()
        case "discard":
            return requests.Play((moves.Discard(wait.seat, members(seen.hands[wait.seat])[0]),))
        case "forecast":
            return requests.Play((moves.Arrange(tuple(seen.known_top[:FORECAST_DEPTH])),))
        case "go-ahead" | "vote" | "away-vote" | "seat-offer" | "begin" | "invitation" | "last-call" | "look":
            raise ValueError(f"Only people are asked to {wait.duty}.")
        case _:
            assert_never(wait.duty)
