#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace sightline {

/// Whether the build found libvmaf.
bool vmafAvailable();

/// Scores a clip with libvmaf's model vmaf_v0.6.1, on the same samples that a Y4M export holds.
class VmafMeter {
public:
    /// Throws an InputError unless `vmafAvailable()`.
    VmafMeter();
    ~VmafMeter();

    void add(const cv::Mat4b& reference, const cv::Mat4b& picture);
    /// A score for each frame. A frame's score depends on the next one, so they come at the end.
    std::vector<double> finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sightline
