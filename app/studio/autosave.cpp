#include "app/studio/autosave.h"

#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QStandardPaths>
#include <QUuid>

#include "core/files/json.h"
#include "scene/project/project_file.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"

namespace sightline {
namespace {

constexpr const char* autosaveFormat = "sightline-autosave";

QDir autosaveFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sightline/autosave";
}

void writeCopy(const std::filesystem::path& copy, const Scene& scene, const std::filesystem::path& projectFile) {
    Json root = versionedJson(autosaveFormat, 1);
    root["file"] = projectFile.string();
    root["project"] = sceneToJson(scene, {});
    writeFileAtomically(copy, toText(root));
}

}  // namespace

Autosave::Autosave(Document& document, QWidget* window)
    : document_(document),
      window_(window),
      copy_(toPath(autosaveFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json"))),
      lock_(qString(copy_) + ".lock") {
    timer_.setSingleShot(true);
    timer_.setInterval(2000);
    connect(&timer_, &QTimer::timeout, this, &Autosave::write);
    connect(&document, &Document::changed, this, [this] {
        if (!timer_.isActive()) timer_.start();
    });
    connect(&document, &Document::fileChanged, this, &Autosave::write);
    restartJob();
}

void Autosave::restartJob() {
    job_ = std::make_unique<Job>();
    connect(
        job_.get(), &Job::failed, this,
        [this](const QString& message) {
            showError(window_, "Autosave failed, so save your work yourself. " + message);
        },
        Qt::SingleShotConnection);
}

Autosave::~Autosave() {
    job_.reset();
    QFile::remove(copy_);
}

void Autosave::write() {
    if (!document_.isModified())
        return job_->startNext([copy = copy_](const Progress&) { QFile::remove(copy); }, [] {});
    if (!lock_.isLocked() && autosaveFolder().mkpath(".")) lock_.tryLock();
    job_->startNext([copy = copy_, scene = document_.scene(),
                     file = document_.file()](const Progress&) { writeCopy(copy, scene, file); },
                    [] {});
}

void Autosave::offerRecovery() {
    for (const QFileInfo& copy : autosaveFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile owner(copy.filePath() + ".lock");
        // However old, a lock holds for as long as its process lives.
        owner.setStaleLockTime(0);
        if (!owner.tryLock()) continue;
        QMessageBox question(QMessageBox::Question, "Sightline",
                             "Sightline stopped with unsaved changes to a scene, on " +
                                 QLocale().toString(copy.lastModified(), QLocale::ShortFormat) + ".",
                             QMessageBox::Discard, window_);
        QPushButton* recoverButton = question.addButton("Recover", QMessageBox::AcceptRole);
        question.setEscapeButton(question.addButton("Later", QMessageBox::RejectRole));
        question.setDefaultButton(recoverButton);
        const bool discarded = question.exec() == QMessageBox::Discard;
        const bool recovered =
            question.clickedButton() == recoverButton && attempt(window_, [&] { recover(copy.filesystemFilePath()); });
        if (discarded || recovered) QFile::remove(copy.filePath());
        if (!discarded) return;
    }
}

void Autosave::recover(const std::filesystem::path& copy) {
    const JsonNode root = JsonNode::read(copy, maxProjectBytes);
    root.requireFormat(autosaveFormat, 1);
    const Scene scene = sceneFromJson(root["project"], {});
    // The old copy is about to go, so ours must be on disk first, and no earlier request may remove it.
    restartJob();
    lock_.tryLock();
    writeCopy(copy_, scene, root["file"].text());
    document_.reset(scene, root["file"].text(), Document::State::Unsaved);
}

}  // namespace sightline
