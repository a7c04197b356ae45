#include "widgets/common/timeline.h"

#include <QMouseEvent>
#include <QPainter>
#include <QSlider>
#include <QToolButton>

#include "widgets/common/parts.h"
#include "widgets/common/theme.h"

namespace sightline {
namespace {

constexpr int stepsPerSecond = 100;
constexpr int handleRadius = 7;

/// Goes straight to where it is pressed.
class ScrubSlider : public QSlider {
public:
    ScrubSlider() : QSlider(Qt::Horizontal) {}

protected:
    void mousePressEvent(QMouseEvent* event) override {
        const double share = (event->position().x() - handleRadius) / (width() - 2 * handleRadius);
        if (event->button() == Qt::LeftButton) setValue(qRound(share * maximum()));
        QSlider::mousePressEvent(event);
    }
};

}  // namespace

Timeline::Timeline(QWidget* parent)
    : QWidget(parent), play_(new QToolButton), slider_(new ScrubSlider), clock_(plainLabel()) {
    play_->setText("Play");
    play_->setIcon(themedIcon("play"));
    play_->setIconSize({20, 20});
    play_->setToolTip("Play or pause (Space)");
    play_->setShortcut(Qt::Key_Space);
    slider_->setSingleStep(2);
    slider_->setPageStep(stepsPerSecond);
    slider_->setAccessibleName("Time");
    clock_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(play_);
    layout->addWidget(slider_, 1);
    layout->addWidget(clock_);
    ticker_.setInterval(16);
    ticker_.setTimerType(Qt::PreciseTimer);

    connect(play_, &QToolButton::clicked, this, [this] { setPlaying(!isPlaying()); });
    connect(slider_, &QSlider::valueChanged, this, [this](int step) { setTime(double(step) / stepsPerSecond); });
    connect(&ticker_, &QTimer::timeout, this, [this] {
        const double next = time_ + double(sinceTick_.nsecsElapsed()) / 1e9;
        sinceTick_.start();
        if (!slider_->isSliderDown()) setTime(next > duration_ ? 0 : next);
    });
    showTime();
}

void Timeline::setDuration(double seconds) {
    duration_ = seconds;
    showTime();
    setTime(time_);
}

void Timeline::setTime(double seconds) {
    const double clamped = std::clamp(seconds, 0.0, duration_);
    if (std::exchange(time_, clamped) == clamped) return;
    showTime();
    emit timeChanged(time_);
}

void Timeline::showTime() {
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(qCeil(duration_ * stepsPerSecond));
    slider_->setValue(qRound(time_ * stepsPerSecond));
    const auto text = [&](double seconds) {
        return QString("%1 / %2 s").arg(seconds, 0, 'f', 1).arg(duration_, 0, 'f', 1);
    };
    clock_->setText(text(time_));
    // A fixed width, or the whole window would be laid out again at every tick.
    clock_->setFixedSize(fontMetrics().horizontalAdvance(text(duration_)) + 12, fontMetrics().height());
}

void Timeline::setPlaying(bool playing) {
    if (playing == isPlaying()) return;
    if (playing) {
        sinceTick_.start();
        ticker_.start();
    } else {
        ticker_.stop();
    }
    play_->setIcon(themedIcon(playing ? "pause" : "play"));
    emit playingChanged(playing);
}

void Timeline::setMarks(std::vector<double> seconds) {
    marks_ = std::move(seconds);
    update();
}

void Timeline::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange) showTime();
}

void Timeline::hideEvent(QHideEvent* /*event*/) {
    // A dying window hides its children after its own members are gone, so nobody may be told just now.
    QTimer::singleShot(0, this, [this] { setPlaying(isPlaying() && isVisible()); });
}

void Timeline::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(seriesColor(1), 6, Qt::SolidLine, Qt::RoundCap));
    const QRectF track = slider_->geometry().adjusted(handleRadius, 0, -handleRadius, 0);
    for (const double mark : marks_)
        painter.drawPoint(QPointF(track.left() + track.width() * mark / duration_, height() - 4));
}

}  // namespace sightline
