// What Python calls (see __init__.py).
#include <memory>

#include "lessons.h"

extern "C" {

// Plays a game at each table of players and Epidemics, and returns the number of rows.
int play(const float* weights, int width, double hunches, uint64_t seed, int games, const int (*tables)[2],
         Row* found) {
    auto network = std::make_unique<Network>(weights);
    Skill skill{*network, width, hunches};
    std::vector<Row> rows;
    for (int number = 0; number < games; number++) {
        uint64_t its = mixed(seed, number);
        Lesson(skill, its, rows).play(deal(tables[number][0], tables[number][1], its));
    }
    return std::ranges::copy(rows, found).out - found;
}

// The rest lets the tests compare this game with the engine's.

double appraise(const Game* game, const float* weights, float terms[TERMS]) {
    auto network = std::make_unique<Network>(weights);
    Appraisal appraisal(*game, *network, terms);
    return worth({*network, 0, 0}, appraisal, game->at);
}

int options(const Game* game, const float* weights, Position* found) {
    auto network = std::make_unique<Network>(weights);
    Appraisal appraisal(*game, *network);
    Options all(appraisal);
    int count = 0;
    auto visit = [&](const Position& at) { found[count++] = at; };
    all.journeys(game->at, visit);
    all.deeds(game->at, visit);
    all.events(game->at, game->at.events(), visit);
    return count;
}

void draw_or_infect(Game* game, uint64_t seed, double cut) {
    game->drawn ? infect(*game, {seed, cut}) : draw(*game, {seed, cut}, [](Game&) {});
}

void new_game(Game* game, int players, int epidemics, uint64_t seed) {
    *game = deal(players, epidemics, seed);
}
}
