// A training game, as the terms of its positions and the luck that followed each.
#pragma once
#include "windows.h"

constexpr int IMAGINED = 16;  // The decks against which luck is measured.
constexpr int RIVALS = 30,
              STRAYING = 10;  // One turn in STRAYING is played in another of the RIVALS best ways.

struct Row {
    int16_t terms[TERMS], last;
    float known[2];  // How the game ended, in its last row, less the luck between this row and the next.
};

// Much of what happens to a game's chances is the luck of the cards. That is measured, so that the learner
// can take it off: it averages to nothing, and only adds noise. A turn that strays counts as luck too.
class Lesson {
    const Skill& skill;
    uint64_t seed;
    Windows windows;
    std::vector<Row>& rows;

    Chances chances(Game game, float* record = nullptr) const {
        if (game.ending) return {double(game.ending == CLOCK), double(game.ending == DISEASES)};
        for (int seat; (seat = game.at.over_limit()) >= 0;)
            game.at.discard(seat, bit(Options::least_missed(game.at, game.at.hands[seat])));
        Chances odds = Appraisal(game, skill.network, record).odds(game.at);
        return odds * (1 / (1 + odds.clock + odds.diseases));
    }

    void add_row(const Game& game) {
        float terms[TERMS]{};
        chances(game, terms);
        Row& row = rows.emplace_back();
        for (int term = 0; term < TERMS; term++) row.terms[term] = std::floor(terms[term] * ONE + 0.5f);
    }

    void add_known(Chances change) {
        rows.back().known[0] += change.clock;
        rows.back().known[1] += change.diseases;
    }

    template <class Cards>
    void take_off_luck(const Game& game, Cards come) {
        auto after = [&](Deck deck) {
            Game next = game;
            come(next, deck);
            return chances(next);
        };
        Chances usual{};
        for (int guess = 0; guess < IMAGINED; guess++)
            usual = usual + after({mixed(seed, game.unseen), (guess + 0.5) / IMAGINED});
        add_known(usual * (1. / IMAGINED) - after({seed}));
    }

    void act(Game& game, bool may_stray) {
        std::vector<Plan> plans = plan_turn(skill, game, RIVALS);
        game.at = plans[0].at;
        if (game.at.won() || game.deck_size() < 2) {
            game.ending = game.at.won() ? WON : CLOCK;
        } else if (uint64_t dice = mixed(seed, game.unseen, game.at.key());
                   may_stray && dice % STRAYING == 0) {
            Chances best = chances(game);
            game.at = plans[(dice >> 32) % plans.size()].at;
            add_known(best - chances(game));
        }
    }

    // Three rows: before the draw, before the Infect step, and after it.
    void finish_turn(Game& game) {
        add_row(game);
        take_off_luck(game, [](Game& next, Deck deck) { draw(next, deck, [](Game&) {}); });
        draw(game, {seed}, [&](Game& struck) { windows.before_intensify(struck); });
        if (game.ending) return;
        windows.before_infect(game);
        add_row(game);
        if (!game.quiet_night) take_off_luck(game, infect);
        infect(game, {seed});
        if (game.ending) return;
        add_row(game);
        pass_turn(game);
        act(game, true);
    }

public:
    Lesson(const Skill& skill, uint64_t seed, std::vector<Row>& rows)
        : skill(skill), seed(seed), windows(skill, seed), rows(rows) {}

    void play(Game game) {
        for (act(game, false); !game.ending;) finish_turn(game);
        add_known(chances(game));
        rows.back().last = true;
    }
};
