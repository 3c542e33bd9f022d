"""Whether a window is worth stopping for, judged from one player's knowledge alone.

The next step is: before the draw, the draw and its Epidemics; before a second Epidemic, that Epidemic;
in the Infect step, all its remaining cards; and before Intensify, the rest of the turn.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from engine.advisor.decks import InfectionDeck, epidemic_chances
from engine.advisor.odds import breaking, cards_to_turn, odds
from engine.infection import CITY_LIMIT, infect_city, protection
from engine.pieces import (
    AIRLIFT,
    FORECAST,
    FORECAST_DEPTH,
    GOVERNMENT_GRANT,
    LOSING_OUTBREAK,
    MEDIC,
    ONE_QUIET_NIGHT,
    QUARANTINE_SPECIALIST,
    RESILIENT_POPULATION,
    Card,
    Seat,
)
from engine.state import State
from engine.view import View, some_state
from engine.world import ALL_CITIES, CITIES_OF, CITY_COUNT, COLOR_OF, COLORS, Bits, Color, bits, members


def could_lose(view: View) -> bool:
    """Some order of the hidden cards that fits the View loses the game in the next step."""
    if view.ending:
        return False
    return _out_of_cards(view) or _epidemics_could_lose(view) or _infections_could_lose(view)


def could_lose_this_turn(view: View) -> bool:
    """With the actions done, some order of the hidden cards loses the game before the next turn."""
    if view.ending:
        return False
    view = replace(view, step="actions", phase="actions")
    board, deck = some_state(view), InfectionDeck(view.layers, view.mixed)
    return could_lose(view) or any(
        _Search(1).loses(struck, shuffled, cards_to_turn(view, count))
        for count in epidemic_chances(view)
        for struck, shuffled in _after_epidemics(board, deck, bits(view.infection_discard), count)
    )


def _after_epidemics(
    board: State, deck: InfectionDeck, discard: Bits, count: int
) -> Iterator[tuple[State, InfectionDeck]]:
    if not count:
        yield board, deck
        return
    for city, _, rest in deck.bottoms():
        struck = infect_city(board, city, CITY_LIMIT, [])
        yield from _after_epidemics(struck, rest.under(discard | 1 << city), 0, count - 1)


def could_avert(view: View, event: Card) -> bool:
    """The next step could lose, and this Event, played now, may make that less likely. True if in doubt."""
    if view.ending or _out_of_cards(view):
        return False
    if event == AIRLIFT:
        return _can_shield(view, ALL_CITIES) and could_lose(view)
    if event == ONE_QUIET_NIGHT:
        return not view.infected and _infections_could_lose(view)
    if event == RESILIENT_POPULATION:
        return view.step == "intensify" and bool(view.infection_discard) and _infections_could_lose(view)
    if event == FORECAST:
        if sum(view.layers).bit_count() - _most_epidemics(view) < FORECAST_DEPTH:
            return could_lose(view)  # It reaches the cards that Epidemics take.
        buried = len(view.infection_discard) + view.epidemics_waiting if view.step == "intensify" else 0
        return buried < cards_to_turn(view, view.epidemics_waiting) and _infections_could_lose(view)
    return False


def matters(view: View, after_epidemic: bool) -> bool:
    """Whether to ask a player who wants to be asked only when it matters."""
    if could_meet_a_danger(view, after_epidemic):
        return True
    events = [] if view.seat is None or view.ending else members(view.events(view.seat))
    return view.step == "infect" and _could_speed_next_turn(view, events)


def could_meet_a_danger(view: View, after_epidemic: bool) -> bool:
    """Whether an Event of the viewer's could do something now about an Epidemic, an outbreak or a loss."""
    if view.seat is None or view.ending or not (events := members(view.events(view.seat))):
        return False
    if view.step == "intensify" and RESILIENT_POPULATION in events and view.infection_discard:
        return True
    if view.step == "infect" and _could_ease_the_step(view, events, after_epidemic):
        return True
    return any(could_avert(view, event) for event in events)


def _could_speed_next_turn(view: View, events: list[Card]) -> bool:
    """The last window before a teammate's turn is the time to fly a pawn or build a station for it."""
    is_last = cards_to_turn(view) <= 1
    if not is_last or view.seat == _next_up(view) or {AIRLIFT, GOVERNMENT_GRANT}.isdisjoint(events):
        return False
    # Before the first cure there are turns enough to play it later, which is not worth stopping anyone for.
    return view.seat == view.active or view.cured != 0


def _could_ease_the_step(view: View, events: list[Card], after_epidemic: bool) -> bool:
    if view.infected:
        return False
    chances = odds(view)
    # The active player is still at the table, and the next one is about to be called to it anyway.
    at_hand = view.seat in (view.active, _next_up(view))
    if at_hand and after_epidemic:
        threatened = bits(city for city in chances.cities if not protection(view, city, COLOR_OF[city]))
    else:
        calm = 0 if view.seat == view.active else Fraction(1, 4 if at_hand or after_epidemic else 2)
        threatened = breaking(view, bits(chances.cities)) if chances.outbreak > calm else 0
    return bool(threatened) and (
        ONE_QUIET_NIGHT in events
        or FORECAST in events
        or (AIRLIFT in events and _can_shield(view, threatened))
    )


def _next_up(view: View) -> Seat:
    return (view.active + 1) % len(view.roles)


def _can_shield(view: View, cities: Bits) -> bool:
    """Whether some pawn, by standing in the right place, keeps one of these cities' colors out."""
    return QUARANTINE_SPECIALIST in view.roles or (
        MEDIC in view.roles
        and any(cities & CITIES_OF[color] and not view.is_eradicated(color) for color in members(view.cured))
    )


def _out_of_cards(view: View) -> bool:
    return view.step == "actions" and view.deck_size < 2


def _most_epidemics(view: View) -> int:
    return max(epidemic_chances(view), default=0) if view.step == "actions" else view.epidemics_waiting


def _epidemics_could_lose(view: View) -> bool:
    if not (count := _most_epidemics(view)):
        return False
    deck = InfectionDeck(view.layers, view.mixed).upside_down()
    return _Search(CITY_LIMIT).loses(some_state(view), deck, count)


def _infections_could_lose(view: View) -> bool:
    count, search = cards_to_turn(view, view.epidemics_waiting), _Search(1)
    return any(search.loses(board, deck, count) for board, deck in _infect_steps(view))


def _infect_steps(view: View) -> Iterator[tuple[State, InfectionDeck]]:
    """Each board and deck that an Infect step within the next step may begin with."""
    if view.step not in ("infect", "intensify"):
        return
    board, deck = some_state(view), InfectionDeck(view.layers, view.mixed)
    if view.step == "intensify":
        deck = deck.under(bits(view.infection_discard))
    if not view.epidemics_waiting:
        yield board, deck
        return
    for city, _, rest in deck.bottoms():
        if not (struck := infect_city(board, city, CITY_LIMIT, [])).ending:
            yield struck, rest.under(1 << city)


class _Search:
    """Looks for a losing run of cards that each bring the same number of cubes.

    Colors meet only on the outbreak track, so each is searched alone. And an extra card never undoes a
    loss, so a place in the run may be left empty: whichever card fills it does no good.
    """

    def __init__(self, cubes: int) -> None:
        self.cubes = cubes
        self.known: dict[tuple[bytes, tuple[Bits, ...]], int] = {}

    def loses(self, board: State, deck: InfectionDeck, count: int) -> bool:
        spare, board = LOSING_OUTBREAK - board.outbreaks, replace(board, outbreaks=0)
        for sources, _ in deck.tops(count):
            choices = [[color for color in COLORS if source & CITIES_OF[color]] for source in sources]
            for colors in product(*choices):
                outbreaks = 0
                for color in set(colors):
                    run = (source for source, chosen in zip(sources, colors, strict=True) if chosen == color)
                    outbreaks += self.worst(board, color, tuple(source & CITIES_OF[color] for source in run))
                if outbreaks >= spare:
                    return True
        return False

    def worst(self, board: State, color: Color, run: tuple[Bits, ...]) -> int:
        """The most outbreaks from one card of each set in turn. Running out of cubes fills the track."""
        if not run:
            return 0
        key = board.cubes[color * CITY_COUNT : (color + 1) * CITY_COUNT], run
        if key not in self.known:
            self.known[key] = self._try_cards(board, color, run)
        return self.known[key]

    def _try_cards(self, board: State, color: Color, run: tuple[Bits, ...]) -> int:
        cards, *later = run
        if board.supply[color] >= self.cubes * len(run):
            # Cubes can now run out only through an outbreak, and only a card that breaks out starts one.
            if not later:
                cards = breaking(board, cards, self.cubes)
            elif not any(breaking(board, source, self.cubes) for source in set(run)):
                return 0
        most = 0 if cards else self.worst(board, color, tuple(later))
        for city in members(cards):
            after = infect_city(board, city, self.cubes, [])
            if after.ending:
                return LOSING_OUTBREAK
            rest = tuple(source & ~(1 << city) for source in later)
            most = max(most, after.outbreaks + self.worst(replace(after, outbreaks=0), color, rest))
            if most >= LOSING_OUTBREAK:
                break
        return most
