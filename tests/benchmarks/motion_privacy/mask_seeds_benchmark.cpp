// The mask's decoys are drawn once for each recording, so one seed says little about it.
#include <fmt/format.h>

#include <map>

#include "core/files/json.h"
#include "privacy/attack/attack.h"
#include "privacy/defence/disturb_dataset.h"
#include "privacy/defence/disturbance_cost.h"
#include "tests/benchmarks/benchmark.h"
#include "tests/support/locations.h"

namespace sightline {
namespace {

/// A whole recording as the means of the linear attacker's features.
struct MotionProfile {
    Eigen::RowVectorXf features;
    int person = 0;
    int scene = 0;
};

std::vector<MotionProfile> profilesOf(const Dataset& dataset) {
    const Cohort cohort = makeCohort(dataset);
    std::vector<MotionProfile> profiles;
    for (const Track& track : cohort.tracks) {
        const WindowFeatures windows = linearAttacker().describe(track.whole(), cohort.channels, windowPoses);
        profiles.push_back({windows.values.colwise().mean(), track.person, track.scene});
    }
    // Everyone moves more in some scenes than in others.
    for (int scene = 0; scene < std::ssize(cohort.scenes); ++scene) {
        Eigen::RowVectorXf sum = Eigen::RowVectorXf::Zero(profiles.front().features.size());
        for (const MotionProfile& each : profiles) sum += each.scene == scene ? each.features : 0 * each.features;
        sum /= static_cast<float>(std::ranges::count(profiles, scene, &MotionProfile::scene));
        for (MotionProfile& each : profiles) each.features -= each.scene == scene ? sum : 0 * sum;
    }
    return profiles;
}

/// The share of `unknown` that is named rightly from the profiles of `known` in the other scenes.
double profileRate(const std::vector<MotionProfile>& known, const std::vector<MotionProfile>& unknown) {
    double right = 0;
    for (int scene = 0; scene <= std::ranges::max(unknown, {}, &MotionProfile::scene).scene; ++scene) {
        TrainingSet training;
        training.classes = std::ranges::max(known, {}, &MotionProfile::person).person + 1;
        training.windows.resize(std::ssize(known) - std::ranges::count(known, scene, &MotionProfile::scene),
                                known.front().features.size());
        for (const MotionProfile& each : known) {
            if (each.scene == scene) continue;
            training.windows.row(std::ssize(training.labels)) = each.features;
            training.labels.push_back(each.person);
        }
        // The fewer the profiles, the less their covariance is to be trusted.
        const Classifier classifier = trainDiscriminants(training, 7 / std::sqrt(training.labels.size()));
        for (const MotionProfile& each : unknown) {
            if (each.scene != scene) continue;
            int named = 0;
            classifier.odds(each.features).row(0).maxCoeff(&named);
            right += named == each.person ? 1 : 0;
        }
    }
    return right / static_cast<double>(unknown.size());
}

using FiguresOverSeeds = std::map<std::string, std::vector<double>>;

void addRates(FiguresOverSeeds& figures, const std::string& defence, const Dataset& dataset) {
    for (const Attacker& attacker : attackers()) {
        const ProtocolResult result = headlineRate(dataset, {}, {.attacker = attacker.name});
        figures[fmt::format("{}, {}, window", defence, attacker.name)].push_back(result.window.value);
        figures[fmt::format("{}, {}, recording", defence, attacker.name)].push_back(result.vote.value);
    }
    const std::vector<MotionProfile> profiles = profilesOf(dataset);
    figures[defence + ", profile, recording"].push_back(profileRate(profiles, profiles));
}

void addCosts(FiguresOverSeeds& figures, const std::string& defence, const Dataset& raw, const Dataset& released) {
    const Json cost = toJson(measureCost(raw, released));
    for (const auto& item : cost.items()) figures[defence + ", " + item.key()].push_back(item.value());
}

}  // namespace

SIGHTLINE_BENCHMARK(maskOverSeeds) {
    if (!std::filesystem::exists(test::sharedData())) return fmt::print("skipped: ../shared/data is absent\n");
    const Dataset raw = readLabelledDataset(test::allRealRecordings());
    constexpr int seeds = 20;
    DisturbSettings mask;
    mask.floors = {"City=25", "Nature=0.9", "Office=1"};

    // The informed attacker holds raw recordings and masks them many times itself, to learn what no decoy changes.
    std::vector<MotionProfile> rehearsed;
    for (int seed = seeds + 1; seed <= 2 * seeds; ++seed) {
        mask.seed = seed;
        std::ranges::copy(profilesOf(disturbDataset(raw, mask)), std::back_inserter(rehearsed));
    }

    FiguresOverSeeds figures;
    addRates(figures, "none", raw);
    for (int seed = 1; seed <= seeds; ++seed) {
        DisturbSettings floorless;
        floorless.seed = mask.seed = seed;
        const Dataset released = disturbDataset(raw, mask);
        addRates(figures, "mask", released);
        figures["mask, informed profile, recording"].push_back(profileRate(rehearsed, profilesOf(released)));
        addCosts(figures, "mask", raw, released);
        addCosts(figures, "mask with no floors", raw, disturbDataset(raw, floorless));
    }
    for (const auto& [name, values] : figures) {
        const auto all = Eigen::ArrayXd::Map(values.data(), std::ssize(values));
        benchmark::report(name, all.mean(), fmt::format("({:.3f} to {:.3f})", all.minCoeff(), all.maxCoeff()));
    }
}

}  // namespace sightline
