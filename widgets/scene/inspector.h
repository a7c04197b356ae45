#pragma once

#include <QWidget>

#include "widgets/scene/live_scene.h"

class QLabel;

namespace sightline {

class SettingsForm;

/// The fields of the selected entity at the playhead, or of the scene when nothing is selected.
/// With several selected, it shows the first, and a change to a field goes to all that have it.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(LiveScene& live);

signals:
    void seekRequested(double seconds);
    /// With `turnsOnly` the user keeps their path.
    void recordingRequested(bool turnsOnly);

private:
    void rebuild();
    void refresh();
    void commit(const std::string& key);
    void editPath(const QString& description, const std::function<void(Entity&)>& change);
    [[nodiscard]] SettingList fields();
    QWidget* pathControls();

    LiveScene& live_;
    Document& document_;
    /// The form writes into one of these.
    std::optional<AnyEntity> entity_;
    Scene sceneSettings_;
    QWidget* content_ = nullptr;
    SettingsForm* form_ = nullptr;
    QLabel* pathSummary_ = nullptr;
    QWidget* removeWaypoint_ = nullptr;
    QWidget* clearPath_ = nullptr;
    std::string lastKey_;
    int gesture_ = 0;
    Job assetJob_;
};

}  // namespace sightline
