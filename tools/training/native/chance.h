// The deal and the cards that are drawn. One seed ranks the cards alike in every game, so two ways to play
// have the same luck. Another seed imagines what else might have come.
#pragma once
#include "game.h"

// Cuts that are spread evenly show different cards of one order, so a few of them make a good average.
struct Deck {
    uint64_t seed;
    double cut = 0;  // From 0 to below 1.
};

inline int take(Bits& cards, uint64_t order, double cut = 0) {
    uint64_t ranks[64], *end = ranks, *chosen = ranks + int(cut * size(cards));
    for (int card : members{cards}) *end++ = mixed(order, card) << 6 | card;
    std::nth_element(ranks, chosen, end);
    cards ^= bit(*chosen % 64);
    return *chosen % 64;
}

enum Shuffle { PLAYER_DECK, PILE, INFECTION_DECK, BOTTOM, ROLES };

inline int top_infection(Game& game, Deck deck) {
    int city =
        take(game.layers[game.layer_count - 1], mixed(deck.seed, INFECTION_DECK, game.epidemics), deck.cut);
    game.layer_count -= !game.layers[game.layer_count - 1];
    return city;
}

inline void infect_city(Game& game, int city, int count) {
    Cubes& cubes = game.at.cubes[COLOR_OF[city]];
    Bits spared = game.sheltered(COLOR_OF[city]), breaking = 0;
    for (Bits targets = bit(city);; count = 1) {
        for (int target : members{targets & ~spared}) {
            int wanted = cubes.in(target) + count;
            cubes.set(target, wanted);
            if (wanted > CITY_LIMIT) {
                breaking |= bit(target);
                spared |= bit(target);
            }
        }
        if (!breaking) break;
        targets = NEIGHBORHOOD[*members{breaking}];
        breaking &= breaking - 1;
        game.outbreaks++;
    }
    if (game.outbreaks >= LOSING_OUTBREAK || cubes.placed() > CUBES_PER_COLOR) game.ending = DISEASES;
}

inline void intensify(Game& game) {
    if (game.infection_discard) game.layers[game.layer_count++] = game.infection_discard;
    game.infection_discard = 0;
}

// `before_intensify` may play an Event. The hand may be left over the limit.
template <class Window>
void draw(Game& game, Deck deck, Window before_intensify) {
    int epidemics = 0;
    for (int card = 0, pile = 0; card < 2; card++) {
        while (!game.pile_cards[pile]) pile++;
        int left = game.pile_cards[pile]--;
        if (game.pile_epidemics[pile] &&
            int(mixed(deck.seed, PILE, pile, left) % left) == int(deck.cut * left)) {
            game.pile_epidemics[pile]--;
            epidemics++;
        } else {
            game.at.hands[game.active] |= bit(take(game.unseen, mixed(deck.seed, PLAYER_DECK), deck.cut));
        }
    }
    game.drawn = true;
    while (epidemics-- && !game.ending) {
        int city = take(game.layers[0], mixed(deck.seed, BOTTOM, ++game.epidemics), deck.cut);
        if (!game.layers[0]) std::copy(game.layers + 1, game.layers + game.layer_count--, game.layers);
        game.infection_discard |= bit(city);
        infect_city(game, city, CITY_LIMIT);
        if (!game.ending) before_intensify(game);
        intensify(game);
    }
}

// Afterward the turn is as on a quiet night: no card is left to turn.
inline void infect(Game& game, Deck deck) {
    for (int card = 0; card < game.rate() && !game.quiet_night && !game.ending; card++) {
        int city = top_infection(game, deck);
        game.infection_discard |= bit(city);
        infect_city(game, city, 1);
    }
    game.quiet_night = true;
}

inline void pass_turn(Game& game) {
    game.active = (game.active + 1) % game.players;
    game.drawn = game.quiet_night = game.at.operations_flown = false;
    game.at.actions_left = ACTIONS;
}

// Seat 0 begins, since the roles and the hands are random anyway.
inline Game deal(int players, int epidemics, uint64_t seed) {
    Game game{};
    game.players = players;
    game.epidemics_in_game = epidemics;
    game.unseen = ALL_CITIES | ALL_EVENTS;
    game.at.stations = bit(ATLANTA);
    game.at.actions_left = ACTIONS;
    Bits roles = bit(SCIENTIST + 1) - 1;
    for (int seat = 0; seat < players; seat++) {
        game.roles[seat] = take(roles, mixed(seed, ROLES));
        game.at.pawns[seat] = ATLANTA;
        for (int card = players; card < 6; card++)
            game.at.hands[seat] |= bit(take(game.unseen, mixed(seed, PLAYER_DECK)));
    }
    for (int pile = 0; pile < epidemics; pile++) {
        game.pile_cards[pile] = (size(game.unseen) + epidemics - 1 - pile) / epidemics + 1;
        game.pile_epidemics[pile] = 1;
    }
    game.layers[game.layer_count++] = ALL_CITIES;
    for (int count : FIRST_CUBES) {
        int city = top_infection(game, {seed});
        game.infection_discard |= bit(city);
        game.at.cubes[COLOR_OF[city]].set(city, count);
    }
    return game;
}
