// The positions that one move leads to. As in options.py, flights to anywhere go only to places with a
// purpose.
#pragma once
#include "appraisal.h"

class Options {
    const Game& game;
    Appraisal& appraisal;
    Bits places = 0, ready = 0;

    void arrive(Position& at, int pawn, int city) const {
        at.pawns[pawn] = city;
        if (game.roles[pawn] == MEDIC)
            for (int color : members{Bits(at.cured)}) at.cubes[color].set(city, 0);
    }

    Bits occupied(const Position& at) const {
        Bits cities = 0;
        for (int seat = 0; seat < game.players; seat++) cities |= bit(at.pawns[seat]);
        return cities;
    }

    // When all six stand, the one without a pawn that is nearest to the others moves.
    void build(Position& at, int city) const {
        int spare = -1, least = INT32_MAX;
        for (int station : members{size(at.stations) < STATIONS ? 0 : at.stations & ~occupied(at)}) {
            int nearest = CITY_COUNT;
            for (int other : members{at.stations ^ bit(station)})
                nearest = min<int>(nearest, DISTANCE[station][other]);
            if (nearest < least) {
                least = nearest;
                spare = station;
            }
        }
        at.stations ^= bit(city) | (spare < 0 ? 0 : bit(spare));
    }

    Bits far_from(const Position& at, int origin, Bits cities) const {
        const Routes& routes = appraisal.stations(at);
        for (int city : members{cities}) cities ^= Bits{routes.free[origin][city] <= 1} << city;
        return cities;
    }

public:
    explicit Options(Appraisal& appraisal) : game(appraisal.outlook.game), appraisal(appraisal) {
        places = occupied(game.at);
        for (const Threat& threat : appraisal.board(game.at)) places |= bit(threat.city);
        int researcher = appraisal.outlook.researcher;
        for (const Race& race : appraisal.holdings(game.at)) {
            if (race.lead.missing <= 1) ready |= bit(race.lead.seat);
            if (race.lead.missing <= 3)
                places |= race.lead.offers & ~(researcher < 0 ? 0 : race.held[researcher]);
        }
    }

    template <class Visit>
    void journeys(Position from, Visit visit) const {
        int seat = game.active, role = game.roles[seat];
        Bits hand = from.hands[seat] & ALL_CITIES;
        from.actions_left--;
        auto go = [&](Position at, int pawn, Bits cities, Bits fare) {
            at.discard(seat, fare);
            for (int city : members{cities & ~bit(at.pawns[pawn])}) {
                Position next = at;
                arrive(next, pawn, city);
                visit(next);
            }
        };
        for (int pawn : members{role == DISPATCHER ? bit(game.players) - 1 : bit(seat)}) {
            int origin = from.pawns[pawn];
            Bits free = NEIGHBORHOOD[origin] | (has(from.stations, origin) ? from.stations : 0);
            go(from, pawn, free | (role == DISPATCHER ? occupied(from) : 0), 0);
            for (int card : members{far_from(from, origin, hand)}) go(from, pawn, bit(card), bit(card));
            if (has(hand, origin))
                go(from, pawn, far_from(from, origin, places | from.stations), bit(origin));
        }
        if (role == OPERATIONS_EXPERT && !from.operations_flown && has(from.stations, from.pawns[seat])) {
            from.operations_flown = true;
            for (int tried = 0; tried < 2 && hand; tried++) {
                Bits fare = bit(least_missed(from, hand));
                go(from, seat, far_from(from, from.pawns[seat], places), fare);
                hand ^= fare;
            }
        }
    }

    // The actions that move no pawn.
    template <class Visit>
    void deeds(Position from, Visit visit) const {
        int seat = game.active, role = game.roles[seat], city = from.pawns[seat];
        from.actions_left--;
        auto after = [&](auto change) {
            Position next = from;
            change(next);
            visit(next);
        };
        for (int color = 0; color < 4; color++) {
            bool cured = has(from.cured, color);
            if (int count = from.cubes[color].in(city)) {
                after(
                    [&](Position& at) { at.cubes[color].set(city, cured || role == MEDIC ? 0 : count - 1); });
            }
            Bits cards = from.hands[seat] & CITIES_OF[color];
            if (cured || !has(from.stations, city) || size(cards) < game.needs(seat)) continue;
            while (size(cards) > game.needs(seat)) cards &= cards - 1;
            after([&](Position& at) {
                at.discard(seat, cards);
                at.cured |= bit(color);
                if (int medic = appraisal.outlook.medic; medic >= 0) arrive(at, medic, at.pawns[medic]);
            });
        }
        Bits price = role == OPERATIONS_EXPERT ? 0 : bit(city);
        if (!has(from.stations, city) && !(price & ~from.hands[seat])) {
            after([&](Position& at) {
                at.discard(seat, price);
                build(at, city);
            });
        }
        for (int other = 0; other < game.players; other++) {
            if (other == seat || from.pawns[other] != city) continue;
            auto offers = [&](int giver) {
                return from.hands[giver] & (game.roles[giver] == RESEARCHER ? ALL_CITIES : bit(city));
            };
            for (int card : members{offers(seat) | offers(other)}) {
                after([&](Position& at) {
                    at.hands[seat] ^= bit(card);
                    at.hands[other] ^= bit(card);
                });
            }
        }
        if (role == CONTINGENCY_PLANNER && !from.stored) {
            for (int event : members{from.player_discard & ALL_EVENTS}) {
                after([&](Position& at) {
                    at.stored = bit(event);
                    at.player_discard ^= bit(event);
                });
            }
        }
    }

    // Airlifts and Government Grants, as far as they are among these Events.
    template <class Visit>
    void events(const Position& from, Bits events, Visit visit) const {
        Bits goals = places | occupied(from);
        for (int pawn = 0; pawn < game.players && has(events, AIRLIFT); pawn++) {
            for (int city :
                 members{far_from(from, from.pawns[pawn], goals | (has(ready, pawn) ? from.stations : 0))}) {
                Position next = from;
                next.play(AIRLIFT);
                arrive(next, pawn, city);
                visit(next);
            }
        }
        for (int city : members{has(events, GOVERNMENT_GRANT) ? (goals | HUBS) & ~from.stations : 0}) {
            Position next = from;
            next.play(GOVERNMENT_GRANT);
            build(next, city);
            visit(next);
        }
    }

    static int least_missed(const Position& at, Bits cards) {
        int least = 0, its_use = INT32_MAX;
        for (int card : members{cards & ALL_CITIES}) {
            int use = has(at.cured, COLOR_OF[card]) ? 0 : size(cards & CITIES_OF[COLOR_OF[card]]);
            if (use < its_use) {
                its_use = use;
                least = card;
            }
        }
        return least;
    }
};
