#pragma once

#include "privacy/compensate/source_frame.h"

namespace sightline {

/// The parts of an earlier frame that the current one contradicts: something has left, arrived or slid along itself
/// there. A moving object is often partly hidden now, so the doubt spreads over as much of its surface as cannot be
/// checked.
class ChangedCells {
public:
    ChangedCells(const SourceFrame& earlier, const SourceFrame& current);

    [[nodiscard]] bool contain(cv::Point earlierPixel) const {
        return cells_(earlierPixel.y >> sideBits_, earlierPixel.x >> sideBits_) != 0;
    }

private:
    int sideBits_;
    cv::Mat1b cells_;
};

/// The least and greatest nearness of a pixel and its eight neighbours.
std::pair<float, float> nearnessAround(const SourceFrame& frame, cv::Point pixel);

/// Two measurements of nearness disagree when one is below this share of the other.
constexpr float agreeingShare = 0.93F;

}  // namespace sightline
