"""Turns one intent into moves on a given board, inferring what was left unsaid.

Whether the moves are legal is left to the engine, whose refusals say why.
"""

from collections.abc import Sequence

from engine import moves
from engine.advisor.rehearsal import maybe_held, try_step
from engine.advisor.routes import Route, distance, routes
from engine.moves import Move
from engine.names import either
from engine.parsing.plan_grammar import Intent, UnknownPlayer
from engine.pieces import (
    ALL_EVENTS,
    CARD_NAMES,
    DISPATCHER,
    MEDIC,
    OPERATIONS_EXPERT,
    Card,
    Role,
    Seat,
    cards_to_cure,
)
from engine.refusal import Refusal
from engine.view import View
from engine.world import (
    ALL_CITIES,
    BLUE,
    CITIES_OF,
    CITY_NAMES,
    COLOR_NAMES,
    COLOR_OF,
    COLORS,
    Bits,
    City,
    Color,
    bits,
    members,
)

_WAYS = {
    moves.Drive: "drive",
    moves.ShuttleFlight: "shuttle",
    moves.Dispatch: "dispatch",
    moves.DirectFlight: "direct",
    moves.CharterFlight: "charter",
}


def readings(view: View, intent: Intent, later: Sequence[Intent]) -> list[tuple[Move, ...]]:
    """The moves that an intent may mean, best first. Raises Refusal when it means none."""
    seat, verb = view.active, intent.verb
    if verb == "discard":
        return [(moves.Discard(seat, intent.cards[0]),)]
    if verb not in ("airlift", "grant", "quiet", "resilient") and (
        view.phase != "actions" or not view.actions_left
    ):
        try_step(view, [moves.Treat(BLUE)])  # The engine refuses any action now, and says why.
    sharing = verb in ("give", "take", "share")
    pawn = seat if sharing or intent.role is None else _seat(view, intent.role)
    if intent.at is not None and intent.at != view.pawns[pawn]:
        here, there = CITY_NAMES[view.pawns[pawn]], CITY_NAMES[intent.at]
        raise Refusal(f"The {view.roles[pawn]} would be in {here}. Go to {there} first.")
    if intent.to is not None:
        to = view.pawns[_seat(view, intent.to)] if isinstance(intent.to, Role) else intent.to
        if verb == "go":
            return [_go(view, pawn, to)]
        if verb == "airlift":
            return [(moves.Airlift(seat, pawn, to),)]
        if verb == "grant":
            return [(moves.GovernmentGrant(seat, to, intent.moved),)]
        if verb == "resilient":
            return [(moves.ResilientPopulation(seat, to),)]
        return [(flight,) for flight in _flights(view, intent, pawn, to)]
    if sharing:
        return [(_share(view, intent),)]
    if verb == "treat":
        return [_treat(view, intent)]
    if verb == "build":
        return [(moves.Build(intent.moved),)]
    if verb == "cure":
        return [(_cure(view, intent, later),)]
    if verb == "retrieve":
        return [(_retrieve(view, intent),)]
    return [(moves.OneQuietNight(seat),)]


def _seat(view: View, role: Role) -> Seat:
    if role not in view.roles:
        raise UnknownPlayer
    return view.roles.index(role)


def _go(view: View, pawn: Seat, to: City) -> tuple[Move, ...]:
    if to == view.pawns[pawn] or (pawn != view.active and view.roles[view.active] is not DISPATCHER):
        return (moves.Drive(pawn, to),)  # For the engine to refuse.
    found = routes(view, pawn, to)
    if found and not found[0].cards:
        return found[0].moves
    needed = distance(view, pawn, to)
    raise Refusal(
        f"Without a card, {CITY_NAMES[to]} is {needed} actions away, with {view.actions_left} left."
        + _suggestion(view, found)
    )


def _suggestion(view: View, found: Sequence[Route]) -> str:
    """The best route as it would be typed."""
    if not found:
        return ""
    steps = []
    for move in found[0].moves:
        if isinstance(move, moves.OperationsFlight):
            steps.append(f"ops flight to {CITY_NAMES[move.to]} with {CARD_NAMES[move.card]}")
        else:
            who = "" if move.pawn == view.active else f" {view.roles[move.pawn]}"
            steps.append(f"{_WAYS[type(move)]}{who} to {CITY_NAMES[move.to]}")
    return f" This would work: “{', '.join(steps)}”."


def _flights(view: View, intent: Intent, pawn: Seat, to: City) -> list[Move]:
    verb, origin = intent.verb, view.pawns[pawn]
    card = intent.cards[0] if intent.cards else None
    direct, charter = moves.DirectFlight(pawn, to), moves.CharterFlight(pawn, to)
    if verb == "shuttle":
        if card is not None:
            raise Refusal("A shuttle flight takes no card.")
        return [moves.ShuttleFlight(pawn, to)]
    if verb == "operations":
        return [_operations_flight(view, pawn, to, card)]
    if verb != "fly":
        fare = to if verb == "direct" else origin
        if card not in (None, fare):
            raise Refusal(f"That {verb} flight takes the {CITY_NAMES[fare]} card.")
        return [direct if verb == "direct" else charter]
    expert = view.roles[view.active] is OPERATIONS_EXPERT
    if card == to or to == origin or (pawn != view.active and view.roles[view.active] is not DISPATCHER):
        return [direct]
    if card == origin:
        return [charter]
    fares = f"the {CITY_NAMES[to]} card or the {CITY_NAMES[origin]} card"
    if card is not None:
        if not expert:
            raise Refusal(f"That flight takes {fares}.")
        return [_operations_flight(view, pawn, to, card)]
    if view.has_station(origin) and view.has_station(to):
        return [moves.ShuttleFlight(pawn, to)]
    for cards in (view.hands[view.active], maybe_held(view, view.active)):
        if flights := [flight for flight, fare in ((direct, to), (charter, origin)) if cards >> fare & 1]:
            return list(flights)
    raise Refusal(
        f"That flight takes {fares}, and the {view.roles[view.active]} would hold neither."
        + _suggestion(view, routes(view, pawn, to))
    )


def _operations_flight(view: View, pawn: Seat, to: City, card: Card | None) -> Move:
    if pawn != view.active:
        raise Refusal("The Operations Expert's flight moves only that pawn, on its own turn.")
    if card is None:
        cards = members((view.hands[pawn] | maybe_held(view, pawn)) & ALL_CITIES)
        if not cards:
            raise Refusal(f"That flight costs a City card, and the {view.roles[pawn]} would hold none.")
        card = cards[0]
        if len(cards) > 1:
            try_step(view, [moves.OperationsFlight(to, card)])  # No use asking if no card would do.
            raise Refusal(
                f"Say which card to spend, as in “ops flight to {CITY_NAMES[to]} with {CARD_NAMES[card]}”."
            )
    return moves.OperationsFlight(to, card)


def _treat(view: View, intent: Intent) -> tuple[Move, ...]:
    city, role = view.pawns[view.active], view.roles[view.active]
    colors = [color for color in COLORS if view.count(city, color) and intent.color in (None, color)]
    if not colors:
        kind = "" if intent.color is None else f" {COLOR_NAMES[intent.color]}"
        raise Refusal(f"{CITY_NAMES[city]} would have no{kind} cubes to treat.")
    needed = tuple(
        moves.Treat(color)
        for color in colors
        for _ in range(1 if role is MEDIC or view.is_cured(color) else view.count(city, color))
    )
    if intent.times is None or intent.times == len(needed):
        return needed
    if intent.times > len(needed):
        raise Refusal(
            f"Treating {('once', 'twice', 'three times')[len(needed) - 1]} leaves nothing more to treat."
        )
    if len(colors) > 1:
        raise Refusal(f"Say which color to treat in {CITY_NAMES[city]}: {_colors(colors)}.")
    return needed[: intent.times]


def _colors(colors: Sequence[Color]) -> str:
    return either(COLOR_NAMES[color] for color in colors)


def _share(view: View, intent: Intent) -> Move:
    seat = view.active
    city = view.pawns[seat]
    card = intent.cards[0] if intent.cards else city
    if intent.role is not None:
        others = [_seat(view, intent.role)]
    elif not (others := [other for other in view.seats if other != seat and view.pawns[other] == city]):
        raise Refusal(f"Nobody else would be in {CITY_NAMES[city]} to share with.")
    offers: list[tuple[Seat, moves.Give | moves.Take]] = []
    if intent.verb != "take":
        offers += [(seat, moves.Give(card, other)) for other in others]
    if intent.verb != "give":
        offers += [(other, moves.Take(card, other)) for other in others]
    possible = [move for giver, move in offers if (view.hands[giver] | maybe_held(view, giver)) >> card & 1]
    if not possible and len(offers) > 1:
        givers = dict.fromkeys(f"the {view.roles[giver]}" for giver, _ in offers)
        raise Refusal(f"{CARD_NAMES[card]} would not be in the hand of {either(givers)}.")
    if len(possible) > 1:
        options = (
            f"“give {CARD_NAMES[card]} to {view.roles[move.other]}”"
            if isinstance(move, moves.Give)
            else f"“take {CARD_NAMES[card]} from {view.roles[move.other]}”"
            for move in possible
        )
        raise Refusal(f"Say which: {either(options)}.")
    return possible[0] if possible else offers[0][1]


def _cure(view: View, intent: Intent, later: Sequence[Intent]) -> Move:
    seat = view.active
    role, held, named = view.roles[seat], view.hands[seat], bits(intent.cards)
    needed = cards_to_cure(role)
    if named & ALL_EVENTS:
        raise Refusal("A cure takes City cards of one color.")
    if named & bits(intent.keeping):
        raise Refusal("A card cannot be both spent and kept.")
    if intent.color is not None and named & ~CITIES_OF[intent.color]:
        raise Refusal(f"Not all of those cards are {COLOR_NAMES[intent.color]}.")
    if len(intent.cards) >= needed:
        return moves.Cure(intent.cards)
    wanted = bits(card for step in later for card in (*step.cards, step.to) if isinstance(card, int))

    def cards_of(color: Color) -> list[Card]:
        """What could be spent, with the cards that the plan may still need last."""

        def ordered(cards: Bits) -> list[Card]:
            cards &= CITIES_OF[color] & ~named & ~bits(intent.keeping)
            return sorted(members(cards), key=lambda card: (wanted >> card & 1, card == view.pawns[seat]))

        hidden = view.hand_sizes[seat] - (held | named & view.unseen).bit_count()
        return [*members(named), *ordered(held), *ordered(view.unseen)[: max(hidden, 0)]]

    color = COLOR_OF[intent.cards[0]] if intent.cards else intent.color
    if color is None:
        ready = [color for color in COLORS if not view.is_cured(color) and len(cards_of(color)) >= needed]
        if not ready:
            raise Refusal(f"The {role} needs {needed} cards of an uncured color, and would not have them.")
        if len(ready) > 1:
            raise Refusal(f"Say which color to cure: {_colors(ready)}.")
        color = ready[0]
    if view.is_cured(color):
        raise Refusal(f"The {COLOR_NAMES[color]} disease is already cured.")
    cards = cards_of(color)
    if len(cards) < needed:
        kind = COLOR_NAMES[color]
        raise Refusal(f"The {role} needs {needed} {kind} cards, and could spend at most {len(cards)}.")
    return moves.Cure(tuple(cards[:needed]))


def _retrieve(view: View, intent: Intent) -> Move:
    cards = intent.cards or members(view.player_discard & ALL_EVENTS)
    if not cards:
        raise Refusal("There is no Event in the discard pile to retrieve.")
    if len(cards) > 1:
        try_step(view, [moves.Retrieve(cards[0])])  # No use asking if none can be taken.
        raise Refusal(f"Say which Event to retrieve: {either(CARD_NAMES[card] for card in cards)}.")
    return moves.Retrieve(cards[0])
