#pragma once

#include "study/import/answer_import.h"
#include "study/import/tidy_table.h"

namespace sightline::study {

/// Where a table has what an import needs.
struct AnswerColumns {
    /// Without one, the file is one participant's, and is named after them.
    std::optional<int> participant;
    std::optional<int> excerpt;
    std::optional<int> practice;
    /// Our own exports have these two.
    std::optional<int> included;
    std::optional<int> simulated;
    /// A rating study has only `left`, and a pair study all three.
    int left = 0;
    std::optional<int> right;
    int choice = 0;
    std::vector<int> ratings;
    /// jsPsych counts buttons from 0.
    bool fromJsPsych = false;
    /// Which these are, as a sentence.
    std::string description;
};

/// The names by which a header is known.
std::vector<std::string> telltaleColumns(const ImportSettings& settings);

AnswerColumns findAnswerColumns(const TidyTable& table, const ImportSettings& settings);

}  // namespace sightline::study
