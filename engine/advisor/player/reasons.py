"""Why a plan was chosen: the terms of the evaluation that it raises most, against doing nothing."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from engine import moves
from engine.advisor.player.cures import Collection
from engine.advisor.player.judge import WON, Judge
from engine.advisor.player.search import Plan
from engine.advisor.player.travel import network
from engine.infection import CITY_LIMIT
from engine.pieces import Card, Role
from engine.state import State
from engine.world import CITIES, COLOR_OF, COLORS, NEIGHBORHOOD, Color

Aim: TypeAlias = Literal[
    "win",
    "cure",
    "collect",
    "hand over",
    "reach station",
    "keep",
    "prevent outbreak",
    "treat",
    "eradicate",
    "guard",
    "approach",
    "connect",
    "retrieve",
    "help",
    "spare",
    "remove",
    "delay",
]
FROM_INFECTION_ODDS = ("prevent outbreak", "treat", "guard", "approach", "spare")
MINOR = 0.15
"""A term with less than this share of the leading term's gain decided nothing."""


class Reason(Struct, frozen=True):
    aim: Aim
    color: Color | None = None
    card: Card | None = None
    """A city or an Event."""
    role: Role | None = None
    turns: int | None = None
    """How many turns from now the plan does it, if it looks that far."""


Gains: TypeAlias = Iterator[tuple[float, Reason]]


def explain(judge: Judge, before: State, plans: Sequence[Plan]) -> tuple[Reason, ...]:
    """At most two reasons for the first of `plans`, the others being the turns foreseen after it."""
    after = plans[0].state
    if after.ending:
        return (Reason("win", turns=0),)
    gains = [
        *_cure_gains(judge, before, plans),
        *_cube_gains(judge, before, after),
        *_place_gains(judge, before, after),
        *_card_gains(judge, before, plans[0]),
    ]
    if plans[-1].state.ending:
        gains.append((WON, Reason("win", turns=len(plans) - 1)))
    view = judge.view
    if not view.open_hands and any(layer.bit_count() == 1 for layer in view.layers):
        # The odds may rest on a Forecast that only this seat saw, and reasons are posted for all.
        gains = [(gain, reason) for gain, reason in gains if reason.aim not in FROM_INFECTION_ODDS]
    gains.sort(key=lambda entry: -entry[0])
    return tuple(reason for gain, reason in gains[:2] if gain > max(MINOR * gains[0][0], 0))


def _leading(judge: Judge, state: State, color: Color) -> tuple[float, Collection]:
    routes = network(state.stations)
    ways = judge.cures.collections(state.hands, color)
    return max(((judge.cures.worth(way, state.pawns, routes), way) for way in ways), key=lambda pair: pair[0])


def _cure_gains(judge: Judge, before: State, plans: Sequence[Plan]) -> Gains:
    after = plans[0].state
    for color in COLORS:
        if before.is_cured(color):
            continue
        worth, old = _leading(judge, before, color)
        if after.is_cured(color):
            yield judge.cures.cured - worth, Reason("cure", color)
            continue
        new_worth, new = _leading(judge, after, color)
        gain, role = new_worth - worth, after.roles[new.seat]
        if len(new.gains) < len(old.gains):
            yield gain, Reason("collect", color, role=role)
        elif new.offers:
            yield _handover(judge, before, plans, new, gain)
        elif len(new.gains) <= 1:
            yield gain, Reason("reach station", color, role=role)


def _handover(
    judge: Judge, before: State, plans: Sequence[Plan], way: Collection, gain: float
) -> tuple[float, Reason]:
    """The hand-over that a plan brings nearest. One that a later turn makes counts in full."""

    def nearness(state: State, giver: int, card: Card) -> float:
        pawns = state.pawns
        return judge.cures.nearness(pawns[giver], giver, card, pawns[way.seat], network(state.stations))

    after, role = plans[0].state, before.roles[way.seat]
    nearer = {
        card: nearness(after, giver, card) - nearness(before, giver, card) for giver, card in way.offers
    }
    for turns, plan in enumerate(plans[1:], 1):
        for card, progress in nearer.items():
            if progress > 0 and plan.state.hands[way.seat] >> card & 1:
                return max(gain, way.gains[0]), Reason("hand over", card=card, role=role, turns=turns)
    card = max(nearer, key=nearer.__getitem__)
    return (gain if nearer[card] > 0 else 0.0), Reason("hand over", card=card, role=role)


def _cube_gains(judge: Judge, before: State, after: State) -> Gains:
    danger = judge.danger(0)
    saved = [0.0] * len(CITIES)
    for sign, state in ((1, before), (-1, after)):
        for threat in danger.board(state.cubes, after.cured).threats:
            saved[threat.city] += sign * (threat.tonight + threat.lasting)
    for city in CITIES:
        treated = [color for color in COLORS if after.count(city, color) < before.count(city, color)]
        if treated and after.is_eradicated(treated[0]):
            if city == min(other for other in CITIES if before.count(other, treated[0])):
                yield saved[city] + danger.eradication, Reason("eradicate", treated[0])
        elif treated:
            full = any(before.count(city, color) == CITY_LIMIT for color in treated)
            yield saved[city], Reason("prevent outbreak" if full else "treat", card=city)


def _place_gains(judge: Judge, before: State, after: State) -> Gains:
    board = judge.danger(0).board(after.cubes, after.cured)
    old, new = network(before.stations), network(after.stations)
    if built := after.stations & ~before.stations:
        yield (
            judge.network * (old.remoteness - new.remoteness),
            Reason("connect", card=built.bit_length() - 1),
        )
    if judge.specialist >= 0:
        start, end = before.pawns[judge.specialist], after.pawns[judge.specialist]
        if covered := [threat for threat in board.threats if NEIGHBORHOOD[end] >> threat.city & 1]:
            worst = max(covered, key=lambda threat: threat.tonight + judge.guard * threat.lasting)
            gain = judge.guarded(board, end, judge.guard) - judge.guarded(board, start, judge.guard)
            yield gain, Reason("guard", card=worst.city)
    gains = {
        threat.city: judge.approached(threat, after.pawns, after.active, new)
        - judge.approached(threat, before.pawns, after.active, new)
        for threat in board.hot
    }
    if gains:
        city = max(gains, key=gains.__getitem__)
        yield gains[city], Reason("approach", card=city)


def _card_gains(judge: Judge, before: State, plan: Plan) -> Gains:
    """Events and discards. An Event's gain is what the plan was credited with beyond its position."""
    danger = judge.danger(0)
    credit = plan.worth - judge.worth(plan.state, danger)
    for move in plan.moves:
        if isinstance(move, moves.Retrieve) and plan.state.stored == move.card:
            yield judge.events[move.card], Reason("retrieve", card=move.card)
        elif isinstance(move, moves.OneQuietNight):
            worst = max(CITIES, key=lambda city: danger.tonight[city] * danger.draw_cost(before, city))
            yield credit, Reason("spare", card=worst)
        elif isinstance(move, moves.ResilientPopulation):
            yield credit, Reason("remove", card=move.city)
        elif isinstance(move, moves.Forecast | moves.Arrange):
            yield WON, Reason("delay")
        elif isinstance(move, moves.Airlift | moves.GovernmentGrant) and before.phase == "infect":
            yield credit, Reason("help", role=before.roles[(before.active + 1) % len(before.roles)])
        elif isinstance(move, moves.Discard):
            yield from _kept(judge, plan.state, move)


def _kept(judge: Judge, after: State, discard: moves.Discard) -> Gains:
    """The collection that the hand is being saved for."""
    ways = [
        (_leading(judge, after, color)[1], color)
        for color in COLORS
        if not after.is_cured(color) and (discard.card not in CITIES or COLOR_OF[discard.card] != color)
    ]
    if own := [(len(way.gains), color) for way, color in ways if way.seat == discard.seat]:
        missing, color = min(own)
        yield judge.cures.progress[missing], Reason("keep", color)
