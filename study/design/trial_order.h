#pragma once

#include <array>
#include <compare>

#include "study/design/design.h"

namespace sightline::study {

inline constexpr int noCondition = -1;

/// How many options an attention check and a hazard trial's reading question have.
inline constexpr int pickOptions = 4;

/// Indices into the design's lists. A rating or hazard trial shows `left` alone. In a sequence, `left` is the first.
struct Trial {
    int excerpt = 0;
    int left = 0;
    int right = noCondition;
    bool practice = false;
    /// In an attention check, the option that the participant is told to pick, counted from 1. Otherwise 0.
    int dictated = 0;

    /// Whether it is one of those that the study is about.
    [[nodiscard]] bool isTest() const { return !practice && dictated == 0; }
    bool operator==(const Trial&) const = default;
};

/// With the design's seed, all that a participant's order depends on.
struct SeatId {
    /// 0 where the study was made. Each copy has its own number, and so its own orders.
    int station = 0;
    /// Counted from 0 at each station.
    int number = 0;

    bool operator==(const SeatId&) const = default;
};

/// With attention checks, and without practice.
int trialCount(const Design& design);

/// Practice first, then each round with every trial once.
/// - Seats 2k and 2k+1 get each round in opposite order and with opposite sides.
/// - With n trials in a round, every 2n seats form a Williams design: each trial is in each position, and follows
///   each other trial, equally often.
/// - A pair changes sides from excerpt to excerpt and from round to round.
/// - A hazard study shows each excerpt once, under conditions that rotate from seat to seat. Its first excerpts serve
///   for practice only.
/// - A staircase has the strongest level throughout, until `onStaircase` changes it.
std::vector<Trial> trialOrder(const Design& design, SeatId seat);

/// `trial` of a staircase at the level that follows from which of the test trials so far were answered rightly. It
/// starts at the strongest and steps down after each right answer until the first error. From then on three right
/// answers step down, and each error steps up.
Trial onStaircase(Trial trial, const Design& design, const std::vector<bool>& right);

/// The second task of a hazard trial: a number that one hologram shows for a moment.
struct Reading {
    std::array<int, pickOptions> options = {};
    /// Counted from 1.
    int right = 1;
    /// From the start of the clip.
    double fromSeconds = 0;
    double toSeconds = 0;
};

Reading readingOf(const Design& design, const Excerpt& excerpt);

/// For one participant, with reading, practice, answering and breaks.
double expectedMinutes(const Design& design);

}  // namespace sightline::study
