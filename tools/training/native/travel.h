// As travel.py.
#pragma once
#include <numeric>

#include "game.h"

struct Routes {
    uint8_t to_station[CITY_COUNT], free[CITY_COUNT][CITY_COUNT];
    double remoteness, color_to_station[4];

    void set(Bits stations) {
        std::fill_n(to_station, CITY_COUNT, CITY_COUNT);
        for (int station : members{stations})
            for (int to = 0; to < CITY_COUNT; to++)
                to_station[to] = min(to_station[to], DISTANCE[station][to]);
        remoteness = 0;
        std::fill_n(color_to_station, 4, 0.);
        for (int city = 0; city < CITY_COUNT; city++) {
            uint8_t boarded = to_station[city] + 1;
            for (int to = 0; to < CITY_COUNT; to++)
                free[city][to] = min(DISTANCE[city][to], uint8_t(boarded + to_station[to]));
            if (city % 4 == 0) remoteness += mean(city) / (CITY_COUNT / 4);
            color_to_station[COLOR_OF[city]] += to_station[city] / 12.;
        }
    }
    double mean(int city) const {
        return std::accumulate(free[city], free[city] + CITY_COUNT, 0) / double(CITY_COUNT);
    }
};

struct Reach {
    int city, station, anywhere;
    uint8_t free[CITY_COUNT], to[CITY_COUNT];

    void set(const Routes& routes, int origin, Bits fares, bool expert) {
        city = origin;
        station = routes.to_station[city];
        anywhere = CITY_COUNT;
        std::copy_n(routes.free[city], CITY_COUNT, free);
        if (expert) station = min(station, 1);
        if (expert && fares) anywhere = station + 1;
        for (int card : members{fares}) {
            anywhere = min(anywhere, free[card] + 1);
            station = min({station, free[card] + 1, routes.to_station[card] + 1});
        }
        for (int goal = 0; goal < CITY_COUNT; goal++) to[goal] = min(free[goal], uint8_t(anywhere));
        for (int card : members{fares})
            for (int goal = 0; goal < CITY_COUNT; goal++)
                to[goal] = min(to[goal], uint8_t(routes.free[card][goal] + 1));
    }
};
