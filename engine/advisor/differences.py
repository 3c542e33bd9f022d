"""What sets one of several choices apart from the others, by where each of them leads."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from engine.advisor.plan import rehearse
from engine.moves import Arrange, Discard, Move
from engine.pieces import Seat
from engine.view import View
from engine.world import CITIES, CITIES_OF, CITY_COUNT, COLOR_OF, COLORS, DISTANCE, City, members


class Trait(NamedTuple):
    kind: Literal[
        "cures",
        "builds",
        "does not build",
        "holds",
        "spends",
        "cubes",
        "stands",
        "cards left",
        "flight",
        "drawn next",
    ]
    subject: int
    """A color, a city or a card."""
    amount: int = 0
    seat: Seat | None = None


def differences(seen: View, choice: Sequence[Move], rivals: Sequence[Sequence[Move]]) -> list[Trait]:
    """A few traits of the choice, such that each rival lacks one of them."""
    own = list(_traits(seen, choice))
    alike, found = [set(_traits(seen, rival)) for rival in rivals], []
    while alike:
        trait = min(own, key=lambda each: sum(each in rival for rival in alike))
        if all(trait in rival for rival in alike):
            break
        found.append(trait)
        alike = [rival for rival in alike if trait in rival]
    return found


def _traits(seen: View, choice: Sequence[Move]) -> Iterator[Trait]:
    """Those that say most come first."""
    after = rehearse(seen, choice).after
    match choice:
        case [Arrange(order)]:
            yield from (Trait("drawn next", city) for city in order[: seen.rate])
        case [Discard(seat, card)] if card < CITY_COUNT:
            color = COLOR_OF[card]
            if not seen.is_cured(color):
                yield Trait("cards left", color, (after.hands[seat] & CITIES_OF[color]).bit_count())
            yield Trait("flight", card, DISTANCE[seen.pawns[seat]][card])
            return
    yield from (Trait("cures", color) for color in members(after.cured & ~seen.cured))
    yield from (Trait("builds", city) for city in members(after.stations & ~seen.stations))
    for seat in seen.seats:
        yield from (
            Trait("holds", card, seat=seat) for card in members(after.hands[seat] & ~seen.hands[seat])
        )
    cubes = {city: _cubes(after, city) for city in CITIES}
    yield from (Trait("cubes", city, left) for city, left in cubes.items() if left < _cubes(seen, city))
    yield from (Trait("stands", city, seat=seat) for seat, city in enumerate(after.pawns))
    yield from (Trait("spends", card) for card in members(after.player_discard & ~seen.player_discard))
    for seat in seen.seats:
        yield from (Trait("holds", card, seat=seat) for card in members(after.hands[seat]))
    yield from (Trait("cubes", city, left) for city, left in cubes.items())
    yield from (Trait("does not build", city) for city in CITIES if not after.has_station(city))


def _cubes(seen: View, city: City) -> int:
    return sum(seen.count(city, color) for color in COLORS)
