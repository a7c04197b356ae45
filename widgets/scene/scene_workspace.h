#pragma once

#include "widgets/common/workspace.h"
#include "widgets/scene/live_scene.h"

namespace sightline {

class SceneEditor;
class Timeline;

/// Place objects, holograms and users, and watch what each user sees.
class SceneWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit SceneWorkspace(Document& document);
    ~SceneWorkspace() override;

    [[nodiscard]] std::string command() override;
    /// A model becomes an object, and a picture an advert.
    bool openPath(const std::filesystem::path& path) override;
    [[nodiscard]] const LiveScene& live() const { return live_; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* policyControls();
    void addEditActions();
    void followDocument();
    void addInView(AnyEntity entity);
    void followRecording(bool turnsOnly);
    void openTracks(const std::filesystem::path& file);
    void exportView(const std::string& user);
    [[nodiscard]] SceneExportSettings exportSettings() const;

    Document& document_;
    LiveScene live_;
    PolicyChoice policy_;
    SceneEditor* editor_;
    Timeline* timeline_;
    int added_ = 0;
    Job fileJob_;
};

}  // namespace sightline
