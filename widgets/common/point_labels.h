#pragma once

#include <qcustomplot.h>

namespace sightline {

/// Writes each label above its point, or else below or beside it, and leaves out one that would still overprint.
class PointLabels : public QCPAbstractItem {
public:
    PointLabels(QCustomPlot& plot, const QCPAxis& keys, const QCPAxis& values, const QFont& font)
        : QCPAbstractItem(&plot), keys_(keys), values_(values), font_(font) {}

    void add(const QString& text, double key, double value, const QColor& color) {
        labels_.push_back({text, key, value, color});
    }
    double selectTest(const QPointF& /*position*/, bool /*onlySelectable*/, QVariant* /*details*/) const override {
        return -1;
    }

protected:
    void draw(QCPPainter* painter) override {
        constexpr double gap = 7;
        painter->setFont(font_);
        std::vector<QRectF> taken;
        for (const Label& label : labels_) {
            QPointF point(keys_.coordToPixel(label.key), values_.coordToPixel(label.value));
            if (keys_.orientation() == Qt::Vertical) point = point.transposed();
            const QSizeF size = QFontMetricsF(font_).size(0, label.text);
            const QPointF reach(size.width() / 2 + gap, size.height() / 2 + gap);
            for (const QPointF& shift :
                 {QPointF(0, -reach.y()), QPointF(0, reach.y()), QPointF(reach.x(), 0), QPointF(-reach.x(), 0)}) {
                QRectF box({}, size);
                box.moveCenter(point + shift);
                if (!QRectF(clipRect()).contains(box) ||
                    std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
                    continue;
                painter->setPen(label.color);
                painter->drawText(box, Qt::AlignCenter, label.text);
                taken.push_back(box.adjusted(-2, 0, 2, 0));
                break;
            }
        }
    }

private:
    struct Label {
        QString text;
        double key;
        double value;
        QColor color;
    };

    const QCPAxis& keys_;
    const QCPAxis& values_;
    QFont font_;
    std::vector<Label> labels_;
};

}  // namespace sightline
