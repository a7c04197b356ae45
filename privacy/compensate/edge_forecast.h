#pragma once

#include <Eigen/Core>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace sightline {

/// A guess at what lies beyond one edge of a picture. Several ways of carrying the picture on (along slopes, or as a
/// wide mean) are tried on its last strip, where the answer is known, and each is trusted by how well it did there.
/// It is worked out as far as it is asked for, so one thread at a time may use it.
class EdgeForecast {
public:
    /// `inwards` is a step of one pixel from the edge into the picture.
    EdgeForecast(const cv::Mat4b& picture, cv::Point inwards);

    /// RGBA at a place along the edge and a distance beyond it, both in pixels.
    Eigen::Array4f at(float along, float beyond);

    /// It works on square cells of this side.
    static int cellSideFor(cv::Size picture);

private:
    /// A colour for each cell along the edge.
    using Profile = Eigen::Array<float, 4, Eigen::Dynamic>;

    [[nodiscard]] Eigen::Array4f pixel(int along, int inside) const;
    /// The mean of the lines of cells that start `first` from the edge.
    Profile strip(int first, float thickness);
    Profile forecast(float cells);

    cv::Mat4b picture_;
    cv::Point inwards_;
    int length_;
    int depth_;
    int cellSide_;
    /// Running sums of the lines of cells, from the edge inwards.
    std::vector<Profile> sums_;
    /// Forecasts at growing distances.
    std::vector<Profile> rings_;
};

}  // namespace sightline
