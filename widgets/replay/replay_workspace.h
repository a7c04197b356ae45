#pragma once

#include <QElapsedTimer>

#include "widgets/common/workspace.h"
#include "widgets/replay/replay_player.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace sightline {

class ClipPanel;
class PathView;
class QualityCurves;
class ReplayViews;
class SettingsForm;
class Timeline;

/// Plays a recording through the disturber and the compensator, with the three views on one timeline.
class ReplayWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit ReplayWorkspace(ReplaySettings settings = {});

    void open(const ReplaySettings& settings);
    std::string command() override;
    bool openPath(const std::filesystem::path& path) override;
    [[nodiscard]] QString unsavedWork() const override;

    [[nodiscard]] const ReplayPlayer& player() const { return player_; }

private:
    QWidget* makeControls();
    QWidget* makeContent();
    void chooseRecording(const std::filesystem::path& file);
    void showSettings();
    void showReplay();
    void showFrame(const ShownFrame& frame);
    void requestFrame();
    void showViewStyle();
    [[nodiscard]] ViewStyle viewStyle() const;

    ReplaySettings settings_;
    std::filesystem::path shownRecording_;
    ReplayPlayer player_;
    SettingsForm* form_ = nullptr;
    QLabel* source_ = nullptr;
    QLabel* legend_ = nullptr;
    QLabel* facts_ = nullptr;
    QComboBox* overlay_ = nullptr;
    QComboBox* eyes_ = nullptr;
    QCheckBox* markHands_ = nullptr;
    Timeline* timeline_;
    ReplayViews* views_;
    QualityCurves* curves_;
    PathView* paths_;
    ClipPanel* clip_;
    /// Since the frame rate was last shown.
    QElapsedTimer counting_;
    int framesCounted_ = 0;
};

}  // namespace sightline
