#include "core/files/saved_file.h"

#include <QSaveFile>

#include "core/base/error.h"
#include "core/files/files.h"

namespace sightline {

SavedFile::SavedFile(std::filesystem::path path) : path_(std::move(path)) {
    if (path_.has_parent_path()) createFolder(path_.parent_path());
    const QString name = QString::fromStdString(path_);
    if (std::error_code ignored; is_other(path_, ignored)) {
        file_ = std::make_unique<QFile>(name);
    } else {
        file_ = std::make_unique<QSaveFile>(name);
    }
    // With a buffer, Qt meets a full disk only at the commit, and then forgets the reason.
    if (!file_->open(QIODevice::WriteOnly | QIODevice::Unbuffered)) fail();
}

SavedFile::~SavedFile() = default;

void SavedFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const qint64 written = file_->write(bytes.data(), std::ssize(bytes));
        if (written <= 0) fail();
        bytes.remove_prefix(written);
    }
}

void SavedFile::commit() {
    auto* const replacing = qobject_cast<QSaveFile*>(file_.get());
    if (replacing != nullptr && !replacing->commit()) fail();
}

void SavedFile::fail() const {
    throw InputError(path_, "cannot write: " + file_->errorString().toStdString());
}

}  // namespace sightline
