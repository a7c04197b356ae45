#include "widgets/scene/live_scene.h"

#include "core/base/stopwatch.h"
#include "core/pictures/image_file.h"
#include "learning/playback/playback.h"
#include "scene/visibility/user_picture.h"

namespace sightline {

LiveScene::LiveScene(Document& document) : document_(document) {
    const auto startOver = [this] {
        beforePolicy_.clear();
        glided_ = 1;
        snapshot_ = nullptr;
        follow();
    };
    connect(&document, &Document::listsChanged, this, [this] {
        job_.cancel();
        frame_ = {};
        still_ = sceneAt(document_.scene(), seconds_);
    });
    connect(&document, &Document::changed, this, startOver);
    connect(&document, &Document::policyApplied, this, [this](const std::vector<Hologram>& before) {
        beforePolicy_ = sceneAt({{}, before, {}}, seconds_).holograms;
        glided_ = 0;
        glide_.start();
        glide_.disconnect(this);
        connect(&glide_, &QTimer::timeout, this, [this, since = Stopwatch()] {
            glided_ = std::min(1.0, since.seconds() / 1.2);
            if (glided_ == 1) glide_.stop();
            follow();
        });
        follow();
    });
    connect(&job_, &Job::failed, this, &LiveScene::failed);
    glide_.setInterval(16);
    settle_.setSingleShot(true);
    settle_.setInterval(300);
    connect(&settle_, &QTimer::timeout, this, [this] { measure(true); });
    startOver();
}

void LiveScene::setTime(double seconds) {
    seconds_ = seconds;
    beforePolicy_.clear();
    follow();
}

void LiveScene::setPolicy(const PolicyChoice& policy) {
    // What a slow policy is still working out is no longer wanted.
    job_.cancel();
    policy_ = policy;
    snapshot_ = nullptr;
    follow();
}

void LiveScene::setPictureWidths(const std::vector<int>& widths) {
    if (std::exchange(pictureWidths_, widths) != widths) measure(false);
}

void LiveScene::setActive(bool active) {
    active_ = active;
    measure(false);
}

bool LiveScene::isPlayedThroughPolicy() const {
    const auto threatens = [](const Hologram& hologram) { return hologram.threat != Threat::None; };
    return policy_.name != "none" || !policy_.perception.isExact() ||
           (seconds_ > 0 && std::ranges::any_of(still_.holograms, threatens));
}

const Scene& LiveScene::shown() const {
    return isPlayedThroughPolicy() && !frame_.views.empty() ? frame_.shown : still_;
}

const std::vector<Hologram>& LiveScene::ghosts() const {
    return isPlayedThroughPolicy() ? still_.holograms : beforePolicy_;
}

void LiveScene::follow() {
    still_ = sceneAt(document_.scene(), seconds_);
    const double remaining = 1 - glided_ * glided_ * (3 - 2 * glided_);
    for (std::size_t i = 0; i < beforePolicy_.size() && remaining > 0; ++i) {
        still_.holograms[i].position += remaining * (beforePolicy_[i].position - still_.holograms[i].position);
    }
    emit stillChanged();
    measure(false);
}

void LiveScene::measure(bool smooth) {
    if (!active_) return;
    const bool played = isPlayedThroughPolicy();
    if (played && !snapshot_) {
        snapshot_ = std::make_shared<const Scene>(document_.scene());
        playback_ = std::make_shared<std::optional<Playback>>();
    }
    auto work = [frame = Frame{still_, {}, {}}, scene = played ? snapshot_ : nullptr, playback = playback_,
                 policy = policy_, seconds = seconds_, widths = pictureWidths_,
                 smooth](const Progress& progress) mutable {
        if (scene) {
            if (!*playback) playback->emplace(playbackOf(policy));
            frame.shown = (*playback)->show(*scene, seconds, progress);
            frame.perceived = (*playback)->perceived();
        }
        frame.views = measureOcclusion(frame.shown, Measure::Objects, progress);
        frame.pictures.resize(frame.views.size());
        for (std::size_t user = 0; user < std::min(widths.size(), frame.views.size()); ++user) {
            progress.throwIfCancelled();
            if (widths[user] == 0) continue;
            const cv::Mat3b picture = renderUserView(frame.shown, user, widths[user], {true, smooth ? 2 : 1});
            frame.pictures[user] = toQImage(picture).convertToFormat(QImage::Format_RGB32);
        }
        return std::move(frame);
    };
    job_.startNext(std::move(work), [this](Frame frame) {
        frame_ = std::move(frame);
        emit measured();
    });
    if (!smooth) settle_.start();
}

}  // namespace sightline
