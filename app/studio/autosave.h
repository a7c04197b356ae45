#pragma once

#include <QLockFile>
#include <QTimer>

#include "scene/project/document.h"
#include "widgets/common/job.h"

namespace sightline {

/// Keeps a copy of unsaved work at most two seconds old, which a clean exit removes. Each running studio has its own,
/// marked by a lock file, so only the copy of one that died is offered back.
class Autosave : public QObject {
public:
    Autosave(Document& document, QWidget* window);
    ~Autosave() override;

    /// Asks about the newest copy that a dead studio left, if there is one.
    void offerRecovery();

private:
    void restartJob();
    void write();
    void recover(const std::filesystem::path& copy);

    Document& document_;
    QWidget* window_;
    std::filesystem::path copy_;
    QLockFile lock_;
    QTimer timer_;
    std::unique_ptr<Job> job_;
};

}  // namespace sightline
