"""What a Forecast would be worth, and the order in which to put its cards back."""

from itertools import combinations
from random import Random

from msgspec.structs import replace

from engine.advisor.player.evaluator import Evaluator
from engine.advisor.player.outbreaks import draw_cost
from engine.advisor.player.search import Plan, best_first, within_limit
from engine.moves import Arrange, Forecast
from engine.pieces import FORECAST_DEPTH, Seat
from engine.rules import apply
from engine.state import State
from engine.view import imagine
from engine.world import City


def forecast_worth(evaluator: Evaluator, state: State, seat: Seat) -> float:
    rng, total = Random(0), 0.0
    for _ in range(evaluator.skill.guesses):
        guess = replace(state, infection_deck=imagine(evaluator.view, rng).infection_deck)
        looking = apply(guess, Forecast(seat))[0]
        total += _arranged(evaluator, looking, _harmless_first(looking)).worth
    return total / evaluator.skill.guesses


def arrangements(evaluator: Evaluator, state: State) -> list[Plan]:
    """Best first. It begins with the most harmless cards on top, and swaps two while that helps."""
    order = _harmless_first(state)
    tried = {order: _arranged(evaluator, state, order)}
    night = [(state.infected + place) // state.rate for place in range(len(order))]
    for one, other in 2 * list(combinations(range(len(order)), 2)):
        cities = list(order)
        cities[one], cities[other] = cities[other], cities[one]
        swapped = tuple(cities)
        if night[one] != night[other] and swapped not in tried:
            tried[swapped] = _arranged(evaluator, state, swapped)
            if tried[swapped].worth > tried[order].worth:
                order = swapped
    return best_first(list(tried.values()))


def _harmless_first(state: State) -> tuple[City, ...]:
    return tuple(
        sorted(state.infection_deck[:FORECAST_DEPTH], key=lambda city: (draw_cost(state, city), city))
    )


def _arranged(evaluator: Evaluator, state: State, order: tuple[City, ...]) -> Plan:
    after = apply(state, Arrange(order))[0]
    evaluator = evaluator.after(after)
    return Plan(after, (Arrange(order),), evaluator.worth(within_limit(evaluator, after)))
