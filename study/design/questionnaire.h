#pragma once

#include "study/design/design.h"

namespace sightline::study {

/// The design's single questions, and then each block's items as often as it is asked. Replies are kept by an index
/// into this list.
std::vector<Question> allQuestions(const Design& design);

/// A single question, or a block's items.
struct QuestionPage {
    /// Empty for a single question.
    std::optional<int> block;
    /// Indices into `allQuestions`.
    std::vector<int> questions;
};

/// In the order shown: the blocks stand next to the trials.
std::vector<QuestionPage> questionPages(const Design& design, Moment moment);

/// `weight` times the sum of some items' scores.
struct Subscale {
    struct Item {
        int index = 0;
        bool reversed = false;
    };

    std::string name;
    double weight = 1;
    std::vector<Item> items;
};

/// Throws an InputError that quotes the line that it cannot read.
std::vector<Subscale> subscalesOf(const Block& block);

/// The Simulator Sickness Questionnaire of Kennedy, Lane, Berbaum and Lilienthal (1993), before and after the trials.
Block sicknessQuestionnaire(const std::string& language);

}  // namespace sightline::study
