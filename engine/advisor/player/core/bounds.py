"""The fewest moves that an aim of `aims.py` may take. A figure that is too high would hide a way to it."""

from typing import Final

from engine.advisor.player.core.bitsets import CITIES_OF, NEIGHBORHOOD, members
from engine.advisor.player.core.compiling import entry, jit
from engine.advisor.player.core.moves import events_of, occupied
from engine.advisor.player.core.records import NOBODY, Position, Scope, Table
from engine.pieces import AIRLIFT, FREE_TRAVEL, GOVERNMENT_GRANT
from engine.world import ALL_CITIES, Bits

NEVER: Final = 99
"""More moves than a turn has."""


@entry
def moves_to(table: Table, scope: Scope, at: Position, aim: Position) -> int:
    """At least how many moves the aim takes. It is `NEVER` if the actions that are left cannot be enough."""
    seat, kept = table.active, aim.hands[table.active]
    held = events_of(table, at, scope.holders)
    retrieves = seat == table.planner and not at.stored & (kept | ~FREE_TRAVEL)
    # The Airlift and the Government Grant, if they can be played at once, or for the price of a Retrieve.
    free = held & ~kept & FREE_TRAVEL
    dear = (held & ~at.stored | at.discarded) & FREE_TRAVEL if retrieves else 0
    storing = kept & ~(at.hands[0] | at.hands[1] | at.hands[2] | at.hands[3])
    if storing.bit_count() > 1 or storing & ~at.stored & ~(at.discarded if retrieves else 0):
        return NEVER
    lifts = NEVER if seat == table.dispatcher else (free >> AIRLIFT & 1) + (dear >> AIRLIFT & 1)
    deeds, journeys, places = _errands(table, scope, at, aim, lifts)
    deeds += (storing & ~at.stored).bit_count()
    journeys += max(_detours(table, at, places) - free.bit_count() - (dear >> AIRLIFT & 1), 0)
    cures = (aim.cured & ~at.cured).bit_count()
    if cures:
        takes, meetings = _takes(table, scope, at, aim, lifts)
        stranded = not (at.stations >> at.pawns[seat] | free >> GOVERNMENT_GRANT) & 1
        deeds, journeys = deeds + cures + takes, max(journeys, meetings, int(stranded))
    return deeds + journeys if deeds + journeys - min(journeys, free >> AIRLIFT & 1) <= at.actions else NEVER


@jit
def _errands(table: Table, scope: Scope, at: Position, aim: Position, lifts: int) -> tuple[int, int, Bits]:
    """The fewest treatments and journeys for the aim's cubes and pawns, and where those journeys end.

    Teammates' pawns can be moved `lifts` times.
    """
    seat, medic = table.active, table.medic
    treatments = visits = sweeps = 0
    for color in range(4):
        ones, twos = at.ones[color] & ~aim.ones[color], at.twos[color] & ~aim.twos[color]
        threes = at.threes[color] & ~aim.threes[color]
        cities, cured = ones | twos | threes, (at.cured | aim.cured) >> color & 1
        if cured and medic != NOBODY:
            sweeps |= cities
        else:
            cubes = ones.bit_count() + twos.bit_count() + threes.bit_count()
            visits |= cities
            treatments += cities.bit_count() if cured or seat == medic else cubes
    journeys = places = 0
    for pawn in range(table.players):
        away = ALL_CITIES ^ 1 << at.pawns[pawn]
        work = (visits if pawn == seat else 0) | (sweeps if pawn == medic else 0)
        stops = (work | 1 << aim.pawns[pawn]) & away
        journeys, places = journeys + stops.bit_count(), places | stops
        if pawn != seat and away >> aim.pawns[pawn] & 1:
            lifts -= 1 if scope.movable >> pawn & 1 else 2 * NEVER
    if medic != NOBODY and medic != seat:
        # Where the Medic cannot be brought, it takes a treatment besides the journey.
        passed = visits | 1 << at.pawns[seat] | 1 << aim.pawns[seat]
        passed |= 1 << at.pawns[medic] | 1 << aim.pawns[medic]
        treatments += max((sweeps & ~passed).bit_count() - lifts, 0)
    return treatments if lifts >= 0 else NEVER, journeys, places


@jit
def _takes(table: Table, scope: Scope, at: Position, aim: Position, lifts: int) -> tuple[int, int]:
    """The cards that the aim's cures need from teammates, and the fewest journeys to those meetings.

    A card is `ready` if neither pawn need go to its city, and `halfway` if only one must.
    """
    seat, here = table.active, 1 << at.pawns[table.active]
    takes = journeys = apart = 0
    for color in members(aim.cured & ~at.cured):
        lacking = max(table.cure_cards[seat] - (at.hands[seat] & CITIES_OF[color]).bit_count(), 0)
        offers = ready = halfway = together = 0
        for other in range(table.players):
            cards, there = at.hands[other] & CITIES_OF[color] & scope.shareable[other], 1 << at.pawns[other]
            if other == seat:
                continue
            if other == table.researcher:
                offers, ready, together = offers | cards, ready | cards, together | cards * (there == here)
            else:
                offers |= cards if lifts else cards & there
                ready, halfway = ready | cards & here & there, halfway | cards & (here ^ there)
                together |= cards & here & there
        takes += lacking if lacking <= offers.bit_count() else NEVER
        far = max(lacking - ready.bit_count(), 0)
        journeys += far + max(far - halfway.bit_count(), 0)
        apart |= lacking > together.bit_count()
    return takes, max(journeys, apart)


@jit
def _detours(table: Table, at: Position, places: Bits) -> int:
    """The groups of places to which no drive, shuttle or card leads from the others or from the start.

    Each takes an Event or an action that ends in none of the places, unless a flight to anywhere is at hand.
    """
    seat, hand = table.active, at.hands[table.active]
    reached = occupied(table, at) if seat == table.dispatcher else 1 << at.pawns[seat]
    groups = -(hand & (reached | places)).bit_count() - (seat == table.expert and not at.flown)
    while places & ~reached:
        near = hand | (at.stations if reached & at.stations else 0)
        for city in members(reached):
            near |= NEIGHBORHOOD[city]
        left = places & ~reached
        reached, groups = reached | (near & left or left & -left), groups + (not near & left)
    return groups
