// As outlook.py and draw_chances.py, for the turn under way.
#pragma once
#include "game.h"

struct Outlook {
    const Game& game;
    int players, left, pool, dispatcher, expert, medic, planner, researcher, specialist;
    int waits[4], order[4], draws[4]{};
    double epidemic[HORIZON + 1]{};

    explicit Outlook(const Game& game) : game(game), players(game.players), pool(game.deck_size()) {
        left = pool / 2 + game.drawn;
        dispatcher = game.seat_of(DISPATCHER);
        expert = game.seat_of(OPERATIONS_EXPERT);
        medic = game.seat_of(MEDIC);
        planner = game.seat_of(CONTINGENCY_PLANNER);
        researcher = game.seat_of(RESEARCHER);
        specialist = game.seat_of(QUARANTINE_SPECIALIST);
        for (int wait = 0; wait < players; wait++)
            waits[order[wait] = (game.active + 1 + wait) % players] = wait;
        for (int turn = game.drawn; turn < left + 1 - players; turn++)
            draws[(game.active + turn) % players] += 2;
        for (int pile = 0, depth = 0; pile < 6; pile++)
            for (int card = 0; card < game.pile_cards[pile] && depth < 2 * HORIZON; card++, depth++)
                epidemic[game.drawn + depth / 2] += double(game.pile_epidemics[pile]) / game.pile_cards[pile];
    }

    int acts(int seat, int actions, int earliest) const {
        int turn = waits[seat] + actions / ACTIONS * players;
        while (turn < earliest) turn += players;
        return turn;
    }
    int after_arrival(int seat, int actions) const { return actions ? acts(seat, actions - 1, 0) + 1 : 0; }

    // By turn, for a card among `cards` that lie `start` deep. The discard pile lies at negative depths.
    void chances(int start, int cards, double by_turn[HORIZON]) const {
        auto share = [](int part, int whole) {
            return part <= 0 ? 0. : part >= whole ? 1. : double(part) / whole;
        };
        auto rate = [&](int turn) { return game.quiet_night && !turn ? 0 : game.rate(); };
        int turns = min(HORIZON, left), faster = INFECTION_RATES[min(game.epidemics + 1, 6)], turned = 0;
        double calm = 1;
        std::fill_n(by_turn, HORIZON, 0.);
        for (int turn = 0; turn < turns; turn++) {
            double struck = min(calm, epidemic[turn]), before = share(turned - start, cards), so_far = 0;
            int pile = size(game.infection_discard) + turned + 1, again = 0;
            for (int later = turn; later < turns && struck > 0; later++) {
                again += rate(later) ? faster : 0;
                double by_now = before * share(again, pile);
                if (again > pile) by_now += share(turned + again - pile - start, cards) - before;
                by_turn[later] += struck * (by_now - so_far);
                so_far = by_now;
            }
            calm -= struck;
            turned += rate(turn);
            by_turn[turn] += calm * (share(turned - start, cards) - before);
        }
    }
};
