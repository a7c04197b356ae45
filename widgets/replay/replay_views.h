#pragma once

#include <QWidget>

#include "widgets/replay/replay_player.h"

namespace sightline {

class ZoomView;

/// The three views side by side, or a wipe between two of them. They zoom together.
class ReplayViews : public QWidget {
public:
    enum class Arrangement { SideBySide, WipeDisturbed, WipeOriginal };

    ReplayViews();

    void showFrame(const ShownFrame& frame);
    void setArrangement(Arrangement arrangement);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Side by side, it takes no more height than the pictures need.
    void fitHeight();

    std::array<ZoomView*, 3> views_{};
    ZoomView* wipe_;
    Arrangement arrangement_ = Arrangement::SideBySide;
    ShownFrame frame_;
};

/// Of the original, disturbed and compensated views, wherever they are drawn.
constexpr int colorOf(ReplayView view) {
    return static_cast<int>(view);
}

}  // namespace sightline
