"""What one seat, or an onlooker, may know. Built by naming what is visible."""

from collections.abc import Iterable
from functools import lru_cache
from operator import or_
from random import Random
from typing import Any, TypeAlias

from msgspec.structs import replace

from engine.facts import Arranged, Drew, Fact
from engine.knowledge import from_the_top, pooled
from engine.pieces import EPIDEMIC, Seat
from engine.state import Knowledge, Position, State
from engine.world import Bits, City, bits, members


class View(Position, frozen=True, gc=False, kw_only=True):
    seat: Seat | None
    """Whose view this is; None for an onlooker's."""
    hands: tuple[Bits, ...]
    """The cards known to be in each hand."""
    hand_sizes: tuple[int, ...]
    unseen: Bits
    """City and Event cards that are in the deck or hidden in a hand."""
    piles: tuple[tuple[int, int], ...]
    """The Player deck's piles, top first: how many cards each has left, and how many are Epidemics."""
    layers: tuple[Bits, ...]
    """The Infection deck as sets of cards in unknown order, top first."""
    mixed: tuple[tuple[int, int], ...]
    """Slices of the Infection deck, counted from the top, that an unseen Forecast has reordered."""
    also: tuple[Seat, ...] = ()
    """The other seats of the same person, whose knowledge this View has as well."""
    merged: bool = False
    """The `mixed` slice stands for two Forecasts that overlap, so chances from it are only estimates."""

    @property
    def deck_size(self) -> int:
        return sum(size for size, _ in self.piles)

    @property
    def epidemics_in_game(self) -> int:
        return self.epidemics + self.epidemics_waiting + sum(epidemics for _, epidemics in self.piles)

    @property
    def turns_left(self) -> int:
        """Turns that will still have actions, counting this one while it does."""
        return self.deck_size // 2 + 1

    @property
    def known_top(self) -> list[City]:
        """The top Infection cards, as far as their order is certain."""
        certain = min((start for start, _ in self.mixed), default=len(self.layers))
        cities = []
        for layer in self.layers[:certain]:
            if layer.bit_count() > 1:
                break
            cities += members(layer)
        return cities

    def events(self, seat: Seat) -> Bits:
        """The Events that `seat` is known to hold or have stored."""
        return self.events_in(seat, self.hands[seat])


def _public(position: Position) -> dict[str, Any]:
    return {name: getattr(position, name) for name in Position.__struct_fields__}


def view(state: State, seat: Seat | None, also: Iterable[Seat] = ()) -> View:
    """What `seat` may know, or an onlooker for None. Whoever plays several seats names the rest in `also`."""
    also = tuple(other for other in also if other != seat)
    hands = tuple(
        hand if state.open_hands or holder == seat or holder in also else hand & state.told
        for holder, hand in enumerate(state.hands)
    )
    known = from_the_top(state, -1 if seat is None else seat)
    for other in also:
        known = pooled(known, from_the_top(state, other))
    return View(
        **_public(state),
        seat=seat,
        hands=hands,
        hand_sizes=tuple(hand.bit_count() for hand in state.hands),
        unseen=(bits(state.player_deck) & ~(1 << EPIDEMIC)) | (sum(state.hands) - sum(hands)),
        piles=_piles_left(state),
        layers=known.layers,
        mixed=known.mixed,
        also=also,
        merged=known.merged and bool(known.mixed),
    )


def with_hands_shown(state: State) -> View:
    """What the whole team knows together. It is for looking back on a game that is over."""
    return view(state, state.active, state.seats)


def _piles_left(state: State) -> tuple[tuple[int, int], ...]:
    piles, rest = [], state.player_deck
    for size in state.piles:
        if rest:
            pile, rest = rest[-size:], rest[:-size]
            piles.append((len(pile), pile.count(EPIDEMIC)))
    return tuple(reversed(piles))


def visible(facts: Iterable[Fact], watcher: View) -> list[Fact]:
    """The facts as the owner of a View may know them."""
    seen, own = [], (watcher.seat, *watcher.also)
    for fact in facts:
        if isinstance(fact, Drew | Arranged) and not watcher.open_hands and fact.seat not in own:
            fact = Drew(fact.seat, (), fact.epidemics) if isinstance(fact, Drew) else Arranged(fact.seat, ())
        seen.append(fact)
    return seen


def imagine(seen: View, rng: Random) -> State:
    """A state that fits the View, with everything unknown dealt at random."""
    return _state(seen, _deal(rng, *_unknown(seen)))


def some_state(seen: View, seed: int = 0) -> State:
    """The same as `imagine` with this seed, and quicker: most moves change nothing that is unknown."""
    return _state(seen, _seeded_deal(seed, _unknown(seen)))


_Pairs: TypeAlias = tuple[tuple[int, int], ...]
_Unknown: TypeAlias = tuple[Bits, tuple[int, ...], _Pairs, tuple[Bits, ...], _Pairs]
_Deal: TypeAlias = tuple[tuple[Bits, ...], bytes, bytes]
"""The hidden cards of each hand, the Player deck and the Infection deck."""


def _unknown(seen: View) -> _Unknown:
    hidden = tuple(size - known.bit_count() for known, size in zip(seen.hands, seen.hand_sizes, strict=True))
    return seen.unseen, hidden, seen.piles, seen.layers, seen.mixed


@lru_cache(1024)
def _seeded_deal(seed: int, unknown: _Unknown) -> _Deal:
    return _deal(Random(seed), *unknown)


def _deal(
    rng: Random, cards: Bits, hidden: tuple[int, ...], piles: _Pairs, layers: tuple[Bits, ...], mixed: _Pairs
) -> _Deal:
    unseen = members(cards)
    rng.shuffle(unseen)
    hands = tuple(bits(unseen.pop() for _ in range(count)) for count in hidden)
    player_deck = []
    for size, epidemics in piles:
        pile = [unseen.pop() for _ in range(size - epidemics)] + [EPIDEMIC] * epidemics
        player_deck += rng.sample(pile, size)
    infection_deck = [city for layer in layers for city in rng.sample(members(layer), layer.bit_count())]
    for start, stop in mixed:
        infection_deck[start:stop] = rng.sample(infection_deck[start:stop], stop - start)
    return hands, bytes(player_deck), bytes(infection_deck)


def _state(seen: View, deal: _Deal) -> State:
    hidden, player_deck, infection_deck = deal
    hands = tuple(map(or_, seen.hands, hidden))
    height = len(infection_deck) + seen.epidemics
    spans = tuple((height - stop, height - start) for start, stop in seen.mixed)
    known = Knowledge(seen.layers, spans, seen.merged)
    return State(
        **_public(seen),
        hands=hands,
        player_deck=player_deck,
        infection_deck=infection_deck,
        piles=tuple(size for size, _ in reversed(seen.piles)),
        knowledge=(known,) * (len(hands) + 1),
    )


@lru_cache(32)
def as_known(seen: View, seed: int = 0) -> State:
    """A state to try moves on. Its hands hold only the known cards, so nothing may be drawn in it."""
    return replace(some_state(seen, seed), hands=seen.hands)
