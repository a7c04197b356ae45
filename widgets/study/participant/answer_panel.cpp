#include "widgets/study/participant/answer_panel.h"

#include <QKeyEvent>

#include "study/design/wording.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/study/participant/pages.h"

namespace sightline::study {
namespace {

AnswerRow* sidesRow(const Design& design) {
    const bool sequence = design.presentation == Presentation::Sequence;
    // The marks keep each arrow on its own side in right-to-left text.
    const QChar leftToRight(0x200e);
    auto* sides = new AnswerRow(qString(design.choiceQuestion),
                                {leftToRight + ("← " + phrase(design, sequence ? "first" : "left")),
                                 leftToRight + phrase(design, sequence ? "second" : "right") + leftToRight + " →"});
    sides->findChild<QWidget*>("choices")->setLayoutDirection(Qt::LeftToRight);
    return sides;
}

AnswerRow* pickRow(const Design& design, const Trial& trial) {
    QStringList texts;
    if (trial.dictated > 0) {
        for (int option = 1; option <= pickOptions; ++option) texts << QString::number(option);
        return new AnswerRow(phrase(design, "attention").arg(trial.dictated), texts);
    }
    QStringList keys;
    for (const int option : readingOf(design, design.excerpts[trial.excerpt]).options) {
        texts << QString::number(option);
        keys << QString("(%1)").arg(texts.size());
    }
    return new AnswerRow(phrase(design, "reading"), texts, keys);
}

}  // namespace

AnswerPanel::AnswerPanel(QList<AnswerRow*> rows, AnswerRow* sides) : rows_(std::move(rows)), sides_(sides) {
    setFocusPolicy(Qt::StrongFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    if (sides_ != nullptr) {
        layout->addWidget(sides_);
        connect(sides_, &AnswerRow::picked, this, &AnswerPanel::changed);
    }
    for (qsizetype i = 0; i < rows_.size(); ++i) {
        layout->addWidget(rows_[i]);
        connect(rows_[i], &AnswerRow::picked, this, [this, i] {
            mark(i);
            emit changed();
        });
    }
    layout->addStretch();
    mark(std::ranges::find(rows_, 0, &AnswerRow::point) - rows_.begin());
}

QWidget* AnswerPanel::scrolled() {
    QScrollArea* area = fitting(this);
    area->setFocusPolicy(Qt::NoFocus);
    connect(this, &AnswerPanel::marked, area, [area](QWidget* row) { area->ensureWidgetVisible(row, 0, 0); });
    return area;
}

void AnswerPanel::mark(qsizetype row) {
    if (rows_.empty()) return;
    marked_ = std::clamp<qsizetype>(row, 0, rows_.size() - 1);
    for (AnswerRow* each : rows_) each->setMarked(each == rows_[marked_]);
    emit marked(rows_[marked_]);
}

bool AnswerPanel::isComplete() const {
    return (sides_ == nullptr || sides_->point() > 0) && std::ranges::count(rows_, 0, &AnswerRow::point) == 0;
}

bool AnswerPanel::answerMarkedRow(int key) {
    if (rows_.empty()) return false;
    AnswerRow* row = rows_[marked_];
    const int towardsHighest = row->isRightToLeft() ? -1 : 1;
    if (key >= Qt::Key_0 && key <= Qt::Key_9) {
        // A slider stays marked, so that it can be adjusted.
        if (row->pickByKey(key - Qt::Key_0) && !row->isSlider()) mark(marked_ + 1);
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        row->step(key == Qt::Key_Left ? -1 : 1);
    } else if (key == Qt::Key_Minus || key == Qt::Key_Plus) {
        row->step(key == Qt::Key_Minus ? -towardsHighest : towardsHighest);
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        mark(marked_ + (key == Qt::Key_Up ? -1 : 1));
    } else {
        return false;
    }
    return true;
}

void AnswerPanel::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool sideways = key == Qt::Key_Left || key == Qt::Key_Right;
    // Only a step may repeat: a held digit would answer every row.
    if (event->isAutoRepeat() && !sideways && key != Qt::Key_Plus && key != Qt::Key_Minus) return;
    if (sides_ != nullptr && sideways) {
        sides_->pick(static_cast<int>(key == Qt::Key_Left ? Side::Left : Side::Right));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit confirmed();
    } else if (key == Qt::Key_R) {
        emit replayAsked();
    } else if (!answerMarkedRow(key)) {
        QWidget::keyPressEvent(event);
    }
}

AnswerPanel* trialPanel(const Design& design, Answer& answer) {
    const bool isCheck = answer.trial.dictated > 0;
    const auto follow = [](AnswerRow* row, auto& value) {
        row->pick(static_cast<int>(value));
        QObject::connect(row, &AnswerRow::picked, row,
                         [row, &value] { value = static_cast<std::decay_t<decltype(value)>>(row->point()); });
        return row;
    };
    QList<AnswerRow*> rows;
    if (isCheck || design.method == Method::Hazard) rows << follow(pickRow(design, answer.trial), answer.picked);
    for (std::size_t i = 0; !isCheck && i < design.scales.size(); ++i)
        rows << follow(new AnswerRow(design.scales[i]), answer.ratings[i]);
    return new AnswerPanel(rows, design.asksChoice() && !isCheck ? follow(sidesRow(design), answer.side) : nullptr);
}

QString keysOf(const AnswerPanel& panel, const Design& design, bool canReplay) {
    QStringList keys = {phrase(design, "keys_arrows")};
    if (!panel.rows().empty()) keys << phrase(design, "keys_digits");
    if (panel.rows().size() > 1) keys << phrase(design, "keys_rows");
    keys << phrase(design, "keys_confirm");
    if (canReplay) keys << phrase(design, "keys_replay");
    return (keys << phrase(design, "keys_pause")).join(" · ");
}

}  // namespace sightline::study
