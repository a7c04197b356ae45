#pragma once

#include "privacy/attack/defence_trial.h"
#include "widgets/common/job.h"
#include "widgets/common/workspace.h"
#include "widgets/privacy/open_recording.h"

class QLabel;
class QPushButton;

namespace sightline {

class OutcomesView;
class SettingsForm;
class SignalPanel;

/// Load a dataset, choose defences, attack them, and release the recordings.
class PrivacyWorkspace : public Workspace {
    Q_OBJECT

public:
    PrivacyWorkspace();

    [[nodiscard]] std::string command() override;
    bool openPath(const std::filesystem::path& path) override;

    /// Disturbs the open recordings with the chosen defence, and saves them in `folder`.
    void releaseTo(const std::filesystem::path& folder);

private:
    /// A dataset with the oblivious attacker that has been trained on it. Only the job's thread touches the trial.
    struct Bench {
        std::shared_ptr<const Dataset> dataset;
        std::string attackerKey;
        std::optional<DefenceTrial> trial;
    };

    QWidget* makeRecordingsCard();
    QWidget* makeDefenceCard();
    void openExample();
    void remap();
    void recordWalk();
    [[nodiscard]] DatasetOpened whenOpened(const std::filesystem::path& path);
    void showDataset(Dataset dataset);
    void showNotes(const std::vector<std::string>& more);
    void defenceChanged();
    void attack(const std::vector<Defence>& defences);
    /// Trials are seeded, so that the signals shown are the ones attacked. Releases are not, unless the user says so.
    [[nodiscard]] DisturbSettings trialSettings(const std::string& mechanism) const;

    /// Empty for the synthetic example.
    std::filesystem::path source_;
    ReadSettings reading_;
    DisturbSettings defence_;
    AttackSettings attacker_;
    std::shared_ptr<Bench> bench_;
    QLabel* summary_;
    QLabel* notes_;
    QPushButton* remap_ = nullptr;
    QWidget* attackButtons_ = nullptr;
    QPushButton* release_ = nullptr;
    SettingsForm* namesForm_ = nullptr;
    SettingsForm* defenceForm_ = nullptr;
    SettingsForm* attackerForm_ = nullptr;
    SignalPanel* signalPanel_;
    OutcomesView* outcomes_;
    Job job_;
};

}  // namespace sightline
