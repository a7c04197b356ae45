#include "learning/training/run_folder.h"

#include <fmt/format.h>

#include <QCryptographicHash>

#include "core/base/error.h"
#include "core/files/json.h"
#include "core/process/version.h"
#include "core/tables/csv_writer.h"
#include "learning/federation/record_packing.h"
#include "learning/policies/learned_policy.h"

namespace sightline {
namespace {

constexpr const char* runFormat = "sightline-run";
constexpr const char* settingsFileName = "run.json";
constexpr const char* metricsFileName = "metrics.csv";
constexpr const char* checkpointFileName = "checkpoint.bin";
constexpr std::array runFileNames = {checkpointFileName, policyFileName, metricsFileName, settingsFileName};
constexpr std::string_view checkpointHeading = "sightline-checkpoint 2\n";
constexpr std::string_view version1Heading = "sightline-checkpoint 1\n";

/// It finds accidents, not attacks.
std::string digestOf(std::string_view bytes) {
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Md5).toStdString();
}

std::string storedRunName(const std::filesystem::path& folder) {
    if (!exists(folder / settingsFileName)) return {};
    const JsonNode root = JsonNode::read(folder / settingsFileName);
    return root.has("name") ? root["name"].text() : std::string();
}

}  // namespace

std::filesystem::path unusedRunFolder(const std::filesystem::path& parent) {
    for (int number = 1;; ++number) {
        std::filesystem::path folder = parent / fmt::format("run-{}", number);
        if (!exists(folder)) return folder;
    }
}

bool holdsRun(const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::ranges::any_of(runFileNames, [&](const char* name) { return exists(folder / name, ignored); });
}

void clearRun(const std::filesystem::path& folder) {
    for (const char* name : runFileNames) std::filesystem::remove(folder / name);
}

void writeRunSettings(const std::filesystem::path& folder, TrainSettings settings, const std::string& name) {
    Json json = versionedJson(runFormat, 1);
    if (const std::string kept = name.empty() ? storedRunName(folder) : name; !kept.empty()) json["name"] = kept;
    json["sightline"] = version();
    json["command"] = trainCommand(settings);
    json["settings"] = toJson(settings.describe());
    writeJsonFile(folder / settingsFileName, json);
}

TrainSettings readRunSettings(const std::filesystem::path& folder) {
    const JsonNode root = JsonNode::read(folder / settingsFileName);
    root.requireFormat(runFormat, 1);
    TrainSettings settings;
    readSettings(root["settings"], settings.describe());
    return settings;
}

std::string readRunName(const std::filesystem::path& folder) {
    const std::string name = storedRunName(folder);
    return name.empty() ? canonical(folder).filename().string() : name;
}

void renameRun(const std::filesystem::path& folder, const std::string& name) {
    Json json = JsonNode::read(folder / settingsFileName).json();
    json["name"] = name;
    writeJsonFile(folder / settingsFileName, json);
}

void deleteRun(const std::filesystem::path& folder) {
    clearRun(folder);
    std::error_code notEmpty;
    std::filesystem::remove(folder, notEmpty);
}

std::vector<std::filesystem::path> runFoldersIn(const std::filesystem::path& parent) {
    std::vector<std::filesystem::path> folders;
    std::error_code ignored;
    for (const std::filesystem::path& folder : std::filesystem::directory_iterator(parent, ignored)) {
        if (exists(folder / settingsFileName, ignored) && exists(folder / policyFileName, ignored))
            folders.push_back(folder);
    }
    std::ranges::sort(folders, {},
                      [](const std::filesystem::path& folder) { return std::pair(folder.native().size(), folder); });
    return folders;
}

void writeMetrics(const std::filesystem::path& folder, std::span<const ExchangeRecord> history, RewardKind reward) {
    std::vector<std::string> columns = {"exchange", "device", "delivery", "steps", "reward"};
    for (const std::string& term : rewardTermNames(reward)) columns.push_back("reward_" + term);
    columns.insert(columns.end(),
                   {"policy_loss", "value_loss", "kl", "clip_fraction", "entropy", "held_out_cover", "held_out_kept"});
    constexpr std::array deliveries = {"sent", "offline", "late", "poisoned", "rejected"};
    CsvWriter csv(columns);
    for (const ExchangeRecord& record : history) {
        const auto mean = [&](float value) { csv.number(record.steps > 0 ? value : std::nan("")); };
        csv.number(record.exchange + 1).number(record.device + 1);
        csv.text(deliveries.at(static_cast<std::size_t>(record.delivery))).number(record.steps);
        mean(record.reward);
        std::ranges::for_each(record.rewardTerms, mean);
        for (const float value : {record.policyLoss, record.valueLoss, record.kl, record.clipFraction, record.entropy})
            mean(value);
        csv.number(record.heldOutCover).number(record.heldOutKept).endRow();
    }
    csv.save(folder / metricsFileName);
}

std::filesystem::path checkpointFile(const std::filesystem::path& folder) {
    return folder / checkpointFileName;
}

void writeCheckpoint(const std::filesystem::path& folder, const Checkpoint& checkpoint) {
    const FederationState& state = checkpoint.state;
    Packer packer;
    packer.putNumber(std::llround(checkpoint.seconds * 1000)).put(checkpoint.projects);
    packer.putNumber(state.rounds).put(state.model);
    putRecords(packer, state.history);
    packer.putNumber(state.devices.size());
    for (const std::string& device : state.devices) packer.put(device);
    const std::string body = packer.bytes();
    writeFileAtomically(checkpointFile(folder), std::string(checkpointHeading) + digestOf(body) + body);
}

Checkpoint readCheckpoint(const std::filesystem::path& folder) {
    const std::filesystem::path file = checkpointFile(folder);
    std::string body = readFile(file, 8192 * megabyte);
    const bool version1 = body.starts_with(version1Heading);
    if (!version1 && !body.starts_with(checkpointHeading))
        throw InputError(file, "it is not a checkpoint of this version of Sightline");
    const std::string digest = body.substr(checkpointHeading.size(), digestOf({}).size());
    body.erase(0, checkpointHeading.size() + digest.size());
    try {
        Unpacker unpacker(body);
        unpacker.require(digest == digestOf(body));
        Checkpoint checkpoint;
        checkpoint.seconds = static_cast<double>(unpacker.takeNumber()) / 1000;
        checkpoint.projects = unpacker.take<std::string>();
        FederationState& state = checkpoint.state;
        state.rounds = static_cast<int>(unpacker.takeNumber());
        state.model = unpacker.take<std::vector<float>>();
        state.history = version1 ? takeVersion1Records(unpacker) : takeRecords(unpacker);
        for (std::uint64_t count = unpacker.takeNumber(); count > 0; --count)
            state.devices.push_back(unpacker.take<std::string>());
        return checkpoint;
    } catch (const BadPacking& error) {
        throw InputError(file, error.what());
    }
}

std::string projectDigest(const std::vector<std::string>& scenarios) {
    std::string digests;
    for (const std::string& name : scenarios) {
        if (!isBuiltInScenario(name)) digests += digestOf(readFile(name, 256 * megabyte));
    }
    return digests;
}

}  // namespace sightline
