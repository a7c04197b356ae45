#pragma once

#include <opencv2/core/mat.hpp>

#include "privacy/compensate/holes.h"

namespace sightline {

/// Fills `holes`. A depth sensor fails in the shadow beside a near object, and on what is out of its
/// range. So a pixel joins the known neighbour that is closest, most alike in colour and farthest away; and a wide area
/// that looks like none of its neighbours is taken for sky.
void guessUnknownDepth(const cv::Mat4b& color, cv::Mat1f& nearness, const Holes& holes);

}  // namespace sightline
