#include "privacy/replay/suitable_view.h"

#include "core/arithmetic/random.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/recording/synthetic_walker.h"

namespace sightline {
namespace {

// Squared errors of a displayed pixel, where one that is read from an equally fine picture has 1.
constexpr float lossIfUndrawn = 25;
/// With a second view, most holes are filled from it.
constexpr float lossIfDrawnOnce = 0.3F;
/// For each displayed picture's worth of pixels. It only keeps a margin from growing for nothing.
constexpr double lossPerPicture = 0.03;

const std::vector<Trajectory>& trialWalks() {
    static const std::vector<Trajectory> walks = [] {
        std::vector<Trajectory> people(16);
        for (std::size_t person = 0; person < people.size(); ++person) people[person] = syntheticWalk(12, person);
        return people;
    }();
    return walks;
}

/// Displayed pixels of the left eye, as the app would have to draw them.
struct TrialPixels {
    /// Unit vectors in the released head's frame.
    Eigen::Matrix<float, Eigen::Dynamic, 3> direction;
    /// A flat picture's pixels are smaller away from its axis. This is the displayed ones' solid angle, relative to
    /// one on the axis.
    Eigen::ArrayXf solidAngle;
};

std::vector<HeadPoses> tryDisturber(DisturbSettings disturb) {
    std::vector<HeadPoses> heads;
    disturb.floor = 0;
    for (const Trajectory& walk : trialWalks()) {
        disturb.seed = heads.size();
        const Trajectory released = disturbTrajectory(walk, disturb);
        for (std::size_t i = 0; i < walk.samples.size(); ++i)
            heads.push_back({0, *walk.samples[i].poses[Head], *released.samples[i].poses[Head]});
    }
    return heads;
}

TrialPixels trialPixels(const std::vector<HeadPoses>& heads, const EyeExtent& displayed) {
    constexpr double typicalDistance = 2.5;
    constexpr int count = 8000;
    TrialPixels pixels{{count, 3}, Eigen::ArrayXf(count)};
    Random random(1);
    for (int row = 0; row < count; ++row) {
        const HeadPoses& head = heads[row * heads.size() / count];
        const double x = random.uniform(-displayed.outer, displayed.inner);
        const Eigen::Vector3d ray = Eigen::Vector3d(x, random.uniform(-displayed.down, displayed.up), -1).normalized();
        const Eigen::Vector3d point =
            head.released.worldFromLocal().inverse() * (head.truth.worldFromLocal() * (typicalDistance * ray));
        pixels.direction.row(row) = point.normalized().cast<float>();
        pixels.solidAngle[row] = static_cast<float>(std::pow(-ray.z(), 3));
    }
    return pixels;
}

/// For each pixel, the loss by blur if `view` holds it, and infinity otherwise.
Eigen::ArrayXf blurIn(const RenderedView& view, const TrialPixels& pixels, bool mirrored) {
    const Eigen::Matrix3f turn = Eigen::Vector3f(mirrored ? -1 : 1, 1, 1).asDiagonal() *
                                 toOrientation(view.turn).toRotationMatrix().cast<float>();
    const Eigen::ArrayXf x = pixels.direction * turn.col(0);
    const Eigen::ArrayXf y = pixels.direction * turn.col(1);
    const Eigen::ArrayXf ahead = pixels.direction * -turn.col(2);
    const EyeExtent& extent = view.extent;
    const Eigen::ArrayXf room = (x + float(extent.outer) * ahead)
                                    .min(float(extent.inner) * ahead - x)
                                    .min((y + float(extent.down) * ahead).min(float(extent.up) * ahead - y));
    const Eigen::ArrayXf coarseness = ahead.cube() / (pixels.solidAngle * float(view.density * view.density));
    return (room > 0).select(coarseness.max(1), INFINITY);
}

double lossOf(const RenderedView& view, const TrialPixels& pixels, bool stereo) {
    const Eigen::ArrayXf own = blurIn(view, pixels, false);
    if (!stereo) return own.min(lossIfUndrawn).mean();
    const Eigen::ArrayXf other = blurIn(view, pixels, true);
    const Eigen::ArrayXf once = (own + other).isInf().cast<float>() * lossIfDrawnOnce;
    return (own.isInf().select(other, own) + once).min(lossIfUndrawn).mean();
}

/// In degrees: what is added to the display's outer, inner, upper and lower angles, then the yaw and the pitch.
using Layout = std::array<double, 6>;

}  // namespace

RenderedView suitableView(const ReplaySettings& settings, const EyeExtent& displayed, const HeadPaths* own) {
    const bool stereo = settings.isStereo();
    const double budget = settings.sameResolution ? 1 : settings.pixelBudget;
    const TrialPixels pixels =
        own != nullptr ? trialPixels(own->rows, displayed) : trialPixels(tryDisturber(settings.disturb), displayed);
    const auto picturesIn = [&](const EyeExtent& extent) {
        return extent.width() * extent.height() / (displayed.width() * displayed.height());
    };
    const auto viewOf = [&](const Layout& layout) {
        const auto widened = [&](double tangent, int side) {
            return std::tan(std::clamp(std::atan(tangent) + radians(layout[side]), radians(1), radians(80)));
        };
        // A single view stays centred.
        const EyeExtent extent{widened(displayed.outer, 0), widened(displayed.inner, stereo ? 1 : 0),
                               widened(displayed.up, 2), widened(displayed.down, stereo ? 3 : 2)};
        return RenderedView{extent, stereo ? Angles{layout[4], layout[5]} : Angles{},
                            std::min(1.0, std::sqrt(budget / picturesIn(extent)))};
    };
    const auto lossWith = [&](const Layout& layout) {
        const RenderedView view = viewOf(layout);
        return lossOf(view, pixels, stereo) + lossPerPicture * std::min(budget, picturesIn(view.extent));
    };

    // A turn is tried alone, and with the edges held where they were.
    constexpr std::array<Layout, 8> moves{{{1, 0, 0, 0, 0, 0},
                                           {0, 1, 0, 0, 0, 0},
                                           {0, 0, 1, 0, 0, 0},
                                           {0, 0, 0, 1, 0, 0},
                                           {0, 0, 0, 0, 1, 0},
                                           {0, 0, 0, 0, 0, 1},
                                           {-1, 1, 0, 0, 1, 0},
                                           {0, 0, -1, 1, 0, 1}}};
    Layout best{};
    double least = lossWith(best);
    for (double step = 8; step >= 1;) {
        const double before = least;
        for (const Layout& move : moves) {
            for (const double length : {step, -step}) {
                Layout tried = best;
                for (std::size_t i = 0; i < tried.size(); ++i) tried[i] += length * move[i];
                if (const double loss = lossWith(tried); loss < least) std::tie(best, least) = std::pair(tried, loss);
            }
        }
        if (least == before) step /= 2;
    }
    return viewOf(best);
}

}  // namespace sightline
