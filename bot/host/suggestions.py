"""What a suggested plan means, and how it is carried out with the cards that are really held."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from bot.host.table import Table
from bot.host.turn import Suggestion
from engine import facts
from engine.advisor.plan import rehearse
from engine.moves import Cure, Move
from engine.pieces import Card, cards_to_cure
from engine.view import View
from engine.world import CITIES_OF, COLOR_OF, bits, members


def meaning(seen: View, steps: Sequence[Move]) -> list[str] | None:
    """The cities and cards that these steps would be about now; None if they fail.

    A move such as Build names neither, so it means something else once the pawn stands elsewhere.
    """
    preview = rehearse(seen, steps)
    if preview.failure:
        return None
    return [
        f"{fact.to} {fact.card}" if isinstance(fact, facts.Moved) else str(fact.city)
        for step in preview.steps
        for fact in step.facts
        if isinstance(fact, facts.Moved | facts.Built | facts.Treated)
    ]


def mark_outdated(table: Table) -> None:
    """By an onlooker's View, since everyone sees a suggestion lapse."""
    for each in table.this_turn.suggestions:
        each.outdated = bool(each.means) and meaning(table.view(), each.moves) != each.means


def spent_on_cures(steps: Sequence[Move]) -> tuple[Card, ...]:
    return tuple(card for move in steps if isinstance(move, Cure) for card in move.cards)


def ways_to_adopt(table: Table, suggestion: Suggestion) -> list[list[Move]]:
    """Its author could only guess at the private cards that a cure spends, so there may be several."""
    seen, known = table.view(table.state.active), table.view().hands[table.state.active]
    ways = _ways(seen, suggestion.moves, bits(suggestion.spared), known)
    return [way for way in ways if not rehearse(seen, way).failure]


def _ways(seen: View, steps: Sequence[Move], spared: int, known: int) -> Iterator[list[Move]]:
    at, cure = next(((n, move) for n, move in enumerate(steps) if isinstance(move, Cure)), (0, None))
    if cure is None or seen.open_hands:
        yield list(steps)
        return
    before = rehearse(seen, steps[:at]).after
    held = before.hands[seen.active] & CITIES_OF[COLOR_OF[cure.cards[0]]] & ~spared
    meant = bits(cure.cards) & known  # These were no guess.
    for cards in combinations(members(held), cards_to_cure(seen.roles[seen.active])):
        if bits(cards) & meant == meant:
            after = rehearse(before, [Cure(cards)]).after
            yield from (
                [*steps[:at], Cure(cards), *rest] for rest in _ways(after, steps[at + 1 :], spared, known)
            )
