#pragma once

#include <QWidget>

#include "learning/evaluation/comparison.h"
#include "widgets/train/run_book.h"

class QComboBox;
class QCheckBox;
class QLabel;

namespace sightline {

class Document;
class SettingsForm;
class Timeline;
class UserViewRow;

/// Two policies on the same episode, through each user's eyes, with their measures.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    ComparePage(const Document& document, const RunBook& book);

    /// The `evaluate` command for these policies and settings.
    [[nodiscard]] std::string command() const;

    /// Plays the moment's episode with no policy and with its own, and stops at its frame. Without a scenario,
    /// `settings` stand for the open scene.
    void showMoment(const EvaluateSettings& settings, const WorstMoment& moment);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Side {
        QComboBox* policy = nullptr;
        UserViewRow* views = nullptr;
        QLabel* measures = nullptr;
    };
    /// Only the frame job touches the playbacks.
    struct Match {
        Episode episode;
        std::vector<Playback> playbacks;
        std::vector<Measures> measures;
    };

    [[nodiscard]] EvaluateSettings settings() const;
    [[nodiscard]] bool usesOpenScene() const;
    void prepare();
    void drawFrame();

    const Document& document_;
    const RunBook& book_;
    QComboBox* scenario_;
    int episode_ = 1;
    /// What has no box of its own here.
    EvaluateSettings base_;
    /// Where the timeline goes once the episode is ready.
    std::optional<double> wantedSeconds_;
    SettingsForm* episodeForm_ = nullptr;
    SettingsForm* perceptionForm_ = nullptr;
    QComboBox* threat_;
    QCheckBox* guard_;
    std::array<Side, 2> sides_;
    Timeline* timeline_;
    std::shared_ptr<Match> match_;
    Job prepareJob_;
    Job frameJob_;
};

}  // namespace sightline
