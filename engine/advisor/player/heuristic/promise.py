"""What a half-played turn may still achieve. Without it, a beam drops journeys before they pay off."""

from typing import Final

from engine.advisor.player.heuristic.estimate import Estimate
from engine.advisor.player.travel import routes_with
from engine.pieces import ACTIONS, DISPATCHER, OPERATIONS_EXPERT
from engine.state import State
from engine.world import City

SHARE: Final = [0.5 * 0.72**actions for actions in range(ACTIONS)]
"""How much of a deed counts while it is so many actions away."""


def promise(estimate: Estimate, state: State) -> float:
    """For the best city to treat, and the best hand-over or cure, that the active pawn can still reach."""
    left: int = state.actions_left
    active: int = state.active
    pawns: tuple[City, ...] = state.pawns
    routes = routes_with(state.stations)
    away = routes.free(pawns[active])
    treatment = cards = 0.0
    for threat in estimate.danger.board(state.cubes, state.cured).threats:
        if away[threat.city] < left:
            treatment = max(treatment, (threat.tonight + threat.lasting) * SHARE[away[threat.city]])
    station = routes.to_station[pawns[active]]
    if state.roles[active] is OPERATIONS_EXPERT:
        station = min(station, 1)
    for ways in estimate.holdings(state).colors:
        for way in ways:
            if not way.gains and way.seat == active and station < left:
                cards = max(cards, estimate.weights.cure * SHARE[0])
            for giver, card in way.offers:
                if active == giver or active == way.seat:
                    partner = pawns[way.seat if active == giver else giver]
                    city = partner if giver == estimate.cures.researcher else card
                    actions = away[city] if city == partner else ACTIONS
                    if state.roles[active] is DISPATCHER and actions:
                        # One of the two pawns goes there, and the other is sent to it.
                        actions = min(away[city], routes.free(city)[partner]) + 1
                    if actions < left:
                        cards = max(cards, way.gains[0] * SHARE[actions])
    return treatment + cards
