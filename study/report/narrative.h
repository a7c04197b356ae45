#pragma once

#include "study/analysis/analysis.h"

// The sentences that go with the tables. They are plain text, and hold users' own words.
namespace sightline::study {

inline constexpr const char* simulatedNotice =
    "These answers are simulated. No person gave them, and they are not findings.";

/// Who and what was analysed, and whatever a reader must know before trusting the tables.
std::vector<std::string> remarksOn(const Study& study, const Analysis& analysis);

/// The procedure and the statistics, as paragraphs for a paper.
std::vector<std::string> methodOf(const Study& study, const Analysis& analysis);

}  // namespace sightline::study
