#include "widgets/classroom/welcome_page.h"

#include <QGridLayout>

#include "core/pictures/image_file.h"
#include "learning/scenarios/scenario.h"
#include "scene/project/examples.h"
#include "scene/visibility/occlusion.h"
#include "scene/visibility/user_picture.h"
#include "widgets/common/image_view.h"
#include "widgets/common/parts.h"

namespace sightline {
namespace {

struct Example {
    QString title;
    QString summary;
    Scene scene;
};

Scene episodeOf(const std::string& scenario) {
    Random random(3);
    return loadScenarios({scenario}, 0)[0].draw(random).scene;
}

std::vector<Example> examples() {
    return {{"The crossing", "One balloon, two points of view.", crossingExample()},
            {"Windshield", "Adverts over moving traffic.", episodeOf("windshield")},
            {"Navigation", "Arrows in a walker's way.", episodeOf("navigation")},
            {"Messages", "People apart, each with their own view.", episodeOf("messages")},
            {"Community art", "People together, sharing holograms.", episodeOf("community-art")},
            {"Crowded square", "Four users among 200 things.", crowdedScene(4, 100, 100, 1)}};
}

/// Through the eyes of the user who is worst off.
QImage thumbnailOf(const Scene& scene) {
    const std::vector<ViewOcclusion> views = measureOcclusion(scene);
    const auto worst =
        std::ranges::max_element(views, {}, [&](const ViewOcclusion& view) { return hazardCover(scene, view); });
    const User& user = scene.users[worst - views.begin()];
    return toQImage(
        renderScene(scene, Camera::withVerticalFov(30, 480, 200, user.pose()), user.id, {.markHidden = true}));
}

}  // namespace

WelcomePage::WelcomePage() {
    QWidget* content =
        column({plainLabel("Sightline", TextRole::Figure),
                plainLabel("Holograms must not hide real hazards, and the way you move must not give away who you are. "
                           "Take a short lesson, open an example, or drop your own files on this window.",
                           TextRole::Hint),
                plainLabel("Lessons", TextRole::Title), lessonCards(),
                plainLabel("Example scenes (synthetic)", TextRole::Title), exampleCards()},
               5);
    content->setContentsMargins(12, 4, 12, 0);
    arrange(content);
}

QWidget* WelcomePage::lessonCards() {
    QList<QWidget*> cards;
    for (const Lesson& lesson : lessons()) {
        QPushButton* start = primaryButton(QString("Start lesson %1").arg(cards.size() + 1), "play");
        connect(start, &QPushButton::clicked, this, [this, &lesson] { emit lessonChosen(lesson); });
        cards << card(lesson.title,
                      column({plainLabel(lesson.summary, TextRole::Hint), nullptr, row({start, nullptr})}));
        cards.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }
    return row(cards);
}

QWidget* WelcomePage::exampleCards() {
    auto* cards = new QWidget;
    auto* grid = new QGridLayout(cards);
    grid->setContentsMargins(0, 0, 0, 0);
    const std::vector<Example> all = examples();
    std::vector<ImageView*> pictures;
    for (const Example& example : all) {
        const int index = static_cast<int>(pictures.size());
        ImageView* picture = pictures.emplace_back(new ImageView);
        picture->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        picture->setMinimumHeight(80);
        QPushButton* open = button("Open");
        open->setAccessibleName("Open " + example.title);
        connect(open, &QPushButton::clicked, this, [this, scene = example.scene] { emit exampleChosen(scene); });
        QWidget* words =
            column({plainLabel(example.title, TextRole::Heading), plainLabel(example.summary, TextRole::Hint)});
        words->layout()->setSpacing(0);
        grid->addWidget(card({}, column({picture, row({words, open}, 0)}, 0)), index / 3, index % 3);
        grid->setColumnStretch(index % 3, 1);
        grid->setRowStretch(index / 3, 1);
    }
    thumbnailJob_.start(
        [this, all, pictures](const Progress& progress) {
            for (std::size_t i = 0; i < all.size(); ++i) {
                progress.throwIfCancelled();
                thumbnailJob_.post([view = pictures[i], image = thumbnailOf(all[i].scene)] { view->setImage(image); });
            }
        },
        [] {});
    return cards;
}

}  // namespace sightline
