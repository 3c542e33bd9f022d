"""A scripted beginner, who chases cubes and cures when able. Unasked, they do nothing else."""

from engine import moves
from engine.advisor.need_routes import ENDS_THERE, Way, way
from engine.advisor.player.travel import routes_with
from engine.advisor.talk import Need
from engine.legal import legal_actions
from engine.moves import Move
from engine.pieces import Card, Seat, cards_to_cure
from engine.view import View, as_known
from engine.world import CITIES, CITIES_OF, CITY_COUNT, COLOR_OF, COLORS, City, members


def action(seen: View, need: Need | None = None) -> Move | None:
    """The next action, or None to end the turn. What the computers need is done by the way that they show."""
    legal = legal_actions(as_known(seen))
    errands, steps = way(seen, need) if need else Way()
    if not errands:
        return next((move for move in legal if isinstance(move, moves.Cure)), None) or _chase(seen, legal)
    spare = errands[-1].deed in ENDS_THERE and len(steps) < seen.actions_left
    return (_treatment(seen) if spare else None) or next(iter(steps), None)


def discard(seen: View, seat: Seat) -> Move:
    """A card of a cured color, or else of the kind that they hold fewest of."""

    def use(card: Card) -> int:
        if card >= CITY_COUNT:
            return 1
        return (
            0 if seen.is_cured(COLOR_OF[card]) else (seen.hands[seat] & CITIES_OF[COLOR_OF[card]]).bit_count()
        )

    return moves.Discard(seat, min(members(seen.hands[seat]), key=use))


def _chase(seen: View, legal: list[Move]) -> Move:
    """Toward a station with a cure in hand, and else after the cubes."""
    seat = seen.active
    away = routes_with(seen.stations).free(seen.pawns[seat])
    held = ((seen.hands[seat] & CITIES_OF[color]).bit_count() for color in COLORS if not seen.is_cured(color))
    if max(held) >= cards_to_cure(seen.roles[seat]):
        goal = min(members(seen.stations), key=away.__getitem__)
    elif treatment := _treatment(seen):
        return treatment
    else:
        goal = max(CITIES, key=lambda city: _cubes(seen, city) ** 2 / (1 + away[city]))
    left = routes_with(seen.stations).free(goal)
    free = (
        move for move in legal if isinstance(move, moves.Drive | moves.ShuttleFlight) and move.pawn == seat
    )
    return min(free, key=lambda move: left[move.to])


def _treatment(seen: View) -> Move | None:
    city = seen.pawns[seen.active]
    color = max(COLORS, key=lambda color: seen.count(city, color))
    return moves.Treat(color) if seen.count(city, color) else None


def _cubes(seen: View, city: City) -> int:
    return max(seen.count(city, color) for color in COLORS)
