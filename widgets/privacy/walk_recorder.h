#pragma once

#include <QDialog>
#include <QElapsedTimer>
#include <QSet>
#include <QTimer>

#include "privacy/recording/steered_walk.h"
#include "scene/render/world_renderer.h"
#include "widgets/common/job.h"

class QPushButton;

namespace sightline {

class ImageView;

/// Records a walk through a built-in world with the keyboard and mouse.
class WalkRecorder : public QDialog {
    Q_OBJECT

public:
    explicit WalkRecorder(QWidget* parent = nullptr);

    [[nodiscard]] const Trajectory& recorded() const { return walk_.recorded(); }
    /// Writes the walk and closes, or shows why it could not.
    void saveAs(const std::filesystem::path& file);

    /// Asks before it drops a walk.
    void reject() override;

signals:
    void saved(const std::filesystem::path& file);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void enterWorld(const QString& name);
    void tick();
    void draw();
    [[nodiscard]] Steering steering() const;

    SteeredWalk walk_;
    std::optional<WorldRenderer> renderer_;
    Pose drawnHead_;
    QSet<int> heldKeys_;
    QPointF lastMouse_;
    QElapsedTimer clock_;
    QTimer ticker_;
    ImageView* view_;
    QPushButton* record_;
    QPushButton* save_;
    Job baking_;
    Job drawing_;
};

}  // namespace sightline
