#include "scene/visibility/light.h"

#include <algorithm>
#include <utility>

namespace sightline {

/// Rounds up after clamping; std::ceil is a library call on baseline x86-64.
int Light::firstLineFrom(double x) const {
    const double line = (x - scan_.first) * linesPerUnit_ - 0.5;
    return endLit_ - static_cast<int>(endLit_ - std::min(std::max(line, double(firstLit_)), double(endLit_)));
}

/// Calls `visit` with the index of each lit line that the outline reaches, and with `inside_` set for it.
template <typename Visit>
void Light::forEachLineOf(const Outline& outline, const Visit& visit) {
    const double litFrom = xOf(firstLit_ - 1);
    const double litTo = xOf(endLit_);
    for (const Outline::Segment& segment : outline.segments) {
        if (segment.endX < litFrom || segment.from.x() > litTo) continue;
        const int first = firstLineFrom(segment.from.x());
        const double step = segment.slope * spacing_;
        double at = segment.from.y() + segment.slope * (xOf(first) - segment.from.x());
        for (int i = first, end = firstLineFrom(segment.endX); i < end; ++i, at += step) {
            // Most crossings lie before or after all that is lit, and those need no sorting.
            Line& line = lines_[i];
            if (line.lit.empty()) continue;
            if (at <= line.lit.front().from) {
                line.winding += segment.turns;
            } else if (at < line.lit.back().to) {
                line.crossings.push_back({at, segment.turns});
            }
        }
    }
    const int end = firstLineFrom(outline.scanBounds.max().x());
    for (int i = firstLineFrom(outline.scanBounds.min().x()); i < end; ++i) {
        Line& line = lines_[i];
        if (line.lit.empty()) continue;
        if (line.crossings.size() > 1) std::ranges::sort(line.crossings, {}, &Crossing::at);
        inside_.clear();
        int winding = std::exchange(line.winding, 0);
        double start = line.lit.front().from;
        for (const Crossing& crossing : line.crossings) {
            if (winding == 0) start = crossing.at;
            winding += crossing.turns;
            if (winding == 0) inside_.push_back({start, crossing.at, 1});
        }
        if (winding != 0) inside_.push_back({start, line.lit.back().to, 1});
        line.crossings.clear();
        visit(i);
    }
    while (!isOut() && lines_[firstLit_].lit.empty()) ++firstLit_;
    while (!isOut() && lines_[endLit_ - 1].lit.empty()) --endLit_;
}

void Light::shine(const Outline& body, const Scan& scan) {
    scan_ = scan;
    spacing_ = (scan.last - scan.first) / scan.count;
    linesPerUnit_ = 1 / spacing_;
    depthStep_ = 5 * spacing_;
    firstLit_ = 0;
    endLit_ = scan.count;
    for (int i = 0; i < scan.count; ++i) lines_[i].lit.assign(1, {-INFINITY, INFINITY, 1});
    keepOnly(body);
}

void Light::keepOnly(const Outline& outline) {
    for (int i = firstLit_, end = firstLineFrom(outline.scanBounds.min().x()); i < end; ++i) lines_[i].lit.clear();
    for (int i = firstLineFrom(outline.scanBounds.max().x()); i < endLit_; ++i) lines_[i].lit.clear();
    forEachLineOf(outline, [&](int line) {
        scratch_.clear();
        for (const Stretch& lit : lines_[line].lit) {
            for (const Stretch& kept : inside_) {
                const Stretch both{std::max(lit.from, kept.from), std::min(lit.to, kept.to), lit.light};
                if (both.from < both.to) scratch_.push_back(both);
            }
        }
        lines_[line].lit.swap(scratch_);
    });
}

double Light::dim(const Outline& occluder, double opacity, const DepthTest& isInFront) {
    double taken = 0;
    int askedLine = 0;
    std::array<int, 2> answers{};
    forEachLineOf(occluder, [&](int line) {
        if (isInFront && !inside_.empty()) {
            // A line on which all of several answers agreed speaks for the next one too.
            if (line == askedLine + 1 && std::min(answers[0], answers[1]) == 0 && answers[0] + answers[1] > 2) {
                if (answers[1] == 0) inside_.clear();
            } else {
                askedLine = line;
                answers = keepWhereInFront(line, isInFront);
            }
        }
        if (!inside_.empty()) taken += dimLine(lines_[line].lit, opacity);
    });
    return taken * spacing_;
}

double Light::dimLine(std::vector<Stretch>& lit, double opacity) {
    // Rounding can leave a hair of light between two bodies that share an edge.
    const double hair = 1e-9 * spacing_;
    double taken = 0;
    scratch_.clear();
    const auto keep = [&](const Stretch& stretch) {
        if (stretch.to - stretch.from > hair && stretch.light > 1e-6) scratch_.push_back(stretch);
    };
    auto shade = inside_.begin();
    for (Stretch rest : lit) {
        for (; shade != inside_.end() && shade->from < rest.to; ++shade) {
            const Stretch both{std::max(rest.from, shade->from), std::min(rest.to, shade->to),
                               rest.light * (1 - opacity)};
            if (both.from >= both.to) continue;
            taken += (both.to - both.from) * rest.light * opacity;
            keep({rest.from, both.from, rest.light});
            keep(both);
            rest.from = both.to;
            if (shade->to > rest.to) break;
        }
        keep(rest);
    }
    lit.swap(scratch_);
    return taken;
}

/// The order changes in few places, so it is asked in steps, and a change is narrowed down by halving.
std::array<int, 2> Light::keepWhereInFront(int line, const DepthTest& isInFront) {
    std::array<int, 2> answers{};
    const auto test = [&](double at) {
        const bool inFront = isInFront(planeFromScan({xOf(line), at}));
        ++answers[inFront ? 1 : 0];
        return inFront;
    };
    scratch_.clear();
    for (const Stretch& lit : lines_[line].lit) {
        for (const Stretch& shade : inside_) {
            double start = std::max(lit.from, shade.from);
            const double end = std::min(lit.to, shade.to);
            if (start >= end) continue;
            // The ends are asked just inside the outlines, where rays still meet both bodies.
            const double margin = std::min(0.1 * spacing_, (end - start) / 2);
            const double first = start + margin;
            const double length = end - margin - first;
            const int steps = length > 0.01 * spacing_ ? 1 + static_cast<int>(std::min(length / depthStep_, 32.0)) : 0;
            bool inFront = test(first);
            for (int step = 0; step < steps; ++step) {
                double low = first + length * step / steps;
                double high = first + length * (step + 1) / steps;
                if (test(high) == inFront) continue;
                for (int halving = 0; halving < 4; ++halving) {
                    const double middle = (low + high) / 2;
                    (test(middle) == inFront ? low : high) = middle;
                }
                if (inFront) scratch_.push_back({start, (low + high) / 2, 1});
                start = (low + high) / 2;
                inFront = !inFront;
            }
            if (inFront) scratch_.push_back({start, end, 1});
        }
    }
    inside_.swap(scratch_);
    return answers;
}

bool Light::mayMeet(const Outline& outline) const {
    const Eigen::AlignedBox2d& box = outline.scanBounds;
    for (int i = firstLineFrom(box.min().x()), end = firstLineFrom(box.max().x()); i < end; ++i) {
        const std::vector<Stretch>& lit = lines_[i].lit;
        if (!lit.empty() && lit.front().from < box.max().y() && lit.back().to > box.min().y()) return true;
    }
    return false;
}

Eigen::ArrayXd Light::areas() const {
    Eigen::ArrayXd lengths = Eigen::ArrayXd::Zero(scan_.count);
    for (int i = firstLit_; i < endLit_; ++i) {
        for (const Stretch& stretch : lines_[i].lit) lengths[i] += (stretch.to - stretch.from) * stretch.light;
    }
    return lengths * spacing_;
}

Light::Scan Light::litScan() const {
    return {std::max(scan_.first, xOf(firstLit_ - 1)), std::min(scan_.last, xOf(endLit_)), scan_.count};
}

}  // namespace sightline
