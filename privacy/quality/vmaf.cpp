#include "privacy/quality/vmaf.h"

#include "core/base/error.h"

#ifdef SIGHTLINE_HAS_VMAF
#include <libvmaf/libvmaf.h>

#include <system_error>

#include "core/video/yuv.h"

namespace sightline {
namespace {

void requireVmafSuccess(int result) {
    if (result < 0) throw std::system_error(-result, std::generic_category(), "libvmaf");
}

/// The model looks at luma alone.
VmafPicture toVmafPicture(const cv::Mat4b& image) {
    VmafPicture picture{};
    requireVmafSuccess(vmaf_picture_alloc(&picture, VMAF_PIX_FMT_YUV400P, yuvBits, image.cols, image.rows));
    toYuvPlane(image, 0).copyTo(cv::Mat(image.size(), CV_16UC1, picture.data[0], picture.stride[0]));
    return picture;
}

}  // namespace

struct VmafMeter::State {
    VmafContext* context = nullptr;
    VmafModel* model = nullptr;
    unsigned frames = 0;

    ~State() {
        vmaf_close(context);
        vmaf_model_destroy(model);
    }
};

bool vmafAvailable() {
    return true;
}

VmafMeter::VmafMeter() : state_(std::make_unique<State>()) {
    requireVmafSuccess(vmaf_init(&state_->context, VmafConfiguration{}));
    VmafModelConfig config{};
    config.name = "vmaf";
    requireVmafSuccess(vmaf_model_load(&state_->model, &config, "vmaf_v0.6.1"));
    requireVmafSuccess(vmaf_use_features_from_model(state_->context, state_->model));
}

void VmafMeter::add(const cv::Mat4b& reference, const cv::Mat4b& picture) {
    VmafPicture first = toVmafPicture(reference);
    VmafPicture second = toVmafPicture(picture);
    requireVmafSuccess(vmaf_read_pictures(state_->context, &first, &second, state_->frames++));
}

std::vector<double> VmafMeter::finish() {
    requireVmafSuccess(vmaf_read_pictures(state_->context, nullptr, nullptr, 0));
    std::vector<double> scores(state_->frames);
    for (unsigned frame = 0; frame < state_->frames; ++frame) {
        requireVmafSuccess(vmaf_score_at_index(state_->context, state_->model, &scores[frame], frame));
    }
    return scores;
}

#else

namespace sightline {

struct VmafMeter::State {};

bool vmafAvailable() {
    return false;
}

VmafMeter::VmafMeter() {
    throw InputError("VMAF is unavailable: this build did not find libvmaf");
}

void VmafMeter::add(const cv::Mat4b& /*reference*/, const cv::Mat4b& /*picture*/) {}

std::vector<double> VmafMeter::finish() {
    return {};
}

#endif

VmafMeter::~VmafMeter() = default;

}  // namespace sightline
