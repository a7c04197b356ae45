#pragma once

#include <QImage>
#include <QTimer>

#include "learning/perception/perceiver.h"
#include "learning/playback/scene_export.h"
#include "scene/project/document.h"
#include "scene/visibility/occlusion.h"
#include "widgets/common/job.h"

namespace sightline {

class Playback;

/// The document at the playhead, through the previewed policy, with its occlusion and users' pictures.
/// These are worked out on a worker, and always catch up with the newest edit.
class LiveScene : public QObject {
    Q_OBJECT

public:
    struct Frame {
        Scene shown;
        std::vector<ViewOcclusion> views;
        /// Null for a user whose picture was not wanted.
        std::vector<QImage> pictures;
        /// By user. Empty if they perceive the truth itself.
        std::vector<std::vector<PerceivedBox>> perceived = {};
    };

    explicit LiveScene(Document& document);

    [[nodiscard]] Document& document() const { return document_; }
    [[nodiscard]] double time() const { return seconds_; }
    void setTime(double seconds);
    [[nodiscard]] const PolicyChoice& policy() const { return policy_; }
    void setPolicy(const PolicyChoice& policy);
    /// In pixels, by user. 0 asks for none.
    void setPictureWidths(const std::vector<int>& widths);
    /// Nothing is worked out while inactive.
    void setActive(bool active);

    /// What the document asks for at the playhead. Never out of date.
    [[nodiscard]] const Scene& still() const { return still_; }
    [[nodiscard]] const Frame& frame() const { return frame_; }
    /// What users see: `still`, unless a policy or a threat changes it.
    [[nodiscard]] const Scene& shown() const;
    /// Where holograms stood before a policy moved them.
    [[nodiscard]] const std::vector<Hologram>& ghosts() const;
    [[nodiscard]] bool isUpToDate() const { return !job_.isRunning() && !glide_.isActive(); }

signals:
    void stillChanged();
    void measured();
    void failed(const QString& message);

private:
    void follow();
    void measure(bool smooth);
    [[nodiscard]] bool isPlayedThroughPolicy() const;

    Document& document_;
    double seconds_ = 0;
    PolicyChoice policy_;
    std::vector<int> pictureWidths_;
    bool active_ = false;
    Scene still_;
    Frame frame_;
    /// Both are made anew after an edit. Only the worker touches what the second points to.
    std::shared_ptr<const Scene> snapshot_;
    std::shared_ptr<std::optional<Playback>> playback_;
    std::vector<Hologram> beforePolicy_;
    /// From 0 to 1 while holograms glide to where an applied policy put them.
    double glided_ = 1;
    QTimer glide_;
    QTimer settle_;
    Job job_;
};

}  // namespace sightline
