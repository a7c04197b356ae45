#pragma once

#include "widgets/common/image_view.h"

namespace sightline {

/// A picture that the wheel zooms and a drag pans. Given a second picture, it wipes between the two.
class ZoomView : public ImageView {
    Q_OBJECT

public:
    using ImageView::ImageView;

    /// `right`, if given, has the same size and shows right of the divider.
    void setPictures(const QImage& left, const QImage& right = {});

    /// The part that is shown, in shares of the picture.
    [[nodiscard]] const QRectF& shownPart() const { return part_; }
    void showPart(const QRectF& part);

signals:
    /// The user zoomed or panned.
    void partChanged(const QRectF& part);

protected:
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// In shares of the drawn picture.
    [[nodiscard]] QPointF shareAt(const QPointF& position) const;
    void moveTo(QRectF part);
    void compose();

    QImage left_;
    QImage right_;
    QRectF part_{0, 0, 1, 1};
    double divider_ = 0.5;
    bool wiping_ = false;
    QPointF grabbed_;
};

}  // namespace sightline
