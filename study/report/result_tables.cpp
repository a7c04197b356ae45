#include <fmt/format.h>

#include <cmath>

#include "study/report/tables.h"

namespace sightline::study {
namespace {

template <typename T>
std::vector<T> joined(std::vector<T> first, const std::vector<T>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::vector<Column> estimateColumns(const std::string& key, const std::string& label) {
    return {{key, label, Shown::Decimal},
            {"standard_error", "", Shown::OnlyInFiles},
            {"low", "95% from", Shown::Decimal},
            {"high", "to", Shown::Decimal}};
}

std::vector<Cell> estimateCells(const Estimate& estimate) {
    return {estimate.value, estimate.error, estimate.low, estimate.high};
}

std::vector<Column> meanColumns() {
    return joined({{"participants", "People", Shown::Whole}, {"trials", "Trials", Shown::Whole}},
                  estimateColumns("mean", "Mean"));
}

std::vector<Cell> meanCells(const Mean& mean) {
    return joined({mean.participants, mean.trials}, estimateCells(mean.estimate));
}

Table comparisonsTable(const Design& design, const Analysis& analysis) {
    const bool pairs = design.method == Method::Pairs;
    const Shown wins = pairs ? Shown::Whole : Shown::OnlyInFiles;
    Table table = {"comparisons",
                   pairs ? "Preferences" : "Comparisons",
                   pairs
                       ? "Trials in which each condition was preferred, and people who mostly preferred it. The exact "
                         "test counts people."
                       : "People whose mean rating was higher for each condition. The exact test counts people.",
                   {{"measure", "Scale", pairs ? Shown::OnlyInFiles : Shown::Text},
                    {"a", "A"},
                    {"b", "B"},
                    {"trials_for_a", "Trials A", wins},
                    {"trials_for_b", "Trials B", wins},
                    {"participants_for_a", "People A", Shown::Whole},
                    {"participants_for_b", "People B", Shown::Whole},
                    {"participants_tied", "Tied", Shown::Whole},
                    {"share_for_a", "", Shown::OnlyInFiles},
                    {"share_low", "", Shown::OnlyInFiles},
                    {"share_high", "", Shown::OnlyInFiles},
                    {"p", "p", Shown::PValue},
                    {"p_holm", "p (Holm)", Shown::PValue}},
                   {}};
    for (const Comparison& each : analysis.comparisons) {
        const Estimate share = exactShare(each.forFirst, each.forFirst + each.forSecond);
        table.rows.push_back({measureName(design, each.measure), design.conditions[each.first].name,
                              design.conditions[each.second].name, pairs ? Cell(each.firstWins) : unknown,
                              pairs ? Cell(each.secondWins) : unknown, each.forFirst, each.forSecond, each.tied,
                              share.value, share.low, share.high, each.p, each.adjustedP});
    }
    return table;
}

Table scoresTable(const Design& design, const Analysis& analysis) {
    Table table = {"scores",
                   "Bradley–Terry scores",
                   "Higher is better. A lead of 1 means being preferred in 73% of trials.",
                   joined({{"condition", "Condition"}}, estimateColumns("score", "Score")),
                   {}};
    table.columns.push_back({"smoothed", "", Shown::OnlyInFiles});
    const BradleyTerry& fit = analysis.bradleyTerry;
    for (std::size_t i = 0; i < fit.scores.size(); ++i) {
        table.rows.push_back(joined({design.conditions[i].name}, joined(estimateCells(fit.scores[i]), {fit.smoothed})));
    }
    return table;
}

Table ratingsTable(const Design& design, const Analysis& analysis) {
    Table table = {"ratings",
                   "Mean ratings",
                   "The mean of each person's own mean, from 1 to 5.",
                   joined({{"scale", "Scale"}, {"condition", "Condition"}}, meanColumns()),
                   {}};
    if (design.method == Method::Pairs) {
        table.note += fmt::format(" A condition was rated only when it was chosen as the {} of a pair.",
                                  design.chosen == Chosen::Worse ? "worse" : "better");
    }
    for (std::size_t scale = 0; scale < design.scales.size(); ++scale) {
        for (std::size_t i = 0; i < design.conditions.size(); ++i) {
            table.rows.push_back(joined({design.scales[scale].name, design.conditions[i].name},
                                        meanCells(analysis.conditions[i].ratings[scale])));
        }
    }
    return table;
}

Table clipsTable(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    Table table = {"clips",
                   "Clips",
                   "A reference clip has no PSNR.",
                   joined({{"measure", "Measure"},
                           {"excerpt", "Excerpt"},
                           {"condition", "Condition"},
                           {"psnr", "PSNR (dB)", Shown::Decimal},
                           {"ssim", "SSIM", Shown::Fine}},
                          meanColumns()),
                   {}};
    const std::size_t conditions = design.conditions.size();
    for (const int measure : measuresOf(design)) {
        for (std::size_t i = 0; i < study.clips.size(); ++i) {
            table.rows.push_back(
                joined({measureName(design, measure), design.excerpts[i / conditions].name,
                        design.conditions[i % conditions].name, study.clips[i].psnr, study.clips[i].ssim},
                       meanCells(analysis.clips[i].of(measure))));
        }
    }
    return table;
}

Table correlationsTable(const Design& design, const Analysis& analysis) {
    Table table = {"correlations",
                   "Answers against picture quality",
                   "Each clip is one point.",
                   {{"measure", "Measure"},
                    {"metric", "Against"},
                    {"clips", "Clips", Shown::Whole},
                    {"pearson", "Pearson", Shown::Decimal},
                    {"spearman", "Spearman", Shown::Decimal}},
                   {}};
    for (const Correlation& each : analysis.correlations) {
        table.rows.push_back({measureName(design, each.measure),
                              std::string(each.metric == Metric::Psnr ? "PSNR" : "SSIM"), each.clips, each.pearson,
                              each.spearman});
    }
    return table;
}

Table participantsTable(const Study& study, const Analysis& analysis) {
    const Shown side = study.design.method == Method::Pairs ? Shown::Whole : Shown::OnlyInFiles;
    Table table = {"participants",
                   "Participants",
                   "A flag is a reason to look. Nobody is left out unless you ask for it.",
                   {{"participant", "Code"},
                    {"flags", "Flags"},
                    {"station", "", Shown::OnlyInFiles},
                    {"seat", "", Shown::OnlyInFiles},
                    {"consent_date", "", Shown::OnlyInFiles},
                    {"trials", "Trials", Shown::Whole},
                    {"finished", "Finished"},
                    {"included", "Analysed"},
                    {"chose_left", "Left", side},
                    {"chose_right", "Right", side},
                    {"side_p", "", Shown::OnlyInFiles},
                    {"contradictions", "Contradictions", Shown::Whole},
                    {"checks", "of", Shown::Whole},
                    {"agreement", "Agreement", Shown::Decimal},
                    {"side_biased", "", Shown::OnlyInFiles},
                    {"inconsistent", "", Shown::OnlyInFiles},
                    {"median_response_ms", "Response (ms)", Shown::Whole},
                    {"replays", "Replays", Shown::Whole},
                    {"dropped_share", "Dropped", Shown::Percent}},
                   {}};
    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        const Participant& participant = study.participants[i];
        const RaterCheck& check = analysis.raters[i];
        std::vector<std::string> flags;
        if (check.sideBiased) flags.emplace_back("side bias");
        if (check.selfContradicting) flags.emplace_back("contradicts self");
        if (check.atOdds) flags.emplace_back("at odds with others");
        table.rows.push_back({participant.code, fmt::format("{}", fmt::join(flags, ", ")), participant.seat.station,
                              participant.seat.number, participant.consentDate, check.trials,
                              hasFinished(participant, study.design), static_cast<bool>(analysis.included[i]),
                              check.leftChoices, check.rightChoices, check.sideP, check.contradictions, check.checks,
                              check.agreement, check.sideBiased, check.inconsistent(), check.medianResponseMs,
                              check.replays, check.droppedShare});
    }
    return table;
}

}  // namespace

std::string cellText(const Cell& cell, Shown shown) {
    if (const auto* text = std::get_if<std::string>(&cell)) return *text;
    if (const auto* truth = std::get_if<bool>(&cell)) return *truth ? "yes" : "no";
    if (const auto* whole = std::get_if<int>(&cell)) return std::to_string(*whole);
    const double number = std::get<double>(cell);
    if (std::isnan(number)) return "–";
    switch (shown) {
    case Shown::Whole:
        return fmt::format("{:.0f}", number);
    case Shown::Decimal:
        return fmt::format("{:.2f}", std::abs(number) < 0.005 ? 0 : number);
    case Shown::Fine:
        return fmt::format("{:.3f}", number);
    case Shown::Percent:
        return fmt::format("{:.1f}%", 100 * number);
    case Shown::PValue:
        return number < 1e-4 ? "< 0.0001" : fmt::format("{:.4f}", number);
    default:
        return fmt::format("{:g}", number);
    }
}

std::string measureName(const Design& design, int measure) {
    return measure == choiceMeasure ? "share preferred" : design.scales[measure].name;
}

std::vector<Table> resultTables(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    return {comparisonsTable(design, analysis),  scoresTable(design, analysis),
            ratingsTable(design, analysis),      clipsTable(study, analysis),
            correlationsTable(design, analysis), participantsTable(study, analysis)};
}

}  // namespace sightline::study
