"""What a Forecast would be worth, and the order in which to put its cards back."""

from itertools import combinations, permutations
from math import exp, log
from random import Random
from statistics import fmean

from msgspec.structs import replace

from engine.advisor.danger import could_lose
from engine.advisor.player.evaluator import HOPELESS, UNLIKELY, Evaluator
from engine.advisor.player.outbreaks import draw_cost
from engine.advisor.player.ranking import finished, played
from engine.advisor.player.search import Plan, best_first, within_limit
from engine.moves import Arrange, Forecast
from engine.pieces import FORECAST_DEPTH, Seat
from engine.rules import apply
from engine.state import State
from engine.view import imagine
from engine.world import City

AT_STAKE = 4
"""How many times as many decks are imagined when the next step could lose, so that luck does not decide."""


def forecast_worth(evaluator: Evaluator, state: State, seat: Seat) -> float:
    rng, worths = Random(0), []
    for _ in range(evaluator.skill.guesses * (AT_STAKE if could_lose(evaluator.view) else 1)):
        guess = replace(state, infection_deck=imagine(evaluator.view, rng).infection_deck)
        looking = apply(guess, Forecast(seat))[0]
        worths.append(_arranged(evaluator, looking, _harmless_first(looking)).worth)
    if max(worths) < HOPELESS:
        any_order = played(state, Forecast(seat))
        return min(evaluator.after(any_order).odds([any_order])[0], UNLIKELY)
    return log(fmean(1 / (1 + exp(-each)) for each in worths) / fmean(1 / (1 + exp(each)) for each in worths))


def arrangements(evaluator: Evaluator, state: State) -> list[Plan]:
    """Best first. It begins with the most harmless cards on top, and swaps two while that helps."""
    order = _harmless_first(state)
    tried = {order: _arranged(evaluator, state, order)}
    if tried[order].worth < HOPELESS:
        for top in permutations(order, min(state.rate - state.infected, len(order))):
            whole = (*top, *(city for city in order if city not in top))
            tried[whole] = _arranged(evaluator, state, whole, rescuing=True)
        order = max(tried, key=lambda each: tried[each].worth)
    turn = [(state.infected + place) // state.rate for place in range(len(order))]
    for one, other in 2 * list(combinations(range(len(order)), 2)):
        cities = list(order)
        cities[one], cities[other] = cities[other], cities[one]
        swapped = tuple(cities)
        if turn[one] != turn[other] and swapped not in tried:
            tried[swapped] = _arranged(evaluator, state, swapped)
            if tried[swapped].worth > tried[order].worth:
                order = swapped
    return best_first(tried.values())


def _harmless_first(state: State) -> tuple[City, ...]:
    return tuple(
        sorted(state.infection_deck[:FORECAST_DEPTH], key=lambda city: (draw_cost(state, city), city))
    )


def _arranged(evaluator: Evaluator, state: State, order: tuple[City, ...], rescuing: bool = False) -> Plan:
    """With `rescuing`, an order that loses is worth what the rest of the turn's actions can make of it."""
    after = apply(state, Arrange(order))[0]
    evaluator = evaluator.after(after)
    plan = Plan(after, (Arrange(order),), evaluator.weighed([within_limit(evaluator, after)])[0])
    if rescuing and after.actions_left and plan.worth < HOPELESS:
        return plan._replace(worth=finished(evaluator, plan, 1, evaluator.helpers).worth)
    return plan
