#include "app/python/engine/recordings.h"

#include "privacy/plugins/own_defence.h"

namespace sightline::python {
namespace {

/// Position, then the quaternion's x, y, z and w.
constexpr int poseWidth = 7;
using PoseRow = Eigen::Vector<double, poseWidth>;

}  // namespace

py::object toPython(const Recording& recording) {
    const std::vector<Sample>& samples = recording.trajectory.samples;
    const Array times("float64", {std::ssize(samples)});
    const Array poses("float64", {std::ssize(samples), std::ssize(allDevices), poseWidth});
    std::ranges::transform(samples, times.items<double>().begin(), &Sample::time);
    double* next = poses.items<double>().data();
    for (const Sample& sample : samples) {
        for (const std::optional<Pose>& pose : sample.poses) {
            Eigen::Map<PoseRow> row(std::exchange(next, next + poseWidth));
            row.fill(NAN);
            if (pose) row << pose->position, pose->orientation.coeffs();
        }
    }
    const PoseParts& parts = recording.trajectory.parts;
    return py::module_::import("sightline.motion")
        .attr("Recording")(times.object(), poses.object(), recording.name, recording.person, recording.scene,
                           parts.positions, parts.orientations);
}

Recording recordingOf(const py::handle& recording) {
    const Array times(recording.attr("time"), "float64", {-1}, "time");
    const Array poses(recording.attr("poses"), "float64", {times.size(0), std::ssize(allDevices), poseWidth}, "poses");
    const std::span<const double> clock = times.items<const double>();
    if (clock.empty() || !std::ranges::all_of(clock, [](double time) { return std::abs(time) < 1e12; }) ||
        !std::ranges::is_sorted(clock)) {
        throw InputError("time must have rows, be finite and never go back");
    }
    Trajectory trajectory{
        {}, {recording.attr("has_positions").cast<bool>(), recording.attr("has_orientations").cast<bool>()}};
    trajectory.samples.reserve(clock.size());
    const double* next = poses.items<const double>().data();
    for (const double time : clock) {
        for (std::optional<Pose>& pose : trajectory.samples.emplace_back(Sample{time - clock.front(), {}}).poses) {
            const PoseRow row(std::exchange(next, next + poseWidth));
            if (row.norm() < 1e7 && row.tail<4>().norm() > 1e-6)
                pose = {row.head<3>(), Eigen::Quaterniond(row.tail<4>()).normalized()};
        }
    }
    if (summarize(trajectory).devices.empty())
        throw InputError("no row holds a whole pose: each has a NaN, or no rotation");
    Recording made = makeRecording(recording.attr("name").cast<std::string>(), std::move(trajectory));
    made.person = py::str(recording.attr("person"));
    made.scene = py::str(recording.attr("session"));
    return made;
}

Trajectory callDefence(const py::handle& defence, const Recording& truth, std::uint64_t seed) {
    const py::gil_scoped_acquire locked;
    Trajectory released =
        recordingOf(py::module_::import("sightline.motion").attr("_apply")(defence, toPython(truth), seed)).trajectory;
    requireWholeRelease(truth.trajectory, released, "the defence, on " + truth.name + ",");
    return released;
}

}  // namespace sightline::python
