#pragma once

#include <algorithm>
#include <vector>

namespace sightline {

/// The middle value, or the upper of the middle two. Zero if there is none.
inline double upperMedian(std::vector<double> values) {
    if (values.empty()) return 0;
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

}  // namespace sightline
