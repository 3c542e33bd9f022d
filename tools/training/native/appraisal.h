// As network/appraisal.py.
#pragma once
#include "hands.h"
#include "readiness.h"

// A value stays where it is until the next look-up in the same cache.
template <class Value, int SLOTS>
class Cache {
    Bits used = 0;
    uint64_t keys[SLOTS];
    Value values[SLOTS];

public:
    template <class Fill>
    const Value& get(uint64_t key, Fill fill) {
        int slot = key % SLOTS;
        if (!has(used, slot) || keys[slot] != key) {
            used |= bit(slot);
            keys[slot] = key;
            fill(values[slot]);
        }
        return values[slot];
    }
};

class Appraisal {
    struct Stations : Routes {
        Vector vector;
    };
    struct Pawn : Reach {
        Vector vector;
    };

public:
    const Outlook outlook;

private:
    const Network& network;
    float* record;
    Cures cures;
    Danger danger;
    Vector setting;
    Cache<Race, 16> races[4];
    Cache<Holdings, 32> hands;
    Cache<Board, 16> colors[4];
    Cache<Board, 32> boards;
    Cache<Stations, 8> maps;
    Cache<Pawn, 64> places[4];

    template <class Measure>
    Vector sum(Measure measure) {
        Tally tally;
        measure(tally);
        for (int index = 0; record && index < tally.count; index++)
            for (int term = tally.terms[index], step = LOWEST_STEP[term]; step <= term; step++)
                record[step] += tally.amounts[index];
        return network.sum(tally);
    }

    void table(Tally& tally) const {
        const Game& game = outlook.game;
        tally.add(term::turns_left[min(outlook.left, 25)]);
        tally.add(term::outbreaks[game.outbreaks]);
        tally.add(term::players[game.players - 2]);
        tally.add(term::drawn[game.drawn]);
        for (int seat = 0; seat < game.players; seat++) {
            int role = game.roles[seat];
            tally.add(term::role[role]);
            tally.add(term::role_wait[role][outlook.waits[seat]]);
            tally.add(term::role_share[role], outlook.left / 5. / game.players);
        }
    }

    void infections(Tally& tally) const {
        const Game& game = outlook.game;
        const double* chances = outlook.epidemic;
        const int* rates = INFECTION_RATES + game.epidemics;
        int coming = game.epidemics_in_game - game.epidemics, discarded = size(game.infection_discard),
            known = 0;
        while (known < game.layer_count && size(game.layers[game.layer_count - 1 - known]) == 1) known++;
        double measures[] = {
            game.rate() - 2.,
            std::accumulate(rates, rates + coming + 1, 0.) / (coming + 1) * outlook.left / 25,
            chances[0],
            chances[1],
            chances[2] + chances[3],
            min(discarded, 16) / 8.,
            (chances[0] + chances[1]) * 4 / (discarded + 3),
            double(game.quiet_night),
            known / 4.,
        };
        tally.add(term::epidemics_left[coming]);
        for (int index = 0; double measure : measures) tally.add(term::infections[index++], measure);
    }

    const Pawn& pawn(const Position& at, const Routes& routes, int seat, Bits fares) {
        int city = at.pawns[seat], wait = outlook.waits[seat];
        return places[seat].get(mixed(3, at.stations, fares, city), [&](Pawn& made) {
            made.set(routes, city, fares, seat == outlook.expert);
            made.vector = sum([&](Tally& tally) {
                tally.add(term::pawn_to_station[wait], routes.to_station[city] / 3.);
                tally.add(term::role_to_station[outlook.game.roles[seat]], routes.to_station[city] / 3.);
                tally.add(term::pawn_city[city]);
                tally.add(term::pawn_remoteness[0], routes.mean(city) / 2);
                tally.add(term::anywhere[wait][min(made.anywhere, 4) - 1]);
            });
        });
    }

public:
    // For one position's terms, give a `record` to add them to, and appraise no other.
    Appraisal(const Game& game, const Network& network, float* record = nullptr)
        : outlook(game), network(network), record(record), cures{outlook}, danger(outlook) {
        setting = sum([&](Tally& tally) {
            table(tally);
            infections(tally);
        });
    }

    const Stations& stations(const Position& at) {
        return maps.get(mixed(4, at.stations), [&](Stations& made) {
            made.set(at.stations);
            made.vector = sum([&](Tally& tally) {
                tally.add(term::stations[size(at.stations) - 1]);
                tally.add(term::remoteness[0], made.remoteness - 2);
                tally.add(term::remoteness[1], (made.remoteness - 2) * outlook.left / 12);
                for (int city : members{at.stations}) tally.add(term::station_city[city]);
            });
        });
    }

    const Holdings& holdings(const Position& at) {
        return hands.get(at.cards_key(), [&](Holdings& made) {
            made.count = 0;
            for (int color : members{~at.cured & 15u}) {
                auto held = [&](int seat) { return at.hands[seat] & CITIES_OF[color]; };
                made.races[made.count++] =
                    races[color].get(mixed(5, held(0), held(1), held(2), held(3)), [&](Race& race) {
                        race.vector = sum([&](Tally& tally) { cures.measure(race, at, color, tally); });
                    });
            }
            made.vector = sum([&](Tally& tally) { made.measure(at, outlook, tally); });
            for (const Race& race : made) made.vector.add(race.vector);
        });
    }

    const Board& board(const Position& at) {
        Bits infected = at.cubes[0].one | at.cubes[1].one | at.cubes[2].one | at.cubes[3].one;
        Bits guarded = outlook.game.quarantined(at) & infected;
        return boards.get(mixed(at.cubes_key(), at.cured, guarded), [&](Board& made) {
            made.vector = {};
            made.count = 0;
            for (int color = 0; color < 4; color++) {
                const Cubes& cubes = at.cubes[color];
                bool cured = has(at.cured, color);
                const Board& part =
                    colors[color].get(mixed(cubes.key(), cured, guarded & cubes.one), [&](Board& one) {
                        one.vector = sum(
                            [&](Tally& tally) { danger.measure(one, cubes, color, cured, guarded, tally); });
                    });
                made.vector.add(part.vector);
                for (const Threat& threat : part) made.note(threat);
            }
        });
    }

    Chances odds(const Position& at) {
        const Holdings& held = holdings(at);
        const Board& cubes = board(at);
        const Stations& routes = stations(at);
        Vector vector = setting;
        vector.add(held.vector);
        vector.add(cubes.vector);
        vector.add(routes.vector);
        vector.add(sum([&](Tally& tally) {
            Cures::Pawns pawns{};
            for (int seat = 0; seat < outlook.players; seat++) {
                const Pawn& its = pawn(at, routes, seat, held.fares[seat]);
                pawns[seat] = &its;
                vector.add(its.vector);
                nearness(its, outlook.game.roles[seat], outlook.waits[seat], cubes, tally);
            }
            double uncovered = 0;
            for (const Race& race : held) {
                cures.logistics(race, pawns, routes, at.events() & FREE_TRAVEL, tally);
                tally.add(term::race_cubes[race.lead.missing], at.cubes[race.color].placed() / 8.);
                uncovered += routes.color_to_station[race.color];
            }
            tally.add(term::remoteness[2], uncovered / 4);
            company(pawns, outlook, tally);
            response(cubes, pawns, routes, outlook, tally);
        }));
        return network.odds(vector);
    }
};
