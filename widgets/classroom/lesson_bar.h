#pragma once

#include <QTimer>
#include <QWidget>

#include "scene/project/document.h"
#include "widgets/classroom/lesson.h"

class QLabel;
class QPushButton;

namespace sightline {

/// Leads through a lesson, a step at a time, by working the real workspaces. They stay fully usable meanwhile.
class LessonBar : public QWidget {
    Q_OBJECT

public:
    struct Studio {
        std::function<QWidget*(const QString& id)> showWorkspace;
        /// Returns false if the user keeps their scene.
        std::function<bool(Scene)> replaceScene;
    };

    LessonBar(Document& document, Studio studio);

    void start(const Lesson& lesson);
    /// Whether the step has done all that it does. A control that is busy with a job is waited for.
    [[nodiscard]] bool isStepDone() const;

private:
    void showStep(std::size_t step);
    void stop();
    void act();
    bool perform(const LessonAction& action);

    Document& document_;
    Studio studio_;
    const Lesson* lesson_ = nullptr;
    std::size_t step_ = 0;
    std::size_t actionsDone_ = 0;
    QWidget* workspace_ = nullptr;
    QLabel* title_;
    QLabel* text_;
    QPushButton* back_;
    QPushButton* next_;
    QTimer retry_;
};

}  // namespace sightline
