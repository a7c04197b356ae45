#pragma once

#include <compare>

#include "study/design/design.h"

namespace sightline::study {

inline constexpr int noCondition = -1;

/// Indices into the design's lists. A rating trial shows `left` alone.
struct Trial {
    int excerpt = 0;
    int left = 0;
    int right = noCondition;
    bool practice = false;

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

/// Without practice.
int trialCount(const Design& design);

/// Practice first, then each round with every trial once.
/// - Seats 2k and 2k+1 get each round in opposite order and with opposite sides.
/// - With n trials in a round, every 2n seats form a Williams design: each trial is in each position, and follows
///   each other trial, equally often.
/// - A pair changes sides from excerpt to excerpt and from round to round.
std::vector<Trial> trialOrder(const Design& design, SeatId seat);

/// For one participant, with reading, practice, answering and breaks.
double expectedMinutes(const Design& design);

}  // namespace sightline::study
