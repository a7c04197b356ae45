#include "privacy/compensate/other_eye.h"

#include <opencv2/imgproc.hpp>

#include "privacy/compensate/resample.h"
#include "privacy/compensate/splat.h"

namespace sightline {

void fillFromOtherEye(const FrameWarps& other, CompensatedView& view) {
    if (view.unseen.pixels == 0) return;
    const cv::Size size = view.color.size();
    cv::Mat1b cells = cv::Mat1b::zeros(size.height / wantedCellSide + 1, size.width / wantedCellSide + 1);
    for (const HoleRun& run : view.unseen.runs) {
        std::uint8_t* row = cells[run.y / wantedCellSide];
        std::fill(row + run.begin / wantedCellSide, row + (run.end - 1) / wantedCellSide + 1, 1);
    }
    cv::Mat1i wanted;
    cv::integral(cells, wanted);
    cv::Mat1f nearness(size, noNearness);
    splatNearness(other.frame, other.displayFromFrame, nearness, 0, size.height, wanted);
    for (const HoleRun& run : view.unseen.runs) {
        std::copy(nearness[run.y] + run.begin, nearness[run.y] + run.end, view.nearness[run.y] + run.begin);
    }
    resampleRuns(other.frame.color, other.frameFromDisplay, view.nearness, view.color, view.unseen.runs);
}

}  // namespace sightline
