"""What the table's talk adds to the worth of a position, and when a plan goes against it.

A claim is a price, not an order: a plan that gains more than the price goes against it.
"""

from collections.abc import Iterable
from typing import Final, assert_never

from engine.advisor.declined import rules_out
from engine.advisor.player.intentions import own_way
from engine.advisor.player.travel import routes_with
from engine.advisor.talk import Claim, Talk
from engine.moves import Move
from engine.pieces import Seat, cards_to_cure
from engine.state import Position, State
from engine.view import View
from engine.world import CITIES_OF, COLORS, Bits, City, Color, bits, members

# In log odds of winning.
CARD_COLLECTED: Final = 0.5
CARD_SAVED: Final = 0.2
"""For a card of a claimed color that is still in somebody's hand."""
MEETING: Final = 0.7
STEP: Final = 0.15
"""For each action between a pawn and a meeting."""
CARD_KEPT: Final = 0.8
CITY_LEFT: Final = 0.6
WORD_KEPT: Final = 0.08
"""For going on with an intention, so that it is not dropped for a trifle."""


def favor(talk: Talk, view: View, state: State) -> float:
    """In log odds, for a state that the View's position has led to."""
    total = sum([claim_worth(claim, view, state) for claim in talk.claims], 0.0)
    for intention in talk.intentions:
        was, now = own_way(intention, view, view), own_way(intention, view, state)
        total += WORD_KEPT * (now is not None and (now == 0 or now < (was or 0)))
    return total


def claim_worth(claim: Claim, view: View, state: State | View) -> float:
    match claim.kind:
        case "collect":
            return _collected(claim, state)
        case "meet":
            if _breaks_up_a_cure(view, state):  # No meeting is worth that, so the way there earns nothing.
                state = view
            actions = [_actions_to(state, seat, claim.subject) for seat in _party(claim)]
            if _traded_there(claim, view, state):
                return 2 * MEETING
            return sum([-STEP * far if far else MEETING for far in actions])
        case "keep":
            return CARD_KEPT * any(state.hands[seat] >> claim.subject & 1 for seat in _party(claim))
        case "leave":
            treated = cubes(state, claim.subject) < cubes(view, claim.subject)
            return CITY_LEFT * treated * (1 if view.active == claim.seat else -1)
        case _:
            assert_never(claim.kind)


def goes_against(claim: Claim, view: View, after: State) -> bool:
    """Whether the View's seat disregards a teammate's claim by bringing this state about."""
    seat = view.seat
    if seat is None or seat == claim.seat:
        return False
    match claim.kind:
        case "collect":
            cards = CITIES_OF[claim.subject]
            taken = view.hands[claim.seat] & ~after.hands[claim.seat]
            return bool((taken | view.hands[seat] & ~after.hands[seat] & ~after.hands[claim.seat]) & cards)
        case "meet":
            assert claim.other is not None
            was, now = (_actions_to(state, claim.other, claim.subject) for state in (view, after))
            acting = view.phase == "actions" and view.actions_left > 0 and seat == view.active == claim.other
            stays_away = acting and now > 0 and (now == was or was <= view.actions_left)
            return (now > was or stays_away) and not _traded_there(claim, view, after)
        case "keep" | "leave":
            return claim_worth(claim, view, after) < claim_worth(claim, view, view)
        case _:
            assert_never(claim.kind)


def places(talk: Talk, state: State) -> Bits:
    """The cities that the claims make worth a flight."""
    found = bits(claim.subject for claim in talk.claims if claim.kind == "meet")
    for claim in talk.claims:
        if claim.kind == "collect":
            found |= (sum(state.hands) ^ state.hands[claim.seat]) & CITIES_OF[claim.subject]
    return found


def allowed(talk: Talk, moves: Iterable[Move], active: Seat) -> list[Move]:
    """Without those that ask again for what was refused."""
    return [
        move
        for move in moves
        if not any(rules_out(no, move, getattr(move, "seat", active)) for no in talk.noes)
    ]


def cubes(position: Position, city: City) -> int:
    return sum([position.count(city, color) for color in COLORS])


def _party(claim: Claim) -> tuple[Seat, Seat]:
    assert claim.other is not None
    return claim.seat, claim.other


def _actions_to(position: Position, seat: Seat, city: City) -> int:
    return routes_with(position.stations).free(city)[position.pawns[seat]]


def _breaks_up_a_cure(view: View, state: State | View) -> bool:
    def at_hand(position: State | View, color: Color) -> bool:
        return position.is_cured(color) or any(
            (hand & CITIES_OF[color]).bit_count() >= cards_to_cure(role)
            for hand, role in zip(position.hands, position.roles, strict=True)
        )

    return any(at_hand(view, color) and not at_hand(state, color) for color in COLORS)


def _traded_there(claim: Claim, view: View, state: State | View) -> bool:
    """Whether one of the two has come to where the other waits, and a card has passed between them."""
    one, other = _party(claim)
    waiter = other if view.active == one else one
    if view.active not in (one, other) or not view.pawns[waiter] == state.pawns[waiter] == claim.subject:
        return False
    return bool(view.hands[one] & state.hands[other] | view.hands[other] & state.hands[one])


def _collected(claim: Claim, state: State | View) -> float:
    cards, need = CITIES_OF[claim.subject], cards_to_cure(state.roles[claim.seat])
    if state.is_cured(claim.subject):
        return (CARD_COLLECTED + CARD_SAVED) * (need + 1)
    held = (state.hands[claim.seat] & cards).bit_count()
    worth = CARD_COLLECTED * min(held, need) + CARD_SAVED * min((sum(state.hands) & cards).bit_count(), need)
    nearness = [
        0.7 ** _actions_to(state, seat, card) * 0.9 ** _actions_to(state, claim.seat, card)
        for seat in state.seats
        if seat != claim.seat and held < need
        for card in members(state.hands[seat] & cards)
    ]
    return worth + 0.6 * CARD_COLLECTED * max(nearness, default=0.0)
