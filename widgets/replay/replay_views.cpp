#include "widgets/replay/replay_views.h"

#include <QHBoxLayout>

#include "widgets/common/theme.h"
#include "widgets/replay/zoom_view.h"

namespace sightline {
namespace {

QString viewName(std::size_t index) {
    return QString::fromStdString(titleOf(static_cast<ReplayView>(index)));
}

QString scoreText(const PictureScore& score) {
    const QString disparity = score.disparityArcmin ? QString(" · %1′").arg(*score.disparityArcmin, 0, 'f', 1) : "";
    return QString("%1 dB · %2").arg(score.psnr, 0, 'f', 1).arg(score.ssim, 0, 'f', 3) + disparity;
}

}  // namespace

ReplayViews::ReplayViews() : wipe_(new ZoomView("Wipe")) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    for (std::size_t i = 0; i < views_.size(); ++i) views_[i] = new ZoomView(viewName(i));
    const std::array all{views_[0], views_[1], views_[2], wipe_};
    for (ZoomView* view : all) {
        layout->addWidget(view);
        view->setToolTip(
            "The wheel zooms, a drag pans and a double click fits. The scores are PSNR, SSIM and, with two eyes, the "
            "error in disparity in minutes of arc.");
        connect(view, &ZoomView::partChanged, this, [all](const QRectF& part) {
            for (ZoomView* other : all) other->showPart(part);
        });
    }
    wipe_->hide();
}

void ReplayViews::setArrangement(Arrangement arrangement) {
    arrangement_ = arrangement;
    for (ZoomView* view : views_) view->setVisible(arrangement == Arrangement::SideBySide);
    wipe_->setVisible(arrangement != Arrangement::SideBySide);
    showFrame(frame_);
}

void ReplayViews::showFrame(const ShownFrame& frame) {
    frame_ = frame;
    fitHeight();
    if (frame.pictures[0].isNull()) return;
    const std::array<QString, 3> notes{QString(), scoreText(frame.scores.disturbed),
                                       scoreText(frame.scores.compensated)};
    if (arrangement_ == Arrangement::SideBySide) {
        for (int i = 0; i < 3; ++i) {
            views_[i]->setPictures(frame.pictures[i]);
            views_[i]->setCaption(viewName(i), seriesColor(colorOf(static_cast<ReplayView>(i))));
            views_[i]->setNote(notes[i], themeColors().text);
        }
        return;
    }
    const int left = arrangement_ == Arrangement::WipeOriginal ? 0 : 1;
    wipe_->setPictures(frame.pictures[left], frame.pictures[2]);
    wipe_->setCaption(viewName(left) + "  " + notes[left]);
    wipe_->setNote(viewName(2) + "  " + notes[2], themeColors().text);
}

void ReplayViews::resizeEvent(QResizeEvent* /*event*/) {
    // A layout that is under way would miss the change.
    QMetaObject::invokeMethod(this, &ReplayViews::fitHeight, Qt::QueuedConnection);
}

void ReplayViews::fitHeight() {
    const QSize picture = frame_.pictures[0].isNull() ? QSize(16, 9) : frame_.pictures[0].size();
    const int needed = width() / 3 * picture.height() / picture.width() + fontMetrics().height() + 6;
    const int most = arrangement_ == Arrangement::SideBySide ? needed : QWIDGETSIZE_MAX;
    if (maximumHeight() != most) setMaximumHeight(most);
}

}  // namespace sightline
