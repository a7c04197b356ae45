#include "widgets/replay/zoom_view.h"

#include <QMouseEvent>
#include <QPainter>

namespace sightline {

void ZoomView::setPictures(const QImage& left, const QImage& right) {
    left_ = left;
    right_ = right;
    compose();
}

void ZoomView::showPart(const QRectF& part) {
    part_ = part;
    compose();
}

void ZoomView::compose() {
    if (left_.isNull() || (part_.width() == 1 && right_.isNull())) return setImage(left_);
    // Enlarged pixels stay square, so that what the compensator did to each can be seen.
    QImage shown(
        part_.width() < 1 ? left_.size().scaled(size() * devicePixelRatio(), Qt::KeepAspectRatio) : left_.size(),
        QImage::Format_RGB32);
    QPainter painter(&shown);
    const QRectF source = QTransform::fromScale(left_.width(), left_.height()).mapRect(part_);
    painter.drawImage(shown.rect(), left_, source);
    if (!right_.isNull()) {
        painter.setClipRect(shown.rect().adjusted(qRound(divider_ * shown.width()), 0, 0, 0));
        painter.drawImage(shown.rect(), right_, source);
    }
    painter.end();
    setImage(shown);
}

QPointF ZoomView::shareAt(const QPointF& position) const {
    const QRectF area = imageRect();
    return {(position.x() - area.left()) / area.width(), (position.y() - area.top()) / area.height()};
}

void ZoomView::moveTo(QRectF part) {
    part.moveTo(std::clamp(part.left(), 0.0, 1 - part.width()), std::clamp(part.top(), 0.0, 1 - part.height()));
    showPart(part);
    emit partChanged(part);
}

void ZoomView::wheelEvent(QWheelEvent* event) {
    constexpr double closest = 1.0 / 16;
    const double side = std::clamp(part_.width() * std::pow(0.8, event->angleDelta().y() / 120.0), closest, 1.0);
    moveTo({part_.topLeft() + shareAt(event->position()) * (part_.width() - side), QSizeF(side, side)});
}

void ZoomView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const QPointF share = shareAt(event->position());
    wiping_ = !right_.isNull() && (part_.width() == 1 || std::abs(share.x() - divider_) * width() < 16);
    grabbed_ = part_.topLeft() + share * part_.width();
    mouseMoveEvent(event);
}

void ZoomView::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) return;
    const QPointF share = shareAt(event->position());
    if (!wiping_) return moveTo({grabbed_ - share * part_.width(), part_.size()});
    divider_ = std::clamp(share.x(), 0.0, 1.0);
    compose();
}

void ZoomView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    moveTo({0, 0, 1, 1});
}

void ZoomView::paintEvent(QPaintEvent* event) {
    ImageView::paintEvent(event);
    if (right_.isNull()) return;
    const QRectF area = imageRect();
    const double x = area.left() + divider_ * area.width();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, 2));
    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    painter.setBrush(QColor(20, 26, 34));
    painter.drawEllipse(QPointF(x, area.center().y()), 9, 9);
}

}  // namespace sightline
