#pragma once

#include "study/report/html_report.h"
#include "study/report/tables.h"

namespace sightline::study {

/// A list with an object for each row.
Json tableToJson(const Table& table);

/// The remarks and result tables, with numbers unrounded.
Json resultsToJson(const Study& study, const Analysis& analysis);

/// The same, rounded and lined up for a terminal.
std::string resultsToText(const Study& study, const Analysis& analysis);

/// Writes every table as CSV, the figures and report.html into `out`, in place of an earlier export of this study.
/// Other files stay, and one that is in the way is replaced only as the output rule allows.
void exportResults(const Study& study, const Analysis& analysis, const std::vector<DrawnFigure>& figures,
                   const std::filesystem::path& out, bool overwrite = false, const Progress& progress = {});

}  // namespace sightline::study
