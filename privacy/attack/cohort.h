#pragma once

#include <span>

#include "privacy/recording/dataset.h"

namespace sightline {

/// What the attacker looks at in each pose.
struct Channels {
    std::vector<Device> devices;
    PoseParts parts;
};

/// Consecutive complete rows of one recording.
struct Stretch {
    std::span<const Sample* const> rows;
    /// The median head position of everyone in the scene, which stands in for its unknown floor and middle.
    Eigen::Vector3d centre = Eigen::Vector3d::Zero();
    int person = 0;
};

struct Track {
    std::vector<const Sample*> rows;
    Eigen::Vector3d centre = Eigen::Vector3d::Zero();
    int person = 0;
    /// −1 for a scene that the attacker has not seen.
    int scene = 0;

    [[nodiscard]] Stretch whole() const { return {rows, centre, person}; }
};

/// A labelled dataset as an attacker uses it. It points into the dataset.
struct Cohort {
    std::vector<std::string> people;
    std::vector<std::string> scenes;
    Channels channels;
    std::vector<Track> tracks;
    std::vector<std::string> notes;
};

/// Throws unless there are two people with enough poses.
Cohort makeCohort(const Dataset& dataset);

/// The same with the people, scenes and channels of `known`. Recordings of other people are left out.
Cohort makeCohortLike(const Dataset& dataset, const Cohort& known);

}  // namespace sightline
