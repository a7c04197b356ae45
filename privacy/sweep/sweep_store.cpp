#include "privacy/sweep/sweep_store.h"

#include <QCryptographicHash>

#include "core/base/error.h"
#include "core/files/json.h"
#include "core/process/version.h"
#include "privacy/attack/defence_trial.h"

namespace sightline {
namespace {

constexpr const char* sweepFormat = "sightline-sweep";

std::string digestOf(const Dataset& dataset) {
    QCryptographicHash hash(QCryptographicHash::Md5);
    for (const Recording& recording : dataset.recordings) {
        Eigen::Vector3d sum = Eigen::Vector3d::Zero();
        for (const Sample& sample : recording.trajectory.samples) {
            for (const std::optional<Pose>& pose : sample.poses) {
                if (pose) sum += pose->position + pose->orientation.vec();
            }
        }
        hash.addData(QByteArray::fromStdString(
            fmt::format("{} {} {:.3f};", recording.name, recording.trajectory.samples.size(), sum.sum())));
    }
    return hash.result().toHex().toStdString();
}

}  // namespace

Json sweepIdentity(SweepSettings settings, const Dataset& dataset) {
    Json identity = toJson(settings.describeShared());
    identity["recordings"] = digestOf(dataset);
    identity["sightline"] = version();
    return identity;
}

SweepResult readSweep(const std::filesystem::path& folder) {
    const JsonNode root = JsonNode::read(folder / "sweep.json");
    root.requireFormat(sweepFormat, 1);
    SweepResult result;
    readSettings(root, result.describe(), {"format", "version", "shared", "rows"});
    for (const JsonNode& row : root["rows"].items(100'000)) readSettings(row, result.rows.emplace_back().describe());
    return result;
}

std::optional<SweepResult> loadSweep(const std::filesystem::path& folder, const Json& identity) {
    const std::filesystem::path file = folder / "sweep.json";
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) return {};
    const JsonNode root = JsonNode::read(file);
    root.requireFormat(sweepFormat, 1);
    for (const auto& item : identity.items()) {
        const JsonNode stored = root["shared"][item.key()];
        if (stored.json() == item.value()) continue;
        stored.fail(fmt::format("this sweep was begun with {}, not {}; choose another folder for a new one",
                                toText(stored.json()), toText(item.value())));
    }
    return readSweep(folder);
}

void saveSweep(const std::filesystem::path& folder, const Json& identity, SweepResult result) {
    Json json = versionedJson(sweepFormat, 1);
    json["shared"] = identity;
    json.update(toJson(result.describe()));
    json["rows"] = toJson(result.rows);
    writeJsonFile(folder / "sweep.json", json);
    if (!result.rows.empty()) saveOutcomeTable(folder / "sweep.csv", json["rows"]);
}

Json toJson(std::vector<SweepRow> rows) {
    Json list = Json::array();
    for (SweepRow& row : rows) list.push_back(toJson(row.describe()));
    return list;
}

}  // namespace sightline
