#pragma once

#include <algorithm>
#include <vector>

#include "learning/stage/footprint.h"

namespace sightline {

/// Picks the footprints that a hologram has to heed. That is all of them, unless a scene is so large that looking at
/// every pair would not fit in a tick. Then it is the largest few, and the nearest to its left and right.
class Shortlist {
public:
    /// `count` is how many each hologram can afford.
    template <typename Footprints>
    void rebuild(const Footprints& footprints, std::size_t count) {
        entries_.clear();
        for (std::size_t index = 0; index < footprints.size(); ++index) {
            const Footprint& footprint = footprints[index];
            if (!footprint.empty()) entries_.push_back({footprint.centre().x(), footprint.area(), index});
        }
        largest_ = entries_.size() <= count ? std::ssize(entries_) : static_cast<std::ptrdiff_t>(count / 4);
        nearest_ = entries_.size() <= count ? 0 : static_cast<std::ptrdiff_t>(count) - largest_;
        if (nearest_ == 0) return;
        std::ranges::nth_element(entries_, entries_.begin() + largest_, std::greater(), &Entry::area);
        std::ranges::sort(entries_.begin() + largest_, entries_.end(), {}, &Entry::x);
    }

    /// Calls `visit(index)` for a hologram whose centre is `x` across the display.
    template <typename Visitor>
    void forEachNear(float x, const Visitor& visit) const {
        const auto rest = entries_.begin() + largest_;
        for (auto entry = entries_.begin(); entry != rest; ++entry) visit(entry->index);
        if (nearest_ == 0) return;
        const std::ptrdiff_t middle = std::ranges::lower_bound(rest, entries_.end(), x, {}, &Entry::x) - rest;
        const auto first =
            rest + std::clamp<std::ptrdiff_t>(middle - nearest_ / 2, 0, entries_.end() - rest - nearest_);
        for (auto entry = first; entry != first + nearest_; ++entry) visit(entry->index);
    }

private:
    struct Entry {
        float x;
        float area;
        std::size_t index;
    };

    std::vector<Entry> entries_;
    /// So many entries come first and are always visited, and so many of the rest, which are in order of x.
    std::ptrdiff_t largest_ = 0;
    std::ptrdiff_t nearest_ = 0;
};

}  // namespace sightline
