"""What each control does. Posted controls must keep working, so a verb never changes or goes away."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from bot.chat.controls.ids import Argument, ControlId, UnknownControl
from bot.chat.inbound.context import Context, Outcome, Step
from bot.chat.pages.lobby import SETTINGS
from bot.chat.pages.preferences import CHOICES
from bot.chat.pages.table import MORE
from bot.chat.steps import (
    actions,
    answers,
    events,
    goals,
    hints,
    looks,
    personal,
    plans,
    rules,
    seating,
    sharing,
    travel,
)
from bot.chat.steps.answers import plain
from bot.host import requests
from bot.host.table import UNTIL
from engine.pieces import EPIDEMIC, EVENTS, Role
from engine.world import CITIES, COLORS
from render.board import REGIONS

SEAT = range(4)
"""Checked against the table as well."""
CARD, FLAG, PASSES, ANY = range(EPIDEMIC), range(2), range(len(UNTIL)), (None, *range(64))


class Verb(NamedTuple):
    step: Step
    takes: Sequence[Container[Argument]] = ()
    needs: int = 0
    """How many of those arguments must be given."""
    rest: Container[Argument] = ()
    """What any further ones may be."""


async def _more(ctx: Context, entry: int) -> Outcome:
    return await VERBS[MORE[entry][0]].step(ctx)


VERBS = {
    "join": Verb(plain(requests.Join())),
    "leave": Verb(seating.leave_lobby),
    "begin": Verb(plain(requests.Begin())),
    "seat": Verb(seating.add_seat, [FLAG], 1),
    "unseat": Verb(plain(requests.RemoveComputer())),
    "role": Verb(seating.choose_role, [range(len(Role))], 1),
    "set": Verb(seating.choose_setting, [range(len(SETTINGS))], 1),
    "resume": Verb(seating.resume),
    "rematch": Verb(seating.rematch, [FLAG]),
    "do": Verb(actions.do, rest=ANY),
    "go": Verb(travel.go, [SEAT, CITIES]),
    "dispatch": Verb(travel.dispatch),
    "build": Verb(actions.build),
    "cure": Verb(actions.cure, [COLORS]),
    "retrieve": Verb(actions.retrieve),
    "discard": Verb(actions.discard),
    "end": Verb(actions.end, [PASSES, FLAG]),
    "endpass": Verb(actions.end_and_pass),
    "undo": Verb(plain(requests.Undo())),
    "yield": Verb(plain(requests.YieldStart())),
    "share": Verb(sharing.share, [SEAT, CITIES]),
    "wish": Verb(sharing.wish, [SEAT], 1),
    "offer": Verb(sharing.offer, [CITIES, SEAT], 1),
    "unoffer": Verb(sharing.withdraw_offer, [CITIES], 1),
    "tell": Verb(sharing.tell, rest=CARD),
    "event": Verb(events.event, [EVENTS]),
    "airlift": Verb(events.airlift, [(None, *CITIES), SEAT]),
    "grant": Verb(events.grant, [CITIES]),
    "remove": Verb(events.remove, [CITIES]),
    "arrange": Verb(events.arrange, rest=CITIES),
    "pass": Verb(answers.pass_, [PASSES], 1),
    "passnext": Verb(plain(requests.Pass(ahead=True))),
    "unpass": Verb(plain(requests.CancelPass())),
    "order": Verb(answers.order, [EVENTS, FLAG], 2),
    "answer": Verb(answers.answer, [FLAG], 1),
    "withdraw": Verb(answers.withdraw),
    "goal": Verb(goals.goal),
    "advice": Verb(plain(requests.InviteAdvice())),
    "suggest": Verb(plans.suggest, rest=ANY),
    "adopt": Verb(plans.adopt),
    "hint": Verb(hints.hint),
    "more": Verb(_more, [range(len(MORE))], 1),
    "hand": Verb(looks.hand),
    "ahead": Verb(looks.ahead),
    "zoom": Verb(looks.region, [range(len(REGIONS))]),
    "text": Verb(looks.text),
    "piles": Verb(looks.piles),
    "log": Verb(looks.log, [range(64), range(64)]),
    "odds": Verb(looks.odds),
    "rules": Verb(rules.card, [FLAG]),
    "preferences": Verb(personal.preferences),
    "prefer": Verb(personal.prefer, [range(len(CHOICES)), range(3)], 2),
    "forget": Verb(personal.forget, [FLAG]),
}


async def press(ctx: Context) -> Outcome:
    """The step for any button, menu or form. Nothing in its id or values is trusted."""
    data: dict[str, object] = dict(ctx.interaction.data or {})
    values = data.get("values")
    chosen = [str(value) for value in values] if isinstance(values, list) else []
    ctx.control = control = ControlId.read(str(data.get("custom_id")), chosen)
    verb = VERBS.get(control.verb)
    if verb is None or len(control.arguments) < verb.needs:
        raise UnknownControl
    for place, argument in enumerate(control.arguments):
        allowed = verb.takes[place] if place < len(verb.takes) else verb.rest
        if argument not in allowed or (allowed is SEAT and argument not in (await ctx.table()).state.seats):
            raise UnknownControl
    return await verb.step(ctx, *control.arguments)
