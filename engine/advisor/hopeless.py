"""Proofs that a cure or the win is out of reach.

Each bound gives the team the best of whatever is unknown, and lets no disease end the game first. So a lost
game may go unproven, but one that can still be won is never called lost.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from engine.pieces import ACTIONS, CONTINGENCY_PLANNER, FREE_TRAVEL, Seat, cards_to_cure
from engine.view import View
from engine.world import CITIES_OF, COLORS, Color


class Shortage(NamedTuple):
    of: Literal["cards", "draws", "actions"]
    color: Color | None = None
    """Whose cards are too few."""


class _Left(NamedTuple):
    """The most that the rest of the game can bring."""

    actions: list[int]
    unknown: list[int]
    """By seat: the hidden cards that it holds, and those that it draws before its last action."""
    all_unknown: int
    """The hidden cards in all hands, and those that are drawn before the last turn."""


def uncured(seen: View) -> tuple[Color, ...]:
    return tuple(color for color in COLORS if not seen.is_cured(color))


@lru_cache(32)
def why_hopeless(seen: View) -> Shortage | None:
    """Why a game that goes on cannot be won, if this View proves that."""
    return None if seen.ending else shortage(seen, uncured(seen))


def shortage(seen: View, colors: Sequence[Color]) -> Shortage | None:
    """Why these colors cannot all be cured, if this View proves that."""
    left, fewest = _left(seen), min(map(cards_to_cure, seen.roles))
    for color in colors:
        if _of(color, sum(seen.hands) | seen.unseen) < fewest:
            return Shortage("cards", color)
    if not _enough_cards(seen, left, dict.fromkeys(colors, fewest)):
        return Shortage("draws")
    ways = product(seen.seats, repeat=len(colors))
    if not any(_might_cure(seen, left, dict(zip(colors, seats, strict=True))) for seats in ways):
        return Shortage("actions")
    return None


def _of(color: Color, cards: int) -> int:
    return (cards & CITIES_OF[color]).bit_count()


def _left(seen: View) -> _Left:
    hidden = [size - known.bit_count() for size, known in zip(seen.hand_sizes, seen.hands, strict=True)]
    actions, unknown, drawn = [0] * len(hidden), list(hidden), [0] * len(hidden)
    seat, acting = seen.active, seen.step == "actions"
    if not acting:  # This turn has had its draw.
        seat = (seat + 1) % len(hidden)
    for turn in range(seen.deck_size // 2 + 1):
        actions[seat] += seen.actions_left if acting and not turn else ACTIONS
        unknown[seat] = hidden[seat] + drawn[seat]
        drawn[seat] += 2
        seat = (seat + 1) % len(hidden)
    # An odd last card is never drawn, and at best it is an Epidemic.
    spared = seen.deck_size % 2 and seen.piles[-1][1] > 0
    epidemics = sum(count for _, count in seen.piles) - spared
    return _Left(actions, unknown, sum(hidden) + seen.deck_size // 2 * 2 - epidemics)


def _enough_cards(seen: View, left: _Left, needed: dict[Color, int]) -> bool:
    """Whether the whole team can come by so many of each color."""
    lacking = {color: max(count - _of(color, sum(seen.hands)), 0) for color, count in needed.items()}
    exist = all(count <= _of(color, seen.unseen) for color, count in lacking.items())
    return exist and sum(lacking.values()) <= left.all_unknown


def _might_cure(seen: View, left: _Left, curers: dict[Color, Seat]) -> bool:
    """Each cure takes an action of its own seat. Each card that must change hands takes one of anybody's."""
    needed = {color: cards_to_cure(seen.roles[seat]) for color, seat in curers.items()}
    actions = len(curers) + _must_travel(seen, set(curers.values()))
    for seat in set(curers.values()):
        own = [color for color in curers if curers[color] == seat]
        if len(own) > left.actions[seat]:
            return False
        lacking = {color: max(needed[color] - _of(color, seen.hands[seat]), 0) for color in own}
        findable = sum(min(count, _of(color, seen.unseen)) for color, count in lacking.items())
        actions += sum(lacking.values()) - min(findable, left.unknown[seat])
    return actions <= sum(left.actions) and _enough_cards(seen, left, needed)


def _must_travel(seen: View, curers: set[Seat]) -> bool:
    """Whether an action must go into bringing one of them and a station together."""
    events = seen.unseen | sum(map(seen.events, seen.seats))
    if CONTINGENCY_PLANNER in seen.roles:
        events |= seen.player_discard
    return not events & FREE_TRAVEL and not all(seen.has_station(seen.pawns[seat]) for seat in curers)
