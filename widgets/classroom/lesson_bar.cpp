#include "widgets/classroom/lesson_bar.h"

#include "scene/project/examples.h"
#include "widgets/classroom/remote_control.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"

namespace sightline {

LessonBar::LessonBar(Document& document, Studio studio)
    : document_(document),
      studio_(std::move(studio)),
      title_(plainLabel({}, TextRole::Hint)),
      text_(plainLabel()),
      back_(button("Back")),
      next_(primaryButton("Next", {}, "Next step (Page Down)")) {
    text_->setWordWrap(true);
    text_->setProperty("role", "lesson");
    back_->setShortcut(Qt::Key_PageUp);
    QPushButton* leave = button("Leave");
    QWidget* words = column({title_, text_});
    words->layout()->setSpacing(1);
    QFrame* panel = card({}, row({words, back_, next_, leave}, 0));
    panel->setObjectName("lesson");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 0);
    layout->addWidget(panel);
    retry_.setSingleShot(true);
    connect(&retry_, &QTimer::timeout, this, &LessonBar::act);
    connect(back_, &QPushButton::clicked, this, [this] { showStep(step_ - 1); });
    connect(next_, &QPushButton::clicked, this, [this] { showStep(step_ + 1); });
    connect(leave, &QPushButton::clicked, this, &LessonBar::stop);
    hide();
}

void LessonBar::start(const Lesson& lesson) {
    lesson_ = &lesson;
    show();
    showStep(0);
}

void LessonBar::stop() {
    retry_.stop();
    lesson_ = nullptr;
    hide();
}

bool LessonBar::isStepDone() const {
    return lesson_ == nullptr || actionsDone_ == lesson_->steps[step_].actions.size();
}

void LessonBar::showStep(std::size_t step) {
    if (step == lesson_->steps.size()) return stop();
    step_ = step;
    actionsDone_ = 0;
    title_->setText(QString("%1 · step %2 of %3").arg(lesson_->title).arg(step + 1).arg(lesson_->steps.size()));
    text_->setText(lesson_->steps[step].text);
    back_->setEnabled(step > 0);
    next_->setText(step + 1 == lesson_->steps.size() ? "Finish" : "Next");
    // Setting the text clears the shortcut. This one is what a presenter's remote sends.
    next_->setShortcut(Qt::Key_PageDown);
    workspace_ = studio_.showWorkspace(lesson_->steps[step].workspace);
    retry_.start(0);
}

void LessonBar::act() {
    while (!isStepDone()) {
        const bool performed = perform(lesson_->steps[step_].actions[actionsDone_]);
        if (lesson_ == nullptr) return;
        if (!performed) return retry_.start(100);
        ++actionsDone_;
    }
}

bool LessonBar::perform(const LessonAction& action) {
    std::vector<EntityId> named;
    switch (action.kind) {
    case LessonAction::Kind::Example:
        if (!studio_.replaceScene(crossingExample())) return stop(), false;
        studio_.showWorkspace(lesson_->steps[step_].workspace);
        return true;
    case LessonAction::Kind::Select:
        document_.scene().forEach([&](const Entity& entity) {
            if (qString(entity.name) == action.target) named.push_back(entity.id);
        });
        document_.select(named);
        return true;
    case LessonAction::Kind::Set:
        return enterValue(*workspace_, action.target, action.value);
    case LessonAction::Kind::Press:
        return press(*workspace_, action.target);
    case LessonAction::Kind::Await:
        return canPress(*workspace_, action.target);
    }
    return false;
}

}  // namespace sightline
