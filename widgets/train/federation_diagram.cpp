#include "widgets/train/federation_diagram.h"

#include <QPainter>

#include "learning/training/training_figures.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace sightline {
namespace {

constexpr std::array deliveryNames = {"sent", "offline", "late", "poisoned", "rejected"};
/// So that the state does not rest on colour alone.
const std::array<QString, 5> deliveryMarks = {"", "–", "…", "!", "×"};
constexpr int framesPerTrip = 12;

QColor colorOf(Delivery delivery) {
    const ThemeColors& colors = themeColors();
    const std::array all = {colors.accent, colors.mutedText, seriesColor(1), colors.danger, colors.danger};
    return all.at(static_cast<std::size_t>(delivery));
}

void paintBox(QPainter& painter, const QPointF& centre, const QSizeF& size, const QString& text) {
    const QRectF box(centre - QPointF(size.width(), size.height()) / 2, size);
    painter.setPen(QPen(themeColors().accent, 1.5));
    painter.setBrush(themeColors().field);
    painter.drawRoundedRect(box, 7, 7);
    painter.setPen(themeColors().text);
    if (painter.fontMetrics().horizontalAdvance(text) < box.width()) painter.drawText(box, Qt::AlignCenter, text);
}

}  // namespace

FederationDiagram::FederationDiagram() {
    flow_.setInterval(80);
    connect(&flow_, &QTimer::timeout, this, [this] {
        ++frame_;
        update();
    });
}

void FederationDiagram::setFederation(const TrainSettings& settings, std::span<const ExchangeRecord> history) {
    federation_ = settings.federation;
    FederationSettings seated = federation_;
    // A centralised learner is drawn as the cloud, with the devices that feed it below.
    if (seated.topology == Topology::Centralised) seated.topology = Topology::Flat;
    seated.poisoned = std::min(seated.poisoned, devicesInUse(seated));
    seated.lagging = std::min(seated.lagging, devicesInUse(seated));
    nodes_.clear();
    for (const LearnerSeat& seat : seating(seated)) {
        nodes_.push_back({seat.fog,
                          seat.poisoned ? Delivery::Poisoned
                          : seat.lags   ? Delivery::Late
                                        : Delivery::Sent,
                          qString(scenarioOfDevice(settings, static_cast<int>(nodes_.size())))});
    }
    exchanges_ = history.empty() ? 0 : history.back().exchange + 1;
    for (auto record = history.rbegin(); record != history.rend() && record->exchange + 1 == exchanges_; ++record) {
        if (record->device < std::ssize(nodes_)) nodes_[record->device].delivery = record->delivery;
    }
    update();
}

void FederationDiagram::setFlowing(bool flowing) {
    flowing ? flow_.start() : flow_.stop();
    update();
}

void FederationDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const double line = fontMetrics().height();
    const QPointF cloud(width() / 2.0, line);
    const QRectF deviceArea(0, 0.58 * height(), width(), 0.42 * height() - 1.4 * line);
    std::vector<QPointF> fogs;
    const bool hierarchical = federation_.topology == Topology::Hierarchical;
    const double fogWidth = static_cast<double>(width()) / federation_.fogNodes;
    for (int fog = 0; hierarchical && fog < federation_.fogNodes; ++fog) {
        fogs.emplace_back((fog + 0.5) * fogWidth, (cloud.y() + deviceArea.top()) / 2 + line / 4);
        const bool used = std::ranges::binary_search(nodes_, fog, {}, &Node::fog);
        paintLink(painter, fogs.back(), cloud, used ? Delivery::Sent : Delivery::Offline,
                  std::min(federation_.cloudPeriod, 4));
    }

    const bool alone = federation_.topology == Topology::Alone;
    paintDevices(painter, deviceArea, hierarchical ? fogs : alone ? std::vector<QPointF>() : std::vector{cloud});
    for (std::size_t fog = 0; fog < fogs.size(); ++fog) {
        paintBox(painter, fogs[fog], {std::min(5 * line, 0.85 * fogWidth), 1.6 * line}, tr("Fog %1").arg(fog + 1));
    }
    QString cloudText = federation_.topology == Topology::Centralised ? tr("One learner") : tr("Cloud");
    if (exchanges_ > 0) cloudText += tr(" · round %1").arg(exchanges_ / federation_.cloudPeriod);
    if (!alone)
        paintBox(painter, cloud, {fontMetrics().horizontalAdvance(cloudText) + 2 * line, 1.8 * line}, cloudText);
    paintKey(painter);
}

void FederationDiagram::paintLink(QPainter& painter, const QPointF& from, const QPointF& to, Delivery delivery,
                                  int period) const {
    const bool offline = delivery == Delivery::Offline;
    painter.setPen(
        QPen(offline ? themeColors().border : themeColors().mutedText, 1, offline ? Qt::DashLine : Qt::SolidLine));
    painter.drawLine(from, to);
    if (offline || !flow_.isActive()) return;
    const int frames = framesPerTrip * period * (delivery == Delivery::Late ? 3 : 1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colorOf(delivery));
    painter.drawEllipse(from + (to - from) * (frame_ % frames) / frames, 3, 3);
}

void FederationDiagram::paintDevices(QPainter& painter, const QRectF& area, const std::vector<QPointF>& parents) const {
    const auto count = static_cast<double>(nodes_.size());
    const double line = fontMetrics().height();
    // One row while they stay readable, and then as many as make the cells square.
    const int rows =
        area.width() / count > line ? 1 : static_cast<int>(std::ceil(std::sqrt(count * area.height() / area.width())));
    const double step = area.width() / std::ceil(count / rows);
    const double radius = std::min({0.8 * line, 0.42 * step, 0.42 * area.height() / rows});
    QFont small = font();
    small.setPixelSize(static_cast<int>(0.85 * fontInfo().pixelSize()));
    for (int index = 0; index < std::ssize(nodes_); ++index) {
        const Node& node = nodes_[index];
        const int column = index / rows;
        const QPointF centre((column + 0.5) * step, area.top() + radius + index % rows * area.height() / rows);
        if (!parents.empty() && index % rows == 0) paintLink(painter, centre, parents[node.fog], node.delivery, 1);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colorOf(node.delivery));
        painter.drawEllipse(centre, radius, radius);
        if (rows > 1) continue;

        painter.setPen(themeColors().onAccent);
        const QString& mark = deliveryMarks.at(static_cast<std::size_t>(node.delivery));
        painter.drawText(QRectF(centre - QPointF(step, line), centre + QPointF(step, line)), Qt::AlignCenter,
                         mark.isEmpty() && radius > line / 2 ? QString::number(index + 1) : mark);
        if (step < 2 * line) continue;
        // Names take turns on two lines, so that each has the width of two devices.
        const double room = std::min({2 * step - 4, 2 * centre.x(), 2 * (area.width() - centre.x())});
        painter.setFont(small);
        painter.setPen(themeColors().mutedText);
        painter.drawText(QRectF(centre.x() - step, centre.y() + radius + index % 2 * 0.85 * line, 2 * step, line),
                         Qt::AlignCenter,
                         painter.fontMetrics().elidedText(node.scenario, Qt::ElideRight, static_cast<int>(room)));
        painter.setFont(font());
    }
}

void FederationDiagram::paintKey(QPainter& painter) const {
    const double line = fontMetrics().height();
    double x = 2;
    for (std::size_t kind = 0; kind < deliveryNames.size(); ++kind) {
        const auto delivery = static_cast<Delivery>(kind);
        const auto count = std::ranges::count(nodes_, delivery, &Node::delivery);
        if (count == 0) continue;
        const char* untroubled = federation_.topology == Topology::Alone ? "alone" : exchanges_ == 0 ? "ready" : "sent";
        const QString text = QString("%1 %2").arg(count).arg(kind == 0 ? untroubled : deliveryNames[kind]);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colorOf(delivery));
        painter.drawEllipse(QPointF(x + 4, height() - line / 2), 4, 4);
        painter.setPen(themeColors().mutedText);
        painter.drawText(QRectF(x + 12, height() - line, width(), line), Qt::AlignVCenter, text);
        x += 26 + fontMetrics().horizontalAdvance(text);
    }
}

}  // namespace sightline
