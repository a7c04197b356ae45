#pragma once

#include "core/base/progress.h"
#include "study/store/records.h"

namespace sightline::study {

/// A column that is not named here is looked for under its usual names.
struct ImportSettings {
    std::vector<std::string> files;
    std::string participant;
    std::string condition;
    std::string excerpt;
    std::vector<std::string> ratings;
    std::string left;
    std::string right;
    std::string choice;
    std::string chosen;
    std::string reference;
    std::optional<double> lowest;
    std::optional<double> highest;

    SettingList describe();
};

struct ImportedStudy {
    Study study;
    /// Which columns were taken, what was assumed and which rows were passed over.
    std::vector<std::string> notes;
};

/// Tables with one row for each trial, as a rating study or, if they have a left and a right condition, a pair study.
ImportedStudy importAnswers(const ImportSettings& settings, const Progress& progress = {});

}  // namespace sightline::study
