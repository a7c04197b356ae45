#pragma once

#include <map>

#include "privacy/attack/cross_validation.h"

namespace sightline {

struct HeightGuess {
    /// How often the 5 cm band is right.
    double band = 0;
    /// The mean error in metres.
    double error = 0;
};

struct HeightResult {
    int people = 0;
    /// The paper's attack: the band from one window, of people whose other windows it has learned from.
    std::optional<Estimate> knownPeople;
    /// Strangers, by a line from head height to body height that is fitted to everyone else.
    HeightGuess onePose;
    /// The same from the mean of a whole recording, in which noise cancels.
    HeightGuess averaged;
    /// Everyone else's mean height, with no poses at all.
    HeightGuess blind;
};

/// An adaptive attack on the people of `released` who are in `heights`; it needs four of them.
HeightResult inferHeights(const Dataset& released, const std::map<std::string, double>& heights,
                          const AttackSettings& settings = {}, const Progress& progress = {});

Json toJson(const HeightResult& result);

}  // namespace sightline
