// As lookahead.py, but smaller.
#pragma once
#include "chance.h"
#include "search.h"

constexpr int LATER_TURNS = 2, REPLY_WIDTH = 6;

struct Line {
    Position first, last;
    double worth;
};

// The way to play the turn that does best with the turns after it. The plans come best first.
inline Position look_ahead(const Skill& skill, Game game, const std::vector<Plan>& plans) {
    if (skill.lines < 2 || plans[0].at.won()) return plans[0].at;
    std::vector<int> order(plans.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<Line> lines;
    for (int index : varied(plans, order, skill.lines, 2))
        lines.push_back({plans[index].at, plans[index].at, plans[index].worth});
    while (game.ahead < min(LATER_TURNS, game.deck_size() / 2)) {
        Game earlier = game;
        earlier.calm = true;
        Appraisal calm(earlier, skill.network);
        for (Line& line : lines) {
            if (line.last.won()) continue;
            Game later = game;
            later.at = line.last;
            pass_turn(later);
            later.ahead++;
            Plan reply = plan_turn({skill.network, REPLY_WIDTH, 1, skill.hunches}, later, 1)[0];
            double before = worth(skill, calm, line.last), gain = reply.worth - before;
            if (reply.at.won()) gain = max(plans[0].worth + FORESEEN_WIN - before, FORESEEN_WIN / 2);
            line.last = reply.at;
            line.worth += std::pow(TRUST, later.ahead) * gain;
        }
        std::ranges::stable_sort(lines, {}, [](const Line& line) { return -line.worth; });
        lines.resize((lines.size() + 1) / 2);
        pass_turn(game);
        game.ahead++;
    }
    return lines[0].first;
}
