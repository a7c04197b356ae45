#pragma once

#include <QLineEdit>

#include "study/clips/frame_source.h"
#include "widgets/common/job.h"
#include "widgets/common/parts.h"
#include "widgets/study/participant/participant_window.h"
#include "widgets/study/workspace/table_view.h"

namespace sightline::study {

/// A study as it was last read from its folder.
struct Snapshot {
    /// Empty for a design that has not been saved.
    std::filesystem::path folder;
    Study study;
    int clipsToRender = 0;
};

/// Renders the clips, starts and resumes sessions, and keeps the list of participants.
class RunPage : public QWidget {
    Q_OBJECT

public:
    explicit RunPage(SourceOpener open);

    void setSnapshot(std::shared_ptr<const Snapshot> snapshot);
    void selectLatestUnfinished();
    void mergeFrom(const std::filesystem::path& copy);
    [[nodiscard]] bool isBusy() const { return job_.isRunning(); }

signals:
    void saveAsked();
    /// The folder may hold something new.
    void changed();
    void statusMessage(const QString& message);

private:
    void refresh();
    void render();
    void startSession(const std::string& code, bool preview);
    void present(Session session, const QString& exitCode);
    void askToWithdraw();

    SourceOpener open_;
    std::shared_ptr<const Snapshot> snapshot_;
    QLabel* folderNote_;
    QLabel* clipsNote_;
    QLabel* count_;
    QLineEdit* exitCode_;
    TableView* participants_;
    QPushButton* save_;
    QPushButton* render_;
    QPushButton* start_;
    QPushButton* preview_;
    QPushButton* resume_;
    QPushButton* withdraw_;
    QPushButton* merge_;
    std::unique_ptr<ParticipantWindow> window_;
    Job job_;
};

}  // namespace sightline::study
