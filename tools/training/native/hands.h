// As network/hands.py.
#pragma once
#include "cures.h"

struct Holdings {
    Race races[4];
    int count;
    Bits fares[4];
    Vector vector;
    const Race* begin() const { return races; }
    const Race* end() const { return races + count; }

    // Given the races.
    void measure(const Position& at, const Outlook& outlook, Tally& tally) {
        const Game& game = outlook.game;
        Bits kept = 0;
        tally.add(term::cured[size(at.cured)]);
        for (const Race& race : *this) kept |= race.kept;
        for (const Race& race : *this) {
            if (race.lead.missing < 4) {
                tally.add(term::collector_load[race.lead.missing],
                          size(at.hands[race.lead.seat] & kept & ~race.kept) / 2.);
            }
        }
        for (int seat = 0; seat < outlook.players; seat++) {
            fares[seat] = at.hands[seat] & ALL_CITIES & ~kept;
            int cards = size(at.hands[seat]), keeps = size(at.hands[seat] & kept), spare = size(fares[seat]);
            auto excess = [](int count) { return max(count + 2 - HAND_LIMIT, 0); };
            tally.add(term::hand_size[min(cards, HAND_LIMIT)]);
            tally.add(term::kept[min(keeps, HAND_LIMIT)]);
            tally.add(term::fares[min(spare, 4)]);
            tally.add(term::role_fares[game.roles[seat]], min(spare, 3) / 2.);
            if (seat == game.active && !game.drawn) {
                tally.add(term::overflow[0], excess(cards));
                tally.add(term::overflow[1], excess(keeps));
                tally.add(term::overflow[2], excess(cards - spare));
            } else if (seat == outlook.order[0]) {
                tally.add(term::overflow[3], excess(keeps));
            }
        }
        for (int event : members{at.events() >> AIRLIFT}) {
            tally.add(term::event[event]);
            tally.add(term::event_time[event], outlook.left / 12.);
        }
        tally.add(term::stored[0], at.stored != 0);
        if (outlook.planner >= 0 && outlook.waits[outlook.planner] < outlook.left) {
            tally.add(term::planner_events[0], size(at.held() & ALL_EVENTS));
            for (int event : members{at.player_discard >> AIRLIFT}) tally.add(term::retrievable[event]);
        }
    }
};
