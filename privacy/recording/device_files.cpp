#include "privacy/recording/device_files.h"

#include <QRegularExpression>
#include <map>

namespace sightline {

std::optional<DeviceFileName> parseDeviceFileName(const std::filesystem::path& relativePath) {
    static const QRegularExpression word(
        "(?:head(?:set)?|hmd|(left|right)[_ -]?(?:hand|controller)|^(left|right)$)(?:[_ -]?position)?",
        QRegularExpression::CaseInsensitiveOption);
    QString stem = QString::fromStdString(relativePath.stem().string());
    const QRegularExpressionMatch match = word.match(stem);
    if (!match.hasMatch()) return std::nullopt;
    const QString side = (match.captured(1) + match.captured(2)).toLower();
    static const QRegularExpression looseEnds("^[_ .-]+|[_ .-]+$");
    stem.remove(match.capturedStart(), match.capturedLength()).remove(looseEnds);
    const std::filesystem::path folder = relativePath.parent_path();
    const Device hand = side == "left" ? LeftHand : RightHand;
    return DeviceFileName{side.isEmpty() ? Head : hand,
                          (stem.isEmpty() ? folder : folder / stem.toStdString()).generic_string()};
}

std::vector<std::vector<std::filesystem::path>> groupDeviceFiles(
    const std::vector<std::filesystem::path>& relativePaths) {
    std::vector<std::vector<std::filesystem::path>> groups;
    std::map<std::string, std::size_t> groupOfHead;
    std::vector<std::pair<std::string, std::filesystem::path>> handFiles;
    for (const std::filesystem::path& path : relativePaths) {
        const std::optional<DeviceFileName> name = parseDeviceFileName(path);
        if (name && name->device != Head) {
            handFiles.emplace_back(name->recording, path);
            continue;
        }
        if (name) groupOfHead.emplace(name->recording, groups.size());
        groups.push_back({path});
    }
    for (const auto& [recording, path] : handFiles) {
        const auto head = groupOfHead.find(recording);
        (head == groupOfHead.end() ? groups.emplace_back() : groups[head->second]).push_back(path);
    }
    return groups;
}

void joinHand(Trajectory& target, const Trajectory& source, Device hand, double lag) {
    const double rateHz = summarize(source).rateHz;
    const double reach = rateHz > 0 ? 1 / rateHz : 0;
    auto nearest = source.samples.begin();
    for (Sample& sample : target.samples) {
        const auto distance = [&](const Sample& other) { return std::abs(other.time + lag - sample.time); };
        while (nearest + 1 != source.samples.end() && distance(nearest[1]) <= distance(*nearest)) ++nearest;
        if (distance(*nearest) <= reach) sample.poses[hand] = nearest->poses[hand];
    }
}

}  // namespace sightline
