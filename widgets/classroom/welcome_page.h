#pragma once

#include "scene/model/scene.h"
#include "widgets/classroom/lesson.h"
#include "widgets/common/job.h"
#include "widgets/common/workspace.h"

namespace sightline {

/// The lessons and the example scenes.
class WelcomePage : public Workspace {
    Q_OBJECT

public:
    WelcomePage();

signals:
    void exampleChosen(const sightline::Scene& scene);
    void lessonChosen(const sightline::Lesson& lesson);

private:
    QWidget* lessonCards();
    QWidget* exampleCards();

    Job thumbnailJob_;
};

}  // namespace sightline
