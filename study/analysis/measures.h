#pragma once

#include "study/store/records.h"

namespace sightline::study {

/// Stands for the choice between two clips where a measure's index is expected.
inline constexpr int choiceMeasure = -1;

/// A number that trials yield, and that is averaged by condition and by clip.
struct Measure {
    enum class Kind { Choice, Rating, Dmos, Hits, FalseAlarms, Reaction, Reading };

    Kind kind = Kind::Choice;
    std::string name = "share preferred";
    /// Names its figures' files.
    std::string key = "preference";
    /// Where intervals are cut. A measure without an upper end has infinity.
    double lowest = 0;
    double highest = 1;
    int scale = 0;

    [[nodiscard]] bool isRating() const { return kind == Kind::Rating || kind == Kind::Dmos; }
};

inline constexpr std::size_t maxMeasures = 2 * maxScales;

/// All but the choice: each scale, and then each scale's DMOS or the hazard task's measures.
std::vector<Measure> gradedMeasures(const Design& design);

/// The choice, in a pair study, and then the indices of those.
std::vector<int> measuresOf(const Design& design);
Measure measureAt(const Design& design, int index);

/// In a comparison study a rating is turned round where needed, so that it is of this condition against the first.
int ratedCondition(const Answer& answer, const Design& design);
double ratingOf(const Answer& answer, const Design& design, int scale);

enum class Detection { Hit, Miss, Early, FalseAlarm, Rejection };

/// Nobody reacts faster, so an earlier press cannot be an answer to the hazard.
inline constexpr int fastestReactionMs = 100;

Detection detectionOf(const Answer& answer, const Design& design);
bool readRightly(const Answer& answer, const Design& design);

/// What `answer` adds to `measure`, or NaN. DMOS needs two answers, and so is always NaN here.
double valueOf(const Measure& measure, const Answer& answer, const Design& design);

}  // namespace sightline::study
