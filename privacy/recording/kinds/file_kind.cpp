#include "privacy/recording/kinds/file_kind.h"

#include <QFile>
#include <QTextStream>

#include "core/files/files.h"
#include "core/tables/table_text.h"

namespace sightline {
namespace {

/// Empty for what cannot be read, which the reader then reports.
std::string firstCharacters(const std::filesystem::path& path, qint64 count) {
    QFile file(path);
    std::error_code ignored;
    if (!is_regular_file(path, ignored) || !file.open(QIODevice::ReadOnly)) return {};
    return QTextStream(&file).read(count).toStdString();
}

}  // namespace

const FileKind* specialKindOf(const std::filesystem::path& path) {
    static const std::array kinds{bsorKind(), bvhKind(), kittiKind(), motiveKind()};
    const std::string start = firstCharacters(path, 2048);
    const auto* kind =
        std::ranges::find_if(kinds, [&](const FileKind& each) { return each.recognises(lowerExtension(path), start); });
    return kind == kinds.end() ? nullptr : kind;
}

void requireKnownStart(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping) {
    if (specialKindOf(path) != nullptr) return;
    // Nearly every header is within the first of these.
    for (const qint64 count : {qint64{4096}, qint64{4 * megabyte}}) {
        const std::string start = firstCharacters(path, count);
        const bool whole = std::ssize(start) < count || count > 4096;
        HeaderSearch search(path, mapping);
        std::size_t line = 0;
        for (std::string_view rest = start; !rest.empty();) {
            const std::string_view text = takeLine(rest);
            if ((whole || !rest.empty()) && search.offer(text, ++line)) return;
        }
        std::error_code error;
        if (whole && (line > 0 || file_size(path, error) == 0)) search.fail();
    }
}

PoseFile poseFileOf(const std::string& layout, Trajectory trajectory, const std::filesystem::path& path) {
    std::vector<Device> devices;
    std::ranges::copy_if(allDevices, std::back_inserter(devices),
                         [&](Device device) { return trajectory.tracks(device); });
    if (devices.empty()) throw InputError(path, "holds no whole pose");
    PoseFile read{std::move(trajectory)};
    read.file.format = nativeFormat(devices);
    read.file.format.mapping.name = layout;
    return read;
}

}  // namespace sightline
