"""The weights of the rules of thumb."""

from importlib.resources import files
from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta, Struct

Share: TypeAlias = Annotated[float, Meta(gt=0, lt=1)]


class Weights(Struct, frozen=True, forbid_unknown_fields=True):
    """In points, of which an action is worth about one. All are positive; the tuner sets them."""

    # What each step toward a cure gains, named by the cards then missing.
    missing_4: float
    missing_3: float
    missing_2: float
    missing_1: float
    missing_0: float
    cure: float
    runner_up: Share
    """The share that counts of the second best collection of a color."""
    shortfall: float
    """For each missing card that the collector cannot expect to draw."""
    shortfall_rise: float
    draw_share: Share
    """How much of the remaining deck a collector can afford to wait for."""
    scarcity: float
    scarcity_decay: Share
    station_trip: float
    station_near: float

    # The share of a card's gain that counts while a teammate still holds it.
    handover_base: Share
    handover_near: Share
    handover_first: Share
    """Decay for each action that the nearer pawn is from the meeting place."""
    handover_second: Share
    handover_late: Share
    """Decay when the farther pawn cannot arrive and trade in one turn."""
    researcher_base: Share
    researcher_near: Share
    researcher_decay: Share
    dispatcher_reach: float

    card: float
    uncured_card: float
    sixth_card: float
    seventh_card: float
    crowding: float
    """For each card over five that is not fit to be discarded."""
    airlift: float
    forecast: float
    government_grant: float
    one_quiet_night: float
    resilient_population: float
    event_fade: float
    planner_discount: Share

    network: float
    network_fade: float
    station: float
    pawn_station: float
    pawn_company: float

    outbreak: float
    outbreak_rise: float
    outbreak_fade: float
    last_outbreak: float
    haste: float
    """How much less the cubes matter when the cures are behind the clock."""
    cube_1: float
    cube_2: float
    cube_3: float
    drawn_1: float
    drawn_2: float
    drawn_3: float
    patience: Share
    """Decay, for each turn, of the chance that a threat has not been seen to."""
    bottom: float
    chain: float
    spill: float
    links: Share
    stray_cube: float
    cured_cubes: float
    supply: float
    supply_decay: Share
    supply_outbreak: float
    eradication: float
    eradication_decay: Share
    guard: Share
    approach: Share
    approach_decay: Share
    approach_wait: Share
    """Decay for each turn that a pawn must wait."""
    medic_approach: float
    station_approach: float


def read_weights(data: bytes) -> dict[int, Weights]:
    """By the number of players."""
    return msgspec.json.decode(data, type=dict[int, Weights])


TUNED = read_weights(files(__package__).joinpath("weights.json").read_bytes())
