#include <fmt/format.h>

#include <cmath>

#include "study/report/narrative.h"
#include "study/report/tables.h"

namespace sightline::study {
namespace {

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
                       : "People whose own mean was higher for each condition. The exact test counts people.",
                   {{"measure", "Measure", pairs ? Shown::OnlyInFiles : Shown::Text},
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
                   "The mean of each person's own mean.",
                   joined({{"scale", "Scale"}, {"condition", "Condition"}}, meanColumns()),
                   {}};
    if (design.method == Method::Pairs) {
        table.note += fmt::format(" A condition was rated only when it was chosen as the {} of a pair.",
                                  design.chosen == Chosen::Worse ? "worse" : "better");
    }
    if (design.method == Method::Comparison) table.note += " Each is rated against the first condition, which is 0.";
    const std::vector<Measure> measures = gradedMeasures(design);
    if (std::ranges::count(measures, Measure::Kind::Dmos, &Measure::kind) > 0) {
        table.note += " DMOS is a rating less the same person's rating of the reference, plus the top of the scale.";
    }
    for (std::size_t measure = 0; measure < measures.size() && measures[measure].isRating(); ++measure) {
        for (std::size_t i = design.method == Method::Comparison ? 1 : 0; i < design.conditions.size(); ++i) {
            table.rows.push_back(joined({measures[measure].name, design.conditions[i].name},
                                        meanCells(analysis.conditions[i].ratings[measure])));
        }
    }
    return table;
}

Table clipsTable(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    const bool hazard = design.method == Method::Hazard;
    Table table = {"clips",
                   "Clips",
                   hazard ? "Cover is the share of the hazard that holograms hid just after its onset."
                          : "A reference clip has no PSNR.",
                   {{"measure", "Measure"}, {"excerpt", "Excerpt"}, {"condition", "Condition"}},
                   {}};
    const std::vector<Column> quality = {{"psnr", "PSNR (dB)", Shown::Decimal}, {"ssim", "SSIM", Shown::Fine}};
    const std::vector<Column> sight = {{"onset_ms", "Onset (ms)", Shown::Whole}, {"cover", "Cover", Shown::Percent}};
    table.columns = joined(joined(table.columns, hazard ? sight : quality), meanColumns());
    const std::size_t conditions = design.conditions.size();
    for (const int measure : measuresOf(design)) {
        const std::string name = measureName(design, measure);
        for (std::size_t i = 0; i < study.clips.size(); ++i) {
            const Clip& clip = study.clips[i];
            const Mean& mean = analysis.clips[i].of(measure);
            if (hazard && mean.participants == 0) continue;
            const double onsetMs = clip.onset ? 1000 * *clip.onset / design.framesPerSecond : unknown;
            table.rows.push_back(
                joined({name, design.excerpts[i / conditions].name, design.conditions[i % conditions].name,
                        hazard ? onsetMs : clip.psnr, hazard ? clip.cover : clip.ssim},
                       meanCells(mean)));
        }
    }
    return table;
}

Table correlationsTable(const Design& design, const Analysis& analysis) {
    Table table = {"correlations",
                   design.method == Method::Hazard ? "Answers against cover" : "Answers against picture quality",
                   "Each clip is one point. The intervals, by Fisher's z, take the clips to be independent.",
                   {{"measure", "Measure"},
                    {"metric", "Against"},
                    {"clips", "Clips", Shown::Whole},
                    {"pearson", "Pearson", Shown::Decimal},
                    {"pearson_low", "95% from", Shown::Decimal},
                    {"pearson_high", "to", Shown::Decimal},
                    {"spearman", "Spearman", Shown::Decimal},
                    {"spearman_low", "95% from", Shown::Decimal},
                    {"spearman_high", "to", Shown::Decimal}},
                   {}};
    for (const Correlation& each : analysis.correlations) {
        table.rows.push_back({measureName(design, each.measure), std::string(metricName(each.metric)), each.clips,
                              each.pearson.value, each.pearson.low, each.pearson.high, each.spearman.value,
                              each.spearman.low, each.spearman.high});
    }
    return table;
}

Table participantsTable(const Study& study, const Analysis& analysis) {
    const auto shownIf = [](bool applies, Shown shown) { return applies ? shown : Shown::OnlyInFiles; };
    const Shown side = shownIf(study.design.asksChoice(), Shown::Whole);
    const bool repeats = study.design.method != Method::Hazard && study.design.method != Method::Staircase;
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
                    {"contradictions", "Contradictions", shownIf(repeats, Shown::Whole)},
                    {"checks", "of", shownIf(repeats, Shown::Whole)},
                    {"agreement", "Agreement", shownIf(repeats, Shown::Decimal)},
                    {"side_biased", "", Shown::OnlyInFiles},
                    {"inconsistent", "", Shown::OnlyInFiles},
                    {"median_response_ms", "Response (ms)", Shown::Whole},
                    {"replays", "Replays", Shown::Whole},
                    {"dropped_share", "Dropped", Shown::Percent},
                    {"failed_attention_checks", "", Shown::OnlyInFiles},
                    {"display", "", Shown::OnlyInFiles}},
                   {}};
    for (std::size_t i = 0; i < study.participants.size(); ++i) {
        const Participant& participant = study.participants[i];
        const RaterCheck& check = analysis.raters[i];
        std::vector<std::string> flags;
        if (check.sideBiased) flags.emplace_back("side bias");
        if (check.selfContradicting) flags.emplace_back("contradicts self");
        if (check.atOdds) flags.emplace_back("at odds with others");
        if (check.failedChecks > 0) flags.emplace_back("failed an attention check");
        table.rows.push_back({participant.code,
                              fmt::format("{}", fmt::join(flags, ", ")),
                              participant.seat.station,
                              participant.seat.number,
                              participant.consentDate,
                              check.trials,
                              hasFinished(participant, study.design),
                              analysis.includes(i),
                              check.leftChoices,
                              check.rightChoices,
                              check.sideP,
                              check.contradictions,
                              check.checks,
                              check.agreement,
                              check.sideBiased,
                              check.inconsistent(),
                              check.medianResponseMs,
                              check.replays,
                              check.droppedShare,
                              check.failedChecks,
                              displayText(participant.display, {})});
    }
    return table;
}

}  // namespace

std::vector<Column> estimateColumns(const std::string& key, const std::string& label, const std::string& prefix,
                                    Shown shown) {
    return {{key, label, shown},
            {prefix + "standard_error", "", Shown::OnlyInFiles},
            {prefix + "low", "95% from", shown},
            {prefix + "high", "to", shown}};
}

std::vector<Cell> estimateCells(const Estimate& estimate) {
    return {estimate.value, estimate.error, estimate.low, estimate.high};
}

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
    case Shown::Significant:
        return fmt::format("{:.3g}", number);
    case Shown::Percent:
        return fmt::format("{:.1f}%", 100 * number);
    case Shown::PValue:
        return number < 1e-4 ? "< 0.0001" : fmt::format("{:.4f}", number);
    default:
        return fmt::format("{:g}", number);
    }
}

std::vector<Table> resultTables(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    const std::vector<Table> common = {comparisonsTable(design, analysis), scoresTable(design, analysis),
                                       ratingsTable(design, analysis), clipsTable(study, analysis),
                                       correlationsTable(design, analysis)};
    return joined(joined(taskTables(study, analysis), common),
                  joined(peopleTables(study, analysis), {participantsTable(study, analysis)}));
}

}  // namespace sightline::study
