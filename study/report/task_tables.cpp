#include <fmt/format.h>

#include "core/statistics/inference.h"
#include "study/report/tables.h"

namespace sightline::study {
namespace {

Table detectionTable(const Design& design, const Analysis& analysis) {
    Table table = {
        "detection",
        "Detection",
        "An early press came before the hazard could be seen, and counts as a miss. Reaction times are of hits "
        "only, so they flatter a condition with many misses. Guessing reads 25% of the numbers.",
        {{"condition", "Condition"},
         {"cover", "Cover", Shown::Percent},
         {"hits", "Hits", Shown::Whole},
         {"misses", "Misses", Shown::Whole},
         {"early", "Early", Shown::Whole},
         {"false_alarms", "False alarms", Shown::Whole},
         {"trials_without_hazard", "of", Shown::Whole}},
        {}};
    table.columns = joined(joined(table.columns, estimateColumns("d_prime", "d′", "d_prime_")),
                           joined(estimateColumns("reaction_ms", "Reaction (ms)", "reaction_", Shown::Whole),
                                  estimateColumns("read", "Read", "read_", Shown::Percent)));
    const std::vector<Measure> measures = gradedMeasures(design);
    for (std::size_t i = 0; i < analysis.sensitivities.size(); ++i) {
        const Sensitivity& each = analysis.sensitivities[i];
        const auto cellsOf = [&](Measure::Kind kind) {
            return estimateCells(analysis.conditions[i]
                                     .ratings[std::ranges::find(measures, kind, &Measure::kind) - measures.begin()]
                                     .estimate);
        };
        const int falseAlarms = each.count(Detection::FalseAlarm);
        const std::vector<Cell> counts = {design.conditions[i].name,
                                          each.cover,
                                          each.count(Detection::Hit),
                                          each.count(Detection::Miss),
                                          each.count(Detection::Early),
                                          falseAlarms,
                                          falseAlarms + each.count(Detection::Rejection)};
        table.rows.push_back(joined(joined(counts, estimateCells(each.dPrime)),
                                    joined(cellsOf(Measure::Kind::Reaction), cellsOf(Measure::Kind::Reading))));
    }
    return table;
}

std::vector<Table> thresholdTables(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    const Thresholds& found = analysis.thresholds;
    if (found.own.empty()) return {};
    Table mean = {
        "threshold",
        "Threshold",
        "Where people pick the right clip of two in 74% of trials: the geometric mean of their own thresholds.",
        {{"level", "Of"}, {"participants", "People", Shown::Whole}},
        {joined({levelName(design), static_cast<int>(found.own.size())},
                joined(estimateCells(found.mean), {found.slope, found.tooKeen, found.tooDull}))}};
    mean.columns = joined(joined(mean.columns, estimateColumns("threshold", "Threshold", "", Shown::Significant)),
                          {{"slope", "Slope", Shown::Decimal},
                           {"before_weakest", "Before the weakest level", Shown::Whole},
                           {"beyond_strongest", "Beyond the strongest", Shown::Whole}});
    Table levels = {"levels",
                    "Levels",
                    "All participants' trials. A staircase takes only the keenest down to the weakest levels.",
                    {{"condition", "Condition"},
                     {"level", "Level", Shown::Significant},
                     {"trials", "Trials", Shown::Whole},
                     {"share_right", "Right", Shown::Percent}},
                    {}};
    for (std::size_t i = 0; i < found.right.size(); ++i) {
        const Condition& condition = design.conditions[i + 1];
        levels.rows.push_back(
            {condition.name, levelOf(condition), found.right[i].count, found.right[i].sum / found.right[i].count});
    }
    Table own = {"own_thresholds",
                 "Each person's threshold",
                 "One outside the levels is only a bound.",
                 {{"participant", "Code"}, {"threshold", "Threshold", Shown::Significant}},
                 {}};
    const People people = includedIn(study, analysis);
    for (std::size_t i = 0; i < people.size(); ++i) own.rows.push_back({people[i]->code, found.own[i]});
    return {mean, levels, own};
}

std::vector<Table> subjectTables(const Study& study, const Analysis& analysis) {
    const Design& design = study.design;
    Table subjects = {
        "subjects",
        "Bias and inconsistency",
        "Bias is how far above the others a person rates, and inconsistency the standard deviation of what is left.",
        joined(joined({{"scale", "Scale"}, {"participant", "Code"}}, estimateColumns("bias", "Bias", "bias_")),
               estimateColumns("inconsistency", "Inconsistency", "inconsistency_")),
        {}};
    Table recovered = {
        "recovered",
        "Recovered quality",
        "Each clip's rating without the raters' biases, and with less weight on the inconsistent. With few "
        "ratings from each person, one rater can take all the weight, and the intervals are then too narrow.",
        joined({{"scale", "Scale"}, {"excerpt", "Excerpt"}, {"condition", "Condition"}},
               estimateColumns("quality", "Quality")),
        {}};
    const People people = includedIn(study, analysis);
    const std::size_t conditions = design.conditions.size();
    for (std::size_t scale = 0; scale < analysis.subjectModels.size(); ++scale) {
        const SubjectModel& model = analysis.subjectModels[scale];
        const std::string& name = design.scales[scale].name;
        for (std::size_t i = 0; i < people.size(); ++i) {
            subjects.rows.push_back(joined(joined({name, people[i]->code}, estimateCells(model.biases[i])),
                                           estimateCells(model.inconsistencies[i])));
        }
        for (std::size_t i = 0; i < model.qualities.size(); ++i) {
            if (std::isnan(model.qualities[i].value)) continue;
            recovered.rows.push_back(
                joined({name, design.excerpts[i / conditions].name, design.conditions[i % conditions].name},
                       estimateCells(model.qualities[i])));
        }
    }
    return {recovered, subjects};
}

Table subscalesTable(const Study& study, const Analysis& analysis) {
    Table table = {
        "subscales",
        "Questionnaire scores",
        "A score needs all its items. The change is each person's after less their before, with a paired t-test.",
        joined(joined({{"questionnaire", "Questionnaire"},
                       {"subscale", "Subscale"},
                       {"when", "When"},
                       {"participants", "People", Shown::Whole}},
                      estimateColumns("mean", "Mean")),
               {{"p", "p", Shown::PValue}}),
        {}};
    for (const SubscaleScores& each : subscaleScoresOf(study.design, heardIn(study, analysis))) {
        std::vector<double> change(each.before.size());
        std::ranges::transform(each.after, each.before, change.begin(), std::minus());
        const auto addRow = [&](const std::string& when, std::vector<double> scores) {
            std::erase_if(scores, [](double score) { return std::isnan(score); });
            if (scores.empty()) return;
            const Estimate mean = meanOf(scores);
            const int count = static_cast<int>(scores.size());
            table.rows.push_back(
                joined(joined({study.design.blocks[each.block].name, each.name, when, count}, estimateCells(mean)),
                       {when == "change" ? studentP(mean, count) : unknown}));
        };
        addRow("before", each.before);
        addRow("after", each.after);
        addRow("change", change);
    }
    return table;
}

}  // namespace

std::vector<Table> taskTables(const Study& study, const Analysis& analysis) {
    if (study.design.method == Method::Hazard) return {detectionTable(study.design, analysis)};
    return thresholdTables(study, analysis);
}

std::vector<Table> peopleTables(const Study& study, const Analysis& analysis) {
    std::vector<Table> tables = analysis.subjectModels.empty() ? std::vector<Table>() : subjectTables(study, analysis);
    if (!study.design.blocks.empty()) tables.push_back(subscalesTable(study, analysis));
    return tables;
}

}  // namespace sightline::study
