#pragma once

#include "study/clips/frame_source.h"
#include "widgets/common/image_view.h"
#include "widgets/common/job.h"
#include "widgets/common/parts.h"

namespace sightline::study {

/// The first frame of one clip, rendered as the design is edited.
class ClipPreview : public QWidget {
public:
    explicit ClipPreview(SourceOpener open);

    /// Indices past the end of their list show its last item.
    void showClip(const Design& design, int condition, int excerpt);

protected:
    void showEvent(QShowEvent* event) override;

private:
    SourceOpener open_;
    ImageView* view_;
    QLabel* notes_;
    QLabel* trouble_;
    std::string recipe_;
    /// Starts the render that was asked for while this was hidden.
    std::function<void()> waiting_;
    Job job_;
};

}  // namespace sightline::study
