#include "app/compensation/compensation_commands.h"
#include "core/arithmetic/median.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/files/files.h"
#include "core/files/json.h"
#include "core/pictures/image_file.h"
#include "privacy/compensate/compensator.h"
#include "privacy/compensate/frame_memory.h"
#include "privacy/compensate/view_case.h"
#include "privacy/quality/quality.h"

namespace sightline {
namespace {

/// Null if the mask is empty.
Json psnrWithin(const cv::Mat& mask, const cv::Mat4b& truth, const cv::Mat4b& picture) {
    const int pixels = cv::countNonZero(mask);
    return pixels == 0 ? Json() : Json(psnrOf(cv::norm(truth, picture, cv::NORM_L2SQR, mask) / (3.0 * pixels)));
}

/// The sky is as far as the file can say.
cv::Mat1w filledDepthOf(const ViewCase& given) {
    constexpr double farthest = 65535;
    cv::Mat1w depth;
    cv::Mat(1 / cv::max(prepareFrame(given.source).nearness * given.metresPerUnit, 1 / farthest))
        .convertTo(depth, CV_16U);
    return depth;
}

}  // namespace

Json runCompensate(Invocation& invocation) {
    std::filesystem::path cameras;
    std::filesystem::path color;
    std::filesystem::path depth;
    std::filesystem::path out;
    std::filesystem::path reference;
    std::filesystem::path unseenOut;
    std::filesystem::path depthOut;
    int repeats = 5;
    invocation.parse(
        {Setting("case", &cameras, "Case", "A JSON file with the source and target cameras.").positional().required(),
         Setting("color", &color, "Colour", "The source picture.").required(),
         Setting("depth", &depth, "Depth", "Its depth as a 16-bit PNG; 0 is unknown.").required(),
         Setting("out", &out, "Output", "The .png for the target camera's picture.").required(),
         Setting("reference", &reference, "Reference", "The true target picture, used only to score the result."),
         Setting("unseen_out", &unseenOut, "Unseen pixels", "A .png that is white where the source saw nothing."),
         Setting("depth_out", &depthOut, "Filled depth", "A .png like --depth, with what is unknown guessed."),
         Setting("repeats", &repeats, "Repeats",
                 "The work is done this often; ms is the median and first_ms the first.")
             .between(1, 10'000)});
    for (const std::filesystem::path* file : {&out, &unseenOut, &depthOut}) {
        if (!file->empty() && lowerExtension(*file) != ".png")
            throw InputError(*file, "the output's name must end in .png");
        invocation.claim(*file);
    }
    const ViewCase given = readViewCase(cameras, color, depth);
    const cv::Mat4b truth = reference.empty() ? cv::Mat4b() : withAlpha(readColorImage(reference));
    if (!truth.empty() && truth.size() != cv::Size(given.target.width, given.target.height)) {
        throw InputError(reference, "does not have the target camera's size");
    }

    reuseFrameMemory();
    CompensatedView view;
    std::vector<double> milliseconds;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        invocation.progress().throwIfCancelled();
        view = {};
        const Stopwatch stopwatch;
        view = compensate(prepareFrame(given.source), given.target);
        milliseconds.push_back(stopwatch.milliseconds());
    }
    writePng(out, withoutAlpha(view.color));
    const cv::Mat1b unseen = view.unseen.mask(view.color.size());
    if (!unseenOut.empty()) writePng(unseenOut, unseen);
    if (!depthOut.empty()) writePng(depthOut, filledDepthOf(given));

    const double holes = static_cast<double>(view.unseen.pixels) / view.color.total();
    if (holes > 0.9)
        invocation.warn(
            "the target camera sees almost nothing of the source picture; check both cameras and depth_scale");
    Json result{{"ms", medianOf(milliseconds)}, {"first_ms", milliseconds.front()}, {"holes", holes}};
    if (!truth.empty()) {
        result["psnr"] = psnr(truth, view.color);
        result["psnr_seen"] = psnrWithin(~unseen, truth, view.color);
        result["psnr_unseen"] = psnrWithin(unseen, truth, view.color);
        result["ssim"] = std::min(truth.rows, truth.cols) >= ssimWindow ? Json(ssim(truth, view.color)) : Json();
    }
    return result;
}

}  // namespace sightline
