#include "tests/support/locations.h"

#include <QProcess>
#include <QTemporaryDir>

namespace sightline::test {
namespace {

std::filesystem::path unpackOnce(const std::string& name, const std::vector<std::filesystem::path>& archives) {
    std::filesystem::path folder = BINARY_DIR "/unpacked-" + name;
    if (std::filesystem::exists(folder)) return folder;
    const QTemporaryDir partial(BINARY_DIR "/unpacking");
    for (const std::filesystem::path& archive : archives) {
        const QString file = QString::fromStdString(sharedData() / archive);
        if (QProcess::execute("tar", {"-xf", file, "-C", partial.path()}) != 0)
            qFatal("Cannot unpack %s", archive.c_str());
    }
    // This fails only if another test got there first.
    std::error_code ignored;
    std::filesystem::rename(partial.path().toStdString(), folder, ignored);
    return folder;
}

}  // namespace

std::filesystem::path sourceFolder() {
    return SOURCE_DIR;
}

std::filesystem::path executable() {
    return BINARY_DIR "/sightline";
}

std::filesystem::path sharedData() {
    const QString given = qEnvironmentVariable("SIGHTLINE_DATA");
    return given.isEmpty() ? sourceFolder().parent_path() / "shared/data" : std::filesystem::path(given.toStdString());
}

std::filesystem::path realRecordings(const std::string& scene) {
    return allRealRecordings() / scene / "Trajectory";
}

std::filesystem::path allRealRecordings() {
    return unpackOnce("recordings",
                      {"trajectories/City.tar.xz", "trajectories/Nature.tar.xz", "trajectories/Office.tar.xz"});
}

std::filesystem::path unpacked(const std::filesystem::path& archive) {
    return unpackOnce(archive.stem().stem(), {archive});
}

}  // namespace sightline::test
