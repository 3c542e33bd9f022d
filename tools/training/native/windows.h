// The player of the training games, outside its actions. As windows.py and forecast.py.
#pragma once
#include "chance.h"
#include "search.h"

class Windows {
    const Skill& skill;
    uint64_t seed;  // The game's own, which only a Forecast may look at.
    static constexpr int GUESSES = 4, REMOVALS = 3;
    using Order = std::array<int, FORECAST_DEPTH>;

    double worth_of(const Game& game) const {
        Appraisal appraisal(game, skill.network);
        return within_limit(skill, appraisal, game.at).worth;
    }

    // Takes the top cards off the deck, and sorts the most harmless first.
    static Order look(Game& game, uint64_t deck) {
        Order order;
        game.at.play(FORECAST);
        for (int& city : order) city = top_infection(game, {deck});
        std::ranges::sort(order, {}, [&](int city) { return std::pair(draw_cost(game, city), city); });
        return order;
    }

    static Game arranged(Game game, const Order& order) {
        for (int place = FORECAST_DEPTH; place--;) game.layers[game.layer_count++] = bit(order[place]);
        return game;
    }

    double forecast_worth(const Game& game) const {
        double total = 0;
        for (int guess = 0; guess < GUESSES; guess++) {
            Game looking = game;
            Order order = look(looking, mixed(game.unseen, guess));
            total += worth_of(arranged(looking, order));
        }
        return total / GUESSES;
    }

    Game after_forecast(Game game) const {
        Order order = look(game, seed);
        double best = worth_of(arranged(game, order));
        for (int one = 0; one < FORECAST_DEPTH; one++) {
            for (int other = (one / game.rate() + 1) * game.rate(); other < FORECAST_DEPTH; other++) {
                Order swapped = order;
                std::swap(swapped[one], swapped[other]);
                if (double its = worth_of(arranged(game, swapped)); its > best) {
                    best = its;
                    order = swapped;
                }
            }
        }
        return arranged(game, order);
    }

    static std::vector<Game> removals(const Game& game) {
        std::vector<int> cities;
        for (int city : members{game.infection_discard}) cities.push_back(city);
        std::ranges::stable_sort(cities, {}, [&](int city) { return -draw_cost(game, city); });
        std::vector<Game> games(min<int>(cities.size(), REMOVALS), game);
        for (int index = 0; Game& each : games) {
            each.at.play(RESILIENT_POPULATION);
            each.infection_discard ^= bit(cities[index++]);
        }
        return games;
    }

    // Makes the best of a discard or a pass, and of these Events. False if it passed.
    bool choose(Game& game, Bits events) const {
        Appraisal appraisal(game, skill.network);
        bool must = game.at.over_limit() >= 0, acted = must;
        Plan plain = within_limit(skill, appraisal, game.at);
        Game best = game;
        best.at = plain.at;
        double most = plain.worth;
        auto consider = [&](const Game& choice, double its) {
            if (its > most) {
                most = its;
                best = choice;
                acted = true;
            }
        };
        if (events & FREE_TRAVEL) {
            float board = appraisal.board(game.at).vector[0];
            Options(appraisal).events(game.at, events, [&](const Position& at) {
                // In a window, only what changes this Infect step. All else is better decided later.
                if (!must && appraisal.board(at).vector[0] == board) return;
                Game choice = game;
                choice.at = at;
                consider(choice, within_limit(skill, appraisal, at).worth);
            });
        }
        if (has(events, RESILIENT_POPULATION))
            for (const Game& choice : removals(game)) consider(choice, worth_of(choice));
        if (has(events, ONE_QUIET_NIGHT) && !game.quiet_night) {
            Game choice = game;
            choice.at.play(ONE_QUIET_NIGHT);
            choice.quiet_night = true;
            consider(choice, worth_of(choice));
        }
        if (has(events, FORECAST) && forecast_worth(game) > most) {
            best = after_forecast(game);
            acted = true;
        }
        game = best;
        return acted;
    }

public:
    Windows(const Skill& skill, uint64_t seed) : skill(skill), seed(seed) {}

    void before_intensify(Game& game) const {
        if (!has(game.at.events(), RESILIENT_POPULATION)) return;
        auto settled = [&](Game choice) {
            intensify(choice);
            return worth_of(choice);
        };
        double most = settled(game);
        for (const Game& choice : removals(game)) {
            if (double its = settled(choice); its > most) {
                most = its;
                game = choice;
            }
        }
    }

    void before_infect(Game& game) const {
        while (game.at.over_limit() >= 0) choose(game, game.at.hands[game.active] & ALL_EVENTS);
        while (!game.quiet_night) {
            Bits events = game.at.events() & ~bit(RESILIENT_POPULATION);
            if (!events || !choose(game, events)) break;
        }
    }
};
