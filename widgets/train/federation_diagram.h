#pragma once

#include <QTimer>
#include <QWidget>

#include "learning/training/train_settings.h"

namespace sightline {

/// The cloud, the fog nodes and their devices, with what became of each device's last update.
class FederationDiagram : public QWidget {
    Q_OBJECT

public:
    FederationDiagram();

    /// Only the last exchange in `history` is shown. Without one, devices are drawn as they are set up to behave.
    void setFederation(const TrainSettings& settings, std::span<const ExchangeRecord> history);
    /// Updates travel along the links while it is on.
    void setFlowing(bool flowing);

    [[nodiscard]] QSize sizeHint() const override { return {420, 240}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {240, 170}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Node {
        int fog = 0;
        Delivery delivery = Delivery::Sent;
        QString scenario;
    };

    void paintLink(QPainter& painter, const QPointF& from, const QPointF& to, Delivery delivery, int period) const;
    void paintDevices(QPainter& painter, const QRectF& area, const std::vector<QPointF>& parents) const;
    void paintKey(QPainter& painter) const;

    FederationSettings federation_;
    std::vector<Node> nodes_;
    int exchanges_ = 0;
    QTimer flow_;
    int frame_ = 0;
};

}  // namespace sightline
