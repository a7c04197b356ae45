#include "privacy/sweep/sweep_store.h"

#include <QCryptographicHash>

#include "core/base/error.h"
#include "core/files/json.h"
#include "core/process/version.h"
#include "privacy/attack/defence_trial.h"

namespace sightline {
namespace {

constexpr const char* sweepFormat = "sightline-sweep";
constexpr int sweepVersion = 2;
constexpr const char* sweepFile = "sweep.json";
constexpr const char* sweepTable = "sweep.csv";

std::string digestOf(const Dataset& dataset) {
    QCryptographicHash hash(QCryptographicHash::Md5);
    for (const Recording& recording : dataset.recordings) {
        Eigen::Vector3d sum = Eigen::Vector3d::Zero();
        for (const Sample& sample : recording.trajectory.samples) {
            sum.x() += sample.time;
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

std::string calibrationDigestOf(const DisturbSettings& settings) {
    if (settings.calibration.empty()) return {};
    const QByteArray bytes = QByteArray::fromStdString(readFile(settings.calibration, 256 * megabyte));
    return QCryptographicHash::hash(bytes, QCryptographicHash::Md5).toHex().toStdString();
}

bool holdsSweep(const std::filesystem::path& folder) {
    std::error_code ignored;
    return is_regular_file(folder / sweepFile, ignored);
}

SweepResult readSweep(const std::filesystem::path& folder) {
    const JsonNode root = JsonNode::read(folder / sweepFile);
    root.requireFormat(sweepFormat, sweepVersion);
    SweepResult result;
    readSettings(root, result.describe(), {"format", "version", "shared", "rows"});
    for (const JsonNode& row : root["rows"].items(100'000)) readSettings(row, result.rows.emplace_back().describe());
    return result;
}

SweepSettings readSweepSettings(const std::filesystem::path& folder) {
    const JsonNode root = JsonNode::read(folder / sweepFile);
    SweepSettings settings;
    if (root.requireFormat(sweepFormat, sweepVersion) == 1) {
        settings.seeds = 1;
        settings.replay.hands = false;
    }
    const SettingList known = settings.describeShared();
    std::vector<std::string> others = root["shared"].keys();
    std::erase_if(others, [&](const std::string& key) { return std::ranges::count(known, key, &Setting::key) > 0; });
    readSettings(root["shared"], known, others);
    return settings;
}

SweepFolder::SweepFolder(std::filesystem::path folder, OutputRule rule)
    : folder_(std::move(folder)), rule_(std::move(rule)), lock_(QString::fromStdString(folder_ / ".sweep.lock")) {
    createFolder(folder_);
    // However long it has been held, a lock is stale only once its process has gone.
    lock_.setStaleLockTime(0);
    if (!lock_.tryLock()) {
        throw InputError(folder_, lock_.error() == QLockFile::LockFailedError
                                      ? "another sweep is at work in this folder; let it finish, or choose another"
                                      : "cannot write here");
    }
    // sweep.json says itself whose it is, so a sweep also resumes from a copy, which has lost its marks.
    if (holdsSweep(folder_)) return;
    for (const char* name : {sweepFile, sweepTable}) rule_.requireWritable(folder_ / name);
}

std::optional<SweepResult> SweepFolder::load(const Json& identity) const {
    if (!holdsSweep(folder_)) return {};
    try {
        const JsonNode root = JsonNode::read(folder_ / sweepFile);
        constexpr const char* advice = "choose another folder for a new sweep, or add --overwrite";
        if (root.requireFormat(sweepFormat, sweepVersion) < sweepVersion) {
            root.fail(fmt::format(
                "an earlier release measured this sweep in another way. Trade-off and --from open it; {}", advice));
        }
        for (const auto& item : identity.items()) {
            const JsonNode stored = root["shared"][item.key()];
            if (stored.json() == item.value()) continue;
            stored.fail(fmt::format("this sweep was begun with {}, not {}; {}", toText(stored.json()),
                                    toText(item.value()), advice));
        }
        return readSweep(folder_);
    } catch (const InputError&) {
        if (!rule_.overwrite) throw;
        for (const char* name : {sweepFile, sweepTable}) rule_.requireWritable(folder_ / name);
        return {};
    }
}

void SweepFolder::save(const Json& identity, SweepResult result) const {
    Json json = versionedJson(sweepFormat, sweepVersion);
    json["shared"] = identity;
    json.update(toJson(result.describe()));
    json["rows"] = toJson(result.rows);
    writeJsonFile(folder_ / sweepFile, json);
    if (result.rows.empty()) {
        std::filesystem::remove(folder_ / sweepTable);
        return;
    }
    saveOutcomeTable(folder_ / sweepTable, json["rows"]);
    rule_.markAsOwn(folder_ / sweepTable);
}

Json toJson(std::vector<SweepRow> rows) {
    Json list = Json::array();
    for (SweepRow& row : rows) list.push_back(toJson(row.describe()));
    return list;
}

}  // namespace sightline
