"""Everything that the player notices about a position. The trainer finds what each term is worth.

Any change here, or in how a term is measured, needs the same change in `tools/training/native/`, and new
weights.
"""

from collections.abc import Iterator
from itertools import accumulate, count
from typing import Final

from engine.advisor.player.network.layers import ONE, Vector
from engine.world import CITY_COUNT

STAGES: Final = 6
"""Kinds of collection that a hand-over can help (see `cures.py`)."""


class Terms:
    """Takes one row of the network for each term."""

    def __init__(self, rows: Iterator[Vector]) -> None:
        def amounts(size: int) -> list[Vector]:
            """To be multiplied by a measurement."""
            return [next(rows) for _ in range(size)]

        def flags(size: int) -> list[Vector]:
            return [row * ONE for row in amounts(size)]

        def steps(size: int) -> list[Vector]:
            """Flags for a scale. Each includes those below it, so that rare values learn from near ones."""
            return list(accumulate(flags(size)))

        def scaled_steps(size: int) -> list[Vector]:
            return list(accumulate(amounts(size)))

        # The clock and the table.
        self.turns_left = steps(26)
        self.outbreaks = steps(8)
        self.epidemics_left = steps(7)
        self.players = flags(3)
        self.role = flags(7)
        self.role_share = amounts(7)
        self.role_wait = [flags(4) for _ in range(7)]
        self.drawn = flags(2)
        self.infections = amounts(9)
        self.cured = steps(4)

        # Cubes: by count, then by when the city's card may come.
        self.cubes = [amounts(8) for _ in range(3)]
        self.cured_cubes = [amounts(3) for _ in range(3)]
        self.city_cubes = amounts(CITY_COUNT)
        self.stray_cubes = flags(3)
        self.guarded_cubes = flags(3)
        self.chain = amounts(4)
        self.spill = amounts(4)
        self.links = amounts(2)
        self.cluster = amounts(2)
        self.fatal = amounts(3)
        self.harm = [amounts(3) for _ in range(3)]
        self.struck = amounts(4)
        self.pressure = amounts(4)
        self.supply = steps(14)
        self.shortage = amounts(4)
        self.last_cubes = [steps(7) for _ in range(2)]
        self.eradicated = amounts(2)
        self.medic_sweep = amounts(1)

        # Pawns and the worst cities: by a pawn's place in the turn order, then by distance.
        self.responder = [amounts(4) for _ in range(4)]
        self.medic_responder = amounts(1)
        self.sweeping_responder = amounts(4)
        self.busy_responder = amounts(4)
        self.unanswered = amounts(3)
        self.urgent = amounts(5)
        self.peril = amounts(5)
        self.remote = amounts(2)
        self.role_near = amounts(7)
        self.wait_near = amounts(4)
        self.anywhere = [steps(4) for _ in range(4)]
        self.pawn_to_station = amounts(4)
        self.role_to_station = amounts(7)
        self.pawn_remoteness = amounts(1)
        self.pawn_city = flags(CITY_COUNT)
        self.company = amounts(2)
        self.stations = steps(6)
        self.station_city = flags(CITY_COUNT)
        self.remoteness = amounts(3)

        # The leading collection of each color: by the cards that it lacks.
        self.missing = steps(6)
        self.offers = [steps(min(missing, 3) + 1) for missing in range(6)]
        self.researcher_offers = [steps(min(missing, 3) + 1) for missing in range(6)]
        self.shortfall = amounts(9)
        self.next_draw = amounts(2)
        self.next_draw_station = amounts(3)
        self.spare = steps(6)
        self.race_cubes = amounts(6)
        self.runner_up = steps(6)
        self.collector_wait = amounts(3)
        self.collector_role = flags(7)
        self.collector_load = amounts(4)
        self.station_trip = steps(7)
        self.cure_turn = steps(7)
        self.station_near = amounts(3)
        self.slack = [steps(10) for _ in range(3)]
        self.rescue = flags(2)
        self.relayed_turn = [steps(10) for _ in range(2)]
        self.needed_turn = [scaled_steps(7) for _ in range(2)]
        self.needed_actions = [scaled_steps(9) for _ in range(2)]
        self.handover_turn = [steps(7) for _ in range(STAGES)]
        self.nearer = [steps(4) for _ in range(STAGES)]
        self.farther = [steps(6) for _ in range(STAGES)]
        self.dispatched = [steps(4) for _ in range(STAGES)]
        self.visit_turn = [steps(5) for _ in range(STAGES)]
        self.visit = [steps(6) for _ in range(STAGES)]

        # Hands.
        self.hand_size = steps(8)
        self.kept = steps(8)
        self.fares = steps(5)
        self.role_fares = amounts(7)
        self.overflow = amounts(4)
        self.event = flags(5)
        self.event_time = amounts(5)
        self.stored = flags(1)
        self.retrievable = flags(5)
        self.planner_events = amounts(1)


def term_count() -> int:
    rows = count()
    Terms(rows)
    return next(rows)
