#pragma once

#include "widgets/common/workspace.h"
#include "widgets/study/workspace/design_page.h"
#include "widgets/study/workspace/plan_page.h"
#include "widgets/study/workspace/results_page.h"

namespace sightline::study {

/// Opens on the paper's template. Once a study has a folder, every edit is saved as it is made.
class StudyWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit StudyWorkspace(const SourceOpener& open = clipSources());

    [[nodiscard]] std::string command() override;
    /// A study's folder or its database.
    bool openPath(const std::filesystem::path& path) override;
    bool save() override;
    [[nodiscard]] QString unsavedWork() const override;

    void startFrom(const std::string& templateName);
    /// Gives a new study its folder, or duplicates a saved one without its answers.
    void saveAs(const std::filesystem::path& folder);
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
    /// Calls `replace` at once, or after asking if that would lose edits.
    void replaceStudy(const std::function<void()>& replace);
    QPushButton* newButton();
    QWidget* interruptionOffer();
    void startFromVideos();
    void askToImport();
    void open(const std::filesystem::path& folder, const std::function<void()>& then = {});
    void askToSave();
    void noteEdit();
    void reload();
    void share(const std::shared_ptr<const Snapshot>& snapshot);
    void adopt(const std::shared_ptr<const Snapshot>& snapshot);

    std::filesystem::path folder_;
    /// The command that gives the design that has no folder yet.
    std::string origin_;
    /// Counts of edits: all of them, and those that are on the disk.
    int edits_ = 0;
    int savedEdits_ = 0;
    QLabel* title_;
    QLabel* place_;
    QLabel* trouble_;
    QPushButton* save_;
    QTabWidget* tabs_;
    DesignPage* design_;
    PlanPage* plan_;
    RunPage* run_;
    ResultsPage* results_;
    Job opening_;
    Job syncing_;
};

}  // namespace sightline::study
