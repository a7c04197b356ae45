#include "study/analysis/power.h"

#include <fmt/format.h>

#include <set>

#include "core/base/error.h"
#include "study/analysis/analysis.h"

namespace sightline::study {
namespace {

constexpr int mostPlanned = 1000;
constexpr int drawnStudies = 2000;

/// Draws one study, and adds whether it succeeds to each point of the curve, taking its first participants for each.
using StudyDrawer = std::function<void(Random&, std::vector<PowerPoint>&)>;

std::vector<PowerPoint> emptyCurve(int planned) {
    constexpr int mostShown = 200;
    std::set<int> sizes = {planned};
    // Every size at first, and then steps of a twentieth.
    for (int size = 2; size < mostShown; size += 1 + size / 40 * 2) sizes.insert(size);
    sizes.insert(mostShown);
    std::vector<PowerPoint> curve;
    curve.reserve(sizes.size());
    for (const int size : sizes) curve.push_back({size});
    return curve;
}

/// +1 where the first of the two was planted ahead, −1 where the second was, and otherwise 0.
int plantedLead(const Comparison& comparison, const Design& design, const SimulationSettings& assumed) {
    const Measure::Kind kind = measureAt(design, comparison.measure).kind;
    const std::vector<double>& planted = kind == Measure::Kind::Reaction ? assumed.reactionMs : assumed.scores;
    if (planted.empty() || kind == Measure::Kind::FalseAlarms || kind == Measure::Kind::Reading) return 0;
    const double lead = planted[comparison.first] - planted[comparison.second];
    return lead > 0 ? 1 : lead < 0 ? -1 : 0;
}

/// An exact test is slow, and the same few splits come up again and again.
class SignTests {
public:
    double operator()(int first, int second) {
        double& p = known_[first * (mostPlanned + 1) + second];
        return p < 0 ? p = signTest(first, second) : p;
    }

private:
    std::vector<double> known_ = std::vector<double>(std::size_t{mostPlanned + 1} * (mostPlanned + 1), -1);
};

StudyDrawer comparingDrawer(const Design& design, const SimulationSettings& assumed, const Progress& progress) {
    constexpr double level = 0.05;
    // The pool's own chance errors must be small beside one study's.
    const int poolSize = std::clamp(1'000'000 / trialCount(design), 2000, 40'000);
    std::vector<std::vector<std::int8_t>> pool(poolSize);
    std::vector<int> leads;
    for (int index = 0; index < poolSize; ++index) {
        progress.report(1.0 * index / poolSize, "Simulating participants");
        for (const Comparison& vote : votesOf(simulatedParticipant(design, assumed, index), design)) {
            pool[index].push_back(static_cast<std::int8_t>(vote.forFirst - vote.forSecond));
            if (index == 0) leads.push_back(plantedLead(vote, design, assumed));
        }
        if (index == 0 && std::ranges::count(leads, 0) == std::ssize(leads)) {
            throw InputError("the planted scores are all equal, so there is no difference to find");
        }
    }
    const auto planted = std::ssize(leads) - std::ranges::count(leads, 0);
    return [pool = std::move(pool), leads, planted, test = SignTests()](Random& random,
                                                                        std::vector<PowerPoint>& curve) mutable {
        std::vector<int> first(leads.size());
        std::vector<int> second(leads.size());
        std::vector<double> pValues(leads.size());
        int drawn = 0;
        for (PowerPoint& point : curve) {
            for (; drawn < point.participants; ++drawn) {
                const std::vector<std::int8_t>& votes = pool[random.below(static_cast<int>(pool.size()))];
                for (std::size_t i = 0; i < votes.size(); ++i) {
                    if (votes[i] != 0) ++(votes[i] > 0 ? first : second)[i];
                }
            }
            std::ranges::transform(first, second, pValues.begin(), std::ref(test));
            const std::vector<double> adjusted = holmAdjusted(pValues);
            int found = 0;
            for (std::size_t i = 0; i < leads.size(); ++i)
                found += adjusted[i] < level && leads[i] * (first[i] - second[i]) > 0 ? 1 : 0;
            point.any += found > 0 ? 1 : 0;
            point.all += found == planted ? 1 : 0;
        }
    };
}

StudyDrawer thresholdDrawer(const Design& design, const SimulationSettings& assumed, const Progress& progress) {
    constexpr int poolSize = 3000;
    std::vector<Participant> participants;
    participants.reserve(poolSize);
    People people;
    for (int index = 0; index < poolSize; ++index) {
        progress.report(1.0 * index / poolSize, "Simulating participants");
        people.push_back(&participants.emplace_back(simulatedParticipant(design, assumed, index)));
    }
    return [pool = thresholdsOf(design, people, progress).own, factors = std::map<int, double>()](
               Random& random, std::vector<PowerPoint>& curve) mutable {
        double sum = 0;
        double squares = 0;
        int drawn = 0;
        for (PowerPoint& point : curve) {
            for (; drawn < point.participants; ++drawn) {
                const double logarithm = std::log(pool[random.below(poolSize)]);
                sum += logarithm;
                squares += logarithm * logarithm;
            }
            if (!factors.contains(drawn)) factors[drawn] = studentInterval(0, 1, drawn).high;
            const double error = std::sqrt((squares - sum * sum / drawn) / (drawn - 1) / drawn);
            point.all = point.any += factors[drawn] * error <= std::log(thresholdPrecision) ? 1 : 0;
        }
    };
}

/// An exact test's power does not rise smoothly, so the first size that reaches the target may be a lucky one.
std::optional<int> fewestFor(const std::vector<PowerPoint>& curve, double PowerPoint::*share, double target) {
    std::optional<int> fewest;
    for (auto point = curve.rbegin(); point != curve.rend() && (*point).*share >= target; ++point)
        fewest = point->participants;
    return fewest;
}

}  // namespace

SettingList PowerSettings::describe(std::optional<Method> method) {
    return SettingList{Setting("participants", &assumed.participants, "Participants", "How many you plan for.")
                           .between(2, mostPlanned)} +
           (method ? assumed.describeEffects(*method) : without(assumed.describe(), {"participants", "careless"})) +
           SettingList{Setting("target", &target, "Power wanted", "The share of such studies that should succeed.")
                           .between(0.5, 0.99)};
}

std::vector<double> usualScores(const Design& design) {
    const auto steps = static_cast<double>(std::max<std::size_t>(design.conditions.size(), 2) - 1);
    std::vector<double> scores(design.conditions.size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const double share = std::round(100 * static_cast<double>(i) / steps) / 100;
        scores[i] = design.method == Method::Hazard ? 1 + share : 1 - share;
    }
    return scores;
}

Power estimatePower(const Design& design, PowerSettings settings, const Progress& progress) {
    requireRunnable(design, "the design");
    if (settings.assumed.scores.empty()) settings.assumed.scores = usualScores(design);
    const bool staircase = design.method == Method::Staircase;
    const StudyDrawer draw =
        (staircase ? thresholdDrawer : comparingDrawer)(design, settings.assumed, progress.part(0, 0.7));
    Power power;
    power.curve = emptyCurve(settings.assumed.participants);
    // Its own stream: the participants have those from 0 up.
    Random random(settings.assumed.seed, std::numeric_limits<std::uint64_t>::max());
    for (int study = 0; study < drawnStudies; ++study) {
        progress.report(0.7 + 0.3 * study / drawnStudies, "Drawing studies");
        draw(random, power.curve);
    }
    for (PowerPoint& point : power.curve)
        point = {point.participants, point.any / drawnStudies, point.all / drawnStudies};
    power.planned = *std::ranges::find(power.curve, settings.assumed.participants, &PowerPoint::participants);
    power.neededForAny = fewestFor(power.curve, &PowerPoint::any, settings.target);
    power.neededForAll = fewestFor(power.curve, &PowerPoint::all, settings.target);
    power.success =
        staircase ? fmt::format("A study succeeds if the threshold's 95% interval lies within a factor of {:g} of it.",
                                thresholdPrecision)
                  : fmt::format(
                        "A planted difference is found if its test gives p < 0.05 after Holm's correction, in "
                        "the right direction. The planted scores are {:.3g}.",
                        fmt::join(settings.assumed.scores, ", "));
    return power;
}

}  // namespace sightline::study
