"""The rules for cubes, on sets of bits. A test holds them to the engine's."""

from engine.advisor.player.core.bitsets import COLOR_OF, NEIGHBORHOOD, members
from engine.advisor.player.core.compiling import jit
from engine.advisor.player.core.records import NOBODY, Position, Table
from engine.infection import CITY_LIMIT
from engine.pieces import CUBES_PER_COLOR, LOSING_OUTBREAK, Seat
from engine.world import Bits, City, Color


@jit
def cubes_in(at: Position, city: City, color: Color) -> int:
    return (at.ones[color] >> city & 1) + (at.twos[color] >> city & 1) + (at.threes[color] >> city & 1)


@jit
def placed(at: Position, color: Color) -> int:
    return at.ones[color].bit_count() + at.twos[color].bit_count() + at.threes[color].bit_count()


@jit
def set_cubes(at: Position, city: City, color: Color, count: int) -> None:
    others = ~(1 << city)
    at.ones[color] = at.ones[color] & others | (count > 0) << city
    at.twos[color] = at.twos[color] & others | (count > 1) << city
    at.threes[color] = at.threes[color] & others | (count > 2) << city


@jit
def arrive(table: Table, at: Position, pawn: Seat, city: City) -> None:
    at.pawns[pawn] = city
    if pawn == table.medic:
        for color in members(at.cured):
            set_cubes(at, city, color, 0)


@jit
def guarded(table: Table, at: Position) -> Bits:
    return 0 if table.specialist == NOBODY else int(NEIGHBORHOOD[at.pawns[table.specialist]])


@jit
def infect(table: Table, at: Position, city: City, count: int) -> bool:
    """Whether this loses the game."""
    color, spared, targets, breaking = COLOR_OF[city], guarded(table, at), 1 << city, 0
    if at.cured >> color & 1:
        if not at.ones[color]:
            return False
        if table.medic != NOBODY:
            spared |= 1 << at.pawns[table.medic]
    while True:
        for target in members(targets & ~spared):
            wanted = cubes_in(at, target, color) + count
            set_cubes(at, target, color, wanted)
            if wanted > CITY_LIMIT:
                breaking |= 1 << target
                spared |= 1 << target
                at.broken[color] |= 1 << target
        if not breaking:
            return at.outbreaks >= LOSING_OUTBREAK or placed(at, color) > CUBES_PER_COLOR
        targets, count = NEIGHBORHOOD[((breaking & -breaking) - 1).bit_count()], 1
        breaking &= breaking - 1
        at.outbreaks += 1
