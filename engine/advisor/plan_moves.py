"""Turns one intent into moves on a given board, inferring what was left unsaid.

Whether the moves are legal is left to the engine, whose refusals say why.
"""

from collections.abc import Sequence

from engine import moves
from engine.advisor.rehearsal import maybe_held, try_step
from engine.advisor.routes import Route, distance, routes
from engine.language import _, card_name, city_name, color_name, listed, ngettext, role_name
from engine.moves import Move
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
        role, here, there = role_name(view.roles[pawn]), city_name(view.pawns[pawn]), city_name(intent.at)
        raise Refusal(
            _(
                "The {role} would be in {city}. Go to {other_city} first.",
                role=role,
                city=here,
                other_city=there,
            )
        )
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
    too_far = ngettext(
        "Without a card, {city} is {n} action away, with {left} left.",
        "Without a card, {city} is {n} actions away, with {left} left.",
        needed,
        city=city_name(to),
        left=view.actions_left,
    )
    raise Refusal(_with_a_route(too_far, view, found))


def _with_a_route(refusal: str, view: View, found: Sequence[Route]) -> str:
    """Followed by the best route as it would be typed, which is in English."""
    if not found:
        return refusal
    steps = []
    for move in found[0].moves:
        if isinstance(move, moves.OperationsFlight):
            steps.append(f"ops flight to {CITY_NAMES[move.to]} with {CARD_NAMES[move.card]}")
        else:
            who = "" if move.pawn == view.active else f" {view.roles[move.pawn]}"
            steps.append(f"{_WAYS[type(move)]}{who} to {CITY_NAMES[move.to]}")
    return _("{refusal} This would work: “{plan}”.", refusal=refusal, plan=", ".join(steps))


def _flights(view: View, intent: Intent, pawn: Seat, to: City) -> list[Move]:
    verb, origin = intent.verb, view.pawns[pawn]
    card = intent.cards[0] if intent.cards else None
    direct, charter = moves.DirectFlight(pawn, to), moves.CharterFlight(pawn, to)
    if verb == "shuttle":
        if card is not None:
            raise Refusal(_("A shuttle flight takes no card."))
        return [moves.ShuttleFlight(pawn, to)]
    if verb == "operations":
        return [_operations_flight(view, pawn, to, card)]
    if verb != "fly":
        fare = to if verb == "direct" else origin
        if card not in (None, fare):
            if verb == "direct":
                raise Refusal(_("That direct flight takes the {city} card.", city=city_name(fare)))
            raise Refusal(_("That charter flight takes the {city} card.", city=city_name(fare)))
        return [direct if verb == "direct" else charter]
    expert = view.roles[view.active] is OPERATIONS_EXPERT
    if card == to or to == origin or (pawn != view.active and view.roles[view.active] is not DISPATCHER):
        return [direct]
    if card == origin:
        return [charter]
    there, here = city_name(to), city_name(origin)
    if card is not None:
        if not expert:
            raise Refusal(
                _("That flight takes the {city} card or the {other_city} card.", city=there, other_city=here)
            )
        return [_operations_flight(view, pawn, to, card)]
    if view.has_station(origin) and view.has_station(to):
        return [moves.ShuttleFlight(pawn, to)]
    for cards in (view.hands[view.active], maybe_held(view, view.active)):
        if flights := [flight for flight, fare in ((direct, to), (charter, origin)) if cards >> fare & 1]:
            return list(flights)
    no_fare = _(
        "That flight takes the {city} card or the {other_city} card, and the {role} would hold neither.",
        city=there,
        other_city=here,
        role=role_name(view.roles[view.active]),
    )
    raise Refusal(_with_a_route(no_fare, view, routes(view, pawn, to)))


def _operations_flight(view: View, pawn: Seat, to: City, card: Card | None) -> Move:
    if pawn != view.active:
        raise Refusal(_("The Operations Expert's flight moves only that pawn, on its own turn."))
    if card is None:
        cards = members((view.hands[pawn] | maybe_held(view, pawn)) & ALL_CITIES)
        if not cards:
            raise Refusal(
                _(
                    "That flight costs a City card, and the {role} would hold none.",
                    role=role_name(view.roles[pawn]),
                )
            )
        card = cards[0]
        if len(cards) > 1:
            try_step(view, [moves.OperationsFlight(to, card)])  # No use asking if no card would do.
            example = f"ops flight to {CITY_NAMES[to]} with {CARD_NAMES[card]}"
            raise Refusal(_("Say which card to spend, as in “{example}”.", example=example))
    return moves.OperationsFlight(to, card)


def _treat(view: View, intent: Intent) -> tuple[Move, ...]:
    city, role = view.pawns[view.active], view.roles[view.active]
    colors = [color for color in COLORS if view.count(city, color) and intent.color in (None, color)]
    if not colors:
        if intent.color is None:
            raise Refusal(_("{city} would have no cubes to treat.", city=city_name(city)))
        raise Refusal(
            _(
                "{city} would have no {color} cubes to treat.",
                city=city_name(city),
                color=color_name(intent.color),
            )
        )
    needed = tuple(
        moves.Treat(color)
        for color in colors
        for _time in range(1 if role is MEDIC or view.is_cured(color) else view.count(city, color))
    )
    if intent.times is None or intent.times == len(needed):
        return needed
    if intent.times > len(needed):
        raise Refusal(
            ngettext(
                "Treating once leaves nothing more to treat.",
                "Treating {n} times leaves nothing more to treat.",
                len(needed),
            )
        )
    if len(colors) > 1:
        raise Refusal(
            _("Say which color to treat in {city}: {colors}.", city=city_name(city), colors=_colors(colors))
        )
    return needed[: intent.times]


def _colors(colors: Sequence[Color]) -> str:
    return listed(map(color_name, colors), "or")


def _share(view: View, intent: Intent) -> Move:
    seat = view.active
    city = view.pawns[seat]
    card = intent.cards[0] if intent.cards else city
    if intent.role is not None:
        others = [_seat(view, intent.role)]
    elif not (others := [other for other in view.seats if other != seat and view.pawns[other] == city]):
        raise Refusal(_("Nobody else would be in {city} to share with.", city=city_name(city)))
    offers: list[tuple[Seat, moves.Give | moves.Take]] = []
    if intent.verb != "take":
        offers += [(seat, moves.Give(card, other)) for other in others]
    if intent.verb != "give":
        offers += [(other, moves.Take(card, other)) for other in others]
    possible = [move for giver, move in offers if (view.hands[giver] | maybe_held(view, giver)) >> card & 1]
    if not possible and len(offers) > 1:
        givers = map(role_name, dict.fromkeys(view.roles[giver] for giver, _move in offers))
        raise Refusal(
            _(
                "{card} would not be in the hand of {roles:the}.",
                card=card_name(card),
                roles=listed(givers, "or"),
            )
        )
    if len(possible) > 1:
        options = (
            f"“give {CARD_NAMES[card]} to {view.roles[move.other]}”"
            if isinstance(move, moves.Give)
            else f"“take {CARD_NAMES[card]} from {view.roles[move.other]}”"
            for move in possible
        )
        raise Refusal(_("Say which: {choices}.", choices=listed(options, "or")))
    return possible[0] if possible else offers[0][1]


def _cure(view: View, intent: Intent, later: Sequence[Intent]) -> Move:
    seat = view.active
    role, held, named = view.roles[seat], view.hands[seat], bits(intent.cards)
    needed = cards_to_cure(role)
    if named & ALL_EVENTS:
        raise Refusal(_("A cure takes City cards of one color."))
    if named & bits(intent.keeping):
        raise Refusal(_("A card cannot be both spent and kept."))
    if intent.color is not None and named & ~CITIES_OF[intent.color]:
        raise Refusal(_("Not all of those cards are {color}.", color=color_name(intent.color)))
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
            raise Refusal(
                _(
                    "The {role} needs {needed} cards of an uncured color, and would not have them.",
                    role=role_name(role),
                    needed=needed,
                )
            )
        if len(ready) > 1:
            raise Refusal(_("Say which color to cure: {colors}.", colors=_colors(ready)))
        color = ready[0]
    if view.is_cured(color):
        raise Refusal(_("The {color} disease is already cured.", color=color_name(color)))
    cards = cards_of(color)
    if len(cards) < needed:
        raise Refusal(
            _(
                "The {role} needs {needed} {color} cards, and could spend at most {held}.",
                role=role_name(role),
                needed=needed,
                color=color_name(color),
                held=len(cards),
            )
        )
    return moves.Cure(tuple(cards[:needed]))


def _retrieve(view: View, intent: Intent) -> Move:
    cards = intent.cards or members(view.player_discard & ALL_EVENTS)
    if not cards:
        raise Refusal(_("There is no Event in the discard pile to retrieve."))
    if len(cards) > 1:
        try_step(view, [moves.Retrieve(cards[0])])  # No use asking if none can be taken.
        raise Refusal(_("Say which Event to retrieve: {events}.", events=listed(map(card_name, cards), "or")))
    return moves.Retrieve(cards[0])
