#pragma once

#include "privacy/recording/dataset.h"
#include "tests/support/test.h"

namespace sightline {

inline Recording readText(const std::string& text, const std::optional<ColumnMapping>& mapping = {}) {
    const test::Scratch scratch;
    writeFileAtomically(scratch / "walk.csv", text);
    return readRecording(scratch / "walk.csv", mapping);
}

inline Pose headAt(const Recording& recording, std::size_t row) {
    return recording.trajectory.samples.at(row).poses[Head].value();
}

inline bool nearlyEqual(const Eigen::Vector3d& a, const Eigen::Vector3d& b) {
    return (a - b).norm() < 1e-6;
}

/// The largest difference in seconds, metres or radians.
inline double largestDifference(const Trajectory& a, const Trajectory& b) {
    double largest = a.samples.size() == b.samples.size() ? 0 : 1e9;
    for (std::size_t i = 0; i < a.samples.size() && largest < 1e9; ++i) {
        largest = std::max(largest, std::abs(a.samples[i].time - b.samples[i].time));
        for (const Device device : allDevices) {
            const std::optional<Pose>& p = a.samples[i].poses[device];
            const std::optional<Pose>& q = b.samples[i].poses[device];
            if (p.has_value() != q.has_value()) return 1e9;
            if (p)
                largest = std::max(
                    {largest, (p->position - q->position).norm(), p->orientation.angularDistance(q->orientation)});
        }
    }
    return largest;
}

}  // namespace sightline
