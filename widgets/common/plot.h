#pragma once

#include <QTimer>
#include <QWidget>

#include "core/figure/figure.h"

class QCPItemStraightLine;
class QCustomPlot;

namespace sightline {

/// Shows a Figure. Drag pans, the wheel zooms, a double click fits, and the context menu exports.
/// Changes are gathered and drawn at most ten times a second, and only while it is visible.
class Plot : public QWidget {
    Q_OBJECT

public:
    explicit Plot(Figure figure = {}, QWidget* parent = nullptr);

    void setFigure(Figure figure);
    [[nodiscard]] const Figure& figure() const { return figure_; }
    void append(std::size_t series, double x, double y);
    /// An upright line, such as a playhead. Moving it is cheap.
    void setMarker(std::optional<double> x);
    /// Where a data point is drawn, in this widget.
    [[nodiscard]] QPoint positionOf(double x, double y);

    [[nodiscard]] QSize sizeHint() const override { return {420, 240}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {160, 110}; }

signals:
    /// A click on or near a point of a series that shows its points.
    void pointClicked(int series, int index);
    void clicked(double x);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void invalidate();
    void redraw();
    void placeMarker();
    void showMenu(const QPoint& position);
    void reportClick(const QPoint& position);

    Figure figure_;
    QCustomPlot* canvas_;
    QCPItemStraightLine* markerLine_ = nullptr;
    std::optional<double> marker_;
    QTimer redrawTimer_;
    QPoint pressed_;
    bool stale_ = true;
    bool followsData_ = true;
};

}  // namespace sightline
