// As network/readiness.py.
#pragma once
#include "cures.h"
#include "danger.h"

inline void response(const Board& board, const Cures::Pawns& pawns, const Routes& routes,
                     const Outlook& outlook, Tally& tally) {
    Bits busy = 0;
    double from_station = 0, from_pawn = 0;
    for (const Threat& threat : board) {
        int city = threat.city, nearest = 9, soonest = 9, helper = -1, spare = -1;
        for (int seat = 0; seat < outlook.players; seat++)
            nearest = min<int>(nearest, pawns[seat]->free[city]);
        for (int wait = 0; wait < outlook.players && helper < 0; wait++) {
            int seat = outlook.order[wait], actions = pawns[seat]->to[city];
            if (seat == outlook.dispatcher) actions = min(actions, nearest + 1);
            if (actions >= ACTIONS) continue;
            if (!has(busy, seat)) {
                helper = seat;
                soonest = actions;
            } else if (spare < 0) {
                spare = seat;
            }
        }
        if (helper >= 0) {
            busy |= bit(helper);
            tally.add(term::responder[outlook.waits[helper]][soonest], threat.heat);
            if (helper == outlook.medic) tally.add(term::medic_responder[0], threat.heat);
            if (helper == outlook.medic || threat.cured)
                tally.add(term::sweeping_responder[soonest], threat.heat);
        }
        if (spare >= 0)
            tally.add(term::busy_responder[outlook.waits[spare]], threat.heat);
        else if (helper < 0)
            tally.add(term::unanswered[min(nearest - ACTIONS, 2)], threat.heat);
        int trip = min<int>(pawns[outlook.order[0]]->to[city], ACTIONS);
        tally.add(term::urgent[trip], threat.urgency);
        tally.add(term::peril[trip], threat.peril);
        from_station += threat.heat * routes.to_station[city];
        from_pawn += threat.heat * nearest;
    }
    tally.add(term::remote[0], from_station / 3);
    tally.add(term::remote[1], from_pawn / 3);
}

inline void nearness(const Reach& pawn, int role, int wait, const Board& board, Tally& tally) {
    double near = 0;
    for (const Threat& threat : board) near += threat.heat * NEARNESS[pawn.free[threat.city]];
    tally.add(term::role_near[role], 2 * near);
    tally.add(term::wait_near[wait], 2 * near);
}

inline void company(const Cures::Pawns& pawns, const Outlook& outlook, Tally& tally) {
    int players = outlook.players, apart = 0, from_researcher = 0;
    for (int seat = 0; seat < players; seat++) {
        apart += pawns[seat]->free[pawns[seat ? seat - 1 : players - 1]->city];
        if (outlook.researcher >= 0) from_researcher += pawns[outlook.researcher]->free[pawns[seat]->city];
    }
    tally.add(term::company[0], apart / (3. * players));
    tally.add(term::company[1], from_researcher / (3. * players - 3));
}
