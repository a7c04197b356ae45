#pragma once

#include "study/analysis/analysis.h"

// The sentences that go with the tables. They are plain text, and hold users' own words.
namespace sightline::study {

inline constexpr const char* simulatedNotice =
    "These answers are simulated. No person gave them, and they are not findings.";

/// Who and what was analysed, and whatever a reader must know before trusting the tables.
std::vector<std::string> remarksOn(const Study& study, const Analysis& analysis);

/// With pixels per degree if `distanceCm` is known. Empty for one that was not recorded.
std::string displayText(const Display& display, std::optional<double> distanceCm);

/// The procedure and the statistics, as paragraphs for a paper.
std::vector<std::string> methodOf(const Study& study, const Analysis& analysis);

}  // namespace sightline::study
