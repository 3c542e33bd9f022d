"""The next thing to do in the guided game, from any position that it can reach.

It plays plainly rather than well, so that each step has a reason that fits in a sentence: the teammate waits
with a card, and the learner fetches it and cures. The game's computer follows the same tips.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from engine import moves
from engine.advisor.guide.lessons import LESSONS, Lesson
from engine.advisor.guide.opening import LEARNER, TEAMMATE, UNCURED
from engine.advisor.rehearsal import try_step
from engine.legal import legal_actions, legal_events
from engine.moves import Move
from engine.pieces import ACTIONS, Seat, cards_to_cure
from engine.view import View, as_known
from engine.world import ALL_CITIES, CITIES, CITIES_OF, COLORS, DISTANCE, City, members

Aim: TypeAlias = Literal["treat", "build", "meet", "cure", "discard", "event", "end", "pass"]


class Tip(NamedTuple):
    aim: Aim
    move: Move | None = None
    """It does what is aimed at, or travels toward it. Without one, the turn ends or the window passes."""
    city: City | None = None
    """Where the aim is met."""


def tip(seen: View, seat: Seat, done: Collection[Lesson] = LESSONS, *, window: bool = False) -> Tip:
    """For a seat that the game is waiting for. Hands are open, so any View will do."""
    if seen.phase == "discard":
        return Tip("discard", moves.Discard(seat, (_spare(seen, seat) or members(seen.hands[seat]))[0]))
    if window:
        events = legal_events(as_known(seen), seat) if seen.phase == "infect" and not seen.infected else []
        return Tip("event", events[0]) if events else Tip("pass")
    if not seen.actions_left:
        return Tip("end")
    if not missing(seen, seat):
        return _to_cure(seen)
    place = meeting_place(seen)
    if seat == LEARNER:
        return _to_collect(seen, place, done)
    return _to_treat(seen, back_in=place) or _to_wait(seen, place)


def whole_turn(seen: View) -> list[Tip]:
    """The active seat's tips, one after the other, as far as they have moves."""
    tips = []
    while seen.phase == "actions" and (step := tip(seen, seen.active)).move:
        tips.append(step)
        _, seen = try_step(seen, [step.move])
    return tips


def missing(seen: View, seat: Seat) -> int:
    """How many more cards this seat needs for the last cure."""
    return max(cards_to_cure(seen.roles[seat]) - (seen.hands[seat] & CITIES_OF[UNCURED]).bit_count(), 0)


def meeting_place(seen: View) -> City | None:
    """Where the teammate is to wait with a card that the learner needs."""
    cards = members(seen.hands[TEAMMATE] & CITIES_OF[UNCURED]) if missing(seen, LEARNER) else []
    if seen.pawns[LEARNER] in cards:  # Whoever has been told to wait there is not left standing.
        return seen.pawns[LEARNER]
    return min(cards, key=DISTANCE[seen.pawns[TEAMMATE]].__getitem__, default=None)


def _to_collect(seen: View, place: City | None, done: Collection[Lesson]) -> Tip:
    here = seen.pawns[LEARNER]
    if here == place == seen.pawns[TEAMMATE]:
        return Tip("meet", moves.Take(here, TEAMMATE), here)
    if "treat" not in done and (first := _to_treat(seen, within=0) or _to_treat(seen, within=1)):
        return first
    if place is None:
        return _to_treat(seen) or Tip("end")
    if all(DISTANCE[place][station] > 1 for station in members(seen.stations)):
        for site in _spare(seen, LEARNER):
            if DISTANCE[place][site] == 1:
                return Tip("build", moves.Build() if site == here else _toward(seen, site), site)
    if seen.pawns[TEAMMATE] != place and (meanwhile := _to_treat(seen, back_in=place)):
        return meanwhile
    return _to_wait(seen, place)


def _to_wait(seen: View, place: City | None) -> Tip:
    if place is None:
        return Tip("end")
    return Tip("meet", None if place == seen.pawns[seen.active] else _toward(seen, place), place)


def _to_cure(seen: View) -> Tip:
    here, spare = seen.pawns[seen.active], _spare(seen, seen.active)

    def actions(site: City) -> int:
        flights = (1 + _walk(seen, card, site) for card in spare if card != site or seen.has_station(site))
        return min([_walk(seen, here, site), *flights]) + (1 if seen.has_station(site) else 2)

    site = min([*members(seen.stations), *spare], key=actions)
    if seen.actions_left < actions(site) <= ACTIONS and (meanwhile := _to_treat(seen, within=0)):
        return meanwhile
    if site != here:
        return Tip("cure" if seen.has_station(site) else "build", _toward(seen, site), site)
    if not seen.has_station(here):
        return Tip("build", moves.Build(), here)
    return Tip("cure", next(m for m in legal_actions(as_known(seen)) if isinstance(m, moves.Cure)), here)


def _to_treat(seen: View, within: int = len(CITIES), back_in: City | None = None) -> Tip | None:
    """Toward the fullest city nearby. With `back_in`, only if the turn can still end there."""
    here = seen.pawns[seen.active]

    def cubes(city: City) -> int:
        return max(seen.count(city, color) for color in COLORS)

    def fits(city: City) -> bool:
        way = _walk(seen, here, city)
        return way <= within and (back_in is None or way + _walk(seen, city, back_in) < seen.actions_left)

    cities = [city for city in CITIES if cubes(city) and fits(city)]
    if not cities:
        return None
    city = max(cities, key=lambda each: 3 * cubes(each) - _walk(seen, here, each))
    color = max(COLORS, key=lambda each: seen.count(city, each))
    return Tip("treat", moves.Treat(color) if city == here else _toward(seen, city, flying=False), city)


def _spare(seen: View, seat: Seat) -> list[City]:
    """The City cards that no cure needs."""
    return members(seen.hands[seat] & ALL_CITIES & ~CITIES_OF[UNCURED])


def _walk(seen: View, origin: City, to: City) -> int:
    """The actions that the way takes without a card."""
    stations = members(seen.stations)
    shuttling = min(DISTANCE[origin][s] for s in stations) + 1 + min(DISTANCE[to][s] for s in stations)
    return min(DISTANCE[origin][to], shuttling)


def _toward(seen: View, goal: City, *, flying: bool = True) -> moves.Travel:
    """One step. A flight must save an action, and keeps the cure's cards and one that is to build there."""
    here = seen.pawns[seen.active]
    fares = [
        card for card in _spare(seen, seen.active) if flying and (card != goal or seen.has_station(goal))
    ]
    actions = legal_actions(as_known(seen))
    ways: list[moves.Travel] = [m for m in actions if isinstance(m, moves.Drive | moves.ShuttleFlight)]
    ways += [m for m in actions if isinstance(m, moves.DirectFlight) and m.to in fares]
    ways += [m for m in actions if isinstance(m, moves.CharterFlight) and here in fares]
    return min(ways, key=lambda move: _walk(seen, move.to, goal))
