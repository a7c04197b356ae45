#pragma once

#include "study/clips/frame_source.h"
#include "study/store/records.h"

namespace sightline::study {

/// The indices of the clips that must be rendered before the study can run: those that are missing or cut short and,
/// until anyone has taken part, those whose input files have changed, and those of an earlier release whose
/// excerpt would otherwise have clips of two.
std::vector<int> clipsToRender(const std::filesystem::path& folder, const Study& study);

/// Throws an InputError that says what to do unless the design is complete and every frame of its clips is
/// there and sound.
void requireReady(const std::filesystem::path& folder, const Progress& progress = {});

/// Renders those clips and any damaged ones, and returns how many. Finished clips survive a cancel. Once anyone has
/// taken part, a clip is replaced only by one with the very same pictures. A replayed clip is scored against the true
/// view, and any other against the first condition.
int renderClips(const std::filesystem::path& folder, const SourceOpener& open, const Progress& progress);

/// A new study with the design and clips of `folder`, and no participants.
void duplicateStudy(const std::filesystem::path& folder, const std::filesystem::path& copy, const Progress& progress);

}  // namespace sightline::study
