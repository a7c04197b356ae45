#include "privacy/attack/height_inference.h"

#include "core/arithmetic/mean_of_present.h"
#include "core/files/json.h"

namespace sightline {
namespace {

int heightBand(double metres) {
    return static_cast<int>(std::floor(metres / 0.05 + 1e-6));
}

struct HeightClue {
    int person = 0;
    double headHeight = 0;
};

/// Leaves one person out at a time, and fits least squares to the rest.
HeightGuess guessFrom(const std::vector<HeightClue>& clues, const std::vector<double>& heights) {
    // The sums of 1, x, y, x² and xy.
    using Sums = Eigen::Array<double, 5, 1>;
    std::vector<Sums> own(heights.size(), Sums::Zero());
    Sums all = Sums::Zero();
    for (const auto& [person, x] : clues) {
        const Sums terms(1, x, heights[person], x * x, x * heights[person]);
        own[person] += terms;
        all += terms;
    }
    HeightGuess guess;
    for (const auto& [person, x] : clues) {
        const Sums means = (all - own[person]) / (all[0] - own[person][0]);
        const double variance = means[3] - means[1] * means[1];
        const double slope = variance > 1e-12 ? (means[4] - means[1] * means[2]) / variance : 0;
        const double height = means[2] + slope * (x - means[1]);
        guess.band += (heightBand(height) == heightBand(heights[person]) ? 1 : 0) / all[0];
        guess.error += std::abs(height - heights[person]) / all[0];
    }
    return guess;
}

}  // namespace

HeightResult inferHeights(const Dataset& released, const std::map<std::string, double>& heights,
                          const AttackSettings& settings, const Progress& progress) {
    Cohort cohort = makeCohort(released);
    if (!cohort.channels.parts.positions) throw InputError("inferring heights needs the head's positions");
    std::erase_if(cohort.tracks, [&](const Track& track) { return !heights.contains(cohort.people[track.person]); });
    HeightResult result;
    std::vector<double> truths;
    std::vector<int> bands;
    for (const std::string& person : cohort.people) {
        result.people += heights.contains(person) ? 1 : 0;
        truths.push_back(heights.contains(person) ? heights.at(person) : 0);
        bands.push_back(heightBand(truths.back()));
    }
    if (result.people < 4) throw InputError("inferring heights needs the true heights of at least four of the people");

    std::vector<HeightClue> poses;
    std::vector<HeightClue> means;
    std::vector<HeightClue> nothing;
    for (const Track& track : cohort.tracks) {
        MeanOfPresent mean;
        for (const Sample* row : track.rows) {
            poses.push_back({track.person, row->poses[Head]->position.y() - track.centre.y()});
            mean.add(poses.back().headHeight);
        }
        means.push_back({track.person, mean.mean().value()});
        nothing.push_back({track.person, 0});
    }
    result.onePose = guessFrom(poses, truths);
    result.averaged = guessFrom(means, truths);
    result.blind = guessFrom(nothing, truths);
    if (const auto within = CrossValidation(cohort, Protocol::Within, settings, bands).test(cohort, progress)) {
        result.knownPeople = within->window;
    }
    return result;
}

Json toJson(const HeightResult& result) {
    Json json{{"people", result.people},
              {"known_people_band", result.knownPeople ? Json(result.knownPeople->value) : Json()}};
    for (const auto& [key, guess] :
         {std::pair("one_pose", result.onePose), {"averaged", result.averaged}, {"blind", result.blind}}) {
        json[key + std::string("_band")] = guess.band;
        json[key + std::string("_error_m")] = guess.error;
    }
    return json;
}

}  // namespace sightline
