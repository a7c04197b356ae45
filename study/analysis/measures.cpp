#include "study/analysis/measures.h"

#include <fmt/format.h>
#include <numeric>

namespace sightline::study {

std::vector<Measure> gradedMeasures(const Design& design) {
    using Kind = Measure::Kind;
    constexpr double endless = std::numeric_limits<double>::infinity();
    std::vector<Measure> measures;
    for (int i = 0; i < std::ssize(design.scales); ++i) {
        const Scale& scale = design.scales[i];
        measures.push_back(
            {Kind::Rating, scale.name, fmt::format("scale{}", i + 1), 1.0 * scale.first, 1.0 * scale.last(), i});
    }
    for (int i = 0; design.method == Method::Ratings && design.hiddenReference && i < std::ssize(design.scales); ++i) {
        const Scale& scale = design.scales[i];
        measures.push_back(
            {Kind::Dmos, scale.name + " DMOS", fmt::format("dmos{}", i + 1), 1.0 * scale.first, endless, i});
    }
    if (design.method != Method::Hazard) return measures;
    measures.insert(measures.end(), {{Kind::Hits, "hit rate", "hits"},
                                     {Kind::FalseAlarms, "false-alarm rate", "false-alarms"},
                                     {Kind::Reaction, "reaction time (ms)", "reaction", 0, endless},
                                     {Kind::Reading, "share read", "reading"}});
    return measures;
}

std::vector<int> measuresOf(const Design& design) {
    std::vector<int> measures(gradedMeasures(design).size());
    std::iota(measures.begin(), measures.end(), 0);
    if (design.method == Method::Pairs) measures.insert(measures.begin(), choiceMeasure);
    return measures;
}

Measure measureAt(const Design& design, int index) {
    return index == choiceMeasure ? Measure() : gradedMeasures(design)[index];
}

int ratedCondition(const Answer& answer, const Design& design) {
    return design.method == Method::Comparison ? std::max(answer.trial.left, answer.trial.right) : answer.rated();
}

double ratingOf(const Answer& answer, const Design& design, int scale) {
    const double value = design.scales[scale].valueOf(answer.ratings[scale]);
    return ratedCondition(answer, design) == answer.rated() ? value : -value;
}

Detection detectionOf(const Answer& answer, const Design& design) {
    if (!design.excerpts[answer.trial.excerpt].hasHazard()) {
        return answer.pressedFrame ? Detection::FalseAlarm : Detection::Rejection;
    }
    if (!answer.pressedFrame) return Detection::Miss;
    return answer.reactionMs < fastestReactionMs ? Detection::Early : Detection::Hit;
}

bool readRightly(const Answer& answer, const Design& design) {
    return answer.picked == readingOf(design, design.excerpts[answer.trial.excerpt]).right;
}

double valueOf(const Measure& measure, const Answer& answer, const Design& design) {
    if (measure.isRating())
        return measure.kind == Measure::Kind::Rating ? ratingOf(answer, design, measure.scale) : unknown;
    if (measure.kind == Measure::Kind::Reading) return readRightly(answer, design) ? 1 : 0;
    const Detection detection = detectionOf(answer, design);
    if (measure.kind == Measure::Kind::Reaction) return detection == Detection::Hit ? answer.reactionMs : unknown;
    const bool hadNone = detection == Detection::FalseAlarm || detection == Detection::Rejection;
    if (hadNone != (measure.kind == Measure::Kind::FalseAlarms)) return unknown;
    return detection == Detection::Hit || detection == Detection::FalseAlarm ? 1 : 0;
}

}  // namespace sightline::study
