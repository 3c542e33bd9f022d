"""Changes that several moves have in common."""

from typing import TypeAlias, TypeVar

from msgspec.structs import replace

from engine.facts import Built, Cleared, Eradicated, Fact
from engine.pieces import CARD_NAMES, EPIDEMIC, HAND_LIMIT, MEDIC, STATIONS, Card, Seat
from engine.refusal import IllegalMove
from engine.state import Phase, State, Step
from engine.world import CITY_COUNT, CITY_NAMES, Bits, City, Color, members

Outcome: TypeAlias = tuple[State, list[Fact]]
T = TypeVar("T")


def changed(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    copy = list(items)
    copy[index] = item
    return tuple(copy)


def check_seat(state: State, seat: Seat) -> None:
    if not 0 <= seat < len(state.roles):
        raise IllegalMove(f"There is no seat {seat + 1} in this game.")


def check_city(city: City) -> None:
    if not 0 <= city < CITY_COUNT:
        raise IllegalMove("There is no such city.")


def check_card(card: Card) -> None:
    if not 0 <= card <= EPIDEMIC:
        raise IllegalMove("There is no such card.")


def without_card(state: State, seat: Seat, card: Card) -> tuple[Bits, ...]:
    """The hands after `seat` parts with `card`."""
    check_card(card)
    hand = state.hands[seat]
    if not hand >> card & 1:
        raise IllegalMove(f"The {state.roles[seat]} does not hold {CARD_NAMES[card]}.")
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
        raise IllegalMove(f"{CITY_NAMES[city]} already has a research station.")
    if stations.bit_count() < STATIONS:
        if moved is not None:
            raise IllegalMove("A station moves only when all six stand. Build a new one instead.")
    elif moved is None:
        raise IllegalMove("All six stations stand. Choose one to move.")
    elif stations >> moved & 1:
        stations ^= 1 << moved
    else:
        raise IllegalMove(f"{CITY_NAMES[moved]} has no station to move.")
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
