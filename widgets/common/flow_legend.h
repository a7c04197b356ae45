#pragma once

#include <qcustomplot.h>

#include <vector>

namespace sightline {

/// A legend that wraps to the plot's width. QCustomPlot's own has a fixed number of columns.
class FlowLegend : public QCPLayoutElement {
public:
    struct Entry {
        QString name;
        QPen pen;
        QCPScatterStyle marker;
    };

    FlowLegend(QCustomPlot& plot, std::vector<Entry> entries, const QFont& font, const QColor& ink)
        : QCPLayoutElement(&plot), entries_(std::move(entries)), font_(font), ink_(ink) {}

    [[nodiscard]] QSize minimumOuterSizeHint() const override { return {10, boxes().back().bottom() + 4}; }
    [[nodiscard]] QSize maximumOuterSizeHint() const override {
        return {QWIDGETSIZE_MAX, minimumOuterSizeHint().height()};
    }

protected:
    void draw(QCPPainter* painter) override {
        painter->setFont(font_);
        painter->setAntialiasing(true);
        const std::vector<QRect> places = boxes();
        for (std::size_t i = 0; i < places.size(); ++i) {
            const QRectF box = places[i].translated(outerRect().topLeft());
            const QPointF middle(box.left() + swatch / 2.0 - 2, box.center().y());
            painter->setPen(entries_[i].pen);
            painter->drawLine(middle - QPointF(7, 0), middle + QPointF(7, 0));
            entries_[i].marker.applyTo(painter, entries_[i].pen);
            entries_[i].marker.drawShape(painter, middle);
            painter->setPen(ink_);
            painter->drawText(box.adjusted(swatch, 0, 8, 0), Qt::AlignVCenter, entries_[i].name);
        }
    }

private:
    static constexpr int swatch = 22;

    [[nodiscard]] std::vector<QRect> boxes() const {
        constexpr int margin = 12;
        const QFontMetrics metrics(font_);
        std::vector<QRect> places;
        QPoint next(margin, 0);
        for (const Entry& entry : entries_) {
            const QSize size(swatch + metrics.horizontalAdvance(entry.name), metrics.height() + 2);
            if (next.x() > margin && next.x() + size.width() > parentPlot()->viewport().width()) {
                next = {margin, next.y() + size.height()};
            }
            places.emplace_back(next, size);
            next.rx() += size.width() + margin;
        }
        return places;
    }

    std::vector<Entry> entries_;
    QFont font_;
    QColor ink_;
};

}  // namespace sightline
