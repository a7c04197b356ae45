#pragma once

#include <variant>

#include "study/analysis/analysis.h"

// Each table is declared once here. The workspace, the report, the CSV files and the commands all show these.
namespace sightline::study {

enum class Shown { Text, Whole, Decimal, Fine, Significant, Percent, PValue, OnlyInFiles };

struct Column {
    std::string key;
    std::string label;
    Shown shown = Shown::Text;
};

/// Text, a truth value or a number. NaN is an empty cell.
using Cell = std::variant<std::string, bool, int, double>;

struct Table {
    /// Names its CSV file and its JSON key.
    std::string name;
    std::string title;
    std::string note;
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;
};

/// Rounded for reading.
std::string cellText(const Cell& cell, Shown shown);

template <typename T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// A value, its standard error and its interval. `prefix` goes before the last three's keys.
std::vector<Column> estimateColumns(const std::string& key, const std::string& label, const std::string& prefix = {},
                                    Shown shown = Shown::Decimal);
std::vector<Cell> estimateCells(const Estimate& estimate);

inline std::string measureName(const Design& design, int measure) {
    return measureAt(design, measure).name;
}

/// Detection in a hazard study, and thresholds on a staircase.
std::vector<Table> taskTables(const Study& study, const Analysis& analysis);
/// Subjects' bias and inconsistency, and the questionnaires' subscales, as far as the design has them.
std::vector<Table> peopleTables(const Study& study, const Analysis& analysis);

/// Those, with comparisons, scores, ratings, clips, correlations and participants.
std::vector<Table> resultTables(const Study& study, const Analysis& analysis);

/// How far each participant has come. It shows no answers.
Table rosterTable(const Study& study);

/// One row for each trial, and one for each participant's questionnaire.
Table answersTable(const Study& study, const Analysis& analysis);
Table questionnaireTable(const Study& study);

}  // namespace sightline::study
