#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "learning/playback/playback.h"
#include "learning/scenarios/scenario.h"
#include "scene/project/project_file.h"
#include "scene/visibility/user_picture.h"
#include "study/clips/frame_source.h"
#include "study/clips/hazard_scene.h"
#include "study/design/trial_order.h"

namespace sightline::study {
namespace {

/// A built-in scenario gives the episode that the seed draws. A project plays as it was made.
Scene sceneOf(const Excerpt& excerpt) {
    if (std::ranges::count(scenarioNames(), excerpt.scenario) == 0) return readProject(excerpt.scenario);
    Random random(excerpt.seed);
    return loadScenarios({excerpt.scenario}, 0).front().draw(random).scene;
}

/// The user's whole field of view, as large as fits, on grey.
ClipFrame fittedView(const Scene& still, std::size_t user, cv::Size size) {
    const Camera full = still.users[user].camera(size.width);
    const int width = std::clamp(full.width * size.height / full.height, 1, size.width);
    const cv::Mat3b view = renderUserView(still, user, width);
    const cv::Size shown(view.cols, std::min(view.rows, size.height));
    cv::Mat4b picture(size, cv::Vec4b(128, 128, 128, 255));
    const cv::Point corner((size.width - shown.width) / 2, (size.height - shown.height) / 2);
    cv::cvtColor(view.rowRange(0, shown.height), picture(cv::Rect(corner, shown)), cv::COLOR_RGB2RGBA);
    return {picture, {}, {corner, shown}};
}

/// The number is written after the policy has acted, which therefore cannot favour it.
ClipFrame hazardFrame(Scene still, const HazardScene& task, const std::string& text, std::size_t user, cv::Size size) {
    for (Hologram& hologram : still.holograms) {
        if (hologram.id != task.panel) continue;
        hologram.text = text;
        hologram.pictureFile.clear();
    }
    ClipFrame frame = fittedView(still, user, size);
    const HazardSight sight = task.hazard == noEntity ? HazardSight() : sightOfHazard(still, user, task.hazard);
    frame.hazardInSight = sight.inSight;
    frame.hazardCover = sight.cover;
    return frame;
}

}  // namespace

FrameSource openArSource(const Design& design, const Condition& condition, const Excerpt& excerpt) {
    const Scene scene = sceneOf(excerpt);
    if (condition.user > std::ssize(scene.users)) {
        throw InputError(fmt::format("condition \"{}\" is seen by user {}, but excerpt \"{}\" has only {}",
                                     condition.name, condition.user, excerpt.name, scene.users.size()));
    }
    const auto playback = std::make_shared<Playback>(
        loadPolicy(condition.policy), PlaybackOptions{.guard = condition.guard, .startSeconds = excerpt.startSeconds});
    const std::size_t user = condition.user - 1;
    const cv::Size size(design.width, design.height);
    const double start = excerpt.startSeconds;
    const double rate = design.framesPerSecond;
    if (design.method != Method::Hazard) {
        return
            [=, frame = 0]() mutable { return fittedView(playback->show(scene, start + frame++ / rate), user, size); };
    }
    return [=, task = hazardSceneOf(scene, user, design, excerpt), reading = readingOf(design, excerpt),
            frame = 0]() mutable {
        const double seconds = frame++ / rate;
        const bool showsNumber = seconds >= reading.fromSeconds && seconds < reading.toSeconds;
        const std::string text = showsNumber ? std::to_string(reading.options[reading.right - 1]) : "– –";
        return hazardFrame(playback->show(task.scene, start + seconds), task, text, user, size);
    };
}

}  // namespace sightline::study
