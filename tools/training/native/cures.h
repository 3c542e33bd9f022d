// As network/cures.py.
#pragma once
#include <array>

#include "network.h"
#include "outlook.h"
#include "travel.h"

struct Collection {
    int seat, missing;
    Bits offers;
};

struct Race {
    int color;
    Collection lead, rival;  // A rival without offers is none.
    double effort, need, next_draw;
    Bits held[4], kept;
    Vector vector;
};

struct Handover {
    int giver, card, turn, actions, cure_turn;
};

struct Shortfall {
    double chance, lack;
};

inline Shortfall shortfall(int pool, int wanted, int draws, int missing) {
    static const auto ways = [] {
        std::array<std::array<double, 64>, 64> table{};
        for (int all = 0; all < 64; all++)
            for (int some = 0; some <= all; some++)
                table[all][some] = some ? table[all - 1][some - 1] + table[all - 1][some] : 1;
        return table;
    }();
    Shortfall found{};
    for (int got = 0; got < min(missing, draws + 1); got++) {
        double likely = ways[wanted][got] * ways[pool - wanted][draws - got] / ways[pool][draws];
        found.chance += likely;
        found.lack += likely * (missing - got);
    }
    return found;
}

struct Cures {
    const Outlook& outlook;
    using Pawns = const Reach* [4];

    void measure(Race& race, const Position& at, int color, Tally& tally) const {
        const Game& game = outlook.game;
        Bits all = at.held() & CITIES_OF[color], *held = race.held;
        for (int seat = 0; seat < 4; seat++) held[seat] = at.hands[seat] & all;
        Collection lead{}, second{};
        double effort = 1e9, second_effort = 1e9;
        for (int seat = 0; seat < outlook.players; seat++) {
            int missing = max(game.needs(seat) - size(held[seat]), 0);
            Collection way{seat, missing, missing ? all ^ held[seat] : 0};
            double its = effort_of(held, way);
            if (its < effort) {
                second = lead;
                second_effort = effort;
                lead = way;
                effort = its;
            } else if (its < second_effort) {
                second = way;
                second_effort = its;
            }
        }
        int seat = lead.seat, missing = lead.missing, offered = size(lead.offers);
        race.color = color;
        race.lead = lead;
        race.effort = effort;
        race.kept = held[seat];
        race.rival = second.missing <= 3 && second_effort < effort + 0.5 ? second : Collection{};
        tally.add(term::missing[missing]);
        tally.add(term::collector_role[game.roles[seat]]);
        if (missing < 3) tally.add(term::collector_wait[missing], outlook.waits[seat] / 2.);
        if (!missing) return;

        int unseen = size(game.unseen & CITIES_OF[color]), own = outlook.draws[seat];
        int easy = easy_for(held, seat), spare = size(all) + unseen - game.needs(seat);
        tally.add(term::offers[missing][min({offered, missing, 3})]);
        tally.add(term::runner_up[5 - second.missing]);
        tally.add(term::researcher_offers[missing][min({easy, missing, 3})]);
        tally.add(term::spare[5 - std::clamp(spare + 1, 0, 5)]);
        auto lacking = [&](int draws, int cards) { return shortfall(outlook.pool, unseen, draws, cards); };
        Shortfall all_own = lacking(own, missing), helped = lacking(own, missing - offered);
        double hopeless =
            lacking(std::accumulate(outlook.draws, outlook.draws + 4, 0), missing - offered).chance;
        double measures[] = {
            all_own.chance,
            all_own.lack,
            lacking(min(own, 4), missing).chance,
            lacking(own, missing - easy).lack,
            helped.chance,
            helped.lack,
            2 * hopeless,
            2. * (hopeless > 0.999 || effort > NEVER / 2.),
            all_own.chance * lacking(outlook.draws[second.seat], second.missing).chance,
        };
        for (int index = 0; double measure : measures) tally.add(term::shortfall[index++], measure);
        race.kept = 0;
        for (int holder = 0; holder < 4; holder++)
            if (effort < 2.5 || spare < 3 || size(held[holder]) > 1) race.kept |= held[holder];
        race.need = all_own.chance;
        race.next_draw = 1 - lacking(min(own, 2), missing).chance;
        tally.add(term::next_draw[seat == game.active && !game.drawn], 2 * race.next_draw);
    }

    void logistics(const Race& race, const Pawns& pawns, const Routes& routes, bool rescue,
                   Tally& tally) const {
        const Collection& lead = race.lead;
        int missing = lead.missing, station = pawns[lead.seat]->station, several = missing > 1;
        if (!missing) {
            int turn = outlook.acts(lead.seat, rescue ? 0 : station, 0);
            tally.add(term::station_trip[min(station, 6)]);
            tally.add(term::cure_turn[min(turn, 6)]);
            tally.add(term::station_near[0], routes.to_station[pawns[lead.seat]->city] / 4.);
            tally.add(term::slack[0][lateness(turn)]);
            tally.add(term::rescue[0], rescue);
            return;
        }
        if (missing <= 2) {
            tally.add(term::station_near[missing], station / 4.);
            tally.add(term::next_draw_station[min(station / 2, 2)], 2 * race.next_draw);
        }
        if (!lead.offers || (missing > 3 && race.effort > 3)) return;
        Handover found[12];
        int count = handovers(race, lead, pawns, routes, found);
        int stage = missing == 1 ? LAST_CARD : missing > 2 ? EARLY : count > 1 ? LAST_TWO : ONE_OF_TWO;
        progress(found[0], lead.seat, stage, pawns, tally);
        tally.add(term::needed_turn[several][found[0].turn >= outlook.left ? 6 : min(found[0].turn, 5)],
                  race.need);
        tally.add(term::needed_actions[several][min(found[0].actions, 8)], race.need);
        if (several && count > 1) progress(found[1], lead.seat, SECOND, pawns, tally);
        if (missing <= count) {
            int turn = found[missing - 1].cure_turn;
            for (int earlier = 0; earlier < missing - 1; earlier++)
                turn += found[earlier].giver == outlook.researcher ? 0 : outlook.players;
            tally.add(term::relayed_turn[several][min(turn, 9)]);
            tally.add(term::slack[min(missing, 2)][lateness(turn)]);
            tally.add(term::rescue[1], rescue);
        }
        if (handovers(race, race.rival, pawns, routes, found))
            progress(found[0], race.rival.seat, RIVAL, pawns, tally);
    }

private:
    int lateness(int turn) const { return std::clamp(turn - outlook.left + 8, 0, 9); }

    int easy_for(const Bits* held, int seat) const {
        return outlook.researcher < 0 || outlook.researcher == seat ? 0 : size(held[outlook.researcher]);
    }

    double effort_of(const Bits* held, Collection way) const {
        int easy = min(easy_for(held, way.seat), way.missing), wait = outlook.waits[way.seat];
        double effort = way.missing - 0.6 * easy - 0.2 * (min(size(way.offers), way.missing) - easy);
        return effort - 0.01 * outlook.draws[way.seat] + (wait < outlook.left ? 0.001 * wait : NEVER);
    }

    int handovers(const Race& race, Collection way, const Pawns& pawns, const Routes& routes,
                  Handover* found) const {
        int count = 0;
        for (int giver = 0; giver < outlook.players; giver++) {
            for (int card : members{race.held[giver] & way.offers}) {
                Handover next = handover(giver, card, has(race.kept, card), way, pawns, routes);
                int place = count++;
                for (; place && found[place - 1].turn + found[place - 1].actions > next.turn + next.actions;
                     place--) {
                    found[place] = found[place - 1];
                }
                found[place] = next;
            }
        }
        return count;
    }

    Handover handover(int giver, int card, bool kept, Collection way, const Pawns& pawns,
                      const Routes& routes) const {
        int taker = way.seat, gives, takes, actions, fetching, onward, cured_after_taking;
        const Reach &one = *pawns[giver], &other = *pawns[taker];
        if (giver == outlook.researcher) {
            int coming = other.to[one.city];
            gives = outlook.acts(giver, one.to[other.city], 0);
            takes = outlook.acts(taker, coming, 0);
            actions = one.free[other.city];
            fetching = 1;
            onward = other.station;
            cured_after_taking = outlook.acts(taker, coming + way.missing + routes.to_station[one.city], 0);
        } else {
            int going = kept ? one.to[card] : one.free[card],
                coming = kept ? other.to[card] : other.free[card];
            gives = outlook.acts(giver, going, outlook.after_arrival(taker, coming));
            takes = outlook.acts(taker, coming, outlook.after_arrival(giver, going));
            actions = one.free[card] + other.free[card] + 2;
            fetching = min(going, coming) + 1;
            onward = routes.to_station[card];
            cured_after_taking = outlook.acts(taker, coming + 1 + onward, takes + (onward + 1) / ACTIONS);
        }
        int turn = min(gives, takes);
        int cured =
            min(outlook.acts(taker, 0, gives) + onward / ACTIONS * outlook.players, cured_after_taking);
        if (outlook.dispatcher >= 0) {
            int party = outlook.dispatcher == giver || outlook.dispatcher == taker;
            int together = outlook.acts(outlook.dispatcher, fetching - 1 + party, 0);
            turn = min({turn, outlook.acts(giver, 0, together), outlook.acts(taker, 0, together)});
            cured = min(cured,
                        outlook.acts(taker, 0, together + party) + (onward + 1) / ACTIONS * outlook.players);
        }
        return {giver, card, turn, actions, cured};
    }

    void progress(Handover next, int taker, int stage, const Pawns& pawns, Tally& tally) const {
        bool late = next.turn >= outlook.left, dispatched = outlook.dispatcher >= 0;
        if (next.giver == outlook.researcher) {
            tally.add(term::visit_turn[stage][late ? 4 : min(next.turn, 3)]);
            tally.add(term::visit[stage][min(next.actions, dispatched ? 2 : 5)]);
            return;
        }
        int going = pawns[next.giver]->free[next.card], coming = pawns[taker]->free[next.card];
        tally.add(term::handover_turn[stage][late ? 6 : min(next.turn, 5)]);
        int nearer = min({going, coming, 3});
        tally.add(dispatched ? term::dispatched[stage][nearer] : term::nearer[stage][nearer]);
        tally.add(term::farther[stage][min(max(going, coming), dispatched ? 2 : 5)]);
    }
};
