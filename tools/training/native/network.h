// Some members of the network of engine/advisor/player/network/layers.py, in floating point.
#pragma once
#include <cstring>

#include "game.h"

// As wide as the processor's registers. The compiler makes very slow code of wider ones.
typedef float Lanes __attribute__((vector_size(__BIGGEST_ALIGNMENT__)));
constexpr int LANES = sizeof(Lanes) / sizeof(float);

template <int SIZE>
struct Layer {
    Lanes lanes[SIZE / LANES];
    float operator[](unsigned unit) const { return lanes[unit / LANES][unit % LANES]; }
    void add(const Layer& other, float amount = 1) {
        for (int index = 0; index < SIZE / LANES; index++) lanes[index] += other.lanes[index] * amount;
    }
};
using Vector = Layer<MEMBERS * FIRST_UNITS>;

// Terms with their amounts.
struct Tally {
    int count = 0, terms[512];
    float amounts[512];
    void add(int term, double amount = 1) {
        terms[count] = term;
        amounts[count] = amount;
        count += amount != 0;
    }
};

// Of losing to the clock, and to the diseases.
struct Chances {
    double clock, diseases;
    Chances operator+(Chances other) const { return {clock + other.clock, diseases + other.diseases}; }
    Chances operator-(Chances other) const { return {clock - other.clock, diseases - other.diseases}; }
    Chances operator*(double factor) const { return {clock * factor, diseases * factor}; }
};

struct Network {
    Vector first[TERMS];
    Layer<SECOND_UNITS> second[MEMBERS * FIRST_UNITS];
    float outputs[MEMBERS][SECOND_UNITS][2];

    explicit Network(const float* weights) {
        std::memcpy(static_cast<void*>(this), weights, sizeof first + sizeof second + sizeof outputs);
        for (int term = 0; term < TERMS; term++)
            if (LOWEST_STEP[term] < term) first[term].add(first[term - 1]);
    }

    Vector sum(const Tally& tally) const {
        Vector total{};
        for (int index = 0; index < tally.count; index++)
            total.add(first[tally.terms[index]], tally.amounts[index]);
        return total;
    }

    // Each kind of loss against a win.
    Chances odds(Vector terms) const {
        for (Lanes& lanes : terms.lanes) lanes = lanes > 0 ? lanes : 0;
        float clock = 0, diseases = 0;
        for (unsigned member = 0; member < MEMBERS; member++) {
            Layer<SECOND_UNITS> parts[4]{};  // Four sums run side by side.
            for (unsigned unit = member * FIRST_UNITS; unit < (member + 1) * FIRST_UNITS; unit += 4)
                for (int part = 0; part < 4; part++) parts[part].add(second[unit + part], terms[unit + part]);
            for (int part = 1; part < 4; part++) parts[0].add(parts[part]);
            for (Lanes& lanes : parts[0].lanes) lanes = lanes > 0 ? lanes : 0;
            for (int unit = 0; unit < SECOND_UNITS; unit++) {
                clock += parts[0][unit] * outputs[member][unit][0];
                diseases += parts[0][unit] * outputs[member][unit][1];
            }
        }
        auto average = [](float sum) { return std::exp(std::clamp(sum / MEMBERS, -30.f, 30.f)); };
        return {average(clock), average(diseases)};
    }
};
