// The player of the training games, in its own turn: a beam search that asks the network about every
// position.
#pragma once
#include "options.h"

struct Skill {
    const Network& network;
    int width;
    double hunches;  // How much they count.
};

// A start for a network that knows nothing, and so would never see a win.
inline double hunch(Appraisal& appraisal, const Position& at) {
    double worth = 3 * size(at.cured) + 0.2 * size(at.stations);
    for (const Cubes& cubes : at.cubes)
        worth -= 0.05 * size(cubes.one) + 0.1 * size(cubes.two) + 0.3 * size(cubes.three);
    for (const Race& race : appraisal.holdings(at)) {
        worth += 2. / (1 + race.lead.missing);
        if (!race.lead.missing) worth -= 0.15 * appraisal.stations(at).to_station[at.pawns[race.lead.seat]];
    }
    return worth;
}

// In log odds of winning.
inline double worth(const Skill& skill, Appraisal& appraisal, const Position& at) {
    if (at.won()) return 100;
    Chances odds = appraisal.odds(at);
    return -std::log(odds.clock + odds.diseases) + (skill.hunches ? skill.hunches * hunch(appraisal, at) : 0);
}

// Deeds are few, so this many times more plans try them. That keeps most journeys alive until they pay off.
constexpr int DOING = 8;

struct Plan {
    Position at;
    double worth;
};

// After the best discards.
inline Plan within_limit(const Skill& skill, Appraisal& appraisal, const Position& at) {
    int seat = at.over_limit();
    if (seat < 0) return {at, worth(skill, appraisal, at)};
    Plan best{at, -1e9};
    for (int card : members{at.hands[seat]}) {
        Position next = at;
        next.discard(seat, bit(card));
        if (Plan plan = within_limit(skill, appraisal, next); plan.worth > best.worth) best = plan;
    }
    return best;
}

// The first `count` of these plans, with at most three that leave the pawns in the same places.
inline std::vector<int> varied(const std::vector<Plan>& plans, const std::vector<int>& order, size_t count) {
    std::vector<int> kept;
    for (int index : order) {
        auto same = [&](int other) {
            return std::ranges::equal(plans[other].at.pawns, plans[index].at.pawns);
        };
        if (kept.size() < count && std::ranges::count_if(kept, same) < 3) kept.push_back(index);
    }
    return kept;
}

// The `count` best ways to play the turn, best first.
inline std::vector<Plan> plan_turn(const Skill& skill, const Game& game, int count) {
    Appraisal appraisal(game, skill.network);
    Options options(appraisal);
    std::vector<Plan> plans;
    plans.reserve(2048);
    std::vector<uint32_t> seen(1 << 13);  // One that is forgotten is merely appraised again.
    auto visit = [&](const Position& at) {
        uint64_t key = at.key();
        if (std::exchange(seen[key % seen.size()], key >> 32) != key >> 32)
            plans.push_back(within_limit(skill, appraisal, at));
    };
    auto best_from = [&](size_t first, size_t most) {
        std::vector<int> order(plans.size() - first);
        std::iota(order.begin(), order.end(), first);
        most = min(most, order.size());
        std::partial_sort(order.begin(), order.begin() + most, order.end(),
                          [&](int one, int other) { return plans[one].worth > plans[other].worth; });
        order.resize(most);
        return order;
    };
    visit(game.at);
    for (size_t level = 0, left = game.at.actions_left;; left--) {
        for (int index : best_from(level, 1 + skill.width / 16)) {
            Position at = plans[index].at;
            options.events(at, at.events(), visit);
        }
        if (!left) break;
        std::vector<int> best = best_from(level, DOING * skill.width);
        level = plans.size();
        for (int index : best) options.deeds(plans[index].at, visit);
        for (int index : varied(plans, best, skill.width)) options.journeys(plans[index].at, visit);
    }
    std::vector<Plan> best;
    for (int index : best_from(0, count)) best.push_back(plans[index]);
    return best;
}
