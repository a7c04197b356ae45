#include "widgets/common/figure_drawing.h"

#include <qcustomplot.h>

#include "widgets/common/flow_legend.h"
#include "widgets/common/point_labels.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace sightline {
namespace {

/// Names along an axis. A thinned one leaves out as many as would run into each other.
class NameTicker : public QCPAxisTickerText {
public:
    NameTicker(const QCPAxis& axis, bool thinned) : axis_(axis), thinned_(thinned) {}

protected:
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        QVector<double> places = QCPAxisTickerText::createTickVector(step, range);
        if (!thinned_) return places;
        const QFontMetrics metrics(axis_.tickLabelFont());
        int room = metrics.ascent();
        if (axis_.orientation() == Qt::Horizontal) {
            for (const QString& name : ticks()) room = std::max(room, metrics.horizontalAdvance(name) + 6);
        }
        const double pitch = std::abs(axis_.coordToPixel(1) - axis_.coordToPixel(0));
        const int every = qCeil(room / std::max(pitch, 0.01));
        places.removeIf([&](double place) { return qRound(place) % every != 0; });
        return places;
    }

private:
    const QCPAxis& axis_;
    bool thinned_;
};

using Style = Series::Style;

QVector<double> qVector(const std::vector<double>& values) {
    return {values.begin(), values.end()};
}

QCPAxis* keyAxis(QCustomPlot& plot, const Figure& figure) {
    return figure.sideways ? plot.yAxis : plot.xAxis;
}
QCPAxis* valueAxis(QCustomPlot& plot, const Figure& figure) {
    return figure.sideways ? plot.xAxis : plot.yAxis;
}

bool isBars(const Series& series) {
    return series.style == Style::Bars;
}
bool isInLegend(const Series& series) {
    return !series.faint && !series.name.empty();
}

class FigureDrawer {
public:
    FigureDrawer(QCustomPlot& plot, const Figure& figure, bool dark, const QFont& font)
        : plot_(plot),
          figure_(figure),
          dark_(dark),
          colors_(themeColors(dark)),
          font_(font),
          keys_(keyAxis(plot, figure)),
          values_(valueAxis(plot, figure)) {}

    std::vector<QCPAbstractPlottable*> draw() {
        clear();
        styleAxis(*keys_, figure_.xLabel, figure_.logX);
        styleAxis(*values_, figure_.yLabel, figure_.logY);
        if (!figure_.categories.empty()) nameTicks(*keys_, figure_.categories, figure_.sideways);
        if (figure_.heatMap) addHeatMap(*figure_.heatMap);
        std::vector<QCPAbstractPlottable*> drawn;
        for (const Series& series : figure_.series) drawn.push_back(addSeries(series, int(drawn.size())));
        for (const Guide& guide : figure_.guides) addGuide(guide);
        addHeadings();
        return drawn;
    }

private:
    void clear() {
        plot_.clearPlottables();
        plot_.clearItems();
        QCPLayoutGrid& layout = *plot_.plotLayout();
        for (QCPLayoutElement* element : layout.elements(false)) {
            if (element != nullptr && element != plot_.axisRect()) layout.remove(element);
        }
        layout.simplify();
        layout.setRowSpacing(0);
        plot_.setAutoAddPlottableToLegend(false);
        plot_.setLocale(QLocale::c());
        plot_.setBackground(colors_.card);
        plot_.axisRect()->setMinimumMargins({6, 8, 16, 6});
    }

    void styleAxis(QCPAxis& axis, const std::string& label, bool logarithmic) const {
        axis.setLabel(qString(label));
        axis.setLabelFont(font_);
        axis.setTickLabelFont(font_);
        axis.setLabelColor(colors_.mutedText);
        axis.setTickLabelColor(colors_.mutedText);
        axis.setBasePen(QPen(colors_.border));
        axis.setTickPen(QPen(colors_.border));
        axis.setSubTicks(false);
        axis.setRangeReversed(false);
        axis.setNumberFormat("g");
        axis.setNumberPrecision(8);
        axis.grid()->setVisible(true);
        axis.grid()->setPen(QPen(dark_ ? colors_.field : colors_.window));
        axis.grid()->setZeroLinePen(QPen(colors_.border));
        axis.setScaleType(logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
        axis.setTicker(QSharedPointer<QCPAxisTicker>(logarithmic ? new QCPAxisTickerLog : new QCPAxisTicker));
        axis.ticker()->setTickCount(4);
    }

    static void nameTicks(QCPAxis& axis, const std::vector<std::string>& names, bool fromTheTop, bool thinned = false) {
        const auto ticker = QSharedPointer<NameTicker>::create(axis, thinned);
        for (std::size_t i = 0; i < names.size(); ++i) ticker->addTick(double(i), qString(names[i]));
        axis.setTicker(ticker);
        axis.setRangeReversed(fromTheTop);
        axis.grid()->setVisible(false);
    }

    QCPAbstractPlottable* addSeries(const Series& series, int index) {
        const int colorIndex = series.color < 0 ? index : series.color;
        QColor color = seriesColor(colorIndex, dark_);
        if (series.faint) color.setAlpha(110);
        const bool dense = series.x.size() > denseSeries;
        QPen pen(color, series.faint || dense ? 1 : 2.2, series.style == Style::Dashed ? Qt::DashLine : Qt::SolidLine);
        QCPScatterStyle marker;
        QVector<double> x = qVector(series.x);
        QCPAbstractPlottable* drawn = nullptr;
        if (isBars(series)) {
            const auto groups = double(std::ranges::count_if(figure_.series, isBars));
            for (double& key : x) key += 0.8 * ((barsSoFar_ + 0.5) / groups - 0.5);
            ++barsSoFar_;
            auto* bars = new QCPBars(keys_, values_);
            bars->setWidth(0.74 / groups);
            bars->setBrush(color);
            bars->setData(x, qVector(series.y));
            pen = Qt::NoPen;
            marker = {QCPScatterStyle::ssSquare, color, color, 10};
            drawn = bars;
        } else {
            if (series.style == Style::Points || series.style == Style::LineAndPoints) {
                constexpr std::array shapes = {QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare,
                                               QCPScatterStyle::ssTriangle, QCPScatterStyle::ssDiamond};
                marker = {shapes[colorIndex % shapes.size()], color, color, dense ? 2.0 : series.faint ? 5.0 : 9.0};
            }
            if (series.style == Style::Points) pen = Qt::NoPen;
            if (series.style == Style::Points || std::ranges::is_sorted(series.x)) {
                QCPGraph* graph = addGraph(series.x, series.y);
                graph->setScatterStyle(marker);
                drawn = graph;
            } else {
                // A graph would join the points in the order of x.
                auto* curve = new QCPCurve(keys_, values_);
                curve->setData(x, qVector(series.y));
                curve->setScatterStyle(marker);
                drawn = curve;
            }
            drawn->setAntialiased(!dense);
        }
        drawn->setPen(pen);
        if (isInLegend(series)) legend_.push_back({qString(series.name), pen, marker});
        if (!series.low.empty()) addInterval(series, x, color);
        for (std::size_t i = 0; i < series.labels.size(); ++i) {
            if (series.labels[i].empty()) continue;
            if (pointLabels_ == nullptr) pointLabels_ = new PointLabels(plot_, *keys_, *values_, font_);
            pointLabels_->add(qString(series.labels[i]), x[qsizetype(i)], series.y[i],
                              isBars(series) ? colors_.text : color);
        }
        return drawn;
    }

    QCPGraph* addGraph(const std::vector<double>& x, const std::vector<double>& y) {
        QVector<QCPGraphData> points(static_cast<qsizetype>(x.size()));
        for (qsizetype i = 0; i < points.size(); ++i) points[i] = {x[i], std::isfinite(y[i]) ? y[i] : NAN};
        QCPGraph* graph = plot_.addGraph(keys_, values_);
        graph->data()->set(points, std::ranges::is_sorted(x));
        graph->setPen(Qt::NoPen);
        return graph;
    }

    void addInterval(const Series& series, const QVector<double>& x, QColor color) {
        if (series.style == Style::Line || series.style == Style::Dashed) {
            color.setAlpha(55);
            QCPGraph* upper = addGraph(series.x, series.high);
            upper->setBrush(color);
            upper->setChannelFillGraph(addGraph(series.x, series.low));
            return;
        }
        std::vector<int> order(series.x.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](int i) { return x[i]; });
        QCPGraph* centres = addGraph({}, {});
        auto* bars = new QCPErrorBars(keys_, values_);
        for (const int i : order) {
            centres->addData(x[i], series.y[i]);
            bars->addData(series.y[i] - series.low[i], series.high[i] - series.y[i]);
        }
        bars->setDataPlottable(centres);
        bars->setSymbolGap(0);
        bars->setPen(QPen(isBars(series) ? colors_.text : color, 1.4));
    }

    void addGuide(const Guide& guide) {
        const QPen pen(colors_.mutedText, 1.4,
                       plot_.findChildren<QCPItemStraightLine*>().empty() ? Qt::DashLine : Qt::DotLine);
        auto* line = new QCPItemStraightLine(&plot_);
        for (QCPItemPosition* end : line->positions()) {
            end->setAxes(keys_, values_);
            end->setCoords(end == line->point1 ? 1 : 2, guide.y);
        }
        line->setPen(pen);
        legend_.push_back({qString(guide.name), pen, {}});
    }

    void addHeatMap(const HeatMap& map) {
        nameTicks(*keys_, map.columns, false, true);
        nameTicks(*values_, map.rows, true, true);
        const int width = int(map.columns.size());
        const int height = int(map.rows.size());
        auto* cells = new QCPColorMap(keys_, values_);
        cells->data()->setSize(width, height);
        cells->data()->setRange({0, width - 1.0}, {0, height - 1.0});
        for (int i = 0; i < width * height; ++i) cells->data()->setCell(i % width, i / width, map.values[i]);
        cells->setInterpolate(false);
        auto* scale = new QCPColorScale(&plot_);
        plot_.plotLayout()->addElement(0, 1, scale);
        styleAxis(*scale->axis(), map.valueLabel, false);
        scale->setBarWidth(12);
        cells->setColorScale(scale);
        QCPColorGradient gradient;
        gradient.setColorStops({{0, colors_.field}, {0.5, QColor(0x2f8fcf)}, {1, QColor(dark_ ? 0xf0e442 : 0x08264a)}});
        gradient.setNanHandling(QCPColorGradient::nhTransparent);
        cells->setGradient(gradient);
        cells->rescaleDataRange(true);
        cells->setDataRange(
            {figure_.yMin.value_or(cells->dataRange().lower), figure_.yMax.value_or(cells->dataRange().upper)});
    }

    void addHeadings() {
        QCPLayoutGrid& layout = *plot_.plotLayout();
        if (legend_.size() > 1 || !figure_.guides.empty()) {
            layout.insertRow(0);
            layout.addElement(0, 0, new FlowLegend(plot_, legend_, font_, colors_.text));
        }
        if (figure_.title.empty()) return;
        QFont bold = font_;
        bold.setWeight(QFont::DemiBold);
        auto* title = new QCPTextElement(&plot_, qString(figure_.title), bold);
        title->setTextColor(colors_.text);
        title->setTextFlags(Qt::AlignLeft | Qt::AlignVCenter);
        title->setMargins({10, 8, 0, 3});
        title->setMinimumSize(10, 0);
        layout.insertRow(0);
        layout.addElement(0, 0, title);
    }

    QCustomPlot& plot_;
    const Figure& figure_;
    bool dark_;
    const ThemeColors& colors_;
    QFont font_;
    QCPAxis* keys_;
    QCPAxis* values_;
    std::vector<FlowLegend::Entry> legend_;
    PointLabels* pointLabels_ = nullptr;
    int barsSoFar_ = 0;
};

/// The span of the values that an axis can show, widened by `margin` of itself at each end.
QCPRange spanOf(const std::vector<const std::vector<double>*>& lists, bool logarithmic, double margin) {
    double low = INFINITY;
    double high = -low;
    for (const std::vector<double>* values : lists) {
        for (const double value : *values) {
            if (!std::isfinite(value) || (logarithmic && value <= 0)) continue;
            low = std::min(low, value);
            high = std::max(high, value);
        }
    }
    if (low > high) return logarithmic ? QCPRange(1, 10) : QCPRange(0, 1);
    if (logarithmic) {
        const double factor = low == high ? 2 : std::pow(high / low, margin);
        return {low / factor, high * factor};
    }
    const double extra = low == high ? std::max(0.1 * std::abs(low), 0.5) : margin * (high - low);
    return {low - extra, high + extra};
}

}  // namespace

std::vector<QCPAbstractPlottable*> drawFigure(QCustomPlot& plot, const Figure& figure, bool dark, const QFont& font) {
    return FigureDrawer(plot, figure, dark, font).draw();
}

void fitAxes(QCustomPlot& plot, const Figure& figure) {
    if (figure.heatMap) {
        plot.xAxis->setRange(-0.5, double(figure.heatMap->columns.size()) - 0.5);
        plot.yAxis->setRange(-0.5, double(figure.heatMap->rows.size()) - 0.5);
        return;
    }
    const bool hasBars = std::ranges::any_of(figure.series, isBars);
    std::vector<double> levels(hasBars ? 1 : 0, 0.0);
    for (const Guide& guide : figure.guides) levels.push_back(guide.y);
    std::vector<const std::vector<double>*> keys;
    std::vector<const std::vector<double>*> values = {&levels};
    bool marked = false;
    for (const Series& series : figure.series) {
        keys.push_back(&series.x);
        values.insert(values.end(), {&series.y, &series.low, &series.high});
        marked = marked || series.style == Style::Points || series.style == Style::LineAndPoints;
    }
    QCPRange across = spanOf(keys, figure.logX, marked ? 0.06 : 0);
    if (hasBars) across = {across.lower - 0.6, across.upper + 0.6};
    if (!figure.categories.empty()) across = {-0.6, double(figure.categories.size()) - 0.4};
    keyAxis(plot, figure)->setRange(across);
    QCPRange up = spanOf(values, figure.logY, 0.08);
    if (hasBars && !figure.logY && spanOf(values, false, 0).lower == 0) up.lower = 0;
    valueAxis(plot, figure)->setRange(figure.yMin.value_or(up.lower), figure.yMax.value_or(up.upper));
}

}  // namespace sightline
