#include "core/files/files.h"

#include <fmt/format.h>

#include <QFile>
#include <QFileInfo>

#include "core/base/error.h"
#include "core/files/saved_file.h"

namespace sightline {

std::string readFile(const std::filesystem::path& path, std::size_t maxBytes) {
    const QFileInfo info(path);
    if (!info.exists()) throw InputError(path, "no such file");
    if (!info.isFile()) throw InputError(path, info.isDir() ? "is a folder, not a file" : "is not a regular file");
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) throw InputError(path, "cannot read: " + file.errorString().toStdString());
    const auto size = static_cast<std::size_t>(file.size());
    if (size > maxBytes) {
        throw InputError(path, fmt::format("is larger than the limit of {:g} MB", double(maxBytes) / megabyte));
    }
    std::string bytes(size, '\0');
    const qint64 count = file.read(bytes.data(), static_cast<qint64>(size));
    if (count < 0) throw InputError(path, "cannot read: " + file.errorString().toStdString());
    bytes.resize(count);
    return bytes;
}

void writeFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
    SavedFile file(path);
    file.write(bytes);
    file.commit();
}

void createFolder(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw InputError(folder, "cannot create this folder: " + error.message());
}

std::string lowerExtension(const std::filesystem::path& path) {
    return QByteArray::fromStdString(path.extension().string()).toLower().toStdString();
}

}  // namespace sightline
