#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace sightline {

/// The middle value, or the mean of the middle two. NaN is left out, and is the result if nothing else is there.
inline double medianOf(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return std::numeric_limits<double>::quiet_NaN();
    const auto upper = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), upper, values.end());
    return values.size() % 2 == 1 ? *upper : (*std::max_element(values.begin(), upper) + *upper) / 2;
}

}  // namespace sightline
