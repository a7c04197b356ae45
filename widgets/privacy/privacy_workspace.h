#pragma once

#include "widgets/common/job.h"
#include "widgets/common/workspace.h"
#include "widgets/privacy/open_recording.h"
#include "widgets/privacy/privacy_commands.h"

class QLabel;
class QPushButton;

namespace sightline {

class OutcomesView;
class SettingsForm;
class SignalPanel;

/// Open a dataset, choose defences, audit them, and release the recordings.
class PrivacyWorkspace : public Workspace {
    Q_OBJECT

public:
    PrivacyWorkspace();

    [[nodiscard]] std::string command() override;
    bool openPath(const std::filesystem::path& path) override;
    [[nodiscard]] QString unsavedWork() const override;

    /// Releases the open recordings with the chosen defence into `folder`. Without people, they are only disturbed.
    void releaseTo(const std::filesystem::path& folder);

private:
    QWidget* makeRecordingsCard();
    QWidget* makeDefenceCard();
    QWidget* makeAuditCard();
    /// Asks first if that would stop an audit or lose its results.
    [[nodiscard]] bool mayDropOutcomes();
    void dropOutcomes();
    void openExample();
    void remap();
    void recordWalk();
    void askToRelease();
    [[nodiscard]] DatasetOpened whenOpened(const std::filesystem::path& path);
    void showDataset(Dataset dataset);
    void namesChanged();
    void findPeople();
    void showNotes(const std::vector<std::string>& more);
    void defenceChanged();
    void updateButtons();
    /// An empty one is no defence, which is audited first in any case.
    void runAudits(std::vector<std::optional<DisturbSettings>> defences, bool expendable = false);

    PrivacySetup setup_;
    std::shared_ptr<const Dataset> dataset_;
    /// The pattern that `labelled_` and the outcomes are for.
    std::string appliedNames_;
    bool labelled_ = false;
    std::vector<std::string> peopleNotes_;
    /// Whether the running audit is the example's, which nobody asked for.
    bool auditIsExpendable_ = false;
    QLabel* summary_;
    QLabel* notes_;
    QPushButton* remap_ = nullptr;
    QWidget* auditButtons_ = nullptr;
    QPushButton* release_ = nullptr;
    SettingsForm* namesForm_ = nullptr;
    SettingsForm* defenceForm_ = nullptr;
    SettingsForm* auditForm_ = nullptr;
    SignalPanel* signalPanel_;
    OutcomesView* outcomes_;
    /// One for each kind of work, so that none stops another.
    Job opening_;
    Job auditing_;
    Job releasing_;
};

}  // namespace sightline
