#include "privacy/attack/defence_trial.h"

#include <fmt/format.h>

#include "core/files/json.h"
#include "core/tables/csv_writer.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/defence/privacy_budget.h"

namespace sightline {

std::string defenceLabel(const Defence& defence) {
    if (!defence) return "none";
    DisturbSettings settings = *defence;
    const Json usual = toJson(DisturbSettings().describe());
    std::string label = settings.mechanism;
    for (const Setting& setting : only(settings.describe(), mechanismNamed(settings.mechanism).settingKeys)) {
        if (setting.value() == usual[setting.key]) continue;
        const bool isFlag = setting.is<bool>() || setting.is<std::filesystem::path>();
        label += ", " + setting.key + (isFlag ? "" : " " + setting.text());
    }
    return label;
}

DefenceTrial::DefenceTrial(const Dataset& raw, const AttackSettings& settings)
    : raw_(raw), settings_(settings), oblivious_(raw, settings) {}

DefenceOutcome DefenceTrial::run(const Defence& defence, const Progress& progress) {
    DefenceOutcome outcome;
    outcome.defence = defence;
    if (!defence) {
        outcome.cost = measureCost(raw_, raw_);
        outcome.adaptive = outcome.oblivious = oblivious_.run(raw_, progress);
        outcome.notes = outcome.adaptive.notes;
        return outcome;
    }
    const Dataset disturbed = disturbDataset(raw_, *defence, progress.part(0, 0.1));
    outcome.cost = measureCost(raw_, disturbed);
    outcome.budget = largestPrivacyBudget(*defence, raw_);
    outcome.oblivious = oblivious_.run(disturbed, progress.part(0.1, 0.3));
    outcome.adaptive = Attack(disturbed, settings_).run(disturbed, progress.part(0.3, 1));
    outcome.notes = disturbed.notes;
    std::ranges::copy(outcome.adaptive.notes, std::back_inserter(outcome.notes));
    return outcome;
}

Json toJson(const DefenceOutcome& outcome) {
    Json row{{"defence", defenceLabel(outcome.defence)}};
    const Json adaptive = toJson(outcome.adaptive);
    const Json oblivious = toJson(outcome.oblivious);
    const Json& interval = adaptive["across_interval"];
    row["across"] = adaptive["across"];
    row["across_low"] = interval.is_null() ? Json() : interval[0];
    row["across_high"] = interval.is_null() ? Json() : interval[1];
    for (const char* key : {"across_vote", "within", "chance"}) row[key] = adaptive[key];
    for (const std::string key : {"across", "across_vote", "within"}) row["oblivious_" + key] = oblivious[key];
    row.update(toJson(outcome.cost));
    row["epsilon_per_sample"] = outcome.budget ? Json(outcome.budget->perSample) : Json();
    row["epsilon_recording"] = outcome.budget ? Json(outcome.budget->wholeRecording) : Json();
    return row;
}

void saveOutcomeTable(const std::filesystem::path& file, const Json& rows) {
    std::vector<std::string> columns;
    for (const auto& item : rows.at(0).items()) columns.push_back(item.key());
    CsvWriter table(columns);
    for (const Json& row : rows) {
        for (const Json& value : row) {
            if (value.is_number()) {
                table.number(value.get<double>());
            } else {
                table.text(value.is_string() ? value.get<std::string>() : "");
            }
        }
        table.endRow();
    }
    table.save(file);
}

}  // namespace sightline
