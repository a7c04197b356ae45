#include "widgets/common/plot.h"

#include <qcustomplot.h>

#include "widgets/common/figure_drawing.h"
#include "widgets/common/figure_export.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace sightline {

Plot::Plot(Figure figure, QWidget* parent) : QWidget(parent), figure_(std::move(figure)), canvas_(new QCustomPlot) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(canvas_);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    canvas_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    canvas_->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    // QCustomPlot keeps mouse events from its parents, so the menu must be asked of it.
    canvas_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(canvas_, &QWidget::customContextMenuRequested, this, &Plot::showMenu);
    canvas_->setPlottingHint(QCP::phFastPolylines);
    redrawTimer_.setSingleShot(true);
    redrawTimer_.setInterval(100);
    connect(&redrawTimer_, &QTimer::timeout, this, &Plot::redraw);

    connect(canvas_, &QCustomPlot::mouseWheel, this, [this] { followsData_ = false; });
    connect(canvas_, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) { pressed_ = event->pos(); });
    connect(canvas_, &QCustomPlot::mouseRelease, this, [this](QMouseEvent* event) {
        if (event->button() != Qt::LeftButton) return;
        if ((event->pos() - pressed_).manhattanLength() < 4) return reportClick(event->pos());
        followsData_ = false;
    });
    connect(canvas_, &QCustomPlot::mouseDoubleClick, this, [this] {
        followsData_ = true;
        invalidate();
    });
}

void Plot::setFigure(Figure figure) {
    if (figure.xLabel != figure_.xLabel || figure.yLabel != figure_.yLabel) followsData_ = true;
    figure_ = std::move(figure);
    invalidate();
}

void Plot::append(std::size_t series, double x, double y) {
    figure_.series.at(series).x.push_back(x);
    figure_.series[series].y.push_back(y);
    invalidate();
}

void Plot::invalidate() {
    stale_ = true;
    if (isVisible() && !redrawTimer_.isActive()) redrawTimer_.start();
}

void Plot::redraw() {
    if (!std::exchange(stale_, false)) return;
    drawFigure(*canvas_, figure_, currentTheme().dark, QApplication::font());
    if (followsData_) fitAxes(*canvas_, figure_);
    markerLine_ = new QCPItemStraightLine(canvas_);
    markerLine_->setLayer("overlay");
    markerLine_->setPen(QPen(themeColors().text));
    placeMarker();
    canvas_->replot();
    // Which of a heat map's names fit depends on the layout that the first pass found.
    if (figure_.heatMap) canvas_->replot();
}

void Plot::setMarker(std::optional<double> x) {
    marker_ = x;
    if (markerLine_ == nullptr) return;
    placeMarker();
    if (isVisible()) markerLine_->layer()->replot();
}

void Plot::placeMarker() {
    markerLine_->setVisible(marker_.has_value());
    markerLine_->point1->setCoords(marker_.value_or(0), 1);
    markerLine_->point2->setCoords(marker_.value_or(0), 2);
}

QPoint Plot::positionOf(double x, double y) {
    redraw();
    if (figure_.sideways) std::swap(x, y);
    return QPointF(canvas_->xAxis->coordToPixel(x), canvas_->yAxis->coordToPixel(y)).toPoint();
}

void Plot::reportClick(const QPoint& position) {
    int nearest = 16;
    std::optional<std::pair<int, int>> hit;
    for (std::size_t s = 0; s < figure_.series.size(); ++s) {
        const Series& series = figure_.series[s];
        if (series.style != Series::Style::Points && series.style != Series::Style::LineAndPoints) continue;
        for (std::size_t i = 0; i < series.x.size(); ++i) {
            if (!std::isfinite(series.x[i] + series.y[i])) continue;
            const int distance = (positionOf(series.x[i], series.y[i]) - position).manhattanLength();
            if (distance >= nearest) continue;
            nearest = distance;
            hit = {int(s), int(i)};
        }
    }
    if (hit) emit pointClicked(hit->first, hit->second);
    emit clicked(canvas_->xAxis->pixelToCoord(position.x()));
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) invalidate();
    QWidget::changeEvent(event);
}

void Plot::resizeEvent(QResizeEvent* /*event*/) {
    if (figure_.heatMap) invalidate();
}

void Plot::showEvent(QShowEvent* /*event*/) {
    redraw();
}

void Plot::showMenu(const QPoint& position) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, const QString& filter) {
        menu->addAction(text, this, [this, filter] {
            const auto file = askSaveFile(this, "Export the plot", filter, "figure");
            if (!file.empty()) attempt(this, [&] { saveFigure(figure_, file); });
        });
    };
    offer("Export as PDF…", "PDF (*.pdf)");
    offer("Export as SVG…", "SVG (*.svg)");
    offer("Export as PNG…", "PNG (*.png)");
    offer("Export the data as CSV…", "CSV (*.csv)");
    menu->popup(canvas_->mapToGlobal(position));
}

}  // namespace sightline
