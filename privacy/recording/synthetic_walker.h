#pragma once

#include <cstdint>

#include "privacy/recording/dataset.h"

namespace sightline {

inline constexpr double walkSeconds = 60;

/// A made-up person who strolls and looks around within 1.5 m of the origin, on a floor at y = 0, at 50 Hz.
/// `person` fixes the body and the habits, and `session` what they do this time.
Trajectory syntheticWalk(double seconds = walkSeconds, std::uint64_t person = 0, std::uint64_t session = 0);

/// The height in metres of that made-up person.
double syntheticStature(std::uint64_t person);

inline constexpr int examplePeople = 12;
inline constexpr int exampleSessions = 3;
inline constexpr double exampleSeconds = 40;

/// Labelled recordings of `people` made-up people in each of `sessions` sessions.
Dataset syntheticPopulation(int people = examplePeople, int sessions = exampleSessions,
                            double seconds = exampleSeconds);

}  // namespace sightline
