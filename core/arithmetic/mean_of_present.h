#pragma once

#include <optional>

namespace sightline {

/// The mean of the values that were there.
class MeanOfPresent {
public:
    void add(std::optional<double> value) {
        sum_ += value.value_or(0);
        count_ += value ? 1 : 0;
    }
    [[nodiscard]] std::optional<double> mean() const {
        return count_ > 0 ? std::optional(sum_ / count_) : std::nullopt;
    }

private:
    double sum_ = 0;
    double count_ = 0;
};

}  // namespace sightline
