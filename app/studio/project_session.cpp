#include "app/studio/project_session.h"

#include <QMessageBox>
#include <QSettings>

#include "scene/project/project_file.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"

namespace sightline {
namespace {

constexpr const char* projectFilter = "Sightline projects (*.json)";
constexpr int maxRecentFiles = 8;

}  // namespace

ProjectSession::ProjectSession(Document& document, QWidget* window) : document_(document), window_(window) {
    connect(&openJob_, &Job::failed, this, [window](const QString& message) { showError(window, message); });
    connect(&document, &Document::fileChanged, this, &ProjectSession::remember);
}

bool ProjectSession::replaceWith(Scene scene) {
    if (!confirmDiscard()) return false;
    document_.reset(std::move(scene));
    return true;
}

void ProjectSession::open(const std::filesystem::path& file) {
    // The question comes before reading, since the answer may save to this very file, and again if there were edits
    // meanwhile.
    if (!confirmDiscard()) return;
    openJob_.start([file](const Progress&) { return readProject(file); },
                   [this, file, agreed = document_.scene()](Scene scene) {
                       if (document_.scene() != agreed && !confirmDiscard()) return;
                       document_.reset(std::move(scene), std::filesystem::absolute(file));
                   });
}

void ProjectSession::askAndOpen() {
    const auto file = askOpenFile(window_, "Open a project", projectFilter);
    if (!file.empty()) open(file);
}

bool ProjectSession::save() {
    if (document_.file().empty()) return saveAs();
    if (timeOnDisk() == knownTime_ || !exists(document_.file())) return saveTo(document_.file());
    QMessageBox question(
        QMessageBox::Warning, "Sightline",
        qString(document_.file().filename()) + " was changed by another window or program since it was opened here.",
        QMessageBox::Cancel, window_);
    question.setTextFormat(Qt::PlainText);
    QPushButton* copy = question.addButton("Save as…", QMessageBox::AcceptRole);
    const QPushButton* replace = question.addButton("Replace those changes", QMessageBox::DestructiveRole);
    question.setDefaultButton(copy);
    question.exec();
    if (question.clickedButton() == copy) return saveAs();
    return question.clickedButton() == replace && saveTo(document_.file());
}

std::filesystem::file_time_type ProjectSession::timeOnDisk() const {
    std::error_code ignored;
    return last_write_time(document_.file(), ignored);
}

bool ProjectSession::saveAs() {
    const QString name = document_.file().empty() ? "scene.json" : qString(document_.file());
    const auto file = askSaveFile(window_, "Save the project", projectFilter, name);
    return !file.empty() && saveTo(file);
}

bool ProjectSession::saveTo(const std::filesystem::path& file) {
    return attempt(window_, [&] {
        document_.save(file);
        knownTime_ = timeOnDisk();
        emit saved(qString(file));
    });
}

bool ProjectSession::confirmDiscard() {
    if (!document_.isModified()) return true;
    const auto answer =
        QMessageBox::warning(window_, "Sightline", "The scene has changes that are not saved.",
                             QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

QStringList ProjectSession::recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void ProjectSession::remember() {
    knownTime_ = timeOnDisk();
    if (document_.file().empty()) return;
    QStringList files = recentFiles();
    files.removeAll(qString(document_.file()));
    files.prepend(qString(document_.file()));
    QSettings().setValue("recentFiles", files.mid(0, maxRecentFiles));
}

}  // namespace sightline
