#pragma once

#include <QString>
#include <vector>

namespace sightline {

/// Something that a lesson does to a workspace, as its user could.
struct LessonAction {
    enum class Kind {
        /// Opens the crossing example.
        Example,
        /// Selects the entity named `target`, or nothing.
        Select,
        /// Enters `value` in the field whose setting has the key `target`, or ticks the option with that text.
        Set,
        /// Presses the button, or opens the tab, with the text `target`.
        Press,
        /// Waits until that button could be pressed.
        Await
    };
    Kind kind;
    QString target;
    QString value;
};

struct LessonStep {
    QString workspace;
    QString text;
    std::vector<LessonAction> actions;
};

struct Lesson {
    QString title;
    QString summary;
    std::vector<LessonStep> steps;
};

/// Those in resources/lessons, in the order of their file names.
const std::vector<Lesson>& lessons();

}  // namespace sightline
