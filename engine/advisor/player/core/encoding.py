"""Views and states as the core's records."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final

import numpy as np

from engine.advisor.player.core import records
from engine.advisor.player.core.records import LAYERS, NOBODY, PILES, Decks, Node, Scope, Table, dtype_of
from engine.pieces import Role, cards_to_cure
from engine.state import State
from engine.view import View
from engine.world import ALL_CITIES, CITY_COUNT, COLORS, Bits, bits

_ROLES: Final = list(Role)
_STEPS: Final = {
    "actions": records.ACTING,
    "epidemic": records.STRIKING,
    "intensify": records.INTENSIFYING,
    "infect": records.INFECTING,
}
_MORE_THAN: Final = [b"0" * (count + 1) + b"1" * (255 - count) for count in range(3)]


def _record(kind: type, fields: Sequence[int]) -> Any:
    return np.array(fields, np.int64).view(dtype_of(kind))[0]


def _padded(items: Sequence[int], length: int) -> list[int]:
    return [*items[:length], *[0] * (length - len(items))]


def table_of(view: View) -> Any:
    roles, needs = [_ROLES.index(role) for role in view.roles], list(map(cards_to_cure, view.roles))
    seats = [roles.index(role) if role in roles else NOBODY for role in range(len(_ROLES) - 1)]
    return _record(Table, [len(roles), view.active, *_padded(roles, 4), *_padded(needs, 4), *seats])


def decks_of(view: View) -> Any:
    turn = _STEPS[view.step], view.epidemics, view.epidemics_waiting, view.epidemics_in_game, view.infected
    infections = view.quiet_night, bits(view.infection_discard), *min(view.mixed, default=(0, 0))
    layers = len(view.layers), *_padded(view.layers[::-1], LAYERS)
    piles = [number for part in (0, 1) for number in _padded([pile[part] for pile in view.piles], PILES)]
    hidden = sum(view.hand_sizes) - sum(view.hands).bit_count()
    return _record(Decks, [*turn, *infections, view.unseen, hidden, view.deck_size, *layers, *piles])


def scope_of(holders: Bits, movable: Bits, shareable: Sequence[Bits], goals: Bits) -> Any:
    return _record(Scope, [holders, movable, *_padded(shareable, 4), goals, 0])


def nodes_of(states: Sequence[State]) -> Any:
    fields = np.zeros((len(states), dtype_of(Node).itemsize // 8), np.int64)
    for row, state in zip(fields, states, strict=True):
        stored = 0 if state.stored is None else 1 << state.stored
        position = [*_padded(state.pawns, 4), *_padded(state.hands, 4), *_cubes(state.cubes)]
        position += [state.stations, state.cured, stored, state.player_discard, state.outbreaks]
        row[: len(position) + 2] = [*position, state.actions_left, state.operations_flown]
    return fields.view(dtype_of(Node))[:, 0]


@lru_cache(256)
def _cubes(cubes: bytes) -> list[Bits]:
    boards = [int(cubes.translate(digits)[::-1], 2) for digits in _MORE_THAN]
    return [board >> color * CITY_COUNT & ALL_CITIES for board in boards for color in COLORS]
