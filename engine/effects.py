"""Changes that several moves have in common."""

from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from engine.facts import Built, Cleared, Eradicated, Fact
from engine.language import _, card_name, city_name, role_name
from engine.pieces import EPIDEMIC, HAND_LIMIT, MEDIC, STATIONS, Card, Seat
from engine.refusal import IllegalMove
from engine.state import Phase, State, Step
from engine.world import CITY_COUNT, Bits, City, Color, members

Outcome: TypeAlias = tuple[State, list[Fact]]
T = TypeVar("T")


def changed(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    copy = list(items)
    copy[index] = item
    return tuple(copy)


def check_seat(state: State, seat: Seat) -> None:
    if not 0 <= seat < len(state.roles):
        raise IllegalMove(_("There is no seat {number} in this game.", number=seat + 1))


def check_city(city: City) -> None:
    if not 0 <= city < CITY_COUNT:
        raise IllegalMove(_("There is no such city."))


def check_card(card: Card) -> None:
    if not 0 <= card <= EPIDEMIC:
        raise IllegalMove(_("There is no such card."))


def without_card(state: State, seat: Seat, card: Card) -> tuple[Bits, ...]:
    """The hands after `seat` parts with `card`."""
    check_card(card)
    hand = state.hands[seat]
    if not hand >> card & 1:
        raise IllegalMove(
            _("The {role} does not hold {card}.", role=role_name(state.roles[seat]), card=card_name(card))
        )
    return changed(state.hands, seat, hand ^ 1 << card)


def phase_of(step: Step, hands: tuple[Bits, ...]) -> Phase:
    """The hand limit interrupts any step but those of an Epidemic."""
    if step == "actions" or step == "infect":
        for hand in hands:
            if hand.bit_count() > HAND_LIMIT:
                return "discard"
    return step


def with_station(state: State, seat: Seat, city: City, moved: City | None, facts: list[Fact]) -> Bits:
    """The stations after one is built in `city`."""
    check_city(city)
    if moved is not None:
        check_city(moved)
    stations = state.stations
    if stations >> city & 1:
        raise IllegalMove(_("{city} already has a research station.", city=city_name(city)))
    if stations.bit_count() < STATIONS:
        if moved is not None:
            raise IllegalMove(_("A station moves only when all six stand. Build a new one instead."))
    elif moved is None:
        raise IllegalMove(_("All six stations stand. Choose one to move."))
    elif stations >> moved & 1:
        stations ^= 1 << moved
    else:
        raise IllegalMove(_("{city} has no station to move.", city=city_name(moved)))
    facts.append(Built(seat, city, moved))
    return stations | 1 << city


def remove_cubes(state: State, city: City, color: Color, count: int, facts: list[Fact]) -> State:
    cubes = bytearray(state.cubes)
    cubes[color * CITY_COUNT + city] -= count
    supply = changed(state.supply, color, state.supply[color] + count)
    state = replace(state, cubes=bytes(cubes), supply=supply)
    if state.is_eradicated(color):
        facts.append(Eradicated(color))
    return state


def medic_clears(state: State, facts: list[Fact]) -> State:
    """Cured colors vanish from the Medic's city."""
    if state.cured and MEDIC in state.roles:
        city = state.pawns[state.roles.index(MEDIC)]
        for color in members(state.cured):
            if count := state.cubes[color * CITY_COUNT + city]:
                facts.append(Cleared(city, color, count))
                state = remove_cubes(state, city, color, count, facts)
    return state
