#include "tests/support/locations.h"

#include <QProcess>
#include <QTemporaryDir>

namespace sightline::test {

std::filesystem::path sourceFolder() {
    return SOURCE_DIR;
}

std::filesystem::path executable() {
    return BINARY_DIR "/sightline";
}

std::filesystem::path sharedData() {
    return sourceFolder().parent_path() / "shared/data";
}

std::filesystem::path realRecordings(const std::string& scene) {
    return allRealRecordings() / scene / "Trajectory";
}

std::filesystem::path allRealRecordings() {
    std::filesystem::path folder = BINARY_DIR "/recordings";
    if (std::filesystem::exists(folder)) return folder;
    const QTemporaryDir partial(BINARY_DIR "/unpacking");
    for (const char* archive : {"City.tar.xz", "Nature.tar.xz", "Office.tar.xz"}) {
        const QString file = QString::fromStdString(sharedData() / "trajectories" / archive);
        if (QProcess::execute("tar", {"-xf", file, "-C", partial.path()}) != 0) qFatal("Cannot unpack %s", archive);
    }
    // This fails only if another test got there first.
    std::error_code ignored;
    std::filesystem::rename(partial.path().toStdString(), folder, ignored);
    return folder;
}

}  // namespace sightline::test
