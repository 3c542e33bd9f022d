// As network/danger.py and outbreaks.py.
#pragma once
#include "network.h"
#include "outlook.h"

struct Outbreak {
    int chain, brink, spilled;
};

inline Outbreak outbreak(const Cubes& cubes, int city) {
    Outbreak found{};
    for (Bits chain = bit(city), waiting = chain; waiting; found.chain++) {
        int source = *members{waiting};
        Bits around = NEIGHBORHOOD[source] & ~bit(source) & ~bit(city);
        found.spilled += size(around & ~cubes.three);
        found.brink += size(around & cubes.two & ~cubes.three);
        waiting ^= bit(source) | (around & cubes.three & ~chain);
        chain |= waiting;
    }
    return found;
}

inline double draw_cost(const Game& game, int city) {
    const Cubes& cubes = game.at.cubes[COLOR_OF[city]];
    if (has(game.sheltered(COLOR_OF[city]), city)) return 0;
    return has(cubes.three, city) ? 2. * outbreak(cubes, city).chain : HEAT[cubes.in(city) + 1];
}

struct Draws {
    double tonight, next, soon, late;
    double ahead() const { return next + 0.8 * soon + 0.4 * late; }
    void spread(const int* terms, double amount, Tally& tally) const {
        tally.add(terms[0], amount * tonight);
        tally.add(terms[1], amount * next);
        tally.add(terms[2], amount * soon);
        tally.add(terms[3], amount * late);
    }
};

struct Threat {
    int city, cured;
    double heat, urgency, peril;
};

// The cubes of one color, or of all, with the hottest threats first.
struct Board {
    Vector vector;
    Threat threats[HOT_SPOTS + 1];
    int count;
    const Threat* begin() const { return threats; }
    const Threat* end() const { return threats + count; }
    void note(Threat threat) {
        int place = count;
        for (; place && threats[place - 1].heat < threat.heat; place--) threats[place] = threats[place - 1];
        threats[place] = threat;
        count = min(count + 1, HOT_SPOTS);
    }
};

class Danger {
    const Outlook& outlook;
    Draws draws[26][2];              // For each group of cards: unguarded, and guarded.
    uint8_t group_of[CITY_COUNT]{};  // Group 0 is out of the game.
    double flow[4]{};
    Bits bottom;

    static double shortage(double supply) {
        return 2 * (supply > 0 ? std::pow(0.75, supply) : 1 - supply / 6);
    }

    void add_group(int group, Bits cards, int start) {
        if (!cards) return;
        double by_turn[HORIZON];
        outlook.chances(start, size(cards), by_turn);
        for (Draws& each : draws[group]) {
            each = {by_turn[0], by_turn[1], by_turn[2] + by_turn[3], 0};
            for (int turn = 4; turn < HORIZON; turn++) each.late += by_turn[turn];
            if (outlook.specialist >= 0) std::fill_n(by_turn, outlook.waits[outlook.specialist] + 1, 0.);
        }
        for (int city : members{cards}) group_of[city] = group;
        const Draws& open = draws[group][0];
        for (int color = 0; color < 4; color++)
            flow[color] += size(cards & CITIES_OF[color]) * (open.tonight + open.next + open.soon);
    }

    void add_city(int city, int count, Outbreak burst, bool cured, bool safe, Draws its, Tally& tally) const {
        const int *terms = term::cubes[count - 1], *of_cured = term::cured_cubes[count - 1];
        const double* epidemic = outlook.epidemic;
        its.spread(terms, 1, tally);
        tally.add(terms[4], 0.5);
        tally.add(terms[5], (its.tonight + its.next) * (its.soon + its.late));
        if (has(bottom, city))
            tally.add(terms[6], (epidemic[0] + epidemic[1] + epidemic[2]) * 4 / max(size(bottom), 8));
        tally.add(terms[7], min(outlook.left, 12) / 24.);
        tally.add(term::city_cubes[city], count / 3.);
        if (cured) {
            tally.add(of_cured[0], 0.5);
            tally.add(of_cured[1], its.tonight);
            tally.add(of_cured[2], its.ahead());
        }
        tally.add(term::guarded_cubes[count - 1], safe);
        if (count == CITY_LIMIT) {
            double links = (size(NEIGHBORHOOD[city]) - 1) / 4.;
            its.spread(term::chain, burst.chain - 1, tally);
            its.spread(term::spill, burst.brink, tally);
            tally.add(term::links[0], links * its.tonight);
            tally.add(term::links[1], links * its.ahead());
        } else if (count == CITY_LIMIT - 1) {
            double risk = (its.tonight + its.ahead()) / 2;
            tally.add(term::cluster[0], risk * (burst.chain - 1));
            tally.add(term::cluster[1], risk * burst.brink);
        }
    }

    void add_epidemic(int color, Bits deadly, double supply, Tally& tally) const {
        double each = 4. / max(size(bottom), 1);
        double now = outlook.epidemic[0] * each, soon = (outlook.epidemic[1] + outlook.epidemic[2]) * each;
        double lack = shortage(supply - CITY_LIMIT) * size(bottom & CITIES_OF[color]);
        tally.add(term::struck[0], now * lack);
        tally.add(term::struck[1], soon * lack);
        tally.add(term::struck[2], now * size(bottom & deadly));
        tally.add(term::struck[3], soon * size(bottom & deadly));
    }

public:
    explicit Danger(const Outlook& outlook) : outlook(outlook), bottom(outlook.game.layers[0]) {
        const Game& game = outlook.game;
        draws[0][0] = draws[0][1] = {};
        add_group(1, game.infection_discard, -size(game.infection_discard));
        for (int layer = game.layer_count - 1, depth = 0; layer >= 0; depth += size(game.layers[layer--]))
            add_group(2 + layer, game.layers[layer], depth);
    }

    void measure(Board& board, const Cubes& cubes, int color, bool cured, Bits guarded, Tally& tally) const {
        int placed = cubes.placed(), supply = CUBES_PER_COLOR - placed;
        int outbreaks_left = LOSING_OUTBREAK - outlook.game.outbreaks;
        board.count = 0;
        tally.add(term::last_cubes[cured][min(placed, 6)]);
        tally.add(term::supply[max(13 - supply, 0)]);
        if (cured && !placed) {
            tally.add(term::eradicated[0], flow[color] / 3);
            tally.add(term::eradicated[1], outlook.left / 12.);
            return;
        }
        double spilled_tonight = 0, spilled_soon = 0, breaks[3]{}, fatal[3]{}, harm[3][3]{},
               scarce = 0.5 * std::pow(0.75, supply);
        Bits deadly = 0;
        for (int city : members{cubes.one}) {
            int count = cubes.in(city);
            if (COLOR_OF[city] != color) {
                tally.add(term::stray_cubes[count - 1]);
                board.note({city, cured, (0.02 + scarce) * count, 0, 0});
                continue;
            }
            bool safe = has(guarded, city);
            const Draws& its = draws[group_of[city]][safe];
            Outbreak burst = outbreak(cubes, city);
            bool last = burst.chain >= outbreaks_left || burst.spilled + CITY_LIMIT - count > supply;
            if (last && !safe) deadly |= bit(city);
            add_city(city, count, burst, cured, safe, its, tally);
            double heat = HEAT[count] * (its.ahead() + 0.1) * (0.5 + 0.5 * burst.chain) + scarce * count;
            if (count < CITY_LIMIT) {
                board.note({city, cured, heat, 0, 0});
                continue;
            }
            double harms[] = {std::pow(OUTBREAK_MARGIN, max(outbreaks_left - burst.chain, 0)),
                              std::pow(CUBE_MARGIN, max(supply + 1 - burst.spilled, 0)), 0};
            for (int neighbor : members{NEIGHBORHOOD[city] & ~bit(city) & cubes.two & CITIES_OF[color]}) {
                const Draws& theirs = draws[group_of[neighbor]][has(guarded, neighbor)];
                harms[2] += (theirs.tonight + theirs.next) / outbreaks_left;
            }
            for (int kind = 0; kind < 3; kind++) {
                harm[kind][0] += 4 * harms[kind] * its.tonight;
                harm[kind][1] += 2 * harms[kind] * its.next;
                harm[kind][2] += 2 * harms[kind] * its.soon;
            }
            board.note({city, cured, heat, its.next * burst.chain, 2 * its.next * max(harms[0], harms[1])});
            breaks[0] += its.tonight * burst.chain;
            breaks[1] += its.next * burst.chain;
            breaks[2] += (its.soon + its.late / 2) * burst.chain;
            spilled_tonight += its.tonight * burst.spilled;
            spilled_soon += (its.next + its.soon) * burst.spilled;
            if (last) {
                fatal[0] += 2 * its.tonight;
                fatal[1] += its.next;
                fatal[2] += its.soon;
            }
        }
        for (int when = 0; when < 3; when++) {
            tally.add(term::fatal[when], fatal[when]);
            for (int kind = 0; kind < 3; kind++) tally.add(term::harm[kind][when], harm[kind][when]);
            tally.add(term::pressure[when], 2 * breaks[when] / outbreaks_left);
        }
        double first = min(2 * breaks[0] / outbreaks_left, 2.);
        tally.add(term::pressure[3], first * first / 2);
        add_epidemic(color, supply < CITY_LIMIT ? CITIES_OF[color] : deadly, supply - spilled_tonight, tally);
        double lack = shortage(supply - flow[color] - spilled_tonight - spilled_soon / 2);
        tally.add(term::shortage[0], shortage(supply - flow[color] / 4 - spilled_tonight));
        tally.add(term::shortage[1], lack);
        if (cured) {
            tally.add(term::shortage[2], lack);
            tally.add(term::medic_sweep[0], (outlook.medic >= 0) * placed / 8.);
        } else {
            tally.add(term::shortage[3], placed * flow[color] / 30);
        }
    }
};
