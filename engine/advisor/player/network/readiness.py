"""The terms for where the pawns stand: near the worst cities, the stations and each other."""

from typing import Final

from engine.advisor.player.network.danger import Threat
from engine.advisor.player.network.layers import ONE, Vector, times
from engine.advisor.player.network.terms import Terms
from engine.advisor.player.outlook import Outlook
from engine.advisor.player.travel import Reach, Routes
from engine.pieces import ACTIONS

NEARNESS: Final = [0.6**actions for actions in range(16)]


def response(
    threats: list[Threat], pawns: list[Reach], routes: Routes, outlook: Outlook, terms: Terms
) -> Vector:
    """Who could treat each of these cities first. The worst city has first call on a pawn."""
    vector = busy = 0
    from_station = from_pawn = 0.0
    for threat in threats:
        city, heat = threat.city, int(threat.heat * ONE)
        nearest = soonest = 9
        helper = spare = -1
        for pawn in pawns:
            if pawn.free[city] < nearest:
                nearest = pawn.free[city]
        for seat in outlook.order:
            actions = pawns[seat].to(city)
            if seat == outlook.dispatcher and nearest < actions:
                actions = nearest + 1
            if actions < ACTIONS:
                if not busy >> seat & 1:
                    helper, soonest = seat, actions
                    break
                if spare < 0:
                    spare = seat
        if helper >= 0:
            busy |= 1 << helper
            vector += terms.responder[outlook.waits[helper]][soonest] * heat
            if helper == outlook.medic:
                vector += terms.medic_responder[0] * heat
            if helper == outlook.medic or threat.cured:
                vector += terms.sweeping_responder[soonest] * heat
        if spare >= 0:
            vector += terms.busy_responder[outlook.waits[spare]] * heat
        elif helper < 0:
            vector += terms.unanswered[min(nearest - ACTIONS, 2)] * heat
        if threat.urgency:
            trip = min(pawns[outlook.order[0]].to(city), ACTIONS)
            vector += times(terms.urgent[trip], threat.urgency) + times(terms.peril[trip], threat.peril)
        from_station += threat.heat * routes.to_station[city]
        from_pawn += threat.heat * nearest
    return vector + times(terms.remote[0], from_station / 3) + times(terms.remote[1], from_pawn / 3)


def nearness(pawn: Reach, role: int, wait: int, threats: list[Threat], terms: Terms) -> Vector:
    """How much work lies around one pawn, whatever the others do."""
    near = 0.0
    for threat in threats:
        near += threat.heat * NEARNESS[pawn.free[threat.city]]
    return times(terms.role_near[role] + terms.wait_near[wait], 2 * near)


def company(pawns: list[Reach], researcher: int, terms: Terms) -> Vector:
    apart, previous = 0, pawns[-1]
    for pawn in pawns:
        apart += pawn.free[previous.city]
        previous = pawn
    vector = terms.company[0] * (apart * ONE // (3 * len(pawns)))
    if researcher >= 0:
        row, apart = pawns[researcher].free, 0
        for pawn in pawns:
            apart += row[pawn.city]
        vector += terms.company[1] * (apart * ONE // (3 * len(pawns) - 3))
    return vector
