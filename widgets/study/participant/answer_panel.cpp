#include "widgets/study/participant/answer_panel.h"

#include <QKeyEvent>
#include <QStyle>

#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/study/participant/pages.h"

namespace sightline::study {

AnswerPanel::AnswerPanel(const Design& design, const Answer& answer)
    : firstScale_(design.method == Method::Pairs ? 1 : 0) {
    setFocusPolicy(Qt::StrongFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    const auto addRow = [&](const std::string& question, QWidget* choices) {
        auto* frame = new QFrame;
        frame->setObjectName("ask");
        auto* inner = new QVBoxLayout(frame);
        inner->setContentsMargins(12, 6, 12, 8);
        inner->addWidget(pageText(qString(question)));
        inner->addWidget(choices);
        layout->addWidget(frame);
        return frame;
    };
    if (firstScale_ > 0)
        addRow(design.choiceQuestion, addChoices({"← Left", "Right →"}, static_cast<int>(answer.side)));
    for (int scale = 0; scale < std::ssize(design.scales); ++scale) {
        QLabel* lowest = pageText(qString(design.scales[scale].lowest), "end");
        QLabel* highest = pageText(qString(design.scales[scale].highest), "end");
        lowest->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        for (QLabel* end : {lowest, highest}) end->setFixedWidth(170);
        QWidget* points = addChoices({"1", "2", "3", "4", "5"}, answer.ratings[scale]);
        scaleRows_ << addRow(design.scales[scale].question, row({lowest, points, highest}, 1));
        connect(groups_.back(), &QButtonGroup::idClicked, this, [this, scale] { markScale(scale + 1); });
    }
    markScale(static_cast<int>(std::ranges::find(answer.ratings, 0) - answer.ratings.begin()));
}

QWidget* AnswerPanel::addChoices(const QStringList& texts, int chosen) {
    auto* group = new QButtonGroup(this);
    QList<QWidget*> buttons;
    for (int id = 1; id <= texts.size(); ++id) {
        auto* choice = new QPushButton(texts[id - 1]);
        choice->setCheckable(true);
        choice->setChecked(id == chosen);
        choice->setFocusPolicy(Qt::NoFocus);
        group->addButton(choice, id);
        buttons << choice;
    }
    connect(group, &QButtonGroup::idClicked, this, &AnswerPanel::changed);
    groups_ << group;
    return row(buttons);
}

void AnswerPanel::markScale(int scale) {
    marked_ = std::max(0, std::min(scale, static_cast<int>(scaleRows_.size()) - 1));
    for (int i = 0; i < scaleRows_.size(); ++i) {
        scaleRows_[i]->setProperty("marked", i == marked_);
        style()->unpolish(scaleRows_[i]);
        style()->polish(scaleRows_[i]);
        scaleRows_[i]->update();
        if (i == marked_) emit marked(scaleRows_[i]);
    }
}

void AnswerPanel::fillIn(Answer& answer) const {
    if (firstScale_ > 0) answer.side = static_cast<Side>(std::max(groups_[0]->checkedId(), 0));
    for (int i = 0; i < scaleRows_.size(); ++i) answer.ratings[i] = std::max(groups_[firstScale_ + i]->checkedId(), 0);
}

bool AnswerPanel::isComplete() const {
    return std::ranges::all_of(groups_, [](const QButtonGroup* group) { return group->checkedId() > 0; });
}

void AnswerPanel::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (event->isAutoRepeat()) return;
    if (firstScale_ > 0 && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        groups_[0]->button(static_cast<int>(key == Qt::Key_Left ? Side::Left : Side::Right))->click();
    } else if (!scaleRows_.empty() && key >= Qt::Key_1 && key <= Qt::Key_5) {
        groups_[firstScale_ + marked_]->button(key - Qt::Key_0)->click();
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        markScale(marked_ + (key == Qt::Key_Up ? -1 : 1));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        emit confirmed();
    } else if (key == Qt::Key_R) {
        emit replayAsked();
    } else {
        QWidget::keyPressEvent(event);
    }
}

}  // namespace sightline::study
