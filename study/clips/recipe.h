#pragma once

#include "study/store/records.h"

namespace sightline::study {

/// A hash of every setting that decides the pictures and scores of the clip at `index`. Names are not among them.
std::string recipeOf(const Design& design, int index);

/// Whether the clip at `index` has the first condition's as its reference.
bool isScoredAgainstFirst(const Design& design, int index);

/// The sizes and times of the files that the clip at `index` is made from. Empty if one of them is missing.
std::string inputsOf(const Design& design, int index);

/// The condition's video file for this excerpt.
std::filesystem::path videoFileOf(const Condition& condition, const Excerpt& excerpt);

/// What all the clips take on disk, if they are as detailed as the built-in worlds and scenarios.
double expectedGigabytes(const Design& design);

std::filesystem::path clipsFolder(const std::filesystem::path& folder);
std::filesystem::path clipFile(const std::filesystem::path& folder, const std::string& recipe);

}  // namespace sightline::study
