#include "widgets/study/participant/answer_row.h"

#include <QMouseEvent>
#include <QPainter>
#include <QStyle>

#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/study/participant/page_text.h"

namespace sightline::study {
namespace {

constexpr int gridItemWidth = 280;
constexpr int gridOptionsWidth = 460;
constexpr int rowMargin = 12;

/// It has no handle until it is touched, since a starting place would pull the answers towards it.
class BareSlider : public QWidget {
public:
    /// Its ends lie under the middles of the first and the last of `labels` equal columns.
    BareSlider(AnswerRow& row, int points, int labels) : row_(row), points_(points), labels_(labels) {
        setObjectName("slider");
        setFixedHeight(4 * handleRadius);
    }

protected:
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        const double share = (event->position().x() - xOf(0)) / (xOf(1) - xOf(0));
        row_.pick(1 + qRound(std::clamp(share, 0.0, 1.0) * (points_ - 1)));
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const double y = height() / 2.0;
        painter.setPen(QPen(QColor(0xa0a0a0), 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(xOf(0), y), QPointF(xOf(1), y));
        for (int label = 0; label < labels_; ++label) {
            const double x = xOf(label / (labels_ - 1.0));
            painter.drawLine(QPointF(x, y - handleRadius / 2.0), QPointF(x, y + handleRadius / 2.0));
        }
        if (row_.point() == 0) return;
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(0x9fd0f0));
        painter.drawEllipse(QPointF(xOf((row_.point() - 1.0) / (points_ - 1)), y), handleRadius, handleRadius);
    }

private:
    static constexpr int handleRadius = 11;

    [[nodiscard]] double xOf(double share) const {
        return width() * (0.5 + (isRightToLeft() ? 1 - share : share) * (labels_ - 1)) / labels_;
    }

    AnswerRow& row_;
    int points_;
    int labels_;
};

QWidget* equalColumns(const QList<QWidget*>& parts) {
    QWidget* made = row(parts);
    made->layout()->setSpacing(6);
    for (QWidget* part : parts) {
        QSizePolicy policy = part->sizePolicy();
        policy.setHorizontalPolicy(QSizePolicy::Ignored);
        policy.setHorizontalStretch(1);
        part->setSizePolicy(policy);
    }
    return made;
}

QWidget* pointLabels(const QStringList& texts) {
    QList<QWidget*> labels;
    for (const QString& text : texts) labels << pageText(text, "point");
    return equalColumns(labels);
}

/// Fixed widths keep the columns under their header, whether or not the grid has a scroll bar.
void layOutGridRow(QWidget* owner, QWidget* item, QWidget* options) {
    item->setFixedWidth(gridItemWidth);
    options->setFixedWidth(gridOptionsWidth);
    auto* layout = new QHBoxLayout(owner);
    layout->setContentsMargins(rowMargin, 1, 0, 1);
    layout->addWidget(item);
    layout->addWidget(options);
    layout->addStretch();
}

QStringList numbersFrom(int first, int count) {
    QStringList texts;
    for (int value = first; value < first + count; ++value) {
        // The mark keeps a sign before its number in right-to-left text.
        texts << (first >= 0 ? QString::number(value)
                             : QChar(0x200e) + QString::asprintf(value == 0 ? "%d" : "%+d", value));
    }
    return texts;
}

}  // namespace

AnswerRow::AnswerRow(int points) : points_(points), buttons_(new QButtonGroup(this)) {
    setObjectName("ask");
    connect(buttons_, &QButtonGroup::idClicked, this, &AnswerRow::pick);
}

AnswerRow::AnswerRow(const QString& question, const QStringList& texts, const QStringList& labels)
    : AnswerRow(static_cast<int>(texts.size())) {
    stack(question, addButtons(texts), labels);
}

AnswerRow::AnswerRow(const Scale& scale) : AnswerRow(scale.points) {
    constexpr int sliderColumns = 5;
    QStringList labels = linesAsTexts(scale.labels);
    if (labels.empty()) {
        labels.resize(scale.slider ? sliderColumns : scale.points);
        labels.front() = qString(scale.lowest);
        labels.back() = qString(scale.highest);
    }
    // Where the values are no single digits, the keys count the points.
    firstKey_ = scale.first == 0 ? 0 : 1;
    if (scale.slider) slider_ = new BareSlider(*this, scale.points, static_cast<int>(labels.size()));
    stack(qString(scale.question), scale.slider ? slider_ : addButtons(numbersFrom(scale.first, scale.points)), labels);
}

AnswerRow::AnswerRow(const QString& item, int options) : AnswerRow(options) {
    layOutGridRow(this, pageText(item, "item"), addButtons(numbersFrom(1, options)));
    for (QAbstractButton* button : buttons_->buttons()) button->setObjectName("cell");
}

QWidget* AnswerRow::addButtons(const QStringList& texts) {
    QList<QWidget*> made;
    for (const QString& text : texts) {
        auto* choice = new QPushButton(QString(text).replace('&', "&&"));
        choice->setObjectName("choice");
        choice->setCheckable(true);
        choice->setFocusPolicy(Qt::NoFocus);
        made << choice;
        buttons_->addButton(choice, static_cast<int>(made.size()));
    }
    QWidget* all = equalColumns(made);
    all->setObjectName("choices");
    return all;
}

void AnswerRow::stack(const QString& question, QWidget* choices, const QStringList& labels) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(rowMargin, 6, rowMargin, 8);
    layout->setSpacing(4);
    layout->addWidget(pageText(question));
    layout->addWidget(choices);
    if (!labels.empty()) layout->addWidget(pointLabels(labels));
}

void AnswerRow::pick(int point) {
    if (point < 1 || point > points_) return;
    point_ = point;
    isSlider() ? slider_->update() : buttons_->button(point)->setChecked(true);
    emit picked();
}

bool AnswerRow::pickByKey(int digit) {
    // On a keyboard 0 follows 9.
    const int point = isSlider()          ? 1 + qRound(digit * (points_ - 1) / 10.0)
                      : digit < firstKey_ ? 10
                                          : 1 + digit - firstKey_;
    pick(point);
    return point <= points_;
}

void AnswerRow::step(int points) {
    const int towardsHighest = isRightToLeft() ? -points : points;
    pick(point_ == 0 ? (points_ + (towardsHighest > 0 ? 2 : 1)) / 2 : std::clamp(point_ + towardsHighest, 1, points_));
}

void AnswerRow::setMarked(bool marked) {
    if (property("marked").toBool() == marked) return;
    setProperty("marked", marked);
    style()->unpolish(this);
    style()->polish(this);
    update();
}

QWidget* gridHeader(const QStringList& options) {
    auto* header = new QWidget;
    layOutGridRow(header, new QWidget, pointLabels(options));
    return header;
}

QStringList linesAsTexts(const std::string& text) {
    QStringList texts;
    for (const std::string& line : linesOf(text)) texts << qString(line);
    return texts;
}

}  // namespace sightline::study
