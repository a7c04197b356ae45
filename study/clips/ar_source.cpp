#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "learning/playback/playback.h"
#include "learning/scenarios/scenario.h"
#include "scene/project/project_file.h"
#include "scene/visibility/user_picture.h"
#include "study/clips/frame_source.h"

namespace sightline::study {
namespace {

/// A built-in scenario gives the episode that the seed draws. A project plays as it was made.
Scene sceneOf(const Excerpt& excerpt) {
    if (std::ranges::count(scenarioNames(), excerpt.scenario) == 0) return readProject(excerpt.scenario);
    Random random(excerpt.seed);
    return loadScenarios({excerpt.scenario}, 0).front().draw(random).scene;
}

/// The user's whole field of view, as large as fits, on grey.
cv::Mat4b fittedView(const Scene& still, std::size_t user, cv::Size size) {
    const Camera full = still.users[user].camera(size.width);
    const int width = std::clamp(full.width * size.height / full.height, 1, size.width);
    const cv::Mat3b view = renderUserView(still, user, width);
    const cv::Size shown(view.cols, std::min(view.rows, size.height));
    cv::Mat4b picture(size, cv::Vec4b(128, 128, 128, 255));
    const cv::Point corner((size.width - shown.width) / 2, (size.height - shown.height) / 2);
    cv::cvtColor(view.rowRange(0, shown.height), picture(cv::Rect(corner, shown)), cv::COLOR_RGB2RGBA);
    return picture;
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
    return [scene, playback, user = condition.user - 1, size = cv::Size(design.width, design.height),
            start = excerpt.startSeconds, rate = design.framesPerSecond, frame = 0]() mutable {
        return ClipFrame{fittedView(playback->show(scene, start + frame++ / rate), user, size), {}};
    };
}

}  // namespace sightline::study
