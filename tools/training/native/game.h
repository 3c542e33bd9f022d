// A game with open hands, as its table sees it. Which card comes next is left to a seed (see chance.h).
#pragma once
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

using Bits = uint64_t;
#include "constants.h"  // Written by constants.py.

using std::max, std::min;
constexpr Bits bit(int member) { return Bits{1} << member; }
constexpr bool has(Bits set, int member) { return set >> member & 1; }
constexpr int size(Bits set) { return std::popcount(set); }

// For loops over a set, in rising order.
struct members {
    Bits rest;
    members begin() const { return *this; }
    Bits end() const { return 0; }
    bool operator!=(Bits) const { return rest; }
    int operator*() const { return std::countr_zero(rest); }
    void operator++() { rest &= rest - 1; }
};

// Serves both as the key of a cache and as a random number.
template <class... Parts>
constexpr uint64_t mixed(uint64_t key, Parts... parts) {
    ((key = (std::rotl(key, 23) ^ uint64_t(parts)) * 0x9E3779B97F4A7C15 + 1, key ^= key >> 29), ...);
    key *= 0xBF58476D1CE4E5B9;
    return key ^ key >> 32;
}

// Of one color: the cities that have at least one, two and three.
struct Cubes {
    Bits one, two, three;
    int in(int city) const { return has(one, city) + has(two, city) + has(three, city); }
    int placed() const { return size(one) + size(two) + size(three); }
    uint64_t key() const { return mixed(1, one, two, three); }
    void set(int city, int count) {
        one = (one & ~bit(city)) | Bits{count > 0} << city;
        two = (two & ~bit(city)) | Bits{count > 1} << city;
        three = (three & ~bit(city)) | Bits{count > 2} << city;
    }
};

// What actions change.
struct Position {
    Bits hands[4];
    Cubes cubes[4];
    Bits stations, player_discard, stored;
    int pawns[4], cured, actions_left, operations_flown;

    Bits held() const { return hands[0] | hands[1] | hands[2] | hands[3]; }
    Bits events() const { return (held() & ALL_EVENTS) | stored; }
    bool won() const { return cured == 15; }
    uint64_t cards_key() const { return mixed(2, hands[0], hands[1], hands[2], hands[3], stored, cured); }
    uint64_t cubes_key() const {
        return mixed(cubes[0].key(), cubes[1].key(), cubes[2].key(), cubes[3].key());
    }
    uint64_t key() const {
        return mixed(cards_key(), cubes_key(), stations,
                     pawns[0] | pawns[1] << 6 | pawns[2] << 12 | pawns[3] << 18);
    }
    int over_limit() const {
        for (int seat = 0; seat < 4; seat++)
            if (size(hands[seat]) > HAND_LIMIT) return seat;
        return -1;
    }
    void discard(int seat, Bits cards) {
        hands[seat] ^= cards;
        player_discard |= cards;
    }
    void play(int event) {
        if (has(stored, event)) stored = 0;
        for (int seat = 0; seat < 4; seat++) discard(seat, hands[seat] & bit(event));
    }
};

enum Ending { GOES_ON, WON, CLOCK, DISEASES };

struct Game {
    Position at;
    Bits unseen, infection_discard;
    Bits layers[24];  // Of the Infection deck, bottom first.
    int layer_count;
    int pile_cards[6], pile_epidemics[6];  // Of the Player deck, top first.
    int players, roles[4], active, drawn, quiet_night, outbreaks, epidemics, epidemics_in_game, ending;

    int rate() const { return INFECTION_RATES[epidemics]; }
    int deck_size() const { return size(unseen) + epidemics_in_game - epidemics; }
    int needs(int seat) const { return roles[seat] == SCIENTIST ? 4 : 5; }
    int seat_of(int role) const {  // -1 if nobody has it.
        for (int seat = 0; seat < players; seat++)
            if (roles[seat] == role) return seat;
        return -1;
    }
    Bits quarantined(const Position& now) const {
        int seat = seat_of(QUARANTINE_SPECIALIST);
        return seat < 0 ? 0 : NEIGHBORHOOD[now.pawns[seat]];
    }
    // The cities that no cube of the color can enter.
    Bits sheltered(int color) const {
        if (!has(at.cured, color)) return quarantined(at);
        int medic = seat_of(MEDIC);
        return !at.cubes[color].one ? ALL_CITIES : quarantined(at) | (medic < 0 ? 0 : bit(at.pawns[medic]));
    }
};
