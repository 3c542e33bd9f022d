"""The eight actions, and the roles' own."""

from msgspec.structs import replace

from engine import moves
from engine.effects import (
    Outcome,
    changed,
    check_card,
    check_city,
    check_seat,
    medic_clears,
    phase_of,
    remove_cubes,
    with_station,
    without_card,
)
from engine.facts import Cured, Ended, Eradicated, Fact, Moved, Retrieved, Shared, Treated, Way
from engine.language import _, card_name, city_name, color_name, ngettext, role_name
from engine.pieces import (
    CONTINGENCY_PLANNER,
    DISPATCHER,
    EVENTS,
    MEDIC,
    OPERATIONS_EXPERT,
    RESEARCHER,
    Card,
    Seat,
    cards_to_cure,
)
from engine.refusal import IllegalMove
from engine.state import State
from engine.world import (
    CITIES_OF,
    CITY_COUNT,
    COLOR_OF,
    COLORS,
    NEIGHBORS,
    City,
    bits,
)

ALL_CURED = bits(COLORS)


def _origin(state: State, pawn: Seat, to: City) -> City:
    """Where a pawn stands that the active player wants to move."""
    check_city(to)
    if pawn != state.active:
        check_seat(state, pawn)
        if state.roles[state.active] is not DISPATCHER:
            raise IllegalMove(_("Only the Dispatcher moves another player's pawn."))
    origin = state.pawns[pawn]
    if origin == to:
        raise IllegalMove(
            _("The {role} is already in {city}.", role=role_name(state.roles[pawn]), city=city_name(to))
        )
    return origin


def _travel(state: State, pawn: Seat, to: City, way: Way, card: Card | None = None) -> Outcome:
    facts: list[Fact] = [Moved(state.active, pawn, state.pawns[pawn], to, way, card)]
    pawns = changed(state.pawns, pawn, to)
    if card is None:
        state = replace(state, pawns=pawns, actions_left=state.actions_left - 1)
    else:
        state = replace(
            state,
            pawns=pawns,
            actions_left=state.actions_left - 1,
            hands=without_card(state, state.active, card),
            player_discard=state.player_discard | 1 << card,
        )
    if state.roles[pawn] is MEDIC:
        state = medic_clears(state, facts)
    return state, facts


def drive(state: State, move: moves.Drive) -> Outcome:
    origin = _origin(state, move.pawn, move.to)
    if move.to not in NEIGHBORS[origin]:
        raise IllegalMove(
            _(
                "{city} is not connected to {other_city}.",
                city=city_name(move.to),
                other_city=city_name(origin),
            )
        )
    return _travel(state, move.pawn, move.to, "drive")


def direct_flight(state: State, move: moves.DirectFlight) -> Outcome:
    _origin(state, move.pawn, move.to)
    return _travel(state, move.pawn, move.to, "direct", move.to)


def charter_flight(state: State, move: moves.CharterFlight) -> Outcome:
    return _travel(state, move.pawn, move.to, "charter", _origin(state, move.pawn, move.to))


def shuttle_flight(state: State, move: moves.ShuttleFlight) -> Outcome:
    for city in (_origin(state, move.pawn, move.to), move.to):
        if not state.has_station(city):
            raise IllegalMove(
                _("A shuttle needs a station at both ends, and {city} has none.", city=city_name(city))
            )
    return _travel(state, move.pawn, move.to, "shuttle")


def dispatch(state: State, move: moves.Dispatch) -> Outcome:
    if state.roles[state.active] is not DISPATCHER:
        raise IllegalMove(_("Only the Dispatcher can send a pawn to another pawn."))
    _origin(state, move.pawn, move.to)
    if move.to not in state.pawns:
        raise IllegalMove(_("There is no pawn in {city} to join.", city=city_name(move.to)))
    return _travel(state, move.pawn, move.to, "dispatch")


def operations_flight(state: State, move: moves.OperationsFlight) -> Outcome:
    if state.roles[state.active] is not OPERATIONS_EXPERT:
        raise IllegalMove(_("Only the Operations Expert has that flight."))
    if state.operations_flown:
        raise IllegalMove(_("The Operations Expert's flight works once a turn, and has been used."))
    if not state.has_station(_origin(state, state.active, move.to)):
        raise IllegalMove(_("The Operations Expert's flight leaves from a research station."))
    if move.card >= CITY_COUNT:
        raise IllegalMove(_("The Operations Expert's flight costs a City card."))
    return _travel(replace(state, operations_flown=True), state.active, move.to, "operations", move.card)


def build(state: State, move: moves.Build) -> Outcome:
    seat, facts = state.active, list[Fact]()
    city = state.pawns[seat]
    stations = with_station(state, seat, city, move.moved, facts)
    if state.roles[seat] is not OPERATIONS_EXPERT:
        hands = without_card(state, seat, city)
        state = replace(state, hands=hands, player_discard=state.player_discard | 1 << city)
    return replace(state, stations=stations, actions_left=state.actions_left - 1), facts


def treat(state: State, move: moves.Treat) -> Outcome:
    seat, color = state.active, move.color
    city = state.pawns[seat]
    if color not in COLORS:
        raise IllegalMove(_("There is no such color."))
    present = state.count(city, color)
    if not present:
        raise IllegalMove(_("{city} has no {color} cubes.", city=city_name(city), color=color_name(color)))
    count = present if state.roles[seat] is MEDIC or state.is_cured(color) else 1
    facts: list[Fact] = [Treated(seat, city, color, count)]
    state = remove_cubes(state, city, color, count, facts)
    return replace(state, actions_left=state.actions_left - 1), facts


def _share(state: State, giver: Seat, taker: Seat, card: Card) -> Outcome:
    check_seat(state, giver)
    check_seat(state, taker)
    if giver == taker:
        raise IllegalMove(_("Sharing knowledge takes two players."))
    city = state.pawns[giver]
    if state.pawns[taker] != city:
        raise IllegalMove(
            _(
                "The {giver_role} and the {taker_role} must be in the same city.",
                giver_role=role_name(state.roles[giver]),
                taker_role=role_name(state.roles[taker]),
            )
        )
    if card >= CITY_COUNT:
        raise IllegalMove(_("Only City cards change hands."))
    if card != city and state.roles[giver] is not RESEARCHER:
        raise IllegalMove(
            _("Only the {city} card can be shared here, unless the Researcher gives.", city=city_name(city))
        )
    hands = changed(without_card(state, giver, card), taker, state.hands[taker] | 1 << card)
    state = replace(
        state,
        hands=hands,
        told=state.told | 1 << card,
        phase=phase_of("actions", hands),
        actions_left=state.actions_left - 1,
    )
    return state, [Shared(giver, taker, card)]


def give(state: State, move: moves.Give) -> Outcome:
    return _share(state, state.active, move.other, move.card)


def take(state: State, move: moves.Take) -> Outcome:
    return _share(state, move.other, state.active, move.card)


def cure(state: State, move: moves.Cure) -> Outcome:
    for card in move.cards:
        check_card(card)
    seat, cards = state.active, bits(move.cards)
    role = state.roles[seat]
    needed = cards_to_cure(role)
    if not state.has_station(state.pawns[seat]):
        raise IllegalMove(
            _("A cure needs a research station, and {city} has none.", city=city_name(state.pawns[seat]))
        )
    if len(move.cards) != needed or cards.bit_count() != needed:
        raise IllegalMove(
            ngettext(
                "The {role} cures with exactly {n} different card.",
                "The {role} cures with exactly {n} different cards.",
                needed,
                role=role_name(role),
            )
        )
    if move.cards[-1] >= CITY_COUNT or cards & ~CITIES_OF[COLOR_OF[move.cards[0]]]:
        raise IllegalMove(_("A cure takes City cards of one color."))
    color = COLOR_OF[move.cards[0]]
    if state.is_cured(color):
        raise IllegalMove(_("The {color} disease is already cured.", color=color_name(color)))
    for card in move.cards:
        state = replace(state, hands=without_card(state, seat, card))
    state = replace(
        state,
        player_discard=state.player_discard | cards,
        cured=state.cured | 1 << color,
        actions_left=state.actions_left - 1,
    )
    facts: list[Fact] = [Cured(seat, color, move.cards)]
    if state.is_eradicated(color):
        facts.append(Eradicated(color))
    state = medic_clears(state, facts)
    if state.cured == ALL_CURED:
        facts.append(Ended("won"))
        state = replace(state, phase="over", ending="won")
    return state, facts


def retrieve(state: State, move: moves.Retrieve) -> Outcome:
    if state.roles[state.active] is not CONTINGENCY_PLANNER:
        raise IllegalMove(_("Only the Contingency Planner retrieves an Event."))
    if state.stored is not None:
        raise IllegalMove(_("{event} is still stored. Play it first.", event=card_name(state.stored)))
    check_card(move.card)
    if move.card not in EVENTS or not state.player_discard >> move.card & 1:
        raise IllegalMove(_("{card} is not an Event in the discard pile.", card=card_name(move.card)))
    state = replace(
        state,
        stored=move.card,
        player_discard=state.player_discard ^ 1 << move.card,
        actions_left=state.actions_left - 1,
    )
    return state, [Retrieved(state.active, move.card)]
